#!/usr/bin/env bats
# CPUs with AVX-512, which QEMU does not emulate.

load ../support/helpers
load ../support/tiers/prove

@test "Ice Lake takes AVX-512" {
    prove_under_bochs corei7_icelake_u avx512
}

@test "Skylake-X, whose AVX-512 lacks VBMI, takes AVX2" {
    prove_under_bochs corei7_skylake_x avx2
}
