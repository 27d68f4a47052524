; The challenge's index for AVX2: the offsets of the line feeds, 128 bytes at a time.
;
; Rows are seldom shorter than 8 bytes, so an 8-byte slot of text seldom has two line feeds.
; vpsadbw turns a slot's comparison into one number, which gives the line feed's position:
;
;   text        2   .   3   \n  O   s   l   o
;   matches     0   0   0   255 0   0   0   0
;   weights     7   6   5   4   3   2   1   0
;   distances   7   6   5   251 3   2   1   0      their sum is FIRST_MATCH + 2 * 3
;
; Half of that sum, plus the slot's base, is the offset. A shuffle from a table then moves
; the slots that have a line feed together, eight at a time. A step in which some slot has
; two takes its line feeds one by one instead. challenge.inc has the contract.

%include "include/macros.inc"
%include "simd/challenge.inc"

STEP equ 128
SLOT equ 8

; A slot's sum without a line feed, and with one in its first or its last byte.
NO_MATCH    equ 7 + 6 + 5 + 4 + 3 + 2 + 1
FIRST_MATCH equ NO_MATCH + 255 - 2 * 7
LAST_MATCH  equ NO_MATCH + 255

; The bits of `marks` for the slots that have several line feeds.
CROWDED equ 0xff00ff00

section .rodata
align 32, db 0
line_feeds: times 32 db LF
weights:    times 4 db 7, 6, 5, 4, 3, 2, 1, 0
no_match:   times 16 dw NO_MATCH
last_match: times 16 dw LAST_MATCH
step_size:  times 16 dw STEP

; Packing leaves slots 0, 1, 4, 5 ... in the low lane. With this, vpermd puts them in order.
slot_order: dd 0, 4, 1, 5, 2, 6, 3, 7

first_bases:
%assign slot 0
%rep STEP / SLOT
    dw      1 + slot * SLOT - FIRST_MATCH / 2
    %assign slot slot + 1
%endrep

; For each choice among eight words, a shuffle that moves the chosen ones to the front.
; For 0b00010110 it starts with the bytes 2 3, 4 5, 8 9.
packings:
%assign choice 0
%rep 256
    %assign slot 0
    %rep 8
        %if choice >> slot & 1
            db      slot * 2, slot * 2 + 1
        %endif
        %assign slot slot + 1
    %endrep
    %assign choice choice + 1
    times packings + choice * 16 - $ db 0
%endrep

%define next_end self + batch.ends + 2 + count * 2

; sum_slots ADDRESS: the sums of a step's slots into ymm0, and its marks into r10. In each
; half of those, 8 bits for the slots with a line feed, then 8 for the slots with several.
%macro sum_slots 1
    %assign %%part 0
    %rep 4
        vpcmpeqb ymm%[%%part], wanted, [%1 + %%part * 32]
        vpsadbw ymm%[%%part], ymm%[%%part], weight
        %assign %%part %%part + 1
    %endrep
    vpackusdw ymm0, ymm0, ymm1
    vpackusdw ymm2, ymm2, ymm3
    vpackusdw ymm0, ymm0, ymm2
    vpermd  ymm0, order, ymm0
    vpcmpgtw ymm1, ymm0, [no_match]
    vpcmpgtw ymm2, ymm0, [last_match]
    vpacksswb ymm1, ymm1, ymm2
    vpmovmskb r10d, ymm1
%endmacro

; take_each DISTANCE: append the line feeds among 64 bytes of the step, one by one.
%macro take_each 1
    vpcmpeqb ymm1, wanted, [cursor + %1]
    vpcmpeqb ymm2, wanted, [cursor + %1 + 32]
    vpmovmskb marks.d, ymm1
    vpmovmskb ecx, ymm2
    lea     r11, [cursor + %1]
    sub     r11, [self + batch.origin]
    shl     rcx, 32
    or      marks, rcx
    jz      %%done
%%next_mark:
    tzcnt   rcx, marks
    add     ecx, r11d
    mov     [next_end], cx
    inc     count.d
    blsr    marks, marks
    jnz     %%next_mark
%%done:
%endmacro

; challenge_index_avx2: find the line feeds of a batch.
;   in:    rdi = batch*; rsi = bytes after its origin
;   out:   rax = line feeds found
;   reads: 255 bytes past the end
proc challenge_index_avx2
    alias   self,    rdi
    alias   last,    rsi
    alias   count,   rax
    alias   low,     rcx
    alias   marks,   rdx
    alias   cursor,  r8
    alias   table,   r9
    alias   wanted,  ymm4
    alias   weight,  ymm5
    alias   order,   ymm6
    alias   bases,   ymm7
    alias   found,   ymm8

    mov     cursor, [self + batch.origin]
    add     last, cursor
    inc     cursor
    lea     table, [packings]
    vmovdqa wanted, [line_feeds]
    vmovdqa weight, [weights]
    vmovdqa order, [slot_order]
    vmovdqa bases, [first_bases]
    xor     count.d, count.d
    sum_slots cursor

    ; The marks take long to reach a general register, so the sums run one step ahead.
align 32
.next_step:
    vpsrlw  found, ymm0, 1
    mov     marks.d, r10d
    sum_slots cursor + STEP
    test    marks.d, CROWDED
    jnz     .crowded

    vpaddw  found, found, bases
    movzx   low.d, marks.b
    shl     low.d, 4
    shr     marks.d, 16 - 4
    vmovdqa xmm1, [table + low]
    vinserti128 ymm1, ymm1, [table + marks], 1
    vpshufb ymm1, found, ymm1
    popcnt  low.d, low.d
    popcnt  marks.d, marks.d
    vmovdqu [next_end], xmm1
    add     count.d, low.d
    vextracti128 [next_end], ymm1, 1
    add     count.d, marks.d
.advance:
    vpaddw  bases, bases, [step_size]
    add     cursor, STEP
    cmp     count.d, BATCH_ROWS
    jae     .done
    cmp     cursor, last
    jbe     .next_step
.done:
    vzeroupper
    ret

.crowded:
    take_each 0
    take_each 64
    jmp     .advance
endproc
