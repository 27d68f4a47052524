#!/usr/bin/env bats
# The kernel checker's reach and teeth, and the instructions that each tier may use.
# tiers.bats and emulated-*.bats run the checker itself.

load ../support/helpers

OBJECTS=$ROOT/build
CHECKER=$OBJECTS/tests/support/kernels

# objects FOLDER...: the object of each source in these folders of asm.
objects() {
    local folder
    for folder; do
        find "$ROOT/asm/$folder" -name '*.asm' -printf "$OBJECTS/asm/$folder/%P\n" | sed 's/asm$/o/'
    done
}

shipped_objects() {
    objects runtime input yes wcl 1brc 1brc-gen "$@"
}

@test "every routine that asm/simd offers to the layers above has a check" {
    objects simd | xargs nm --defined-only | awk '$2 == "T" { print $3 }' | sort -u >defined
    shipped_objects | xargs nm --undefined-only | awk '{ print $2 }' | sort -u >used
    { comm -12 defined used && grep -E '_sse2$' defined; } | sort -u >kernels
    grep -qx count_bytes_avx512 kernels
    "$CHECKER/kernel-check" --list | sort >checked
    same "$(comm -23 kernels checked)" ""
}

# required_for TIER: the subsets that cpu_best_tier tests before it chooses TIER, as
# directives for the GNU assembler.
required_for() {
    sed -n "/^proc cpu_best_tier/,/TIER_${1^^}/p" "$ROOT/asm/runtime/cpu.asm" |
        grep -oE '\<E[BCD]X_\w+' | cut -d _ -f 2- | tr '[:upper:]' '[:lower:]' |
        sed -E '/osxsave/d; s/bmi1/bmi/; s/avx512_?(vbmi2|vnni|bitalg|vpopcntdq)/avx512_\1/
                s/pclmulqdq/pclmul/; s/^/.arch ./'
}

# code_of TIER: the instructions of the functions or files that are named after it. All
# else is SSE2. Branches are left out, since they would need their labels, and so is
# tzcnt, which an old CPU runs as bsf.
code_of() {
    shipped_objects simd | xargs objdump -d --no-show-raw-insn | awk -F '\t' -v wanted="$1" '
        function tier(name, otherwise) {
            return match(name, /sse2|avx2|avx512/) ? substr(name, RSTART, RLENGTH) : otherwise
        }
        / file format / { sub(/.*\//, ""); of_file = tier($0, "sse2") }
        /^[0-9a-f]+ <[^.]*>:$/ { current = tier($0, of_file) }
        current == wanted && NF == 2 && $2 !~ /^(j|call|loop|tzcnt)|nop/ { print $2 }'
}

@test "each tier uses only the instruction subsets that dispatch has checked" {
    for tier in sse2 avx2 avx512; do
        code_of $tier >code
        [[ -s code ]]
        # xgetbv belongs to xsave, and runs only once CPUID has shown OSXSAVE.
        { printf '.arch %s\n' generic64 .xsave && required_for $tier && cat code; } >$tier.s
        as -o /dev/null $tier.s
    done
    # The same test must refuse code of the next tier.
    { printf '.arch %s\n' generic64 .xsave && required_for avx2 && cat code; } >mixed.s
    run ! as -o /dev/null mixed.s
}

# verdict_on INSTRUCTION [TIER]: check a kernel that may read one byte and should return 7, and
# that ends with this instruction.
verdict_on() {
    printf '%s\n' 'global seven' 'seven: mov eax, 7' "$1" ret \
        'section .note.GNU-stack noexec' >seven.asm
    nasm -f elf64 seven.asm
    cc -o check check.o seven.c seven.o "$CHECKER/call.o" -I"$ROOT/tests/support/kernels"
    ./check "${2:-sse2}"
}

@test "the checker catches each kind of fault" {
    cc -c "$ROOT/tests/support/kernels/check.c"
    cat >seven.c <<'END'
#include "check.h"
extern kernel seven;
CHECK_TIERS(seven, seven, seven, NULL)
{
    for (unsigned placement = 0; placement < PLACEMENTS; placement++)
        expect("rax", CALL(ADDRESS(arena_place(arena_make(1), 1, 0, placement))).rax, 7);
}
END
    run -0 verdict_on 'mov cl, [rdi]'
    while IFS=: read -r fault instruction; do
        run -1 verdict_on "$instruction"
        contains "$output" "seven: FAILED: $fault"
    done <<'END'
rax is 8, not 7:inc eax
access outside:mov cl, [rdi + 1]
access outside:mov cl, [rdi - 1]
rbx changed:mov ebx, ebx
r15 changed:inc r15
rsp changed:push qword [rsp]
the direction flag:std
the caller's stack:inc qword [rsp + 16]
END
    if grep -qw avx2 /proc/cpuinfo; then
        run -1 verdict_on 'vpcmpeqb ymm9, ymm9, ymm9' avx2
        contains "$output" "vzeroupper is missing"
    fi
}
