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
