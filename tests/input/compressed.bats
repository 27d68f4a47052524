# Compressed input: 1brc reads it through the format's own program.
# shellcheck disable=SC2002,SC2016 # cat makes a pipe; the fake programs expand their own variables

load ../support/helpers
load ../support/input

PROGRAMS=(gzip zstd xz bzip2 lz4)
RESULT='{a=1.0/50000.5/100000.0}'

# rows: 100,000 rows that give RESULT.
rows() {
    seq 100000 | sed 's/^/a,/'
}

# fake_gzip SCRIPT: make `packed` a gzip file, and bin/gzip a shell script.
fake_gzip() {
    rows | gzip >packed
    mkdir -p bin
    printf '#!/bin/sh\n%s\n' "$1" >bin/gzip
    chmod +x bin/gzip
}

# refused PART ARGUMENT...: 1brc prints no result, and one message that holds PART.
refused() {
    local status=0
    "$BRC" "${@:2}" >out 2>err || status=$?
    same "status $status, $(wc -l <err) message, result '$(<out)'" "status 1, 1 message, result ''"
    contains "$(<err)" "$1"
}

# await COMMAND...: wait until a command succeeds.
await() {
    local _
    for _ in {1..500}; do
        "$@" && return
        sleep 0.02
    done
    return 1
}

# has_ended FILE: the process whose id is in FILE is gone, or a zombie.
has_ended() {
    [[ $(ps -o stat= -p "$(<"$1")") != [^Z]* ]]
}

@test "every format is read from a file, a redirection, a pipe and a socket" {
    local program
    for program in "${PROGRAMS[@]}"; do
        rows | "$program" -1 >packed
        same "$program $("$BRC" packed)" "$program $RESULT"
        same "$("$BRC" -j3 --read-size=1K --io=mmap <packed)" "$RESULT"
        same "$(cat packed | "$BRC")" "$RESULT"
        same "$("$RIG" socket "$BRC" <packed)" "$RESULT"
    done
}

@test "every level of bzip2, and the rarer signatures, are recognised" {
    local command
    for command in 'bzip2 -'{1..9} 'lz4 -l'; do
        printf 'a,1\nb,2\n' | $command >packed
        same "$command $("$BRC" packed)" "$command {a=1.0/1.0/1.0, b=2.0/2.0/2.0}"
    done
    { printf 'P*M\x18\x01\0\0\0x' && rows | zstd; } >packed
    same "$("$BRC" packed)" "$RESULT"
    for command in "${PROGRAMS[@]}"; do
        true | "$command" >packed
        same "$command $("$BRC" packed 2>&1)" "$command {}"
    done
    echo 'BZh1,3' >plain
    same "$("$BRC" plain)" '{BZh1=3.0/3.0/3.0}'
}

@test "members joined by cat are read whole, even if a row spans two" {
    local program
    for program in "${PROGRAMS[@]}"; do
        { printf 'a,1\na,2' | "$program" && printf '3\n' | "$program"; } >packed
        same "$program $("$BRC" packed)" "$program {a=1.0/12.0/23.0}"
    done
}

@test "what is unpacked is recognised like any file" {
    printf 'k;v\na;1,5\n' | iconv -t UTF-16 | gzip >one
    printf 'v\tk\n2.5\ta\n' | zstd >two
    same "$("$BRC" -k k -v v one two 2>&1)" '{a=1.5/2.0/2.5}'
    gzip <two >twice
    refused 'twice: this data is compressed twice' twice
    { echo a,1 && echo a,x; } | xz >bad
    refused '1brc: bad:2: ' --no-header bad
}

@test "a tar archive is refused, compressed or not" {
    local format
    rows >plain
    for format in gnu ustar; do
        tar --format=$format -cf archive plain
        refused 'archive: this is a tar archive' --skip-bad archive
        refused 'this is a tar archive' --skip-bad < <(gzip -1 <archive)
    done
}

@test "standard input is unpacked from its offset" {
    { echo title && rows | gzip; } >packed
    same "$({ read -r && "$BRC"; } <packed)" "$RESULT"
}

@test "an archive that is cut short, or followed by other bytes, gives no result" {
    local program damaged
    for program in "${PROGRAMS[@]}"; do
        rows | "$program" -1 >whole
        head -c 12 whole >start
        head -c 9000 whole >middle
        head -c -1 whole >end
        { cat whole && echo a,1; } >followed
        for damaged in start middle end followed; do
            refused "1brc: $damaged: $program could not unpack it" --skip-bad "$damaged"
            refused "1brc: -: $program could not unpack it" -j3 < <(cat "$damaged")
        done
    done
}

@test "damage is blamed on the archive, and not on the garbage that it yields" {
    # Stored blocks hold the text as it is, and only the checksum at the end shows a change.
    rows | python3 -c 'import gzip, sys
sys.stdout.buffer.write(gzip.compress(sys.stdin.buffer.read(), 0))' >whole
    LC_ALL=C sed 's/^a,50000$/a,5oooo/' whole >damaged
    refused 'damaged: gzip could not unpack it: gzip: stdin: invalid compressed data' damaged
    LC_ALL=C sed 's/a,1$/a,"/' whole >first
    refused 'first: gzip could not unpack it' first
    refused 'gzip could not unpack it' -j4 --read-size=1K < <(cat damaged)
}

@test "a missing program is named, and only compressed input needs one" {
    rows >plain
    rows | zstd >packed
    mkdir bin
    run -1 env PATH=bin "$BRC" packed
    same "$output" '1brc: packed: this is zstd data, and the program zstd is not on PATH; install it'
    same "$(PATH=bin "$BRC" plain)" "$RESULT"
    touch bin/zstd
    run -1 env PATH=bin "$BRC" packed
    same "$output" '1brc: packed: cannot run zstd to unpack it: Permission denied'
    same "$(PATH=plain:$(printf %05000d 0):bin:$PATH "$BRC" packed)" "$RESULT"
    same "$(env -i "$BRC" packed)" "$RESULT"
}

@test "the program gets the descriptor, no name, and nothing else of ours" {
    fake_gzip 'echo "$* $(readlink /proc/$$/fd/0)" >seen; ls -l /proc/$$/fd >open; echo a,1'
    mv packed -- '-x; y'
    PATH=bin:$PATH "$BRC" -- '-x; y' >out
    same "$(<seen)" "-dc $(pwd -P)/-x; y"
    same "$(grep -c -e '-x; y' open)" 1
}

@test "a program that fails or is killed after some rows leaves no result" {
    fake_gzip 'echo a,1; kill -9 $$'
    PATH=bin:$PATH refused 'packed: gzip was killed by signal 9' packed
    fake_gzip 'echo a,1; exit 3'
    PATH=bin:$PATH refused 'packed: gzip could not unpack it, and exited with status 3' packed
    PATH=bin:$PATH refused 'exited with status 3' < <(cat packed)
    fake_gzip 'echo a,1; seq 200000 >&2; exit 1'
    PATH=bin:$PATH refused 'packed: gzip could not unpack it: 1' packed
}

@test "an ignored SIGCHLD and closed standard streams change nothing" {
    rows | gzip >packed
    same "$(env --ignore-signal=CHLD "$BRC" packed)" "$RESULT"
    same "$("$BRC" packed <&- 2>&-)" "$RESULT"
    same "$(cat packed | "$BRC" 2>&-)" "$RESULT"
}

@test "the program does not outlive a run that is killed, or that fails" {
    fake_gzip 'echo $$ >id.new; mv id.new id; exec sleep 60'
    PATH=bin:$PATH "$BRC" packed 3>&- &
    await test -e id
    kill -9 $!
    await has_ended id

    fake_gzip 'echo $$ >id; seq 100000; exec sleep 60'
    PATH=bin:$PATH refused 'packed: --range cannot read gzip data' --range=0:10 packed
    await has_ended id
}

@test "wcl counts the bytes as they are" {
    rows | gzip >packed
    same "$("$WCL" -lc <packed)" "$(wc -lc <packed)"
}
