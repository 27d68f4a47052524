; The grammar of a line of JSON, by recursive descent. It is that of RFC 8259, but a bare value
; may be any word until a question uses it, and bytes beyond ASCII stand for themselves.
;
; The inner routines take a walk* and a cursor. They give the cursor after what they have read,
; or 0 once walk.reason is set.

%include "include/macros.inc"
%include "runtime/number.inc"
%include "runtime/text.inc"
%include "1brc/formats/json/json.inc"

DEEPEST equ 1000
VECTOR  equ 16

%defstr DEEPEST_TEXT 1000
string  json_cut, "the line ends within its object"
string  json_too_deep, "objects and arrays nest more than ", DEEPEST_TEXT, " deep"
string  json_misplaced, "the object is damaged"
string  json_control, "a string has a control character"
string  json_bad_escape, "a string has an unknown escape"
string  json_no_object, "the line is no JSON object"
constant json_more_text
    db      "text follows the object", 0

constant json_stops, VECTOR
    times VECTOR db QUOTE
    times VECTOR db BACKSLASH
    times VECTOR db ' ' - 1

; A byte for each byte: 1 if it may be part of a bare word.
json_in_word:
%assign letter 0
%rep 256
    db      letter > ' ' && letter != QUOTE && letter != ',' && letter != ':' && \
            letter != '[' && letter != BACKSLASH && letter != ']' && letter != '{' && letter != '}'
    %assign letter letter + 1
%endrep

string  json_escapes, QUOTE, BACKSLASH, "/ntrbf"

; json_peek: pass any blanks.
;   in:    rdi = walk*; rsi = cursor
;   out:   rsi = the cursor; eax = the byte there, or 0 at the line's end
;   keeps: all else
proc json_peek
.next_byte:
    xor     eax, eax
    cmp     rsi, [rdi + walk.limit]
    jae     .done
    movzx   eax, byte [rsi]
    cmp     eax, ' '
    jbe     .low
.done:
    ret
.low:
    je      .blank
    cmp     eax, TAB
    jne     .done
.blank:
    inc     rsi
    jmp     .next_byte
endproc

; json_fail: give up at a byte that cannot stand where it does.
;   in:    rdi = walk*; eax = the byte, as json_peek gives it
;   out:   rax = 0
proc json_fail
    lea     rcx, [json_misplaced]
    lea     rdx, [json_cut]
    test    eax, eax
    cmovz   rcx, rdx
    mov     [rdi + walk.reason], rcx
    xor     eax, eax
    ret
endproc

; json_string: read a string.
;   in:    rdi = walk*; rsi = its opening quote
;   out:   rax = the cursor; ecx = FIELD_ESCAPED or 0
;   keeps: rdi, rsi and r11
proc json_string
    alias   flags, r8
    lea     rax, [rsi + 1]
    xor     flags.d, flags.d
.next_vector:
    movdqu  xmm0, [rax]
    movdqa  xmm1, xmm0
    movdqa  xmm2, xmm0
    pminub  xmm2, [json_stops + 2 * VECTOR]
    pcmpeqb xmm2, xmm0
    pcmpeqb xmm0, [json_stops]
    pcmpeqb xmm1, [json_stops + VECTOR]
    por     xmm0, xmm2
    por     xmm0, xmm1
    pmovmskb ecx, xmm0
    or      ecx, 1 << VECTOR
    bsf     ecx, ecx
    add     rax, rcx
    cmp     rax, [rdi + walk.limit]
    jae     .cut
    cmp     ecx, VECTOR
    je      .next_vector
    cmp     byte [rax], QUOTE
    jne     .escape
    inc     rax
    mov     ecx, flags.d
    ret

.escape:
    lea     rcx, [json_control]
    cmp     byte [rax], BACKSLASH
    jne     .fail
    mov     flags.d, FIELD_ESCAPED
    add     rax, 2
    cmp     rax, [rdi + walk.limit]
    jae     .cut
    cmp     byte [rax - 1], 'u'
    je      .code
    movd    xmm0, [rax - 1]
    punpcklbw xmm0, xmm0
    pshuflw xmm0, xmm0, 0
    movq    xmm1, [json_escapes]
    pcmpeqb xmm0, xmm1
    pmovmskb ecx, xmm0
    test    cl, cl
    jnz     .next_vector
.unknown:
    lea     rcx, [json_bad_escape]
.fail:
    mov     [rdi + walk.reason], rcx
    xor     eax, eax
    ret
.code:
    save    rdi, rsi
    invoke  members_hex, rax, 4, [rdi + walk.limit]
    xchg    rax, rdi
    test    rdi, rdi
    restore
    jns     .next_vector
    jmp     .unknown
.cut:
    lea     rcx, [json_cut]
    jmp     .fail
endproc

; json_value: read a value whose path has been set, and visit it.
;   in:    rdi = walk*; rsi = cursor
;   out:   rax = the cursor
proc json_value
    save    cursor
    call    json_peek
    cmp     eax, QUOTE
    jne     .no_string
    call    json_string
    mov     cursor, rax
    test    rax, rax
    jz      .done
    pass    rdi, &[rsi + 1], &[rax - 1]
.visit:
    call    walk_visit
    mov     rax, cursor
.done:
    restore
    ret

.no_string:
    lea     rcx, [json_in_word]
    cmp     byte [rcx + rax], 0
    je      .no_word
    mov     cursor, rsi
.next_byte:
    inc     cursor
    cmp     cursor, [rdi + walk.limit]
    je      .has_word
    movzx   eax, byte [cursor]
    cmp     byte [rcx + rax], 0
    jne     .next_byte
.has_word:
    pass    rdi, rsi, cursor, FIELD_BARE
    jmp     .visit

.no_word:
    restore
    cmp     eax, '{'
    je      json_nested
    cmp     eax, '['
    je      json_nested
    jmp     json_fail
endproc

; json_nested: read an object or an array within another, and visit it.
;   in:    rdi = walk*; rsi = its opening bracket
;   out:   rax = the cursor
proc json_nested
    save    self=rdi, start=rsi, size, prefix, parent
    inc     qword [self + walk.depth]
    cmp     qword [self + walk.depth], DEEPEST
    jae     .too_deep
    mov     size, [self + walk.size]
    mov     prefix, [self + walk.prefix]
    mov     parent, [self + walk.parent]
    mov     byte [self + walk.path + size], '.'
    bts     [self + walk.route], size
    lea     rax, [size + 1]
    mov     [self + walk.prefix], rax
    mov     [self + walk.parent], start
    call    json_contents
    test    rax, rax
    jz      .done

    dec     qword [self + walk.depth]
    btr     [self + walk.route], size
    mov     [self + walk.size], size
    mov     [self + walk.prefix], prefix
    mov     [self + walk.parent], parent
    mov     size, rax
    invoke  walk_visit, self, start, rax, ecx
    mov     rax, size
.done:
    restore
    ret

.too_deep:
    lea     rax, [json_too_deep]
    mov     [self + walk.reason], rax
    xor     eax, eax
    jmp     .done
endproc

; json_member: read a member of an object.
;   in:    rdi = walk*; rsi = cursor
;   out:   rax = the cursor
proc json_member
    call    json_peek
    cmp     eax, QUOTE
    jne     json_fail
    call    json_string
    test    rax, rax
    jz      .done
    save    self=rdi, cursor=rax
    invoke  walk_name, self, &[rsi + 1], &[rax - 1]
    invoke  json_peek, self, cursor
    restore
    cmp     eax, ':'
    jne     json_fail
    inc     rsi
    jmp     json_value
.done:
    ret
endproc

; json_element: read an element of an array, whose name is its number.
;   in:    rdi = walk*; rsi = cursor; rdx = that number, from 0
;   out:   rax = the cursor
proc json_element
    save    self=rdi, cursor=rsi
    frame   NUMBER_DIGITS
    or      [self + walk.later], rdx
    invoke  number_write, rsp, rdx
    invoke  walk_name, self, rsp, &[rsp + rax], 0
    pass    self, cursor
    restore
    jmp     json_value
endproc

; json_contents: read all that is in an object or an array.
;   in:    rdi = walk*; rsi = its opening bracket
;   out:   rax = the cursor; ecx = FIELD_PARENT, or 0 if it is empty
proc json_contents
    save    self=rdi, read, closer, number, later
    mov     later, [self + walk.later]
    movzx   closer.d, byte [rsi]
    lea     read, [json_member]
    lea     rax, [json_element]
    cmp     closer.d, '['
    cmove   read, rax
    add     closer.d, ']' - '['         ; the braces are as far apart
    invoke  json_peek, self, &[rsi + 1]
    xor     ecx, ecx
    cmp     eax, closer.d
    je      .closed
    xor     number.d, number.d
    dec     rsi
.next_one:
    invoke  read, self, &[rsi + 1], number
    test    rax, rax
    jz      .done
    inc     number
    invoke  json_peek, self, rax
    cmp     eax, ','
    je      .next_one
    mov     [self + walk.later], later
    cmp     eax, closer.d
    jne     .fail
    mov     ecx, FIELD_PARENT
.closed:
    lea     rax, [rsi + 1]
.done:
    restore
    ret

.fail:
    restore
    jmp     json_fail
endproc

; json_walk: check a line, and visit its members.
;   in:    as format.walk
proc json_walk
    save    self=rdi
    call    json_peek
    cmp     eax, '{'
    lea     rax, [json_no_object]
    jne     .done
    call    json_contents
    test    rax, rax
    cmovz   rax, [self + walk.reason]
    jz      .done
    invoke  json_peek, self, rax
    lea     rcx, [json_more_text]
    test    eax, eax
    cmovnz  rax, rcx
.done:
    restore
    ret
endproc

; json_walk_any: the same, from the line's first { on.
;   in:    as format.walk
proc json_walk_any
    save    self=rdi, start=rsi
    sub     rdx, rsi
    invoke  text_find, start, rdx, '{'
    pass    self, &[start + rax]
    restore
    jmp     json_walk
endproc
