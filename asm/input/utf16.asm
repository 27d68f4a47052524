; UTF-16 becomes UTF-8 on its way from source.undecoded to source.ahead.
;
; A replacement character could make two keys one, so malformed input is a
; failure. It is reported only once all that precedes it has been handed over.

%include "include/macros.inc"
%include "input/source.inc"

READ_SIZE equ 64 * KIB

HIGH_SURROGATE equ 0xd800
LOW_SURROGATE  equ 0xdc00
SURROGATE_BITS equ 10
SURROGATES     equ 1 << SURROGATE_BITS  ; of each kind

; The first code points that take 2, 3 and 4 bytes of UTF-8.
FIRST_OF_TWO   equ 0x80
FIRST_OF_THREE equ 0x800
FIRST_OF_FOUR  equ 0x10000

; utf16_fetch: decode more of a source.
;   in:    rdi = source*
;   out:   rax = bytes added to its look-ahead, 0 at the end of the input
;   fails: rax = a failure
proc utf16_fetch
    save    self=rdi, units, text

    lea     units, [self + source.undecoded]
    lea     text, [self + source.ahead]
.decode:
    ; Two bytes become at most three.
    mov     rsi, [units + buffer.end]
    sub     rsi, [units + buffer.start]
    add     rsi, rsi
    invoke  buffer_reserve, text, rsi
    test    rax, rax
    js      .done
    invoke  utf16_decode, [text + buffer.end], [units + buffer.start], [units + buffer.end], \
            byte [self + source.big_endian]
    mov     [units + buffer.start], rsi
    mov     rax, rdi
    sub     rax, [text + buffer.end]
    mov     [text + buffer.end], rdi
    jnz     .done

    ; The decoder could not take a step: either a whole pair is wrong, or it needs more.
    sub     rdx, rsi
    cmp     rdx, 4
    jae     .unpaired
    invoke  buffer_reserve, units, READ_SIZE
    test    rax, rax
    js      .done
    invoke  source_read_raw, self, [units + buffer.end], READ_SIZE
    test    rax, rax
    js      .done
    jz      .at_end
    add     [units + buffer.end], rax
    jmp     .decode

.at_end:
    mov     rdx, [units + buffer.end]
    sub     rdx, [units + buffer.start]
    jz      .done
    mov     rax, INPUT_ODD_BYTE
    cmp     edx, 1
    je      .done
.unpaired:
    mov     rax, INPUT_BAD_SURROGATE
.done:
    restore
    ret
endproc

; utf16_decode: turn UTF-16 into UTF-8, up to the first character that is
; malformed or not all there.
;   in:    rdi = destination; rsi, rdx = start and end of the UTF-16;
;          ecx = 1 if it is big-endian
;   out:   rdi, rsi = after what was written and read; rdx is kept
proc utf16_decode
    alias   out,       rdi
    alias   cursor,    rsi
    alias   limit,     rdx
    alias   rotation,  rcx
    alias   point,     rax
    alias   left,      r8
    alias   swap,      xmm2
    alias   non_ascii, xmm3

    shl     rotation.d, 3
    movd    swap, rotation.d
    pcmpeqw non_ascii, non_ascii
    psllw   non_ascii, 7
    test    rotation.d, rotation.d
    jz      .next
    mov     eax, 0x80ff80ff
    movd    non_ascii, eax
    pshufd  non_ascii, non_ascii, 0

.next:
    mov     left, limit
    sub     left, cursor
    cmp     left, 16
    jb      .one_character

    ; Eight characters at once, if all are ASCII. For "Hi", big-endian:
    ;   as words     4800 6900     no bit of 80ff is set, so both are ASCII
    ;   shifted      0048 0069     by 8; for little-endian, by 0
    ;   packed       48 69
    movdqu  xmm0, [cursor]
    movdqa  xmm1, non_ascii
    pandn   xmm1, xmm0
    pcmpeqb xmm1, xmm0
    pmovmskb eax, xmm1
    inc     ax
    jnz     .one_character
    psrlw   xmm0, swap
    packuswb xmm0, xmm0
    movq    [out], xmm0
    add     cursor, 16
    add     out, 8
    jmp     .next

.one_character:
    cmp     left, 2
    jb      .done
    movzx   point.d, word [cursor]
    rol     point.w, cl
    lea     r9d, [point - HIGH_SURROGATE]
    cmp     r9d, 2 * SURROGATES
    jb      .pair
.encode:
    add     cursor, 2
    call    utf8_encode
    jmp     .next

.pair:
    cmp     r9d, SURROGATES
    jae     .done
    cmp     left, 4
    jb      .done
    movzx   point.d, word [cursor + 2]
    rol     point.w, cl
    sub     point.d, LOW_SURROGATE
    cmp     point.d, SURROGATES
    jae     .done
    shl     r9d, SURROGATE_BITS
    lea     point.d, [point + r9 + FIRST_OF_FOUR]
    add     cursor, 2
    jmp     .encode
.done:
    ret
endproc

; utf8_encode: write one character.
;   in:    rdi = destination; eax = the code point
;   out:   rdi = after it; rcx, rdx, rsi and the vector registers are kept
proc utf8_encode
    alias   point,    rax
    alias   trailing, r8
    alias   lead,     r9

    cmp     point.d, FIRST_OF_TWO
    jae     .several_bytes
    stosb
    ret

.several_bytes:
    mov     trailing.d, 3
    cmp     point.d, FIRST_OF_FOUR
    sbb     trailing.d, 0
    cmp     point.d, FIRST_OF_THREE
    sbb     trailing.d, 0
    lea     r10, [rdi + trailing + 1]

    ; The bytes are written from the last to the first. Each trailing byte takes six
    ; bits, and adds a 1 to the prefix of the lead byte. For U+20AC:
    ;   0010 000010 101100  ->  1110 0010   10 000010   10 101100
    mov     lead.b, 0b1000_0000
.next_byte:
    mov     r11d, point.d
    and     r11d, 0b0011_1111
    or      r11d, 0b1000_0000
    mov     [rdi + trailing], r11b
    shr     point.d, 6
    sar     lead.b, 1
    dec     trailing.d
    jnz     .next_byte
    or      point.b, lead.b
    mov     [rdi], point.b
    mov     rdi, r10
    ret
endproc
