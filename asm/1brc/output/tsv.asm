; The format tsv: a row of titles, then the key's columns and the figures. In a
; key, \t, \n, \r and \\ stand for those bytes.
;
; A backslash also goes before a text that a reader would take for a quoted one, or a
; spreadsheet for a formula. A lone - or + is neither.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/table/key.inc"
%include "1brc/output/cells.inc"
%include "1brc/output/escape.inc"
%include "1brc/output/formula.inc"

LETTER_ESCAPES equ 1 << TAB | 1 << LF | 1 << CR

; A bit for each byte that such a text may start with, modulo 64. Other formulas start with
; one that is escaped anyway.
GUARDED_STARTS equ 1 << QUOTE | 1 << "'" | 1 << ' ' | 1 << '=' | 1 << '+' | 1 << '-' | 1 << ('@' % 64)

define_style tsv_style, tsv_escape, `\t`, ANY_BYTES, BACKSLASH, DELETE

; tsv_print: print the report as tab-separated values.
;   in:    rdi = printer*
proc tsv_print
    pass    rdi, TAB, &[tsv_key], &[tsv_title]
    jmp     cells_print_delimited
endproc

; tsv_title: print a figure's title.
;   in:    rdi = printer*; rsi = the title; rdx = its size
;   out:   rdi is kept
proc tsv_title
    call    tsv_guard
    lea     rcx, [tsv_style]
    jmp     escape_text
endproc

; tsv_key: print the columns of a key, each with a tab after it.
;   in:    rdi = printer*; rsi = the stored key; rdx = its size
;   out:   rdi is kept
proc tsv_key
    save    self=rdi, start=rsi, limit, left
    lea     limit, [rsi + rdx]
    mov     left, [the_plan + plan.key_count]
    jmp     .count_down
.next_column:
    invoke  key_column_end, start, limit
    mov     rsi, start
    lea     start, [rax + JOINT_SIZE]
    sub     rax, rsi
    invoke  tsv_guard, self, rsi, rax
    invoke  escape_key, rdi, rsi, rdx, &[tsv_style]
    append  `\t`
.count_down:
    dec     left
    jns     .next_column
    restore
    ret
endproc

; tsv_guard: print a backslash, if a text needs one in front.
;   in:    rdi = printer*; rsi = the text; rdx = its size
;   keeps: those three
;   reads: the byte after the text
proc tsv_guard
    movzx   eax, byte [rsi]
    cmp     eax, '@'
    jbe     .may_need
    ret

.may_need:
    mov     rcx, GUARDED_STARTS
    bt      rcx, rax
    jnc     .done
    cmp     rdx, 1
    jb      .done
    ja      .longer
    cmp     eax, '-'
    je      .done
    cmp     eax, '+'
    je      .done
.longer:
    cmp     eax, QUOTE
    je      .guard
    save    rdi, rsi, rdx
    add     rdx, rsi
    invoke  formula_needs_guard, rsi, rdx
    restore
    test    eax, eax
    jz      .done
.guard:
    append  "\"
.done:
    ret
endproc

; tsv_escape: print a special byte.
;   in:    as a style's routine
;   out:   as a style's routine
proc tsv_escape
    movzx   eax, byte [rsi]
    cmp     eax, BACKSLASH
    je      .backslash
    cmp     eax, CR
    ja      escape_on_terminal
    mov     ecx, LETTER_ESCAPES
    bt      ecx, eax
    jc      text_escape
    jmp     escape_on_terminal

.backslash:
    mov     word [rdi], "\\"
    lea     rax, [rdi + 2]
    mov     edx, 1
    ret
endproc
