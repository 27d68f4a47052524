; The table of formats.

%include "include/macros.inc"
%include "1brc/row/layout.inc"

; list_format NAME: a row, which stands for NAME_format.
%macro list_format 1
    extern  %1_format
    offsets %1_format
%endmacro

; A file has the first that recognises it. The last recognises any.
constant formats_table, 4
    list_format strict
    list_format log
    list_format challenge
    list_format marked
    list_format words
    list_format csv

; formats_choose: open a file's layout with the format that the line at the cursor calls for.
;   in:    rdi = lookahead*
proc formats_choose
    save    file=rdi, next, chosen
    lea     next, [formats_table]
.next_format:
    follow  chosen, next
    add     next, 4
    follow  rax, chosen + format_row.recognises
    invoke  rax, file
    test    eax, eax
    jz      .next_format
    pass    file, chosen
    restore
    jmp     layout_open
endproc
