; The format tsv: a row of titles, then the key's columns and the figures. In a
; key, \t, \n, \r and \\ stand for those bytes.

%include "include/macros.inc"
%include "1brc/aggregate/entry.inc"
%include "1brc/plan/plan.inc"
%include "1brc/output/cells.inc"
%include "1brc/output/report.inc"

LETTER_ESCAPES equ 1 << TAB | 1 << LF | 1 << CR

define_style tsv_style, tsv_escape, `\t`, ANY_BYTES, BACKSLASH, DELETE

; tsv_print: print the report as tab-separated values.
;   in:    rdi = printer*
;   out:   nothing
;   fails: with a message and exit status 1, without memory
proc tsv_print
    save    next

    push    rdi
    call    cells_key_titles
    pop     rdi
    invoke  tsv_key, rdi, rax, rdx
    lea     next, [cells_list]
    jmp     .title
.next_title:
    append  `\t`
.title:
    mov     rax, [next + cell.figure]
    invoke  escape_text, rdi, [rax + figure.title], [rax + figure.title_size], &[tsv_style]
    add     next, cell_size
    cmp     next, [cells_end]
    jb      .next_title
    append  `\n`
    lea     rsi, [tsv_row]
    restore
    jmp     report_rows
endproc

; tsv_row: print one row.
;   in:    rdi = printer*; rsi = entry*
;   out:   nothing
proc tsv_row
    save    rsi

    mov     edx, [rsi + entry.key_size]
    add     rsi, entry.key
    call    tsv_key
    restore
    mov     edx, TAB | LF << 8
    jmp     cells_print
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
