#!/usr/bin/env bats
# The three styles of quotes, and the rows whose quotes are in doubt.

load ../support/helpers
load ../support/1brc

# counts RESULT INPUT OPTION...: the rows of each key, as "key count" pairs joined by commas.
counts() {
    try "${@:2}" -a count -f tsv
    same "$(sed 1d out | tr '\t' ' ' | paste -sd,)" "$1"
}

@test "a quote that joins whole rows is an error, which naming a style settles" {
    local rows='a\t"Open only\t1\nb\tplain\t2\na\tpipe 12"\t3\n'
    fails 1 --quotes=none "$rows" -k 1 -v 3
    fails 1 'joins lines' "$rows" -k 1 -v 3 --skip-bad
    fails 2 'joins lines' "c\tx\t9\r\n${rows//\\n/\\r\\n}" -k 1 -v 3
    gives '{a=1.0/2.0/3.0, b=2.0/2.0/2.0}' "$rows" -k 1 -v 3 --quotes=none
    gives '{a=3.0/3.0/3.0}' "$rows" -k 1 -v 3 --quotes=double
    fails 1 'joins lines' "$rows" -k 1 -a count
    fails 1 --quotes=none 'a "x 1\nb y 2\nc z" 3\n' -t space -k 1 -v 3
    gives '{a=1.0/1.0/1.0, b=2.0/2.0/2.0, c=3.0/3.0/3.0}' 'a "x 1\nb y 2\nc z" 3\n' \
        -t space -k 1 -v 3 --quotes=none
}

@test "it is one wherever it closes, and with a few bad, blank or missing rows inside" {
    fails 1 'joins lines' 'a, "x, 1\nb, y", 2\n' -v 3
    fails 2 'joins lines' 'k,v,w\n"a,1,x\nb,2,y"\n' -k k -v v --skip-bad
    fails 2 'joins lines' 'k,v,w\na,1,"x\n\nb,NA,y\nc,3,z"\n' -k k -v v
    fails 2 'joins lines' "k,v,w\na,1,\"x\n$(seq -f 'b,%g,y' 20)\njunk\nc,3,z\"\n" -k k -v v
}

@test "an ordinary quoted text of several lines is read" {
    gives '{1=5.0/5.0/5.0}' 'id,note,v\n1,"hello, world\nfoo, bar",5\n' -k id -v v
    gives '{1=5.0/5.0/5.0}' 'id,note,v\n1,"Dear Sir,\n\nthanks,bye",5\n' -k id -v v
    gives '{a=5.0/5.0/5.0}' 'k,address,v\na,"High Street, 12\nLeeds, UK",5\n' -k k -v v
    counts '1 1' 'id,note,v\n1,"hello, world\nfoo, bar",5\n' -k id
    gives '{a=1.0/1.0/1.0}' 'k,v,note\na,1,"first\nthen, and, last"\n' -k k -v v
    gives '{a=1.0/1.5/2.0}' 'a 1 "two\nlines here"\na 2 ""\n' -t space -v 2
    counts 'a 1' 'k v note\na 1 "two\nlines"\n' -t space -k k
}

@test "a backslash that seems to escape a quote is an error, which naming a style settles" {
    local row='h - - [t z] "GET /a\\" 500 1 HTTP/1.1" 404 20\n'
    fails 1 --quotes=backslash "$row" -t space -k 7 -v 8
    gives '{404=20.0/20.0/20.0}' "$row" -t space -k 7 -v 8 --quotes=backslash
    gives '{500=1.0/1.0/1.0}' "$row" -t space -k 7 -v 8 --quotes=double
    fails 2 --quotes=backslash 'a,1\n"say \\"hi\\" now",2\n'
    fails 2 --quotes=backslash 'a,1\n"a\\",b",2\n'
    gives '{C:\=1.0/1.0/1.0}' '"C:\\",1,"D:\\"\n' -k 1 -v 2
}

@test "--quotes=backslash undoes escapes inside quotes, and only there" {
    gives '{a"b"c\d\n=1.0/1.0/1.0, e\"f=2.0/2.0/2.0}' '"a\\"b""c\\\\d\\n",1\ne\\"f,2\n' --quotes=backslash
    gives $'{"\n\\=1.0/1.5/2.0}' '"\\"\n\\\\",1\n"""\n\\\\",2\n' --quotes=backslash
    gives '{0123456789abcde"0123456789abcde\=1.0/1.0/1.0}' \
        '"0123456789abcde\\"0123456789abcde\\\\",1\n' --quotes=backslash
    fails 1 'not closed' '"a\\",1\n' --quotes=backslash
}

@test "text after a quote names the style that reads it" {
    local row='a\t"Quoted" and more\t1\n'
    fails 1 --quotes=none "$row" -k 1 -v 3
    gives '{"Quoted" and more=1.0/1.0/1.0}' "$row" -k 2 -v 3 --quotes=none
    gives '{a=1.0/1.5/2.0}' 'a;1.0\n"a";2.0\n' --quotes=double
    fails 2 'not a number' 'a,1\nb,"2"\n' --quotes=none
}

@test "free text with stray quotes loses no row" {
    local rows='a 1 said "hello\nb 2 a 12" pipe\na 3 "quoted", then\nb 4 "x\\" y"\na 5 "\nb 6 "end'
    gives '{a=1.0/3.0/5.0, b=2.0/4.0/6.0}' "$rows" -t space -v 2
    counts 'a 3,b 3' "$rows" -t space -k 1
    counts 'a 1,at 1,b 1' 'a "open\n\n  at trace\nb close"\n' -t space -k 1 --no-header
    fails 1 --quotes=none 'a "x\nb y\n' -t space -k 2 -a count
    fails 1 --quotes=none 'a "x 1\nb y 2\n' -t space -v -1
    fails 1 --quotes=none '"a 1\nb 2\n' -t space -v 2 --range=5:
}

@test "a quote that is never closed is named, however much follows it" {
    { printf 'a,1\n"b,2\n' && "$YES" c,3 | head -n 5000000; } >in
    run -1 "$BRC" in
    contains "$output" 'in:2: a quote is not closed'
    run -1 "$BRC" < <(sed 1d in)
    contains "$output" '-:1: a quote is not closed'
}

@test "a comment may be indented" {
    gives '{a=1.0/2.0/3.0}' 'a 1\n  # 2020 was revised\na 3\n' -t space --comment='#'
    gives '{a=1.0/2.0/3.0}' ' #, "top\na,1\n\t# "note,2020\na,3\n' --comment='#' -t ,
    gives '{=2.0/2.0/2.0}' '\t#\t2\n' --comment='#' -t tab -v 3
}
