; The nodes of a pattern's tree.

%include "include/macros.inc"
%include "1brc/pattern/syntax.inc"

; node_new: make a node of one step.
;   in:    edi = its kind
;   out:   rax = node*
;   keeps: all else
proc node_new
    mov     rax, [the_parser + parser.next_node]
    add     qword [the_parser + parser.next_node], node_size
    mov     [rax + node.kind], dil
    inc     qword [rax + node.steps]
    ret
endproc

; node_add_steps: count further steps for a node.
;   in:    rdi = node*; rsi = the steps
;   out:   rax = the node
;   fails: with a usage error, if they are too many
proc node_add_steps
    mov     rax, rdi
    add     [rdi + node.steps], rsi
    cmp     qword [rdi + node.steps], PATTERN_MAX_STEPS
    ja      .too_large
    ret

.too_large:
    mov     rax, [the_parser + parser.cursor]
    dec     rax
    refuse  rax, "too large: with its repeats written out, a pattern may have 100,000 steps"
endproc

; node_of_class: make the node of a class.
;   in:    rdi = class*
;   out:   rax = node*
proc node_of_class
    mov     rsi, rdi
    invoke  node_new, NODE_SINGLE
    mov     byte [rax + node.op], OP_CLASS
    mov     [rax + node.value], rsi
    mov     byte [rax + node.takes_text], 1
    ret
endproc

; node_of_character: make the node of a character. It becomes a class where a literal cannot have
; all its spellings: those of Latin-1, and under (?i) any beyond ASCII, which k and s have too.
;   in:    edi = the character
;   out:   rax = node*
;   fails: with a message, without memory
proc node_of_character
    save    character=edi, fold
    xor     fold.d, fold.d
    call    class_begin
    invoke  class_add, character.d, character.d
    call    class_fold
    cmp     character.d, FIRST_WIDE
    jae     .wide
    test    eax, eax
    jz      .literal
    mov     fold.d, LOWER_CASE_BIT
    or      character.d, fold.d
    cmp     character.d, 'k'
    je      .class
    cmp     character.d, 's'
    je      .class
.literal:
    invoke  node_new, NODE_CHARACTER
    mov     [rax + node.value], character
    mov     [rax + node.fold], fold.b
    mov     byte [rax + node.takes_text], 1
    restore
    ret

.wide:
    cmp     character.d, LAST_LATIN1
    jbe     .class
    test    eax, eax
    jz      .literal
.class:
    invoke  class_finish, 0
    pass    rax
    restore
    jmp     node_of_class
endproc
