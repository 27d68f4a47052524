; Formatting rows on many threads, and writing them in order.
;
; A thread takes the next bucket of the sort, finishes it, formats it into its own
; buffer, and waits for its turn to write: that comes when all earlier buckets are
; written. If the buffer fills first, the thread waits then, and keeps the turn to
; the end of its bucket. So a row of any size needs no more memory.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/event.inc"
%include "runtime/io.inc"
%include "runtime/memory.inc"
%include "runtime/output.inc"
%include "input/input.inc"
%include "input/serial.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/sort/sort.inc"
%include "1brc/sort/tasks.inc"
%include "1brc/output/printer.inc"

; Most buckets fill only the start of a buffer, and the rest is never touched.
BUFFER_SIZE equ MIB
; After the limit lie the room that is promised, and some for `append`.
BUFFER_RESERVE equ PRINTER_ROOM + 64

; How many rows ahead an entry is fetched into the cache.
PREFETCH_ROWS equ SORT_PADDING / 2

variable printer_observer, 8
variable printer_main, printer_size

; The rows that are being printed.
variable printer_sorted, 8
variable printer_routine, 8
variable printer_next, 8, CACHE_LINE    ; the first bucket that no thread has taken
variable printer_turn, 8, CACHE_LINE    ; the bucket that may write
variable printer_turn_event, 4

; printer_open: get the main printer, which borrows standard output's own buffer.
;   in:    nothing
;   out:   rax = printer*
proc printer_open
    pass    &[printer_main], &[output_stdout + output.data], OUTPUT_CAPACITY
    jmp     printer_attach
endproc

; printer_attach: give a printer an empty buffer.
;   in:    rdi = printer*; rsi = the buffer; rdx = its size
;   out:   rax = printer*
proc printer_attach
    mov     [rdi + printer.buffer], rsi
    mov     [rdi + printer.cursor], rsi
    lea     rsi, [rsi + rdx - BUFFER_RESERVE]
    mov     [rdi + printer.limit], rsi
    mov     rax, rdi
    ret
endproc

; printer_rows: print a row for each entry, on as many threads as that repays.
;   in:    rdi = the main printer*; rsi = sorted*; rdx = routine(printer*, entry*)
;   out:   nothing
proc printer_rows
    save    rows=rsi

    mov     [printer_sorted], rows
    mov     [printer_routine], rdx
    cmp     qword [rows + sorted.buckets], 1
    ja      .in_turns
    invoke  printer_format, rdi, [rows + sorted.scratch]
.done:
    mov     qword [rows + sorted.is_finished], 1
    restore
    ret

.in_turns:
    call    printer_flush
    lea     rdi, [printer_work]
    mov     rsi, [rows + sorted.count]
    shr     rsi, __?ilog2e?__(ENTRIES_PER_THREAD)
    call    pool_share
    xor     eax, eax
    mov     [printer_next], rax
    mov     [printer_turn], rax
    mov     [printer_main + printer.bucket], rax
    jmp     .done
endproc

; printer_work: be one thread of printer_rows, with a printer of its own. Without
; memory for that, the main thread uses the main printer, and a helper gives up.
;   in:    edi = the worker
;   out:   nothing
proc printer_work
    save    size, worker_index=edi
    frame   printer_size

    mov     rax, [printer_sorted]
    mov     size, [rax + sorted.scratch_size]
    add     size, BUFFER_SIZE
    invoke  memory_try, size
    test    rax, rax
    jz      .no_memory
    invoke  printer_attach, rsp, rax, BUFFER_SIZE
    mov     rsi, [rsp + printer.buffer]
    add     rsi, BUFFER_SIZE
    call    printer_buckets
    invoke  memory_release, [rsp + printer.buffer], size
.done:
    restore
    ret

.no_memory:
    test    worker_index.d, worker_index.d
    jnz     .done
    lea     rdi, [printer_main]
    mov     rsi, [printer_sorted]
    invoke  printer_buckets, rdi, [rsi + sorted.scratch]
    jmp     .done
endproc

; printer_buckets: format and write buckets until none is left.
;   in:    rdi = printer*; rsi = scratch space for the sort
;   out:   nothing
proc printer_buckets
    save    self=rdi, scratch=rsi

.next_bucket:
    mov     ecx, 1
    lock xadd [printer_next], rcx
    mov     rax, [printer_sorted]
    cmp     rcx, [rax + sorted.buckets]
    jae     .done
    mov     [self + printer.bucket], rcx
    invoke  printer_format, self, scratch
    invoke  printer_flush, self
    inc     qword [printer_turn]
    invoke  event_signal, &[printer_turn_event]
    jmp     .next_bucket
.done:
    restore
    ret
endproc

; printer_format: finish the printer's bucket, and format its rows.
;   in:    rdi = printer*; rsi = scratch space for the sort
;   out:   nothing
proc printer_format
    alias   states, r14                 ; the distance from an entry to its first state
    save    self=rdi, limit, index, entries, states

    mov     rdx, rsi
    mov     rdi, [printer_sorted]
    mov     entries, [rdi + sorted.entries]
    invoke  sort_finish, rdi, [self + printer.bucket], rdx
    mov     index, rax
    mov     limit, rdx
    mov     rax, [shape_in_use]
    mov     states, [rax + shape.size]
    neg     states
    jmp     .check_end
.next_row:
    mov     rax, [entries + (index + PREFETCH_ROWS) * 8]
    mov     rsi, [entries + index * 8]
    mov     ecx, [rsi + entry.key_size]
    prefetcht0 [rax + states]
    prefetcht0 [rax + entry.key]
    prefetcht0 [rax + entry.key + rcx + 15]     ; if its key is as long as this one
    mov     [self + printer.row], index
    invoke  [printer_routine], self
    inc     index
.check_end:
    cmp     index, limit
    jb      .next_row
    restore
    ret
endproc

; printer_flush: wait for the printer's turn, and write what it holds.
;   in:    rdi = printer*
;   out:   rdi is kept
;   fails: with a message and exit status 1
proc printer_flush
    save    rdi, self=rdi, size, began

    jmp     .check_turn
.wait:
    invoke  event_wait, &[printer_turn_event], rsi
.check_turn:
    mov     esi, [printer_turn_event]
    mov     rax, [printer_turn]
    cmp     rax, [self + printer.bucket]
    jne     .wait

    call    serial_begin
    mov     began, rax
    mov     rdi, [self + printer.buffer]
    mov     size, [self + printer.cursor]
    mov     [self + printer.cursor], rdi
    sub     size, rdi
    mov     rax, [printer_observer]
    test    rax, rax
    jz      .write
    invoke  rax, rdi, size
.write:
    invoke  io_write_all, STDOUT_FILENO, [self + printer.buffer], size
    mov     rdi, rax
    test    rax, rax
    js      output_fail
    invoke  serial_end, began
    restore
    ret
endproc

; printer_commit: accept the text that was written at the cursor.
;   in:    rdi = printer*; rsi = the text's end
;   out:   rdi is kept
proc printer_commit
    mov     [rdi + printer.cursor], rsi
    cmp     rsi, [rdi + printer.limit]
    ja      printer_flush
    ret
endproc

; printer_string: print a short string.
;   in:    rdi = printer*; rsi = string, shorter than PRINTER_ROOM
;   out:   rdi is kept
proc printer_string
    mov     rdx, rsi
    mov     rsi, [rdi + printer.cursor]
    sub     rdx, rsi
    dec     rsi
.next_byte:
    inc     rsi
    movzx   eax, byte [rsi + rdx]
    mov     [rsi], al
    test    eax, eax
    jnz     .next_byte
    jmp     printer_commit
endproc

; printer_spaces: print spaces.
;   in:    rdi = printer*; rsi = how many, signed, up to PRINTER_ROOM - 16
;   out:   rdi is kept
proc printer_spaces
    mov     rdx, [rdi + printer.cursor]
    add     rsi, rdx
    cmp     rsi, rdx
    cmovl   rsi, rdx
    movdqa  xmm0, [.spaces]
.next_vector:
    movdqu  [rdx], xmm0
    add     rdx, 16
    cmp     rdx, rsi
    jb      .next_vector
    jmp     printer_commit

section .rodata
align 16, db 0
.spaces:
    times 16 db ' '
section .text
endproc
