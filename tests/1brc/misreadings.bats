#!/usr/bin/env bats
# Ordinary inputs that invite a wrong figure or a needless refusal.
# shellcheck disable=SC2016 # a test of 1brc may hold a $

load ../support/helpers
load ../support/1brc

START='h - - [03/Mar/2026:10:00:01 +0100] "GET / HTTP/1.1" 200 5'

# counts COUNT INPUT OPTION...
counts() {
    gives "{all=$1}" "$2" -k none -a count -f 1brc "${@:3}"
}

@test "the referer and the agent are found after further fields" {
    local more
    for more in '' ' 0.003' ' 5.0, 0.1 -' ' "shop.example"' ' 12 "-" "TLSv1.3"'; do
        gives '{-,curl/8=1, http://a/,b c=1}' "$START$more \"http://a/\" \"b c\"\n$START$more \"-\" \"curl/8\" \"-\"\n" \
            -k referer,agent -f 1brc
    done
    gives '{curl/8=7}' "$START 7 \"-\" \"curl/8\"\n" -k agent -a sum:12 -f 1brc
    gives '{=1, x=1}' "$START 7 \"-\" \"curl/8\"\n$START 7 \"-\" \"curl/8\" \"x\"\n" -k -1 -f 1brc
    gives '{-=1}' "$START \"-\" \"-\" \"192.0.2.1\"\n" -k agent -f 1brc
}

@test "a line that has them elsewhere stops a question that names them" {
    local usual="$START \"-\" \"curl/8\"\n" other="$START 7 \"-\" \"curl/8\"\n"
    fails 2 'the columns change' "$usual$other" -k agent
    fails 3 'the columns change' "$other$START\n$usual" -k referer
    gives '{200=2}' "$usual$other" -k status -f 1brc
}

@test "a word gives numbers and times no order" {
    is_refused "'yesterday' cannot be ordered against a column of times" 'd\n2026-01-30\nNA\n' -k d -w 'd<yesterday'
    is_refused 'a column of times' 'd\n2026-01-30\n' -k d -w 'd:1-7>=May'
    is_refused 'a column of numbers' 'v\n5\n$7\nx\n' -k v -w 'v<high'
    counts 2 'v\n5\nx\n7\n' -w 'v<"high"'
    counts 2 'v\n5\nx\na\n' -w 'v<high'
}

@test "NA among codes has its place in the order" {
    counts 2 'c,d\nDE,US\nNA,US\nUS,NA\n,DE\n' -w 'c<NO'
    counts 2 'c,d\nDE,US\nNA,US\nUS,NA\n,DE\n' -w 'c<$d'
    counts 1 'c\nDE\nNA\nUS\n' -w 'c<NO' --missing=NA
    counts 1 'c\nBern\nNA\nUS\n' -w 'c<NO'
}

@test "the clocks of zones with different names do not mix" {
    local zones piece
    for zones in 'PST EST' 'UTC PST' 'CET +01:00' 'CST CET'; do
        printf -v piece '2026-01-31 10:00 %s\\n' "${zones% *}" "${zones#* }"
        is_refused 'times of several zones' "t\n$piece" -k none -a max:t
        is_refused 'times of several zones' "t\n$piece" -k t:1-13
        is_refused 'times of several zones' "t\n$piece" -k none -a count -w 't>2026-01-31 09:00'
        counts 2 "t\n$piece" -w 't>2026-01-31 09:00' --as-is
    done
    for zones in 'PST PDT' 'CET CEST' 'GMT BST'; do
        counts 2 "t\n2026-01-31 10:00 ${zones% *}\n2026-07-31 10:00 ${zones#* }\n" -w 't>2026-01-31 09:00'
    done
    is_refused 'times of several zones' 'a,b\n2026-01-31 10:00 PST,2026-01-31 11:00 EST\n' -k none -a count -w 'a<$b'
    for piece in PST EST; do
        printf 't\n2026-01-31 10:00 %s\n' $piece | "$BRC" -k none -a max:t -f partial
    done >parts
    run -1 "$BRC" --merge parts
    contains "$output" 'times of several zones'
}

@test "a list between NULs is refused" {
    is_refused "tr '\\0' '\\n'" './one\0./two\0./one\0' -k 0
    is_refused 'NUL bytes' 'one\0two\0\n' -a count
    counts 1 'one\0two\0' --as-is
    counts 2 'one\0two\nthree\n'
}

@test "any row that a test drops casts doubt on a point" {
    local late rows
    rows="k;v\n$(printf 'a;1.234\\n%.0s' {1..600})"
    for late in 987 19,47; do
        is_refused --thousands "${rows}b;$late\n" -k k -a sum:v -w k=a
    done
    gives '{a=740.400}' "${rows}b;2.500\n" -k k -a sum:v -w k=a -f 1brc
}

@test "the last title may have a space, as in the output of df" {
    local df='Filesystem  Used Use%% Mounted on\n/dev/a  5 1%% /\n/dev/b  7 2%% /media/My Disk\ntmpfs 1 0%% /run\nx 0 0%% /x\n'
    gives '{all=13}' "$df" -t space -k none -a sum:Used -f 1brc
    gives '{/=5, /run=1, /x=0}' "$df" -t space -k Mounted -a sum:Used -w 'Used<6' -f 1brc
    fails 6 'fewer words' "${df}none 3 /\n" -t space -k none -a sum:Used
    fails 2 'fewer words' 'name city amt tax\nBo 7 2\n' -t space -k none -a sum:amt
}

@test "a stray quote in free text makes a row no copy of the first" {
    gives '{2=1, k=2}' 'k v w "x\n2\nk v w x\n' -t space -a count -f 1brc
    counts 1 '"f\t"k\n-\n' -t space
}

@test "a stray quote in free text does not hide a word among the numbers" {
    fails 3 'words' 'a b c\n5 7 x\n0 ""N y z\n' -t space -H -k none -a count
}

@test "a column of words beyond the last title is empty where a row lacks it" {
    gives '{=200}' "l m \"\" \"\"\n$(yes 'a b' | head -n 200)\n" -t space -H -k 4 -a count -f 1brc
}

@test "a title is the same with its quotes doubled" {
    printf 'a"b,v\nx,1\n' >one
    printf '"a""b",v\nx,2\n' >two
    same "$("$BRC" -H -k 1 -a sum:2 -f 1brc one two)" '{x=3}'
}
