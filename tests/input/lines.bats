# Edges, ranges and UTF-16 in the input layer, seen through 1brc.
# shellcheck disable=SC2002,SC2086 # cat makes a pipe; a way is several words

load ../support/helpers
load ../support/input

# ways: one line of options for each way of cutting a small file into chunks.
ways() {
    local method
    for method in $(io_methods); do
        echo "--io=$method -j1 --read-size=1"
        echo "--io=$method -j5 --read-size=3"
        echo "--io=$method -j64 --read-size=700"
    done
}

# every_way EXPECTED FILE [OPTION]...: 1brc prints EXPECTED in every way, also from a pipe.
every_way() {
    local way
    while read -r way; do
        same "$("$BRC" $way "${@:3}" <"$2" 2>&1)" "$1"
        [[ $way != --io=auto* ]] || same "$(cat "$2" | "$BRC" $way "${@:3}" 2>&1)" "$1"
    done < <(ways)
}

# rows COUNT DELIMITER: rows of 1.0 with all three line ends, some empty and some long.
rows() {
    awk -v count="$1" -v delimiter="$2" 'BEGIN {
        split("\n \r\n \r", ends, / /)
        for (row = 1; row <= count; row++)
            printf "%" (row % 97 ? 1 : 5000) "s%s1.0%s%s", "k", delimiter, ends[row % 3 + 1],
                row % 10 ? "" : "\r\n"
    }' | tr ' ' k
}

@test "every line is handed over once, whatever its end" {
    local delimiter last
    for delimiter in ';' ','; do
        for last in '' '\r' '\n' '\r\n'; do
            { rows 300 "$delimiter" && printf "z${delimiter}1.0%b" "$last"; } >file
            "$BRC" -k none -f csv file >expected
            contains "$(cat expected)" "301,"
            every_way "$("$BRC" -f csv file)" file -f csv
        done
    done
}

@test "the first bad row is found, with its line number" {
    local delimiter
    for delimiter in ';' ','; do
        { rows 250 "$delimiter" && echo "bad${delimiter}x" && rows 50 "$delimiter" &&
            "$YES" worse | head -500; } >file
        run -1 "$BRC" <file
        contains "$output" ":276: "
        every_way "$output" file
    done
}

@test "quoted line breaks stay within their rows" {
    "$YES" $'"a\n\nb",2\r\n"""\r",3' | head -800 >file
    every_way $'min,mean,max,count,sum\n2,2.5,3,400,1000' file -t , -k none -f csv
}

@test "a slice that begins within quotes is cut again, however long the field" {
    local way
    # The lines within the quotes would be good rows by themselves.
    python3 -c '
import random
chance = random.Random(1)
print("key,note,value")
for row in range(3000):
    lines = chance.choice([0, 0, 0, 1, 3, 40, 3000 * (row % 50 == 0)])
    print("a,\"" + "b,c,100\n" * lines + "\",1", end=chance.choice(["\n", "\r\n", "\r"]))' >file
    for way in {--io=mmap,--io=read}' '{-j1,-j5}' '--read-size={61,700,16K}; do
        # shellcheck disable=SC2086 # a way is several options
        same "$way: $("$BRC" $way --quotes=double -k key -v value file)" "$way: {a=1.0/1.0/1.0}"
    done
}

@test "--debug given twice times the serial share" {
    "$YES" 'a,"b",1' | head -200000 >file
    run -0 "$BRC" --debug --debug -j2 -k 1 -v 3 file
    [[ ${lines[-1]}${lines[-2]} =~ share\ ([0-9.]+)%:\ ([0-9]+)\ us.*\ ([0-9]+)\ us.*\ ([0-9]+)\ us ]]
    ((BASH_REMATCH[2] > 0 && BASH_REMATCH[2] + BASH_REMATCH[3] < BASH_REMATCH[4]))
    run -0 "$BRC" --debug -j2 -k 1 -v 3 file
    [[ $output != *share* ]]
}

@test "ranges that tile a file yield every row once" {
    local cut way expected
    printf 'a;1.0\r\nb;2.0\rc;3.0\n\nd;4.0\r\r\ne;5.0' >file
    expected=$("$BRC" -f csv file)
    for way in '--io=mmap' '--read-size=1 -j3'; do
        for cut in {0..34}; do
            {
                "$BRC" $way -f partial --range="0:$cut" file
                "$BRC" $way -f partial --range="$cut:$((cut + 3))" file
                cat file | "$BRC" $way -f partial --range="$((cut + 3)):99"
            } >partials
            same "$("$BRC" --merge -f csv partials)" "$expected"
        done
    done
}

@test "a range may lie within one long line, or beyond the file" {
    { echo 'a;1.0' && letters 20000 && printf ';2.0\nc;3.0\n'; } >file
    every_way "{}" file --range=7:15000
    every_way "{c=3.0/3.0/3.0}" file --range=7:20012
    every_way "{}" file --range=30000:40000
}

@test "a line at the limit passes, and a longer one is refused, in any chunks" {
    local way delimiter
    for delimiter in ';' ','; do
        { echo "a${delimiter}1.0" && letters $((16 * 1024 * 1024 - 4)) &&
            printf '%s3.0\r\n' "$delimiter"; } >longest
        { "$YES" "a${delimiter}1.0" | head -20000 && letters 18M; } >over
        for way in --io=mmap '--io=read -j2 --read-size=64K'; do
            contains "$("$BRC" $way -k none -f csv longest)" "2,"
            run -1 "$BRC" $way over
            contains "$output" "over:20001: "
            contains "$output" "16 MiB"
        done
    done
}

@test "an endless line is refused" {
    # shellcheck disable=SC2016 # for the inner shell
    run -1 timeout 20 bash -c '{ "$1" "a;1.0" | head -20000; tr "\0" x </dev/zero; } |
        "$0" --read-size=16 -j3' "$BRC" "$YES"
    contains "$output" ":20001: "
}

@test "a bad row is reported while the writer stays silent" {
    mkfifo fifo
    exec 5<>fifo
    { "$YES" 'a;1.0' | head -100000 && "$YES" 'bad' | head -2000; } >fifo 3>&- &
    run -1 timeout 20 "$BRC" -j4 --read-size=16K fifo
    contains "$output" "fifo:100001: "
}

@test "UTF-16 of either order becomes UTF-8" {
    local order
    "$YES" $'plain-ascii-name;1.0\n\x7f;2.0\né߿;3.0\r\nࠀ€\xef\xbf\xbd;4.0\n𐀀😀\xf4\x8f\xbf\xbf;5.0\nĀ耀ĀĀĀĀĀĀ;6.0' |
        head -6000 >utf8
    for order in LE BE; do
        { printf '\xef\xbb\xbf' && cat utf8; } | iconv -f UTF-8 -t "UTF-16$order" >utf16
        every_way "$("$BRC" -f csv utf8)" utf16 -f csv
    done
}

@test "malformed UTF-16 is a failure, but an earlier bad row comes first" {
    local ending
    { printf '\xff\xfe' && "$YES" 'a;1.0' | head -30000 | iconv -t UTF-16LE; } >good
    for ending in '\x00\xd8' '\x00\xdc' '\x00\xd8x\0' '\x00\xd8\x00\xd8' '\x00\xdc\x00\xdc'; do
        { cat good && printf %b "$ending"; } >file
        run -1 "$BRC" file
        contains "$output" "invalid UTF-16: a surrogate without its pair"
    done
    { cat good && printf x; } >file
    run -1 "$BRC" file
    contains "$output" "invalid UTF-16: the input ends in half a character"
    { cat good && printf 'x\0\n\0\x00\xdcx\0'; } >file
    run -1 "$BRC" file
    contains "$output" "file:30001: "
    run -1 "$BRC" --range=0:100 good
    contains "$output" "UTF-16"
}
