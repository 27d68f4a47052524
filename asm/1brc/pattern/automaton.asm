; A deterministic automaton, for a pattern with which backtracking has proved slow, such as a list
; of hundreds of words. It tells whether a text matches by one look-up for each byte.
;
; A state is a set of ways of lockstep.asm, without their order or their groups. States and moves
; are made when a text first needs them. Once the room is full, such a text is left to backtracking.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/pattern/program.inc"

ROOM equ 8 * MIB

; A state is known by its offset in the room. These stand in its place.
MOVE_UNKNOWN equ 0
MOVE_FAILS   equ 1
MOVE_MATCHES equ 2

; A set has a bit for each instruction, after a word with these.
AT_START   equ 1
AFTER_WORD equ 2

struc state
    .moves: resd AT_END + 2             ; for each byte, and the end; never known beyond ASCII
    .flags: resq 1
    .ways:
endstruc

; The moves for other characters are cached.
struc wide_move
    .from:      resd 1
    .character: resd 1
    .to:        resq 1
endstruc
WIDE_MOVES equ 4096

SLOTS equ 16384
%if SLOTS * state_size < 2 * ROOM
    %error half of the slots must stay free
%endif
HASH_FACTOR equ 0x61c88647

; The first three states have no way: no match is under way there.
struc room
    .state_bytes: resq 1
    .used:        resq 1
    .last_idle:   resq 1
    .slots:       resd SLOTS            ; a hash table of the states
    .wide_moves:  resb WIDE_MOVES * wide_move_size
    .states:
endstruc

; automaton_open: begin an automaton.
;   in:    rdi = pattern*
;   out:   rax = it, or 0 without memory
proc automaton_open
    save    wanted=rdi, self, flags
    invoke  memory_try, ROOM
    mov     self, rax
    test    rax, rax
    jz      .done
    mov     rax, [wanted + pattern.plain_count]
    shr     rax, 6
    lea     rax, [rax * 8 + 8 + state_size]
    mov     [self + room.state_bytes], rax
    mov     qword [self + room.used], room.states
    mov     flags.d, AT_START | AFTER_WORD << 8
.next_idle:
    mov     rax, [self + room.used]
    mov     [self + room.last_idle], rax
    mov     [self + rax + state.flags], flags.b
    invoke  automaton_intern, self
    test    flags.d, flags.d
    jz      .done
    shr     flags.d, 8
    jmp     .next_idle
.done:
    mov     rax, self
    restore
    ret
endproc

; automaton_intern: find the state that equals the one after the last, or else keep that one.
;   in:    rdi = room*
;   out:   eax = the state
proc automaton_intern
    alias   self,  r8
    alias   draft, r9
    alias   words, r10                  ; of a set, with its flags
    alias   slot,  rdx
    mov     self, rdi
    mov     draft, [self + room.used]
    lea     draft, [self + draft + state.flags]
    mov     words, [self + room.state_bytes]
    sub     words, state.flags
    shr     words, 3
    xor     slot.d, slot.d
    lea     ecx, [words * 2]
.next_half:
    xor     slot.d, [draft + (rcx - 1) * 4]
    imul    slot.d, HASH_FACTOR
    rol     slot.d, 16
    loop    .next_half
.next_slot:
    inc     slot.d
    and     slot.d, SLOTS - 1
    mov     eax, [self + room.slots + slot * 4]
    test    eax, eax
    jz      .keep
    lea     rdi, [self + rax + state.flags]
    mov     rsi, draft
    mov     ecx, words.d
    repe    cmpsq
    jne     .next_slot
    ret

.keep:
    mov     rax, [self + room.used]
    mov     [self + room.slots + slot * 4], eax
    mov     rcx, [self + room.state_bytes]
    add     [self + room.used], rcx
    ret
endproc

; automaton_move: work out where a state goes at a place of the matcher's text.
;   in:    rdi = matcher*; rsi = room*; rdx = the state; rcx = the place
;   out:   eax = the next state, or a MOVE
;   fails: with a message, without memory
proc automaton_move
    save    owner=rdi, self=rsi, from=rdx, place=rcx, draft
    mov     draft, [self + room.used]
    mov     rcx, [self + room.state_bytes]
    lea     rdx, [draft + rcx]
    xor     eax, eax
    cmp     rdx, ROOM
    ja      .done
    add     draft, self
    lea     rdi, [draft + state.flags]
    sub     rcx, state.flags
    rep     stosb
    invoke  lockstep_advance, owner, place, &[self + from + state.ways], &[draft + state.ways]
    mov     ecx, eax
    mov     eax, MOVE_MATCHES
    test    ecx, ecx
    js      .done
    mov     eax, MOVE_FAILS
    cmp     place, [owner + matcher.limit]
    je      .done
    mov     rdx, [owner + matcher.pattern]
    cmp     cl, [rdx + pattern.is_anchored]
    jb      .done
    movzx   eax, byte [place]
    lea     rdx, [character_words]
    is_member rdx, eax
    jnc     .intern
    mov     byte [draft + state.flags], AFTER_WORD
.intern:
    invoke  automaton_intern, self
.done:
    restore
    ret
endproc

; automaton_run: run a text through an automaton.
;   in:    rdi = matcher*, with the text and the pattern; rsi = room*
;   out:   eax = NO_NEEDLE if it has no match; else an offset before which none starts, plus
;          SURE_MATCH if it has one
;   fails: with a message, without memory
proc automaton_run
    alias   from, r14
    alias   idle, r15                   ; the last place at which no match was under way
    save    owner=rdi, self=rsi, cursor, limit, from, idle
    mov     cursor, [owner + matcher.text]
    mov     limit, [owner + matcher.limit]
    mov     idle, cursor
    mov     eax, room.states

    ; $ holds before a last LF and before no other, which a state cannot tell apart.
    cmp     cursor, limit
    je      .resume
    cmp     byte [limit - 1], LF
    je      .unsure
.resume:
    mov     rdx, [self + room.last_idle]
.next_byte:
    mov     from.d, eax
    cmp     eax, edx
    cmovbe  idle, cursor
    cmp     cursor, limit
    je      .at_end
    movzx   ecx, byte [cursor]
    inc     cursor
    lea     rsi, [self + rcx * 4]
    mov     eax, [rsi + from + state.moves]
    cmp     eax, MOVE_MATCHES
    ja      .next_byte
    test    eax, eax
    jnz     .decided
    test    cl, cl
    js      .wide
    push    rsi
    invoke  automaton_move, owner, self, from, &[cursor - 1]
    pop     rsi
    mov     [rsi + from + state.moves], eax
.moved:
    cmp     eax, MOVE_MATCHES
    ja      .resume
.decided:
    cmp     eax, MOVE_FAILS
    jb      .unsure
    mov     eax, NO_NEEDLE
    je      .done
    add     idle, SURE_MATCH
.unsure:
    mov     rax, idle
    sub     rax, [owner + matcher.text]
.done:
    restore
    ret

.at_end:
    mov     eax, [self + from + state.moves + AT_END * 4]
    test    eax, eax
    jnz     .decided
    invoke  automaton_move, owner, self, from, limit
    mov     [self + from + state.moves + AT_END * 4], eax
    jmp     .decided

.wide:
    lea     rcx, [cursor - 1]
    push    rcx
    invoke  character_read, rcx, limit
    mov     cursor, rdx
    pop     rcx
    imul    esi, from.d, HASH_FACTOR
    shr     esi, 20
    add     esi, eax
    and     esi, WIDE_MOVES - 1
    imul    esi, wide_move_size
    lea     rsi, [self + room.wide_moves + rsi]
    shl     rax, 32
    or      rax, from
    cmp     rax, [rsi + wide_move.from] ; and .character
    je      .cached
    mov     [rsi + wide_move.from], rax
    push    rsi
    invoke  automaton_move, owner, self, from, rcx
    pop     rsi
    mov     [rsi + wide_move.to], eax
.cached:
    mov     eax, [rsi + wide_move.to]
    jmp     .moved
endproc
