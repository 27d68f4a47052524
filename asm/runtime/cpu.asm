; The CPU tier, and the number of CPUs.
;
; A tier needs its instructions, which CPUID reports, and a system that saves
; its registers, which XCR0 reports. CPUID traps in a virtual machine, so the
; answer is worked out once.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/cpu.inc"

LEAF_FEATURES equ 1
ECX_PCLMULQDQ equ 1 << 1
ECX_POPCNT    equ 1 << 23
ECX_OSXSAVE   equ 1 << 27
ECX_AVX       equ 1 << 28

LEAF_EXTENDED   equ 7
EBX_BMI1        equ 1 << 3
EBX_AVX2        equ 1 << 5
EBX_BMI2        equ 1 << 8
EBX_AVX512F     equ 1 << 16
EBX_AVX512DQ    equ 1 << 17
EBX_AVX512BW    equ 1 << 30
EBX_AVX512VL    equ 1 << 31
ECX_AVX512VBMI  equ 1 << 1
ECX_AVX512VBMI2 equ 1 << 6
ECX_AVX512VNNI  equ 1 << 11

; The start of a vendor's name, and the part of a family's number that counts beyond 15.
VENDOR_AMD     equ "Auth"
VENDOR_HYGON   equ "Hygo"
FAMILY_SHIFT   equ 20
FAMILY_OF_ZEN3 equ 25 - 15

XCR0_YMM equ 0x06
XCR0_ZMM equ 0xe6

; The tier in use plus 1, or 0 until it is known.
variable cpu_chosen, 4
variable cpu_is_forced, 1, 1
variable cpu_has_slow_pdep, 1, 1

variable cpu_mask, CPU_SET_SIZE
variable cpu_mask_size, 8               ; or -errno; 0 until the mask has been read

; lacks REGISTER, BITS: clear ZF if any of the bits is missing. Clobbers r9.
%macro lacks 2
    mov     r9d, %1
    not     r9d
    test    r9d, %2
%endmacro

; cpu_tier: name the tier whose kernels should run.
;   in:    nothing
;   out:   eax = the forced tier, or else the best
proc cpu_tier
    mov     eax, [cpu_chosen]
    sub     eax, 1
    jc      .first_call
    ret

.first_call:
    call    cpu_best_tier
    lea     edx, [rax + 1]
    mov     [cpu_chosen], edx
    ret
endproc

; cpu_force_tier: choose a tier, or take an earlier choice back.
;   in:    edi = tier, or -1 for the best
;   out:   rax = 0
;   fails: rax = -ENODEV if this CPU cannot run it
proc cpu_force_tier
    save    rdi
    call    cpu_best_tier
    restore
    cmp     edi, eax
    mov     rax, -ENODEV
    jg      .done
    inc     edi
    mov     [cpu_chosen], edi
    setnz   [cpu_is_forced]
    xor     eax, eax
.done:
    ret
endproc

; cpu_best_tier: find the highest tier that the CPU and the system support.
;   in:    nothing
;   out:   eax = tier
proc cpu_best_tier
    alias   tier,    rsi
    alias   enabled, r8
    save    rbx

    mov     tier.d, TIER_SSE2
    xor     eax, eax
    cpuid
    cmp     eax, LEAF_EXTENDED
    jb      .done
    cmp     ebx, VENDOR_AMD
    sete    dil
    cmp     ebx, VENDOR_HYGON
    sete    al
    or      dil, al

    ; Without OSXSAVE, xgetbv itself would fault.
    mov     eax, LEAF_FEATURES
    cpuid
    shr     eax, FAMILY_SHIFT
    cmp     al, FAMILY_OF_ZEN3
    setb    al
    and     al, dil
    mov     [cpu_has_slow_pdep], al
    lacks   ecx, ECX_PCLMULQDQ | ECX_POPCNT | ECX_OSXSAVE | ECX_AVX
    jnz     .done
    xor     ecx, ecx
    xgetbv
    mov     enabled.d, eax
    lacks   enabled.d, XCR0_YMM
    jnz     .done

    mov     eax, LEAF_EXTENDED
    xor     ecx, ecx
    cpuid
    lacks   ebx, EBX_AVX2 | EBX_BMI1 | EBX_BMI2
    jnz     .done
    mov     tier.d, TIER_AVX2

    lacks   enabled.d, XCR0_ZMM
    jnz     .done
    lacks   ebx, EBX_AVX512F | EBX_AVX512DQ | EBX_AVX512BW | EBX_AVX512VL
    jnz     .done
    lacks   ecx, ECX_AVX512VBMI | ECX_AVX512VBMI2 | ECX_AVX512VNNI
    jnz     .done
    mov     tier.d, TIER_AVX512
.done:
    mov     eax, tier.d
    restore
    ret
endproc

; cpu_allowed: return the mask of CPUs that the process may run on. It is read once,
; before there is a second thread.
;   in:    nothing
;   out:   rax = bytes of the mask, a multiple of 8; rdx = the mask
;   fails: rax = -errno
proc cpu_allowed
    lea     rdx, [cpu_mask]
    mov     rax, [cpu_mask_size]
    test    rax, rax
    jnz     .done
    sys     SYS_sched_getaffinity, 0, CPU_SET_SIZE
    mov     [cpu_mask_size], rax
.done:
    ret
endproc

; cpu_count: count the CPUs that the process can keep busy.
;   in:    nothing
;   out:   rax = the count, at least 1
proc cpu_count
    alias   mask,      rdx
    alias   word_bits, rsi
    save    count

    call    cpu_allowed
    xor     count.d, count.d
.next_word:
    sub     rax, 8
    js      .counted
    mov     word_bits, [mask + rax]
.next_bit:
    test    word_bits, word_bits
    jz      .next_word
    inc     count.d
    lea     rcx, [word_bits - 1]
    and     word_bits, rcx
    jmp     .next_bit

.counted:
    mov     eax, 1
    cmp     count, rax
    jbe     .done
    call    quota_cpus
    cmp     rax, count
    cmova   rax, count
.done:
    restore
    ret
endproc
