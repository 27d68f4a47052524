; Taking a value whose start is known: its end, its quotes, and whether it is in doubt.

; A word that is loaded from any byte of a stream has so many bits from any of that byte's on.
SURE_BITS equ 64 - 8

section .rodata
align 16, db 0
digits_to_least: times 16 db 128 - '0'
past_digits:     times 16 db -128 + 10
all_bits:        dq -1

; next_bit OFFSET, STREAM: move an offset on to the first bit at or after it. Clobbers rax and rcx.
%macro next_bit 2
%%again:
    mov     eax, dword_of_%[%1]
    shr     eax, 3
    mov     ecx, dword_of_%[%1]
    and     ecx, 7
    shrx    rax, [self + %2 + rax], rcx
    tzcnt   rax, rax
    jnc     %%found
    add     dword_of_%[%1], SURE_BITS
    jmp     %%again
%%found:
    add     dword_of_%[%1], eax
%endmacro

; level_end OFFSET: the same for the ends of the chosen level, with no branch up to twice as far.
; Clobbers rdx too.
%macro level_end 1
%%again:
    mov     eax, dword_of_%[%1]
    shr     eax, 3
    mov     ecx, dword_of_%[%1]
    and     ecx, 7
    add     rax, [self + member_index.level_ends]
    shrx    rdx, [rax + SURE_BITS / 8], rcx
    shrx    rax, [rax], rcx
    tzcnt   rcx, rdx
    add     ecx, SURE_BITS
    or      rdx, rax
    jnz     %%found
    add     dword_of_%[%1], 2 * SURE_BITS
    jmp     %%again
%%found:
    tzcnt   rax, rax
    cmovc   eax, ecx
    add     dword_of_%[%1], eax
%endmacro

; put_as_it_is: put the text from `offset` to `limit` into the list. They become its start and size.
%macro put_as_it_is 0
    sub     limit.d, offset.d
    add     offset, text
    mov     [found + text_list.starts + row * 8], offset
    mov     [found + text_list.sizes + row * 4], limit.d
%endmacro

; take_value DONE: put the value at `offset` into the list, and note any doubt.
; Clobbers that and `limit`, and rax, rcx and rdx.
%macro take_value 1
    mov     limit.d, offset.d
    movzx   edx, byte [text + offset]
    cmp     edx, QUOTE
    jne     %%no_string
    next_bit limit, member_index.ends
    mov     eax, limit.d
    shr     eax, 5
    mov     eax, [self + member_index.trails + rax * 4]
    lea     ecx, [limit - 2]
    sub     ecx, offset.d
    lea     offset, [text + offset + 1]
    mov     [found + text_list.starts + row * 8], offset
    mov     [found + text_list.sizes + row * 4], ecx
    bt      eax, limit.d
    mov     [self + member_index.doubts + doubts], row.b
    adc     doubts.d, 0
    jmp     %1

%%nested:
    level_end limit
    put_as_it_is
    jmp     %1

%%no_string:
    or      edx, LOWER_CASE_BIT
    cmp     edx, '{'
    je      %%nested
    next_bit limit, member_index.ends
    put_as_it_is
    mov     eax, [offset]
    cmp     byte [self + member_index.is_json], 0
    jne     %%json
    cmp     eax, "null"
    jne     %1
    jmp     %%doubt
%%json:
    xor     ecx, ecx
    cmp     al, '-'
    sete    cl
    add     offset, rcx
    sub     limit.d, ecx
    vmovdqu xmm0, [offset]
    vpaddb  xmm1, xmm0, [digits_to_least]
    vpcmpgtb xmm1, ten, xmm1
    vpmovmskb edx, xmm1                 ; the digits
    test    dl, 1
    jz      %%doubt

    ; The digits must reach the word's end, but for one point between two. A leading zero stands alone.
    not     edx
    tzcnt   eax, edx
    cmp     eax, limit.d
    je      %%digits
    cmp     byte [offset + rax], '.'
    jne     %%doubt
    blsr    ecx, edx
    tzcnt   ecx, ecx
    cmp     ecx, limit.d
    jne     %%doubt
    dec     ecx
    cmp     ecx, eax
    je      %%doubt
%%digits:
    cmp     byte [offset], '0'
    jne     %1
    cmp     eax, 1
    je      %1
%%doubt:
    mov     [self + member_index.doubts + doubts], row.b
    inc     doubts.d
%endmacro
