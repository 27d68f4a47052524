; Packing keys one at a time, in vectors of 16 bytes or of 32.

%include "include/macros.inc"
%include "simd/keys.inc"

; From N bytes before keep_none on, these are N bytes of ones, and then zeros.
section .rodata
align CACHE_LINE, db 0
    times LONG_IMAGE db 0xff
keep_none:
    times LONG_IMAGE db 0
no_head: dd 0, -1, -1, -1

; add_vector_16 OFFSET: make a part of the image, and add its products to `sum`.
%macro add_vector_16 1
    movdqu  xmm0, [key + %1 - IMAGE_HEAD]
    movdqu  xmm1, [mask + %1]
    pand    xmm0, xmm1
    %if     %1 == 0
        pand    xmm0, [no_head]
        movd    xmm1, size.d
        por     xmm0, xmm1
    %endif
    movdqa  [image + %1], xmm0
    paddd   xmm0, [drawn + secrets.addends + %1]
    %if     %1 == 0
        pshufd  sum.x, xmm0, 0b11_11_01_01
        pmuludq sum.x, xmm0
    %else
        pshufd  xmm1, xmm0, 0b11_11_01_01
        pmuludq xmm0, xmm1
        paddq   sum.x, xmm0
    %endif
%endmacro

; total_16: rax = the total of the lanes of `sum`.
%macro total_16 0
    pshufd  xmm0, sum.x, 0b11_10_11_10
    paddq   xmm0, sum.x
    movq    rax, xmm0
%endmacro

%macro add_vector_32 1
    vmovdqu ymm0, [key + %1 - IMAGE_HEAD]
    vpand   ymm0, ymm0, [mask + %1]
    %if     %1 == 0
        vmovd   xmm1, size.d
        vpblendd ymm0, ymm0, ymm1, 1
    %endif
    vmovdqa [image + %1], ymm0
    vpaddd  ymm0, ymm0, [drawn + secrets.addends + %1]
    vpsrlq  ymm1, ymm0, 32
    %if     %1 == 0
        vpmuludq sum, ymm0, ymm1
    %else
        vpmuludq ymm0, ymm0, ymm1
        vpaddq  sum, sum, ymm0
    %endif
%endmacro

%macro total_32 0
    vextracti128 xmm0, sum, 1
    vpaddq  sum.x, sum.x, xmm0
    vpshufd xmm0, sum.x, 0b11_10_11_10
    vpaddq  xmm0, xmm0, sum.x
    vmovq   rax, xmm0
%endmacro

; pack_loop VECTOR, IMAGE: the loop for images of a size.
%macro pack_loop 2
align 16
.of_%2:
    mov     key, [starts + index * 8]
    mov     size.d, [sizes + index * 4]
    lea     mask, [keep_none - IMAGE_HEAD]
    sub     mask, size
    %assign %%at 0
    %rep    %2 / %1
        add_vector_%1 %%at
        %assign %%at %%at + %1
    %endrep
    mov     rax, -1 << IMAGE_HEAD
    shl     rax, cl
    mov     [self + packed_keys.unused + index * 8], rax
    total_%1
    sub     rax, [drawn + secrets.blanks + (%2 / SHORT_IMAGE - 1) * 8]
    finish_hash rax, rcx, drawn
    mov     [self + packed_keys.hashes + index * 8], rax
    add     image, %2
    inc     index
    cmp     index, [self + packed_keys.count]
    jb      .of_%2
%endmacro

; pack_begin: name the registers, and compare the size of an image with 32.
%macro pack_begin 0
    alias   self, rdi
    alias   starts, rsi
    alias   sizes, rdx
    alias   size, rcx
    alias   index, r8
    alias   key, r9
    alias   mask, r10
    alias   image, r11
    alias   sum, ymm2
    save    drawn
    mov     drawn, [self + packed_keys.secrets]
    mov     image, [self + packed_keys.images]
    xor     index.d, index.d
    cmp     ecx, 32
%endmacro

; keys_pack_sse2: make the images and the hashes of some keys.
;   in:    as keys.inc says
proc keys_pack_sse2
    pack_begin
    je      .of_32
    ja      .of_64
    pack_loop 16, 16
    jmp     .done
    pack_loop 16, 32
    jmp     .done
    pack_loop 16, 64
.done:
    restore
    ret
endproc

; keys_pack_avx2: the same with AVX2, which serves AVX-512 too.
proc keys_pack_avx2
    cmp     ecx, SHORT_IMAGE
    je      keys_pack_sse2
    pack_begin
    ja      .of_64
    pack_loop 32, 32
    jmp     .done
    pack_loop 32, 64
.done:
    vzeroupper
    restore
    ret
endproc
