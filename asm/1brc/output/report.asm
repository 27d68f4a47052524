; Printing a summary: sort its rows, settle the decimals, and hand over to one
; of the formats. Those say what a row looks like; the walk over the rows and
; the text of the figures are here.

%include "include/macros.inc"
%include "runtime/number.inc"
%include "runtime/output.inc"
%include "1brc/output/report.inc"

variable report_state, report_size

; report_print: print a summary to standard output.
;   in:    rdi = summary*; rsi = the format's routine; rdx = decimals of the mean, or -1 for
;          those of the input
;   out:   nothing
;   fails: with a message and exit status 1
proc report_print
    alias   format,   rbx
    alias   decimals, rcx
    save    format

    mov     format, rsi
    mov     rsi, rdi
    lea     rdi, [report_state + report.summary]
    mov     ecx, summary_size
    rep movsb

    mov     decimals, [report_state + summary.decimals]
    cmp     decimals, 1
    adc     decimals, 0                 ; at least one
    test    rdx, rdx
    cmovs   rdx, decimals
    mov     [report_state + report.mean_decimals], rdx

    mov     rdi, [report_state + summary.table]
    call    sort_table
    mov     [report_state + report.rows], rax
    mov     [report_state + report.rows_end], rdx
    mov     rax, format
    restore
    jmp     rax
endproc

; report_rows: call a routine for each row, in order.
;   in:    rdi = routine(entry*, index of the row)
;   out:   nothing
;   reads: PREFETCH_ITEMS items after the last, which sort_table provides
proc report_rows
    alias   routine, rbx
    alias   cursor,  rbp
    alias   index,   r12
    save    routine, cursor, index

    mov     routine, rdi
    mov     cursor, [report_state + report.rows]
    xor     index.d, index.d
    jmp     .check_end
.next_row:
    mov     rax, [cursor + PREFETCH_ITEMS * item_size + item.entry]
    prefetcht0 [rax + entry.stats]
    prefetcht0 [rax + CACHE_LINE]
    prefetcht0 [rax + entry.key + KEY_BLOCK - 1]
    mov     rdi, [cursor + item.entry]
    mov     rsi, index
    call    routine
    add     cursor, item_size
    inc     index
.check_end:
    cmp     cursor, [report_state + report.rows_end]
    jb      .next_row
    restore
    ret
endproc

; report_figure: write one figure of a row.
;   in:    rdi = DECIMAL_ROOM bytes; rsi = stats*; edx = FIGURE_MIN to FIGURE_SUM
;   out:   rax = the end of the text
proc report_figure
    alias   number,   rsi
    alias   divisor,  r8
    alias   decimals, r9

    mov     divisor.d, 1
    mov     decimals, [report_state + summary.decimals]
    lea     eax, [rdx - FIGURE_MIN]
    offset_at rax, .figures, rax
    jmp     rax

.max:
    add     number, stats.max - stats.min
.min:
    mov     rdx, [number + stats.min + 8]
    mov     rsi, [number + stats.min]
    mov     rcx, rdx
    sar     rcx, 63
    jmp     decimal_write
.mean:
    mov     divisor, [number + stats.count]
    mov     decimals, [report_state + report.mean_decimals]
.sum:
    mov     rcx, [number + stats.sum + 16]
    mov     rdx, [number + stats.sum + 8]
    mov     rsi, [number + stats.sum]
    jmp     decimal_write
.count:
    push    rdi
    mov     rsi, [number + stats.count]
    call    number_write
    pop     rdi
    add     rax, rdi
    ret

section .rodata
.figures:
    offsets .min, .mean, .max, .count, .sum
section .text
endproc

; report_template: write a string, with a row's figures for its FIGURE_ bytes.
;   in:    rdi = FIGURES_ROOM bytes; rsi = stats*; rdx = the string
;   out:   rax = the end of the text
proc report_template
    alias   figures,  rbx
    alias   template, rbp
    save    figures, template

    mov     figures, rsi
    mov     template, rdx
    mov     rax, rdi
.next_byte:
    movzx   edx, byte [template]
    inc     template
    cmp     edx, FIGURE_SUM
    jbe     .figure
    mov     [rax], dl
    inc     rax
    jmp     .next_byte
.figure:
    test    edx, edx
    jz      .done
    mov     rdi, rax
    mov     rsi, figures
    call    report_figure
    jmp     .next_byte
.done:
    restore
    ret
endproc

; report_figures: print a template, as report_template writes it.
;   in:    rdi = stats*; rsi = the template
;   out:   nothing
proc report_figures
    save    rdi, rsi

    lea     rdi, [output_stdout]
    mov     esi, FIGURES_ROOM
    call    output_reserve
    restore
    mov     rdx, rsi
    mov     rsi, rdi
    mov     rdi, rax
    call    report_template
    lea     rcx, [output_stdout + output.data]
    sub     rax, rcx
    mov     [output_stdout + output.used], rax
    ret
endproc
