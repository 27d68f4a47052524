#!/usr/bin/env bats
# The macros for calls and arguments: the instructions that they make, and what they refuse.

load ../support/helpers

# assemble LINE...: print the instructions of a function with these lines.
assemble() {
    printf '%s\n' '%include "include/macros.inc"' 'proc sample' "$@" endproc >sample.asm
    nasm -f elf64 -I"$ROOT/asm/" -o sample.o sample.asm || return
    objdump -d -Mintel --no-show-raw-insn sample.o |
        sed -nE 's/^ *[0-9a-f]+:\t//; T; s/ *(#.*|0 <sample>)//; s/ +/ /; p' | paste -sd ';'
}

@test "invoke places each form of argument" {
    run -0 assemble 'invoke sample, rbx, ebp, al, [rbx], byte [rbx], &[rbx + 8], 0, 2 * 3'
    same "$output" "mov rdi,rbx;mov esi,ebp;movzx edx,al;mov rcx,QWORD PTR [rbx];\
movzx r8d,BYTE PTR [rbx];lea r9,[rbx+0x8];xor r10d,r10d;mov r11d,0x6;call"
    run -0 assemble "pass rdi, esi, \"rdx\", ','"
    same "$output" "lea rdx,[rip+0x0];mov ecx,0x2c"
    run -0 assemble 'sys 9, rdi, rsi, rdx, rbx'
    same "$output" "mov r10,rbx;mov eax,0x9;syscall"
}

@test "invoke reads every argument before it overwrites one" {
    run -0 assemble 'alias first, rdi' 'invoke sample, rbx, [first + 8], sil'
    same "$output" "movzx edx,sil;mov rsi,QWORD PTR [rdi+0x8];mov rdi,rbx;call"
    for call in 'sample, rsi, rdi' 'sample, [rdx], edi, &[rsi + 1]' '[rdi], rbx'; do
        run -1 assemble "invoke $call"
        contains "$output" "an argument would be overwritten before it is read"
    done
}

@test "save names the free registers, and receives arguments" {
    run -0 assemble 'alias fixed, rbp' 'save self=rdi, fixed, count=edx' 'inc count.b' restore
    same "$output" "push rbx;push rbp;push r12;mov rbx,rdi;mov r12d,edx;inc r12b;pop r12;pop rbp;pop rbx"
    run -1 assemble 'save a, b, c, d, e, f, g'
    contains "$output" "no register is left for g"
}
