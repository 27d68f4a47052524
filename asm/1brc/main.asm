; 1brc: exact figures for each key of some rows.
;
;   options -> plan -> for each file: detect its layout -> chunks -> blocks of rows
;           -> a worker's cache -> the partitioned table -> the result -> format
;
; docs/architecture.md follows one row all the way.

%include "include/macros.inc"
%include "runtime/process.inc"
%include "input/options.inc"
%include "input/serial.inc"
%include "input/settings.inc"
%include "1brc/describe/describe.inc"
%include "1brc/formats/formats.inc"
%include "1brc/output/report.inc"
%include "1brc/partial/partial.inc"
%include "1brc/row/seen.inc"
%include "1brc/steps/block.inc"
%include "1brc/read_file.inc"
%include "1brc/scan.inc"

constant tool_name
    db      "1brc", 0

variable main_default_operand, 8
variable main_result, result_size

section .rodata
align 4, db 0
main_outputs:                           ; in the order of OUTPUT_NAMES
    offsets braces_print, aligned_print, tsv_print, csv_print, json_print, bars_print
    offsets partial_print

; main: summarise the files, or merge partial results.
;   in:  edi = argc, rsi = argv
;   out: eax = exit status
proc main
    save    paths=rsi, count=edi

    mov     byte [settings_progress], PROGRESS_WHEN_SLOW
    invoke  plan_parse, count.d, paths
    mov     count, rax
    mov     paths, rdx
    test    count, count
    jnz     .have_operands
    lea     paths, [main_default_operand]
    lea_string rax, "-"
    mov     [paths], rax
    inc     count
.have_operands:
    call    formats_start
    call    hash_seed
    mov     rdi, paths
    mov     rsi, count
    cmp     byte [the_plan + plan.describe], 0
    jne     .describe
    lea     rax, [main_read_files]
    lea     rcx, [merge_files]
    cmp     byte [the_plan + plan.merge], 0
    cmovne  rax, rcx
    call    rax

    call    escape_start
    invoke  result_make, &[main_result], &[the_groups]
    mov     rax, [the_plan + plan.output]
    offset_at rsi, main_outputs, rax
    invoke  report_print, &[main_result], rsi
    call    serial_report
.done:
    xor     eax, eax
    restore
    ret

.describe:
    call    describe_files
    jmp     .done
endproc

; main_read_files: count the rows of some files into the table.
;   in:    rdi = paths; rsi = their count, at least 1
;   fails: with a message
proc main_read_files
    call    read_files
    call    plan_complete_without_rows
    call    seen_make_facts
    call    learnt_gather
    call    operand_units_check
    call    finish_tables
    jmp     findings_report_skipped
endproc
