; read-bandwidth ARRAY PASSES THREADS PATIENCE: how fast memory can be read at all.
;
; Each thread adds up an array of its own, of ARRAY bytes on huge pages, PASSES
; times, with the widest vectors that the CPU has. It reads several parts of the
; array side by side, because the CPU prefetches each such stream separately.
; Every word is 1, so the sum proves how much was read; it is printed in bytes.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/memory.inc"
%include "runtime/output.inc"
%include "runtime/process.inc"
%include "probes/probe.inc"
%include "probes/repeat.inc"

STREAMS equ 4
STEP    equ STREAMS * CACHE_LINE

struc setting
    .array:    resq 1
    .passes:   resq 1
    .threads:  resq 1
    .patience: resq 1
endstruc

variable bandwidth_setting, setting_size
variable bandwidth_arrays, 8
variable bandwidth_repetition, repetition_size

constant tool_name
    db      "read-bandwidth", 0

constant bandwidth_kernels, 4
    offsets bandwidth_sum_sse2, bandwidth_sum_avx2, bandwidth_sum_avx512

; main: fill the arrays, and time the reading of them.
;   in:    edi = argc; rsi = argv
;   out:   eax = 0
proc main
    save    bytes

    invoke  probe_arguments, rdi, rsi, setting_size / 8, "ARRAY PASSES THREADS PATIENCE", \
            &[bandwidth_setting]
    mov     bytes, [bandwidth_setting + setting.array]
    test    bytes, STEP - 1
    jnz     .ragged
    imul    bytes, [bandwidth_setting + setting.threads]
    jo      memory_exhausted
    invoke  memory_take_huge, bytes
    mov     [bandwidth_arrays], rax
    mov     rdi, rax
    mov     rcx, bytes
    shr     rcx, 3
    mov     eax, 1
    rep stosq

    invoke  repeat_run, &[bandwidth_repetition], &[bandwidth_read_all], \
            [bandwidth_setting + setting.patience]
    imul    bytes, [bandwidth_repetition + repetition.result], 8
    invoke  repeat_report, &[bandwidth_repetition], bytes
    invoke  format_print, &[output_stdout], `%u\n`, bytes
    xor     eax, eax
    restore
    ret

.ragged:
    invoke  error_fatal, "ARRAY must be a multiple of %u", STEP
endproc

; bandwidth_read_all: make one timed run.
;   in:    nothing
;   out:   rax = words read
proc bandwidth_read_all
    pass    &[bandwidth_read_array], [bandwidth_setting + setting.threads]
    jmp     probe_parallel
endproc

; bandwidth_read_array: make one thread's passes.
;   in:    rdi = the thread's index
;   out:   rax = words read
proc bandwidth_read_array
    push    rdi
    call    cpu_tier
    pop     rdi
    offset_at rcx, bandwidth_kernels, rax
    mov     rsi, [bandwidth_setting + setting.array]
    imul    rdi, rsi
    add     rdi, [bandwidth_arrays]
    mov     rdx, [bandwidth_setting + setting.passes]
    jmp     rcx
endproc

; sum_words REGISTER, WIDTH, ADD, STORE: the body of the three functions below,
; which use REGISTER0 to REGISTER3, zeroed, and clobber rcx and r8 to r10.
%macro sum_words 4
    alias   array,  rdi
    alias   stream, rsi
    alias   passes, rdx
    alias   cursor, r8
    alias   third,  r9
    alias   limit,  r10
    frame   STREAMS * %2

    shr     stream, 2
    lea     third, [stream * 3]
    lea     limit, [array + stream]
.next_pass:
    mov     cursor, array
    align   32
.next_line:
    %assign part 0
    %rep CACHE_LINE / %2
        %3  %{1}0, [cursor + part]
        %3  %{1}1, [cursor + stream + part]
        %3  %{1}2, [cursor + stream * 2 + part]
        %3  %{1}3, [cursor + third + part]
        %assign part part + %2
    %endrep
    add     cursor, CACHE_LINE
    cmp     cursor, limit
    jb      .next_line
    dec     passes
    jnz     .next_pass

    %4      [rsp], %{1}0
    %4      [rsp + %2], %{1}1
    %4      [rsp + 2 * %2], %{1}2
    %4      [rsp + 3 * %2], %{1}3
    xor     eax, eax
    mov     ecx, STREAMS * %2
.next_lane:
    add     rax, [rsp + rcx - 8]
    sub     ecx, 8
    jnz     .next_lane
    restore
%endmacro

; bandwidth_sum_sse2: add up the words of an array, again and again.
;   in:    rdi = the array; rsi = its bytes, a multiple of STEP; rdx = passes
;   out:   rax = the sum
proc bandwidth_sum_sse2
    pxor    xmm0, xmm0
    pxor    xmm1, xmm1
    pxor    xmm2, xmm2
    pxor    xmm3, xmm3
    sum_words xmm, 16, paddq, movdqu
    ret
endproc

; bandwidth_sum_avx2: the same, 32 bytes at a time.
;   in:    as bandwidth_sum_sse2
;   out:   rax = the sum
proc bandwidth_sum_avx2
    vzeroall
    sum_words ymm, 32, vpaddq, vmovdqu
    vzeroupper
    ret
endproc

; bandwidth_sum_avx512: the same, 64 bytes at a time.
;   in:    as bandwidth_sum_sse2
;   out:   rax = the sum
proc bandwidth_sum_avx512
    vzeroall
    sum_words zmm, 64, vpaddq, vmovdqu64
    vzeroupper
    ret
endproc
