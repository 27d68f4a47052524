; Reading one file: recognise it, scan its rows, and report what they showed.

%include "include/macros.inc"
%include "1brc/read_file.inc"
%include "1brc/scan.inc"
%include "1brc/detect/detect.inc"
%include "1brc/detect/lookahead.inc"

struc reading
    .file:     resb lookahead_size
    .job:      resb job_size
    .scan:     resb scan_size
               alignb 8
    .findings: resb findings_size
endstruc

variable read_state, reading_size, CACHE_LINE

; read_reads_twice: tell whether a second open gives the same bytes.
;   in:  rdi = path or "-"
;   out: eax = 1 or 0
proc read_reads_twice
    frame   stat_size

    xor     edx, edx
    cmp     word [rdi], "-"
    je      .done
    mov     rsi, rsp
    sys     SYS_stat
    test    rax, rax
    js      .done
    mov     eax, [rsp + stat.st_mode]
    and     eax, S_IFMT
    cmp     eax, S_IFREG
    sete    dl
.done:
    mov     eax, edx
    restore
    ret
endproc

; read_file: add the rows of a file to the workers.
;   in:    rdi = path or "-"
;   fails: with a message
proc read_file
    alias   path,      rbx
    alias   lines,     rbp      ; the line ends before the first row that is scanned
    alias   uncounted, r12      ; 1 if the lines before the range were jumped over
    alias   file,      r13
    save    path, lines, uncounted, file

    mov     path, rdi
    lea     file, [read_state]
    lea     rdi, [file + reading.findings]
    mov     rcx, [the_plan + plan.slot_count]
    imul    rcx, 2 * fault_size
    add     rcx, findings.firsts + FINDING_COMMA * fault_size
    xor     eax, eax
    rep stosb
    mov     rdi, file
    mov     rsi, path
    call    lookahead_open
    mov     rdi, file
    call    detect_file
    test    eax, eax
    jz      .close
    xor     uncounted.d, uncounted.d
    cmp     qword [the_plan + plan.range_start], 0
    jne     .ranged
.run:
    mov     rdi, file
    call    lookahead_commit
    lea     rdi, [file + reading.scan]
    lea     rsi, [file + reading.job]
    mov     rdx, file
    lea     rcx, [file + reading.findings]
    call    scan_prepare
    lea     rdi, [file + lookahead.source]
    lea     rsi, [file + reading.job]
    call    input_run
    mov     rdi, file
    mov     rsi, rax
    call    lookahead_check
    cmp     qword [file + reading.scan + scan.needs_lines], 0
    jne     .has_faults
.close:
    lea     rdi, [file + lookahead.source]
    call    input_close
    mov     rdi, file
    call    column_order_check
    mov     rax, [file + lookahead.skipped]
    add     [file + reading.findings + findings.counts + FINDING_BAD * 8], rax
    lea     rdi, [file + reading.findings]
    mov     rsi, file
    restore
    jmp     findings_report

    ; Only a message needs the lines before a range, so they are counted late if they can be.
.ranged:
    mov     rdi, path
    call    read_reads_twice
    mov     uncounted.d, eax
    test    eax, eax
    jnz     .run
    mov     rdi, file
    mov     rsi, [the_plan + plan.range_start]
    call    lookahead_pass_to
    jmp     .run

.has_faults:
    lea     rdi, [file + lookahead.source]
    mov     rsi, INPUT_TO_THE_END
    call    input_verify
    mov     rdi, file
    mov     rsi, rax
    call    lookahead_check
    mov     lines, [file + lookahead.lines]
    test    uncounted.d, uncounted.d
    jz      .counted
    push    qword [file + lookahead.skipped]
    lea     rdi, [file + lookahead.source]
    call    input_close
    mov     rdi, file
    mov     rsi, path
    call    lookahead_open
    mov     rdi, file
    call    encoding_recognise          ; line 1 begins after a byte-order mark
    mov     rdi, file
    mov     rsi, [the_plan + plan.range_start]
    call    lookahead_pass_to
    pop     qword [file + lookahead.skipped]
    cmp     lines, [file + lookahead.lines]
    cmovb   lines, [file + lookahead.lines]
.counted:
    lea     rdi, [file + reading.scan]
    mov     rsi, lines
    call    notes_add_lines
    cmp     qword [file + reading.scan + scan.stop + fault.problem], 0
    je      .close
    lea     rdi, [file + reading.scan + scan.stop]
    mov     rsi, file
    call    bad_row_report
endproc
