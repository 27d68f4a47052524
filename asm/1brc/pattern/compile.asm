; Compiling a pattern.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "runtime/memory.inc"
%include "runtime/text.inc"
%include "1brc/pattern/syntax.inc"

; A byte of a pattern makes at most so many nodes, as the | of a choice and its empty sequence do.
NODES_PER_BYTE equ 3
; For each byte of a text, backtracking may take so many steps, and one for every two instructions.
LEAST_ALLOWANCE equ 4

%macro list_kernels 1
    offsets seek_set_first_%1, seek_set_last_%1, seek_needle_first_%1, seek_needle_last_%1
    offsets seek_needle_each_%1
%endmacro

section .rodata
align 4, db 0
compile_kernels:                        ; for each tier, in the order of `seekers`
    list_kernels sse2
    list_kernels avx2
    list_kernels avx512

; pattern_compile: compile a pattern. The CPU's tier has been chosen.
;   in:    rdi = a string, with 8 zeros after it; rsi = the option that it belongs to, a string;
;          edx = 1 if its groups capture, else 0
;   out:   rax = pattern*
;   fails: with a usage error; with a message, without memory
proc pattern_compile
    save    self, tree, size, room
    mov     [the_parser + parser.text], rdi
    mov     [the_parser + parser.cursor], rdi
    mov     [the_parser + parser.option], rsi
    mov     [the_parser + parser.captures], dl
    mov     qword [the_parser + parser.depth], 0
    call    text_length
    add     rdi, rax
    mov     [the_parser + parser.end], rdi
    cmp     rax, PATTERN_MAX_SIZE
    ja      .too_long
    lea     size, [rax + 1]
    invoke  memory_take, pattern_size
    mov     self, rax
    mov     [the_parser + parser.pattern], rax
    mov     cl, [the_parser + parser.captures]
    mov     [self + pattern.captures], cl

    imul    tree, size, NODES_PER_BYTE * node_size
    lea     size, [tree + size * range_size + FOLDED_RANGES * range_size]
    invoke  memory_take, size
    mov     room, rax
    mov     [the_parser + parser.next_node], rax
    add     rax, tree
    mov     [the_parser + parser.ranges], rax
    call    parse_pattern
    mov     tree, rax

    invoke  emit_program, tree, self, 0
    mov     [self + pattern.plain_program], rax
    mov     [self + pattern.plain_count], rdx
    invoke  lockstep_reserve, self
    cmp     rax, PATTERN_MAX_STATES
    ja      .too_large
    invoke  compile_fast, tree, self
    invoke  memory_release, room, size
    mov     rax, self
    restore
    ret

.too_long:
    mov     rax, [the_parser + parser.text]
    add     rax, PATTERN_MAX_SIZE
    refuse  rax, "too large: a pattern may have 65,536 bytes"
.too_large:
    refuse  [the_parser + parser.text], "too large for its number of groups and nested loops"
endproc

; pattern_is_valid: tell whether a test's pattern would compile.
;   in:    rdi = a string, with 8 zeros after it
;   out:   eax = 1 or 0
;   fails: with a message, without memory
proc pattern_is_valid
    save    rbx, rbp, r12, r13, r14, r15 ; a fault returns here from any depth
    lea     rax, [rsp - 8]
    mov     [the_parser + parser.trial], rax
    invoke  pattern_compile, rdi, 0, 0
    mov     qword [the_parser + parser.trial], 0
    test    rax, rax
    setnz   al
    movzx   eax, al
    restore
    ret
endproc

; compile_fast: make a pattern's fast program.
;   in:    rdi = node*; rsi = pattern*
;   fails: with a message, without memory
proc compile_fast
    save    self=rsi, limit
    invoke  emit_program, rdi, self, 1
    mov     [self + pattern.program], rax
    imul    limit, rdx, instruction_size
    add     limit, rax
    shr     edx, 1
    add     edx, LEAST_ALLOWANCE
    mov     [self + pattern.allowance], rdx

    call    cpu_tier
    imul    edx, eax, seekers_size / 8
    lea     rdi, [the_seekers]
    mov     ecx, seekers_size / 8
.next_kernel:
    offset_at rax, compile_kernels, rdx
    stosq
    inc     edx
    loop    .next_kernel

    invoke  study_program, self, limit
    invoke  needles_choose, self, limit
.link:
    sub     limit, instruction_size
    movzx   ecx, byte [limit + instruction.op]
    offset_at rax, backtrack_handlers, rcx
    mov     [limit + instruction.run], rax
    cmp     limit, [self + pattern.program]
    ja      .link
    restore
    ret
endproc
