; The passes that look at the escapes of JSON, one at a time.

section .rodata
ESCAPE_LETTER equ 1
HEX_DIGIT     equ 2
escape_kinds:
%assign letter 0
%rep 256
    db      (letter == '/' || letter == 'b' || letter == 'f' || letter == 'n' || letter == 'r' || \
             letter == 't') * ESCAPE_LETTER | (letter >= '0' && letter <= '9' || \
             (letter | LOWER_CASE_BIT) >= 'a' && (letter | LOWER_CASE_BIT) <= 'f') * HEX_DIGIT
    %assign letter letter + 1
%endrep

; json_check_escapes: make each row odd that has an unknown escape.
;   in:    as a pass
proc json_check_escapes_%[TIER]
    alias   group,   r8
    alias   summary, r9
    alias   pending, r10
    alias   word_at, r11
    alias   offset,  rsi
    save    kinds
    lea     kinds, [escape_kinds]
    each_bit member_index.escapes
    add     offset, [self + member_index.text]
    movzx   eax, byte [offset]
    test    byte [kinds + rax], ESCAPE_LETTER
    jnz     .is_known
    cmp     eax, 'u'
    jne     .unknown
    mov     edx, HEX_DIGIT
    %assign digit 1
    %rep 4
        movzx   eax, byte [offset + digit]
        and     dl, [kinds + rax]
        %assign digit digit + 1
    %endrep
    jnz     .is_known
.unknown:
    row_of  rax
    mov     byte [self + member_index.odd + rax], 1
.is_known:
    end_bits
    restore
    ret
endproc

; json_list_escaped: list the different names with escapes, of the rows that are not odd.
;   in:    as a pass, with the results of json_grammar
proc json_list_escaped_%[TIER]
    alias   group,   r8
    alias   summary, r9
    alias   pending, r10
    alias   word_at, r11
    alias   offset,  rsi
    save    text, row, start, listed
    mov     text, [self + member_index.text]
    each_bit member_index.work
    row_of  row
    cmp     byte [self + member_index.odd + row], 0
    jne     .advance
.before_colon:
    dec     offset.d
    cmp     byte [text + offset], QUOTE
    jne     .before_colon

    ; The name starts at the last bit before its closing quote.
    mov     start.d, offset.d
    shr     start.d, 6
    mov     ecx, offset.d
    and     ecx, BLOCK - 1
    bzhi    rax, [self + member_index.names + start * 8], rcx
    jnz     .has_start
.earlier_word:
    dec     start.d
    or      rax, [self + member_index.names + start * 8]
    jz      .earlier_word
.has_start:
    bsr     rax, rax
    shl     start.d, 6
    add     start.d, eax
    sub     offset.d, start.d
    cmp     offset.d, MEMBERS_NAME
    ja      .unlisted
    hold_name text + start
    mov     listed, [self + member_index.escaped_count]
.next_listed:
    dec     listed
    js      .new
    cmp     offset.d, [self + member_index.escaped + listed * 8 + 4]
    jne     .next_listed
    mov     ecx, [self + member_index.escaped + listed * 8]
    name_differs text + rcx, offset
    jnz     .next_listed
.advance:
    end_bits
    restore
    ret

.new:
    mov     listed, [self + member_index.escaped_count]
    cmp     listed.d, MEMBERS_ESCAPED
    je      .unlisted
    inc     qword [self + member_index.escaped_count]
    mov     [self + member_index.escaped + listed * 8], start.d
    mov     [self + member_index.escaped + listed * 8 + 4], offset.d
    jmp     .advance
.unlisted:
    mov     byte [self + member_index.odd + row], 1
    jmp     .advance
endproc
