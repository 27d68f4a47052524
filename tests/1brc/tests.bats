#!/usr/bin/env bats
# The tests of -w on texts, numbers and columns. times.bats has those on times.
# shellcheck disable=SC2016 # a $ names a column

load ../support/helpers
load ../support/1brc
load ../support/merged
load ../support/partials

SALES='city,day,units,price\nOslo,2026-01-05,2,1.50\nLima,2026-02-01,10,NA\nOslo,2026-02-09,4,2.5\n'

# keeps KEYS INPUT TEST [OPTION]...: the first column of the rows that pass, parted by blanks.
keeps() {
    local key
    answers "$(for key in $1; do echo "$key 1"; done)" "$2" -H -k 1 -a count -w "${@:3}"
}

# counts COUNT INPUT OPTION...
counts() {
    answers "$1" "$2" -k none -a count "${@:3}"
}

# doubts_test MESSAGE TEST [OPTION]...: on SALES.
doubts_test() {
    doubts "$1" "$SALES" -k none -a count -w "${@:2}"
}

@test "several = on one column are alternatives, however it is named" {
    counts 3 "$SALES" -w city=Oslo -w 'units>0' -w '1 = Lima'
    counts 2 "$SALES" -w units=2.0 -w -2=1e1
    counts 0 "$SALES" -w city=Oslo -w city:1-1=L
    counts 3 "$SALES" -w 'units=2 or units=4' -w units=10
    counts 0 "$SALES" -w 'units=2 and units=4'
    counts 1 "$SALES" -w 'units=2 or city=Lima' -w units=10
}

@test "the first operator ends a test's column" {
    local test
    counts 1 'k\na<=b\n=1\n' -w 'k=a<=b'
    counts 1 'k\na<=b\n=1\n' -w 'k= =1'
    counts 1 'k\na<=b\n=1\n' -w 'k="=1"'
    counts 1 'a!,v\nx,1\n,2\n' -w 'a! !='
    for test in city 'city!' city==Oslo 'city<>Oslo' 'units=>2' 'units=<2' 'city~=Oslo' \
        'city!==Oslo' 'units>>2' 'city~~O' 'units=2 or units==4'; do
        doubts_test 'one of = != < <= > >= ~ !~' "$test"
    done
    doubts_test "a column's name" =Oslo
    doubts_test "no column 'town'; the columns are 1 " town=Oslo
}

@test "and binds tighter than or, and both join only where a test follows" {
    local books='id,title,year\na,War and Peace,1869\nb,Emma,1815\nc,x or y=z,2000\nd,OR,1\n'
    keeps a "$books" 'title=War and Peace'
    keeps a "$books" 'title=War and Peace and year>1860'
    keeps 'a b' "$books" 'title=War and Peace OR title=Emma'
    keeps 'a b' "$books" 'id=b or year>1860 and year<1900'
    keeps 'a b' "$books" 'year>1860 and year<1900 or id=b and year=1815 or id=c and id=d'
    keeps 'b d' "$books" 'id=b||year<5&&id!=a'
    keeps 'c d' "$books" 'title="x or y=z"  or  title = OR and year=1'
    keeps b "$books" 'id!=a and title!~O' -w 'id=b or id=d'
    keeps 'a b' 'k,v\na,\nb,1\nc,2\n' 'v= or v=1'
}

@test "quotes, and a leading zero, make a text" {
    local codes='k,v\na,0100\nb,100\nc,00100\nd,1e2\ne,0e123\nf,0\ng,+0100\nh,1.10\ni,1.1\n'
    keeps a "$codes" v=0100
    keeps 'b c d e f g h i' "$codes" 'v!=0100'
    keeps e "$codes" v=0e123
    keeps g "$codes" v=+0100
    keeps 'a b c d g' "$codes" v=100
    keeps 'a b c d g' "$codes" 'v>=0100'
    keeps h "$codes" 'v="1.10"'
    keeps b "$codes" "v='100'"
    keeps 'b d' "$codes" 'v>"1.10"'
    keeps a 'k,v\na,it'\''s\nb,\n' "v='it's'"
    keeps b 'k,v\na,it'\''s\nb,\n' 'v=""'
    keeps a 'k,v\na,5"\nb,5\n' 'v~"'
}

@test "numbers compare by their exact values, at any exponent" {
    local far='k,v\na,1e-30\nb,0\nc,1e-5\nd,3e-200\ne,-1e-40\nf,1e300\ng,-12345678901234567890123\n'
    far+='h,1.0000000000000000001\ni,1\n'
    keeps 'a d' "$far" 'v>0' -w 'v<1e-20'
    same "$(<err)" ''
    keeps b "$far" v=0
    keeps a "$far" v=0.1e-29
    keeps 'b d e g' "$far" 'v<=3e-200'
    keeps 'f h' "$far" 'v>1'
    keeps f "$far" 'v>=1e19'
    keeps f "$far" v=10e299
    keeps g "$far" 'v<-1e22'
    keeps 'f h' "$far" 'v>=1.00000000000000000005'
    keeps a 'k,v\na,0\nb,1\n' 'v<1e-20'
    keeps b 'k,v\na,"1,000.0000000000000000001"\nb,"1,000.0000000000000000002"\n' \
        'v>1,000.0000000000000000001' --thousands
}

@test "a bound that gives no order is refused" {
    local bound
    for bound in 10K -1.5ms 1.10.0 v1.9 2026-02-30 'Feb 30, 2026' /api 1,city=Oslo €20 '$5.99' \
        '2026-01-31 10:00 CET'; do
        doubts_test "'$bound' is no number, no time and no word" "units>$bound"
    done
    doubts_test "'1,000' is an ambiguous number" 'units>1,000'
    doubts_test "'2.5' is a number in another style" 'units>2.5' --thousands --decimal-comma
    doubts_test "'1.000.000' is a number in another style" 'units<1.000.000'
    doubts_test 'a number, a time or a text must follow' 'units> '
    doubts_test "'Price' names a column: write \$Price" 'units>Price'
    counts 1 'v\n-1000\n-999\n-5\n' --missing=-999 -w 'v>-999'
    counts 1 'v\n20\n3000\n' --thousands -w 'v>1,000'
}

@test "words are ordered by their bytes, and a missing value fails" {
    local names='k,v\na,Ann\nb,\nc,NA\nd,Zoe\ne,id-050\nf,Åsa\n'
    keeps a "$names" 'v<San Jose'
    keeps 'e f' "$names" 'v>=id-049'
    keeps 'a d e' "$names" 'v<Ä'
    keeps 'a d e f' "$names" 'v>=""'
    keeps 'b c d e f' "$names" 'v!=Ann'
}

@test "a cell that cannot be judged is a bad row, unless another test drops it" {
    local rows='k,v\na,1000\nb,"1,000"\nc,x\n'
    doubts 'in:3: ambiguous comma' "$rows" -a count -w v=1000
    contains "$(<err)" --thousands
    doubts '--decimal-comma' "$rows" -a count -w 'v!=1'
    doubts '--thousands reads it' 'k,v\na,1\nb,"1,000,000"\n' -a count -w v=1e6
    keeps 'a b' "$rows" v=1000 --thousands
    keeps 'a b c' "$rows" 'v!=7'
    keeps a "$rows" v=1000 -w 'k!=b'
    keeps a "$rows" 'v>1' -w 'k<b'
    doubts 'in:4: the value is not a number' "$rows" -a count -w 'v>1' -w 'k!=b'
    gives '{b=1}' 'k,v\na,7%%\nb,5\nc,x\n' -a count -f 1brc -w v=5
}

@test "a \$ names a column on the right" {
    local pairs='k,a,the b\na,1,2\nb,10,9\nc,1.0,1\nd,x,y\ne,,1\nf,07,7\ng,,\nh,1e-30,1e-31\n'
    keeps 'b h' "$pairs" 'a>${the b}'
    keeps 'a d' "$pairs" 'a<$3'
    keeps 'c g' "$pairs" 'a=$-1'
    keeps 'a b d e f h' "$pairs" '2!=$the b'
    keeps 'c f g' "$pairs" 'a~$3'
    keeps 'b c' "$pairs" 'a>=${the b} and k<f'
    keeps a 'k,from,to\na,1/31/2026,2026-02-01\nb,2026-01-01T10:00Z,2026-01-01T10:30+01:00\n' \
        'from<$to'
    doubts "in:3: the value cannot be ordered against the other column's: column 3 is 'x'" \
        'k,a,b\na,1,2\nb,1,x\n' -a count -w 'a<$b'
    doubts '--thousands' 'k,a,b\na,1,2\nb,1000,"1,000"\n' -a count -w 'a=$b'
    doubts '--dates' 'k,a,b\na,1,2\nb,1/2/2026,2026-01-15\n' -a count -w 'a<$b'
    doubts_test "no column 'cost'" 'units>$cost'
    keeps a 'k,v\na,$5.99\nb,$5\n' 'v=$5.99'
}

@test "two columns compare as numbers only where their units go together" {
    keeps 'a c' 'k,a,b\na,£5,£4\nb,£5,6\nc,7,£1\n' 'a>$b'
    keeps 'a c' 'k,a,b\na,5%%,0\nb,5%%,6%%\nc,0,-1%%\n' 'a>$b'
    keeps a 'k,a,b\na,2s,15ms\nb,1ms,1s\n' 'a>$b'
    keeps b 'k,a,b\na,£5,€5\nb,£5,5.0\n' 'a=$b'
    local row
    for row in '£15,€2' '15ms,2' '0.5,7%%' '1s,1%%'; do
        doubts 'numbers of one unit' "k,a,b\nz,0,0\na,$row\n" -a count -w 'a>$b'
    done
}

@test "a bound like \$2 is refused beside dollars" {
    local rows='k,price,cost\na,$15,$20\nb,$2,$1\n'
    doubts 'may be an amount' "$rows" -a count -w 'price>$2'
    doubts 'may be an amount' "$rows" -a count -w 'price=$1' --skip-bad
    keeps a "$rows" 'price>2'
    keeps b "$rows" 'price>${3}'
    keeps b "$rows" 'price>$cost'
    keeps b "$rows" '2>$3'
    keeps b "$rows" 'price="$2"'
}

@test "a text that matches no row and looks like something else shows what was meant" {
    local test meant
    while IFS=$'\t' read -r test meant; do
        doubts_test "write -w '$meant'" "$test"
    done <<'END'
city!=day	city!=$day
units=404,500	units=404 or units=500
units=2,4	units=2 or units=4
city!=Oslo, Lima	city!=Oslo and city!=Lima
city~Oslo or Lima	city~Oslo or city~Lima
units=5xx	units=~^5[0-9][0-9]$
city!~^/a	city!=~^/a
city~bot|spider	city=~bot|spider
city=Oslo|Lima	city=~^(Oslo|Lima)$
city=/blog/*.é	city=~^/blog/.*[.]é$
city~%sl%	city=~.*sl.*
city~[0-9]+	city=~[0-9]+
END
    doubts "write -w 'k=\${2nd place}'" 'k,2nd place\na,1\nb,2\n' -a count -w 'k=2nd place'
}

@test "such a text is a text if any row has it, or if it is quoted" {
    local rows
    rows="k,v\\n$(many 700 a,x)b,5xx\\nc,k\\n"
    counts 1 "$rows" -w v=5xx
    counts 0 "$rows" -w k=a -w v=5xx
    counts 701 "$rows" -w 'v!=k'
    same "$(<err)" ''
    counts 0 "$rows" -w 'v="4xx"'
    counts 2 'k,v\na,1\nk,v\nb,2\n' -w 'k!=k'
}

@test "any other text that matches no row gets a notice with some of the column's values" {
    counts 0 "$SALES" -w city=oslo
    same "$(<err)" "1brc: -w 'city=oslo': the text matches no row; the column has values such as 'Oslo', 'Lima'"
    counts 3 "$SALES" -w 'city!~x' -w 'units!=7'
    same "$(wc -l <err)" 1
    counts 0 "$SALES" -w price=7
    contains "$(<err)" "such as '1.50', '2.5'"
}

@test "a text beyond ASCII is found in Latin-1, and refused if other encodings may hide it" {
    local towns='k,v\na,G\xf6teborg\nb,Göteborg\nc,Lund\nd,\xe9\x9d\x92\n'
    keeps 'a b' "$towns" v=Göteborg
    keeps 'c d' "$towns" 'v!~öte'
    doubts 'not UTF-8' "$towns" -a count -w v=Łódź
    gives '{all=0}' "$towns" -k none -a count -f 1brc -w v=Łódź --as-is
    counts 0 'k,v\nb,Göteborg\nd,\xe9\x9d\x92\n' -w v~é
}

@test "~ finds a text among its near repeats, and takes linear time" {
    local half
    half=$(letters 20000 a)
    { letters 4000000 a && echo && letters 3000000 a && echo "b$half"; } >in
    # Comparing at every place would take minutes.
    same "$(timeout 20 "$BRC" --no-header -k none -a count -f 1brc -w "1~${half}b$half" in)" '{all=1}'
    keeps 'b d' 'k,v\na,aabaabaabaabaabaabaab\nb,aabaabaabaabaabaaabaab\nc,aaba\nd,aabaaabaa\n' v~aabaaabaa
}

@test "partials of different tests do not merge" {
    printf %b "$SALES" >in
    "$BRC" -a count -f partial -w 'units=2 or city="Lima"' in >one
    "$BRC" -a count -f partial -w 'units=2 and city="Lima"' in >two
    contains "$(<one)" $'option\twhere\tunits\t=\t2\tor\noption\twhere\tcity\t=\t"Lima"\n'
    run -1 "$BRC" --merge one two
    contains "$output" 'different questions'
}

@test "a partial of version 2 may have had the rows that a text matches" {
    printf 'k\nx\n' | "$BRC" -k k -a count -f partial -w k=5xx >new
    seal '1brc-partial 2' 'keys 1' 'key|k' 'where|k|=|5xx' 'figure|count' 'names|count' decimals \
        'row|5xx|1' >old
    run -1 "$BRC" --merge new
    same "$("$BRC" --merge -f partial new old | "$BRC" --merge -f 1brc)" '{5xx=1}'
}

# shellcheck disable=SC2016 # a $ names a column
@test "an operator within braces is part of a column's name" {
    gives '{all=1}' 'a=b,c\n1,1\n2,1\n' -k none -a count -w '${a=b}=1' -f 1brc
    gives '{all=1}' 'a=b,c\n1,1\n2,1\n' -k none -a count -w 'c=1 and ${a=b}>1' -f 1brc
}

@test "brackets around tests are refused with what to write" {
    run -1 "$BRC" -k k -w 'v=1 and (k=a or k=b)' /dev/null
    contains "$output" "write -w 'a or b' -w c"
    gives '{all=1}' 'a,b\n1,2\n2,2\n' -k none -a count -w '(a+b)*2>6' -f 1brc
}
