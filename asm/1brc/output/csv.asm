; The format csv: a row of titles, then the key's columns and the figures.
;
; A text goes without quotes only if any reader takes it for that text: it starts
; with no sign, digit or blank, ends with no blank, and holds no control byte,
; quote or common delimiter. A number with a sign goes without them too.
;
; A text that a spreadsheet might run as a formula gets an apostrophe in front.

%include "include/macros.inc"
%include "1brc/aggregate/entry.inc"
%include "1brc/table/key.inc"
%include "1brc/output/cells.inc"
%include "1brc/output/escape.inc"
%include "1brc/output/formula.inc"

APOSTROPHE equ "'"

; Blanks, digits and signs all come before this.
FIRST_PLAIN equ 'A'

; The bytes of a key that one mask of its specials covers.
WINDOW equ 64

define_style csv_style, csv_escape, "", ANY_BYTES, QUOTE, DELETE

section .rodata
align 16, db 0
last_controls: times 16 db ' ' - 1
quotes:        times 16 db QUOTE
commas:        times 16 db ','
semicolons:    times 16 db ';'
bars:          times 16 db '|'

; find_specials ADDRESS: set a bit of eax for each of 16 bytes that needs quotes.
; Clobbers xmm0 to xmm2.
;   text                 a  ,  b  \n
;   at most 0x1f         .  .  .  x     its minimum with 0x1f is itself
;   one of the others    .  x  .  .
%macro find_specials 1
    movdqu  xmm0, [%1]
    movdqa  xmm1, [last_controls]
    pminub  xmm1, xmm0
    pcmpeqb xmm1, xmm0
    or_equal quotes
    or_equal commas
    or_equal semicolons
    or_equal bars
    pmovmskb eax, xmm1
%endmacro

%macro or_equal 1
    movdqa  xmm2, [%1]
    pcmpeqb xmm2, xmm0
    por     xmm1, xmm2
%endmacro

; copy_column: copy the bytes from `source` to `stop`, and move `cursor` past them.
; Clobbers source and xmm0.
%macro copy_column 0
    sub     cursor, source
%%next_vector:
    movdqu  xmm0, [source]
    movdqu  [cursor + source], xmm0
    add     source, 16
    cmp     source, stop
    jb      %%next_vector
    add     cursor, stop
%endmacro

; csv_print: print the report as comma-separated values.
;   in:    rdi = printer*
proc csv_print
    pass    rdi, ',', &[csv_key], &[csv_title]
    jmp     cells_print_delimited
endproc

; csv_title: print a figure's title.
;   in:    rdi = printer*; rsi = the title; rdx = its size
;   out:   rdi is kept
proc csv_title
    lea     rcx, [escape_text]
    jmp     csv_field
endproc

; csv_key: print the columns of a key, each with a comma after it. A column that
; starts with a letter or a digit, and whose first special byte is its joint, is
; copied as it is. Others are left to csv_field.
;   key         a  b  0  0  4  2  0  0  c  ,  d
;   specials    .  .  x  x  .  .  x  x  .  x  .  x      the last marks the key's end
;   in:    rdi = printer*; rsi = the stored key; rdx = its size
;   out:   rdi is kept
;   reads: 17 bytes beyond the key
proc csv_key
    alias   source,   rsi               ; the column's start
    alias   limit,    rdx
    alias   stop,     rcx               ; and its end
    alias   cursor,   r8
    alias   window,   r9
    alias   left,     r10               ; columns
    alias   specials, r11               ; a bit for each that lies ahead in the window

    add     limit, source
    mov     left, [the_plan + plan.key_count]
    test    left, left
    jz      csv_no_key
.next_window:
    dec     left
    js      .done
    cmp     byte [escape_terminal], 0
    jne     .in_general
    mov     cursor, [rdi + printer.cursor]
    cmp     cursor, [rdi + printer.limit]
    ja      .in_general                 ; which also writes the full buffer
    mov     window, source
    xor     specials.d, specials.d
    xor     ecx, ecx
.next_vector:
    find_specials window + rcx
    shl     rax, cl
    or      specials, rax
    add     ecx, 16
    lea     rax, [window + rcx]
    cmp     rax, limit
    ja      .mark_end
    cmp     ecx, WINDOW
    jb      .next_vector
    jmp     .next_column
.mark_end:
    mov     rax, limit
    sub     rax, window
    bts     specials, rax

.next_column:
    bsf     stop, specials
    jz      .in_general
    add     stop, window
    cmp     stop, limit
    je      .column_ends
    test    left, left
    jz      .in_general
    cmp     word [stop], JOINT
    jne     .in_general
.column_ends:
    cmp     stop, source
    je      .in_general
    cmp     byte [stop - 1], ' '
    je      .in_general
    movzx   eax, byte [source]
    cmp     eax, FIRST_PLAIN
    jae     .plain
    sub     eax, '0'
    cmp     eax, 9
    ja      .in_general
    mov     byte [cursor], QUOTE
    inc     cursor
    copy_column
    mov     word [cursor], '",'
    add     cursor, 2
    jmp     .printed
.plain:
    copy_column
    mov     byte [cursor], ','
    inc     cursor
.printed:
    mov     [rdi + printer.cursor], cursor
    lea     source, [stop + JOINT_SIZE]
%rep JOINT_SIZE
    lea     rax, [specials - 1]
    and     specials, rax               ; drops the lowest bit
%endrep
    dec     left
    jns     .next_column
.done:
    ret

.in_general:
    push    limit
    push    left
    push    rdi
    invoke  key_column_end, source, limit
    mov     rsi, rdi
    pop     rdi
    push    rax
    mov     rdx, rax
    sub     rdx, rsi
    invoke  csv_field, rdi, rsi, rdx, &[escape_key]
    append  ","
    pop     source
    pop     left
    pop     limit
    add     source, JOINT_SIZE
    jmp     .next_window
endproc

; csv_no_key: begin a row without a key. If its one figure is empty, print two quotes, since
; readers skip an empty line.
;   in:    as csv_key
;   out:   rdi is kept
proc csv_no_key
    save    self=rdi
    mov     rax, [self + printer.result]
    cmp     rsi, [rax + result.titles]
    je      .done
    cmp     qword [the_plan + plan.shown_figures], 1
    jne     .done
    invoke  figure_order, &[rsi - entry.key], [rax + result.figures + printed.figure]
    mov     rdi, self
    test    rax, rax
    jnz     .done
    append  '""'
.done:
    restore
    ret
endproc

; csv_field: print any text as a field.
;   in:    rdi = printer*; rsi = the text; rdx = its size; rcx = escape_key or escape_text
;   out:   rdi is kept
;   reads: 16 bytes beyond the text
proc csv_field
    save    self=rdi, text=rsi, size=rdx, routine=rcx

    invoke  csv_is_plain, text, &[text + size]
    test    eax, eax
    jz      .quoted
    mov     rdi, self
    mov     rsi, text
    mov     rdx, size
    lea     rcx, [csv_style]
    mov     rax, routine
    restore
    jmp     rax

.quoted:
    invoke  formula_needs_guard, text, &[text + size]
    mov     rdi, self
    mov     rcx, [self + printer.cursor]
    mov     word [rcx], QUOTE | APOSTROPHE << 8
    lea     rcx, [rcx + 1 + rax]
    mov     [self + printer.cursor], rcx
    invoke  routine, rdi, text, size, &[csv_style]
    append  '"'
    restore
    ret
endproc

; csv_escape: print a special byte. A quote is doubled.
;   in:    as a style's routine
;   out:   as a style's routine
proc csv_escape
    cmp     byte [rsi], QUOTE
    jne     escape_on_terminal
    mov     word [rdi], '""'
    lea     rax, [rdi + 2]
    mov     edx, 1
    ret
endproc

; csv_is_plain: tell whether a text goes without quotes.
;   in:    rdi, rsi = start and end of the text
;   out:   eax = 1 or 0
;   reads: 16 bytes beyond the text
proc csv_is_plain
    cmp     rdi, rsi
    je      .no
    cmp     byte [rsi - 1], ' '
    je      .no
    mov     rcx, rdi
.next_vector:
    find_specials rcx
    or      eax, 1 << 16
    bsf     eax, eax
    add     rcx, rax
    cmp     rcx, rsi
    jae     .no_special
    cmp     eax, 16
    je      .next_vector
.no:
    xor     eax, eax
    ret

.no_special:
    cmp     byte [rdi], FIRST_PLAIN
    jb      formula_is_signed_number
    mov     eax, 1
    ret
endproc
