; Choosing the way for a chunk of the challenge's rows: the scanner where it pays, or else
; the index that all delimited text has.

%include "include/macros.inc"
%include "simd/search.inc"
%include "1brc/formats/delimited/stretch.inc"
%include "1brc/formats/challenge/strict.inc"
%include "1brc/formats/challenge/challenge.inc"
%include "1brc/formats/challenge/scanner.inc"

; What the challenge's scanner can keep of a value.
CHALLENGE_STATES equ 1 << AGGREGATE_COUNT | 1 << AGGREGATE_SUM | \
                     1 << AGGREGATE_MIN | 1 << AGGREGATE_MAX

; A chunk with this many other rows among its first is not for the challenge's scanner.
SAMPLE_ROWS  equ 8
MANY_MISFITS equ 3

; challenge_fill: put a chunk's rows into blocks, or count them by the scanner.
;   in:    as format.fill
proc challenge_fill
    save    self=rdi, start=rsi, limit=rdx
    invoke  challenge_suits_scanner, [self + worker.layout]
    jne     .general
    invoke  challenge_is_mixed, start, limit
    test    eax, eax
    jnz     .general
    invoke  challenge_scan, self, start, limit
    test    rax, rax
    js      .general
    restore
    ret

.general:
    pass    self, start, limit, &[delimited_list], &[challenge_extract]
    restore
    jmp     stretch_fill
endproc

; strict_fill: the same under --strict, whose rules the index does not know.
;   in:    as format.fill
proc strict_fill
    save    rdi, rsi, rdx
    call    challenge_scan
    restore
    test    rax, rax
    js      rows_take_all
    ret
endproc

; challenge_extract: fill a column's cells. A name keeps its blanks.
;   in:    as stretch.extract
proc challenge_extract
    alias   self,   rdi
    alias   piece,  rsi
    alias   index,  rdx
    alias   column, r8
    test    rcx, rcx
    jnz     delimited_extract
.next_row:
    movsx   rax, word [piece + stretch.firsts + index * OFFSET_SIZE]
    movzx   eax, word [piece + SEPARATORS + (rax + 1) * OFFSET_SIZE]
    add     rax, [piece + stretch.text]
    mov     rcx, [self + worker.row_starts + index * 8]
    sub     rax, rcx
    mov     [column + CELL_STARTS + index * 8], rcx
    mov     [column + CELL_SIZES + index * 4], eax
    inc     index
    cmp     index, [self + worker.rows]
    jb      .next_row
    ret
endproc

; challenge_suits_scanner: tell whether no option changes what a value of tenths
; means, and the plan asks no more than the count, sum, least and
; greatest of each name's values.
;   in:  rdi = layout*
;   out: the zero flag, set if so
proc challenge_suits_scanner
    alias   differences, rax

    movzx   differences.d, byte [rdi + notation.thousands]
    %macro expect 2
        mov     rcx, [%1]
        xor     rcx, %2
        or      differences, rcx
    %endmacro
    expect  rdi + notation.value_count, 0
    expect  the_plan + plan.number_count, 1
    expect  the_plan + plan.subject_count, 1
    expect  the_plan + plan.key_count, 1
    expect  the_plan + plan.test_count, 0
    expect  the_plan + plan.zone_name, 0
    expect  the_plan + plan.column_count, 3 ; the two picks, and the value as a number
    expect  the_plan + plan.pick_count, 2
    expect  rdi + layout.positions, 1
    expect  rdi + layout.positions + NAME_PICK * 8, 0
    mov     cl, [rdi + layout.shown]
    and     ecx, SHOWN_TIMES
    or      differences, rcx
    mov     rcx, [the_plan + plan.subjects + term.needs]
    and     rcx, ~CHALLENGE_STATES
    or      differences, rcx
    ret
endproc

; challenge_is_mixed: tell whether many rows at a chunk's start are not the challenge's.
;   in:    rdi = start, rsi = end
;   out:   eax = 1 or 0
;   reads: SEARCH_PADDING past the end
proc challenge_is_mixed
    save    cursor=rdi, limit=rsi, left, misfits

    mov     left.d, SAMPLE_ROWS
    xor     misfits.d, misfits.d
.next_row:
    invoke  search_line_end, cursor, limit
    mov     rdx, rax
    invoke  row_next_line, rax, rsi
    mov     rdi, cursor
    mov     cursor, rax
    cmp     byte [cursor - 1], LF
    jne     .misfit
    invoke  strict_name_end, rdi, rdx
    test    rax, rax
    jnz     .advance
.misfit:
    inc     misfits.d
.advance:
    cmp     cursor, limit
    je      .done
    dec     left.d
    jnz     .next_row
.done:
    xor     eax, eax
    cmp     misfits.d, MANY_MISFITS
    setae   al
    restore
    ret
endproc
