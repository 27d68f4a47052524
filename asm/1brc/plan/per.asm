; Finding the key columns that --per names. A merge knows them only as they were typed and by
; their titles, so those come first.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/number.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/question.inc"

variable per_positions, 8

section .rodata
align 4, db 0
; The ways in which a text may name a key column, in the order in which they are tried.
per_ways:
    offsets per_is_typed, per_is_title, per_is_stem, per_is_field, per_is_untitled
WAYS equ ($ - per_ways) / 4

; per_choose: set plan.per.
;   in:    rdi = the value of --per
;   fails: with a usage error
proc per_choose
    save    cursor=rdi
.next_piece:
    invoke  question_next_piece, cursor
    lea     cursor, [cursor + rax + 1]
    invoke  name_trim, rdi, rax
    invoke  per_find, rax, rdx
    or      [the_plan + plan.per], rax
    cmp     byte [cursor - 1], 0
    jne     .next_piece
    restore
    ret
endproc

; per_find: find one key column. Only one that was typed twice may be found twice.
;   in:    rdi = the text, after which no digit follows; rsi = its size
;   out:   rax = a bit for the column
;   fails: with a usage error
proc per_find
    save    text=rdi, size=rsi, way, index, found
    xor     way.d, way.d
    xor     found.d, found.d
    test    size, size
    jz      .refuse
.next_way:
    call    per_count_keys
    mov     index, rax
.next_key:
    dec     index
    js      .tried
    element rdx, keys, term, index
    offset_at rax, per_ways, way
    invoke  rax, text, size, rdx, index
    lea     found, [found * 2 + rax]
    jmp     .next_key
.tried:
    test    found, found
    jnz     .has_some
    inc     way
    cmp     way, WAYS
    jb      .next_way
.refuse:
    invoke  per_refuse, text, size, "--per: '%Q' is no column of the key"

.has_some:
    test    way, way
    jz      .done
    lea     rax, [found - 1]
    test    rax, found
    jz      .done
    invoke  per_refuse, text, size, "--per: '%Q' may be several columns of the key"
.done:
    mov     rax, found
    restore
    ret
endproc

; per_count_keys: count the key columns that have a term. A partial may have more.
;   out:   rax = the count; rdi is kept
proc per_count_keys
    mov     eax, MAX_KEY_COLUMNS
    cmp     rax, [the_plan + plan.key_count]
    cmova   rax, [the_plan + plan.key_count]
    ret
endproc

; per_is_typed: tell whether a text is a key column as it was typed.
;   in:    rdi = the text; rsi = its size, above 0; rdx = the column's term*; rcx = its index
;   out:   rax = 1 or 0
proc per_is_typed
    pass    rdi, rsi, [rdx + term.name], [rdx + term.name_size]
    jmp     name_matches
endproc

; per_is_title: tell whether it is the column's title.
;   in:    as per_is_typed
proc per_is_title
    pass    rdi, rsi, [rdx + term.title], [rdx + term.title_size]
    jmp     name_matches_latin1
endproc

; per_is_stem: tell whether it is what was typed before a colon, as date is of date:1mo.
;   in:    as per_is_typed
proc per_is_stem
    xor     eax, eax
    cmp     rsi, [rdx + term.name_size]
    jae     .done
    mov     rdx, [rdx + term.name]
    mov     rcx, rsi
    cmp     byte [rdx + rcx], ':'
    je      name_matches
.done:
    ret
endproc

; per_is_field: tell whether it is the number of a named column's field in the first file.
;   in:    as per_is_typed
proc per_is_field
    xor     eax, eax
    cmp     qword [rdx + term.number], 0
    cmove   rax, [per_positions]
    test    rax, rax
    jz      .done
    mov     rcx, [rdx + term.pick]
    mov     rcx, [rax + rcx * 8]
    jmp     per_is_ordinal
.done:
    ret
endproc

; per_is_untitled: tell whether it is like key2, as the column is titled without a header.
;   in:    as per_is_typed
proc per_is_untitled
    %strlen PREFIX_SIZE "key"
    xor     eax, eax
    sub     rsi, PREFIX_SIZE
    jb      .done
    mov     edx, [rdi]
    and     edx, 0xffffff
    cmp     edx, "key"
    jne     .done
    add     rdi, PREFIX_SIZE
    test    rsi, rsi
    jnz     per_is_ordinal
    cmp     qword [the_plan + plan.key_count], 1
    sete    al
.done:
    ret
endproc

; per_is_ordinal: tell whether a text is the number, from 1, of some index.
;   in:    rdi = the text; rsi = its size; rcx = the index
;   out:   rax = 1 or 0
proc per_is_ordinal
    save    limit=rsi, index=rcx
    add     limit, rdi
    call    number_read
    lea     rcx, [index + 1]
    xor     rcx, rax
    xor     eax, eax
    sub     rdx, limit
    or      rcx, rdx
    setz    al
    restore
    ret
endproc

; per_refuse: end with a usage error that lists the key columns.
;   in:    rdi = the text; rsi = its size; rdx = a template for it
proc per_refuse
    save    text=rdi, size=rsi, template=rdx, index
    invoke  error_compose, template, text, size
    xor     index.d, index.d
    lea_string template, "; the key has "
.next_key:
    call    per_count_keys
    cmp     index, rax
    je      error_end_usage
    invoke  format_print, rdi, template
    lea_string template, ", "
    element rax, keys, term, index
    inc     index
    pass    rdi, "%Q", [rax + term.name], [rax + term.name_size]
    test    rcx, rcx
    jnz     .print
    pass    rdi, rsi, [rax + term.title], [rax + term.title_size]
    test    rcx, rcx
    jnz     .print
    pass    rdi, "key%u", index
.print:
    call    format_print
    jmp     .next_key
endproc
