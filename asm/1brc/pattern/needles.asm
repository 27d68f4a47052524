; Choosing the literals to search for before a pattern is tried. Every match must have one of them,
; and they should be as rare as can be. In (\S+) (?:port|Port) \d+ they are "port" and "Port".
;
; What a match has before its needle is made of certain bytes, here \S and the space. So it
; starts after the last other byte that comes before the text's first needle.

%include "include/macros.inc"
%include "1brc/pattern/program.inc"

; Only so many literals are looked at, so that a set of them is a word.
CANDIDATES equ 64

; A byte's rarity is about how many bits it carries in a log.
GREATEST_RARITY equ 8
; A needle costs its odds of matching at a place, out of 2 to this power, and one search.
ODDS_BITS   equ NEEDLE_PROBES * GREATEST_RARITY
SEARCH_COST equ 1 << ODDS_BITS - 12
WORTH_IT    equ (1 << ODDS_BITS - 5) + SEARCH_COST

variable needles_literals, CANDIDATES * 8 ; instruction*

section .rodata
; After each small number, the bytes that have that rarity.
needles_common: db 3, " ", 4, "etaoinsr012", 5, 'lcdphum3456789./:-"', 6, "fgbywv,=_", TAB
                db 7, "kxjqz()[]", 0

; needles_rarity: estimate how rare a byte is.
;   in:    edi = the byte
;   out:   eax = its rarity
;   keeps: all but that, rcx and r11
proc needles_rarity
    mov     eax, 3                      ; a script has few first bytes
    cmp     edi, 0xc0
    jae     .done
    mov     eax, 5
    cmp     edi, FIRST_WIDE
    jae     .done
    lea     r11, [needles_common]
.next_byte:
    movzx   ecx, byte [r11]
    inc     r11
    jrcxz   .rare
    cmp     ecx, GREATEST_RARITY
    cmovb   eax, ecx
    jb      .next_byte
    cmp     ecx, edi
    jne     .next_byte
.done:
    ret

.rare:
    mov     eax, GREATEST_RARITY
    ret
endproc

; needles_probe: choose the bytes that stand for a literal. Its .value becomes its cost.
;   in:    rdi = instruction*
proc needles_probe
    alias   index,  rsi
    alias   best,   rdx                 ; a short literal has its last choice again
    alias   rarity, r8
    alias   taken,  r9
    alias   total,  r10
    save    self=rdi, probe
    mov     eax, [self + instruction.length]
    mov     [self + instruction.needle + needle.length], eax
    xor     taken.d, taken.d
    xor     total.d, total.d
    xor     probe.d, probe.d
.next_probe:
    xor     rarity.d, rarity.d
    xor     index.d, index.d
.next_byte:
    bt      taken.d, index.d
    jc      .advance
    invoke  needles_rarity, byte [self + instruction.bytes + index]

    ; Neighbours go together, so of equal bytes the first probe takes the first, and others the last.
    cmp     probe.d, 1
    mov     ecx, eax
    sbb     ecx, rarity.d
    jb      .advance
    mov     rarity.d, eax
    mov     best.d, index.d
.advance:
    inc     index
    cmp     index, [self + instruction.length]
    jb      .next_byte
    bts     taken.d, best.d
    add     total.d, rarity.d
    mov     [self + instruction.needle + needle.offsets + probe * 4], best.d
    movzx   eax, byte [self + instruction.folds + best]
    imul    eax, 0x01010101
    mov     [self + instruction.needle + needle.folds + probe * 4], eax
    movzx   eax, byte [self + instruction.bytes + best]
    imul    eax, 0x01010101
    mov     [self + instruction.needle + needle.values + probe * 4], eax
    inc     probe.d
    cmp     probe.d, NEEDLE_PROBES
    jb      .next_probe

    mov     ecx, total.d
    mov     eax, 1 << ODDS_BITS
    shr     eax, cl
    add     eax, SEARCH_COST
    mov     [self + instruction.value], rax
    restore
    ret
endproc

; needles_cost: add up the costs of some literals.
;   in:    rdi = a bit for each
;   out:   rax = the sum; -1 if there are none, or too many
;   keeps: all but that, rcx, rdx, rdi and r11
proc needles_cost
    xor     eax, eax
    mov     edx, PATTERN_MAX_NEEDLES
    lea     r11, [needles_literals]
.next_literal:
    bsf     rcx, rdi
    jz      .summed
    btr     rdi, rcx
    mov     rcx, [r11 + rcx * 8]
    add     rax, [rcx + instruction.value]
    dec     edx
    jns     .next_literal
    xor     eax, eax
.summed:
    cmp     rax, 1
    sbb     rax, 0
    ret
endproc

; needles_require: give each instruction the cheapest literals of which a match from there must
; have one. A jump backwards adds nothing, since the loop is left by the way forwards.
;   in:    rdi, rsi = the start and end of the program
proc needles_require
    alias   required, r8
    save    program=rdi, current=rsi, count
    xor     count.d, count.d
    sub     current, instruction_size   ; OP_MATCH requires none
    jmp     .check_start
.previous_instruction:
    mov     required, [current + instruction.required]
    sub     current, instruction_size
    mov     rax, [current + instruction.target]
    cmp     rax, current
    ja      .fork
    cmp     byte [current + instruction.op], OP_LITERAL
    jne     .store
    cmp     count.d, CANDIDATES
    je      .store
    invoke  needles_cost, required
    cmp     rax, [current + instruction.value]
    jb      .store
    lea     rax, [needles_literals]
    mov     [rax + count * 8], current
    xor     required.d, required.d
    bts     required, count
    inc     count.d
.store:
    mov     [current + instruction.required], required
.check_start:
    cmp     current, program
    ja      .previous_instruction
    restore
    ret

.fork:
    mov     rax, [rax + instruction.required]
    cmp     byte [current + instruction.op], OP_JUMP
    cmove   required, rax
    test    required, required
    jz      .store
    or      required, rax
    test    rax, rax
    cmovz   required, rax
    jmp     .store
endproc

; needles_choose: give a pattern its needles, if any are worth the search.
;   in:    rdi = pattern*; rsi = the end of its fast program, which has been studied
proc needles_choose
    save    self=rdi, limit=rsi, chosen
    invoke  needles_require, [self + pattern.program], limit
    mov     rax, [self + pattern.program]
    mov     chosen, [rax + instruction.required]
    invoke  needles_cost, chosen
    cmp     rax, WORTH_IT
    ja      .done
    lea     rdx, [needles_literals]
.next_needle:
    bsf     rcx, chosen
    mov     rax, [rdx + rcx * 8]
    mov     byte [rax + instruction.is_needle], 1
    add     rax, instruction.needle
    mov     rsi, [self + pattern.needle_count]
    inc     qword [self + pattern.needle_count]
    mov     [self + pattern.needles + rsi * 8], rax
    btr     chosen, rcx
    test    chosen, chosen
    jnz     .next_needle
    invoke  needles_find_barriers, self, limit
.done:
    restore
    ret
endproc

; needles_find_barriers: find the bytes that a match cannot have before its first needle.
;   in:    as needles_choose
proc needles_find_barriers
    alias   self,    rdi
    alias   limit,   rsi
    alias   current, r8
    mov     current, [self + pattern.program]
    mov     byte [current + instruction.is_reached], 1
    pcmpeqb xmm0, xmm0
    movdqu  [self + pattern.barriers], xmm0
    movdqu  [self + pattern.barriers + 16], xmm0
.next_instruction:
    mov     al, [current + instruction.is_reached]
    cmp     al, [current + instruction.is_needle]
    jbe     .advance
    mov     rax, [current + instruction.target]
    test    rax, rax
    jz      .has_no_target
    mov     byte [rax + instruction.is_reached], 1
.has_no_target:
    movzx   eax, byte [current + instruction.op]
    cmp     eax, OP_JUMP
    je      .advance
    mov     byte [current + instruction_size + instruction.is_reached], 1
    cmp     eax, OP_MATCH
    jae     .advance
    mov     byte [self + pattern.has_lead], 1
    cmp     eax, OP_LITERAL
    je      .literal
    mov     rax, [current + instruction.value]
    %assign at 0
    %rep    BYTE_SET_SIZE / 16
        movdqu  xmm0, [rax + class.firsts + at]
        movdqu  xmm1, [self + pattern.barriers + at]
        pandn   xmm0, xmm1
        movdqu  [self + pattern.barriers + at], xmm0
        %assign at at + 16
    %endrep
.advance:
    add     current, instruction_size
    cmp     current, limit
    jb      .next_instruction
    ret

.literal:
    mov     rcx, [current + instruction.length]
.next_byte:
    movzx   eax, byte [current + instruction.bytes + rcx - 1]
    btr     [self + pattern.barriers], eax
    xor     al, [current + instruction.folds + rcx - 1]
    btr     [self + pattern.barriers], eax
    loop    .next_byte
    jmp     .advance
endproc
