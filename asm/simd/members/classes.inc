; The first pass, which JSON and logfmt share: each byte's class, and the lines.

%include "simd/members/streams.inc"

; A class has four bits, and each of those has a stream.
;
;   bit 3 2   1 0
;       1 1   closes, is square       a bracket
;       1 0   0, is a comma           : or ,
;       1 0   1, is a backslash       " or \
;       0 1   1, is no CR             a space or a CR
;       0 1   0, is a tab             another control character
;       0 0   0, is =                 any other
%macro each_class 1
    %1      '{', 0b1100
    %1      '[', 0b1101
    %1      '}', 0b1110
    %1      ']', 0b1111
    %1      ':', 0b1000
    %1      ',', 0b1001
    %1      QUOTE, 0b1010
    %1      BACKSLASH, 0b1011
    %1      TAB, 0b0101
    %1      CR, 0b0110
    %1      ' ', 0b0111
    %1      '=', 0b0001
%endmacro
CLASS_OF_CONTROL equ 0b0100

section .rodata
align VECTOR, db 0
%macro note_class 2
    %assign %%letter %1
    %assign %%slot (%1 ^ SLOT_STEP(%1 >> 4)) & 15
    %assign class_of_%[%%letter] %2
    %assign letter_in_%[%%slot] %1
    %assign class_in_%[%%slot] %2 << 4
%endmacro

; AVX2 looks up 16 bytes at most. A byte XOR this, for its high half, gives each of those a slot.
; There a class is the high half of a byte, so the same table can hold that of the control characters.
%define SLOT_STEP(high) ((high) == 3 ? 12 : (high) == 5 ? 8 : (high) == 7 ? 3 : 0)
each_class note_class

; table_of PREFIX, COUNT, DEFAULT: the bytes PREFIX0 and so on. DEFAULT may use `entry`.
%macro table_of 3
    %assign entry 0
    %rep %2
        %ifdef %1%[entry]
            db      %1%[entry]
        %else
            db      %3
        %endif
        %assign entry entry + 1
    %endrep
%endmacro

%if VECTOR == 32
    slot_steps:   table_of none_, 16, SLOT_STEP(entry) | (entry < 2) * CLASS_OF_CONTROL << 4
    slot_letters: table_of letter_in_, 16, 0
    slot_classes: table_of class_in_, 16, 0
%else
    all_classes:  table_of class_of_, 128, (entry < ' ') * CLASS_OF_CONTROL
%endif

; repeat_byte VECTOR, BYTE. Clobbers eax.
%macro repeat_byte 2
    mov     eax, %2
    vmovd   xmm%[number_of_%[%1]], eax
    vpbroadcastb %1, xmm%[number_of_%[%1]]
%endmacro

; classify_begin, then classify for each block at `cursor`: store its classes, and give its LFs in rax.
%if VECTOR == 32
    %macro classify_begin 0
        vectors letters, slots, classes, line_feeds, steps, known, meanings, low_half, step, endings
        vbroadcasti128 endings, [self + member_index.endings]
        vbroadcasti128 steps, [slot_steps]
        vbroadcasti128 known, [slot_letters]
        vbroadcasti128 meanings, [slot_classes]
        repeat_byte low_half, 15
        repeat_byte line_feeds, LF
    %endmacro

    %macro classify 0
        classify_half 0, eax
        classify_half 1, edx
        shl     rdx, 32
        or      rax, rdx
    %endmacro

    %macro classify_half 2
        vmovdqu letters, [cursor + %1 * VECTOR]
        vpsrlw  slots, letters, 4
        vpand   slots, slots, low_half
        vpshufb step, steps, slots
        vpxor   slots, step, letters
        vpshufb classes, meanings, slots
        vpshufb slots, known, slots
        vpcmpeqb slots, slots, letters
        vpand   classes, classes, slots
        vpor    classes, classes, step
        %assign %%bit 3
        %rep 4
            vpmovmskb %2, classes
            mov     [place + member_index.classes + %%bit * STREAM_SIZE + %1 * 4], %2
            %if %%bit > 0
                vpaddb  classes, classes, classes
            %endif
            %assign %%bit %%bit - 1
        %endrep
        vpshufb slots, endings, letters
        vpmovmskb %2, slots
        mov     [place + member_index.unwanted + %1 * 4], %2
        vpcmpeqb letters, letters, line_feeds
        vpmovmskb %2, letters
    %endmacro
%else
    %macro classify_begin 0
        vectors letters, low, high, line_feeds, bit_0, bit_1, bit_2, bit_3, last_known, endings, kinds
        vbroadcasti32x4 endings, [self + member_index.endings]
        vmovdqu64 low, [all_classes]
        vmovdqu64 high, [all_classes + VECTOR]
        repeat_byte last_known, 127
        repeat_byte line_feeds, LF
        repeat_byte bit_0, 1
        repeat_byte bit_1, 2
        repeat_byte bit_2, 4
        repeat_byte bit_3, 8
    %endmacro

    %macro classify 0
        vmovdqu64 letters, [cursor]
        vpshufb kinds, endings, letters
        vpmovb2m k1, kinds
        kmovq   STREAM(.unwanted), k1
        vpminub letters, letters, last_known
        vpcmpeqb k1, letters, line_feeds
        kmovq   rax, k1
        vpermi2b letters, low, high
        %assign %%bit 0
        %rep 4
            vptestmb k1, letters, bit_%[%%bit]
            kmovq   PLANE(.classes, %%bit), k1
            %assign %%bit %%bit + 1
        %endrep
    %endmacro
%endif

; make_spaces: take the bytes of the block at `place` that rax marks for spaces. Clobbers rcx.
%macro make_spaces 0
    andn    rcx, rax, STREAM(.line_ends)
    mov     STREAM(.line_ends), rcx
    andn    rcx, rax, PLANE(.classes, 3)
    mov     PLANE(.classes, 3), rcx
    or      PLANE(.classes, 2), rax
    or      PLANE(.classes, 1), rax
    or      PLANE(.classes, 0), rax
%endmacro

; members_lines: classify the bytes of a window, and list its lines.
;   in:    as members_index_json
;   out:   likewise. In the streams, spaces surround the lines
proc members_lines_%[TIER]
    alias   cursor, r8
    alias   stop,   r9
    alias   row,    r10
    alias   list,   r11
    save    start, limit, counted
    classify_begin
    mov     start, [self + member_index.text]
    lea     limit, [start + rsi]
    mov     cursor, start
    and     cursor, -BLOCK
    mov     [self + member_index.text], cursor
    mov     counted, -1
    shlx    counted, counted, start     ; the bytes of the block at hand that belong to the text
    mov     stop, cursor
    mov     place, self
    mov     row, [self + member_index.first]
    mov     list, [self + member_index.rows]
    mov     [list + row * 8], start
.widen:
    add     stop, MEMBERS_WINDOW
    cmp     stop, limit
    cmova   stop, limit
.next_block:
    prefetcht0 [cursor + MEMBERS_WINDOW]
    classify
    and     rax, counted
    mov     counted, -1
    mov     STREAM(.line_ends), rax
    mov     STREAM(.ranks), row
    tzcnt   rdx, rax
    lea     rdx, [cursor + rdx + 1]
    mov     [list + (row + 1) * 8], rdx
    popcnt  rdx, rax
    cmp     edx, 1
    ja      .several
    add     row, rdx
.listed:
    add     place, 8
    add     cursor, BLOCK
    cmp     row, MEMBERS_ROWS
    jae     .full
    cmp     cursor, stop
    jb      .next_block
    jmp     .check_last

.several:
    tzcnt   rdx, rax
    lea     rdx, [cursor + rdx + 1]
    inc     row
    mov     [list + row * 8], rdx
    blsr    rax, rax
    jnz     .several
    jmp     .listed

    ; The last block may have more lines than there is room for, or some beyond the text.
.full:
    mov     row.d, MEMBERS_ROWS + 1
.drop_last:
    dec     row
.check_last:
    cmp     [list + row * 8], limit
    ja      .drop_last
    mov     [self + member_index.last], row
    mov     rdx, [list + row * 8]
    cmp     rdx, start
    jne     .pad
    mov     rdx, stop
    cmp     stop, limit
    je      .done
    mov     rax, stop
    sub     rax, [self + member_index.text]
    cmp     eax, MEMBERS_WIDEST
    jb      .widen
    jmp     .done

.pad:
    mov     place, self
    shlx    rax, counted, start
    not     rax
    make_spaces
    lea     rcx, [rdx - 1]
    sub     rcx, [self + member_index.text]
    mov     eax, ecx
    shr     eax, 6
    lea     place, [self + rax * 8]
    inc     eax
    mov     [self + member_index.words], rax
    mov     rax, -2
    shlx    rax, rax, rcx
    make_spaces
    v_fill  ones
    v_clear spare
    add     place, 8
    v_move  STREAM(.line_ends), spare
    v_move  PLANE(.classes, 0), ones
    v_move  PLANE(.classes, 1), ones
    v_move  PLANE(.classes, 2), ones
    v_move  PLANE(.classes, 3), spare
    %assign at 0
    %rep TEXTS_AT_MOST / VECTOR
        v_move  [self + member_index.odd + at], spare
        %assign at at + VECTOR
    %endrep
    mov     qword [self + member_index.doubt_count], 0
    mov     qword [self + member_index.escaped_count], 0
.done:
    mov     rax, row
    restore
    ret
endproc
