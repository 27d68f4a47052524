#!/usr/bin/env bats
# Older CPUs. QEMU raises SIGILL for what its model lacks.

load ../support/helpers
load ../support/tiers/prove

@test "a CPU with nothing beyond SSE2 takes SSE2" {
    prove_under_qemu qemu64,-sse3 sse2
}

@test "a CPU with AVX but no AVX2 takes SSE2" {
    prove_under_qemu SandyBridge,check=off sse2
}

@test "a CPU whose AVX2 the system has not enabled takes SSE2" {
    prove_under_qemu Haswell,check=off,-xsave sse2
}

@test "a CPU with AVX2 but no BMI2 takes SSE2" {
    prove_under_qemu Haswell,check=off,-bmi2 sse2
}

@test "Haswell takes AVX2" {
    prove_under_qemu Haswell,check=off avx2
}

# pdeps MODEL: count the pdep instructions that QEMU translates while 1brc reads a table.
pdeps() {
    seq 1000 | sed 's/.*/a,&/' >in
    qemu-x86_64 -cpu "$1,check=off" -d in_asm -D trace \
        "$ROOT/1brc" --isa=avx2 -j1 -k 1 -a sum:2 -f csv in >out
    same "$(tail -n 1 out)" a,500500
    grep -c -E '\<pdep|c4 [0-9a-f]2 [0-9a-f][3b] f5' trace || true
}

@test "AMD's and Hygon's processors before Zen 3, whose pdep is slow, do without it" {
    type -P qemu-x86_64 >/dev/null || skip "tier not run: QEMU is not installed"
    local model
    for model in EPYC EPYC-Rome Dhyana; do
        same "$(pdeps $model)" 0
    done
    for model in EPYC-Milan Haswell; do
        (($(pdeps $model) > 0))
    done
}
