; Counting one input.

%include "include/macros.inc"
%include "input/input.inc"
%include "input/options.inc"
%include "runtime/cpu.inc"
%include "simd/count.inc"
%include "wcl/wcl.inc"

; A file below TINY_FILE is read at once, without an fstat. One of LARGE_FILE or more
; is left to the second pass, where all workers share it.
TINY_FILE  equ 256 * KIB
LARGE_FILE equ 16 * MIB

struc counting
    .source: resb source_size
    .job:    resb job_size
endstruc

variable item_output, stat_size

; item_note_output: record which file standard output is, if fstat can tell.
;   in:    nothing
;   out:   nothing
proc item_note_output
    sys     SYS_fstat, STDOUT_FILENO, &[item_output]
    ret
endproc

; item_is_stdin: tell whether an item is standard input.
;   in:    rdi = item*
;   out:   ZF is set if so; only rax is clobbered
proc item_is_stdin
    mov     rax, [rdi + item.name]
    test    rax, rax
    jz      .done
    cmp     word [rax], "-"
.done:
    ret
endproc

; item_examine: find an item's type and size, and count it if it is a small file.
; Nothing else is opened, since that would wake the writer of a FIFO too soon.
;   in:    rdi = item*; esi = the worker of this thread
;   out:   nothing
proc item_examine
    save    self=rdi, worker=esi
    frame   stat_size

    invoke  item_is_stdin, rdi, rsp
    je      .of_stdin
    sys     SYS_stat, [self + item.name]
.examined:
    test    rax, rax
    js      .done
    mov     eax, [rsp + stat.st_mode]
    and     eax, S_IFMT
    mov     [self + item.type], eax
    cmp     eax, S_IFREG
    jne     .done
    mov     rax, [rsp + stat.st_size]
    mov     [self + item.size], rax

    cmp     rax, LARGE_FILE
    jae     .done
    invoke  item_is_stdin, self
    je      .done

    ; In `wcl * >counts`, the output file must be counted after the rows before its own
    ; have been written to it, so it is left to the second pass.
    mov     rax, [rsp + stat.st_ino]
    cmp     rax, [item_output + stat.st_ino]
    je      .done
    invoke  item_count, rdi, worker
    mov     rax, [self + item.failure]
    test    rax, rax
    jnz     .failed
.done:
    restore
    ret

    ; The failure may be only that other workers held too many descriptors or too much
    ; memory, so the second pass tries again. A file that shrank is not tried again.
.failed:
    cmp     rax, INPUT_SHRANK
    je      .done
    cmp     rax, INPUT_FAULTED
    je      .done
    mov     dword [self + item.state], ITEM_WAITING
    jmp     .done

    ; If standard input is the list, this name is refused, and widens no column.
.of_stdin:
    call    list_is_stdin
    je      .done
    sys     SYS_fstat, STDIN_FILENO
    jmp     .examined
endproc

; item_count: count an item.
;   in:    rdi = item*; rsi = the worker that does it alone, or ALL_WORKERS
;   out:   nothing; the item's state tells
proc item_count
    save    self=rdi, worker=rsi
    frame   counting_size

    mov     dword [self + item.state], ITEM_UNUSABLE
    lea     rdi, [rsp + counting.source]
    mov     rsi, [self + item.name]
    lea_string rax, "-"
    test    rsi, rsi
    cmovz   rsi, rax
    xor     edx, edx
    cmp     worker, ALL_WORKERS
    je      .open
    test    byte [request_counters], COUNT_LINES
    jz      .open
    cmp     qword [self + item.size], TINY_FILE
    cmovb   rdx, [self + item.size]
.open:
    call    input_open
    mov     [self + item.failure], rax
    test    rax, rax
    js      .done

    lea     rax, [item_count_lines]
    test    byte [request_counters], COUNT_LINES
    jz      .bytes_only
.run:
    lea     rdi, [rsp + counting.source]
    lea     rsi, [rsp + counting.job]
    mov     [rsi + job.routine], rax
    mov     qword [rsi + job.edges], EDGES_ANY
    invoke  input_run, rdi, rsi, worker.d

    ; Like wc, keep what was counted before a failed read. Only after INPUT_SHRANK and
    ; the failures below it are the counts meaningless.
    mov     [self + item.failure], rax
    cmp     rax, INPUT_SHRANK
    jle     .close
    mov     rax, [rsp + counting.job + job.count]
    mov     [self + item.lines], rax
    mov     rax, [rsp + counting.job + job.bytes]
.counted:
    mov     [self + item.bytes], rax
    mov     dword [self + item.state], ITEM_COUNTED
.close:
    invoke  input_close, &[rsp + counting.source]
.done:
    restore
    ret

.bytes_only:
    invoke  input_skip_known, &[rsp + counting.source]
    test    rax, rax
    jnz     .counted
    lea     rax, [item_count_nothing]
    jmp     .run
endproc

; item_count_lines: a job.routine that counts newlines.
;   in:    rdi, rsi = start and end of a chunk
;   out:   rax = count; edx = 0
proc item_count_lines
    save    rdi, rsi

    call    cpu_tier
    restore
    offset_at rcx, .kernels, rax
    invoke  rcx, rdi, rsi, LF
    xor     edx, edx
    ret

section .rodata
.kernels:
    offsets count_bytes_sse2, count_bytes_avx2, count_bytes_avx512
section .text
endproc

; item_count_nothing: a job.routine for when only the bytes matter.
;   in:    nothing
;   out:   rax = 0; edx = 0
proc item_count_nothing
    xor     eax, eax
    xor     edx, edx
    ret
endproc
