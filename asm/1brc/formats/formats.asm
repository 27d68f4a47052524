; The table of formats, and choosing a file's.

%include "include/macros.inc"
%include "runtime/options.inc"
%include "1brc/preview/lookahead.inc"
%include "1brc/formats/formats.inc"

struc listed
    .format:    resd 1      ; `offsets`: a format_row
    .is_forced: resd 1      ; 1 if, once named, it is not asked whether it recognises a file
endstruc

%xdefine FORMAT_NAMES ""

; list_format NAME[, "WORD"[, 0]]: a row, which stands for NAME_format. --from=WORD chooses it;
; after a 0, that only starts the search there.
%macro list_format 1-3 "", 1
    %ifnidn %2, ""
        %strcat FORMAT_NAMES FORMAT_NAMES, "|", %2
        [section .rodata.named progbits alloc noexec nowrite align=4]
        offsets %%row
        __?SECT?__
    %endif
    extern  %1_format
%%row:
    offsets %1_format
    dd      %3
%endmacro

section .rodata.named progbits alloc noexec nowrite align=4
formats_named:                          ; the rows that have words, in their order

; A file has the first that recognises it. The last recognises any.
constant formats_table, 4
    list_format strict
    list_format lines, "lines"
    list_format json, "json"
    list_format log, "log"
    list_format syslog, "syslog"
    list_format logfmt, "logfmt"
    list_format challenge
    list_format w3c, "w3c"
    list_format marked, "csv", 0
    list_format words
    list_format csv

string  formats_names, FORMAT_NAMES

variable formats_given, 8               ; the row that --from names, or 0
variable formats_keeps_lines, 1, 1

; formats_start: look up the format that the plan names, if it does.
;   fails: with a usage error
proc formats_start
    mov     rdi, [the_plan + plan.from]
    test    rdi, rdi
    jz      .done
    mov     rax, [the_plan + plan.from_option]
    mov     [options_current], rax
    invoke  value_choice, rdi, &[formats_names + 1]
    offset_at rcx, formats_named, rax
    mov     [formats_given], rcx
    follow  rax, rcx + listed.format
    lea     rcx, [lines_format]
    cmp     rax, rcx
    sete    [formats_keeps_lines]
.done:
    ret
endproc

; formats_choose: open a file's layout with the format that the line at the cursor calls for.
;   in:    rdi = lookahead*
proc formats_choose
    save    file=rdi, next, chosen
    mov     next, [formats_given]
    test    next, next
    jnz     .given
    lea     next, [formats_table]
.next_format:
    follow  chosen, next + listed.format
    add     next, listed_size
    follow  rax, chosen + format_row.recognises
    invoke  rax, file
    test    eax, eax
    jz      .next_format
.open:
    pass    file, chosen
    restore
    jmp     layout_open

    ; Once a header behind # has been found, the rows are for a later format.
.given:
    follow  chosen, next + listed.format
    mov     eax, [next + listed.is_forced]
    cmp     rax, [file + layout.marker]
    ja      .open
    jmp     .next_format
endproc
