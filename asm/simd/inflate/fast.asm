; The fast loop, for SSE2 and for AVX2 with BMI: one algorithm with two sets of instructions.
;
; In a table or a log, literals and matches alternate at random, and a decoder that asks
; which comes next loses most of its time to wrong guesses. So this one never asks. Every
; step looks up tokens, stores two literals, looks up a distance, and copies a vector:
;
;   entry            literals that count   the distance's entry       bytes that count
;   literal          1                     inflater.no_distance       0
;   two literals     2                     inflater.no_distance       0
;   length           0                     by the next bits           the length
;   literal, length  1                     by the next bits           the length
;
; What does not count is overwritten by the next step. The time of a step is that of its
; two look-ups, each of which needs the one before; all else runs beside them.
;
; A step changes nothing that counts until its match has passed the tests. The end of a
; block, a long code and every error fail one. That step is left to the general decoder.

%include "include/macros.inc"
%include "simd/inflate/parts.inc"

; The bytes that a step copies, whatever its length.
STRIDE equ 32

; In these four, COUNT and FIELD are registers, and SSE2 clobbers rcx.

; shift DIRECTION, REGISTER, COUNT: shl or shr, by the low byte of COUNT.
%macro shift 3
    %if HAS_AVX2
        %1x     %2, %2, %3
    %else
        mov     rcx, %3
        %1      %2, cl
    %endif
%endmacro

; low_bits DESTINATION, SOURCE, COUNT: as many bits as the low byte of COUNT says.
%macro low_bits 3
    %if HAS_AVX2
        bzhi    %1, %2, %3
    %else
        mov     %1, -1
        shift   shl, %1, %3
        not     %1
        and     %1, %2
    %endif
%endmacro

; next_index DESTINATION, FIELD: the index that follows a code in `input`. FIELD holds
; the code's meaning.bits and .next_width. Clobbers rax.
%macro next_index 2
    %if HAS_AVX2
        bextr   %1, input, %2
    %else
        mov     rax, input
        shift   shr, rax, %2
        movzx   ecx, ch
        low_bits %1, rax, rcx
    %endif
%endmacro

; take_value DESTINATION, ENTRY, FIELD: take a code and its extra bits from `input`, and
; give the length or distance. Clobbers rax.
%macro take_value 3
    low_bits %1, input, %3
    shift   shr, input, %3
    movzx   eax, byte [%2 + meaning.code_bits]
    shift   shr, %1, rax
    movsx   rax, word [%2 + meaning.base]
    add     %1, rax
%endmacro

; copy_stride DESTINATION, SOURCE: load STRIDE bytes, and then store them.
%macro copy_stride 2
    %if HAS_AVX2
        vmovdqu ymm0, [%2]
        vmovdqu [%1], ymm0
    %else
        movdqu  xmm0, [%2]
        movdqu  xmm1, [%2 + 16]
        movdqu  [%1], xmm0
        movdqu  [%1 + 16], xmm1
    %endif
%endmacro

; refill: add whole bytes to `input` until it holds 56 bits or more. The bits above those
; are the right ones too, so it does no harm that they are added again. Clobbers rax.
%macro refill 0
    mov     rax, [cursor]
    shift   shl, rax, held
    or      input, rax
    mov     eax, held.d
    or      held.d, 56
    xor     eax, held.d
    shr     eax, 3
    add     cursor, rax
%endmacro

; A step's bits, and the next index, must all come from one refill.
%if TOKEN_WIDTH + 5 + DISTANCE_WIDTH + 13 + TOKEN_WIDTH > 56
    %error the tables are too wide
%endif

; fast_loop: the body of both loops.
%macro fast_loop 0
    alias   self,   rdi
    alias   cursor, rsi     ; the first byte that is not held
    alias   input,  rdx     ; the next bits, lowest first
    alias   held,   r8      ; how many
    alias   output, r9
    alias   target, r10     ; where the match goes
    alias   source, r11     ; and where it comes from
    save    token_index, token_field, length, distance_index, distance_field, distance
    frame   8               ; the last cursor that can be refilled from
    %define TOKEN    self + inflater.token_table + token_index * meaning_size
    %define DISTANCE source + inflater.no_distance + distance_index * meaning_size

    mov     output, [self + inflater.output]
    mov     cursor, [self + inflater.position]
    shr     cursor, 3
    mov     rax, [self + inflater.input_end]
    sub     rax, 8
    mov     [rsp], rax
    cmp     cursor, rax
    ja      .done

    ; Hold 7 bytes, less the bits of the first that are spent.
    mov     eax, [self + inflater.position]
    and     eax, 7
    mov     input, [cursor]
    shift   shr, input, rax
    add     cursor, 7
    mov     held.d, 7 * 8
    sub     held.d, eax
    mov     token_index.d, input.d
    and     token_index.d, (1 << TOKEN_WIDTH) - 1
    jmp     .check

    align   32
.step:
    movzx   token_field.d, word [TOKEN + meaning.bits]
    refill

    ; A width of 0 makes the index 0, and also leaves out the gap before the table.
    next_index distance_index, token_field
    movzx   source.d, byte [TOKEN + meaning.next_width]
    lea     source, [self + source * meaning_size]
    movzx   distance_field.d, word [DISTANCE + meaning.bits]

    movzx   eax, word [TOKEN + meaning.literals]
    mov     [output], ax
    movzx   target.d, byte [TOKEN + meaning.literal_count]
    add     target, output
    take_value length, TOKEN, token_field
    next_index token_index, distance_field
    take_value distance, DISTANCE, distance_field

    mov     source, target
    sub     source, distance
    cmp     source, [self + inflater.history]
    jb      .leave
    cmp     length, STRIDE
    ja      .unusual
    cmp     length, distance
    ja      .unusual
    copy_stride target, source
    lea     output, [target + length]
.copied:
    sub     held.b, token_field.b
    sub     held.b, distance_field.b
.check:
    cmp     cursor, [rsp]
    ja      .leave
    cmp     output, [self + inflater.limit]
    jb      .step
.leave:
    shl     cursor, 3
    sub     cursor, held
    mov     [self + inflater.position], cursor
    mov     [self + inflater.output], output
.done:
    %if HAS_AVX2
        vzeroupper
    %endif
    restore
    ret

.unusual:
    cmp     length, LONGEST_MATCH
    ja      .leave
    cmp     distance, NO_DISTANCE
    je      .leave
    lea     output, [target + length]
.check_distance:
    cmp     distance, STRIDE
    jb      .double
.next_stride:
    copy_stride target, source
    add     source, STRIDE
    add     target, STRIDE
    cmp     target, output
    jb      .next_stride
    jmp     .copied

    ; Only `distance` bytes of this stride are right. They make the pattern twice as long:
    ; ab|ab.. then abab|abab.. and so on, until it fills a stride.
.double:
    copy_stride target, source
    add     target, distance
    add     distance, distance
    jmp     .check_distance
%endmacro

; inflate_sse2: inflate a piece of a stream.
;   in:    as inflate.inc says
proc inflate_sse2
    pass    rdi, rsi, rdx, &[inflate_sse2_steps]
    jmp     inflate_run
endproc

; inflate_avx2: inflate a piece of a stream.
;   in:    as inflate.inc says
proc inflate_avx2
    pass    rdi, rsi, rdx, &[inflate_avx2_steps]
    jmp     inflate_run
endproc

; inflate_sse2_steps: decode tokens up to an odd one, the limit, or the last 8 bytes of input.
;   in:    rdi = inflater*, before a token
;   out:   nothing
proc inflate_sse2_steps
    %define HAS_AVX2 0
    fast_loop
endproc

; inflate_avx2_steps: the same.
;   in:    as inflate_sse2_steps
proc inflate_avx2_steps
    %define HAS_AVX2 1
    fast_loop
endproc
