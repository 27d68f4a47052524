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
%include "input/serial.inc"
%include "1brc/aggregate/entry.inc"
%include "1brc/table/tasks.inc"
%include "1brc/output/report.inc"

; Most buckets fill only the start of a buffer, and the rest is never touched.
BUFFER_SIZE equ MIB
; After the limit lie the room that is promised, and some for `append`.
BUFFER_RESERVE equ PRINTER_ROOM + 64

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
;   keeps: rax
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
    save    first=rdi, worker_index=rsi, rows, size
    frame   printer_size

    mov     rows, [first + printer.rows]
    mov     size, [rows + sorted.scratch_size]
    add     size, BUFFER_SIZE
    invoke  memory_try, size
    test    rax, rax
    jz      .no_memory
    mov     rdi, rsp
    mov     rsi, first
    mov     ecx, printer_size
    rep movsb
    invoke  printer_attach, rsp, rax, BUFFER_SIZE
    invoke  printer_buckets, rsp, &[rax + BUFFER_SIZE]
    invoke  memory_release, [rsp + printer.buffer], size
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
    invoke  printer_flush, self
    mov     rdi, [self + printer.main]
    inc     qword [rdi + printer.turn]
    invoke  event_signal, &[rdi + printer.turn_event]
.take:
    call    tasks_take
    jc      .next_bucket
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
    mov     [self + printer.row], index
    invoke  [self + printer.print_row], self, [cursor]
    add     cursor, 8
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
    invoke  event_wait, &[rdi + printer.turn_event], rsi
.check_turn:
    mov     rdi, [self + printer.main]
    mov     esi, [rdi + printer.turn_event]
    mov     rax, [rdi + printer.turn]
    cmp     rax, [self + printer.bucket]
    jne     .wait

    call    serial_begin
    mov     began, rax
    mov     rdi, [self + printer.buffer]
    mov     size, [self + printer.cursor]
    mov     [self + printer.cursor], rdi
    sub     size, rdi
    mov     rax, [self + printer.observer]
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
