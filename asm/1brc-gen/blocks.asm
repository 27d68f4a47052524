; Threads that make blocks of rows at once, and write them in order.
;
; Each takes the next block's number, fills its own buffer, waits until the block
; before has been written, and writes. So the bytes are still in the cache of the
; CPU that made them, and the output can be a pipe as well as a file.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/cpu.inc"
%include "runtime/error.inc"
%include "runtime/io.inc"
%include "runtime/memory.inc"
%include "runtime/sync.inc"
%include "runtime/thread.inc"
%include "1brc-gen/blocks.inc"
%include "1brc-gen/meter.inc"
%include "1brc-gen/rows.inc"
%include "1brc-gen/stations.inc"

; A block has BLOCK_ROWS rows, or as many of the longest row as fit the buffer.
BLOCK_ROWS  equ 16 * 1024
BUFFER_SIZE equ 2 * MIB

; Only one thread writes at a time, so more than this many would only wait.
USEFUL_JOBS equ 3

; Waking a thread takes about as long as writing a block, so a waiter first spins.
SPINS equ 4000

variable blocks_total_rows, 8
variable blocks_rows_each,  8
variable blocks_count,      8
variable blocks_threads,    MAX_JOBS * thread_size
variable blocks_taken,      8, CACHE_LINE
variable blocks_written,    4, CACHE_LINE   ; modulo 2^32, as a futex needs

; blocks_run: write all rows to standard output.
;   in:    rdi = how many; esi = threads, at most MAX_JOBS, or 0 to choose
;   out:   nothing
;   fails: with a message and exit status 1
proc blocks_run
    save    jobs=esi, started, helper, buffer

    call    blocks_divide
    invoke  blocks_choose_jobs, jobs.d
    mov     jobs, rax
    invoke  memory_take, BUFFER_SIZE + ROWS_PADDING
    mov     buffer, rax

    ; If memory or threads are refused, fewer do the work.
    lea     helper, [blocks_threads]
    mov     started.d, 1
.next_helper:
    cmp     started, jobs
    jae     .work
    invoke  memory_try, BUFFER_SIZE + ROWS_PADDING
    test    rax, rax
    jz      .work
    invoke  thread_start, helper, &[blocks_work], rax, started.d
    test    rax, rax
    js      .work
    add     helper, thread_size
    inc     started.d
    jmp     .next_helper

.work:
    invoke  blocks_work, buffer
    mov     edi, [blocks_count]
    restore
    jmp     blocks_await
endproc

; blocks_divide: divide the rows into blocks, and start the meter if there are several.
;   in:    rdi = rows
;   out:   nothing
proc blocks_divide
    mov     [blocks_total_rows], rdi
    mov     rcx, [station_longest]
    add     rcx, MAX_VALUE_SIZE
    mov     eax, BUFFER_SIZE
    xor     edx, edx
    div     rcx
    mov     ecx, BLOCK_ROWS
    cmp     rax, rcx
    cmovb   rcx, rax
    mov     [blocks_rows_each], rcx

    mov     rax, rdi
    xor     edx, edx
    div     rcx
    cmp     rdx, 1
    sbb     rax, -1                     ; one more for a remainder
    mov     [blocks_count], rax
    cmp     rax, 1
    ja      meter_start
    ret
endproc

; blocks_choose_jobs: decide how many threads to use.
;   in:    edi = the number asked for, or 0
;   out:   rax = the number, at most one for each block
proc blocks_choose_jobs
    mov     rax, [blocks_count]
    cmp     rax, 1
    jbe     .done
    mov     eax, edi
    test    eax, eax
    jnz     .limit
    call    cpu_count
    mov     ecx, USEFUL_JOBS
    cmp     rax, rcx
    cmova   rax, rcx
.limit:
    cmp     rax, [blocks_count]
    cmova   rax, [blocks_count]
.done:
    ret
endproc

; blocks_work: make and write blocks until none is left.
;   in:    rdi = this thread's buffer
;   out:   nothing
;   fails: with a message and exit status 1
proc blocks_work
    save    buffer=rdi, block, rows, size

.next_block:
    mov     block.d, 1
    lock xadd [blocks_taken], block
    cmp     block, [blocks_count]
    jae     .done

    mov     rsi, [blocks_rows_each]
    imul    rsi, block
    mov     rows, [blocks_total_rows]
    sub     rows, rsi
    cmp     rows, [blocks_rows_each]
    cmova   rows, [blocks_rows_each]
    invoke  rows_write, buffer, rsi, rows
    mov     size, rax
    sub     size, buffer

    invoke  blocks_await, block.d
    invoke  io_write_all, STDOUT_FILENO, buffer, size
    test    rax, rax
    js      .write_failed
    invoke  meter_add, rows, size

    lea     rdi, [blocks_written]
    lock inc dword [rdi]
    call    sync_wake
    jmp     .next_block
.done:
    restore
    ret

.write_failed:
    push    rax
    call    meter_end_line
    pop     rsi
    lea_string rdi, "write error: %e"
    jmp     error_fatal
endproc

; blocks_await: wait until a given number of blocks have been written.
;   in:    edi = their count, modulo 2^32
;   out:   nothing
proc blocks_await
    save    wanted=edi, spins_left

    mov     spins_left.d, SPINS
    lea     rdi, [blocks_written]
.check:
    mov     esi, [rdi]
    cmp     esi, wanted.d
    jne     .wait
    restore
    ret

.wait:
    pause
    dec     spins_left
    jg      .check
    call    sync_wait
    jmp     .check
endproc
