# gzip, which 1brc inflates itself. compressed.bats has what all formats share.

load ../support/helpers
load ../support/input

HEADER='\x1f\x8b\x08\0\0\0\0\0\0\x03'
BGZF='\x1f\x8b\x08\x04\0\0\0\0\0\xff\x06\0BC\x02\0'
BGZF_END=$BGZF'\x1b\0\x03\0\0\0\0\0\0\0\0\0'

# agrees SEEDS KIND...: run the property test.
agrees() {
    "$ROOT/tests/support/archives.py" --program="$BRC" --seed=1 --seeds="$1" --seconds=600 "${@:2}"
}

# rows COUNT: they give the mean (COUNT + 1) / 2.
rows() {
    seq "$1" | sed 's/^/a,/'
}

# body TEXT: print a member that holds the line, without its header.
body() {
    echo "$1" | gzip | tail -c +11
}

# damaged REASON: the archive on standard input is refused as a file and as a pipe.
damaged() {
    cat >packed
    refused "1brc: packed: gzip data is $1" --skip-bad packed
    refused "1brc: -: gzip data is $1" --skip-bad < <(cat packed)
}

# threads_of ARGUMENT...: print how many of 1brc's threads read the packed data.
threads_of() {
    strace -f -o trace -e trace=read "$BRC" "$@" >out
    cut -d ' ' -f 1 trace | sort -u | wc -l
}

@test "every level and strategy agrees with zlib, with flushes" {
    agrees 3 levels
}

@test "members of every size, with every optional field, agree with zlib" {
    agrees 4 members
}

@test "reads may end at any offset" {
    agrees 6 reads
}

@test "--read-size cuts the reads of the packed data, as the last test needs" {
    need_strace
    rows 40000 | gzip -1 >packed
    strace -o trace -e trace=read "$BRC" -j1 --read-size=7 packed >out
    same "$(grep -c ', 7) *= [1-7]$' trace)" $((($(wc -c <packed) - 65536 + 6) / 7))
}

@test "a file that ends at any offset gives what zlib does, or an error" {
    agrees 3 cuts
}

@test "a bit that is flipped anywhere gives what zlib does, or an error" {
    agrees 2 flips
}

@test "a short run of the fuzzer finds nothing" {
    agrees 5 mutants kernels
}

@test "the property test notices a lost member" {
    # shellcheck disable=SC2016 # the script expands it
    printf '#!/bin/sh\n"%s" "$@" 2>&- || echo\n' "$BRC" >wrong
    chmod +x wrong
    BRC=wrong run -1 agrees 1 cuts
    contains "$output" 'cuts --seed=1: zlib refuses'
}

@test "no other program is needed" {
    rows 9 | gzip >packed
    same "$(PATH=/absent "$BRC" packed - < <(cat packed))" '{a=1.0/5.0/9.0}'
}

@test "each kind of damage is named" {
    echo a,1 | gzip >whole
    head -c -1 whole | damaged 'cut short'
    { cat whole && printf '\x1f'; } | damaged 'cut short'
    { cat whole && printf X && tail -c +2 whole; } | damaged 'damaged: it has bytes that begin no member'
    { cat whole && printf '\0\0' && cat whole; } | damaged 'damaged: it has bytes that begin no member'
    { printf X && tail -c +2 whole; } | damaged 'damaged: it has bytes that begin no member'
    { printf '\x1f\x8b\x07' && tail -c +4 whole; } | damaged "damaged: a member's header is wrong"
    { printf '\x1f\x8b\x08\x20' && tail -c +5 whole; } | damaged "damaged: a member's header is wrong"
    { printf '\x1f\x8b\x08\x02\0\0\0\0\0\0XX' && body a,1; } | damaged "damaged: a member's header is wrong"
    { head -c -8 whole && printf 'XXXX\x04\0\0\0'; } | damaged "damaged: a member's CRC is wrong"
    { head -c -1 whole && printf '\x01'; } | damaged "damaged: a member's length is wrong"

    # A block of the fourth kind; the fixed code's symbol 286; a match as a member's first token.
    printf %b "$HEADER" '\x07\0\0\0\0\0\0\0\0' | damaged "damaged: a block's header is wrong"
    printf %b "$HEADER" '\x1b\x03\0\0\0\0\0\0\0\0' | damaged 'damaged: a code stands for nothing'
    { cat whole && printf %b "$HEADER" '\x03\x02\0\0\0\0\0\0\0\0\0'; } |
        damaged 'damaged: a match begins before its member'

    # An empty block that is right, but that its first length repeats the one before.
    printf %b "$HEADER" '\x05\xc0\x05\x01\0\0\0\0\x90\xf8\x3f\x1a' '\0\0\0\0\0\0\0\0' |
        damaged "damaged: a block's header is wrong"
}

@test "zeros may follow the last member, however many" {
    { echo a,1 | gzip && head -c 1M /dev/zero; } >padded
    same "$("$BRC" padded)" '{a=1.0/1.0/1.0}'
    { cat padded && printf X; } | damaged 'damaged: it has bytes that begin no member'
}

@test "BGZF needs its end marker, also before a member of another kind" {
    { printf %b "$BGZF" '\x1f\0' && body a,1; } >unended
    { cat unended && printf %b "$BGZF_END"; } >whole
    same "$(cat whole whole <(echo a,4 | gzip) | "$BRC")" '{a=1.0/2.0/4.0}'
    damaged 'cut short: it is BGZF' <unended
    cat whole unended | damaged 'cut short: it is BGZF'
    { cat unended && echo a,4 | gzip; } | damaged 'cut short: it is BGZF'
}

@test "damage is reported from the thread that inflates ahead, and among many files" {
    local jobs
    rows 600000 | gzip -1 >whole
    head -c -100 whole >short
    for jobs in 1 2 5; do
        refused '1brc: short: gzip data is cut short' -j$jobs short
        refused '1brc: short: gzip data is cut short' -j$jobs whole whole short whole
    done
}

@test "a bad row in a whole archive is reported with its line" {
    { rows 400000 && echo a,x && rows 400000; } | gzip -1 >packed
    refused '1brc: packed:400001: ' -j3 packed
    refused '1brc: -:400001: ' -j3 < <(cat packed)
}

@test "a long file is inflated by a thread of its own, unless --jobs forbids it" {
    need_strace
    rows 600000 | gzip -1 >packed
    same "$(threads_of -j1 packed)" 1
    (($(threads_of -j2 packed) > 1))
    same "$(<out)" '{a=1.0/300000.5/600000.0}'
    same "$(refusing clone:EAGAIN "$BRC" -j2 packed)" "$(<out)"
}

@test "several files get a thread each, however large they are" {
    { rows 9 | gzip && head -c 9M /dev/zero; } >packed
    run -0 "$BRC" -j3 --debug packed packed packed
    contains "$output" 'small files: threads 3'
    contains "$output" '{a=1.0/5.0/9.0}'
}

@test "a member may pass 4 GiB, in little memory" {
    # Each flushed piece stands alone, so one can be repeated.
    python3 - >packed <<'END'
import struct, sys, zlib
text, count, crc = (b"x" * 253 + b",1\n") * 4096, 4100, 0
packer = zlib.compressobj(9, zlib.DEFLATED, -15)
piece = packer.compress(text) + packer.flush(zlib.Z_FULL_FLUSH)
for _ in range(count):
    crc = zlib.crc32(text, crc)
sys.stdout.buffer.write(b"\x1f\x8b\x08" + bytes(7) + piece * count + packer.flush()
                        + struct.pack("<II", crc, len(text) * count % 2**32))
END
    same "$(ulimit -v 65536 && "$BRC" -j2 -v 2 -a count -f csv packed | tail -1 | cut -d , -f 2)" $((4096 * 4100))
}

@test "memory does not grow with the input at 1,000 to 1" {
    { rows 3 && letters 100M '\n'; } | gzip >packed
    (($(wc -c <packed) < 100 * 2 ** 20 / 1000))
    same "$(ulimit -v 65536 && "$BRC" -j2 packed)" '{a=1.0/2.0/3.0}'
}
