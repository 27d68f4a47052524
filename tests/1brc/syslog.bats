#!/usr/bin/env bats
# System logs.

load ../support/helpers
load ../support/1brc

AT='Jan  1 00:00:00'

# has_columns COLUMNS TEXT: the host, program, pid and message of a line, after its stamp.
has_columns() {
    gives "{$1=1}" "$AT $2\n" --from=syslog -k host,program,pid,message -f 1brc
}

@test "random logs give back the records that they were written from" {
    "$ROOT/tests/support/system_logs.py" --program="$BRC"
}

@test "a tag is a program and any pid, and may be absent" {
    has_columns 'h,sshd,7,a "b' 'h sshd[7]: a "b'
    has_columns 'h,sudo,,  ann : x' 'h sudo:   ann : x'
    has_columns 'h,sshd,7,' 'h sshd[7]:'
    has_columns 'h,a[b],,c' 'h a[b]: c'
    has_columns 'h,Web Content,33,up' 'h Web Content[33]: up'
    has_columns 'h,launchd,1,(x[2]): up' 'h launchd[1] (x[2]): up'
    has_columns 'h,,,last message repeated 3 times' 'h last message repeated 3 times'
    has_columns 'h,,,-- MARK --' 'h -- MARK --'
    has_columns 'h,,,' h
    has_columns ',sshd,7,up' 'sshd[7]: up'
}

@test "it is recognised below remarks, lines without a tag and holes, and in any language" {
    local above
    for above in '-- Logs begin at Thu 2026-01-01. --\n' "$AT h -- MARK --\n" "$(printf '\\0%.0s' {1..2000})"; do
        gives '{cron=1}' "$above$AT h cron[1]: a,b;c\n" -k program -w pid=1 -f 1brc
    done
    gives '{cron=1}' 'févr. 28 10:00:00 h cron: up\n' -k 3 -f 1brc
    gives '{all=0}' '-- No entries --\n' -k none -a count -w program=sshd -f 1brc
    gives '{a=1, b=1}' "$AT h a: cut\0\0\0$AT h b: up\n" -k program -f 1brc
    contains "$("$BRC" --describe in)" "program: 'a', 'b'"
}

@test "other logs that start with a time are not taken for one" {
    local rest
    for rest in 'INFO main: up' 'stdout F up' 'INFO: up'; do
        fails 1 'no known format' "2026-01-31T10:00:00Z $rest\n" -k program
    done
}

@test "a table whose first column is a time is not taken for one" {
    gives '{12 Main Street: A=4}' '2026-01-31T10:00:00,12 Main Street: A,4\n' -k 2 -a sum:3 -f 1brc
}

@test "a line without a stamp is a bad row" {
    local rows="$AT h a: up\nJan  1 00:0$AT h a: up\n$AT h a: up\n"
    fails 2 'does not start with a time and a host' "$rows" -k program
    gives '{a=2}' "$rows" -k program --skip-bad -f 1brc
    gives '{a=1}' "a: up\n$AT h a: up\n" --from=syslog -k program --skip-bad -f 1brc
}

@test "numbered words, and a line as column 1, are read as in any other file" {
    local rows="$AT h a[1]: Failed\n$AT h b: up\n"
    gives '{a[1]:=1, b:=1}' "$rows" -t space -k 5 -a count -f 1brc
    gives '{a=1, b=1}' "$rows" -k 1:19-19 -a count -f 1brc
    gives '{all=1}' "$rows" -k none -a count -w '1~Failed' -f 1brc
    gives '{a=1}' "$rows" -k program -w '0~1]: F' -f 1brc
}

@test "a bucket of column 1 is one of the time" {
    gives '{01-01=2}' 'Jan  1 10:00:00 h a[1]: up\nJan  1 11:00:00 h b: up\n' -k 1:1d -f 1brc
}

@test "--describe suggests counting by program" {
    printf '%s h a[1]: up\n' "$AT" "$AT" >in
    same "$("$BRC" --describe in | tail -n 1)" '1brc -k program -a count in'
}

@test "a range may start at the NULs within a line, in a pipe too" {
    local rows="$AT h a: cut\0\0\0$AT h b: up\n$AT h c: up\n" edge
    for edge in 24 25 26 27; do
        gives '{a=1}' "$rows" -k program --range=":$edge" -f 1brc
        gives '{b=1, c=1}' "$rows" -k program --range="$edge:" -f 1brc
    done
    fails 2 'does not start with a time' "$AT h a: up\n$AT h a: cut\0\0\0rest\n" -k program --range=30:
    gives '{2=1, 3=1}' '{"k":1}\0\0{"k":2}\n{"k":3}\n' -k k --range=3: -f 1brc
}

@test "a line may have a priority, a space in its ISO stamp, or the parts of RFC 5424" {
    local line
    for line in "<34>$AT h a[7]: up" '2026-01-31 23:59:59.25+0100  h a[7]: up' \
        '<165>1 2026-01-31T23:59:59Z h a 7 ID47 - \xef\xbb\xbfup' '<1>1 2026-01-31T23:59:59Z h a 7 - up' \
        '<165>1 2026-01-31T23:59:59Z h a 7 - [x y="1\\] \\""][z] up'; do
        gives '{h,a,7,up=1}' "$line\n" -k host,program,pid,message -f 1brc
    done
    gives '{,a,,[1]x=1}' '<1>1 2026-01-31T23:59:59Z - a - - [1]x\n' --from=syslog -k 2,3,4,5 -f 1brc
    fails 1 'no known format' '2026-01-31 23:59:59 worker main: up\n' -k program
    fails 2 'does not start with a time' "<34>$AT h a: up\n<3><4>$AT h a: up\n" -k program
}

@test "where every line has a delimiter, a question without names must say that it is a log" {
    local rows="$AT h a: up,x,1\n$AT h b: up,y,2\n"
    fails 1 '--from=syslog or --from=csv' "$rows" -k 2 -a count
    gives '{x=1, y=1}' "$rows" -k 2 -a count --from=csv --no-header -f 1brc
    gives '{h=2}' "$rows" -k 2 -a count --from=syslog -f 1brc
    gives '{a=1, b=1}' "$rows" -k program -f 1brc
    gives '{h=3}' "$rows$AT h c: up\n" -k 2 -a count -f 1brc
}
