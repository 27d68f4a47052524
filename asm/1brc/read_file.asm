; Reading the files. Each is recognised, scanned and reported on, in three steps that
; the input layer runs for several files at once (see input/queue.inc). Only the last
; step goes in the order of the files, so all that depends on that order is there.

%include "include/macros.inc"
%include "runtime/io.inc"
%include "input/queue.inc"
%include "1brc/preview/preview.inc"
%include "1brc/detect/detect.inc"
%include "1brc/read_file.inc"
%include "1brc/scan.inc"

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
    invoke  files_read, rsp
    restore
    ret
endproc

; read_recognise: open a file, and find its layout and its first row.
;   in:    rdi = reading*; rsi = path or "-"; rdx = its size if it is small, else 0
;   fails: with a message
proc read_recognise
    save    self=rdi

    call    lookahead_open

    ; The first file that has a row completes the plan.
    cmp     byte [read_has_plan], 0
    jne     .detect
    call    queue_await_turn
.detect:
    lea     rdi, [self + reading.findings]
    imul    rcx, [the_plan + plan.pick_count], 2 * finding_size
    add     rcx, findings.firsts + FINDING_COMMA * finding_size
    xor     eax, eax
    rep stosb
    invoke  detect_file, self
    mov     [self + reading.has_rows], rax
    mov     qword [self + reading.uncounted], 0
    test    eax, eax
    jz      .done
    mov     byte [read_has_plan], 1
    invoke  lookahead_offset, self
    cmp     rax, [the_plan + plan.range_end]
    jae     .no_doubt
    cmp     rax, [the_plan + plan.range_start]
    jae     .has_doubt
.no_doubt:
    mov     qword [self + lookahead.doubt], 0
.has_doubt:
    cmp     qword [the_plan + plan.range_start], 0
    jne     .ranged
.done:
    restore
    ret

    ; Only a message needs the lines before a range, so they are counted later if
    ; the file can be opened again.
.ranged:
    invoke  io_regular_size, [self + layout.name]
    test    rax, rax
    setns   [self + reading.uncounted]
    jns     .done
    invoke  lookahead_pass_to, self, [the_plan + plan.range_start]
    jmp     .done
endproc

; read_find_damage: after recognition has failed, see whether a damaged archive is why.
;   in:  rdi = reading*
;   out: eax = 1 if so, and read_report will say it; else 0
proc read_find_damage
    save    self=rdi

    ; A range of a compressed file is refused whatever it holds.
    xor     eax, eax
    cmp     [the_plan + plan.range], al
    jne     .done
    invoke  input_verify, &[self + lookahead.source], MOST_TO_VERIFY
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
    save    self=rdi, number=esi

    cmp     dword [self + reading.has_rows], 0
    je      .close
    invoke  scan_prepare, &[self + reading.scan], &[self + reading.job], self, \
            &[self + reading.findings]
    mov     rax, [self + lookahead.doubt]
    mov     [self + reading.scan + scan.doubt], rax
    invoke  lookahead_commit, self
    invoke  input_run, &[self + lookahead.source], &[self + reading.job], number.d
    test    rax, rax
    js      .failed

    ; A damaged archive may yield a bad row long before its checksum fails.
    invoke  input_verify, &[self + lookahead.source], INPUT_TO_THE_END
    test    rax, rax
    js      .failed
    invoke  read_settle_total, self
.close:
    invoke  input_close, &[self + lookahead.source]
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
    save    self=rdi

    invoke  lookahead_check, rdi, [self + reading.failure]
    cmp     dword [self + reading.has_rows], 0
    je      .findings
    invoke  column_order_check, self
    invoke  contents_report, self
    mov     rax, [self + reading.scan + scan.total + finding.problem]
    or      [self + reading.scan + scan.needs_lines], rax
    jz      .has_lines
    push    rax
    invoke  read_lines_before, self
    invoke  pending_add_lines, &[self + reading.scan], rax
    pop     rax
.has_lines:
    push    rax
    invoke  [self + format.report], self, &[self + reading.scan + scan.stop]
    pop     rax
    pass    self, &[self + reading.scan + scan.stop]
    cmp     qword [rsi + finding.problem], 0
    jne     refusal_report
    lea     rsi, [self + reading.scan + scan.total]
    test    eax, eax
    jnz     refusal_report
.findings:
    invoke  keep_release, self
    invoke  detect_report, self, &[self + reading.findings]
    pass    &[self + reading.findings], self
    restore
    jmp     findings_report
endproc

; read_settle_total: forget the total that the scan has noted, unless it ends a table.
;   in:    rdi = reading*, whose source stands after the last row that was scanned
;   fails: with a message, if the rest of the file cannot be read
proc read_settle_total
    save    self=rdi
    xor     eax, eax
    cmp     [self + reading.scan + scan.total + finding.problem], rax
    je      .done
    cmp     [self + reading.scan + scan.ends_table], rax
    jne     .done
    cmp     [self + reading.scan + scan.stop + finding.problem], rax
    jne     .done
    mov     rcx, [self + reading.job + job.count]
    cmp     rcx, [self + reading.scan + scan.total_end]
    jne     .forget
    invoke  keep_recall, self
    invoke  refusal_is_common_label, self, &[self + reading.scan + scan.total]
    test    eax, eax
    jnz     .forget
    mov     rcx, INPUT_TO_THE_END
    cmp     rcx, [the_plan + plan.range_end]
    je      .done
    invoke  read_has_rows_after_range, self
    test    eax, eax
    jz      .done
.forget:
    mov     qword [self + reading.scan + scan.total + finding.problem], 0
.done:
    restore
    ret
endproc

; read_has_rows_after_range: tell whether an ordinary row follows the end of --range, before any header.
;   in:    as read_settle_total
;   out:   eax = 1 or 0
;   fails: likewise
proc read_has_rows_after_range
    save    self=rdi, lines, has_row
    frame   row_size + field_size

    mov     lines, [self + lookahead.lines]
    call    lookahead_resume
    xor     has_row.d, has_row.d
    mov     [rsp + row.flags], has_row
.next_line:
    invoke  lookahead_line, self
    test    rax, rax
    jz      .done
    invoke  [self + format.split], rdi, [self + lookahead.limit], rsp, self
    test    byte [rsp + row.flags], ROW_REPEAT
    jnz     .done
    invoke  [self + format.role], rsp, eax, self, &[rsp + row_size]
    cmp     eax, ROLE_ORDINARY
    sete    has_row.b
    je      .done
    invoke  lookahead_pass_line, self
    jmp     .next_line
.done:
    mov     [self + lookahead.lines], lines
    mov     eax, has_row.d
    restore
    ret
endproc

; read_lines_before: count the line ends before the first row that was scanned.
;   in:    rdi = reading*
;   out:   rax = the count
;   fails: with a message, if the file cannot be read again
proc read_lines_before
    save    self=rdi, again

    mov     rax, [self + lookahead.lines]
    cmp     qword [self + reading.uncounted], 0
    je      .done
    lea     again, [read_recount]
    invoke  lookahead_open, again, [self + layout.name], 0
    invoke  encoding_recognise, again   ; line 1 begins after a byte-order mark
    mov     al, [self + layout.ends_at_nul]
    mov     [again + layout.ends_at_nul], al
    invoke  lookahead_pass_to, again, [the_plan + plan.range_start]
    invoke  input_close, &[again + lookahead.source]

    ; The range may begin within a header, which recognition has passed.
    mov     rax, [again + lookahead.lines]
    cmp     rax, [self + lookahead.lines]
    cmovb   rax, [self + lookahead.lines]
.done:
    restore
    ret
endproc
