# Runs tests/support/tiers/script on this CPU or an emulated one. Loaded after helpers.bash.

# The generator has no reference, but its seed must give the same bytes on every CPU.
setup_file() {
    mkdir "$BATS_FILE_TMPDIR/job"
    cd "$BATS_FILE_TMPDIR/job" || return
    PYTHONPATH=$ROOT/tests/support python3 -B -m tiers.inputs
    python3 -B "$ROOT/tests/support/property.py" --write cases --cases 12 \
        challenge delimited range merge question logs
    "$GEN" --seed=1 --workload=10k 5000 >generated.out
    cp "$YES" "$WCL" "$BRC" "$GEN" "$ROOT/build/tests/support/kernels/kernel-check" \
        "$ROOT/tests/support/tiers/script" .
}

# prepare_job TIER BEST THRIFT [EMULATOR]: fill the current folder; script explains the values.
prepare_job() {
    ln -s "$BATS_FILE_TMPDIR"/job/* .
    echo "tier=$1 best=$2 thrift=$3 emulator='${4:-}'" >settings
}

# best_native_tier: by the kernel's account, so that a tool that falls back too far is caught.
best_native_tier() {
    if ! cpu_has popcnt avx2 bmi1 bmi2; then
        echo sse2
    elif ! cpu_has avx512f avx512bw avx512dq avx512vl avx512vbmi avx512_vbmi2 avx512_vnni; then
        echo avx2
    else
        echo avx512
    fi
}

cpu_has() {
    local flag
    for flag; do
        grep -qw -m 1 "$flag" /proc/cpuinfo || return
    done
}

# prove_natively TIER. The emulated tests stand in for a tier that this CPU lacks.
prove_natively() {
    local best
    best=$(best_native_tier)
    [[ 'sse2 avx2 avx512' == *$1*$best* || $1 == "$best" ]] || skip "this CPU lacks $1"
    prepare_job "$1" "$best" 1
    ./script
}

# prove_under_qemu MODEL TIER
prove_under_qemu() {
    type -P qemu-x86_64 >/dev/null || skip "tier not run: QEMU is not installed"
    prepare_job "$2" "$2" 4 "qemu-x86_64 -cpu $1"
    ulimit -c 0
    ./script
}

# prove_under_bochs MODEL TIER
prove_under_bochs() {
    type -P bochs >/dev/null || skip "tier not run: Bochs is not installed"
    "$ROOT/tests/support/emulate/fetch-guest" "$ROOT/build/guest" ||
        skip "tier not run: no guest kernel"
    prepare_job "$2" "$2" 12
    [[ ! -x $BIN/coverage-dump ]] || cp "$BIN/coverage-dump" .
    "$ROOT/tests/support/emulate/bochs" "$1" .
    [[ ! -f out/hits.gz ]] || cp out/hits.gz "$BIN/$1.hits.gz"
}
