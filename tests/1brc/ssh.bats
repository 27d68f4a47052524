#!/usr/bin/env bats
# The recipes of docs/partials.md over ssh, to two logins of a real server on the loopback address.

load ../support/helpers
load ../support/partials

SERVER=$ROOT/build/sshd
QUESTION='-k location -v temp_min'
RICHER="$QUESTION -a count,sd,p90,distinct:date -w date!=5"

setup_file() {
    ((EUID == 0)) || skip "two logins need root"
    unshare --mount --net --pid --fork --mount-proc true || skip "cannot make namespaces"
    "$ROOT/tests/support/ssh/fetch-sshd" "$SERVER"
}

# over_ssh SCRIPT: run it beside the server, with the two logins in $hosts. Both must be used.
over_ssh() {
    # shellcheck disable=SC2016 # the inner shell expands these
    hosts=1/ana@127.0.0.1,1/bo@127.0.0.1 "$ROOT/tests/support/ssh/with-logins" "$SERVER" "$BRC" sh -c '
        eval "$1"
        status=$?
        grep -q "Accepted .* ana " /run/sshd.log && grep -q "Accepted .* bo " /run/sshd.log || exit 99
        exit $status' sh "$1"
}

# remote_recipe WORDS [OPTION]...: a recipe with the richer question, and options for parallel.
remote_recipe() {
    over_ssh "$(recipe_text "$1" | sed "s/$QUESTION/$RICHER/; s/parallel /&--sshlogin \$hosts ${*:2} /")"
}

# requests FROM TO: lines of a web log.
requests() {
    seq "$1" "$2" | awk '{ printf "10.0.0.%d - - [31/Jan/2026:23:59:59 +0000] ", $1 % 17
                           printf "\"GET /page/%d HTTP/1.1\" 200 %d\n", $1 * $1 % 29, $1 * 37 % 1000 }'
}

@test "pieces of a file travel to both logins" {
    "$GEN" 5000 >measurements.txt
    remote_recipe '-a measurements.txt' >merged
    "$BRC" measurements.txt | cmp - merged
}

@test "pieces, ranges and transferred files answer a question with clauses as one run does" {
    mkdir logs
    weather 1 1500 >weather.csv
    weather 1 700 >logs/a.csv
    weather 701 1500 >logs/b.csv
    # shellcheck disable=SC2086 # several options
    "$BRC" $RICHER weather.csv >single
    remote_recipe '--header :' >merged
    cmp merged single
    remote_recipe --range= --workdir . >merged
    cmp merged single
    remote_recipe logs/ --transferfile {} --cleanup >merged
    cmp merged single
}

@test "each login's own log goes into one ranking" {
    requests 1 900 >ana.log
    requests 901 1400 >bo.log
    over_ssh "cp ana.log ~ana/access.log; cp bo.log ~bo/access.log; $(recipe_text --nonall)" >merged
    "$BRC" -k path -a count,distinct:host,p99:bytes --top=10 ana.log bo.log | cmp - merged
    same "$(wc -l <merged)" 11
}

@test "a job that is killed leaves no result" {
    requests 1 900 >ana.log
    # The second job waits at a named pipe, until it is killed after the first has logged out.
    run -1 --separate-stderr over_ssh "cp ana.log ~ana/access.log; mkfifo -m 644 ~bo/access.log
        { until grep -q 'Disconnected from user ana' /run/sshd.log && job=\$(pgrep -u bo -x 1brc); do
              sleep 0.1
          done; kill -KILL \$job; } &
        $(recipe_text --nonall)"
    same "$output" ''
    # shellcheck disable=SC2154 # run sets stderr
    contains "$stderr" 'not a partial'
}
