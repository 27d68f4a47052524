; Matching as Perl does: take the preferred way, and on failure go back to the last choice.
;
; That remembers nothing, and so could take exponential time. But each choice, and each stretch of
; a run, is paid for from a credit that follows the text's size. When the credit or the room for
; choices is spent, the automaton and lockstep.asm take the text over.

%include "include/macros.inc"
%include "1brc/pattern/program.inc"

SPARE_BYTES  equ 16                     ; a text has credit for so many more
FAIR_STEPS   equ 2                      ; for each byte; beyond them, an automaton would pay
MOST_EXCESS  equ 50_000                 ; what one text may take beyond them
STRETCH_BITS equ 4                      ; a run pays one step for 2 to this power bytes
CONTINUES    equ -64                    ; as signed bytes, those that continue a character are less

; What is left to try.
struc choice
    .resume: resq 1                     ; a label of pattern_match
    .where:  resq 1                     ; instruction*, or the end of a group to restore
    .low:    resq 1                     ; the place there; of a run, its shortest end
    .high:   resq 1                     ; and its longest
endstruc

%macro list_handler 3
    offsets pattern_match.%2
%endmacro
constant backtrack_handlers, 4
    each_op list_handler

; go_on: run the next instruction.
%macro go_on 0
    add     now, instruction_size
    jmp     [now + instruction.run]
%endmacro

; keep_choice LABEL: push the choice at `top`, which is filled in. Clobbers rax.
%macro keep_choice 1
    lea     rax, [%1]
    mov     [top + choice.resume], rax
    add     top, choice_size
    lea     rax, [self + matcher.choices + BACKTRACK_ROOM]
    cmp     top, rax
    je      .give_up
%endmacro

; measure_run: find the ends that the run at hand may have, from rcx to rax, or fail.
%macro measure_run 0
    mov     esi, [now + instruction.most]
    add     rsi, cursor
    cmp     rsi, limit
    cmova   rsi, limit
    invoke  [now + instruction.measure], cursor, rsi, [now + instruction.stops]
    cmp     byte [rax], 0
    jns     %%measured
    mov     ecx, [now + instruction.most]
    add     rcx, cursor
    sub     rcx, rax
    invoke  class_extend, [now + instruction.value], rax, limit, rcx
%%measured:
    mov     rcx, rax
    sub     rcx, cursor
    shr     rcx, STRETCH_BITS
    sub     credit, rcx
    js      .give_up
    mov     ecx, [now + instruction.least]
    add     rcx, cursor
    cmp     rax, rcx
    jb      .fail
%endmacro

; seek_end FROM, TO: search those places, both included, for one where the run's sequel fits.
; Leaves rsi after the last place that was looked at.
%macro seek_end 2
    mov     rsi, limit
    sub     rsi, [now + instruction.length]
    cmp     rsi, %2
    cmova   rsi, %2
    invoke  [now + instruction.seek], %1, &[rsi + 1], [now + instruction.sought]
%endmacro

; pattern_match: find the first match in a text, and fill in matcher.groups.
;   in:    rdi = matcher*; rsi = pattern*; rdx = the text; rcx = its size; r8 = its place, or 0
;   out:   eax = 1 if there is one, else 0
;   fails: with a message, without memory
;   reads: SEEK_PADDING on both sides of the text
proc pattern_match
    alias   now, rbp                    ; instruction*
    alias   top, r14                    ; the first free choice
    save    self=rdi, now, cursor=rdx, limit, top, credit
    lea     limit, [cursor + rcx]
    mov     [self + matcher.text], cursor
    mov     [self + matcher.limit], limit
    mov     [self + matcher.pattern], rsi
    lea     credit, [rcx + SPARE_BYTES]
    imul    credit, [rsi + pattern.allowance]
    imul    rcx, FAIR_STEPS
    lea     rax, [rcx + MOST_EXCESS]
    cmp     credit, rax
    cmova   credit, rax
    sub     rcx, credit
    sub     [self + matcher.excess], rcx
    mov     now, [rsi + pattern.program]
    cmp     byte [rsi + pattern.has_optional], 0
    jne     .clear_groups
.cleared:
    cmp     byte [rsi + pattern.is_anchored], 0
    jne     .attempt
    and     r8d, SURE_MATCH - 1
    add     cursor, r8
    cmp     byte [rsi + pattern.has_lead], 0
    je      .seek_start
    invoke  [the_seekers + seekers.set_last], rdx, cursor, &[rsi + pattern.barriers]
    lea     cursor, [rax + 1]
    test    rax, rax
    cmovz   cursor, [self + matcher.text]
.seek_start:
    cmp     cursor, limit
    jae     .start_at_end
    movzx   eax, byte [cursor]
    is_member now + instruction.firsts, eax
    jnc     .skip
.may_start:
    cmp     byte [cursor], CONTINUES
    jl      .check_start
.attempt:
    mov     [self + matcher.groups + span.start], cursor
    lea     rax, [.next_start]
    mov     [self + matcher.choices + choice.resume], rax
    lea     top, [self + matcher.choices + choice_size]
    jmp     [now + instruction.run]

.literal:
    mov     rax, [now + instruction.length]
    add     rax, cursor
    cmp     rax, limit
    ja      .fail
    movdqu  xmm0, [cursor]
    por     xmm0, [now + instruction.folds]
    pcmpeqb xmm0, [now + instruction.bytes]
    pmovmskb ecx, xmm0
    cmp     ecx, (1 << LITERAL_SIZE) - 1
    jne     .fail
    mov     cursor, rax
    go_on

.class:
    cmp     cursor, limit
    je      .fail
    movzx   eax, byte [cursor]
    is_member now + instruction.firsts, eax
    jnc     .fail
    test    al, al
    js      .wide_class
    inc     cursor
    go_on

.whole_run:
    measure_run
    mov     cursor, rax
    go_on

.mark:
    mov     rax, [now + instruction.value]
    mov     [self + matcher.groups + rax], cursor
    go_on

.match:
    mov     [self + matcher.groups + span.end], cursor
    sub     [self + matcher.excess], credit
    mov     eax, 1
    restore
    ret

.fail:
    sub     top, choice_size
    jmp     [top + choice.resume]

    ; Runs.
.greedy:
    measure_run
    mov     [top + choice.where], now
    mov     [top + choice.low], rcx
    mov     cursor, rax
    cmp     byte [now + instruction_size + instruction.may_end], 0
    je      .shorten
    cmp     cursor, limit
    je      .shortened
.shorten:
    seek_end [top + choice.low], cursor
    test    rax, rax
    jz      .fail
    mov     cursor, rax
    cmp     byte [cursor], CONTINUES
    jl      .check_shortened
.shortened:
    mov     [top + choice.high], cursor
    keep_choice .shorten_again
    go_on
.check_shortened:
    invoke  character_is_cut, self, cursor
    jnc     .shortened
    mov     [top + choice.high], cursor
.shorten_again:
    mov     now, [top + choice.where]
    mov     cursor, [top + choice.high]
    dec     cursor
    dec     credit
    jns     .shorten
    jmp     .give_up

.lazy:
    measure_run
    mov     [top + choice.where], now
    mov     [top + choice.high], rax
    mov     cursor, rcx
.lengthen:
    seek_end cursor, [top + choice.high]
    cmp     rax, rsi
    je      .lengthen_to_end
    mov     cursor, rax
    cmp     byte [cursor], CONTINUES
    jl      .check_lengthened
.lengthened:
    mov     [top + choice.low], cursor
    keep_choice .lengthen_again
    go_on
.lengthen_to_end:
    cmp     byte [now + instruction_size + instruction.may_end], 0
    je      .fail
    cmp     limit, [top + choice.high]
    jne     .fail
    mov     cursor, limit
    go_on
.check_lengthened:
    invoke  character_is_cut, self, cursor
    jnc     .lengthened
    mov     [top + choice.low], cursor
.lengthen_again:
    mov     now, [top + choice.where]
    mov     cursor, [top + choice.low]
    inc     cursor
    dec     credit
    jns     .lengthen
    jmp     .give_up

    ; Choices. The second way, in rdx, is kept only if both fit the next byte.
.try_target:
    lea     rdx, [now + instruction_size]
    mov     now, [now + instruction.target]
    jmp     .choose
.try_next:
    mov     rdx, [now + instruction.target]
    add     now, instruction_size
.choose:
    dec     credit
    js      .give_up
    movzx   ecx, byte [cursor]
    mov     eax, AT_END
    cmp     cursor, limit
    cmove   ecx, eax
    is_member rdx + instruction.firsts, ecx
    jnc     .chosen
    is_member now + instruction.firsts, ecx
    cmovnc  now, rdx
    jnc     .chosen
    mov     [top + choice.where], rdx
    mov     [top + choice.low], cursor
    keep_choice .second_way
.chosen:
    jmp     [now + instruction.run]
.second_way:
    mov     now, [top + choice.where]
    mov     cursor, [top + choice.low]
    jmp     [now + instruction.run]

.leave:
    mov     rax, [now + instruction.value]
    cmp     cursor, [self + matcher.groups + rax]
    jne     .holds
.jump:
    mov     now, [now + instruction.target]
    jmp     [now + instruction.run]

.save:
    mov     rax, [now + instruction.value]
    mov     rcx, [self + matcher.groups + rax]
    mov     [self + matcher.groups + rax], cursor
    mov     [top + choice.where], rax
    mov     [top + choice.low], rcx
    keep_choice .undo
    go_on
.undo:
    mov     rax, [top + choice.where]
    mov     rcx, [top + choice.low]
    mov     [self + matcher.groups + rax], rcx
    jmp     .fail

    ; Places.
.start:
    cmp     cursor, [self + matcher.text]
    jne     .fail
    go_on
.line_end:
    lea     rax, [cursor + 1]
    cmp     rax, limit
    jne     .end
    cmp     byte [cursor], LF
    je      .holds
.end:
    cmp     cursor, limit
    jne     .fail
.holds:
    go_on
.boundary:
.inside:
    invoke  character_is_edge, self, cursor
    add     al, [now + instruction.op]
    cmp     al, OP_INSIDE
    jne     .fail
    go_on

.wide_class:
    invoke  character_read, cursor, limit
    mov     cursor, rdx
    invoke  class_has, [now + instruction.value], eax
    jnc     .fail
    go_on

    ; A later start within a leading run could only try the same ends again.
.next_start:
    mov     rax, [self + matcher.pattern]
    cmp     byte [rax + pattern.is_anchored], 0
    jne     .no_match
    mov     now, [rax + pattern.program]
    mov     cursor, [self + matcher.groups + span.start]
    mov     rdx, [rax + pattern.leading_run]
    test    rdx, rdx
    jz      .later_start
    invoke  [the_seekers + seekers.set_first], cursor, limit, &[rdx + class.stops]
    mov     cursor, rax
.later_start:
    inc     cursor
.skip:
    cmp     cursor, limit
    ja      .no_match
    invoke  [the_seekers + seekers.set_first], cursor, limit, &[now + instruction.firsts]
    mov     cursor, rax
    cmp     cursor, limit
    jb      .may_start
.start_at_end:
    cmp     byte [now + instruction.may_end], 0
    jne     .attempt
.no_match:
    sub     [self + matcher.excess], credit
    xor     eax, eax
    restore
    ret
.check_start:
    invoke  character_is_cut, self, cursor
    jnc     .attempt
    jmp     .later_start

.clear_groups:
    imul    eax, [rsi + pattern.group_count], span_size
    pxor    xmm0, xmm0
.next_group:
    movdqu  [self + matcher.groups + rax], xmm0
    sub     eax, span_size
    jnz     .next_group
    jmp     .cleared

.give_up:
    pass    self
    restore
    jmp     sift_take_over
endproc
