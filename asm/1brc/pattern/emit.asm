; Writing a tree as a program. For ab(?:cd)*?\d{2,}:
;
;       fast                        plain
;       literal ab                  character a, character b
;       try_target 2                try_target 2
;   1:  literal cd              1:  character c, character d
;       try_next 1                  try_next 1
;   2:  greedy \d, 2 or more    2:  class \d
;       match                   3:  class \d
;                                   try_target 3
;                                   match
;
; The jumps to a place that is yet to come form a chain, through their targets.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/pattern/syntax.inc"

variable emit_cursor, 8
variable emit_count, 8
variable emit_pattern, 8
variable emit_literal, 8                ; the last instruction*, if further characters may join it
variable emit_optional, 8               ; the choices and repeats around the node at hand
variable emit_loops, 8                  ; and of those, the ones that have OP_ENTER
variable emit_is_fast, 1, 1

section .rodata
align 4, db 0
emit_routines:                          ; for each kind of node
    offsets emit_character, emit_single, emit_sequence, emit_choice, emit_group, emit_repeat

; emit_program: write a program.
;   in:    rdi = node*; rsi = pattern*; edx = 1 for the fast one, else 0
;   out:   rax = its first instruction*; rdx = their count
;   fails: with a message, without memory
proc emit_program
    save    tree=rdi, program
    mov     [emit_pattern], rsi
    mov     [emit_is_fast], dl
    imul    rdi, [tree + node.steps], instruction_size
    invoke  memory_take, &[rdi + instruction_size]
    mov     program, rax
    mov     [emit_cursor], rax
    mov     qword [emit_count], 0
    invoke  emit_node, tree
    invoke  emit_instruction, OP_MATCH, 0, 0
    mov     rax, program
    mov     rdx, [emit_count]
    restore
    ret
endproc

; emit_node: write a node of any kind.
;   in:    rdi = node*
proc emit_node
    movzx   eax, byte [rdi + node.kind]
    offset_at rcx, emit_routines, rax
    jmp     rcx
endproc

; emit_instruction: append an instruction.
;   in:    edi = its OP; rsi = its value; rdx = its target, or the chain that it joins
;   out:   rax = instruction*
;   keeps: all but that and r11
proc emit_instruction
    mov     rax, [emit_cursor]
    add     qword [emit_cursor], instruction_size
    mov     r11, [emit_count]
    inc     qword [emit_count]
    mov     [rax + instruction.number], r11d
    mov     [rax + instruction.op], dil
    mov     [rax + instruction.value], rsi
    mov     [rax + instruction.target], rdx
    mov     qword [emit_literal], 0
    ret
endproc

; emit_label: let a chain of jumps lead to the next instruction.
;   in:    rdi = the last of them, or 0
;   out:   rax = that instruction*
proc emit_label
    mov     qword [emit_literal], 0
    mov     rax, [emit_cursor]
.next_jump:
    test    rdi, rdi
    jz      .done
    mov     rcx, [rdi + instruction.target]
    mov     [rdi + instruction.target], rax
    mov     rdi, rcx
    jmp     .next_jump
.done:
    ret
endproc

; emit_character: write a character, or add its UTF-8 to a literal.
;   in:    rdi = node*
proc emit_character
    alias   bytes, r8
    alias   count, r9
    alias   fold,  r10
    mov     rsi, [rdi + node.value]
    movzx   fold.d, byte [rdi + node.fold]
    cmp     byte [emit_is_fast], 0
    jne     .encode
    invoke  emit_instruction, OP_CHARACTER, rsi, 0
    mov     [rax + instruction.folds], fold.b
    ret

    ; Each further byte takes six bits of the character, and one from the room in the first.
.encode:
    xor     bytes.d, bytes.d
    mov     count.d, 1
    cmp     esi, FIRST_WIDE
    jb      .encoded
    mov     edx, -0x40
.next_byte:
    mov     eax, esi
    and     eax, 0x3f
    lea     bytes.d, [bytes + rax + 0x80]
    shl     bytes.d, 8
    inc     count.d
    shr     esi, 6
    sar     edx, 1
    test    esi, edx
    jnz     .next_byte
    lea     esi, [rsi + rdx * 2]
.encoded:
    mov     bytes.b, sil

    mov     rax, [emit_literal]
    test    rax, rax
    jz      .new_literal
    mov     rcx, [rax + instruction.length]
    add     rcx, count
    cmp     rcx, LITERAL_SIZE
    jbe     .append
.new_literal:
    invoke  emit_instruction, OP_LITERAL, 0, 0
    mov     [emit_literal], rax
    pcmpeqb xmm0, xmm0
    movdqa  [rax + instruction.bytes], xmm0
    movdqa  [rax + instruction.folds], xmm0
.append:
    mov     rcx, [rax + instruction.length]
    inc     qword [rax + instruction.length]
    mov     [rax + instruction.bytes + rcx], bytes.b
    mov     [rax + instruction.folds + rcx], fold.b
    shr     bytes.d, 8
    dec     count.d
    jnz     .append
    ret
endproc

; emit_single: write a node that is one instruction.
;   in:    rdi = node*
proc emit_single
    pass    byte [rdi + node.op], [rdi + node.value], 0
    jmp     emit_instruction
endproc

; emit_sequence: write one node after the other.
;   in:    rdi = node*
proc emit_sequence
    save    current
    mov     current, [rdi + node.child]
    jmp     .check_end
.next_node:
    invoke  emit_node, current
    mov     current, [current + node.next]
.check_end:
    test    current, current
    jnz     .next_node
    restore
    ret
endproc

; emit_choice: write alternatives.
;   in:    rdi = node*
proc emit_choice
    save    current, exits, fork
    inc     qword [emit_optional]
    mov     current, [rdi + node.child]
    xor     exits.d, exits.d
.next_branch:
    invoke  emit_instruction, OP_TRY_NEXT, 0, 0
    mov     fork, rax
    invoke  emit_node, current
    invoke  emit_instruction, OP_JUMP, 0, exits
    mov     exits, rax
    invoke  emit_label, fork
    mov     current, [current + node.next]
    cmp     qword [current + node.next], 0
    jne     .next_branch
    invoke  emit_node, current
    dec     qword [emit_optional]
    pass    exits
    restore
    jmp     emit_label
endproc

; emit_group: write a group.
;   in:    rdi = node*
proc emit_group
    save    self=rdi, op, offset
    imul    offset, [self + node.value], span_size
    mov     op.d, OP_MARK
    cmp     qword [emit_optional], 0
    je      .write
    mov     op.d, OP_SAVE
    mov     rax, [emit_pattern]
    mov     byte [rax + pattern.has_optional], 1
.write:
    invoke  emit_instruction, op.d, &[offset + span.start], 0
    invoke  emit_node, [self + node.child]
    pass    op.d, &[offset + span.end], 0
    restore
    jmp     emit_instruction
endproc

; emit_run: write a repeat of a class as a run.
;   in:    rdi = node*
proc emit_run
    alias   self,    r8
    alias   least,   r9
    alias   most,    r10
    alias   members, rsi                ; class*
    mov     self, rdi
    mov     least.d, [self + node.least]
    mov     most.d, [self + node.most]
    mov     members, [self + node.child]
    mov     members, [members + node.value]
    cmp     byte [members + class.is_wide], 0
    je      .write

    ; Its least is counted in bytes. It ends between characters, so one byte means one character.
.next_character:
    cmp     least.d, 1
    jbe     .write
    invoke  emit_instruction, OP_CLASS, members, 0
    dec     least.d
    cmp     most.d, UNBOUNDED
    je      .next_character
    dec     most.d
    jmp     .next_character
.write:
    movzx   edi, byte [self + node.is_lazy]
    invoke  emit_instruction, &[rdi + OP_GREEDY], members, 0
    mov     [rax + instruction.least], least.d
    mov     [rax + instruction.most], most.d
    lea     rcx, [members + class.stops]
    lea     rdx, [members + class.pauses]
    cmp     most.d, UNBOUNDED
    cmovne  rcx, rdx
    mov     [rax + instruction.stops], rcx
    ret
endproc

; emit_repeat: write a copy of the body for each round. Without a bound, the last is a loop.
;   in:    rdi = node*
proc emit_repeat
    cmp     byte [emit_is_fast], 0
    je      .copy
    cmp     dword [rdi + node.most], 1
    jbe     .copy
    mov     rax, [rdi + node.child]
    cmp     byte [rax + node.op], OP_CLASS
    je      emit_run
.copy:
    save    self=rdi, round, exits, top
    inc     qword [emit_optional]
    xor     exits.d, exits.d
    xor     round.d, round.d
.next_round:
    inc     round.d
    cmp     round.d, [self + node.most]
    ja      .leave
    cmp     round.d, [self + node.least]
    jb      .needed
    je      .may_be_last
    movzx   edi, byte [self + node.is_lazy]
    invoke  emit_instruction, &[rdi + OP_TRY_NEXT], 0, exits
    mov     exits, rax
.may_be_last:
    cmp     round.d, [self + node.most]
    je      .needed
    invoke  emit_label, 0
    mov     top, rax
    invoke  emit_round, [self + node.child], exits
    mov     exits, rax
    cmp     dword [self + node.most], UNBOUNDED
    jne     .next_round
    mov     edi, OP_TRY_TARGET
    sub     dil, [self + node.is_lazy]
    invoke  emit_instruction, edi, 0, top
.leave:
    dec     qword [emit_optional]
    invoke  emit_label, exits
    restore
    ret

.needed:
    invoke  emit_node, [self + node.child]
    jmp     .next_round
endproc

; emit_round: write a round that further ones may follow, unless it was empty.
;   in:    rdi = the body's node*; rsi = the chain of the repeat's exits
;   out:   rax = that chain
proc emit_round
    save    body=rdi, exits=rsi, offset
    cmp     byte [body + node.takes_text], 0
    je      .may_be_empty
    call    emit_node
    mov     rax, exits
    restore
    ret

.may_be_empty:
    mov     rax, [emit_loops]
    lea     offset, [rax * 8 + (PATTERN_MAX_GROUPS + 1) * span_size]
    inc     rax
    mov     [emit_loops], rax
    mov     rcx, [emit_pattern]
    cmp     rax, [rcx + pattern.loop_depth]
    jbe     .write
    mov     [rcx + pattern.loop_depth], rax
.write:
    invoke  emit_instruction, OP_ENTER, offset, 0
    invoke  emit_node, body
    dec     qword [emit_loops]
    pass    OP_LEAVE, offset, exits
    restore
    jmp     emit_instruction
endproc
