; What the processor can run, and how many of them the process may use.

%ifndef CPU_INC
%define CPU_INC

TIER_SSE2   equ 0
TIER_AVX2   equ 1       ; with BMI1, BMI2, POPCNT and PCLMULQDQ
TIER_AVX512 equ 2       ; F, BW, DQ, VL, VBMI, VBMI2 and VNNI
TIER_COUNT  equ 3
%define TIER_NAMES "sse2|avx2|avx512"

CPU_SET_SIZE equ 1024   ; bytes; the kernel allows 8,192 CPUs

extern cpu_tier         ; () -> the tier in use: the best, unless one was forced
extern cpu_has_slow_pdep    ; a byte, once cpu_tier has run: 1 on AMD before Zen 3, where it is microcode
extern cpu_force_tier   ; (tier, or -1 for the best) -> 0, or -ENODEV if the CPU lacks it
extern cpu_is_forced    ; a byte: 1 while that has chosen one
extern cpu_count        ; () -> CPUs allowed by affinity and cgroup quota; reads files, so is slow
extern cpu_allowed      ; () -> rax = bytes of the affinity mask, or -errno; rdx = the mask
extern quota_cpus       ; () -> CPUs that the cgroup quotas allow, rounded up; -1 without a quota

%endif
