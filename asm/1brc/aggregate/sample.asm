; Keeping all values of a key, in memory that grows with the different ones only.
;
; A new value is appended to a buffer. Values that hardly repeat stay there, at
; one word each. Whenever the buffer has doubled, it is tested for repeats, and if
; it has many, it is sorted and folded into the runs. That waits until it is as
; large as they are. So each value is sorted once, the tests and merges cost a
; constant for each value, and a long buffer has under 8 values for each different one.
;
; Even a short buffer would dwarf a few runs. So while they are few, a full buffer is
; counted into them in place, and never grows.

%include "include/macros.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/aggregate/sample.inc"

FEW_RUNS equ 8

; sample_make_room: make room in a buffer that is full or empty.
;   in:    rdi = sample*; rsi = the size of a value
;   out:   rax = about the change in the bytes that the sample holds
;   fails: with a message and exit status 1
proc sample_make_room
    alias   self,   rbx
    alias   size,   rbp
    alias   before, r12

    call    buffer_is_due
    test    eax, eax
    jz      buffer_grow
    save    self=rdi, size=rsi, before=rdx
    mov     rax, [self + sample.runs]
    test    rax, rax
    jz      .test
    cmp     qword [rax + runs.count], FEW_RUNS
    jbe     .few_runs
    mov     rax, [rax + runs.bytes]
    cmp     rdx, rax
    jb      .grow
    add     before, rax
    shr     rdx, 1
    cmp     rdx, rax                    ; so few runs show that the values repeat
    ja      .fold
.test:
    call    buffer_repeats
    test    eax, eax
    jz      .grow
.fold:
    invoke  sample_fold, self, size
    invoke  buffer_grow, self
    mov     rcx, [self + sample.runs]
    add     rax, [rcx + runs.bytes]
    sub     rax, before
    restore
    ret

.grow:
    mov     rdi, self
    restore
    jmp     buffer_grow

    ; The buffer is one chunk, unless a merge brought it. A new value is folded in.
.few_runs:
    mov     rdi, rax
    mov     rdx, [self + buffer.limit]
    cmp     qword [rdx + chunk.previous], 0
    jne     .new_value
.next_value:
    sub     rdx, size
    call    runs_add
    jc      .new_value
    mov     [self + buffer.cursor], rdx
    sub     before, size
    jnz     .next_value
    xor     eax, eax
    restore
    ret
.new_value:
    add     before, [rdi + runs.bytes]
    jmp     .fold
endproc

; sample_fold: move the buffer's values, if any, into the runs.
;   in:    rdi = sample*; rsi = the size of a value
;   out:   nothing
;   fails: with a message and exit status 1
proc sample_fold
    save    self=rdi, size=rsi, values, bytes

    cmp     qword [self + buffer.limit], 0
    je      .done
    call    buffer_gather
    mov     values, rax
    mov     bytes, rdx
    invoke  buffer_free, self
    invoke  runs_from_values, values, size, bytes
    invoke  runs_merge, [self + sample.runs], size, rax
    mov     [self + sample.runs], rax
    invoke  heap_give, values, &[bytes + chunk_size]
.done:
    restore
    ret
endproc

; sample_append: append values to a sample's buffer.
;   in:    rdi = sample*; rsi = the size of a value; rdx, rcx = their start and end
;   out:   nothing
proc sample_append
    alias   cursor, rdi
    save    self=rdi, size=rsi, source=rdx, last=rcx

.resume:
    mov     cursor, [self + buffer.cursor]
    mov     rcx, [self + buffer.limit]
    jmp     .check_end
.next_word:
    cmp     cursor, rcx
    je      .full
    mov     rax, [source]
    mov     [cursor], rax
    add     source, 8
    add     cursor, 8
.check_end:
    cmp     source, last
    jb      .next_word
    mov     [self + buffer.cursor], cursor
    restore
    ret

.full:
    mov     [self + buffer.cursor], cursor
    invoke  sample_make_room, self, size
    jmp     .resume
endproc

; sample_merge: add the values of another sample, which is used up.
;   in:    rdi = sample*; rsi = the size of a value; rdx = the other
;   out:   nothing
;   fails: with a message and exit status 1
proc sample_merge
    alias   first, rdx
    alias   last,  rcx
    save    self=rdi, size=rsi, other=rdx, older

    mov     rdx, [other + sample.runs]
    test    rdx, rdx
    jz      .buffer
    call    sample_add_runs
.buffer:
    cmp     qword [self + buffer.limit], 0
    je      .take_buffer
    cmp     qword [other + buffer.limit], 0
    je      .done
    each_chunk other
    invoke  sample_append, self, size, rdx, rcx
    end_each_chunk
    invoke  buffer_free, other
.done:
    restore
    ret

.take_buffer:
    movdqu  xmm0, [other + sample.buffer]
    movdqu  [self + sample.buffer], xmm0
    jmp     .done
endproc

; sample_add_runs: add the values of some runs, which are used up.
;
; Merging takes a step for every run of the sample. So if the new values are far fewer
; than those runs, they go into the buffer one by one instead.
;   in:    rdi = sample*; rsi = the size of a value; rdx = runs*
;   out:   nothing
proc sample_add_runs
    save    self=rdi, size=rsi, added=rdx, total, run, place

    lea     rax, [size + 8]
    imul    rax, [added + runs.count]
    add     rax, size
    mov     total, [added + runs.first + rax]
    mov     rdi, [self + sample.runs]
    test    rdi, rdi
    jz      .merge
    mov     rax, [rdi + runs.count]
    shr     rax, 2
    cmp     total, rax
    jb      .append
.merge:
    call    runs_merge
    mov     [self + sample.runs], rax
    restore
    ret

.append:
    lea     run, [added + runs.first]
    xor     place.d, place.d
.next_value:
    invoke  sample_append, self, size, run, &[run + size]
    inc     place
    lea     rax, [run + size + 8]
    cmp     place, [rax + size]
    cmove   run, rax
    cmp     place, total
    jb      .next_value
    mov     rdi, added
    restore
    jmp     runs_free
endproc
