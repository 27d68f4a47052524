; The names of --files0-from.
;
; A regular file of modest size is read whole, and makes one batch with aligned
; columns. Any other list is streamed: the names that each read completes are a
; batch, whose rows are written before the next read can block.

%include "include/macros.inc"
%include "input/input.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/io.inc"
%include "runtime/memory.inc"
%include "runtime/output.inc"
%include "runtime/text.inc"
%include "wcl/wcl.inc"

LARGEST_WHOLE_LIST equ 10 * MIB

variable list_names, buffer_size

; list_run: count the files that request_list names.
;   in:    nothing
;   out:   nothing
;   fails: with a message and exit status 1 if the list cannot be opened, or one
;          that is to be read whole cannot be read
proc list_run
    save    fd, is_whole, status
    frame   stat_size

    invoke  io_open_operand, [request_list]
    mov     fd, rax
    test    fd, fd
    js      .unopened
    xor     is_whole.d, is_whole.d
    sys     SYS_fstat, fd.d, rsp
    test    rax, rax
    js      .read
    mov     eax, [rsp + stat.st_mode]
    and     eax, S_IFMT
    cmp     eax, S_IFREG
    jne     .read
    cmp     qword [rsp + stat.st_size], LARGEST_WHOLE_LIST
    setbe   is_whole.b

.read:
    invoke  list_read, fd.d
    mov     status, rax
    test    status, status
    js      .unreadable
    jz      .ended
    test    is_whole.d, is_whole.d
    jnz     .read

    ; Only new bytes can complete a name, so a long one is not searched again and again.
    mov     rdi, [list_names + buffer.end]
    sub     rdi, status
    invoke  text_find, rdi, status, 0
    cmp     rax, status
    je      .read
    invoke  list_take_names, 0
    invoke  output_flush, &[output_stdout]
    jmp     .read

    ; The last NUL is optional. The read that found the end left room for one.
.ended:
    mov     rax, [list_names + buffer.end]
    cmp     rax, [list_names + buffer.start]
    je      .done
    cmp     byte [rax - 1], 0
    je      .take_last
    mov     byte [rax], 0
    inc     qword [list_names + buffer.end]
.take_last:
    invoke  list_take_names, is_whole.d
.done:
    restore
    ret

.unreadable:
    call    batch_fail
    test    is_whole.d, is_whole.d
    jnz     .no_names
    invoke  quote_if_needed, rdi, [request_list]
    invoke  format_print, rdi, ": read error: %e", status
    restore
    jmp     error_end

.no_names:
    invoke  output_string, rdi, "cannot read file names from "
    invoke  quote_always, rdi, [request_list]
    jmp     error_end_fatal

.unopened:
    invoke  error_compose, "cannot open "
    invoke  quote_always, rdi, [request_list]
    invoke  format_print, rdi, " for reading: %e", fd
    jmp     error_end_fatal
endproc

; list_is_stdin: tell whether names come from standard input.
;   in:    nothing
;   out:   ZF is set if so
proc list_is_stdin
    mov     rax, [request_list]
    cmp     rax, 1
    jb      .done
    cmp     word [rax], "-"
.done:
    ret
endproc

; list_read: read more of the list.
;   in:    edi = descriptor
;   out:   rax = bytes added, 0 at the end
;   fails: rax = -errno
proc list_read
    save    fd=edi

    invoke  buffer_reserve, &[list_names], IO_READ_SIZE
    test    rax, rax
    js      .done
    invoke  io_read, fd.d, [list_names + buffer.end], IO_READ_SIZE
    test    rax, rax
    js      .done
    add     [list_names + buffer.end], rax
.done:
    restore
    ret
endproc

; list_take_names: run the complete names at hand as a batch. There is at least one.
;   in:    edi = 1 if they are the whole list
;   out:   nothing
proc list_take_names
    alias   cursor, rdi
    save    items, count, is_whole=edi

    xor     count.d, count.d
    mov     cursor, [list_names + buffer.start]
.next_byte:
    cmp     byte [cursor], 1            ; carry only for a NUL
    adc     count, 0
    inc     cursor
    cmp     cursor, [list_names + buffer.end]
    jb      .next_byte
    imul    rdi, count, item_size
    call    memory_take
    mov     items, rax

    mov     cursor, [list_names + buffer.start]
    mov     rdx, items
    mov     rcx, count
.next_name:
    mov     [rdx + item.name], cursor
    call    text_length
    lea     cursor, [cursor + rax + 1]
    add     rdx, item_size
    loop    .next_name
    mov     [list_names + buffer.start], cursor

    invoke  batch_run, items, count, is_whole.d
    mov     rdi, items
    imul    rsi, count, item_size
    restore
    jmp     memory_release
endproc
