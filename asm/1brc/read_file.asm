; Reading the files. Each is recognised, scanned and reported on, in three steps that
; the input layer runs for several files at once (see input/queue.inc). Only the last
; step goes in the order of the files, so all that depends on that order is there.

%include "include/macros.inc"
%include "input/queue.inc"
%include "1brc/read_file.inc"
%include "1brc/scan.inc"
%include "1brc/detect/detect.inc"
%include "1brc/detect/lookahead.inc"

; After an error in recognising a compressed file, this much more is unpacked to see
; whether damage is the cause. More often it is a wrong option, which should not take long.
MOST_TO_VERIFY equ 64 * MIB

; The state of one file. A reading* also serves as a lookahead* and a layout*.
struc reading
    .file:      resb lookahead_size
    .has_rows:  resq 1
    .uncounted: resq 1      ; 1 if the lines before --range are jumped over
    .failure:   resq 1      ; of the input layer, or 0
    .job:       resb job_size
    .scan:      resb scan_size
                alignb 8
    .findings:  resb findings_size
endstruc

variable read_has_plan, 1           ; a file with a row has completed the plan
variable read_recount, lookahead_size, CACHE_LINE

; read_files: add the rows of some files to the workers.
;   in:    rdi = paths; rsi = their count, at least 1
;   fails: with a message
proc read_files
    frame   file_list_size

    mov     [rsp + file_list.paths], rdi
    mov     [rsp + file_list.count], rsi
    mov     qword [rsp + file_list.state_size], reading_size
    lea     rax, [read_recognise]
    mov     [rsp + file_list.begin], rax
    lea     rax, [read_find_damage]
    mov     [rsp + file_list.rescue], rax
    lea     rax, [read_scan]
    mov     [rsp + file_list.read], rax
    lea     rax, [read_report]
    mov     [rsp + file_list.finish], rax

    ; --strict stops at the row that has one name too many, which depends on the order.
    movzx   eax, byte [the_plan + plan.strict]
    mov     [rsp + file_list.one_by_one], rax
    mov     rdi, rsp
    call    files_read
    restore
    ret
endproc

; read_recognise: open a file, and find its layout and its first row.
;   in:    rdi = reading*; rsi = path or "-"; rdx = its size if it is small, else 0
;   fails: with a message
proc read_recognise
    alias   self, rbx
    save    self

    mov     self, rdi
    call    lookahead_open

    ; The first file that has a row completes the plan.
    cmp     byte [read_has_plan], 0
    jne     .detect
    call    queue_await_turn
.detect:
    lea     rdi, [self + reading.findings]
    imul    rcx, [the_plan + plan.slot_count], 2 * fault_size
    add     rcx, findings.firsts + FINDING_COMMA * fault_size
    xor     eax, eax
    rep stosb
    mov     rdi, self
    call    detect_file
    mov     [self + reading.has_rows], rax
    mov     qword [self + reading.uncounted], 0
    test    eax, eax
    jz      .done
    mov     byte [read_has_plan], 1
    cmp     qword [the_plan + plan.range_start], 0
    jne     .ranged
.done:
    restore
    ret

    ; Only a message needs the lines before a range, so they are counted later if
    ; the file can be opened again.
.ranged:
    mov     rdi, [self + layout.name]
    call    read_can_reopen
    mov     [self + reading.uncounted], rax
    test    eax, eax
    jnz     .done
    mov     rdi, self
    mov     rsi, [the_plan + plan.range_start]
    call    lookahead_pass_to
    jmp     .done
endproc

; read_can_reopen: tell whether opening a path again gives the same bytes.
;   in:  rdi = path or "-"
;   out: rax = 1 or 0
proc read_can_reopen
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

; read_find_damage: after recognition has failed, see whether a damaged archive is why.
;   in:  rdi = reading*
;   out: eax = 1 if so, and read_report will say it; else 0
proc read_find_damage
    alias   self, rbx
    save    self

    ; A range of a compressed file is refused whatever it holds.
    mov     self, rdi
    xor     eax, eax
    cmp     [the_plan + plan.range], al
    jne     .done
    lea     rdi, [self + lookahead.source]
    mov     esi, MOST_TO_VERIFY
    call    input_verify
    mov     [self + reading.failure], rax
    shr     rax, 63
.done:
    restore
    ret
endproc

; read_scan: add a file's rows to the workers, and close it unless it fails.
;   in:    rdi = reading*; esi = the worker that does it alone, or ALL_WORKERS
;   out:   rax = 0, or a failure of the input layer, which is kept for read_report
;   fails: with a message, without memory
proc read_scan
    alias   self,   rbx
    alias   number, rbp
    save    self, number

    mov     self, rdi
    mov     number.d, esi
    cmp     dword [self + reading.has_rows], 0
    je      .close
    mov     rdi, self
    call    lookahead_commit
    lea     rdi, [self + reading.scan]
    lea     rsi, [self + reading.job]
    mov     rdx, self
    lea     rcx, [self + reading.findings]
    call    scan_prepare

    lea     rdi, [self + lookahead.source]
    lea     rsi, [self + reading.job]
    mov     edx, number.d
    call    input_run
    test    rax, rax
    js      .failed

    ; A damaged archive may yield a bad row long before its checksum fails.
    lea     rdi, [self + lookahead.source]
    mov     rsi, INPUT_TO_THE_END
    call    input_verify
    test    rax, rax
    js      .failed
.close:
    lea     rdi, [self + lookahead.source]
    call    input_close
    xor     eax, eax
    restore
    ret

.failed:
    mov     [self + reading.failure], rax
    restore
    ret
endproc

; read_report: report a file's failure, its first bad row, or what its rows showed.
;   in:    rdi = reading*
;   fails: with a message
proc read_report
    alias   self, rbx
    save    self

    mov     self, rdi
    mov     rsi, [self + reading.failure]
    call    lookahead_check
    cmp     dword [self + reading.has_rows], 0
    je      .findings
    cmp     qword [self + reading.scan + scan.needs_lines], 0
    je      .findings
    call    read_lines_before
    lea     rdi, [self + reading.scan]
    mov     rsi, rax
    call    notes_add_lines
    lea     rdi, [self + reading.scan + scan.stop]
    mov     rsi, self
    cmp     qword [rdi + fault.problem], 0
    jne     bad_row_report
.findings:
    mov     rdi, self
    lea     rsi, [self + reading.findings]
    call    detect_report
    lea     rdi, [self + reading.findings]
    mov     rsi, self
    restore
    jmp     findings_report
endproc

; read_lines_before: count the line ends before the first row that was scanned.
;   in:    rdi = reading*
;   out:   rax = the count
;   fails: with a message, if the file cannot be read again
proc read_lines_before
    alias   self,  rbx
    alias   again, rbp

    mov     rax, [rdi + lookahead.lines]
    cmp     qword [rdi + reading.uncounted], 0
    jne     .count
    ret

.count:
    save    self, again
    mov     self, rdi
    lea     again, [read_recount]
    mov     rdi, again
    mov     rsi, [self + layout.name]
    xor     edx, edx
    call    lookahead_open
    mov     rdi, again
    call    encoding_recognise          ; line 1 begins after a byte-order mark
    mov     rdi, again
    mov     rsi, [the_plan + plan.range_start]
    call    lookahead_pass_to
    lea     rdi, [again + lookahead.source]
    call    input_close

    ; The range may begin within a header, which recognition has passed.
    mov     rax, [again + lookahead.lines]
    cmp     rax, [self + lookahead.lines]
    cmovb   rax, [self + lookahead.lines]
    restore
    ret
endproc
