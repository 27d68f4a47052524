; Counting one input.

%include "include/macros.inc"
%include "input/input.inc"
%include "input/options.inc"
%include "simd/count.inc"
%include "wcl/wcl.inc"

; Below the first size a file is not even worth an fstat. From the second on, it
; is worth all workers, and so waits for its turn.
TINY_FILE  equ 256 * KIB
LARGE_FILE equ 16 * MIB

; In place of a worker: all of them.
ALL_WORKERS equ -1

struc counting
    .source: resb source_size
    .job:    resb job_size
endstruc

variable item_output, stat_size

; item_begin_survey: note which file is standard output, if that can be told.
;   in:    nothing
;   out:   nothing
proc item_begin_survey
    mov     edi, STDOUT_FILENO
    lea     rsi, [item_output]
    sys     SYS_fstat
    ret
endproc

; item_is_stdin: tell whether an item is standard input.
;   in:    rdi = item*
;   out:   ZF is set if so; only rax is clobbered
proc item_is_stdin
    mov     rax, [rdi + item.name]
    test    rax, rax
    jz      .done
    cmp     byte [rax], '-'
    jne     .done
    cmp     byte [rax + 1], 0
.done:
    ret
endproc

; item_survey: find an item's type and size, and count it if it is a small file.
; Nothing else is opened, since that would wake the writer of a FIFO too soon.
;   in:    rdi = item*; esi = the worker of this thread
;   out:   nothing
proc item_survey
    alias   self,   rbx
    alias   worker, rbp
    save    self, worker
    frame   stat_size

    mov     self, rdi
    mov     worker.d, esi
    mov     rsi, rsp
    call    item_is_stdin
    je      .of_stdin
    mov     rdi, [self + item.name]
    sys     SYS_stat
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
    mov     rdi, self
    call    item_is_stdin
    je      .done

    ; The output, as in `wcl * >counts`, holds the earlier rows by its turn.
    mov     rax, [rsp + stat.st_ino]
    cmp     rax, [item_output + stat.st_ino]
    je      .done
    mov     rsi, worker
    call    item_count_by
    mov     rax, [self + item.failure]
    test    rax, rax
    jnz     .failed
.done:
    restore
    ret

    ; Other workers may have held the descriptors or the memory that it lacked, so
    ; only a failure in its own turn counts. A file that shrank has had its turn.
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
    mov     edi, STDIN_FILENO
    sys     SYS_fstat
    jmp     .examined
endproc

; item_count: count an item, with as many workers as it repays.
;   in:    rdi = item*
;   out:   nothing; the item's state tells
proc item_count
    mov     rsi, ALL_WORKERS
    jmp     item_count_by
endproc

; item_count_by: count an item.
;   in:    rdi = item*; rsi = the worker that does it alone, or ALL_WORKERS
;   out:   nothing; the item's state tells
proc item_count_by
    alias   self,   rbx
    alias   worker, rbp
    save    self, worker
    frame   counting_size

    mov     self, rdi
    mov     worker, rsi
    mov     dword [self + item.state], ITEM_UNUSABLE
    lea     rdi, [rsp + counting.source]
    mov     rsi, [self + item.name]
    lea_string rax, "-"
    test    rsi, rsi
    cmovz   rsi, rax
    lea     rax, [input_open]
    cmp     worker, ALL_WORKERS
    je      .open
    test    byte [request_counters], COUNT_LINES
    jz      .open
    lea     rcx, [input_open_small]
    mov     rdx, [self + item.size]
    cmp     rdx, TINY_FILE
    cmovb   rax, rcx
.open:
    call    rax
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
    lea     rax, [input_run]
    lea     rcx, [input_run_alone]
    mov     rdx, worker
    cmp     worker, ALL_WORKERS
    cmovne  rax, rcx
    call    rax

    ; wc prints what it counted before a failed read, but these counts would be made up.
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
    lea     rdi, [rsp + counting.source]
    call    input_close
.done:
    restore
    ret

.bytes_only:
    lea     rdi, [rsp + counting.source]
    call    input_skip_known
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

    call    settings_tier
    restore
    offset_at rcx, .kernels, rax
    mov     edx, LF
    call    rcx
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
