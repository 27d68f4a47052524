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
    alias   fd,       rbx
    alias   is_whole, rbp
    alias   status,   r12
    save    fd, is_whole, status
    frame   stat_size

    call    list_open
    mov     fd, rax
    xor     is_whole.d, is_whole.d
    mov     edi, fd.d
    mov     rsi, rsp
    sys     SYS_fstat
    test    rax, rax
    js      .read
    mov     eax, [rsp + stat.st_mode]
    and     eax, S_IFMT
    cmp     eax, S_IFREG
    jne     .read
    cmp     qword [rsp + stat.st_size], LARGEST_WHOLE_LIST
    setbe   is_whole.b

.read:
    mov     edi, fd.d
    call    list_read
    mov     status, rax
    test    status, status
    js      .unreadable
    jz      .ended
    test    is_whole.d, is_whole.d
    jnz     .read

    ; Only new bytes can complete a name, so a long one is not searched again and again.
    mov     rdi, [list_names + buffer.end]
    sub     rdi, status
    mov     rsi, status
    xor     edx, edx
    call    text_find
    cmp     rax, status
    je      .read
    xor     edi, edi
    call    list_take_names
    lea     rdi, [output_stdout]
    call    output_flush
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
    mov     edi, is_whole.d
    call    list_take_names
.done:
    restore
    ret

.unreadable:
    call    batch_fail
    test    is_whole.d, is_whole.d
    jnz     .no_names
    mov     rsi, [request_list]
    call    quote_if_needed
    lea_string rsi, ": read error: %e"
    mov     rdx, status
    call    format_print
    restore
    jmp     error_end

.no_names:
    lea_string rsi, "cannot read file names from "
    call    output_string
    mov     rsi, [request_list]
    call    quote_always
    call    error_end
    jmp     error_exit
endproc

; list_open: open the list.
;   in:    nothing
;   out:   rax = descriptor
;   fails: with a message and exit status 1
proc list_open
    alias   failure, rbx

    call    list_is_stdin
    mov     eax, STDIN_FILENO
    je      .done
    mov     rdi, [request_list]
    call    io_open
    test    rax, rax
    js      .failed
.done:
    ret

.failed:
    mov     failure, rax
    call    error_begin
    lea_string rsi, "cannot open "
    call    output_string
    mov     rsi, [request_list]
    call    quote_always
    lea_string rsi, " for reading: %e"
    mov     rdx, failure
    call    format_print
    call    error_end
    jmp     error_exit
endproc

; list_is_stdin: tell whether names come from standard input.
;   in:    nothing
;   out:   ZF is set if so
proc list_is_stdin
    mov     rax, [request_list]
    cmp     rax, 1
    jb      .done
    cmp     byte [rax], '-'
    jne     .done
    cmp     byte [rax + 1], 0
.done:
    ret
endproc

; list_read: read more of the list.
;   in:    edi = descriptor
;   out:   rax = bytes added, 0 at the end
;   fails: rax = -errno
proc list_read
    alias   fd, rbx
    save    fd

    mov     fd.d, edi
    lea     rdi, [list_names]
    mov     esi, IO_READ_SIZE
    call    buffer_reserve
    test    rax, rax
    js      .done
    mov     edi, fd.d
    mov     rsi, [list_names + buffer.end]
    mov     edx, IO_READ_SIZE
    call    io_read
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
    alias   items,    rbx
    alias   count,    rbp
    alias   is_whole, r12
    alias   cursor,   rdi
    save    items, count, is_whole

    mov     is_whole.d, edi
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

    mov     rdi, items
    mov     rsi, count
    mov     edx, is_whole.d
    call    batch_run
    mov     rdi, items
    imul    rsi, count, item_size
    restore
    jmp     memory_release
endproc
