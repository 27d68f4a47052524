; Arithmetic on streams of bits, a vector at a time. A stream is one long number, whose lowest bit
; stands for the window's first byte. So a shift moves each bit to the next byte, and an addition
; moves it over a run of bytes:
;
;   text       "a" : 12
;   from       ....1...       the colon
;   skip       .111.1.1       what starts no token
;   the sum    .111..11       from + (from | skip): the carry stops at the next token
;
; A pass is a loop over the window's vectors. It has the member_index* in `self`, and `ones`
; is all ones. These macros clobber eax, edx, k1 and k2, and with AVX2 `spare`.

%ifndef MEMBERS_STREAMS_INC
%define MEMBERS_STREAMS_INC

%include "simd/wide.inc"
%include "simd/members.inc"

BLOCK equ 64                            ; the bytes for one word of a stream

%xdefine self    rdi
%xdefine place   rsi                    ; `self`, plus the offset within each stream
%xdefine ones    vector(15)
%xdefine spare   vector(14)

%define STREAM(name)        [place + member_index %+ name]
%define PLANE(name, number) [place + member_index %+ name + (number) * STREAM_SIZE]

%define LEVEL_NAMES(level) PLANE(.by_level, 2 * ((level) & 1))
%define LEVEL_ENDS(level)  PLANE(.by_level, 2 * ((level) & 1) + 1)

section .rodata
align VECTOR, db 0
lanes odd_bits, dq, 0xaaaaaaaaaaaaaaaa
lanes first_bit, dq, 1 << 63            ; as the vector before the first, it shifts in a 1

%if VECTOR == 32
    ; For each set of lanes, a vector that has those all ones.
    lane_sets:
    %assign set 0
    %rep 1 << LANES
        dq      -(set & 1), -(set >> 1 & 1), -(set >> 2 & 1), -(set >> 3 & 1)
        %assign set set + 1
    %endrep
%endif

; For each set of lanes, those that have an odd number of it below them, up to one past the last.
lane_parities:
%assign set 0
%rep 1 << LANES
    %assign parities set << 1
    %assign parities parities ^ parities << 1
    %assign parities parities ^ parities << 2
    %assign parities parities ^ parities << 4
    dw      parities & (2 << LANES) - 1
    %assign set set + 1
%endrep

; vectors NAME...: name the vectors from 0 on.
%macro vectors 1-*
    %assign %%number 0
    %rep %0
        alias   %1, vector(%[%%number])
        %assign %%number %%number + 1
        %rotate 1
    %endrep
%endmacro

%macro v_clear 1
    vpxor   xmm%[number_of_%[%1]], xmm%[number_of_%[%1]]
%endmacro

%macro v_fill 1
    %if VECTOR == 32
        vpcmpeqb %1, %1, %1
    %else
        vpternlogq %1, %1, %1, 0xff
    %endif
%endmacro

; combine A, B, C, INSTRUCTION, TRUTH: A |= B INSTRUCTION C, which has that table of truth.
%macro combine 5
    %if VECTOR == 32
        %4      spare, %2, %3
        vpor    %1, %1, spare
    %else
        vpternlogq %1, %2, %3, 0xf0 | (%5) & 0xff
    %endif
%endmacro

; or_and A, B, C: A |= B & C. The others likewise, with ~B & C, B ^ C and B | C.
%macro or_and 3
    combine %1, %2, %3, vpand, 0xcc & 0xaa
%endmacro
%macro or_andn 3
    combine %1, %2, %3, vpandn, ~0xcc & 0xaa
%endmacro
%macro or_xor 3
    combine %1, %2, %3, vpxor, 0xcc ^ 0xaa
%endmacro
%macro or_or 3
    combine %1, %2, %3, vpor, 0xcc | 0xaa
%endmacro

; each_vector ... end_vectors: a pass. It has r8 to r10 for itself.
%macro each_vector 0
    mov     place, self
    mov     r8, [self + member_index.words]
    lea     r8, [self + r8 * 8]
    %if VECTOR == 32
        lea     r9, [lane_sets]
    %endif
    lea     r10, [lane_parities]
.next_vector:
%endmacro

%macro end_vectors 0
    add     place, VECTOR
    cmp     place, r8
    jb      .next_vector
%endmacro

; shift RESULT, BITS, BEFORE: move each bit to the next byte. BEFORE keeps the last vector's.
%macro shift 3
    %if VECTOR == 32
        vperm2i128 %3, %3, %2, 0x21
        vpalignr %3, %2, %3, 8
        vpsrlq  spare, %3, 63
        vmovdqa %3, %2
        vpaddq  %1, %2, %2
        vpor    %1, %1, spare
    %else
        valignq spare, %2, %3, LANES - 1
        vmovdqa64 %3, %2
        vpshldq %1, %2, spare, 1
    %endif
%endmacro

; v_meet A, B: clear ZF if they have a bit in common.
%macro v_meet 2
    %if VECTOR == 32
        vptest  %1, %2
    %else
        vptestmq k1, %1, %2
        kortestb k1, k1
    %endif
%endmacro

; hold_name ADDRESS: load a name of up to MEMBERS_NAME bytes into ymm2 and ymm3.
%macro hold_name 1
    vmovdqu ymm2, [%1]
    vmovdqu ymm3, [%1 + 32]
%endmacro

; name_differs ADDRESS, SIZE: mark in rax the bytes of a text that differ from that name's, and
; set ZF if none does. Clobbers rcx, ymm0 and ymm1.
%macro name_differs 2
    vpcmpeqb ymm0, ymm2, [%1]
    vpcmpeqb ymm1, ymm3, [%1 + 32]
    vpmovmskb eax, ymm0
    vpmovmskb ecx, ymm1
    shl     rcx, 32
    or      rax, rcx
    not     rax
    bzhi    rax, rax, %2
%endmacro

; after_wanted RESULT, MARKS: those that follow a byte with which a name in question may end.
%macro after_wanted 2
    v_move  spare, [place + member_index.unwanted - 8]
    vpsrlq  spare, spare, 63
    v_move  %1, STREAM(.unwanted)
    vpaddq  %1, %1, %1
    v_or    %1, %1, spare
    v_andn  %1, %1, %2
%endmacro

; top_bits REGISTER, VECTOR: the highest bit of each lane.
%macro top_bits 2
    %if VECTOR == 32
        vmovmskpd %1, %2
    %else
        vpmovq2m k1, %2
        kmovb   %1, k1
    %endif
%endmacro

; in_lanes INSTRUCTION, VECTOR, REGISTER: apply it with all ones, in the lanes of that set.
%macro in_lanes 3
    %if VECTOR == 32
        and     dword_of_%[%3], (1 << LANES) - 1
        shl     dword_of_%[%3], 5
        %1      %2, %2, [r9 + %3]
    %else
        kmovb   k1, dword_of_%[%3]
        %1      %2{k1}, %2, ones
    %endif
%endmacro

; add_streams SUM, A, B, CARRY: B has every bit of A. SUM is neither, and CARRY is a general
; register. A carry goes on through a lane of all ones, which the same trick finds among the lanes.
%macro add_streams 4
    vpaddq  %1, %2, %3
    %if VECTOR == 32
        vpandn  spare, %1, %3
        vpor    spare, spare, %2
        vmovmskpd eax, spare
        vpcmpeqq spare, %1, ones
        vmovmskpd edx, spare
    %else
        vpcmpltuq k1, %1, %2
        vpcmpeqq k2, %1, ones
        kmovb   eax, k1
        kmovb   edx, k2
    %endif
    lea     eax, [rdx + rax * 2]
    add     dword_of_%[%4], eax
    xor     edx, dword_of_%[%4]
    shr     dword_of_%[%4], LANES
    in_lanes vpsubq, %1, rdx
%endmacro

; advance RESULT, FROM, TOKENS, TEMPORARY, CARRY: move each bit, which is a token's, to the next token.
%macro advance 5
    %if VECTOR == 32
        vpandn  %4, %2, %3
        vpxor   %4, %4, ones
    %else
        vmovdqa64 %4, %2
        vpternlogq %4, %3, %3, (0xf0 | ~0xcc) & 0xff
    %endif
    add_streams %1, %2, %4, %5
    v_and   %1, %1, %3
%endmacro

; parity RESULT, TOGGLES, CARRY, THREE TEMPORARIES: set the bits that have an odd number of
; TOGGLES at or before them in their line. Where that is so at an LF, the line has a fault.
; CARRY is all ones or 0.
%macro parity 6
    vpaddq  %4, %2, %2
    v_xor   %1, %2, %4
    %assign %%distance 2
    %rep 5
        vpsllq  %4, %1, %%distance
        v_xor   %1, %1, %4
        %assign %%distance 2 * %%distance
    %endrep
    top_bits eax, %1
    movzx   eax, word [r10 + rax * 2]
    xor     eax, dword_of_%[%3]
    bt      eax, LANES
    sbb     dword_of_%[%3], dword_of_%[%3]
    in_lanes v_xor, %1, rax

    v_meet  %1, STREAM(.line_ends)
    jz      %%done
    ; So far the count has run on across lines. Turn it over in each line that it entered as odd.
    v_and   %4, %1, STREAM(.line_ends)
    v_xor   %5, ones, STREAM(.line_ends)
    v_or    %5, %5, %4
    xor     dword_of_%[%3], dword_of_%[%3]
    add_streams %6, %4, %5, %3
    v_andn  %5, %6, %5
    v_or    %5, %5, %4
    v_xor   %1, %1, %5
    v_and   %6, %6, STREAM(.line_ends)
    v_xor   %6, %6, %4
    v_or    %6, %6, STREAM(.faults)
    v_move  STREAM(.faults), %6
    top_bits dword_of_%[%3], %1
    shr     dword_of_%[%3], LANES - 1
    neg     dword_of_%[%3]
%%done:
%endmacro

; choose_level LEVEL: prepare vectors 10 to 13 for other_level. Clobbers rax.
%macro choose_level 1
    %assign %%bit 0
    %rep LEVEL_BITS
        %assign %%number 10 + %%bit
        bt      %1, %%bit
        sbb     rax, rax
        vmovq   xmm%[%%number], rax
        vpbroadcastq vector(%[%%number]), xmm%[%%number]
        %assign %%bit %%bit + 1
    %endrep
%endmacro

; other_level RESULT: the bytes whose depth is not the chosen one.
%macro other_level 1
    v_xor   %1, vector(10), PLANE(.levels, 0)
    or_xor  %1, vector(11), PLANE(.levels, 1)
    or_xor  %1, vector(12), PLANE(.levels, 2)
    or_xor  %1, vector(13), PLANE(.levels, 3)
%endmacro

; each_bit STREAM ... end_bits: a loop over the bits that are set, which gives each one's byte as
; `offset`, and its word's number as `word_at`. A summary of 64 words passes the empty ones
; without a branch. The function names the registers `group`, `summary` and `pending` too.
%macro each_bit 1
    %push   each_bit
    xor     group.d, group.d
%$next_group:
    xor     summary.d, summary.d
    %assign %%first 0
    %rep 64 / LANES
        %if VECTOR == 32
            v_clear spare
            vpcmpeqq spare, spare, [self + %1 + group * 8 + %%first * 8]
            vmovmskpd eax, spare
        %else
            vptestnmq k1, ones, [self + %1 + group * 8 + %%first * 8]
            kmovb   eax, k1
        %endif
        shl     rax, %%first
        or      summary, rax
        %assign %%first %%first + LANES
    %endrep
    not     summary
    mov     rax, [self + member_index.words]
    sub     eax, group.d
    cmp     eax, 64
    jae     %$whole_group
    bzhi    summary, summary, rax
%$whole_group:
    test    summary, summary
    jz      %$group_done
%$next_word:
    tzcnt   word_at, summary
    add     word_at.d, group.d
    mov     pending, [self + %1 + word_at * 8]
%$next_bit:
    tzcnt   rcx, pending
    imul    offset.d, word_at.d, BLOCK
    add     offset.d, ecx
%endmacro

%macro end_bits 0
    blsr    pending, pending
    jnz     %$next_bit
    blsr    summary, summary
    jnz     %$next_word
%$group_done:
    add     group.d, 64
    cmp     group, [self + member_index.words]
    jb      %$next_group
    %pop    each_bit
%endmacro

; row_of ROW: within that loop, find the row of the byte at hand, while rcx has its bit's number.
%macro row_of 1
    bzhi    %1, [self + member_index.line_ends + word_at * 8], rcx
    popcnt  %1, %1
    add     %1, [self + member_index.ranks + word_at * 8]
%endmacro

%endif
