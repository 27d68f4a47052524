; Chunks of a regular file, read by offset.
;
; To claim a chunk, a worker only moves a shared cursor over one slice of the file.
; It then finds the line boundaries by itself. Its chunk is the lines that begin in
; its slice, so it looks one byte back, and as far ahead as its last line goes:
;
;   slices   |       1       |       2       |
;   lines    |aaaaa LF bbbbbbbbb LF ccccccccccccc LF
;   chunks   |        1            |       2        |
;
; That will not do for a job with its own way to cut; see chain.asm. All bytes come
; through file_view, so this is the same for every input method.

%include "include/macros.inc"
%include "input/run.inc"

; How many bytes beyond its slice a worker reads to find a line's end, and by what
; factor that grows each time none is found.
FIRST_REACH  equ 512
REACH_FACTOR equ 8

; file_run: read a file from its position up to its size, or the range's end,
; and leave it after the last whole line.
;   in:    rdi = run*, with its method chosen
;   out:   rax = 0, or 1 after a stop
;   fails: rax = a failure
proc file_run
    save    self=rdi, input, outcome
    frame   stat_size

    mov     input, [self + run.source]
    call    file_plan
    mov     rsi, [self + run.slices_end]
    sub     rsi, [self + run.begin]
    invoke  pool_run, self, rsi
    mov     outcome, rax
    invoke  map_close, self

    ; The rest of a truncated mapping's last page reads as zeros, with no signal.
    ; A routine may have stopped at those, so shrinking is reported before a stop.
    sys     SYS_fstat, [input + source.fd], rsp
    test    rax, rax
    js      .done
    mov     rax, INPUT_SHRANK
    mov     rdx, [rsp + stat.st_size]
    cmp     rdx, [input + source.size]
    jb      .done

    mov     rax, outcome
    test    rax, rax
    jnz     .done
    mov     rsi, [self + run.begin]
    add     rsi, [self + run.ledger + tally.bytes]
    invoke  source_seek, input, rsi
.done:
    restore
    ret
endproc

; file_plan: choose how chunks are claimed and loaded, and their size.
;   in:    rdi = run*
;   out:   nothing
proc file_plan
    alias   self,  rdi
    alias   chunk, r8

    mov     rax, [self + run.begin]
    mov     [self + run.cursor], rax
    mov     [self + run.rows_end], rax
    mov     [self + run.searched], rax
    mov     rax, [self + run.source]
    mov     rax, [rax + source.size]
    cmp     rax, [self + run.range_end]
    cmova   rax, [self + run.range_end]
    mov     [self + run.slices_end], rax

    mov     chunk.d, COPIED_CHUNK
    lea     rsi, [chain_claim]
    lea     rdx, [chain_load]
    mov     rax, [self + run.job]
    cmp     qword [rax + job.edges], EDGES_LINE
    ja      .chosen
    lea     rsi, [file_claim_slice]
    lea     rdx, [file_load_lines]
    lea     rax, [file_load_slice]
    cmovb   rdx, rax
    mov     eax, MAPPED_CHUNK
    cmp     qword [self + run.mapping], 0
    cmovne  chunk, rax
.chosen:
    mov     [self + run.claim], rsi
    mov     [self + run.load], rdx
    cmp     qword [settings_read_size], 0
    cmovne  chunk, [settings_read_size]
    mov     [self + run.chunk_size], chunk
    mov     eax, FIRST_REACH
    cmp     rax, chunk
    cmova   rax, chunk
    mov     [self + run.look_behind], rax
    ret
endproc

; file_claim_slice: give a worker the offsets up to the next multiple of the chunk size.
;   in:    rdi = reader*, which holds the feed lock
;   out:   rax = 0
proc file_claim_slice
    alias   self,    rdi
    alias   current, rsi
    alias   offset,  rcx

    mov     current, [self + reader.run]
    mov     offset, [current + run.cursor]
    cmp     offset, [self + reader.reached]
    cmovb   offset, [self + reader.reached]
    mov     [self + reader.from], offset
    mov     rax, offset
    xor     edx, edx
    div     qword [current + run.chunk_size]
    sub     offset, rdx
    add     offset, [current + run.chunk_size]
    cmp     offset, [current + run.slices_end]
    jae     .last_slice
.claimed:
    mov     [self + reader.to], offset
    mov     [current + run.cursor], offset
    xor     eax, eax
    ret

.last_slice:
    mov     offset, [current + run.slices_end]
    mov     rax, [current + run.source]
    mov     byte [rax + source.halted], 1
    jmp     .claimed
endproc

; file_load_slice: make a worker's slice its chunk.
;   in:    rdi = reader*
;   out:   rax = 0
;   fails: rax = a failure
proc file_load_slice
    save    self=rdi

    invoke  file_view, rdi, [self + reader.from], [self + reader.to]
    test    rax, rax
    js      .done
    mov     [self + reader.start], rax
    mov     [self + reader.end], rdx
    xor     eax, eax
.done:
    restore
    ret
endproc

; file_load_lines: make the lines that begin in a worker's slice its chunk.
;   in:    rdi = reader*
;   out:   rax = 0
;   fails: rax = a failure
proc file_load_lines
    alias   zero,  r12      ; where offset 0 would lie in the view
    alias   limit, r13      ; the view's end
    save    self=rdi, reach, zero, limit, first, size

    mov     rax, [self + reader.run]
    mov     rax, [rax + run.source]
    mov     size, [rax + source.size]
    mov     rax, [self + reader.from]
    cmp     rax, [self + reader.to]
    jae     .loaded
    mov     reach.d, FIRST_REACH
.look:
    ; The run begins at an edge; any later slice needs the byte before it.
    mov     rax, [self + reader.run]
    mov     rax, [rax + run.begin]
    mov     rsi, [self + reader.from]
    cmp     rax, rsi
    sbb     rsi, 0
    mov     zero, rsi
    neg     zero
    mov     rdi, self
    mov     rdx, [self + reader.to]
    add     rdx, reach
    cmp     rdx, size
    cmova   rdx, size
    call    file_view
    test    rax, rax
    js      .done
    mov     first, rax
    mov     limit, rdx
    add     zero, first
    sub     rax, zero
    cmp     rax, [self + reader.from]
    je      .find_end

    ; A line that begins at the slice's very end belongs to the next slice.
    mov     rdi, first
    mov     rsi, [self + reader.to]
    add     rsi, zero
    mov     rdx, [self + reader.run]
    invoke  edges_next, rdi, rsi, [rdx + run.job]
    mov     first, rax
    test    first, first
    jz      .loaded
    sub     rax, zero
    cmp     rax, [self + reader.to]
    je      .loaded

.find_end:
    mov     rdi, [self + reader.to]
    mov     rdx, [self + reader.run]
    invoke  edges_next, &[zero + rdi - 1], limit, [rdx + run.job]
    test    rax, rax
    jz      .unended
    mov     limit, rax
.hand_over:
    mov     [self + reader.start], first
    mov     [self + reader.end], rax
    sub     limit, zero
    mov     [self + reader.reached], limit
.loaded:
    xor     eax, eax
.done:
    restore
    ret

.unended:
    lea     rax, [zero + size]
    cmp     limit, rax
    je      .at_size
    mov     rax, limit
    cmp     reach, OVERLONG
    je      .hand_over
    imul    reach, reach, REACH_FACTOR
    mov     eax, OVERLONG
    cmp     reach, rax
    cmova   reach, rax
    jmp     .look

    ; The file may have grown, so its last line is left to be read as a stream.
.at_size:
    mov     rdx, [self + reader.run]
    invoke  edges_last, first, limit, [rdx + run.job]
    jmp     .hand_over
endproc
