#!/usr/bin/env bats
# Titles, shares, --having, --per and bars. The property test has random cases of all of them.
# shellcheck disable=SC2154 # run sets stderr

load ../support/helpers
load ../support/1brc
load ../support/answers

SALES='c,p,n\nx,a,1\nx,b,3\nx,c,2\ny,d,9\ny,a,\n'

# on_terminal COLUMNS OPTION...: print what a terminal of that width gets.
on_terminal() {
    python3 - "$1" "$BRC" "${@:2}" <<'END'
import fcntl, os, struct, subprocess, sys, termios, tty
outer, inner = os.openpty()
tty.setraw(inner)
fcntl.ioctl(inner, termios.TIOCSWINSZ, struct.pack("4H", 24, int(sys.argv[1]), 0, 0))
subprocess.run(sys.argv[2:], stdout=inner, check=True)
os.write(inner, b"\0")
text = b""
while not text.endswith(b"\0"):
    text += os.read(outer, 4096)
sys.stdout.buffer.write(text[:-1])
END
}

@test "the examples of the page print what it shows" {
    awk '/^```/ { inside = /console/; next } !inside { next }
        goes_on || sub(/^\$ /, "") { print >"script"; goes_on = /\\$/; next }
        { print >"shown" }' "$ROOT/docs/results.md"
    same "$(grep -c 1brc script)" 5
    same "$(PATH=$BIN:$PATH bash -e script)" "$(<shown)"
}

@test "a title names its figure, for --sort and --having too" {
    answers 'c,all rows,a=b:c,n_sum y,2,9,9' "$SALES" -k c -a ' all rows =count,a=b:c=sum:n,sum:n' \
        --having='a=b:c>6' --sort='ALL ROWS'
    answers 'a_t,b_t,n 1,2,1' 'a,b\n1,2\n' -k none -v a,b -a t=sum,n=count
    refuses "two figures have the title 'T'" -k c -a t=count,T=sum:n
    refuses "two figures have the title 'count'" -k c -a count=sum:n,count
    refuses "a title must stand before the = in '=count'" -k c -a =count
    refuses "no aggregate 'smu'" -k c -a t=smu:n=1
    refuses 'no figure can have that title' -k c -a key=count -f json
}

@test "a title stays text in every format" {
    local question=(-k c -w c=y -a $'=1+1=count,"\e[2J=max:n')
    gives $'c,"\'=1+1","""\e[2J"\ny,2,9' "$SALES" "${question[@]}" -f csv
    gives $'c\t\\=1+1\t\\"\e[2J\ny\t2\t9' "$SALES" "${question[@]}" -f tsv
    gives $'[\n  {"key": "y", "=1+1": 2, "\\"\\u001b[2J": 9}\n]' "$SALES" "${question[@]}" -f json
    COLUMNS=24 gives $'c  =1+1  "\\x1b[2J\ny     2         9  █████' "$SALES" "${question[@]}" -f bars
}

@test "shares are of the whole, whatever its sign and whichever rows are shown" {
    answers 'p,share,n_share a,40.0000,6.6667' "$SALES" -k p -a share,share:n --top=1
    answers 'k,v_share b,75.0 a,25.0' 'k,v\na,-1\nb,-3\n' -k k -a share:v --sort=share -p 1
    answers 'k,v_share a,-50 b,150 c,' 'k,v\na,-1\nb,3\nc,\n' -k k -a share:v -p 0
    answers 'k,v_share a, b,' 'k,v\na,-1\nb,1\n' -k k -a share:v
    answers 'k,v_share a,0.0000000001000000000 b,99.9999999999000000000' \
        'k,v\na,0.000001\nb,999999.999999\n' -k k -a share:v -p 19
    answers 'k,v_share a,0.00000000010000 b,100.0000' 'k,v\na,0.000001\nb,999999.999999\n' -k k -a share:v
    answers 'count,share 0,' '' -k none -a count,share
}

@test "the largest share fits its room" {
    local most=9999999999999999999 rows=18446744073709551615 sum=184467440737095516131553255926290448385
    printf '%s\n' '1brc-partial 3' 'keys 1' $'subject\tnumber\tv' $'figure\tshare\t1' $'names\ts' 'decimals 18' \
        $'row\ta\t'$rows$'\t'$rows$'\t'$sum $'row\tb\t'$rows$'\t'$rows$'\t'-$sum \
        $'row\tc\t1\t1\t0.000000000000000001' >body
    same "$(python3 -c "print($most * $rows)")" $sum
    echo "end $(cksum <body)" | cat body - >in
    same "$("$BRC" --merge -f 1brc -p 100 --top=1 --reverse in)" "{b=-$sum$(letters 20 0).$(letters 100 0)}"
}

@test "--having compares the exact figure" {
    local thirds='k,v\na,1\na,0\na,0\n' threes
    threes=0.$(letters 50 3)
    answers 'k,v_mean a,0.3333' "$thirds" -k k -a mean:v --having="mean>$threes"
    answers 'k,v_mean' "$thirds" -k k -a mean:v --having="mean=0.3333 or mean>=${threes}4"
    answers 'k,v_sd a,2.0000' 'k,v\na,1\na,3\na,5\nb,1\n' -k k -a sd:v --having='sd=2 and sd>-3'
    answers 'k,v_sd' 'k,v\nb,1\n' -k k -a sd:v --having='sd!=0'
    answers 'v_sum 18000000000000000000' 'v\n9e18\n9e18\n' -k none -a sum:v --having=sum=1.8e19
    gives '{b=3.0/3.5/4.0}' 'a;1\nb;3\nb;4\n' --having='count>1'
}

@test "--having takes a period for a time" {
    local days='k,t\na,2025-12-31\nb,2026-01-31\nc,2026-02-01\n'
    answers 'k,t_max b,2026-01-31' "$days" -k k -a max:t --having=max=2026-01
    answers 'k,t_max a,2025-12-31' "$days" -k k -a max:t --having='max<2026'
    try "$days" -k k -a max:t --having='max>5'
    contains "$(<err)" "t_max is a time, but '5' is none of its kind"
    refuses "n_max is a number, but '2026-01' is a time" -k c -a max:n --having='max>2026-01'
}

@test "--having decides about the one row of no key" {
    answers 'count' "$SALES" -k none -H -a count --having='count>5'
    answers 'count' '' -k none -a count --having='count>0'
    answers 'count 0' '' -k none -a count --having='count=0'
}

@test "a wrong --having is refused" {
    local test
    for test in count count==1 'count=>1' '>1' 'count>' 'count>1K' 'count>1,5' 'count>1e101' 'count>1 and'; do
        refuses "for '--having': expected a figure's title" -k c -a count --having="$test"
    done
    refuses "--having: no figure has the title 'sum'; the titles are count" -k c -a count --having='sum>1'
    refuses 'give them to --merge' -k c -a count --having='count>1' -f partial
}

@test "--per ranks within each value, and the values keep their order" {
    answers 'c,p,n_sum x,a,1 x,c,2 y,d,9 y,a,' "$SALES" -k c,p -a sum:n --top=2 --per=c --reverse
    answers 'c,p,n_sum x,a,1 x,b,3 x,c,2 y,d,9' "$SALES" -k c,p -a sum:n --top=1 --per=2
    answers 'c:1-1,p,n_sum x,c,2' "$SALES" -k c:1-1,p -a sum:n --top=1 --per=c --having='sum>1 and sum<3'
    answers 'k,j,count 2,b,2 10,a,1' 'k,j\n10,a\n2,a\n2,b\n2,b\n' -k k,j -a count --top=1 --per=k
    gives '{x,b=3.0/3.0/3.0, y,a=2.0/2.0/2.0}' 'x,a,1\nx,b,3\ny,a,2\n' -k 1,2 -v 3 --top=1 --per=1
    refuses "'n' is no column of the key; the key has c, p" -k c,p --top=1 --per=n
    refuses "'c' may be several columns" -k c:1-1,c:2-2 --top=1 --per=c
    refuses '--per needs --top' -k c,p --per=c
}

@test "a merge chooses among the groups of all partials" {
    local question=(-k '1,2' -H -a 'sold=sum:n,share' -f partial) name
    printf 'c,p,n\nx,a,2\nx,b,3\ny,a,\n' | "$BRC" "${question[@]}" >first
    printf 'c,p,n\nx,a,2\n' | "$BRC" "${question[@]}" >second
    for name in 1 C key1; do
        run -0 --separate-stderr "$BRC" --merge --top=1 --per=$name --having='sold>0' -f tsv first second
        same "$output" $'c\tp\tsold\tshare\nx\ta\t4\t50.0000'
        same "$stderr" '1brc: sold: 1 missing value left out'
    done
}

@test "bars have an axis if a figure is negative, and none for no value" {
    COLUMNS=22 gives 'k  v_sum
a     -4  ████│
b      6      │██████
c      0      │
d       
e     -1     █│' 'k,v\na,-4\nb,6\nc,0\nd,\ne,-1\n' -k k -a sum:v -f bars
    COLUMNS=20 gives $'k  v_sum\na      0\nb      0' 'k,v\na,0\nb,0\n' -k k -a sum:v -f bars
    COLUMNS=20 gives $'k  v_sum\na      1  ▏\nb   9999  ██████████' 'k,v\na,1\nb,9999\n' -k k -a sum:v -f bars
}

@test "bars fit the terminal, for which keys are cut between their characters" {
    printf 'k,n\n東京東京東京東京東京,2\nab\e]0;title\a,1\n\xe2\x80\xaeok,1\n' >in
    same "$(COLUMNS=99 on_terminal 28 -k k -a sum:n -f bars in)" 'k             n_sum
ab\x1b]0;ti…      1  ███▌
…                 1  ███▌
東京東京東…       2  ███████'
    contains "$(env -u COLUMNS "$BRC" -k k -a sum:n -f bars in)" "東京東京東京東京東京      2  $(letters 51 | sed 's/x/█/g')"
}
