; Formatting rows on many threads, and writing them in order.
;
; A thread takes the next bucket of the sort, finishes it, and formats it into its own buffer.
; Its turn to write comes when all earlier buckets are written. Buckets differ in size, so
; it does not wait for that: it holds the text back, and goes on in a second buffer.
;
; If a buffer fills, the thread does wait, and keeps the turn to the end of its bucket.
; So a row of any size needs no more memory.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/event.inc"
%include "runtime/io.inc"
%include "runtime/memory.inc"
%include "runtime/output.inc"
%include "input/serial.inc"
%include "1brc/aggregate/entry.inc"
%include "1brc/table/tasks.inc"
%include "1brc/output/report.inc"

; Most buckets fill only the start of a buffer, and the rest is never touched.
BUFFER_SIZE equ MIB
; After the limit lie the room that is promised, and some for `append`.
BUFFER_RESERVE equ PRINTER_ROOM + 64

NO_BUCKET equ -1

; So often a thread looks whether the turn of its held bucket has come.
ROWS_PER_POLL equ 64

; How many rows ahead an entry is fetched into the cache.
PREFETCH_ROWS equ SORT_PADDING / 4

; report_print: print a result, with a main printer that borrows standard output's buffer.
;   in:    rdi = result*; rsi = the format's routine
;   fails: with a message and exit status 1
proc report_print
    save    made=rdi, routine=rsi
    frame   printer_size

    mov     rdi, rsp
    mov     ecx, printer_size
    xor     eax, eax
    rep stosb
    mov     [rsp + printer.result], made
    mov     [rsp + printer.main], rsp
    mov     qword [rsp + printer.held_bucket], NO_BUCKET
    invoke  printer_attach, rsp, &[output_stdout + output.data], OUTPUT_CAPACITY
    invoke  routine, rsp
    invoke  printer_flush, rsp
    restore
    ret
endproc

; report_rows: print the result's rows, in order.
;   in:    rdi = the main printer*; rsi = routine(printer*, entry*), for any thread
proc report_rows
    mov     rax, [rdi + printer.result]
    pass    rdi, &[rax + result.rows], rsi
    jmp     printer_rows
endproc

; printer_attach: give a printer an empty buffer.
;   in:    rdi = printer*; rsi = the buffer; rdx = its size
proc printer_attach
    mov     [rdi + printer.buffer], rsi
    mov     [rdi + printer.cursor], rsi
    lea     rsi, [rsi + rdx - BUFFER_RESERVE]
    mov     [rdi + printer.limit], rsi
    ret
endproc

; printer_rows: print a row for each entry, on as many threads as that repays.
;   in:    rdi = the main printer*; rsi = sorted*; rdx = routine(printer*, entry*)
proc printer_rows
    save    self=rdi, rows=rsi

    mov     [self + printer.rows], rows
    mov     [self + printer.print_row], rdx
    cmp     qword [rows + sorted.buckets], 1
    ja      .in_turns
    invoke  printer_format, self, [rows + sorted.scratch]
.done:
    mov     qword [rows + sorted.is_finished], 1
    restore
    ret

.in_turns:
    call    printer_flush
    invoke  tasks_share, &[printer_work], self, [rows + sorted.buckets], [rows + sorted.count]
    mov     qword [self + printer.turn], 0
    mov     qword [self + printer.bucket], 0
    jmp     .done
endproc

; printer_work: be one thread of printer_rows, with a printer of its own. Without
; memory for that, the main thread uses the main printer, and a helper gives up.
;   in:    rdi = the main printer*; rsi = the worker
proc printer_work
    save    first=rdi, worker_index=rsi, rows, size, memory
    frame   printer_size

    mov     rows, [first + printer.rows]
    mov     size, [rows + sorted.scratch_size]
    add     size, 2 * BUFFER_SIZE
    invoke  memory_try, size
    test    rax, rax
    jz      .no_memory
    mov     memory, rax
    mov     rdi, rsp
    mov     rsi, first
    mov     ecx, printer_size
    rep movsb
    invoke  printer_attach, rsp, memory, BUFFER_SIZE
    lea     rax, [memory + BUFFER_SIZE]
    mov     [rsp + printer.held], rax
    invoke  printer_buckets, rsp, &[memory + 2 * BUFFER_SIZE]
    invoke  memory_release, memory, size
.done:
    restore
    ret

.no_memory:
    test    worker_index, worker_index
    jnz     .done
    invoke  printer_buckets, first, [rows + sorted.scratch]
    jmp     .done
endproc

; printer_buckets: format and write buckets until none is left.
;   in:    rdi = printer*; rsi = scratch space for the sort
proc printer_buckets
    save    self=rdi, scratch=rsi

    jmp     .take
.next_bucket:
    mov     [self + printer.bucket], rax
    invoke  printer_format, self, scratch
    invoke  printer_release, self
    mov     rsi, [self + printer.held]
    test    rsi, rsi
    jz      .one_buffer
    mov     rax, [self + printer.bucket]
    mov     [self + printer.held_bucket], rax
    mov     rax, [self + printer.buffer]
    mov     [self + printer.held], rax
    mov     rax, [self + printer.cursor]
    mov     [self + printer.held_end], rax
    invoke  printer_attach, self, rsi, BUFFER_SIZE
    call    printer_poll
.take:
    call    tasks_take
    jc      .next_bucket
    pass    self
    restore
    jmp     printer_release

.one_buffer:
    call    printer_flush
    call    printer_pass_turn
    jmp     .take
endproc

; printer_poll: write the bucket that is held back, if its turn has come.
;   in:    rdi = printer*
;   out:   rdi is kept
proc printer_poll
    mov     rax, [rdi + printer.main]
    mov     rax, [rax + printer.turn]
    cmp     rax, [rdi + printer.held_bucket]
    je      printer_release
    ret
endproc

; printer_release: write the bucket that is held back, if any, and end its turn.
;   in:    rdi = printer*
;   out:   rdi is kept
proc printer_release
    cmp     qword [rdi + printer.held_bucket], NO_BUCKET
    je      .done
    mov     rsi, [rdi + printer.held_bucket]
    mov     qword [rdi + printer.held_bucket], NO_BUCKET
    invoke  printer_write, rdi, rsi, [rdi + printer.held], [rdi + printer.held_end]
    jmp     printer_pass_turn
.done:
    ret
endproc

; printer_pass_turn: let the next bucket be written.
;   in:    rdi = printer*
;   out:   rdi is kept
proc printer_pass_turn
    save    rdi
    mov     rdi, [rdi + printer.main]
    inc     qword [rdi + printer.turn]
    invoke  event_signal, &[rdi + printer.turn_event]
    restore
    ret
endproc

; printer_format: finish the printer's bucket, and format its rows.
;   in:    rdi = printer*; rsi = scratch space for the sort
;   out:   nothing
proc printer_format
    save    self=rdi, limit, index, cursor

    invoke  sort_finish, [self + printer.rows], [self + printer.bucket], rsi
    mov     index, rax
    mov     limit, rdx
    mov     cursor, rcx
    jmp     .check_end
.next_row:
    mov     rax, [cursor + PREFETCH_ROWS * 8]
    prefetcht0 [rax - 16]
    prefetcht0 [rax + entry.key + 32]
    test    index.b, ROWS_PER_POLL - 1
    jz      .poll
.print:
    mov     [self + printer.row], index
    invoke  [self + printer.print_row], self, [cursor]
    add     cursor, 8
    inc     index
.check_end:
    cmp     index, limit
    jb      .next_row
    restore
    ret

.poll:
    invoke  printer_poll, self
    jmp     .print
endproc

; printer_flush: write all that a printer has, each part in its turn.
;   in:    rdi = printer*
;   out:   rdi is kept
;   fails: with a message and exit status 1
proc printer_flush
    call    printer_release
    mov     rdx, [rdi + printer.buffer]
    mov     rcx, [rdi + printer.cursor]
    mov     [rdi + printer.cursor], rdx
    mov     rsi, [rdi + printer.bucket]
    jmp     printer_write
endproc

; printer_write: wait for a bucket's turn, and write some text.
;   in:    rdi = printer*; rsi = the bucket; rdx, rcx = start and end of the text
;   out:   rdi is kept
;   fails: with a message and exit status 1
proc printer_write
    save    rdi, self=rdi, bucket=rsi, text=rdx, size=rcx, began

    sub     size, text
    jmp     .check_turn
.wait:
    invoke  event_wait, &[rdi + printer.turn_event], rsi
.check_turn:
    mov     rdi, [self + printer.main]
    mov     esi, [rdi + printer.turn_event]
    cmp     bucket, [rdi + printer.turn]
    jne     .wait

    call    serial_begin
    mov     began, rax
    mov     rax, [self + printer.observer]
    test    rax, rax
    jz      .write
    invoke  rax, text, size
.write:
    invoke  io_write_all, STDOUT_FILENO, text, size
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
