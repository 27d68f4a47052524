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

# letters COUNT [LETTER]: print that many of one byte, x by default.
letters() {
    head -c "$1" /dev/zero | tr '\0' "${2:-x}"
}

# need_strace: skip the test where processes may not be traced.
need_strace() {
    strace -o /dev/null true 2>/dev/null || skip "strace cannot trace here"
}
