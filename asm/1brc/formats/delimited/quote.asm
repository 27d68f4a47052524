; The rules of quotes, for everything that reads rows. There are three styles:
;
;   double     "a ""b"" c"    a quote within quotes is doubled
;   backslash  "a \"b\" \\"   the same, and a backslash escapes a quote or a backslash
;   none       a "b" c        a quote is text, and layout.classes does not mark it
;
; A quote opens a field only at the field's start. Anywhere else outside quotes
; it is text, as in 12" pipe.

%include "include/macros.inc"
%include "simd/search.inc"
%include "1brc/formats/delimited/quote.inc"
%include "1brc/formats/delimited/delimited.inc"

VECTOR equ 16

constant quote_needles, VECTOR
    times needles_size db QUOTE
constant quote_escape_needles, VECTOR
    times VECTOR db QUOTE
    times VECTOR db BACKSLASH

; quote_skip: find the quote that closes a field.
;   in:    rdi = after the opening quote, rsi = limit, rdx = layout*
;   out:   rax = the closing quote, edx = the field's flags. With FIELD_OPEN there is no
;          such quote, and rax is the limit, or the line end under layout.one_line
;   keeps: rsi, r8 and r9
;   reads: SEARCH_PADDING past the limit
proc quote_skip
    alias   cursor, rdi
    alias   limit,  rsi
    alias   flags,  r10
    alias   layout, r11

    mov     layout, rdx
    xor     flags.d, flags.d
    lea     rdx, [quote_needles]
    lea     rax, [quote_escape_needles]
    cmp     qword [layout + layout.quotes], QUOTES_BACKSLASH
    cmove   rdx, rax
.next_stretch:
    call    search_stop
    cmp     rax, limit
    je      .open
    lea     cursor, [rax + 1]
    cmp     byte [rax], QUOTE
    jne     .no_quote
    cmp     cursor, limit
    je      .done
    cmp     byte [cursor], QUOTE
    je      .doubled
.done:
    mov     edx, flags.d
    ret

.doubled:
    or      flags.d, FIELD_DOUBLED
    inc     cursor
    jmp     .next_stretch
.no_quote:
    cmp     byte [rax], BACKSLASH
    je      .backslash
    or      flags.d, FIELD_LINE_BREAK
    cmp     byte [layout + layout.one_line], 0
    je      .next_stretch
.open:
    or      flags.d, FIELD_OPEN
    jmp     .done

    ; Before any other byte, a backslash is text.
.backslash:
    cmp     cursor, limit
    je      .next_stretch
    cmp     byte [cursor], QUOTE
    je      .escaped
    cmp     byte [cursor], BACKSLASH
    jne     .next_stretch
.escaped:
    or      flags.d, FIELD_ESCAPED
    inc     cursor
    jmp     .next_stretch
endproc

; quote_starts_field: tell whether only blanks stand between a quote and the separator or
; the byte-order mark before it.
;   in:    rdi = where to stop looking back, which counts as a separator; rsi = the quote,
;          rdx = layout*
;   out:   eax = 1 or 0
;   keeps: all but rax and rcx
proc quote_starts_field
    mov     rcx, rsi
.previous_byte:
    mov     eax, CLASS_DELIMITER
    cmp     rcx, rdi
    je      .judge
    dec     rcx
    movzx   eax, byte [rcx]
    movzx   eax, byte [rdx + layout.classes + rax]
    and     eax, ~CLASS_WATCHED
    cmp     eax, CLASS_BLANK
    je      .previous_byte
    ; What matters of a byte-order mark is that it may start a row.
    cmp     byte [rcx], UTF8_MARK >> 16
    jne     .judge
    sub     rcx, UTF8_MARK_SIZE - 1
    cmp     rcx, rdi
    jb      .judge
    cmp     word [rcx], UTF8_MARK & 0xffff
    jne     .judge
    mov     eax, CLASS_DELIMITER
.judge:
    test    eax, CLASS_SEPARATOR
    setnz   al
    ret
endproc

; quote_unescape: copy a quoted field's text, with each doubled or escaped byte once.
;   in:    rdi = field*, rsi = the destination, with REWRITE_PADDING to spare
;   out:   rax = the size of the copy
;   reads: a vector past the field
proc quote_unescape
    alias   cursor,  rdi
    alias   target,  rax
    alias   limit,   r8
    alias   escapes, xmm2               ; the bytes besides a quote that may start a pair

    movdqa  escapes, [quote_needles]
    test    byte [rdi + field.flags], FIELD_ESCAPED
    jz      .chosen
    movdqa  escapes, [quote_escape_needles + needles.second]
.chosen:
    mov     limit, [rdi + field.end]
    mov     cursor, [rdi + field.start]
    mov     target, rsi

    ; Copy a whole vector, and keep it up to the first pair.
.next_vector:
    movdqu  xmm0, [cursor]
    movdqu  [target], xmm0
    movdqa  xmm1, xmm0
    pcmpeqb xmm0, [quote_needles]
    pcmpeqb xmm1, escapes
    por     xmm0, xmm1
    pmovmskb ecx, xmm0
    bts     ecx, VECTOR
    bsf     ecx, ecx
    add     cursor, rcx
    add     target, rcx
    lea     rdx, [cursor + 1]
    cmp     rdx, limit
    jae     .ended
    cmp     ecx, VECTOR
    je      .next_vector
    inc     cursor
    inc     target
    mov     cl, [cursor]
    cmp     cl, QUOTE
    je      .pair
    cmp     cl, BACKSLASH
    jne     .next_vector
.pair:
    mov     [target - 1], cl
    inc     cursor
    jmp     .next_vector

    ; At most one byte is left, or the cursor has gone past the limit.
.ended:
    sub     target, cursor
    add     target, limit
    sub     target, rsi
    jz      .done
    mov     cl, [limit - 1]
    mov     [rsi + target - 1], cl
.done:
    ret
endproc
