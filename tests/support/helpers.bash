# Loaded by every test file. Each test runs in an empty folder of its own.
# shellcheck disable=SC2034 # the test files use these names

bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BIN=${LINERATE_BIN:-$ROOT}
YES=$BIN/yes
WCL=$BIN/wcl
BRC=$BIN/1brc
GEN=$BIN/1brc-gen

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# same ACTUAL EXPECTED: fail, showing both, unless they are equal.
same() {
    [[ $1 == "$2" ]] && return
    printf 'expected: %s\n  actual: %s\n' "$2" "$1" >&2
    return 1
}

# contains TEXT PART: fail, showing both, unless PART is in TEXT.
contains() {
    [[ $1 == *"$2"* ]] && return
    printf 'expected part: %s\n           in: %s\n' "$2" "$1" >&2
    return 1
}

# native_tiers: the values of --isa that this CPU runs.
native_tiers() {
    local tier
    for tier in sse2 avx2 avx512; do
        if "$WCL" --isa="$tier" </dev/null >/dev/null 2>&1; then
            echo "$tier"
        fi
    done
}
