# Checks that the tests of 1brc's input share. INPUT is a format for printf.

# ways: the options under which every result and error must be the same, a set on each line.
ways() {
    echo -j1
    echo -j3 --read-size=1 --isa=sse2
    echo -j2 --read-size=13 --io=mmap
}

# try INPUT OPTION...: run 1brc on the file `in` in every way and from a pipe. Leaves the
# output and status in `out`, and the messages in `err`.
try() {
    local way
    # shellcheck disable=SC2059 # the input is a format
    printf -- "$1" >in
    "$BRC" "${@:2}" in >out 2>err || echo "status $?" >>out
    while read -ra way; do
        "$BRC" "${way[@]}" "${@:2}" in >out2 2>err2 || echo "status $?" >>out2
        same "${way[*]}: $(<out2) $(<err2)" "${way[*]}: $(<out) $(<err)"
    done < <(ways)
    "$BRC" "${@:2}" < <(cat in) >out2 2>err2 || echo "status $?" >>out2
    same "pipe: $(<out2)" "pipe: $(<out)"
}

# gives RESULT INPUT OPTION...
gives() {
    try "${@:2}"
    same "$(<out)" "$1"
}

# is_refused MESSAGE INPUT OPTION...: the run prints only an error, which contains that.
is_refused() {
    try "${@:2}"
    same "$(<out)" "status 1"
    contains "$(<err)" "$1"
}

# fails LINE REASON INPUT OPTION...: likewise, about that line.
fails() {
    is_refused "${@:2}"
    contains "$(<err)" "1brc: in:$1: "
}
