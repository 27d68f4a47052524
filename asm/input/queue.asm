; A group of files, read by one thread each, and reported in order.
;
; Threads take files from a shared counter. Each file has a seat in a ring, for its
; state and for the messages that it prints while it is begun. The thread that
; completes the oldest file prints those messages and calls .finish, for that file
; and every complete one after it, which frees their seats.
;
;   files     0  1  2 | 3        4         5        6 | 7 ...
;            finished | reading  complete  reading  begun | waiting for a seat
;
; So a thread waits for a slower one only when the ring is full, and nothing is
; printed for the files after one that fails. A group of one file is read by all
; threads, but goes through the same steps.

%include "include/macros.inc"
%include "input/queue.inc"
%include "input/run.inc"
%include "runtime/error.inc"
%include "runtime/event.inc"
%include "runtime/io.inc"
%include "runtime/memory.inc"
%include "runtime/output.inc"
%include "runtime/sync.inc"

SEATS_PER_THREAD equ 8

struc queue
    .list:      resq 1
    .ring:      resq 1
    .seats:     resq 1
    .seat_size: resq 1
    .is_alone:  resq 1  ; the group has one file
    .limit:     resq 1  ; indexes into the list: the group's end,
    .taken:     resq 1  ; and the first file that is not yet taken,
    .begun:     resq 1  ; not yet begun,
    .finished:  resq 1  ; or not yet finished
    .lock:      resd 1  ; for changing .begun and .finished
    .advanced:  resd 1  ; an event, signalled afterwards
endstruc

struc seat
    .index:       resq 1
    .thread:      resq 1    ; the id of the thread whose messages it takes, or 0
    .begun:       resq 1    ; .index + 1, once .begin has returned
    .complete:    resq 1    ; the same, once only .finish is left
    .has_failed:  resq 1    ; its last message is fatal
    .messages:    resb buffer_size
                  resb ($$ - $) & (CACHE_LINE - 1)
    .state:
endstruc

variable the_queue, queue_size, CACHE_LINE

; queue_run: read a group of files.
;   in:    rdi = file_list*; rsi = the index of the first; rdx = that after the last
;   out:   nothing
;   fails: with the message and exit of the first file that fails
proc queue_run
    save    threads, size

    mov     [the_queue + queue.list], rdi
    mov     [the_queue + queue.taken], rsi
    mov     [the_queue + queue.begun], rsi
    mov     [the_queue + queue.finished], rsi
    mov     [the_queue + queue.limit], rdx
    mov     rax, [rdi + file_list.state_size]
    add     rax, seat_size + CACHE_LINE - 1
    and     rax, -CACHE_LINE
    mov     [the_queue + queue.seat_size], rax
    mov     size, rdx
    sub     size, rsi
    cmp     size, 1
    sete    [the_queue + queue.is_alone]

    invoke  pool_allow, size
    mov     threads, rax
    lea     rax, [threads - 1]
    imul    rax, rax, SEATS_PER_THREAD
    inc     rax
    cmp     size, rax
    cmova   size, rax
    mov     [the_queue + queue.seats], size
    imul    size, [the_queue + queue.seat_size]
    invoke  memory_take, size
    mov     [the_queue + queue.ring], rax

    invoke  error_divert, &[queue_hold_message], &[queue_hold_exit]
    cmp     byte [the_queue + queue.is_alone], 0
    jne     .all_together
    invoke  input_share, &[queue_work], threads
.done:
    invoke  error_divert, 0, 0
    mov     qword [the_queue + queue.seats], 0
    pass    [the_queue + queue.ring], size
    restore
    jmp     memory_release

.all_together:
    mov     edi, ALL_WORKERS
    call    queue_work
    jmp     .done
endproc

; queue_seat: find a file's seat.
;   in:    rax = its index
;   out:   rax = seat*; rdx is clobbered, and nothing else
proc queue_seat
    xor     edx, edx
    div     qword [the_queue + queue.seats]
    imul    rdx, [the_queue + queue.seat_size]
    mov     rax, [the_queue + queue.ring]
    add     rax, rdx
    ret
endproc

; queue_work: take files, and begin and read each, until none is left.
;   in:    edi = the worker, or ALL_WORKERS
;   out:   nothing
proc queue_work
    save    worker=edi, list, index, place, id

    mov     list, [the_queue + queue.list]
    sys     SYS_gettid
    mov     id, rax
.next_file:
    mov     index.d, 1
    lock xadd [the_queue + queue.taken], index
    cmp     index, [the_queue + queue.limit]
    jae     .done
    lea     rsi, [index + 1]
    sub     rsi, [the_queue + queue.seats]
    invoke  queue_await, &[the_queue + queue.finished], rsi
    mov     rax, index
    call    queue_seat
    mov     place, rax
    mov     [place + seat.index], index

    mov     [place + seat.thread], id
    lea     rdi, [place + seat.state]
    mov     rax, [list + file_list.paths]
    mov     rsi, [rax + index * 8]
    mov     rax, [list + file_list.sizes]
    xor     edx, edx
    cmp     worker.d, ALL_WORKERS
    cmovne  rdx, [rax + index * 8]
    call    [list + file_list.begin]
    mov     qword [place + seat.thread], 0
    inc     index
    mov     [place + seat.begun], index
    call    queue_advance

    invoke  [list + file_list.read], &[place + seat.state], worker.d
    test    rax, rax
    js      .failed
.complete:
    mov     [place + seat.complete], index
    call    queue_advance
    jmp     .next_file
.done:
    restore
    ret

    ; SIGBUS may have abandoned the job's routine at any instruction, so this worker
    ; must get no further chunk. All earlier files have been taken.
.failed:
    mov     rax, [the_queue + queue.limit]
    mov     [the_queue + queue.taken], rax
    jmp     .complete
endproc

; queue_await: wait until one of the queue's indexes has reached a value.
;   in:    rdi = its address; rsi = the value, which is signed
;   out:   nothing
proc queue_await
    save    watched=rdi, wanted=rsi

    jmp     .check
.wait:
    call    event_wait
.check:
    lea     rdi, [the_queue + queue.advanced]
    mov     esi, [rdi]
    cmp     [watched], wanted
    jl      .wait
    restore
    ret
endproc

; queue_advance: move the queue's indexes past the files that are begun and
; complete. Print the messages of each file whose turn has come, and finish it if it can be.
;   in:    nothing
;   out:   nothing
;   fails: with such a file's message and exit
proc queue_advance
    save    index, place, began

    invoke  sync_lock, &[the_queue + queue.lock]
    call    serial_begin
    mov     began, rax
    mov     index, [the_queue + queue.begun]
.next_begun:
    mov     [the_queue + queue.begun], index
    mov     rax, index
    call    queue_seat
    inc     index
    cmp     index, [rax + seat.begun]
    je      .next_begun

    mov     index, [the_queue + queue.finished]
.next_to_finish:
    mov     [the_queue + queue.finished], index
    mov     rax, index
    call    queue_seat
    mov     place, rax
    inc     index
    cmp     index, [place + seat.complete]
    je      .complete

    ; The notices of a large file should not wait for its end.
    cmp     index, [place + seat.begun]
    jne     .done
    invoke  queue_print_messages, place
.done:
    invoke  serial_end, began
    invoke  sync_unlock, &[the_queue + queue.lock]
    lea     rdi, [the_queue + queue.advanced]
    restore
    jmp     event_signal

.complete:
    invoke  queue_print_messages, place
    cmp     byte [place + seat.has_failed], 0
    jne     error_exit
    mov     rax, [the_queue + queue.list]
    invoke  [rax + file_list.finish], &[place + seat.state]
    jmp     .next_to_finish
endproc

; queue_print_messages: print the messages that a seat holds, and drop them.
;   in:    rdi = seat*
;   out:   nothing
proc queue_print_messages
    save    messages

    lea     messages, [rdi + seat.messages]
    mov     rsi, [messages + buffer.start]
    mov     rdx, [messages + buffer.end]
    sub     rdx, rsi
    invoke  io_write_all, STDERR_FILENO, rsi, rdx
    mov     rdi, messages
    restore
    jmp     buffer_set_aside
endproc

; queue_own_seat: find the seat of the file that the calling thread is beginning.
;   in:    nothing
;   out:   rax = seat*, or 0 if there is none
proc queue_own_seat
    alias   id, rdx

    sys     SYS_gettid
    mov     id, rax
    mov     rax, [the_queue + queue.ring]
    mov     rcx, [the_queue + queue.seats]
    jrcxz   .none
.next_seat:
    cmp     id, [rax + seat.thread]
    je      .done
    add     rax, [the_queue + queue.seat_size]
    loop    .next_seat
.none:
    xor     eax, eax
.done:
    ret
endproc

; queue_await_turn: wait until all earlier files have been begun. From then until
; .begin returns, no other caller goes on, so it may change what files share.
; Outside .begin it does nothing.
;   in:    nothing
;   out:   nothing
proc queue_await_turn
    call    queue_own_seat
    test    rax, rax
    jz      .done
    pass    &[the_queue + queue.begun], [rax + seat.index]
    jmp     queue_await
.done:
    ret
endproc

; queue_hold_message: keep the message in output_stderr, if it is from a file that
; is being begun.
;   in:    nothing
;   out:   eax = 1 if it was kept, else 0
proc queue_hold_message
    save    messages

    call    queue_own_seat
    test    rax, rax
    jz      .done
    lea     messages, [rax + seat.messages]
    invoke  buffer_reuse, messages
    invoke  buffer_reserve, messages, [output_stderr + output.used]
    test    rax, rax
    mov     eax, 0
    js      .done
    mov     rdi, [messages + buffer.end]
    lea     rsi, [output_stderr + output.data]
    mov     rcx, [output_stderr + output.used]
    rep movsb
    mov     [messages + buffer.end], rdi
    mov     [output_stderr + output.used], rax
    inc     eax
.done:
    restore
    ret
endproc

; queue_hold_exit: if a file that is being begun has failed, leave the exit to the
; thread that reaches the file in order.
;   in:    nothing
;   out:   nothing; it returns only to a thread that is not beginning a file
proc queue_hold_exit
    alias   place, rbx

    call    queue_own_seat
    test    rax, rax
    jnz     .hold
    ret

.hold:
    mov     place, rax
    mov     qword [place + seat.thread], 0
    mov     rax, [the_queue + queue.list]
    invoke  [rax + file_list.rescue], &[place + seat.state]
    test    eax, eax
    setz    [place + seat.has_failed]
    jz      .complete
    invoke  buffer_set_aside, &[place + seat.messages]
.complete:
    mov     rax, [place + seat.index]
    inc     rax
    mov     [place + seat.complete], rax
    call    queue_advance

    ; No index reaches this, and the process ends when this file's turn comes.
    pass    &[the_queue + queue.finished], INPUT_TO_THE_END
    jmp     queue_await
endproc
