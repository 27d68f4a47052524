; Keeping all values of a key, in memory that grows with the different ones only.
;
; A new value is appended to a buffer. When that is full it either grows, or is
; sorted and merged into the runs. It grows until it has room for more than twice
; as many values as there are runs. So each value is sorted once, the merges cost
; a constant for each value, and the buffer stays below 8 values for each run.

%include "include/macros.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/aggregate/sample.inc"

; In values. These suit the heap's classes.
FIRST_BUFFER  equ 5
GROWTH        equ 4
LEAST_TO_SORT equ FIRST_BUFFER * GROWTH * GROWTH

; sample_bytes: tell how much memory a sample holds.
;   in:    rdi = sample*
;   out:   rax = bytes; rdi and rsi are kept
proc sample_bytes
    mov     rax, [rdi + sample.limit]
    sub     rax, [rdi + sample.start]
    mov     rcx, [rdi + sample.runs]
    test    rcx, rcx
    jz      .done
    add     rax, [rcx + runs.bytes]
.done:
    ret
endproc

; sample_make_room: grow or empty a buffer that is full.
;   in:    rdi = sample*; rsi = the size of a value
;   out:   rax = the change in the bytes that the sample holds
;   fails: with a message and exit status 1
proc sample_make_room
    alias   self,   rbx
    alias   before, rbp
    alias   filled, r12     ; in bytes
    save    self, before, filled

    mov     self, rdi
    call    sample_bytes
    mov     before, rax
    mov     filled, [self + sample.limit]
    sub     filled, [self + sample.start]
    imul    rax, rsi, LEAST_TO_SORT
    cmp     filled, rax
    jb      .grow
    mov     rax, [self + sample.runs]
    test    rax, rax
    jz      .empty
    imul    rax, [rax + runs.count], 2
    imul    rax, rsi
    cmp     filled, rax
    jbe     .grow
.empty:
    call    sample_empty_buffer
.done:
    mov     rdi, self
    call    sample_bytes
    sub     rax, before
    restore
    ret

.grow:
    imul    rdi, filled, GROWTH
    imul    rax, rsi, FIRST_BUFFER
    test    filled, filled
    cmovz   rdi, rax
    mov     [self + sample.limit], rdi
    call    heap_take
    add     [self + sample.limit], rax
    lea     rcx, [rax + filled]
    mov     [self + sample.cursor], rcx
    mov     rdx, [self + sample.start]
    mov     [self + sample.start], rax
    test    filled, filled
    jz      .done
    mov     rdi, rax
    mov     rsi, rdx
    mov     rcx, filled
    rep movsb
    mov     rdi, rdx
    mov     rsi, filled
    call    heap_give
    jmp     .done
endproc

; sample_empty_buffer: move the buffer's values, if any, into the runs.
;   in:    rdi = sample*; rsi = the size of a value
;   out:   nothing
proc sample_empty_buffer
    alias   self, rbx
    alias   size, rbp
    save    self, size

    mov     self, rdi
    mov     size, rsi
    mov     rdi, [self + sample.start]
    mov     rdx, [self + sample.cursor]
    sub     rdx, rdi
    jz      .done
    mov     [self + sample.cursor], rdi
    bsf     ecx, esi
    shr     rdx, cl
    call    runs_from_values
    mov     rdi, [self + sample.runs]
    mov     rsi, size
    mov     rdx, rax
    call    runs_merge
    mov     [self + sample.runs], rax
.done:
    restore
    ret
endproc

; sample_sort: put all of a sample's values into its runs, and drop its buffer.
;   in:    rdi = sample*; rsi = the size of a value
;   out:   nothing
;   fails: with a message and exit status 1
proc sample_sort
    push    rdi
    call    sample_empty_buffer
    pop     rdi
    jmp     sample_drop_buffer
endproc

; sample_drop_buffer: give a sample's buffer back.
;   in:    rdi = sample*
;   out:   nothing
proc sample_drop_buffer
    mov     rax, [rdi + sample.start]
    mov     rsi, [rdi + sample.limit]
    sub     rsi, rax
    xor     ecx, ecx
    mov     [rdi + sample.cursor], rcx
    mov     [rdi + sample.limit], rcx
    mov     [rdi + sample.start], rcx
    mov     rdi, rax
    jmp     heap_give
endproc

; sample_append: append values to a sample's buffer.
;   in:    rdi = sample*; rsi = the size of a value; rdx, rcx = their start and end
;   out:   nothing
proc sample_append
    alias   self,   rbx
    alias   size,   rbp
    alias   source, r12
    alias   last,   r13
    alias   cursor, rdi
    save    self, size, source, last

    mov     self, rdi
    mov     size, rsi
    mov     source, rdx
    mov     last, rcx
.resume:
    mov     cursor, [self + sample.cursor]
    mov     rcx, [self + sample.limit]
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
    mov     [self + sample.cursor], cursor
    restore
    ret

.full:
    mov     [self + sample.cursor], cursor
    mov     rdi, self
    mov     rsi, size
    call    sample_make_room
    jmp     .resume
endproc

; sample_merge: add the values of another sample, which is used up.
;   in:    rdi = sample*; rsi = the size of a value; rdx = the other
;   out:   nothing
;   fails: with a message and exit status 1
proc sample_merge
    alias   self,  rbx
    alias   size,  rbp
    alias   other, r12
    save    self, size, other

    mov     self, rdi
    mov     size, rsi
    mov     other, rdx
    mov     rdx, [other + sample.runs]
    test    rdx, rdx
    jz      .buffer
    call    sample_add_runs
.buffer:
    cmp     qword [self + sample.start], 0
    je      .take_buffer
    mov     rdi, self
    mov     rsi, size
    mov     rdx, [other + sample.start]
    mov     rcx, [other + sample.cursor]
    call    sample_append
    mov     rdi, other
    restore
    jmp     sample_drop_buffer

.take_buffer:
    movdqu  xmm0, [other + sample.cursor]
    movdqu  [self + sample.cursor], xmm0
    mov     rax, [other + sample.start]
    mov     [self + sample.start], rax
    restore
    ret
endproc

; sample_add_runs: add the values of some runs, which are used up.
;
; Merging takes a step for every run of the sample. So if the new values are far fewer
; than those runs, they go into the buffer one by one instead.
;   in:    rdi = sample*; rsi = the size of a value; rdx = runs*
;   out:   nothing
proc sample_add_runs
    alias   self,  rbx
    alias   size,  rbp
    alias   added, r12
    alias   total, r13
    alias   run,   r14
    alias   place, r15
    save    self, size, added, total, run, place

    mov     self, rdi
    mov     size, rsi
    mov     added, rdx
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
    mov     rdi, self
    mov     rsi, size
    mov     rdx, run
    lea     rcx, [run + size]
    call    sample_append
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
