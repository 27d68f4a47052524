; Formatting rows on many threads, and writing them in order.
;
; A thread takes the next batch of rows, formats it into its own buffer, and
; waits for its turn to write: that comes when all earlier rows are written. If
; the buffer fills first, the thread waits then, and keeps the turn to the end of
; its batch. So a row of any size needs no more memory.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/event.inc"
%include "runtime/io.inc"
%include "runtime/memory.inc"
%include "runtime/output.inc"
%include "input/input.inc"
%include "input/serial.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/output/printer.inc"
%include "1brc/sort/sort.inc"
%include "1brc/sort/tasks.inc"

BUFFER_SIZE equ 256 * KIB
; After the limit lie the room that is promised, and some for `append`.
BUFFER_RESERVE equ PRINTER_ROOM + 64

; A thread halves or doubles its batches until they print about so many bytes.
BATCH_BYTES      equ BUFFER_SIZE / 2
FIRST_BATCH_ROWS equ 256
MOST_BATCH_ROWS  equ 8192

; The entries of so many rows are fetched into the cache at once, as many rows
; ahead. Each costs a walk of the page tables, and only in a burst do those overlap.
PREFETCH_ROWS equ SORT_PADDING / 2

variable printer_observer, 8
variable printer_main, printer_size
variable printer_main_buffer, BUFFER_SIZE

; The rows that are being printed.
variable printer_entries, 8
variable printer_count, 8
variable printer_routine, 8
variable printer_next, 8, CACHE_LINE    ; the first row that no thread has taken
variable printer_turn, 8, CACHE_LINE    ; the first row of the batch that may write
variable printer_turn_event, 4

; printer_open: get the main thread's printer.
;   in:    nothing
;   out:   rax = printer*
proc printer_open
    lea     rdi, [printer_main]
    lea     rsi, [printer_main_buffer]
    jmp     printer_attach
endproc

; printer_attach: give a printer an empty buffer.
;   in:    rdi = printer*; rsi = BUFFER_SIZE bytes
;   out:   rax = printer*
proc printer_attach
    mov     [rdi + printer.buffer], rsi
    mov     [rdi + printer.cursor], rsi
    add     rsi, BUFFER_SIZE - BUFFER_RESERVE
    mov     [rdi + printer.limit], rsi
    mov     rax, rdi
    ret
endproc

; printer_rows: print a row for each entry, on as many threads as that repays.
;   in:    rdi = the main printer*; rsi = an array of entry*; rdx = its length;
;          rcx = routine(printer*, entry*)
;   out:   nothing
;   reads: SORT_PADDING quadwords after the array
proc printer_rows
    mov     [printer_entries], rsi
    mov     [printer_count], rdx
    mov     [printer_routine], rcx
    mov     qword [rdi + printer.row], 0
    mov     rsi, rdx
    cmp     rdx, 2 * ENTRIES_PER_THREAD
    jb      printer_format

    call    printer_flush
    lea     rdi, [printer_work]
    mov     rsi, [printer_count]
    shr     rsi, __?ilog2e?__(ENTRIES_PER_THREAD)
    call    pool_share
    xor     eax, eax
    mov     [printer_next], rax
    mov     [printer_turn], rax
    mov     [printer_main + printer.first], rax
    ret
endproc

; printer_work: be one thread of printer_rows. A helper without a buffer leaves
; the rows to the others.
;   in:    edi = the worker
;   out:   nothing
proc printer_work
    test    edi, edi
    lea     rdi, [printer_main]
    jz      printer_batches
    frame   printer_size

    mov     edi, BUFFER_SIZE
    call    memory_try
    test    rax, rax
    jz      .done
    mov     rdi, rsp
    mov     rsi, rax
    call    printer_attach
    call    printer_batches
    mov     rdi, [rsp + printer.buffer]
    mov     esi, BUFFER_SIZE
    call    memory_release
.done:
    restore
    ret
endproc

; printer_batches: format and write batches of rows until none is left.
;   in:    rdi = printer*
;   out:   nothing
proc printer_batches
    alias   self, rbx
    alias   rows, rbp
    save    self, rows

    mov     self, rdi
    mov     rows.d, FIRST_BATCH_ROWS
.next_batch:
    mov     rsi, rows
    lock xadd [printer_next], rsi
    cmp     rsi, [printer_count]
    jae     .done
    mov     [self + printer.first], rsi
    mov     [self + printer.row], rsi
    mov     qword [self + printer.written], 0
    add     rsi, rows
    cmp     rsi, [printer_count]
    cmova   rsi, [printer_count]
    mov     rdi, self
    call    printer_format
    mov     rdi, self
    call    printer_flush
    mov     rax, [self + printer.row]
    mov     [printer_turn], rax
    lea     rdi, [printer_turn_event]
    call    event_signal

    cmp     qword [self + printer.written], BATCH_BYTES * 3 / 2
    ja      .halve
    cmp     qword [self + printer.written], BATCH_BYTES * 2 / 3
    jae     .next_batch
    cmp     rows, MOST_BATCH_ROWS
    jae     .next_batch
    add     rows, rows
    jmp     .next_batch
.halve:
    inc     rows
    shr     rows, 1
    jmp     .next_batch
.done:
    restore
    ret
endproc

; printer_format: format the rows from printer.row on.
;   in:    rdi = printer*; rsi = the index after the last
;   out:   nothing
proc printer_format
    alias   self,    rbx
    alias   limit,   rbp
    alias   index,   r12
    alias   entries, r13
    alias   states,  r14                ; the distance from an entry to its first state
    alias   key_end, r15                ; and to the last byte read of its key, going by the last row
    save    self, limit, index, entries, states, key_end

    mov     self, rdi
    mov     limit, rsi
    mov     index, [self + printer.row]
    mov     entries, [printer_entries]
    mov     rax, [shape_in_use]
    mov     states, [rax + shape.size]
    neg     states
    xor     key_end.d, key_end.d
    jmp     .check_end
.next_row:
    test    index.d, PREFETCH_ROWS - 1
    jnz     .format
    lea     rdx, [entries + (index + PREFETCH_ROWS) * 8]
    xor     ecx, ecx
.prefetch:
    mov     rax, [rdx + rcx * 8]
    prefetcht0 [rax + states]
    prefetcht0 [rax + entry.key]
    prefetcht0 [rax + key_end]
    inc     ecx
    cmp     ecx, PREFETCH_ROWS
    jb      .prefetch
.format:
    mov     rdi, self
    mov     rsi, [entries + index * 8]
    mov     key_end.d, [rsi + entry.key_size]
    add     key_end, entry.key + 15
    call    [printer_routine]
    inc     index
    mov     [self + printer.row], index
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
    alias   self,  rbx
    alias   size,  rbp
    alias   began, r12
    save    rdi, self, size, began

    mov     self, rdi
    jmp     .check_turn
.wait:
    lea     rdi, [printer_turn_event]
    call    event_wait
.check_turn:
    mov     esi, [printer_turn_event]
    mov     rax, [printer_turn]
    cmp     rax, [self + printer.first]
    jne     .wait

    call    serial_begin
    mov     began, rax
    mov     rdi, [self + printer.buffer]
    mov     size, [self + printer.cursor]
    mov     [self + printer.cursor], rdi
    sub     size, rdi
    add     [self + printer.written], size
    mov     rax, [printer_observer]
    test    rax, rax
    jz      .write
    mov     rsi, size
    call    rax
.write:
    mov     edi, STDOUT_FILENO
    mov     rsi, [self + printer.buffer]
    mov     rdx, size
    call    io_write_all
    mov     rdi, rax
    test    rax, rax
    js      output_fail
    mov     rdi, began
    call    serial_end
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
