#!/usr/bin/env bats
# Each tier that this CPU runs: the kernel checker, and the tools against the reference.

load ../support/helpers
load ../support/tiers/prove

@test "SSE2 is right on this CPU" {
    prove_natively sse2
}

@test "AVX2 is right on this CPU" {
    prove_natively avx2
}

@test "AVX-512 is right on this CPU" {
    prove_natively avx512
}
