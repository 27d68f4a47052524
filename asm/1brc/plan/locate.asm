; Finding the field that a term stands for, in a file's first row. A header may really have a name
; such as -1 or x:1-3. That meaning comes first.

%include "include/macros.inc"
%include "input/input.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/term.inc"

; term_is_literal: tell whether a field is really named like -1 or x:1-3.
;   in:  rdi = term*, rsi = heading*
;   out: eax = 1 if the column has such a form and a field has that name, else 0
proc term_is_literal
    mov     rdx, rsi
    mov     rsi, [rdi + term.name_size]
    xor     eax, eax
    cmp     qword [rdi + term.number], WHOLE_LINE
    je      .zero
    cmp     qword [rdi + term.number], 0
    jl      .search
    cmp     rsi, [rdi + term.base_size]
    je      .done
.search:
    invoke  heading_find_name, [rdi + term.name], rsi, rdx
    xor     eax, eax
    cmp     edx, LOCATED_NOWHERE
    setne   al
.done:
    ret

    ; Rows of data are full of zeros, so that name takes a header that is known to be one.
.zero:
    cmp     [rdi + term.group], rax
    jne     .done
    cmp     byte [rdx + heading.has_names], 0
    jne     .search
    ret
endproc

; term_locate: find the field that a column stands for.
;   in:  rdi = term*, rsi = heading*
;   out: edx = a LOCATED; rax = the field's number from 1, or from -1 at the end
proc term_locate
    alias   self,  rdi
    alias   first, rsi

    mov     edx, LOCATED_FIELD
    mov     rax, [self + term.number]
    cmp     rax, WHOLE_LINE
    je      .done
    cmp     byte [first + heading.is_open], 0
    jne     .by_name
    mov     rcx, rax
    neg     rcx
    jz      .by_name
    cmovs   rcx, rax
    cmp     rcx, [first + heading.count]
    jbe     .done
    cmp     byte [first + heading.is_ragged], 0
    je      .beyond
    cmp     rcx, INPUT_MAX_LINE
    jbe     .done
    ; In a header, a number may be a name, such as a year.
.beyond:
    mov     edx, LOCATED_NOWHERE
    cmp     byte [first + heading.has_names], 0
    jne     .by_name
.done:
    ret

.by_name:
    pass    [self + term.name], [self + term.base_size], first
    jmp     heading_find_name
endproc

; heading_find_name: find the one field that has a name. Only if none has it as
; it stands, the two are compared again with either in Latin-1.
;   in:  rdi = the name, rsi = its size, rdx = heading*
;   out: edx = LOCATED_NOWHERE, LOCATED_TWICE or LOCATED_FIELD; rax = the number from 1
proc heading_find_name
    alias   matches, r13                ; the routine that compares
    save    name=rdi, size=rsi, first=rdx, matches, index, found

    xor     found.d, found.d
    test    size, size
    jz      .nowhere
    cmp     byte [first + heading.is_data], 0
    jne     .nowhere
    lea     matches, [name_matches]
    lea     rax, [name_equals]
    cmp     byte [first + heading.is_open], 0
    cmovne  matches, rax
.search:
    xor     index.d, index.d
.next_field:
    movzx   eax, byte [first + heading.unnumbered]
    add     rax, [first + heading.count]
    cmp     index, rax
    je      .searched
    imul    rax, index, cell_size
    add     rax, [first + heading.cells]
    inc     index
    mov     rdx, [rax + cell.size]
    mov     rax, [rax + cell.text]
    cmp     byte [first + heading.is_open], 0
    jne     .compare
    invoke  name_trim, rax, rdx
.compare:
    invoke  matches, rax, rdx, name, size
    test    eax, eax
    jz      .next_field
    mov     edx, LOCATED_TWICE
    test    found, found
    jnz     .done
    mov     found, index
    cmp     index, [first + heading.count]
    jbe     .next_field
    mov     found.d, UNNUMBERED
    jmp     .next_field
.searched:
    mov     edx, LOCATED_FIELD
    test    found, found
    jnz     .done
    lea     rax, [name_matches]
    cmp     matches, rax
    lea     matches, [name_matches_latin1]
    je      .search
.nowhere:
    mov     edx, LOCATED_NOWHERE
.done:
    mov     rax, found
    restore
    ret
endproc

; heading_cell: find a field's text.
;   in:  rdi = heading*; rsi = the number from 1, or from -1 at the end
;   out: rax = the text and rdx = its size; both 0 if there is no such field
proc heading_cell
    xor     eax, eax
    xor     edx, edx
    cmp     rsi, WHOLE_LINE
    je      .line
    cmp     rsi, UNNUMBERED
    cmove   rsi, [rdi + heading.count]
    je      .found
    dec     rsi
    jns     .from_start
    cmp     byte [rdi + heading.is_ragged], 0
    jne     .done
    add     rsi, [rdi + heading.count]
    inc     rsi
.from_start:
    cmp     rsi, [rdi + heading.count]
    jae     .done
.found:
    imul    rsi, cell_size
    add     rsi, [rdi + heading.cells]
    mov     rax, [rsi + cell.text]
    mov     rdx, [rsi + cell.size]
.done:
    ret

    ; A lone column lends the line its name.
.line:
    xor     esi, esi
    cmp     qword [rdi + heading.count], 1
    je      .found
    ret
endproc
