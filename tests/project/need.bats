#!/usr/bin/env bats
# tools/need, on a pretend machine: its PATH has stand-ins for dpkg, apt and sudo.
# shellcheck disable=SC2016 # quoted scripts expand their variables when they run

load ../support/helpers

INSTALL='apt-get install -qq -y --no-install-recommends -o DPkg::Lock::Timeout=300'

# stand_in NAME: make a command from the script on standard input.
stand_in() {
    (echo '#!/bin/bash' && cat) >"bin/$1"
    chmod +x "bin/$1"
}

# The file `lists` stands for apt's package lists, and is empty when they are stale.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir bin installed
    ln -s "$(type -P bash)" "$(type -P env)" "$(type -P flock)" "$(type -P sleep)" bin
    : >installed/old
    : >log
    echo fresh >lists
    stand_in id <<<'echo 0'
    stand_in dpkg-query <<<'[[ -e installed/${!#} ]] && echo "installed " || echo "not-installed "'
    stand_in apt-get <<'END'
if [[ $1 == update ]]; then
    echo update >>log
    echo fresh >lists
elif [[ ! -e lists || $* == *unknown* ]]; then
    exit 100
elif [[ $2 != --simulate ]]; then
    [[ -s lists ]] || exit 100
    echo "install ${*:7}" >>log
    sleep "${SLOW:-0}"
    for package in "${@:7}"; do : >"installed/$package"; done
fi
END
}

need() {
    env -u NO_INSTALL PATH="$PWD/bin" ${SETTING:+"$SETTING"} "$ROOT/tools/need" "$@"
}

@test "need is silent when each package, or a command of its name, is there" {
    run -0 need old flock
    same "$output$(<log)" ""
}

@test "need prints the command, and installs only what is lacking" {
    run -0 need one old two one
    same "$output" "+ env DEBIAN_FRONTEND=noninteractive $INSTALL one two"
    same "$(<log)" "install one two"
}

@test "need updates package lists that are absent or stale" {
    rm lists
    run -0 need one
    same "${lines[0]}" "+ apt-get update -qq"
    : >lists
    run -0 need two
    same "$(<log)" $'update\ninstall one\nupdate\ninstall two'
}

@test "need fails when a package cannot be installed" {
    run -1 need unknown
    contains "$output" "could not install: unknown"
}

@test "need uses sudo when not root, and explains when there is none" {
    stand_in id <<<'echo 1000'
    run -1 need one
    contains "$output" "as root, run: apt-get update && apt-get install one"
    stand_in sudo <<<'echo sudo >>log; "$@"'
    run -0 need one
    contains "$output" "+ sudo env "
    same "$(<log)" $'sudo\ninstall one'
}

@test "need only names packages with NO_INSTALL=1, or without apt" {
    SETTING=NO_INSTALL=1 run -0 need old one two
    contains "$output" "lacking: one two"
    rm bin/apt-get bin/dpkg-query
    run -0 need flock one
    contains "$output" "equivalents of: one"
    same "$(<log)" ""
}

@test "several runs of need at once install a package once" {
    local pids=() pid
    for _ in 1 2 3; do
        SETTING=SLOW=0.2 need one &
        pids+=($!)
    done
    for pid in "${pids[@]}"; do
        wait "$pid"
    done
    same "$(<log)" "install one"
}
