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

    invoke  [rax + format.fill], self, start, limit
    mov     lines, rax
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
