; Counting bytes with SSE2 and AVX2: one algorithm at two widths.
;
; A comparison gives -1 in each matching lane, and subtracting that counts in
; the lane. Before a lane can overflow, psadbw adds the lanes into 64-bit sums.

%include "include/macros.inc"
%include "simd/count.inc"

; count_vector LANES, ADDRESS: count one vector's matches in LANES. Clobbers `found`.
%macro count_vector 2
    %if WIDTH == 16
        movdqu  found, [%2]
        pcmpeqb found, wanted
        psubb   %1, found
    %else
        vpcmpeqb found, wanted, [%2]
        vpsubb  %1, %1, found
    %endif
%endmacro

; count_gather LANES: add LANES to `sums`, and clear them.
%macro count_gather 1
    %if WIDTH == 16
        psadbw  %1, zeros
        paddq   sums, %1
        pxor    %1, %1
    %else
        vpsadbw %1, %1, zeros
        vpaddq  sums, sums, %1
        vpxor   %1, %1, %1
    %endif
%endmacro

; count_vectors: count all whole vectors from `cursor` to `limit` into `sums`,
; and advance `cursor` past them. Clobbers rax, rcx, r8, r9 and r10.
%macro count_vectors 0
    alias   part,   r8
    alias   third,  r9      ; three parts
    alias   rounds, r10     ; left in this pass
    alias   burst,  rcx     ; left until the lanes must be gathered

.next_pass:
    mov     rounds, limit
    sub     rounds, cursor
    count_rounds rounds, 4
    jz      .check_rest
    imul    part, rounds, CACHE_LINE
    lea     third, [part * 3]
.next_burst:
    ; Two parts share each set of lanes.
    mov     burst.d, 255 / (2 * CACHE_LINE / WIDTH)
    cmp     burst, rounds
    cmova   burst, rounds
    sub     rounds, burst
.next_round:
    %assign %%offset 0
    %rep CACHE_LINE / WIDTH
        count_vector even_lanes, cursor + %%offset
        count_vector odd_lanes, cursor + part + %%offset
        count_vector even_lanes, cursor + part * 2 + %%offset
        count_vector odd_lanes, cursor + third + %%offset
        %assign %%offset %%offset + WIDTH
    %endrep
    add     cursor, CACHE_LINE
    dec     burst.d
    jnz     .next_round
    count_gather even_lanes
    count_gather odd_lanes
    test    rounds, rounds
    jnz     .next_burst
    add     cursor, third
    jmp     .next_pass

.next_vector:
    count_vector even_lanes, cursor
    mov     cursor, rax
.check_rest:
    lea     rax, [cursor + WIDTH]
    cmp     rax, limit
    jbe     .next_vector
    count_gather even_lanes
%endmacro

; count_bytes_sse2: count the bytes of a span that equal one value.
;   in:    rdi = start; rsi = end; dl = the value
;   out:   rax = count
;   reads: nothing outside the span
proc count_bytes_sse2
    %define WIDTH 16
    alias   cursor,     rdi
    alias   limit,      rsi
    alias   wanted,     xmm0
    alias   found,      xmm1
    alias   even_lanes, xmm2
    alias   odd_lanes,  xmm3
    alias   sums,       xmm4
    alias   zeros,      xmm5

    movzx   eax, dl
    imul    eax, eax, 0x01010101
    movd    wanted, eax
    pshufd  wanted, wanted, 0
    pxor    even_lanes, even_lanes
    pxor    odd_lanes, odd_lanes
    pxor    sums, sums
    pxor    zeros, zeros
    count_vectors
    jmp     count_rest
endproc

; count_bytes_avx2: count the bytes of a span that equal one value.
;   in:    rdi = start; rsi = end; dl = the value
;   out:   rax = count
;   reads: nothing outside the span
proc count_bytes_avx2
    %define WIDTH 32
    alias   cursor,     rdi
    alias   limit,      rsi
    alias   wanted,     ymm0
    alias   found,      ymm1
    alias   even_lanes, ymm2
    alias   odd_lanes,  ymm3
    alias   sums,       ymm4
    alias   zeros,      ymm5

    vmovd   wanted.x, edx
    vpbroadcastb wanted, wanted.x
    vpxor   even_lanes, even_lanes, even_lanes
    vpxor   odd_lanes, odd_lanes, odd_lanes
    vpxor   sums, sums, sums
    vpxor   zeros, zeros, zeros
    count_vectors
    vextracti128 found.x, sums, 1
    vpaddq  sums.x, sums.x, found.x
    vzeroupper
    jmp     count_rest
endproc

; count_rest: add up the sums, and count the bytes that fill no vector.
;   in:    rdi, rsi = start and end of those bytes; dl = the value; xmm4 = two sums
;   out:   rax = count
proc count_rest
    alias   cursor, rdi
    alias   limit,  rsi
    alias   sums,   xmm4

    movhlps xmm0, sums
    paddq   sums, xmm0
    movq    rax, sums
    xor     ecx, ecx
    jmp     .check
.next_byte:
    cmp     [cursor], dl
    sete    cl
    add     rax, rcx
    inc     cursor
.check:
    cmp     cursor, limit
    jb      .next_byte
    ret
endproc
