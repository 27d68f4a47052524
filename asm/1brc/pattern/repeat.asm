; Repeats: * + ? {N} {N,} and {N,M}, each lazy if a ? follows. Any other brace is a character.

%include "include/macros.inc"
%include "1brc/pattern/syntax.inc"

; repeat_count: read a count.
;   in:    rdi = its digits
;   out:   eax = it, though at most one above the limit; rdi = after it
;   keeps: all but those and rcx
proc repeat_count
    xor     eax, eax
.next_digit:
    movzx   ecx, byte [rdi]
    sub     ecx, '0'
    cmp     ecx, 9
    ja      .done
    inc     rdi
    imul    eax, 10
    add     eax, ecx
    mov     ecx, PATTERN_MAX_REPEAT + 1
    cmp     eax, ecx
    cmova   eax, ecx
    jmp     .next_digit
.done:
    ret
endproc

; repeat_scan: read the sign of a repeat at the cursor, which stays.
;   out:   rax = after it, or 0 if there is none; esi, edx = its least and its most
;   fails: with a usage error
proc repeat_scan
    alias   start, r8
    alias   final, r9
    mov     start, [the_parser + parser.cursor]
    lea     rax, [start + 1]
    xor     esi, esi
    mov     edx, 1
    cmp     byte [start], '?'
    je      .done
    mov     edx, UNBOUNDED
    cmp     byte [start], '*'
    je      .done
    inc     esi
    cmp     byte [start], '+'
    je      .done
    cmp     byte [start], '{'
    jne     .none

    ; Some engine reads a repeat in braces that hold only digits, blanks and one comma.
    mov     final, start
    xor     edx, edx                    ; the commas
    xor     esi, esi                    ; the digits
.next_byte:
    inc     final
    movzx   ecx, byte [final]
    cmp     ecx, ' '
    je      .next_byte
    inc     edx
    cmp     ecx, ','
    je      .next_byte
    dec     edx
    inc     esi
    sub     ecx, '0'
    cmp     ecx, 9
    jbe     .next_byte
    cmp     byte [final], '}'
    jne     .none
    cmp     edx, 1
    ja      .none
    add     esi, edx
    dec     esi
    jz      .none

    invoke  repeat_count, rax
    lea     rcx, [start + 1]
    cmp     rdi, rcx
    je      .in_doubt
    mov     esi, eax
    mov     edx, eax
    cmp     byte [rdi], ','
    jne     .counted
    inc     rdi
    mov     edx, UNBOUNDED
    cmp     rdi, final
    je      .counted
    call    repeat_count
    mov     edx, eax
.counted:
    cmp     rdi, final
    jne     .in_doubt
    cmp     esi, PATTERN_MAX_REPEAT
    ja      .too_many
    cmp     edx, PATTERN_MAX_REPEAT + 1
    je      .too_many
    cmp     esi, edx
    ja      .backwards
    lea     rax, [final + 1]
.done:
    ret

.none:
    xor     eax, eax
    ret
.in_doubt:
    refuse  start, "engines differ on these braces (write a repeat like {0,3}, and a brace as \{)"
.too_many:
    refuse  start, "too large: a repeat may count to 1,000"
.backwards:
    refuse  start, "this repeat's least count is above its greatest"
endproc

; repeat_is_next: tell whether the sign of a repeat is at the cursor.
;   out:   eax = 1 or 0
;   fails: with a usage error
proc repeat_is_next
    call    repeat_scan
    test    rax, rax
    setnz   al
    movzx   eax, al
    ret
endproc

; repeat_read: read any repeat of a node.
;   in:    rdi = node*; rsi = where its text starts
;   out:   rax = the node, or that of the repeat
;   fails: with a usage error
proc repeat_read
    save    body=rdi, start=rsi, self
    call    repeat_scan
    test    rax, rax
    jnz     .repeated
    mov     rax, body
    restore
    ret

.repeated:
    cmp     byte [start], '('
    je      .has_body
    cmp     byte [body + node.takes_text], 0
    je      .of_a_place
.has_body:
    mov     rcx, rax
    invoke  node_new, NODE_REPEAT
    mov     self, rax
    mov     [self + node.least], esi
    mov     [self + node.most], edx
    test    esi, esi
    setnz   al
    and     al, [body + node.takes_text]
    mov     [self + node.takes_text], al
    cmp     byte [rcx], '+'
    je      .possessive
    cmp     byte [rcx], '?'
    jne     .has_sign
    inc     rcx
    mov     byte [self + node.is_lazy], 1
.has_sign:
    mov     [the_parser + parser.cursor], rcx

    ; Only a class makes a run.
    cmp     byte [body + node.kind], NODE_CHARACTER
    jne     .has_child
    cmp     edx, 1
    jbe     .has_child
    cmp     edx, esi
    je      .has_child
    call    class_begin
    invoke  class_add, [body + node.value], [body + node.value]
    call    class_fold
    invoke  class_finish, 0
    invoke  node_of_class, rax
    mov     body, rax
.has_child:
    mov     [self + node.child], body
    call    repeat_is_next
    test    eax, eax
    jnz     .twice

    ; Each copy of a body that may be empty has two more steps, and so has each optional one a choice.
    mov     ecx, [self + node.least]
    mov     eax, [self + node.most]
    cmp     eax, UNBOUNDED
    jne     .has_copies
    mov     eax, ecx
    cmp     eax, 1
    adc     eax, 0
.has_copies:
    movzx   edx, byte [body + node.takes_text]
    imul    rsi, rdx, -2
    add     rsi, [body + node.steps]
    add     rsi, 3
    imul    rsi, rax
    sub     rsi, rcx
    pass    self, rsi
    restore
    jmp     node_add_steps

.of_a_place:
    refuse  [the_parser + parser.cursor], "there is nothing to repeat"
.possessive:
    refuse  rcx, "a possessive repeat is not supported"
.twice:
    refuse  [the_parser + parser.cursor], "a repeat cannot follow another (put the first into (?: ))"
endproc
