; The job that reads a file's rows: its format puts each chunk into blocks.

%include "include/macros.inc"
%include "input/input.inc"
%include "1brc/steps/block.inc"
%include "1brc/scan.inc"

; scan_prepare: set up a file's scan, and the job that runs it.
;   in:  rdi = scan*; rsi = job*; rdx = the file's layout*, finished; rcx = its findings*
proc scan_prepare
    alias   task,   rsi
    alias   layout, rdx

    mov     [task + job.argument], rdi
    mov     [rdi + scan.layout], layout
    mov     [rdi + scan.findings], rcx
    add     rdi, scan.stop
    xor     eax, eax
    mov     ecx, scan_size - scan.stop
    rep stosb
    lea     rax, [scan_chunk]
    mov     [task + job.routine], rax
    lea     rax, [scan_cut]
    mov     [task + job.cut], rax
    mov     rax, [the_plan + plan.range_start]
    mov     [task + job.range_start], rax
    mov     rax, [the_plan + plan.range_end]
    mov     [task + job.range_end], rax

    movzx   eax, byte [layout + layout.ends_at_nul]
    mov     [task + job.ends_at_nul], rax

    ; Only where a quoted field may hold a line break is a line's end not always a row's.
    mov     qword [task + job.edges], EDGES_LINE
    cmp     byte [layout + layout.one_line], 0
    jne     .done
    mov     qword [task + job.edges], EDGES_CUT
.done:
    ret
endproc

; scan_cut: the job's cut.
;   in:  rdi, rsi = start and end of the bytes at hand; rdx = scan*
;   out: rax = the end of the last whole row
proc scan_cut
    mov     rdx, [rdx + scan.layout]
    jmp     [rdx + format.cut]
endproc

; scan_take_doubt: if a chunk is the first, take its first row, which is in doubt. If that
; counts, it ends the run.
;   in:    rdi = worker*; rsi, rdx = start and end of the chunk; rcx = scan*
;   out:   as rows_take; for another chunk, 0 and its start
;   fails: with a message, without memory
proc scan_take_doubt
    save    self=rdi, start=rsi, limit=rdx, shared=rcx, problem, lines
    invoke  input_count_before, [self + worker.number]
    xor     lines.d, lines.d
    xor     problem.d, problem.d
    xchg    problem, [shared + scan.doubt]
    test    problem, problem
    jz      .done
    invoke  rows_count_one, self, start, limit
    mov     lines, rax
    xchg    rdx, start
    jrcxz   .done
    invoke  pending_reject, self, rdx, problem, NO_PICK
.done:
    mov     rax, lines
    mov     rdx, start
    restore
    ret
endproc

; scan_chunk: the job's routine.
;   in:    rdi, rsi = start and end of a chunk; edx = the worker's number; rcx = scan*
;   out:   rax = its line ends; edx = 1 if it has a row that ends the run, else 0
;   fails: with a message, without memory
proc scan_chunk
    save    self, start=rdi, limit=rsi, shared=rcx, lines

    invoke  worker_get, edx
    mov     self, rax
    mov     [self + worker.chunk_end], limit
    mov     rax, [shared + scan.findings]
    mov     [self + worker.findings], rax
    mov     rax, [shared + scan.layout]
    mov     [self + worker.layout], rax
    lea     rax, [layout_do_nothing]
    mov     [self + worker.at_repeat], rax

    xor     lines.d, lines.d
    mov     rdx, start
    cmp     [shared + scan.doubt], lines
    je      .fill
    invoke  scan_take_doubt, self, start, limit, shared
    mov     lines, rax
    cmp     rdx, limit
    jae     .publish
.fill:
    mov     rax, [self + worker.layout]
    lea     r10, [tail_fill]
    cmp     byte [rax + layout.may_have_total], 0
    cmove   r10, [rax + format.fill]
    invoke  r10, self, rdx, limit, shared, start, lines
    add     lines, rax
    invoke  block_run, self
    cmp     byte [the_plan + plan.strict], 0
    je      .publish
    cmp     qword [self + worker.groups + map.count], 0
    je      .publish
    invoke  block_count_names, self
.publish:
    invoke  pending_publish, self, shared, start
    mov     edx, eax
    mov     rax, lines
    restore
    ret
endproc
