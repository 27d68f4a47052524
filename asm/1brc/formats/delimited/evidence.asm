; Collecting the evidence about a first row: the kind of each of its fields, the kinds
; below each, and whether its numbers look like titles.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/formats/delimited/evidence.inc"
%include "1brc/formats/delimited/delimited.inc"

FIRST_YEAR  equ 1800
LAST_YEAR   equ 2100
YEAR_DIGITS equ 4
YEAR_STEPS  equ 1 << 1 | 1 << 5 | 1 << 10   ; between neighbouring titles
NOT_SMALL   equ -1                          ; in place of a whole number of up to 4 digits

; evidence_small: read a whole number of up to four digits, with no sign.
;   in:  rdi = its text, rsi = its size, above 0
;   out: eax = it, or NOT_SMALL; edx = 1 if it may be a year, else 0; rsi is kept
proc evidence_small
    xor     eax, eax
    xor     edx, edx
    cmp     rsi, YEAR_DIGITS
    ja      .other
.next_digit:
    movzx   ecx, byte [rdi + rdx]
    sub     ecx, '0'
    cmp     ecx, 9
    ja      .other
    imul    eax, eax, 10
    add     eax, ecx
    inc     edx
    cmp     edx, esi
    jb      .next_digit
    lea     ecx, [rax - FIRST_YEAR]
    cmp     ecx, LAST_YEAR - FIRST_YEAR
    setbe   dl
    ret
.other:
    mov     eax, NOT_SMALL
    xor     edx, edx
    ret
endproc

; evidence_read_first: note the fields of the first row.
;   in: rdi = evidence*, whose preview stands before them
proc evidence_read_first
    alias   previous, r12               ; the last number
    save    found=rdi, head, previous

    lea     head, [found + evidence.fields - head_field_size]
.next_field:
    cmp     dword [found + evidence.count], MOST_COLUMNS
    je      .done
    invoke  delimited_next_field, &[found + evidence.preview]
    test    eax, eax
    jz      .done
    inc     dword [found + evidence.count]
    add     head, head_field_size
    mov     [head + head_field.text], rdi
    mov     [head + head_field.size], rsi
    sub     [head + head_field.size], rdi
    invoke  kind_of, rdi, rsi, [found + evidence.preview + preview.file]
    mov     [head + head_field.kind], eax
    mov     dword [head + head_field.below], 0
    cmp     eax, KIND_NUMBER
    jne     .next_field

    invoke  evidence_small, [head + head_field.text], [head + head_field.size]
    add     [found + evidence.years], edx
    xchg    eax, previous.d
    inc     dword [found + evidence.numbers]
    cmp     dword [found + evidence.numbers], 1
    jne     .has_neighbour
    cmp     previous.d, 1
    setbe   [found + evidence.counting]
    jmp     .next_field
.has_neighbour:
    sub     eax, previous.d
    cmp     eax, -1
    jne     .not_counting
    inc     dword [found + evidence.counting]
.not_counting:
    mov     ecx, eax
    neg     eax
    cmovs   eax, ecx
    cmp     eax, 32
    jae     .next_field
    mov     ecx, YEAR_STEPS
    bt      ecx, eax
    adc     dword [found + evidence.year_steps], 0
    jmp     .next_field
.done:
    restore
    ret
endproc

; evidence_read_below: compare the fields of one row with those of the first.
;   in: rdi = evidence*, whose preview stands before them
proc evidence_read_below
    save    found=rdi, head, left, text, size

    lea     head, [found + evidence.fields - head_field_size]
    mov     left.d, [found + evidence.count]
.next_field:
    dec     left.d
    js      .done
    invoke  delimited_next_field, &[found + evidence.preview]
    test    eax, eax
    jz      .done
    add     head, head_field_size
    mov     text, rdi
    mov     size, rsi
    sub     size, rdi
    invoke  kind_of, rdi, rsi, [found + evidence.preview + preview.file]
    or      [head + head_field.below], eax
    mov     rdi, text
    mov     rsi, size
    and     eax, [head + head_field.kind]
    cmp     eax, KIND_NUMBER
    je      .numbers
    cmp     eax, KIND_WORD
    jne     .next_field
    invoke  text_compare, rdi, rsi, [head + head_field.text], [head + head_field.size]
    jne     .next_field
    or      dword [head + head_field.below], COMES_AGAIN
    jmp     .next_field
.done:
    restore
    ret

.numbers:
    inc     dword [found + evidence.under]
    call    evidence_small
    add     [found + evidence.under_years], edx
    cmp     eax, NOT_SMALL
    je      .next_field
    cmp     size, [head + head_field.size]
    jne     .next_field
    inc     dword [found + evidence.under_alike]
    jmp     .next_field
endproc
