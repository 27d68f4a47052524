#!/usr/bin/env bats
# Each check of tools/lint can fail: a tiny clean project gets one fault at a time.
# shellcheck disable=SC2016 # quoted scripts expand their variables when they run

load ../support/helpers

# module FILE LINE...: write a source file.
module() {
    mkdir -p "${1%/*}"
    printf '%s\n' '; A module.' '%include "include/macros.inc"' "${@:2}" >"$1"
}

# routine NAME LINE...: print a function with its contract.
routine() {
    printf '%s\n' "; $1: do it." ';   out:   nothing' "proc $1" "${@:2}" endproc
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir -p asm/include
    cp "$ROOT/Makefile" .
    cp "$ROOT"/asm/include/{macros,alias,call}.inc asm/include
    module asm/runtime/start.asm 'extern main' "$(routine _start 'call main' 'sys 60')"
    module asm/simd/kernel.asm "$(routine kernel_run ret)"
    tool
}

# tool LINE...: write the tool, with more lines after its main.
tool() {
    module asm/tool/main.asm 'extern kernel_run' "$(routine main 'jmp kernel_run')" "$@"
}

# finds CHECK MESSAGE
finds() {
    run -1 "$ROOT/tools/lint" "$1"
    contains "$output" "$2"
    same "${lines[-1]}" "lint: failed: $1"
}

@test "lint passes a clean project, with a function that only a table uses" {
    tool "$(routine handler ret)" 'section .rodata' 'offsets handler'
    run -0 "$ROOT/tools/lint" nasm structure elf
    run -1 "$ROOT/tools/lint" spelling
    contains "$output" "no check 'spelling'"
}

@test "lint fails on a warning of NASM, also in a golf entry" {
    tool 'section .rodata' 'db 256'
    finds nasm "exceeds bounds"
    tool
    mkdir asm/golf
    printf 'org 0\ndb 256\n' >asm/golf/entry.asm
    finds nasm "exceeds bounds"
}

@test "lint finds missing and wrong contracts" {
    tool 'proc bare' ret endproc '; other: do it.' 'proc renamed' ret endproc \
        '; odd: do it.' ';   returns: 1' 'proc odd' ret endproc
    sed -i 1d asm/simd/kernel.asm
    finds structure "asm/tool/main.asm:9: bare has no contract"
    contains "$output" "renamed has no contract"
    contains "$output" 'the contract of odd has the unknown field "returns"'
    contains "$output" "asm/simd/kernel.asm:1: the file does not open with its purpose"
}

@test "lint finds unused externs and functions" {
    tool 'extern _start' "$(routine idle 'jmp idle')"
    printf '; An interface.\nextern kernel_run, kernel_gone ; (x)\n' >asm/simd/kernel.inc
    finds structure "asm/tool/main.asm:9: extern _start is unused"
    contains "$output" "asm/simd/kernel.inc:2: extern kernel_gone is unused"
    contains "$output" "the function idle is unused"
    [[ $output != *kernel_run* ]]
}

@test "lint finds uses of a higher layer, or of another tool" {
    module asm/runtime/low.asm '%include "simd/kernel.inc"' "$(routine low_run 'jmp kernel_run')"
    printf '; An interface.\nextern kernel_run\n' >asm/simd/kernel.inc
    module asm/other/part.asm "$(routine part_run ret)"
    tool 'extern part_run' "$(routine borrow 'jmp part_run')"
    finds structure "asm/runtime/low.asm:3: includes simd/kernel.inc, which is not in a lower layer"
    contains "$output" "asm/runtime/low.asm: uses kernel_run of asm/simd/kernel.asm"
    contains "$output" "asm/tool/main.asm: uses part_run of asm/other/part.asm"
}

@test "lint finds a use of a higher folder of 1brc, and files that call each other" {
    module asm/1brc/plan/a.asm 'extern b_run' "$(routine a_run 'jmp b_run')"
    module asm/1brc/table/b.asm 'extern a_run' "$(routine b_run 'jmp a_run')"
    finds structure "asm/1brc/plan/a.asm: uses b_run of asm/1brc/table/b.asm"
    contains "$output" "calls form a cycle: asm/1brc/"
    [[ $output != *"uses a_run"* ]]
}

@test "lint finds a use of a format that goes past the table" {
    module asm/1brc/formats/new/split.asm "$(routine new_split ret)"
    module asm/1brc/formats/formats.asm 'extern new_split' "$(routine formats_choose 'jmp new_split')"
    module asm/1brc/detect/a.asm 'extern new_split' "$(routine a_run 'jmp new_split')"
    finds structure "detect/a.asm: uses new_split of asm/1brc/formats/new/split.asm, which is a format's own"
    [[ $output != *"formats.asm: uses"* ]]
}

@test "lint finds a write to the plan from outside its folder, also through a pointer" {
    module asm/1brc/plan/a.asm 'variable the_plan, 64' "$(routine a_run 'inc qword [the_plan]' ret)"
    module asm/1brc/table/b.asm 'extern the_plan' \
        "$(routine b_direct 'mov byte [the_plan + 8], 1' ret)" \
        "$(routine b_pointer 'lea r11, [the_plan]' 'add rdi, r11' 'or [rdi + 8], rax' ret)" \
        "$(routine b_reads 'lea rax, [the_plan]' 'cmp [rax], rdi' 'mov eax, [rax]' 'mov [rax], rdi' ret)"
    finds structure "table/b.asm: b_direct writes the_plan"
    contains "$output" "b_pointer writes the_plan"
    [[ $output != *"b_reads writes"* && $output != *"a_run writes"* ]]
}

@test "lint finds a kernel's system calls and globals" {
    module asm/simd/kernel.asm 'variable kernel_state, 8' "$(routine kernel_run 'sys 0' ret)"
    finds structure "the kernel kernel_run makes a system call"
    contains "$output" "a kernel has writable globals"
}

@test "lint finds control that falls out of a function, and code outside one" {
    tool "$(routine falls 'inc eax')" "$(routine calls 'call main')" "$(routine stops 'call halts')" \
        "$(routine halts 'sys 60')" 'dec eax'
    finds structure "control falls off the end of falls"
    contains "$output" "control falls off the end of calls"
    contains "$output" "is outside proc and endproc"
    [[ $output != *"the end of stops"* ]]
}

@test "lint finds relocations and writable code" {
    tool 'section .data' 'pointer: dq main' 'section .text' "$(routine use 'mov rax, [pointer]' ret)"
    finds elf "tool: has relocations"
    make -s build/asm/tool/main.o
    ld -N -z execstack -e main -o bad build/asm/{tool/main,simd/kernel}.o 2>/dev/null
    run -1 "$ROOT/tools/check-elf" bad "$(type -P ls)"
    contains "$output" "bad: not position-independent"
    contains "$output" "bad: has writable code"
    contains "$output" "bad: has an executable stack"
    contains "$output" "ls: not static"
}

@test "lint hands each kind of file to its linter, and fails when that does" {
    local linter
    mkdir bin tests completions
    touch lib.sh tests/a.bats tests/b.py c.py d.c e.1 completions/_f
    printf '#!/usr/bin/env bash\n' >script
    printf '#!/usr/bin/env python3\n' >program
    chmod +x script program
    for linter in shellcheck shfmt zsh flake8 mypy gcc mandoc; do
        printf '#!/bin/bash\necho "${0##*/}: ${!#}"; echo " $* "; exit 1\n' >"bin/$linter"
        chmod +x "bin/$linter"
    done
    mv bin build
    PATH=$PWD/build:$PATH
    finds shell "shellcheck: tests/a.bats"
    contains "$output" " lib.sh script tests/a.bats "
    contains "$output" "shfmt: script"
    contains "$output" "shfmt: tests/a.bats"
    contains "$output" "zsh: completions/_f"
    finds python " c.py tests/b.py program "
    same "$(grep ^mypy: <<<"$output")" $'mypy: c.py\nmypy: program'
    finds c "gcc: d.c"
    finds man "mandoc: e.1"
}

@test "lint refuses the lines of a man page that would lose text" {
    local line
    for line in '.ne files are read' "'quoted' word" '. and so on' './wcl file' \
        '.Dl find . -name x' '.Dl test ! -f x ; ls' '.Ql find . -print'; do
        { cat "$ROOT/docs/1brc-gen.1" && echo "$line"; } >page.1
        finds man 'put \& before it'
    done
    { cat "$ROOT/docs/1brc-gen.1" && printf '%s\n' '\&./wcl file' '.Dl find \&. -name x'; } >page.1
    run -0 "$ROOT/tools/lint" man
}

@test "lint refuses a cross-reference, which mandoc judges by the pages installed" {
    cp "$ROOT/docs/1brc-gen.1" .
    run -0 "$ROOT/tools/lint" man
    echo '.Xr wc 1' >>1brc-gen.1
    finds man "in place of '.Xr name 1'"
}
