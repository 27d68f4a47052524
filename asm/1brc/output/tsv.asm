; The format tsv: a row of titles, then the key's columns and the figures. In a
; key, \t, \n, \r and \\ stand for those bytes.

%include "include/macros.inc"
%include "1brc/output/cells.inc"
%include "1brc/output/escape.inc"

LETTER_ESCAPES equ 1 << TAB | 1 << LF | 1 << CR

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
    lea     rcx, [tsv_style]
    jmp     escape_text
endproc

; tsv_key: print the columns of a key, each with a tab after it.
;   in:    rdi = printer*; rsi = the stored key; rdx = its size
;   out:   rdi is kept
proc tsv_key
    cmp     qword [the_plan + plan.key_count], 0
    je      .done
    invoke  escape_key, rdi, rsi, rdx, &[tsv_style]
    append  `\t`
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
    jc      escape_control
    jmp     escape_on_terminal

.backslash:
    mov     word [rdi], "\\"
    lea     rax, [rdi + 2]
    mov     edx, 1
    ret
endproc
