#!/usr/bin/env bats
# How 1brc weighs the evidence for a delimiter, and what it says about a file that is no table.

load ../support/helpers
load ../support/1brc

# repeat COUNT TEXT: print a printf format that many times.
repeat() {
    awk -v count="$1" -v text="$2" 'BEGIN { while (count--) printf "%s", text }'
}

@test "a row that the end of the preview cuts has no say" {
    local count pad
    for count in 100 10000; do
        for pad in '' x xx xxx xxxx xxxxx xxxxxx xxxxxxx xxxxxxxx xxxxxxxxx xxxxxxxxxx; do
            { printf 'Oslo\t12,5\t\n%s\t1\t\n' "y$pad" && repeat "$count" 'Oslo\t12,5\t\n'; } >in
            same "$("$BRC" in)" "{Oslo=12.5/12.5/12.5, y$pad=1.0/1.0/1.0}"
        done
        same "$(repeat "$count" 'Oslo\t12,5\t\n' | "$BRC")" '{Oslo=12.5/12.5/12.5}'
        same "$(repeat "$count" 'Porto, Portugal;123\n' | "$BRC")" '{Porto, Portugal=123.0/123.0/123.0}'
    done
}

@test "one odd row does not outweigh what the fields look like" {
    gives '{Oslo=12.5/13.5/14.5, Rome=20.1/20.1/20.1}' 'Oslo\t12,5\nRome\t20,1\t\nOslo\t14,5\n'
    local odd
    for odd in 'Rome;20,1;x' 'Rome;x;20,1' 'Total, all'; do
        fails 2 'fields like the first row' "Oslo;12,5\n$odd\nOslo;14,5\n"
        gives '{Oslo=12.5/13.5/14.5}' "Oslo;12,5\n$odd\nOslo;14,5\n" --skip-bad
    done
    gives '{Baker=-3.50/-3.50/-3.50, Rent=-700.00/-700.00/-700.00}' \
        '01.02.2020;Baker;-3,50;EUR;;\n02.02.2020;Rent;-700,00;EUR;;\nclosing balance;;-703,50\n' \
        -k 2 -v 3 --skip-bad
}

@test "steady rows decide where the fields look alike" {
    gives '{x;1=5.0/5.0/5.0, y=7.0/7.0/7.0, z;2=3.0/3.0/3.0}' 'x;1,5\ny,7\nz;2,3\n'
    gives '{1|2=5.0/5.0/5.0, 1|2|3=7.0/7.0/7.0}' '1|2,5\n1|2|3,7\n'
    gives '{a1|b2=5.0/5.5/6.0, a1|b2|c3=7.0/7.0/7.0}' 'a1|b2,5\na1|b2,6\na1|b2|c3,7\n'
}

@test "the reading that finds numbers wins" {
    gives '{PC,F,AT=12.5/12.5/12.5}' 'unit,sex,geo\t2019\t2020\nPC,F,AT\t12.5\t13.0\n' -H -k 1 -v 2
    gives '{a,b=1.0/1.0/1.0, c,d=2.0/2.0/2.0}' 'a,b;1\nc,d;2\n'
    gives '{a;b=1.0/1.0/1.0}' 'a;b,1\n'
    gives '{a=1.0/1.0/1.0}' 'a,\t1\n'
}

@test "a third candidate in the fields, or a quoted line break, does not tip the balance" {
    gives '{a|b=1.5/1.5/1.5, c|d|e=2.5/2.5/2.5}' 'a|b;1,5\nc|d|e;2,5\n'
    gives $'{7\nx=0.5/1.0/1.5}' '0,5|"7\nx"|0,1\n1,5|"7\nx"|0,2\n' -k 2 -v 1
}

@test "the cents of an amount are not taken for a column" {
    local amount
    for amount in 1.299,99 'EUR 12,50' '1 299,99'; do
        fails 1 "$amount" "a;$amount\nb;$amount\n" --no-header
    done
    gives '{a=12.50/12.50/12.50, b=12.50/12.50/12.50}' 'a;€12,50\nb;€12,50\n' --no-header
}

@test "what stands only within quotes is no candidate" {
    gives '{x=1.0/1.0/1.0}' 'x,"a;1;b",\nx,"a;1;b",1\n' -v 3 --skip-missing
    gives $'{a\nb;c=1.0/1.0/1.0}' '"a\nb;c",1\n'
    gives '{a,"b=1.0/1.0/1.0, c=2.0/2.0/2.0}' 'a,"b;1\nc;2\n'
    { printf '"' && repeat 20000 'a;b|c\n' && printf '",1\n'; } >in
    same "$("$BRC" -k none -v 2 in)" '{all=1.0/1.0/1.0}'
}

@test "two plausible readings are refused, unless a later row of the preview tells" {
    fails 1 'name it with -t' 'a,1,x;5\nb,2,y;6\n' -v 2
    fails 1 'name it with -t' 'a,b;c\nd,e;f\n' -a count
    { repeat 1000 'a,1,x;5\n' && echo b,2,y; } >in
    same "$("$BRC" -v 2 in)" '{a=1.0/1.0/1.0, b=2.0/2.0/2.0}'
}

@test "rows that are blank with some delimiter are passed in linear time" {
    { repeat 200000 '\t,\n,\n' && echo a,1; } >in
    same "$(timeout 20 "$BRC" in)" '{a=1.0/1.0/1.0}'
    same "$(timeout 20 "$BRC" < <(cat in))" '{a=1.0/1.0/1.0}'
}

@test "JSON that is not one object a line is named, with a command that converts it" {
    local text command
    for text in '{\n"a":"x",\n"b":2}\n{"b":4,"a":"x"}\n' '[{"a": "x", "b": 2}, {"a": "x", "b": 4}]' \
        '[\n  {\n    "a": "x",\n    "b": 2\n  },\n  {"a": "x", "b": 4}\n]\n'; do
        gives 'status 1' "$text" --skip-bad
        contains "$(<err)" ': this is JSON'
        command=$(sed "s/.*first: //; s/FILE | 1brc/in/" err)
        same "$(eval "$command" | "$BRC" -k a -v b)" '{x=2.0/3.0/4.0}'
    done
    gives '{{"a":1}=5.0/5.0/5.0}' '{"a":1}\t5\n'
}

@test "what Python's csv module writes is read rightly, or refused with advice that reads it" {
    run -0 "$ROOT/tests/support/exports.py" --program="$BRC"
    echo "# $output" >&3
    [[ $output =~ ([0-9]+)\ refused ]]
    ((BASH_REMATCH[1] <= 75))
}

@test "that test notices a program that guesses commas" {
    printf '#!/bin/sh\nexec "%s" -t , --skip-bad "$@"\n' "$BRC" >wrong
    chmod +x wrong
    run -1 "$ROOT/tests/support/exports.py" --program=./wrong
    contains "$output" misread
}

@test "digits after a quote that is not closed do not speak for a delimiter" {
    gives '{a=1}' 'a;,"3\n' --no-header -k 1 -a count -f 1brc
}
