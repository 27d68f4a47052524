; Classes in square brackets. A ] is a member if it comes first, and a - if it makes no range.

%include "include/macros.inc"
%include "1brc/pattern/syntax.inc"

; bracket_read: read the class at the cursor.
;   out:   rax = class*
;   fails: with a usage error
proc bracket_read
    save    opening, opposite, item, first, kind
    call    class_begin
    mov     opening, [the_parser + parser.cursor]
    invoke  bracket_find_posix, opening
    test    rax, rax
    jnz     .bare_name
    xor     opposite.d, opposite.d
    cmp     byte [opening + 1], '^'
    sete    opposite.b
    lea     item, [opening + 1 + opposite]
    mov     [the_parser + parser.cursor], item
.next_item:
    cmp     byte [item], 0
    je      .open
    call    bracket_read_member
    mov     first.d, eax
    mov     kind.d, edx
    mov     rcx, [the_parser + parser.cursor]
    cmp     byte [rcx], '-'
    jne     .add
    cmp     byte [rcx + 1], ']'
    je      .add
    cmp     byte [rcx + 1], 0
    je      .open
    inc     qword [the_parser + parser.cursor]
    call    bracket_read_member
    or      edx, kind.d
    jnz     .range_of_sets
    cmp     eax, first.d
    jb      .backwards
.add:
    cmp     kind.d, ESCAPE_CHARACTER
    jne     .advance
    invoke  class_add, first.d, eax
.advance:
    mov     item, [the_parser + parser.cursor]
    cmp     byte [item], ']'
    jne     .next_item
    inc     qword [the_parser + parser.cursor]
    call    class_fold
    pass    opposite.d
    restore
    jmp     class_finish

.bare_name:
    refuse  opening, "a named class needs brackets of its own, as in [[:alpha:]]"
.open:
    refuse  opening, "this [ is not closed"
.range_of_sets:
    refuse  item, "a range needs a character at each end (write \- for a hyphen)"
.backwards:
    refuse  item, "this range runs backwards"
endproc

; bracket_find_posix: tell whether something like [:alpha:], [.a.] or [=a=] starts at a place.
;   in:    rdi = the place, which is kept
;   out:   rax = its second mark, or 0
proc bracket_find_posix
    cmp     byte [rdi], '['
    jne     .none
    movzx   ecx, byte [rdi + 1]
    cmp     ecx, ':'
    je      .marked
    cmp     ecx, '.'
    je      .marked
    cmp     ecx, '='
    jne     .none
.marked:
    lea     rax, [rdi + 1]
.next_byte:
    inc     rax
    cmp     byte [rax], 0
    je      .none
    cmp     byte [rax], ']'
    je      .none
    cmp     [rax], cl
    jne     .next_byte
    cmp     byte [rax + 1], ']'
    jne     .next_byte
    ret

.none:
    xor     eax, eax
    ret
endproc

; bracket_read_member: read a character, or add a class such as \d or [:digit:].
;   out:   edx = ESCAPE_CHARACTER or ESCAPE_SET; eax = the character
;   fails: with a usage error
proc bracket_read_member
    save    start
    mov     start, [the_parser + parser.cursor]
    cmp     byte [start], BACKSLASH
    je      .escape
    invoke  bracket_find_posix, start
    test    rax, rax
    jnz     .named
    invoke  character_read, start, [the_parser + parser.end]
    mov     [the_parser + parser.cursor], rdx
    mov     edx, ESCAPE_CHARACTER
.done:
    restore
    ret

.escape:
    call    escape_read
    cmp     edx, ESCAPE_PLACE
    jne     .done
    refuse  start, "this escape cannot stand in a class"

.named:
    cmp     byte [rax], ':'
    jne     .unknown
    lea     rcx, [rax + 2]
    mov     [the_parser + parser.cursor], rcx
    xor     edx, edx
    cmp     byte [start + 2], '^'
    sete    dl
    lea     rdi, [start + 2 + rdx]
    sub     rax, rdi
    invoke  class_add_named, rdi, rax, edx
    mov     edx, ESCAPE_SET
    test    eax, eax
    jnz     .done
.unknown:
    refuse  start, "there is no such named class (write \[ for a bracket)"
endproc
