; Reading one file: recognise it, hand its chunks to the scanner for its
; dialect, and report the first bad row.

%include "include/macros.inc"
%include "include/linux.inc"
%include "simd/search.inc"
%include "input/input.inc"
%include "1brc/challenge/challenge.inc"
%include "1brc/fields/csv.inc"
%include "1brc/parse/chunk_boundary.inc"
%include "1brc/parse/layout.inc"
%include "1brc/read_file.inc"
%include "1brc/detect/lookahead.inc"
%include "1brc/detect/detect.inc"
%include "1brc/parse/split.inc"
%include "1brc/parse/strict.inc"
%include "1brc/fields/worker.inc"

; A chunk with this many other rows among its first is not for the challenge's scanner.
SAMPLE_ROWS  equ 8
MANY_MISFITS equ 3

variable read_lookahead, lookahead_size, CACHE_LINE
variable read_skipped, 8

; read_is_mixed: tell whether many rows at a chunk's start are not the challenge's.
;   in:    rdi = start, rsi = end
;   out:   eax = 1 or 0
;   reads: SEARCH_PADDING past the end
proc read_is_mixed
    alias   cursor,  rbx
    alias   limit,   rbp
    alias   left,    r12
    alias   misfits, r13
    save    cursor, limit, left, misfits

    mov     cursor, rdi
    mov     limit, rsi
    mov     left.d, SAMPLE_ROWS
    xor     misfits.d, misfits.d
.next_row:
    mov     rdi, cursor
    mov     rsi, limit
    call    search_line_end
    mov     rdx, rax
    mov     rdi, rax
    call    split_next_line
    mov     rdi, cursor
    mov     cursor, rax
    cmp     byte [cursor - 1], LF
    jne     .misfit
    mov     rsi, rdx
    call    strict_name_end
    test    rax, rax
    jnz     .advance
.misfit:
    inc     misfits.d
.advance:
    cmp     cursor, limit
    je      .done
    dec     left.d
    jnz     .next_row
.done:
    xor     eax, eax
    cmp     misfits.d, MANY_MISFITS
    setae   al
    restore
    ret
endproc

; read_scan_challenge: a job.routine for the challenge's dialect. Where other
; numbers or lone CRs are common, the CSV scanner is the faster one.
;   in:  rdi = start, rsi = end, edx = worker
;   out: as rows_parse
proc read_scan_challenge
    alias   self,  rbx
    alias   start, rbp
    alias   limit, r12
    save    self, start, limit

    mov     start, rdi
    mov     limit, rsi
    call    worker_get
    mov     self, rax
    call    read_is_mixed
    mov     rdi, self
    mov     rsi, start
    mov     rdx, limit
    restore
    movzx   ecx, byte [the_plan + plan.strict]
    xor     ecx, 1
    test    eax, ecx
    jnz     csv_scan
    jmp     challenge_scan
endproc

; read_scan_csv: a job.routine for every other file.
;   in:  rdi = start, rsi = end, edx = worker
;   out: as rows_parse
proc read_scan_csv
    call    worker_get
    mov     rdx, rsi
    mov     rsi, rdi
    mov     rdi, rax
    cmp     qword [the_layout + layout.delimiter], DELIMITER_BLANKS
    jne     csv_scan
    jmp     rows_parse
endproc

; read_plan: describe the job for the dialect at hand.
;   in: rdi = job*
proc read_plan
    mov     rax, [the_plan + plan.range_start]
    mov     [rdi + job.range_start], rax
    mov     rax, [the_plan + plan.range_end]
    mov     [rdi + job.range_end], rax
    lea     rax, [boundary_rows]
    mov     [rdi + job.cut], rax
    lea     rax, [the_layout]
    mov     [rdi + job.argument], rax
    mov     qword [rdi + job.edges], EDGES_LINE
    lea     rax, [read_scan_challenge]
    cmp     byte [the_layout + layout.challenge], 0
    jne     .done
    lea     rax, [read_scan_csv]
    cmp     byte [the_plan + plan.range], 0
    jne     .done
    mov     qword [rdi + job.edges], EDGES_CUT
.done:
    mov     [rdi + job.routine], rax
    ret
endproc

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

; read_file: add the rows of a file to the workers' tables.
;   in:    rdi = path or "-", rsi = summary*
;   fails: with a message
proc read_file
    alias   path,      rbx
    alias   result,    rbp
    alias   uncounted, r12      ; 1 if the lines before the range were jumped over
    alias   file,      r13
    save    path, result, uncounted, file
    frame   job_size

    mov     path, rdi
    mov     result, rsi
    lea     file, [read_lookahead]
    mov     rdi, file
    mov     rsi, path
    call    lookahead_open
    mov     rdi, file
    mov     rsi, result
    call    detect_file
    mov     rcx, [file + lookahead.skipped]
    add     [read_skipped], rcx
    lea     rdi, [the_layout]
    mov     rsi, file
    mov     ecx, layout_size
    rep movsb
    test    eax, eax
    jz      .close
    xor     uncounted.d, uncounted.d
    cmp     qword [the_plan + plan.range_start], 0
    jne     .ranged
.run:
    mov     rdi, file
    call    lookahead_commit
    mov     rdi, rsp
    call    read_plan
    lea     rdi, [file + lookahead.source]
    mov     rsi, rsp
    call    input_run
    mov     rdi, file
    mov     rsi, rax
    call    lookahead_check
    cmp     qword [rsp + job.stopper], 0
    jge     .bad_row
.close:
    lea     rdi, [file + lookahead.source]
    restore
    jmp     input_close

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

.bad_row:
    lea     rdi, [file + lookahead.source]
    mov     rsi, INPUT_TO_THE_END
    call    input_verify
    mov     rdi, file
    mov     rsi, rax
    call    lookahead_check
    mov     result, [file + lookahead.lines]
    test    uncounted.d, uncounted.d
    jz      .report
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
    cmp     result, [file + lookahead.lines]
    cmovb   result, [file + lookahead.lines]
.report:
    mov     rdx, [rsp + job.stopper]
    call    worker_get
    lea     rdi, [rax + worker.fault]
    lea     rsi, [result + 1]
    add     rsi, [rsp + job.count]
    mov     [rdi + fault.line], rsi
    lea     rsi, [the_layout]
    call    bad_row_report
endproc
