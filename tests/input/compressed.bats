# Compressed input in every format, and the programs that unpack all but gzip.
# shellcheck disable=SC2002,SC2016 # cat makes a pipe; the fake programs expand their own variables

load ../support/helpers
load ../support/input

PROGRAMS=(zstd xz bzip2 lz4)
FORMATS=(gzip "${PROGRAMS[@]}")
RESULT='{a=1.0/50000.5/100000.0}'

# rows: 100,000 rows that give RESULT.
rows() {
    seq 100000 | sed 's/^/a,/'
}

# fake_zstd SCRIPT: make `packed` a zstd file, and bin/zstd a shell script.
fake_zstd() {
    rows | zstd >packed
    mkdir -p bin
    printf '#!/bin/sh\n%s\n' "$1" >bin/zstd
    chmod +x bin/zstd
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
    for program in "${FORMATS[@]}"; do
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
    { printf 'P*M\x18\0\0\0\x01' && letters 16M && rows | zstd; } >packed
    same "$("$BRC" packed)" "$RESULT"
    for command in "${FORMATS[@]}"; do
        true | "$command" >packed
        same "$command $("$BRC" packed 2>&1)" "$command {}"
    done
    echo 'BZh1,3' >plain
    same "$("$BRC" plain)" '{BZh1=3.0/3.0/3.0}'
}

@test "members joined by cat are read whole, even if a row spans two" {
    local program
    for program in "${FORMATS[@]}"; do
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
    refused "damaged: gzip data is damaged: a member's CRC is wrong" damaged
    LC_ALL=C sed 's/a,1$/a,"/' whole >first
    refused 'first: gzip data is damaged' first
    refused '-: gzip data is damaged' -j4 --read-size=1K < <(cat damaged)

    { rows && echo a,x && rows; } | zstd | head -c -1 >damaged
    refused 'damaged: zstd could not unpack it' damaged
    refused '-: zstd could not unpack it' -j4 --read-size=1K < <(cat damaged)
}

@test "options in the environment do not reach a program" {
    { echo a,1 | xz && echo a,2 | xz; } >packed
    same "$(XZ_OPT=--single-stream "$BRC" packed)" '{a=1.0/1.5/2.0}'
    same "$(XZ_DEFAULTS=--memlimit=1 "$BRC" packed)" '{a=1.0/1.5/2.0}'
    echo a,1 | bzip2 >packed
    same "$(BZIP2=-v BZIP=-v "$BRC" packed)" '{a=1.0/1.0/1.0}'
    echo junk >>packed
    BZIP2=-q refused 'packed: bzip2 could not unpack it' packed

    fake_zstd 'tr "\0" "\n" </proc/$$/environ >seen; echo a,1'
    env -i ZSTD_CLEVEL=1 PATHS=no HOME=home PATH="bin:$PATH" "$BRC" packed >out
    same "$(<seen)" "PATH=bin:$PATH"$'\nHOME=home'
}

@test "zstd may use a long window" {
    rows | zstd --long=28 >packed
    run ! zstd -t packed
    same "$("$BRC" packed)" "$RESULT"
}

@test "lz4's frames are read with every option, and between skippable ones" {
    local option skippable='P*M\x18\x03\0\0\0abc_*M\x18\0\0\0\0'
    rows >plain
    for option in -l -BD -BX -B4 --content-size --no-frame-crc; do
        {
            printf %b "$skippable" && lz4 -c $option plain && lz4 -c $option plain
            printf %b "$skippable" && lz4 </dev/null
        } >packed
        same "$option $("$BRC" -a count -f csv packed | tail -1)" "$option a,200000"
        same "$option $("$BRC" -a count -f csv < <(cat packed) | tail -1)" "$option a,200000"
    done
    contains "$("$BRC" --describe packed)" 'compression: lz4'
}

@test "a later lz4 frame that is damaged is an error, even if the program overlooks it" {
    local damaged
    mkdir bin
    printf '#!/bin/sh\ncat >seen; echo a,1\n' >bin/lz4
    chmod +x bin/lz4
    echo a,1 | lz4 >whole
    same "$(PATH=bin:$PATH "$BRC" whole)" '{a=1.0/1.0/1.0}'
    cmp seen whole

    { cat whole && printf X && tail -c +2 whole; } >magic
    { cat whole && head -c -5 whole; } >short
    { cat whole && printf 'P*M\x18\x03\0\0\0ab'; } >skippable
    { echo a,1 | lz4 -l && printf xy; } >legacy
    for damaged in magic short skippable legacy; do
        PATH=bin:$PATH refused "$damaged: lz4 data is cut short, or" --skip-bad $damaged
    done
}

@test "with io_uring, a limit on descriptors lowers the number of threads" {
    local program copy
    [[ $(io_methods) == *uring* ]] || skip "the kernel refuses io_uring"
    for program in "${FORMATS[@]}"; do
        rows | "$program" -1 >packed
        for copy in {1..40}; do
            ln -f packed "copy$copy"
        done
        same "$program $(ulimit -n 32 && "$BRC" -j64 --io=uring copy* 2>&1)" "$program $RESULT"
    done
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
    fake_zstd 'echo "$* $(readlink /proc/$$/fd/0)" >seen; ls -l /proc/$$/fd >open; echo a,1'
    mv packed -- '-x; y'
    PATH=bin:$PATH "$BRC" -- '-x; y' >out
    same "$(<seen)" "-dc --long=31 $(pwd -P)/-x; y"
    same "$(grep -c -e '-x; y' open)" 1
}

@test "a program that fails or is killed after some rows leaves no result" {
    fake_zstd 'echo a,1; kill -9 $$'
    PATH=bin:$PATH refused 'packed: zstd was killed by signal 9' packed
    fake_zstd 'echo a,1; exit 3'
    PATH=bin:$PATH refused 'packed: zstd could not unpack it, and exited with status 3' packed
    PATH=bin:$PATH refused 'exited with status 3' < <(cat packed)
    fake_zstd 'echo a,1; seq 200000 >&2; exit 1'
    PATH=bin:$PATH refused 'packed: zstd could not unpack it: 1' packed
}

@test "an ignored SIGCHLD and closed standard streams change nothing" {
    rows | zstd >packed
    same "$(env --ignore-signal=CHLD "$BRC" packed)" "$RESULT"
    same "$("$BRC" packed <&- 2>&-)" "$RESULT"
    same "$(cat packed | "$BRC" 2>&-)" "$RESULT"
}

@test "the program does not outlive a run that is killed, or that fails" {
    fake_zstd 'echo $$ >id.new; mv id.new id; exec sleep 60'
    PATH=bin:$PATH "$BRC" packed 3>&- &
    await test -e id
    kill -9 $!
    await has_ended id

    fake_zstd 'echo $$ >id; seq 100000; exec sleep 60'
    PATH=bin:$PATH refused 'packed: --range cannot read zstd data' --range=0:10 packed
    await has_ended id
}

@test "wcl counts the bytes as they are" {
    rows | gzip >packed
    same "$("$WCL" -lc <packed)" "$(wc -lc <packed)"
}
