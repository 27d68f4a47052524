; Calls a kernel with junk in every register that is not an argument, and notes
; which of the calling convention's promises it broke. check.c mirrors `call`.

%include "include/macros.inc"
%include "runtime/cpu.inc"

struc call
    .kernel:    resq 1
    .arguments: resq 6
    .tier:      resq 1
    .junk:      resq 1
    .rax:       resq 1
    .rdx:       resq 1
    .broken:    resq 1      ; bits, in the order of `promises` in check.c
    .before:    resq 7      ; the SCRATCH registers
    .after:     resq 7
endstruc

CANARY_WORDS equ 8
FLAG_DF      equ 1 << 10

%define CALLEE_SAVED rbx, rbp, r12, r13, r14, r15
%define SCRATCH      rdx, rsi, rdi, r8, r9, r10, r11

variable call_current, call_size
variable call_stack, 8

; note_unless_equal: mark the next promise as broken unless ZF is set.
%assign promise 0
%macro note_unless_equal 0
    setne   al
    movzx   eax, al
    shl     eax, promise
    or      [call_current + call.broken], rax
    %assign promise promise + 1
%endmacro

; spoil REGISTER...: give each a value of its own, derived from rax.
%macro spoil 1-*
    %assign %%step 1
    %rep %0
        lea     %1, [rax + %%step]
        %assign %%step %%step + 1
        %rotate 1
    %endrep
%endmacro

; expect_kept REGISTER...: compare each with what `spoil` gave it.
%macro expect_kept 1-*
    %assign %%step 1
    %rep %0
        sub     %1, %%step
        cmp     %1, [call_current + call.junk]
        note_unless_equal
        %assign %%step %%step + 1
        %rotate 1
    %endrep
%endmacro

; record FIELD, REGISTER...: store the registers in an array of call_current.
%macro record 2-*
    %xdefine %%array call_current + %1
    %assign %%offset 0
    %rep %0 - 1
        %rotate 1
        mov     [%%array + %%offset], %1
        %assign %%offset %%offset + 8
    %endrep
%endmacro

; call_watched: make the call that call_current describes, and fill in its results.
;   in:    nothing
;   out:   nothing
proc call_watched
    save    CALLEE_SAVED

    ; The stack is only promised to be 8-byte aligned, so its alignment varies.
    mov     rax, [call_current + call.junk]
    mov     ecx, eax
    and     ecx, 0x38
    sub     rsp, rcx
    push    rcx
    times CANARY_WORDS push rax
    mov     [call_stack], rsp

    call    call_spoil_vectors
    spoil   CALLEE_SAVED, r10, r11
    mov     rdi, [call_current + call.arguments]
    mov     rsi, [call_current + call.arguments + 8]
    mov     rdx, [call_current + call.arguments + 16]
    mov     rcx, [call_current + call.arguments + 24]
    mov     r8, [call_current + call.arguments + 32]
    mov     r9, [call_current + call.arguments + 40]
    record  call.before, SCRATCH
    call    [call_current + call.kernel]
    record  call.after, SCRATCH
    mov     [call_current + call.rax], rax
    mov     [call_current + call.rdx], rdx

    expect_kept CALLEE_SAVED
    cmp     rsp, [call_stack]
    note_unless_equal
    mov     rsp, [call_stack]
    pushfq
    pop     rax
    test    eax, FLAG_DF
    note_unless_equal
    cld

    mov     rax, [call_current + call.junk]
    mov     rdi, rsp
    mov     ecx, CANARY_WORDS
    repe scasq
    note_unless_equal
    call    call_test_upper_halves
    note_unless_equal

    add     rsp, CANARY_WORDS * 8
    pop     rcx
    add     rsp, rcx
    restore
    ret
endproc

; call_spoil_vectors: put junk in the tier's vector and mask registers, apart from
; the upper halves that vzeroupper clears.
;   in:    rax = the junk
;   out:   rax is kept
proc call_spoil_vectors
    movq    xmm0, rax
    punpcklqdq xmm0, xmm0
    %assign number 1
    %rep 15
        movdqa  xmm%[number], xmm0
        %assign number number + 1
    %endrep
    cmp     qword [call_current + call.tier], TIER_AVX512
    jb      .done
    %rep 16
        vpbroadcastq zmm%[number], rax
        %assign number number + 1
    %endrep
    %assign number 0
    %rep 8
        kmovq   k%[number], rax
        %assign number number + 1
    %endrep
.done:
    ret
endproc

; call_test_upper_halves: look for what a missing vzeroupper leaves, and clear it.
;   in:    nothing
;   out:   ZF is set if there was nothing
proc call_test_upper_halves
    cmp     qword [call_current + call.tier], TIER_SSE2
    je      .done
    %assign number 1
    %rep 15
        vpor    ymm0, ymm0, ymm%[number]
        %assign number number + 1
    %endrep
    vextracti128 xmm0, ymm0, 1
    vptest  xmm0, xmm0
    vzeroupper
.done:
    ret
endproc
