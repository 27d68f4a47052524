; Taking titles from a header: those of the figures from the first file with a
; row, and those of the key columns from the first file with a header.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "input/queue.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/title.inc"
%include "1brc/table/summary.inc"
%include "1brc/preview/heading.inc"
%include "1brc/preview/lookahead.inc"
%include "1brc/detect/columns.inc"

; columns_take_titles: take the titles that are still wanted, and complete the plan.
;   in:    rdi = lookahead*, whose slots are bound; rsi = the first row*
;   fails: with a message
proc columns_take_titles
    save    file=rdi, has_names
    frame   held_heading_size

    invoke  heading_read, rsp, rsi, rdi
    movzx   has_names.d, byte [file + layout.has_header]
    or      has_names.b, [file + layout.has_own_names]
    mov     [rsp + heading.has_names], has_names.b

    cmp     qword [the_plan + plan.figures + figure.title], 0
    jne     .keys
    invoke  titles_take_columns, rsp, file
    call    plan_complete
.keys:
    test    has_names.d, has_names.d
    jz      .done
    cmp     qword [the_plan + plan.key_count], 0
    je      .done
    cmp     qword [the_summary + summary.titles], 0
    jne     .done

    ; An earlier file, on another thread, may yet turn out to have a header.
    call    queue_await_turn
    cmp     qword [the_summary + summary.titles], 0
    jne     .done
    invoke  titles_take_keys, rsp, file
.done:
    invoke  heading_release, rsp
    restore
    ret
endproc

; titles_name: find the name of the field that a slot is bound to.
;   in:  rdi = heading*, rsi = layout*, rdx = the slot
;   out: rax, rdx = the name and its size, both 0 for none; rcx = the field's number
proc titles_name
    mov     rax, [rsi + layout.positions + rdx * 8]
    lea     rsi, [rax + 1]
    test    rax, rax
    cmovs   rsi, rax
    push    rsi
    xor     eax, eax
    xor     edx, edx
    cmp     byte [rdi + heading.has_names], 0
    je      .done
    call    heading_cell
.done:
    pop     rcx
    ret
endproc

; titles_take_columns: give the column of each slot its title. A name that several fields
; have would give two figures one title, so those columns go by their numbers.
;   in: rdi = heading*, rsi = layout*
proc titles_take_columns
    save    first=rdi, file=rsi, slot, current

    xor     slot.d, slot.d
    lea     current, [the_plan + plan.columns]
.next_slot:
    cmp     slot, [the_plan + plan.slot_count]
    je      .done
    invoke  titles_name, first, file, slot
    push    rcx
    invoke  name_trim, rax, rdx
    push    rax
    push    rdx
    invoke  column_find_name, rax, rdx, first
    xor     eax, eax
    cmp     edx, LOCATED_TWICE
    pop     rdx
    cmove   edx, eax
    pop     rsi
    mov     rdi, current
    pop     rcx
    call    title_column
    inc     slot
    add     current, column_size
    jmp     .next_slot
.done:
    restore
    ret
endproc

; titles_key: find the title of a key column, as two texts: a name, and any :FROM-TO.
;   in:  rdi = heading*, rsi = layout*, rdx = the slot
;   out: rax, rdx = the first text and its size; r8, r9 = the second and its size
proc titles_key
    save    asked

    imul    eax, edx, column_size
    lea     asked, [the_plan + plan.columns]
    add     asked, rax
    call    titles_name
    mov     r8, [asked + column.name]
    add     r8, [asked + column.base_size]
    mov     r9, [asked + column.name_size]
    sub     r9, [asked + column.base_size]
    test    rax, rax
    jnz     .done
    mov     rax, [asked + column.title]
    mov     rdx, [asked + column.title_size]
    xor     r9d, r9d
.done:
    restore
    ret
endproc

; titles_take_keys: store the titles of the key columns in the summary, as a key is stored.
;   in:    rdi = heading*, rsi = layout*
;   fails: with a message, without memory
proc titles_take_keys
    save    first=rdi, file=rsi, slot, titles, cursor

    mov     cursor.d, PLAN_PADDING
    mov     slot, [the_plan + plan.first_key]
.measure:
    invoke  titles_key, first, file, slot
    lea     cursor, [cursor + rdx * 2 + 2]
    add     cursor, r9
    inc     slot
    cmp     slot, [the_plan + plan.first_text]
    jb      .measure
    invoke  memory_take, cursor
    mov     titles, rax

    ; The pages are zeroed. Two zeros part the columns, and where there are
    ; several, a NUL is followed by a 1.
    lea     cursor, [titles - 2]
    mov     slot, [the_plan + plan.first_key]
.next_title:
    invoke  titles_key, first, file, slot
    lea     rdi, [cursor + 2]
    mov     rsi, rax
.next_byte:
    dec     rdx
    js      .add_part
    movsb
    cmp     byte [rdi - 1], 0
    jne     .next_byte
    cmp     qword [the_plan + plan.key_count], 1
    je      .next_byte
    mov     al, 1
    stosb
    jmp     .next_byte
.add_part:
    mov     rsi, r8
    mov     rcx, r9
    rep movsb
    mov     cursor, rdi
    inc     slot
    cmp     slot, [the_plan + plan.first_text]
    jb      .next_title

    sub     cursor, titles
    mov     [the_summary + summary.titles_size], cursor
    mov     [the_summary + summary.titles], titles
    restore
    ret
endproc
