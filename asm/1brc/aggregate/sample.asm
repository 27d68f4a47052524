; Keeping all values of a key, in memory that grows with the different ones only.
;
; A new value is appended to a buffer. Values that hardly repeat stay there, at
; one word each. Whenever the buffer has doubled, it is tested for repeats, and if
; it has many, it is sorted and folded into the runs. That waits until it is as
; large as they are. So each value is sorted once, and the tests and merges cost a
; constant for each value.
;
; Where values do not repeat, the tests are wasted. So a test that finds many different values
; earns its thread some credit, and a buffer may double untested at the price of its size.
; Memory then still follows the different values, of all keys together.
;
; While the runs are few, a full buffer is counted into them in place, and does not grow.

%include "include/macros.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/aggregate/sample.inc"

; What a test earns for each byte of a buffer, from CHUNK_BLOCK on; and what a thread starts with.
CREDIT_FACTOR equ 6
FIRST_CREDIT  equ MIB

; sample_make_room: make room in a buffer that is full or empty.
;   in:    rdi = sample*; rsi = the size of a value
;   out:   rax = about the change in the bytes that the sample holds
;   fails: with a message and exit status 1
proc sample_make_room
    call    buffer_is_due
    test    eax, eax
    jz      buffer_grow
    save    self=rdi, size=rsi, before
    mov     rax, [self + sample.runs]
    test    rax, rax
    jz      .review
    cmp     qword [rax + runs.count], FEW_RUNS
    ja      .review
    mov     rcx, [self + buffer.limit]
    movzx   edx, word [rcx + chunk.room]
    lea     r8d, [rdx * 4]
    cmp     r8, [rax + runs.bytes]      ; enough values to repay a pass over the runs?
    jae     .few_runs
.review:
    invoke  sample_should_fold, self, size
    test    eax, eax
    jnz     .fold
    mov     rdi, self
    restore
    jmp     buffer_grow

    ; The newest chunk is counted, up to any new value.
.few_runs:
    mov     before, rcx
    sub     before, rdx
    invoke  runs_add, rax, size, before, rcx
    mov     [self + buffer.cursor], rax
    cmp     rax, before
    jne     .fold
    xor     eax, eax
    restore
    ret

.fold:
    invoke  sample_bytes, self
    mov     before, rax
    invoke  sample_fold, self, size
    invoke  sample_bytes, self
    sub     rax, before
    restore
    ret
endproc

; sample_bytes: tell about how many bytes a sample holds.
;   in:    rdi = sample*
;   out:   rax = the bytes
proc sample_bytes
    call    buffer_total
    mov     rax, [rdi + sample.runs]
    test    rax, rax
    jz      .add
    mov     rax, [rax + runs.bytes]
.add:
    add     rax, rdx
    ret
endproc

; sample_should_fold: tell whether folding a buffer that has just doubled would save memory.
;   in:    rdi = sample*; rsi = the size of a value
;   out:   eax = 1 or 0
;   fails: with a message and exit status 1
proc sample_should_fold
    save    total, credit
    call    buffer_total
    mov     total, rdx
    mov     rcx, [rdi + sample.runs]
    test    rcx, rcx
    jz      .test
    xor     eax, eax
    cmp     total, [rcx + runs.bytes]
    jb      .done
    inc     eax
    shr     rdx, 1
    cmp     rdx, [rcx + runs.bytes]     ; so few runs show that the values repeat
    ja      .done
.test:
    call    heap_own_word
    mov     credit, rax
    mov     rcx, [credit]
    sub     rcx, total
    cmp     rcx, -FIRST_CREDIT
    jge     .pay
    call    buffer_repeats
    test    eax, eax
    jnz     .done
    cmp     total, CHUNK_BLOCK
    jb      .done
    imul    rcx, total, CREDIT_FACTOR
    add     rcx, [credit]
.pay:
    mov     [credit], rcx
    xor     eax, eax
.done:
    restore
    ret
endproc

; sample_fold: move the buffer's values, if any, into the runs. It keeps one chunk.
;   in:    rdi = sample*; rsi = the size of a value
;   out:   nothing
;   fails: with a message and exit status 1
proc sample_fold
    save    self=rdi, size=rsi, values, bytes

    call    buffer_measure
    jz      .done
    mov     bytes, rax
    invoke  buffer_gather, self, size, bytes
    mov     values, rax
    invoke  buffer_empty, self
    invoke  runs_from_values, values, size, bytes
    invoke  runs_merge, [self + sample.runs], size, rax
    mov     [self + sample.runs], rax
    invoke  heap_give, values, bytes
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
    save    self=rdi, size=rsi, other=rdx, other_chunk, before

    mov     rdx, [other + sample.runs]
    test    rdx, rdx
    jz      .buffer
    call    sample_add_runs
.buffer:
    cmp     qword [self + buffer.limit], 0
    je      .take_buffer
    cmp     qword [other + buffer.limit], 0
    je      .done
    invoke  buffer_total, other
    cmp     rdx, CHUNK_BLOCK
    ja      .join
    each_chunk other
    invoke  sample_append, self, size, rdx, rcx
    end_each_chunk other
    invoke  buffer_free, other
.done:
    restore
    ret

.take_buffer:
    movdqu  xmm0, [other + sample.buffer]
    movdqu  [self + sample.buffer], xmm0
    jmp     .done

    ; If that takes the buffer past a power of two, it is due for a test.
.join:
    invoke  buffer_total, self
    mov     before, rdx
    invoke  buffer_join, self, other
    call    buffer_total
    xor     rdx, before
    cmp     rdx, before
    jbe     .done
    invoke  sample_should_fold, self, size
    test    eax, eax
    jz      .done
    invoke  sample_fold, self, size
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
