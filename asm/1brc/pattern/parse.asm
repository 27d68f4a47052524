; Reading a pattern into a tree, by recursive descent:
;
;   choice     sequence | sequence ...
;   sequence   atoms, each with any repeat
;   atom       a character, an escape, a class, . ^ $, or a choice in brackets

%include "include/macros.inc"
%include "1brc/pattern/syntax.inc"

; parse_pattern: read all of the pattern.
;   out:   rax = node*
;   fails: with a usage error
proc parse_pattern
    mov     rax, [the_parser + parser.cursor]
    cmp     dword [rax], "(?i)"
    sete    [the_parser + parser.ignores_case]
    jne     .read
    add     qword [the_parser + parser.cursor], 4
.read:
    call    parse_choice
    mov     rdi, [the_parser + parser.cursor]
    cmp     byte [rdi], 0
    jne     .stray
    ret

.stray:
    refuse  rdi, "this ) closes nothing (write \) for the character)"
endproc

; parse_choice: read alternatives, up to a ) or the end.
;   out:   rax = node*
;   fails: with a usage error
proc parse_choice
    save    self, last
    call    parse_sequence
    mov     rcx, [the_parser + parser.cursor]
    cmp     byte [rcx], '|'
    jne     .done
    mov     last, rax
    invoke  node_new, NODE_CHOICE
    mov     self, rax
    mov     [self + node.child], last
    mov     byte [self + node.takes_text], 1
.next_branch:
    mov     al, [last + node.takes_text]
    and     [self + node.takes_text], al
    mov     rsi, [last + node.steps]
    invoke  node_add_steps, self, &[rsi + 2]
    mov     rcx, [the_parser + parser.cursor]
    cmp     byte [rcx], '|'
    jne     .done
    inc     qword [the_parser + parser.cursor]
    call    parse_sequence
    mov     [last + node.next], rax
    mov     last, rax
    jmp     .next_branch
.done:
    restore
    ret
endproc

; parse_sequence: read atoms, up to a |, a ) or the end.
;   out:   rax = node*; that of the atom, if there is just one
;   fails: with a usage error
proc parse_sequence
    alias   link, rbp                   ; where the next one's address goes
    save    self, link, start
    invoke  node_new, NODE_SEQUENCE
    mov     self, rax
    lea     link, [self + node.child]
.next_atom:
    mov     start, [the_parser + parser.cursor]
    movzx   eax, byte [start]
    cmp     eax, '|'
    je      .ended
    cmp     eax, ')'
    je      .ended
    test    eax, eax
    jz      .ended
    call    parse_atom
    invoke  repeat_read, rax, start
    mov     [link], rax
    lea     link, [rax + node.next]
    mov     cl, [rax + node.takes_text]
    or      [self + node.takes_text], cl
    invoke  node_add_steps, self, [rax + node.steps]
    jmp     .next_atom
.ended:
    lea     rax, [link - node.next]
    cmp     rax, [self + node.child]
    cmovne  rax, self
    restore
    ret
endproc

; parse_atom: read an atom.
;   out:   rax = node*
;   fails: with a usage error
proc parse_atom
    call    repeat_is_next
    mov     rdi, [the_parser + parser.cursor]
    test    eax, eax
    jnz     .repeat
    cmp     byte [rdi], '('
    je      parse_group
    cmp     byte [rdi], '['
    je      .bracket
    cmp     byte [rdi], BACKSLASH
    je      .escape
    invoke  character_read, rdi, [the_parser + parser.end]
    mov     [the_parser + parser.cursor], rdx
    mov     esi, OP_START
    cmp     eax, '^'
    je      .place
    mov     esi, OP_LINE_END
    cmp     eax, '$'
    je      .place
    cmp     eax, '.'
    je      .any
.character:
    pass    eax
    jmp     node_of_character

.escape:
    call    class_begin
    call    escape_read
    xor     edi, edi
    cmp     edx, ESCAPE_SET
    jb      .character
    je      .finish_class
    mov     esi, eax
.place:
    invoke  node_new, NODE_SINGLE
    mov     [rax + node.op], sil
    ret

.any:
    call    class_begin
    invoke  class_add, LF, LF
    mov     edi, 1
.finish_class:
    call    class_finish
    jmp     .class
.bracket:
    call    bracket_read
.class:
    pass    rax
    jmp     node_of_class

.repeat:
    refuse  rdi, "there is nothing to repeat (write \ before it for the character, ", \
                 "and .* for any text)"
endproc

; parse_group: read what stands in round brackets.
;   in:    rdi = the cursor
;   out:   rax = node*
;   fails: with a usage error
proc parse_group
    save    opening=rdi, number, body
    inc     qword [the_parser + parser.depth]
    cmp     qword [the_parser + parser.depth], PATTERN_MAX_NESTING
    ja      .too_deep
    xor     number.d, number.d
    call    parse_opening
    test    [the_parser + parser.captures], al
    jz      .read_body
    mov     rax, [the_parser + parser.pattern]
    inc     qword [rax + pattern.group_count]
    mov     number, [rax + pattern.group_count]
    cmp     number, PATTERN_MAX_GROUPS
    ja      .too_many
    imul    ecx, number.d, span_size
    mov     [rax + pattern.names + rcx + span.start], rsi
    mov     [rax + pattern.names + rcx + span.end], rdx
.read_body:
    call    parse_choice
    mov     rcx, [the_parser + parser.cursor]
    cmp     byte [rcx], ')'
    jne     .open
    inc     qword [the_parser + parser.cursor]
    dec     qword [the_parser + parser.depth]
    test    number, number
    jz      .done
    mov     body, rax
    invoke  node_new, NODE_GROUP
    mov     [rax + node.child], body
    mov     [rax + node.value], number
    mov     cl, [body + node.takes_text]
    mov     [rax + node.takes_text], cl
    mov     rsi, [body + node.steps]
    invoke  node_add_steps, rax, &[rsi + 1]
.done:
    restore
    ret

.too_deep:
    refuse  opening, "too deep: brackets may be nested 250 times"
.too_many:
    refuse  opening, "too many groups: a pattern may have 250 (write (?: for the others)"
.open:
    refuse  opening, "this ( is not closed (write \( for the character)"
endproc

; parse_opening: read (, (?:, (?<name> or (?P<name>.
;   in:    rdi = the cursor
;   out:   eax = 1 if it opens a group, else 0; rsi, rdx = the start and end of its name, or 0
;   fails: with a usage error
proc parse_opening
    alias   cursor, r8
    xor     esi, esi
    xor     edx, edx
    mov     eax, 1
    lea     cursor, [rdi + 1]
    cmp     byte [cursor], '?'
    jne     .done
    movzx   ecx, word [rdi + 2]
    lea     cursor, [rdi + 4]
    cmp     ecx, "P<"
    je      .name
    dec     cursor
    cmp     cl, ':'
    jne     .other
    xor     eax, eax
.done:
    mov     [the_parser + parser.cursor], cursor
    ret

.other:
    cmp     cl, '<'
    jne     .unsupported
    cmp     ch, '='
    je      .look_around
    cmp     ch, '!'
    je      .look_around
.name:
    mov     rsi, cursor
    cmp     byte [cursor], '9'
    jbe     .wrong_name
.next_letter:
    movzx   ecx, byte [cursor]
    inc     cursor
    cmp     ecx, '_'
    je      .next_letter
    lea     edx, [rcx - '0']
    cmp     edx, 9
    jbe     .next_letter
    mov     edx, ecx
    or      edx, LOWER_CASE_BIT
    sub     edx, 'a'
    cmp     edx, 'z' - 'a'
    jbe     .next_letter
    lea     rdx, [cursor - 1]
    cmp     ecx, '>'
    jne     .wrong_name
    cmp     rdx, rsi
    jne     .done
.wrong_name:
    refuse  rsi, "a group's name is ASCII letters, digits and _, starts with no digit, and ends at >"

.unsupported:
    cmp     cl, '='
    je      .look_around
    cmp     cl, '!'
    je      .look_around
    cmp     ecx, "P="
    je      .reference
    cmp     cl, '>'
    je      .atomic
    refuse  rdi, "only (?: (?<name> (?P<name> and a leading (?i) are supported"
.look_around:
    refuse  rdi, "look-around (look-ahead or look-behind) is not supported ", \
                 "(take a group, or test with !=~)"
.reference:
    refuse  rdi, "a back-reference is not supported, as it cannot be matched in linear time"
.atomic:
    refuse  rdi, "an atomic group is not supported"
endproc
