; The columns of a stored key: which hold only numbers, their values, and comparing their texts.

%include "include/macros.inc"
%include "1brc/aggregate/entry.inc"
%include "1brc/value/number.inc"
%include "1brc/plan/plan.inc"
%include "1brc/table/table.inc"
%include "1brc/sort/key_column.inc"
%include "1brc/sort/sort.inc"

; Keys may come from many files or from partials, so no file's layout applies.
variable key_layout, notation_size

section .rodata
align 16, db 0
zero_bytes:  times 16 db 0
zero_digits: times 16 db '0'
nines:       times 16 db 9

; digit_mask MASK, ADDRESS: set a bit for each digit among 16 bytes. A byte less
; '0' is a digit if its minimum with 9 is itself. Clobbers xmm0 and xmm1.
;   text        4  2  .  5
;   less '0'    4  2 fe  5
;   minimum     4  2  9  5
;   mask        1  1  0  1
%macro digit_mask 2
    movdqu  xmm0, [%2]
    psubb   xmm0, [zero_digits]
    movdqa  xmm1, [nines]
    pminub  xmm1, xmm0
    pcmpeqb xmm0, xmm1
    pmovmskb %1, xmm0
%endmacro

; key_assume_numeric: begin to find the key columns that hold only numbers. Every column
; starts as a candidate, and the first key that is no number rules it out.
;   in:    rdi = order*
proc key_assume_numeric
    mov     rcx, [the_plan + plan.key_count]
    xor     eax, eax
    bts     rax, rcx
    dec     rax
    mov     [rdi + order.numeric], rax
    mov     [rdi + order.whole], rax
    ret
endproc

; key_check_partition: check the keys of a partition, while any candidate is left.
;   in:    rdi = sorted*; rsi = the partition
proc key_check_partition
    pass    [rdi + sorted.table], rsi, &[key_check_short], rdi
    cmp     qword [rcx + order.numeric], 0
    jne     table_visit
    ret
endproc

; key_check_short: check a key as key_check does, but from masks of all its bytes,
; so that no column waits for the search of the one before. It handles a short key
; with a whole number in every candidate column, and hands on any other.
;   key         a  b  0  0  4  2  0  0  7
;   ends        .  .  x  x  .  .  x  x  .  x      NULs, and the key's end
;   others      x  x  x  x  .  .  x  x  .  x      all but digits; in a candidate, the first is its end
;   in:    rdi = order*; rsi = entry*
proc key_check_short
    alias   size,       rdx
    alias   start,      rcx
    alias   stop,       r11
    alias   ends,       r8
    alias   others,     r9
    alias   candidates, r10             ; from the column in hand on

    mov     size.d, [rsi + entry.key_size]
    cmp     size, 63
    ja      key_check
    cmp     qword [the_plan + plan.key_count], 1
    je      key_check
    xor     ends.d, ends.d
    xor     others.d, others.d
    xor     ecx, ecx
.next_vector:
    movdqu  xmm0, [rsi + entry.key + rcx]
    pcmpeqb xmm0, [zero_bytes]
    pmovmskb eax, xmm0
    shl     rax, cl
    or      ends, rax
    digit_mask eax, rsi + entry.key + rcx
    shl     rax, cl
    or      others, rax
    add     ecx, 16
    cmp     ecx, size.d
    jb      .next_vector
    not     others
    bts     others, size
    bts     ends, size

    mov     candidates, [rdi + order.numeric]
    xor     start.d, start.d
.next_column:
    bsf     stop, ends
    cmp     stop, size
    je      .column_ends
    cmp     word [rsi + entry.key + stop], JOINT
    jne     key_check
.column_ends:
    test    candidates.b, 1
    jz      .checked
    mov     rax, others
    shr     rax, cl
    bsf     rax, rax                    ; the digits that it starts with
    add     rax, start
    cmp     rax, stop
    jne     key_check
    sub     eax, start.d
    dec     eax
    cmp     eax, WHOLE_DIGITS
    jae     key_check
    cmp     byte [rsi + entry.key + start], '0'
    je      key_check
.checked:
    lea     start, [stop + JOINT_SIZE]
%rep JOINT_SIZE
    lea     rax, [ends - 1]
    and     ends, rax                   ; drops the lowest bit
%endrep
    shr     candidates, 1
    jnz     .next_column
    ret
endproc

; key_check: rule out the columns in which an entry's key has no number.
;   in:    rdi = order*; rsi = entry*
proc key_check
    alias   start, rdi
    alias   bit,   rbp                  ; that of the column in hand
    save    self=rdi, limit, bit, stop

    lea     start, [rsi + entry.key]
    mov     limit.d, [rsi + entry.key_size]
    add     limit, start
    mov     bit.d, 1
    jmp     .check_end
.next_column:
    invoke  key_column_end, rdi, limit
    mov     stop, rax
    test    [self + order.numeric], bit
    jz      .checked
    test    [self + order.whole], bit
    jz      .parse
    invoke  key_is_whole, rdi, stop
    test    eax, eax
    jz      .not_whole
.checked:
    lea     start, [stop + JOINT_SIZE]
    add     bit, bit
.check_end:
    cmp     bit, [self + order.numeric]
    jbe     .next_column
    restore
    ret

.not_whole:
    mov     rax, bit
    not     rax
    lock and [self + order.whole], rax
.parse:
    invoke  key_number, rdi, stop
    test    ecx, ecx
    jz      .checked
    mov     rax, bit
    not     rax
    lock and [self + order.numeric], rax
    jmp     .checked
endproc

; key_is_whole: tell whether a text is 1 to WHOLE_DIGITS digits with no leading zero.
;   in:    rdi, rsi = start and end of the text
;   out:   eax = 1 or 0; rdi is kept
;   reads: 32 bytes from the start
proc key_is_whole
    alias   size, rsi

    sub     size, rdi
    lea     rax, [size - 1]
    cmp     rax, WHOLE_DIGITS
    jae     .no
    cmp     byte [rdi], '0'
    je      .leading_zero

    digit_mask eax, rdi
    digit_mask ecx, rdi + 16
    shl     ecx, 16
    or      eax, ecx
    not     rax
    bsf     rcx, rax
    xor     eax, eax
    cmp     rcx, size
    setae   al
    ret

.leading_zero:
    cmp     size, 1
    sete    al
    ret
.no:
    xor     eax, eax
    ret
endproc

; key_number: read one column of a key as a number, as a value would be read,
; but without guessing that a comma is a decimal mark.
;   in:    rdi, rsi = start and end of the text
;   out:   ecx = 0; rdx:rax = the wide value
;   fails: ecx is not 0
proc key_number
    invoke  number_parse, rdi, rsi, &[key_layout]
    and     r8d, NUMBER_COMMA
    or      ecx, r8d
    ret
endproc

; key_column_at: find a column of an entry's key.
;   in:    rdi = entry*; esi = the column's index
;   out:   rdi, rsi = its start and end
;   keeps: r8 to r11
proc key_column_at
    alias   left, rdx
    mov     left.d, esi
    mov     esi, [rdi + entry.key_size]
    lea     rax, [rdi + entry.key - JOINT_SIZE]
    lea     rsi, [rdi + entry.key + rsi]
.next_column:
    lea     rdi, [rax + JOINT_SIZE]
    call    key_column_end
    dec     left.d
    jns     .next_column
    mov     rsi, rax
    ret
endproc

; key_columns_match: tell whether two keys have the same texts in some columns.
;   in:    rdi, rsi = entry* of each; rdx = a bit for each of those columns
;   out:   rax = 1 or 0
proc key_columns_match
    alias   text, r8
    alias   size, r9

    ; Most often it is the first of several, and one vector holds it with its joint.
    cmp     rdx, 1
    jne     .in_general
    cmp     qword [the_plan + plan.key_count], 1
    je      .in_general
    movdqu  xmm0, [rdi + entry.key]
    movdqu  xmm1, [rdi + entry.key + 1]
    por     xmm1, xmm0
    pcmpeqb xmm1, [zero_bytes]
    pmovmskb ecx, xmm1
    and     ecx, 0x7fff
    jz      .in_general
    bsf     ecx, ecx
    movdqu  xmm1, [rsi + entry.key]
    pcmpeqb xmm0, xmm1
    pmovmskb edx, xmm0
    inc     edx
    bsf     edx, edx                    ; the equal bytes
    add     ecx, JOINT_SIZE
    xor     eax, eax
    cmp     edx, ecx
    setae   al
    ret

.in_general:
    save    first=rdi, second=rsi, columns=rdx
.next_column:
    bsf     r10, columns
    btr     columns, r10
    invoke  key_column_at, first, r10
    mov     text, rdi
    mov     size, rsi
    sub     size, rdi
    invoke  key_column_at, second, r10
    sub     rsi, rdi
    cmp     rsi, size
    jne     .no
    xor     ecx, ecx
.next_vector:
    movdqu  xmm0, [text + rcx]
    movdqu  xmm1, [rdi + rcx]
    pcmpeqb xmm0, xmm1
    pmovmskb eax, xmm0
    inc     eax
    bsf     eax, eax                    ; the equal bytes, up to 16
    add     rcx, rax
    cmp     rcx, size
    jae     .equal
    cmp     eax, 16
    je      .next_vector
.no:
    xor     eax, eax
    restore
    ret

.equal:
    test    columns, columns
    jnz     .next_column
    mov     eax, 1
    restore
    ret
endproc
