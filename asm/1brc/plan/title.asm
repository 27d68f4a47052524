; Titles: that of a column, such as ms or col3, and finding a figure by its own.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/number.inc"
%include "runtime/text.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/plan/groups.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/title.inc"
%include "1brc/plan/term.inc"

%define UNNAMED "col"
%strlen UNNAMED_SIZE UNNAMED

; title_join: copy two texts, one after the other, to memory that lasts.
;   in:    rdi, rsi = the first and its size; rdx, rcx = the second and its size
;   out:   rax = the copy, followed by PLAN_PADDING zeros; rdx = its size
;   fails: with a message, without memory
proc title_join
    save    first=rdi, first_size=rsi, second=rdx, second_size=rcx

    invoke  heap_take, &[first_size + second_size + PLAN_PADDING]
    mov     rdi, rax
    mov     rsi, first
    mov     rcx, first_size
    rep     movsb
    mov     rsi, second
    mov     rcx, second_size
    rep     movsb
    mov     first, rax
    xor     eax, eax
    mov     ecx, PLAN_PADDING
    rep     stosb
    mov     rax, first
    lea     rdx, [first_size + second_size]
    restore
    ret
endproc

; title_term: give a column its title: a name or colN, and any :FROM-TO.
;   in: rdi = term*; rsi, rdx = its name and that one's size, or size 0;
;       rcx = its number, from 1 or from -1
proc title_term
    save    self=rdi
    frame   UNNAMED_SIZE + 1 + NUMBER_DIGITS

    mov     rdi, [self + term.group]
    test    rdi, rdi
    jz      .has_name
    call    groups_title
    mov     rsi, rax
.has_name:
    mov     rdi, rsi
    mov     rsi, rdx
    test    rdx, rdx
    jnz     .add_part

    mov     dword [rsp], UNNAMED | '-' << 8 * UNNAMED_SIZE
    lea     rdi, [rsp + UNNAMED_SIZE]
    xor     esi, esi
    cmp     rcx, WHOLE_LINE
    cmovne  rsi, rcx
    test    rsi, rsi
    jns     .write_number
    inc     rdi
    neg     rsi
.write_number:
    push    rdi
    call    number_write
    pop     rsi
    add     rsi, rax
    mov     rdi, rsp
    sub     rsi, rdi

.add_part:
    mov     rdx, [self + term.name]
    add     rdx, [self + term.base_size]
    mov     rcx, [self + term.name_size]
    sub     rcx, [self + term.base_size]
    call    title_join
    mov     [self + term.title], rax
    mov     [self + term.title_size], rdx
    restore
    ret
endproc

; title_name: find the name that a term's field has in a file. A derived term goes by its text.
;   in:    rdi = term*, rsi = heading*, rdx = the position of each pick
;   out:   rax, rdx = the name and its size, both 0 for none; rcx = the field's number
proc title_name
    cmp     qword [rdi + term.left], 0
    je      .field
    mov     rax, [rdi + term.name]
    mov     rdx, [rdi + term.name_size]
    xor     ecx, ecx
    ret

.field:
    mov     r8, [rdi + term.group]
    mov     rax, [rdi + term.pick]
    mov     rax, [rdx + rax * 8]
    mov     ecx, WHOLE_LINE - 1
    cmp     qword [rdi + term.number], WHOLE_LINE
    cmove   rax, rcx
    mov     rdi, rsi
    lea     rsi, [rax + 1]
    test    rax, rax
    cmovs   rsi, rax
    push    rsi
    xor     eax, eax
    xor     edx, edx
    test    r8, r8
    jnz     .done
    cmp     byte [rdi + heading.has_names], 0
    je      .done
    call    heading_cell
.done:
    pop     rcx
    ret
endproc

; title_by_heading: give a term the title that a file has for it. A name that several fields have
; would give two figures one title, so those columns go by their numbers.
;   in:    as title_name
proc title_by_heading
    save    self=rdi, first=rsi, name, size, number
    call    title_name
    mov     number, rcx
    invoke  name_trim, rax, rdx
    mov     name, rax
    mov     size, rdx
    invoke  heading_find_name, name, size, first
    xor     eax, eax
    cmp     edx, LOCATED_TWICE
    cmove   size, rax
    pass    self, name, size, number
    restore
    jmp     title_term
endproc

; title_find: find the figure that has a title, or else the only one whose
; title ends with an underscore and that text.
;   in:    rdi = the text, a string; rsi = the name of the option that gave it
;   out:   rax = figure*
;   fails: with a usage error that lists the titles
proc title_find
    alias   ending, r14                 ; the last figure whose title ends so
    save    wanted=rdi, size, current, left, ending, endings
    frame   8

    mov     [rsp], rsi
    call    text_length
    mov     size, rax
    xor     endings.d, endings.d
    lea     current, [the_plan + plan.figures]
    mov     left, [the_plan + plan.figure_count]
.next_figure:
    invoke  name_matches_latin1, [current + figure.title], [current + figure.title_size], wanted, \
            size
    test    eax, eax
    jnz     .found

    mov     rdi, [current + figure.title_size]
    sub     rdi, size
    jbe     .advance
    add     rdi, [current + figure.title]
    cmp     byte [rdi - 1], '_'
    jne     .advance
    invoke  name_matches, rdi, size, wanted, size
    add     endings.d, eax
    test    eax, eax
    cmovnz  ending, current
.advance:
    add     current, figure_size
    dec     left
    jnz     .next_figure
    cmp     endings.d, 1
    jne     .refuse
    mov     current, ending
.found:
    mov     rax, current
    restore
    ret

.refuse:
    lea_string rdi, "--%s: several titles end with '%q'"
    lea_string rax, "--%s: no figure has the title '%q'"
    cmovb   rdi, rax
    invoke  error_compose, rdi, [rsp], wanted
    lea     current, [the_plan + plan.figures]
    mov     left, [the_plan + plan.figure_count]
    lea_string rsi, "; the titles are %Q"
.next_title:
    invoke  format_print, rdi, rsi, [current + figure.title], [current + figure.title_size]
    lea_string rsi, ", %Q"
    add     current, figure_size
    dec     left
    jnz     .next_title
    jmp     error_end_usage
endproc
