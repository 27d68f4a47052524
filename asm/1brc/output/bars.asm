; The format bars: the table, with a bar after each row.
;
;   city  change
;   Lima      -4  ████│
;   Oslo      10      │██████████
;
; The bars share one scale, on which the rows just fill the line. The axis is drawn only if some
; figure is negative. Lengths are worked out in eighths of a cell, from the exact figures.

%include "include/macros.inc"
%include "1brc/aggregate/ratio.inc"
%include "1brc/output/aligned.inc"
%include "1brc/output/report.inc"

extern fit_grid         ; fit.asm

EIGHTHS equ 8

; Figures are drawn as whole numbers of this many decimals, which DIVISOR_WORDS hold.
SCALE_DECIMALS equ 36

; Each is 3 bytes of UTF-8. The full block is followed by those of 7 eighths down to 1.
GLYPH_SIZE   equ 3
FULL_BLOCK   equ `\u2588`
NEXT_BLOCK   equ 1 << 16
RIGHT_HALF   equ `\u2590`
RIGHT_EIGHTH equ `\u2595`
AXIS         equ `\u2502`

struc scale
    .figure:     resq 1
    .origin:     resq DIVISOR_WORDS     ; where bars start: 0, or the earliest of some times
    .span:       resq DIVISOR_WORDS     ; the range of the figures and the origin,
    .span_count: resq 1                 ; in so many words,
    .eighths:    resq 1                 ; and its length
    .left_cells: resq 1                 ; before the axis; 0 for no axis
endstruc

variable bars_scale, scale_size

; bars_print: print the report.
;   in:    rdi = printer*
;   fails: with a message and exit status 1, without memory
proc bars_print
    save    self=rdi
    call    aligned_measure
    invoke  fit_grid, [self + printer.context]
    invoke  bars_choose_scale, [self + printer.result], rax
    invoke  aligned_print_cells, self, 0
    append  `\n`
    pass    self, &[bars_row]
    restore
    jmp     report_rows
endproc

; bars_choose_scale: fill in bars_scale.
;   in:    rdi = result*, whose sort is finished; rsi = the cells for a bar
proc bars_choose_scale
    save    made=rdi, cells=rsi, lowest, highest
    frame   DIVISOR_WORDS * 8
    mov     rax, [the_plan + plan.sort_figure]
    test    rax, rax
    cmovz   rax, [made + result.figures + printed.figure]
    mov     [bars_scale + scale.figure], rax
    invoke  bars_find_range, &[made + result.rows], rax
    mov     lowest, rax
    mov     highest, rdx
    test    lowest, lowest
    jz      .done

    ; Since 1970, all times are about as long.
    mov     rax, [bars_scale + scale.figure]
    lea     rcx, [made + result.figures - printed_size]
.next_printed:
    add     rcx, printed_size
    cmp     rax, [rcx + printed.figure]
    jne     .next_printed
    cmp     qword [rcx + printed.is_text], 0
    je      .has_origin
    invoke  bars_value, rsp, lowest
    invoke  words_extend, &[bars_scale + scale.origin], DIVISOR_WORDS, rsp, DIVISOR_WORDS
.has_origin:
    invoke  bars_value, &[bars_scale + scale.span], highest
    mov     highest, rax                ; from here on, its sign
    test    rax, rax
    jg      .has_right
    invoke  words_multiply, &[bars_scale + scale.span], DIVISOR_WORDS, 0
.has_right:
    invoke  bars_value, rsp, lowest
    mov     lowest, rax
    test    rax, rax
    jns     .has_span
    invoke  words_subtract, &[bars_scale + scale.span], DIVISOR_WORDS, rsp
    ; The axis takes a cell. Between bars on both sides, so may the rounding.
    dec     cells
    test    highest, highest
    jle     .has_span
    dec     cells
.has_span:
    invoke  words_trim, &[bars_scale + scale.span], DIVISOR_WORDS
    mov     [bars_scale + scale.span_count], rsi
    imul    cells, EIGHTHS
    mov     [bars_scale + scale.eighths], cells
    test    lowest, lowest
    jns     .done
    invoke  bars_length, rsp
    add     rax, EIGHTHS - 1
    shr     rax, __?ilog2e?__(EIGHTHS)
    mov     [bars_scale + scale.left_cells], rax
.done:
    restore
    ret
endproc

; bars_find_range: find the rows with the least and the greatest figure.
;   in:    rdi = sorted*, finished; rsi = figure*
;   out:   rax, rdx = their entry*; both 0 if no row has a value
proc bars_find_range
    save    rows=rdi, drawn=rsi, lowest, highest, index, row
    xor     lowest.d, lowest.d
    xor     highest.d, highest.d
    mov     index, [rows + sorted.count]
.next_row:
    dec     index
    js      .done
    mov     rax, [rows + sorted.entries]
    mov     row, [rax + index * 8]
    invoke  figure_order, row, drawn
    test    rax, rax
    jz      .next_row
    test    lowest, lowest
    cmovz   highest, row
    cmovz   lowest, row
    invoke  figure_compare, row, lowest, drawn
    test    eax, eax
    cmovs   lowest, row
    invoke  figure_compare, row, highest, drawn
    test    eax, eax
    cmovg   highest, row
    jmp     .next_row
.done:
    mov     rax, lowest
    mov     rdx, highest
    restore
    ret
endproc

; bars_value: work out how far a row's figure lies from the origin.
;   in:    rdi = DIVISOR_WORDS words for that, signed; rsi = entry*
;   out:   rax = its sign: -1, 0 or 1; edx = 0 if the figure has no value, else 1
proc bars_value
    save    target=rdi, row=rsi, sign
    frame   ROOT_WORDS * 8 + ratio_size
    invoke  figure_finish, &[rsp + ROOT_WORDS * 8], row, [bars_scale + scale.figure]
    cmp     ecx, FORM_NONE
    je      .none
    invoke  ratio_from_form, &[rsp + ROOT_WORDS * 8]
    invoke  ratio_round, rdi, ecx, SCALE_DECIMALS, rsp
    mov     sign, rdx
    mov     qword [rsp + rax * 8], 0
    invoke  words_extend, target, DIVISOR_WORDS, rsp, &[rax + 1]
    test    sign, sign
    jz      .has_sign
    call    words_negate
.has_sign:
    invoke  words_subtract, rdi, rsi, &[bars_scale + scale.origin]
    call    words_trim
    xor     eax, eax
    cmp     qword [target + (rsi - 1) * 8], 0
    setne   al
    mov     rcx, [target + (DIVISOR_WORDS - 1) * 8]
    sar     rcx, 63
    or      rax, rcx
    mov     edx, 1
    restore
    ret

.none:
    xor     eax, eax
    xor     edx, edx
    restore
    ret
endproc

; bars_length: find the length of a bar. Only a figure of 0 has none.
;   in:    rdi = what bars_value gave, other than 0, which is used up
;   out:   rax = eighths of a cell, at least 1
proc bars_length
    invoke  words_absolute, rdi, DIVISOR_WORDS
    invoke  words_multiply, rdi, rsi, [bars_scale + scale.eighths]
    call    words_trim
    invoke  words_divide_long, rdi, rsi, &[bars_scale + scale.span], [bars_scale + scale.span_count]
    mov     rax, [rdi]
    cmp     rax, 1
    adc     rax, 0
    ret
endproc

; bars_row: print a row with its bar.
;   in:    rdi = printer*; rsi = entry*
proc bars_row
    alias   cursor, rdi
    save    self=rdi, row=rsi, leftwards, rightwards
    frame   DIVISOR_WORDS * 8
    call    aligned_print_cells
    xor     leftwards.d, leftwards.d
    xor     rightwards.d, rightwards.d
    invoke  bars_value, rsp, row
    test    edx, edx
    jz      .no_bar
    test    rax, rax
    jz      .zero
    mov     row, rax                    ; from here on, the sign
    invoke  bars_length, rsp
    test    row, row
    cmovs   leftwards, rax
    cmovns  rightwards, rax
.draw:
    lea     rax, [leftwards + EIGHTHS - 1]
    shr     rax, __?ilog2e?__(EIGHTHS)
    mov     rcx, [bars_scale + scale.left_cells]
    add     rcx, GAP
    sub     rcx, rax
    mov     cursor, [self + printer.cursor]
    mov     al, ' '
    rep stosb
    cmp     qword [bars_scale + scale.left_cells], 0
    je      .right

    ; Unicode has only two blocks that hold to the right of their cell.
    test    leftwards.b, EIGHTHS - 1
    jz      .left
    mov     eax, RIGHT_EIGHTH
    mov     ecx, RIGHT_HALF
    test    leftwards.b, EIGHTHS / 2
    cmovnz  eax, ecx
    mov     [cursor], eax
    add     cursor, GLYPH_SIZE
.left:
    invoke  bars_fill, cursor, leftwards
    mov     dword [cursor], AXIS
    add     cursor, GLYPH_SIZE
.right:
    invoke  bars_fill, cursor, rightwards
    neg     rightwards.d
    and     rightwards.d, EIGHTHS - 1   ; the eighths that the last cell lacks
    jz      .end_line
    imul    eax, rightwards.d, NEXT_BLOCK
    add     eax, FULL_BLOCK
    mov     [cursor], eax
    add     cursor, GLYPH_SIZE
.end_line:
    mov     byte [cursor], LF
    pass    self, &[cursor + 1]
    restore
    jmp     printer_commit

.zero:
    cmp     qword [bars_scale + scale.left_cells], 0
    jne     .draw
.no_bar:
    mov     cursor, [self + printer.cursor]
    jmp     .end_line
endproc

; bars_fill: write the full cells of a bar.
;   in:    rdi = room; rsi = the bar's eighths
;   out:   rdi = the end of the text
proc bars_fill
    jmp     .count_down
.next_cell:
    mov     dword [rdi], FULL_BLOCK
    add     rdi, GLYPH_SIZE
.count_down:
    sub     rsi, EIGHTHS
    jae     .next_cell
    ret
endproc
