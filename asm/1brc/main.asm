; 1brc: the minimum, mean and maximum of a value for each key.
;
;   options -> for each file: detect -> chunks -> a scanner -> a worker's table
;           -> one table -> report
;
; rows.asm defines what a row means. The scanners, challenge.asm and csv.asm,
; take the rows that they can prove to be ordinary, and hand it the rest.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/process.inc"
%include "input/options.inc"
%include "input/serial.inc"
%include "1brc/read_file.inc"
%include "1brc/plan/plan.inc"
%include "1brc/parse/strict.inc"
%include "1brc/output/report.inc"
%include "1brc/fields/worker.inc"

constant tool_name
    db      "1brc", 0

variable main_summary, summary_size
variable main_default_operand, 8

section .rodata
align 4, db 0
main_formats:                           ; in the order of FORMAT_NAMES
    offsets braces_print, aligned_print, tsv_print, csv_print, json_print, partial_print

; main: summarise the files, or merge partial results.
;   in:  edi = argc, rsi = argv
;   out: eax = exit status
proc main
    alias   paths, rbx
    alias   count, rbp
    save    paths, count

    mov     count.d, edi
    mov     paths, rsi
    call    settings_progress_when_slow
    mov     edi, count.d
    mov     rsi, paths
    call    plan_parse
    mov     count, rax
    mov     paths, rdx
    test    count, count
    jnz     .have_operands
    lea     paths, [main_default_operand]
    lea_string rax, "-"
    mov     [paths], rax
    inc     count
.have_operands:
    call    table_seed
    xor     edx, edx
    call    worker_get
    add     rax, worker.table
    mov     [main_summary + summary.table], rax

    lea     rdi, [main_summary]
    mov     rsi, paths
    mov     rdx, count
    lea     rax, [main_read_files]
    lea     rcx, [merge_files]
    cmp     byte [the_plan + plan.merge], 0
    cmovne  rax, rcx
    call    rax

    lea     rdi, [main_summary]
    mov     rax, [the_plan + plan.format]
    offset_at rsi, main_formats, rax
    mov     rdx, [the_plan + plan.precision]
    call    report_print
    call    serial_report
    xor     eax, eax
    restore
    ret
endproc

; main_read_files: summarise the rows of some files.
;   in:    rdi = summary*, with the first worker's table; rsi = paths, rdx = their count
;   fails: with a message
proc main_read_files
    alias   result, rbx
    alias   paths,  rbp
    alias   left,   r12
    alias   total,  r13
    save    result, paths, left, total

    mov     result, rdi
    mov     paths, rsi
    mov     left, rdx
.next_file:
    mov     rdi, [paths]
    mov     rsi, result
    call    read_file
    add     paths, 8
    dec     left
    jnz     .next_file

    call    worker_gather
    mov     total, rax
    mov     rax, [total + worker.decimals]
    mov     [result + summary.decimals], rax
    mov     rax, [the_plan + plan.key_count]
    mov     [result + summary.key_columns], rax
    mov     rsi, [total + worker.table + table.count]
    cmp     rsi, STRICT_MAX_NAMES
    jbe     .report_skipped
    cmp     byte [the_plan + plan.strict], 0
    jne     .too_many_names

.report_skipped:
    movzx   edi, byte [the_plan + plan.skip_missing]
    mov     rsi, [total + worker.missing]
    lea_string rdx, "skipped %u row%s with a missing value"
    call    main_report_skipped
    movzx   edi, byte [the_plan + plan.skip_bad]
    mov     rsi, [total + worker.bad]
    add     rsi, [read_skipped]
    lea_string rdx, "skipped %u bad row%s"
    restore
    jmp     main_report_skipped

.too_many_names:
    lea_string rdi, "there are %u names, and the challenge allows %u"
    mov     edx, STRICT_MAX_NAMES
    call    error_fatal
endproc

; main_report_skipped: say how many rows an option skipped.
;   in: edi = 1 if it was given, rsi = the rows, rdx = a template for them and a plural's ending
proc main_report_skipped
    test    edi, edi
    jz      .done
    mov     rdi, rdx
    lea_string rdx, "s"
    cmp     rsi, 1
    jne     error_print
    inc     rdx
    jmp     error_print
.done:
    ret
endproc
