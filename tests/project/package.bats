#!/usr/bin/env bats
# The Makefile, the source archive, installation and the Debian package. These
# tests share one build of the unpacked archive, and leave the checkout alone.

load ../support/helpers

setup_file() {
    local archive
    archive=$(make -s -C "$ROOT" dist BUILD="$BATS_FILE_TMPDIR")
    tar -xzf "$archive" -C "$BATS_FILE_TMPDIR"
    export ARCHIVE=$archive SOURCE=${archive%.tar.gz}
    make -s -C "$SOURCE" -j8
}

in_source() {
    make -s -C "$SOURCE" "$@"
}

# listing DIR: the files under it, each with its mode.
listing() {
    find "$1" ! -type d -printf '%m %P\n' | LC_ALL=C sort -k2
}

# try_programs YES_NAME COMMAND...: run every program as `COMMAND... NAME ARGUMENT...`.
try_programs() {
    same "$("${@:2}" "$1" ok | head -n 2)" $'ok\nok'
    same "$("${@:2}" 1brc-gen 300k | "${@:2}" wcl)" 300000
    same "$(printf 'a;1.0\na;2.0\n' | "${@:2}" 1brc)" '{a=1.0/1.5/2.0}'
}

# from FOLDER NAME ARGUMENT...
from() {
    "$1/$2" "${@:3}"
}

@test "the source archive holds every tracked file, and nothing built" {
    tar -tzf "$ARCHIVE" | cut -d/ -f2- | sort >members
    run -1 grep -E '^(build/|wcl$)|__pycache__' members
    grep -qx asm/include/macros.inc members
    if git -C "$ROOT" ls-files >tracked 2>/dev/null; then
        same "$(sort tracked | comm -23 - members)" ""
    fi
}

@test "stripped programs are identical from two build folders" {
    local tool
    for tool in yes wcl 1brc 1brc-gen; do
        in_source "build/$tool.stripped"
        strip -o "$tool" "$ROOT/$tool"
        cmp "$tool" "$SOURCE/build/$tool.stripped"
    done
}

@test "a parallel build is complete, and an edit of any include outdates it" {
    local include
    in_source -q yes wcl 1brc 1brc-gen -o toolchain
    for include in "$SOURCE"/asm/{include,runtime,simd,input}/*.inc; do
        in_source -n -W "${include#"$SOURCE/"}" wcl | grep -c -e '-o wcl ' >/dev/null
    done

    cp -a "$SOURCE" edited
    sed -i 's/VERSION ".*"/VERSION "9.8.7"/' edited/asm/include/version.inc
    make -s -C edited -j8 yes
    contains "$(edited/yes --version)" 9.8.7
}

@test "make names the tools that are missing, and installs nothing" {
    mkdir bin
    ln -s "$(type -P make)" "$(type -P ar)" bin
    run -2 env PATH="$PWD/bin" make -s -C "$SOURCE" -j8 BUILD="$PWD/build"
    contains "$output" "missing: nasm (package nasm) ld (package binutils) objcopy (package binutils)"
    [[ ! -e build ]]
}

@test "make size lists the tools and the golf entries" {
    run -0 in_source size
    contains "$(grep '^wcl ' <<<"$output")" \
        " $(size -A "$SOURCE/wcl" | awk '$1 == ".text" { print $2 }') "
    contains "$(grep '^1brc ' <<<"$output")" " $(stat -c %s "$SOURCE/1brc") "
    grep -Eq 'golf.* - +[0-9]{2} +[0-9]{2}$' <<<"$output"
}

@test "install puts everything under DESTDIR and PREFIX, and uninstall takes only that" {
    local stage="$PWD/it's staged" tool
    install -D -m 600 /dev/null "$stage/opt/x/bin/yes"
    (umask 077 && in_source install DESTDIR="$stage" PREFIX=/opt/x)
    run -0 listing "$stage/opt/x"
    for tool in linerate-yes wcl 1brc 1brc-gen; do
        contains "$output" "755 bin/$tool"$'\n'
        contains "$output" "644 share/man/man1/$tool.1"
        contains "$output" "644 share/bash-completion/completions/$tool"$'\n'
    done
    contains "$output" "644 share/zsh/site-functions/_linerate"
    try_programs linerate-yes from "$stage/opt/x/bin"

    in_source uninstall DESTDIR="$stage" PREFIX=/opt/x
    same "$(listing "$stage")" "600 opt/x/bin/yes"
    [[ ! -e $stage/opt/x/share/doc/linerate ]]
}

@test "YES_NAME names yes, its manual and its completions" {
    in_source install PREFIX="$PWD/usr" YES_NAME=yes
    try_programs yes from usr/bin
    [[ -f usr/share/man/man1/yes.1 && -f usr/share/bash-completion/completions/yes ]]
    grep -q '^#compdef yes ' usr/share/zsh/site-functions/_linerate
    same "$(find usr -name '*linerate-yes*')" ""
    in_source uninstall PREFIX="$PWD/usr" YES_NAME=yes
    same "$(listing usr)" ""
    run -2 in_source install PREFIX="$PWD/usr" YES_NAME=
    contains "$output" "YES_NAME must be a plain file name"
}

@test "the Debian package has no dependencies, works, and is the same each time" {
    type -P dpkg-deb || skip "there is no dpkg-deb"
    cp "$SOURCE/$(in_source deb)" first.deb
    same "linerate) $(dpkg-deb --field first.deb Version)" "$("$WCL" --version | cut -d'(' -f2)"
    same "$(dpkg-deb --field first.deb Depends Pre-Depends Recommends)" ""
    same "$(dpkg-deb --field first.deb Suggests)" "bzip2, lz4, xz-utils, zstd"
    dpkg-deb --field first.deb Maintainer | grep -Eqx '[^<]+ <[^ @]+@[^ @]+>'
    same "$(dpkg-deb --contents first.deb | awk '{ print $2 }' | sort -u)" root/root
    dpkg-deb --raw-extract first.deb tree
    (cd tree && md5sum --quiet --check DEBIAN/md5sums)
    try_programs linerate-yes from tree/usr/bin
    [[ ! -e tree/usr/bin/yes && -f tree/usr/share/man/man1/1brc.1.gz ]]
    zcat tree/usr/share/doc/linerate/CHANGELOG.md.gz | cmp - "$ROOT/CHANGELOG.md"
    contains "$(zcat tree/usr/share/doc/linerate/changelog.gz)" "linerate ($(dpkg-deb --field first.deb Version)) "
    [[ -f tree/usr/share/zsh/vendor-completions/_linerate ]]
    cmp first.deb "$SOURCE/$(umask 077 && in_source deb)"
}

@test "the programs run in an empty chroot" {
    local enter=(unshare --root=jail)
    in_source install PREFIX="$PWD/usr"
    mv usr/bin jail
    ((EUID == 0)) || enter+=(--map-root-user)
    "${enter[@]}" /wcl --version || skip "this user may not change the root folder"
    PATH=$PATH:/ try_programs linerate-yes "${enter[@]}"
}
