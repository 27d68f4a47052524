; Packing short keys across rows, with AVX2 or AVX-512. Each row has 128 bits of one of two
; vectors. A further text is shuffled to where the key so far ends; for "ab" and "c":
;
;   places       -4 -3 -2 -1  0  1  2  3  4  5 ...
;   image         .  .  .  .  a  b  .  .  .  .         the bytes whose place is below the size
;   less 2 + 2   -8 -7 -6 -5 -4 -3 -2 -1  0  1         a shuffle gives 0 for a negative place
;   image         5  .  .  .  a  b  .  .  c  .

%ifndef KEYS_SHORT_INC
%define KEYS_SHORT_INC

%include "simd/wide.inc"
%include "simd/keys.inc"

HALF equ LANES / 2                      ; the rows of a vector

section .rodata
align VECTOR, db 0
key_places:   times HALF db -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
first_places: times HALF db 127, 127, 127, 127, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
head_bytes:   times HALF dd -1, 0, 0, 0
size_byte:    times HALF dd 0xff, 0, 0, 0
lanes joint_size, dq, 0x0202020202020202
lanes after_head, dq, -1 << IMAGE_HEAD
; Fills each 128 bits with the first byte of its own size.
own_size:
%assign row 0
%rep HALF
    times 16 db row * 4
    %assign row row + 1
%endrep
; Unpacking two vectors interleaves their rows. This undoes that.
row_order: dq 0, 2, 4, 6, 1, 3, 5, 7

; both MACRO: run it as `MACRO IMAGE, USED, FIRST_ROW` for each of the two vectors.
%macro both 1
    %1      one, one_used, 0
    %1      other, other_used, HALF
%endmacro

; load_sizes VECTOR, FIRST_ROW: fill each row's bytes with its size.
%macro load_sizes 2
    v_repeat %1, [list + text_list.sizes + (index + %2) * 4]
    vpshufb %1, %1, size_picker
%endmacro

; keep_below VECTOR, PLACES, SIZES: clear the bytes whose place is not below the size.
; Clobbers `spare` and k1.
%macro keep_below 3
    %if     VECTOR == 32
        vpcmpgtb spare, %3, %2
        vpand   %1, %1, spare
    %else
        vpcmpgtb k1, %3, %2
        vmovdqu8 %1{k1}{z}, %1
    %endif
%endmacro

%macro take_first 3
    load_texts %1, list + text_list.starts + (index + %3) * 8, 1, -IMAGE_HEAD
    %if     several
        v_or    spare, %1, [head_bytes]
        vpminub least, least, spare
    %endif
    load_sizes %2, %3
    keep_below %1, [first_places], %2
%endmacro

%macro take_further 3
    load_texts text, list + text_list.starts + (index + %3) * 8, 1, 0
    vpminub least, least, text
    load_sizes sizes, %3
    vpaddb  %2, %2, [joint_size]
    vpsubb  moved, places, %2
    vpaddb  %2, %2, sizes
    vpshufb text, text, moved
    keep_below text, moved, sizes
    v_or    %1, %1, text
%endmacro

; Stores an image, and leaves the two products of its words.
%macro finish_image 3
    v_and   %2, %2, [size_byte]
    v_or    %1, %1, %2
    v_move  [images + index * 8 + %3 * SHORT_IMAGE], %1
    vpaddd  %1, %1, addends
    vpsrlq  spare, %1, 32
    vpmuludq %1, %1, spare
%endmacro

; store_in_order MEMBER, VECTOR: store a lane for each row, from two vectors that were unpacked.
%macro store_in_order 2
    %if     VECTOR == 32
        vpermq  %2, %2, 0b11_01_10_00
    %else
        vpermq  %2, order, %2
    %endif
    v_move  [self + %1 + index * 8], %2
%endmacro

; pack_loop SEVERAL: the loop for one list (0) or for several (1).
%macro pack_loop 1
    %assign several %1
align 32
%%next_rows:
    %if     several
        mov     list, [lists]
    %endif
    both    take_first
    %if     several
        lea     next, [lists + 8]
    %%next_list:
        mov     list, [next]
        both    take_further
        add     next, 8
        cmp     next, last
        jb      %%next_list
    %endif
    both    finish_image

    vpunpcklqdq sizes, one_used, other_used
    vpsllvq sizes, unused, sizes
    store_in_order packed_keys.unused, sizes

    vpunpcklqdq text, one, other
    vpunpckhqdq one, one, other
    vpaddq  one, one, text
    vpsubq  one, one, blank
    vpsllq  text, one, 32
    v_xor   one, one, text
    vpmulld one, one, factors
    vpsrlq  text, one, 32
    v_xor   one, one, text
    store_in_order packed_keys.hashes, one

    add     images, LANES * 8           ; the other half of the distance is in the index
    add     index, LANES
    cmp     index, count
    jb      %%next_rows
%endmacro

; pack_short: a kernel's body.
%macro pack_short 0
    alias   self, rdi
    alias   lists, rsi
    alias   last, rdx                   ; after the last of those
    alias   index, rcx
    alias   list, r8
    alias   next, r9
    alias   images, r10
    alias   count, r11
    alias   one, vector(0)
    alias   other, vector(1)
    alias   one_used, vector(2)         ; the size of the key so far, in each byte
    alias   other_used, vector(3)
    alias   text, vector(4)
    alias   sizes, vector(5)
    alias   moved, vector(6)
    alias   spare, vector(7)
    alias   least, vector(8)            ; of the bytes read
    alias   places, vector(9)
    alias   size_picker, vector(10)
    alias   addends, vector(11)
    alias   blank, vector(12)
    alias   factors, vector(13)         ; 1 for the lower half of a lane
    alias   unused, vector(14)
    alias   order, vector(15)

    mov     rax, [self + packed_keys.secrets]
    v_repeat addends, [rax + secrets.addends]
    vpbroadcastq blank, [rax + secrets.blanks]
    mov     eax, [rax + secrets.factor]
    shl     rax, 32
    inc     rax
    vmovq   factors.x, rax
    vpbroadcastq factors, factors.x
    v_move  places, [key_places]
    v_move  size_picker, [own_size]
    v_move  unused, [after_head]
    v_move  order, [row_order]
    v_move  least, [joint_size]
    mov     images, [self + packed_keys.images]
    mov     count, [self + packed_keys.count]

    ; The lanes beyond the count read the first row again.
    lea     last, [lists + rdx * 8]
    mov     next, last
.next_spare:
    sub     next, 8
    mov     list, [next]
    vpbroadcastq spare, [list + text_list.starts]
    v_move  [list + text_list.starts + count * 8], spare
    cmp     next, lists
    ja      .next_spare

    xor     index.d, index.d
    lea     rax, [lists + 8]
    cmp     rax, last
    jb      .several
    pack_loop 0
    xor     eax, eax
    vzeroupper
    ret

.several:
    pack_loop 1
    v_xor   spare, spare, spare
    v_equal b, least, least, spare
    xor     eax, eax
    v_test  least
    setnz   al
    vzeroupper
    ret
%endmacro

%endif
