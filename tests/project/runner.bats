#!/usr/bin/env bats
# tests/run: its sums and its exit status.

load ../support/helpers

# run_tests BODY...: run a file with one test for each body.
run_tests() {
    local body number=0
    for body; do
        printf '@%s "number %d" { %s; }\n' test $((++number)) "$body"
    done >sample.bats
    # Bats puts its private commands first in PATH, where they would shadow the public one.
    PATH=${PATH#"$BATS_LIBEXEC":} run "$ROOT/tests/run" sample.bats
}

@test "a failed test is counted, shown, and fails the run" {
    run_tests true 'echo evidence; false' true
    same "$status ${lines[-1]}" "1 2 passed, 1 failed"
    contains "$output" "FAILED: number 2"
    contains "$output" evidence
}

@test "a tier that did not run is a skip, but a failure in CI" {
    CI='' run_tests true 'skip "tier not run: why"' 'skip "not root"'
    same "$status ${lines[-1]}" "0 1 passed, 0 failed, 2 skipped"
    CI=true run_tests true 'skip "tier not run: why"' 'skip "not root"'
    same "$status ${lines[-1]}" "1 1 passed, 1 failed, 1 skipped"
}

@test "a file that hangs is stopped, and fails the run" {
    TEST_TIMEOUT=0.5 run_tests 'sleep 30'
    same "$status" 1
    contains "$output" "status 124"
}
