; The layout of a file, as tables that the parsers look things up in.

%include "include/macros.inc"
%include "1brc/parse/layout.inc"
%include "1brc/parse/number.inc"

; layout_begin: choose the dialect. No slot is bound, and no count of fields is expected.
;   in: rdi = layout*, esi = a byte, DELIMITER_NONE or DELIMITER_BLANKS; edx = a DIALECT
proc layout_begin
    alias   self,      r8
    alias   delimiter, rsi
    alias   dialect,   rdx

    mov     self, rdi
    add     rdi, layout.delimiter
    xor     eax, eax
    mov     ecx, layout.bindings - layout.delimiter
    rep stosb
    mov     [self + layout.delimiter], delimiter.d
    cmp     dialect.d, DIALECT_CHALLENGE
    sete    [self + layout.challenge]
    cmp     dialect.d, DIALECT_LOG
    sete    [self + layout.log]
    mov     al, [the_plan + plan.decimal_comma]
    mov     [self + layout.decimal_comma], al
    mov     al, [the_plan + plan.thousands]
    mov     [self + layout.thousands], al
    mov     dword [self + layout.picks + pick.position], PICKS_END
    mov     qword [self + layout.free_text], PICKS_END
    mov     ecx, MAX_SLOTS
.next_binding:
    mov     qword [rdi + binding.from], 0
    mov     qword [rdi + binding.to], -1
    add     rdi, binding_size
    dec     ecx
    jnz     .next_binding

    lea     rdi, [self + layout.needles]
    mov     eax, delimiter.d
    mov     ecx, needles_size
    rep stosb
    mov     byte [self + layout.classes + ' '], CLASS_BLANK
    mov     byte [self + layout.classes + TAB], CLASS_BLANK
    movzx   eax, delimiter.b
    mov     byte [self + layout.classes + rax], CLASS_DELIMITER
    mov     byte [self + layout.classes + LF], CLASS_LINE_END
    mov     byte [self + layout.classes + CR], CLASS_LINE_END

    movzx   eax, byte [the_plan + plan.quotes]
    mov     ecx, QUOTES_NONE
    cmp     dialect.d, DIALECT_CSV
    cmovne  eax, ecx
    mov     [self + layout.quotes], rax
    cmp     eax, ecx
    je      .classified_quote
    mov     byte [self + layout.classes + QUOTE], CLASS_QUOTE
.classified_quote:
    cmp     delimiter.d, DELIMITER_BLANKS
    je      .blanks
.done:
    mov     rdi, self
    jmp     number_learn_missing

.blanks:
    mov     byte [self + layout.classes + ' '], CLASS_BLANK | CLASS_DELIMITER
    mov     byte [self + layout.classes + TAB], CLASS_BLANK | CLASS_DELIMITER
    lea     rdi, [self + layout.needles + needles.second]
    mov     eax, TAB
    mov     ecx, needles_size - needles.second
    rep stosb
    cmp     byte [the_plan + plan.chose_quotes], 0
    sete    [self + layout.has_free_text]
    jmp     .done
endproc

; layout_finish: sort the bindings into picks, and find the counts of fields that need no check.
;   in: rdi = layout*, with .fields, .width, .has_header and a binding for each slot of the plan
proc layout_finish
    alias   self,     rdi
    alias   slot,     rsi
    alias   position, rdx
    alias   place,    rcx
    alias   needed,   r8        ; the fields that a row needs to fill every slot
    alias   ragged,   r9        ; not 0 if rows may have any number of fields

    cmp     qword [self + layout.delimiter], DELIMITER_BLANKS
    sete    ragged.b
    or      ragged.b, [self + layout.log]
    mov     dword [self + layout.picks + pick.position], PICKS_END
    mov     qword [self + layout.picks_from_end], 0
    mov     needed.d, 1
    xor     slot.d, slot.d
.next_slot:
    cmp     slot, [the_plan + plan.slot_count]
    je      .sorted
    imul    eax, slot.d, binding_size
    mov     position, [self + layout.bindings + rax + binding.position]
    lea     rax, [position + 1]
    test    position, position
    js      .from_end
.placed:
    cmp     rax, needed
    cmova   needed, rax
    ; An insertion sort. PICKS_END is there already, so slot + 1 picks are.
    lea     place, [slot + 1]
.shift:
    mov     rax, [self + layout.picks + (place - 1) * pick_size]
    cmp     eax, position.d
    jbe     .insert
    mov     [self + layout.picks + place * pick_size], rax
    dec     place
    jnz     .shift
.insert:
    mov     [self + layout.picks + place * pick_size + pick.position], position.d
    mov     [self + layout.picks + place * pick_size + pick.slot], slot.d
    inc     slot
    jmp     .next_slot

.sorted:
    mov     rax, [self + layout.fields]
    test    ragged.b, ragged.b
    cmovz   needed, rax
    jz      .bounded
    mov     ecx, PICKS_END
    cmp     byte [self + layout.has_header], 0
    mov     rax, [self + layout.width]
    cmove   eax, ecx
    cmp     byte [self + layout.log], 0
    cmovne  needed.d, ecx
    cmovne  eax, ecx
.bounded:
    mov     [self + layout.least_fields], needed
    mov     [self + layout.most_fields], rax
    mov     eax, PICKS_END
    cmp     byte [self + layout.has_free_text], 0
    cmove   needed, rax
    cmp     qword [self + layout.picks_from_end], 0
    cmovne  needed, rax
    mov     [self + layout.free_text], needed
    ret

    ; Where all rows have the first row's columns, the last one is known in advance.
.from_end:
    mov     rax, position
    neg     rax
    test    ragged.b, ragged.b
    jnz     .left_to_each_row
    cmp     rax, [self + layout.fields]
    ja      .left_to_each_row
    add     position, [self + layout.fields]
    jmp     .placed
.left_to_each_row:
    inc     qword [self + layout.picks_from_end]
    jmp     .placed
endproc
