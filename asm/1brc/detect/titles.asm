; Taking titles from a header: those of the figures from the first file with a
; row, and those of the key columns from the first file with a header.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "input/queue.inc"
%include "1brc/plan/title.inc"
%include "1brc/table/summary.inc"
%include "1brc/table/key.inc"
%include "1brc/preview/heading.inc"
%include "1brc/preview/lookahead.inc"
%include "1brc/detect/columns.inc"

; columns_take_titles: take the titles that are still wanted, and complete the plan.
;   in:    rdi = lookahead*, whose picks are bound; rsi = the first row*
;   fails: with a message
proc columns_take_titles
    save    file=rdi, has_names
    frame   held_heading_size

    invoke  heading_read, rsp, rsi, rdi
    movzx   has_names.d, byte [file + layout.has_header]
    or      has_names.b, [file + layout.has_own_names]
    mov     [rsp + heading.has_names], has_names.b

    invoke  plan_complete_by, rsp, &[file + layout.positions]
    call    titles_are_groups
    or      eax, has_names.d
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

; titles_are_groups: tell whether all key columns are groups of -e, which need no header for a title.
;   out:   eax = 1 or 0
proc titles_are_groups
    mov     rcx, [the_plan + plan.key_count]
    mov     eax, 1
.next_key:
    dec     rcx
    js      .done
    element rdx, keys, term, rcx
    cmp     qword [rdx + term.group], 0
    jne     .next_key
    xor     eax, eax
.done:
    ret
endproc

; titles_key: find the title of a key column, as two texts: a name, and any suffix.
;   in:    rdi = term*, rsi = heading*, rdx = layout*
;   out:   rax, rdx = the first text and its size; r8, r9 = the second and its size
proc titles_key
    save    asked=rdi
    invoke  title_name, rdi, rsi, &[rdx + layout.positions]
    mov     r8, [asked + term.name]
    add     r8, [asked + term.base_size]
    mov     r9, [asked + term.name_size]
    sub     r9, [asked + term.base_size]
    test    rax, rax
    jnz     .done
    mov     rax, [asked + term.title]
    mov     rdx, [asked + term.title_size]
    xor     r9d, r9d
.done:
    restore
    ret
endproc

; titles_take_keys: store the titles of the key columns in the summary, as a key is stored.
;   in:    rdi = heading*, rsi = layout*
;   fails: with a message, without memory
proc titles_take_keys
    save    first=rdi, file=rsi, current, limit, titles, cursor
    element limit, keys, term, [the_plan + plan.key_count]
    mov     cursor.d, PLAN_PADDING
    lea     current, [the_plan + plan.keys]
.measure:
    invoke  titles_key, current, first, file
    add     rdx, r9
    lea     cursor, [cursor + rdx * 2 + JOINT_SIZE]
    add     current, term_size
    cmp     current, limit
    jb      .measure
    invoke  memory_take, cursor
    mov     titles, rax

    mov     cursor, titles
    lea     current, [the_plan + plan.keys]
.next_title:
    invoke  titles_key, current, first, file
    invoke  key_append, cursor, rax, rdx
    invoke  key_append, rax, r8, r9
    mov     word [rax], JOINT
    lea     cursor, [rax + JOINT_SIZE]
    add     current, term_size
    cmp     current, limit
    jb      .next_title

    sub     rax, titles
    mov     [the_summary + summary.titles_size], rax
    mov     [the_summary + summary.titles], titles
    restore
    ret
endproc
