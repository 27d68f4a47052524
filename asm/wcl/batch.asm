; A batch of inputs, in two passes.
;
; The first runs on all workers, which take items from a shared cursor. It calls stat
; for the sizes that set the width of the columns, and counts the small files at once.
; The second goes through the items in order, counts the rest, and prints.

%include "include/macros.inc"
%include "input/input.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/number.inc"
%include "runtime/output.inc"
%include "wcl/wcl.inc"

; A thread is started for every four items, up to the number of CPUs.
ITEMS_PER_THREAD_BITS equ 2

; Neighbouring items share cache lines, here and in the kernel, so a worker takes a
; group of them at a time. A batch has at most 256 groups.
GROUPS_BITS equ 8

; The width of a count when some input is not a regular file, and so has no known size.
STREAM_WIDTH equ 7

variable batch_cursor, 8
variable batch_group, 8
variable batch_end, 8

; Over all batches.
variable batch_total, item_size
variable batch_inputs, 8
variable batch_status, 4
variable batch_read_stdin, 1, 1

; batch_run: count items, and print their rows.
;   in:    rdi = items; rsi = how many, at least 1; edx = 1 if there are no
;          others, so that columns can be aligned
;   out:   nothing
proc batch_run
    save    first=rdi, count=rsi, aligns=edx

    mov     [batch_cursor], first
    imul    rax, count, item_size
    add     rax, first
    mov     [batch_end], rax

    ; A single number needs no column width, so the first pass is skipped.
    cmp     count, 1
    jne     .examine
    cmp     byte [request_counters], COUNT_LINES | COUNT_BYTES
    jne     .print
.examine:
    mov     rax, count
    shr     rax, GROUPS_BITS
    inc     rax
    imul    rax, rax, item_size
    mov     [batch_group], rax
    call    item_note_output
    mov     rsi, count
    shr     rsi, ITEMS_PER_THREAD_BITS
    invoke  input_share, &[batch_examine], rsi
    test    aligns.d, aligns.d
    jz      .print
    cmp     byte [request_total], TOTAL_ONLY
    je      .print
    invoke  batch_set_width, first
.print:
    mov     rdi, first
    restore
    jmp     batch_print
endproc

; batch_examine: make one worker's share of the first pass.
;   in:    edi = the worker of this thread
;   out:   nothing
proc batch_examine
    save    worker=edi, cursor, stop

.take:
    mov     cursor, [batch_group]
    lock xadd [batch_cursor], cursor
    mov     stop, [batch_group]
    add     stop, cursor
.next_item:
    cmp     cursor, [batch_end]
    jae     .done
    invoke  item_examine, cursor, worker.d
    add     cursor, item_size
    cmp     cursor, stop
    jb      .next_item
    jmp     .take
.done:
    restore
    ret
endproc

; batch_set_width: make columns wide enough for the sum of the sizes.
;   in:    rdi = the first item
;   out:   nothing
proc batch_set_width
    alias   cursor, rdi
    alias   sum,    rsi
    save    least
    frame   NUMBER_DIGITS

    xor     sum.d, sum.d
    xor     least.d, least.d
.next_item:
    add     sum, [cursor + item.size]
    sbb     rax, rax                    ; on overflow, saturate
    or      sum, rax
    mov     eax, [cursor + item.type]
    test    eax, eax
    jz      .noted
    cmp     eax, S_IFREG
    je      .noted
    mov     least.d, STREAM_WIDTH
.noted:
    add     cursor, item_size
    cmp     cursor, [batch_end]
    jb      .next_item

    invoke  number_write, rsp, rsi
    cmp     rax, least
    cmovb   rax, least
    mov     [row_width], rax
    restore
    ret
endproc

; batch_print: go through the items in order, counting those that still wait.
;   in:    rdi = the first item
;   out:   nothing
proc batch_print
    save    cursor=rdi, is_stale

    xor     is_stale.d, is_stale.d
.next_item:
    inc     qword [batch_inputs]
    invoke  batch_refuse_name, cursor
    test    eax, eax
    jnz     .advance
    test    is_stale.d, is_stale.d
    jnz     .count
    cmp     dword [cursor + item.state], ITEM_WAITING
    jne     .report

    ; The process that feeds a stream may change later files before it ends, so after
    ; a stream the counts of the first pass are stale, and are made again.
    mov     eax, [cursor + item.type]
    cmp     eax, S_IFREG
    je      .count
    cmp     eax, S_IFDIR
    je      .count
    mov     is_stale.d, eax
.count:
    invoke  output_flush, &[output_stdout]
    invoke  item_is_stdin, cursor
    sete    al
    or      [batch_read_stdin], al
    invoke  item_count, rdi, ALL_WORKERS
.report:
    invoke  batch_report, cursor
.advance:
    add     cursor, item_size
    cmp     cursor, [batch_end]
    jb      .next_item
    restore
    ret
endproc

; batch_refuse_name: report a name that cannot stand for a file.
;   in:    rdi = item*
;   out:   eax = 1 if it was refused, else 0
proc batch_refuse_name
    call    item_is_stdin
    je      .names_stdin
    cmp     byte [rax], 0
    je      .empty
.accept:
    xor     eax, eax
    ret

.names_stdin:
    call    list_is_stdin
    jne     .accept
    call    batch_fail
    lea_string rsi, "when reading file names from standard input, no file name of '-' allowed"
    jmp     .refuse

.empty:
    call    batch_fail
    mov     rsi, [request_list]
    test    rsi, rsi
    jz      .explain
    call    quote_if_needed
    invoke  format_print, rdi, ":%u: ", [batch_inputs]
.explain:
    lea_string rsi, "invalid zero-length file name"
.refuse:
    call    output_string
    call    error_end
    mov     eax, 1
    ret
endproc

; batch_report: print an item's error message and then its row, whichever it has.
;   in:    rdi = item*
;   out:   nothing
proc batch_report
    save    self=rdi

    cmp     qword [self + item.failure], 0
    jne     .failed
.row:
    cmp     dword [self + item.state], ITEM_COUNTED
    jne     .done
    mov     rax, [self + item.lines]
    add     [batch_total + item.lines], rax
    mov     rax, [self + item.bytes]
    add     [batch_total + item.bytes], rax
    jc      .overflow
    cmp     byte [request_total], TOTAL_ONLY
    je      .done
    invoke  row_print, self
.done:
    restore
    ret

.failed:
    call    batch_fail
    mov     rsi, [self + item.name]
    lea_string rax, "standard input"
    test    rsi, rsi
    cmovz   rsi, rax
    call    quote_if_needed
    invoke  output_string, rdi, ": "
    invoke  input_explain, rdi, [self + item.failure]
    call    error_end
    jmp     .row

    ; Sparse files can add up to 2^64 bytes.
.overflow:
    call    batch_fail
    invoke  output_string, rdi, "the total of bytes is too large"
    call    error_end
    jmp     error_exit
endproc

; batch_fail: begin a message, after the rows so far, and make the exit status 1.
;   in:    nothing
;   out:   rdi = output_stderr, as from error_begin
proc batch_fail
    mov     dword [batch_status], 1
    invoke  output_flush, &[output_stdout]
    jmp     error_begin
endproc

; batch_finish: print the total, if there is to be one.
;   in:    nothing
;   out:   eax = the exit status
proc batch_finish
    movzx   eax, byte [request_total]
    cmp     eax, TOTAL_NEVER
    je      .close
    cmp     eax, TOTAL_ONLY
    je      .print
    lea_string rdx, "total"
    mov     [batch_total + item.name], rdx
    cmp     eax, TOTAL_ALWAYS
    je      .print
    cmp     qword [batch_inputs], 1
    jbe     .close
.print:
    invoke  row_print, &[batch_total]

    ; wc closes standard input at the end, and so reports a closed one a second time.
.close:
    cmp     byte [batch_read_stdin], 0
    je      .done
    sys     SYS_close, STDIN_FILENO
    cmp     rax, -EBADF
    jne     .done
    call    batch_fail
    invoke  format_print, rdi, "-: %e", -EBADF
    call    error_end
.done:
    mov     eax, [batch_status]
    ret
endproc
