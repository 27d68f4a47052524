; A column, as the command line names it:
;
;   3        the third field          date       the field with that name
;   -1       the last field           date:1-7   its first seven characters
;
; A header may really have a name such as -1 or x:1-3. That meaning comes first.

%include "include/macros.inc"
%include "runtime/number.inc"
%include "input/input.inc"
%include "1brc/plan/column.inc"
%include "1brc/plan/name.inc"

; column_read: fill a column in from its text.
;   in:    rdi = column*, rsi = text, rdx = its size; no digit follows it
;   out:   eax = 1 for a name, 0 for a number, -1 if the text is blank or 0
proc column_read
    save    self=rdi, limit

    invoke  name_trim, rsi, rdx
    mov     [self + column.name], rax
    mov     [self + column.name_size], rdx
    invoke  column_as_name, self
    cmp     qword [self + column.name_size], 0
    je      .neither
    call    column_read_part

    mov     rdi, [self + column.name]
    mov     limit, [self + column.base_size]
    add     limit, rdi
    cmp     byte [rdi], '-'
    je      .from_end
    call    number_read
    cmp     rdx, limit
    jne     .named
    test    rax, rax
    js      .named
    jz      .zero
.numbered:
    mov     [self + column.number], rax
    xor     eax, eax
.done:
    restore
    ret

.from_end:
    inc     rdi
    call    number_read
    cmp     rdx, limit
    jne     .named
    test    rax, rax
    jle     .named
    neg     rax
    jmp     .numbered
.zero:
    mov     rax, [self + column.base_size]
    cmp     rax, [self + column.name_size]
    je      .neither
.named:
    mov     eax, 1
    jmp     .done
.neither:
    mov     eax, -1
    jmp     .done
endproc

; column_read_part: split :FROM-TO off a column's name, if the name ends so.
; The bounds count from 1, and one of them may be left out.
;   in: rdi = column*
proc column_read_part
    save    self=rdi, colon, limit, from

    mov     rdi, [self + column.name]
    mov     limit, [self + column.name_size]
    add     limit, rdi
    mov     colon, limit
.seek_colon:
    dec     colon
    cmp     colon, rdi
    je      .done
    cmp     byte [colon], ':'
    jne     .seek_colon
    lea     rdx, [colon + 2]
    cmp     rdx, limit
    jae     .done

    xor     from.d, from.d
    dec     rdx
    cmp     byte [rdx], '-'
    je      .at_dash
    invoke  number_read, rdx
    test    rdx, rdx
    jz      .done
    test    rax, rax
    jle     .done
    lea     from, [rax - 1]
    cmp     byte [rdx], '-'
    jne     .done
.at_dash:
    lea     rdi, [rdx + 1]
    mov     rax, -1
    cmp     rdi, limit
    je      .store
    call    number_read
    cmp     rdx, limit
    jne     .done
    cmp     rax, from
    jle     .done
.store:
    mov     [self + column.from], from
    mov     [self + column.to], rax
    sub     colon, [self + column.name]
    mov     [self + column.base_size], colon
.done:
    restore
    ret
endproc

; column_as_name: take all that was typed as a name.
;   in: rdi = column*, which is kept
proc column_as_name
    mov     rax, [rdi + column.name_size]
    mov     [rdi + column.base_size], rax
    mov     qword [rdi + column.number], 0
    mov     qword [rdi + column.from], 0
    mov     qword [rdi + column.to], -1
    ret
endproc

; column_default: fill in a column that nobody named.
;   in: rdi = a zeroed column*, rsi = its number
proc column_default
    call    column_as_name
    mov     [rdi + column.number], rsi
    ret
endproc

; column_copy: copy a column.
;   in: rdi = the copy's column*, rsi = the original's
proc column_copy
    mov     ecx, column_size
    rep movsb
    ret
endproc

; column_equals: tell whether two columns are the same in every file.
;   in:  rdi, rsi = column*
;   out: eax = 1 or 0
proc column_equals
    xor     eax, eax
    mov     rcx, [rdi + column.from]
    cmp     rcx, [rsi + column.from]
    jne     .done
    mov     rcx, [rdi + column.to]
    cmp     rcx, [rsi + column.to]
    jne     .done
    mov     rcx, [rdi + column.number]
    cmp     rcx, [rsi + column.number]
    jne     .done
    inc     eax
    test    rcx, rcx
    jz      .by_name
.done:
    ret

.by_name:
    mov     rdx, [rsi + column.name]
    pass    [rdi + column.name], [rdi + column.base_size], rdx, [rsi + column.base_size]
    jmp     name_matches
endproc

; column_is_literal: tell whether a field is really named like -1 or x:1-3.
;   in:  rdi = column*, rsi = heading*
;   out: eax = 1 if the column has such a form and a field has that name, else 0
proc column_is_literal
    mov     rdx, rsi
    mov     rsi, [rdi + column.name_size]
    xor     eax, eax
    cmp     qword [rdi + column.number], 0
    jl      .search
    cmp     rsi, [rdi + column.base_size]
    je      .done
.search:
    invoke  column_find_name, [rdi + column.name], rsi, rdx
    xor     eax, eax
    cmp     edx, LOCATED_NOWHERE
    setne   al
.done:
    ret
endproc

; column_locate: find the field that a column stands for.
;   in:  rdi = column*, rsi = heading*
;   out: edx = a LOCATED; rax = the field's number from 1, or from -1 at the end
proc column_locate
    alias   self,  rdi
    alias   first, rsi

    mov     edx, LOCATED_FIELD
    mov     rax, [self + column.number]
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
    pass    [self + column.name], [self + column.base_size], first
    jmp     column_find_name
endproc

; column_find_name: find the one field that has a name. Only if none has it as
; it stands, the two are compared again with either in Latin-1.
;   in:  rdi = the name, rsi = its size, rdx = heading*
;   out: edx = LOCATED_NOWHERE, LOCATED_TWICE or LOCATED_FIELD; rax = the number from 1
proc column_find_name
    alias   matches, r13    ; the routine that compares
    save    name=rdi, size=rsi, first=rdx, matches, index, found

    xor     found.d, found.d
    test    size, size
    jz      .nowhere
    cmp     byte [first + heading.is_data], 0
    jne     .nowhere
    lea     matches, [name_matches]
.search:
    xor     index.d, index.d
.next_field:
    cmp     index, [first + heading.count]
    je      .searched
    imul    rax, index, cell_size
    add     rax, [first + heading.cells]
    inc     index
    invoke  name_trim, [rax + cell.text], [rax + cell.size]
    invoke  matches, rax, rdx, name, size
    test    eax, eax
    jz      .next_field
    mov     edx, LOCATED_TWICE
    test    found, found
    jnz     .done
    mov     found, index
    jmp     .next_field
.searched:
    mov     edx, LOCATED_FIELD
    test    found, found
    jnz     .done
    lea     rax, [name_matches_latin1]
    cmp     matches, rax
    mov     matches, rax
    jne     .search
.nowhere:
    mov     edx, LOCATED_NOWHERE
.done:
    mov     rax, found
    restore
    ret
endproc
