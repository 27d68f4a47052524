; Is a row a header? Each of its fields is compared with those below it.
;
;   country  2014  2015       A word above a column without words is a title, and so are
;   A        1.5   2          years above numbers that are not years. Any other number, or a
;   B        3.25  4          word that comes again further down, speaks for a row of data.
;
; A wrong guess would lose a row or count a title, so weak evidence only raises a doubt.

%include "include/macros.inc"
%include "1brc/formats/delimited/evidence.inc"
%include "1brc/formats/delimited/delimited.inc"

; Beside a word, it takes so many numbers that count up to raise a doubt.
LEAST_COUNTING equ 4

; verdict_weigh: compare the first row with the rows below it.
;   in:  rdi = lookahead*
;   out: eax = a VERDICT
proc verdict_weigh
    frame   evidence_size

    invoke  evidence_gather, rsp, rdi, &[rdi + lookahead.first]
    invoke  verdict_conclude, rsp
    cmp     eax, VERDICT_DATA
    je      .done
    mov     esi, BELOW_AGAIN
    cmp     eax, VERDICT_HEADER
    jne     .look_further
    ; A lone title may be a damaged value. But a list of words may well hold its title once.
    cmp     dword [rsp + evidence.titles], 1
    ja      .done
    mov     esi, BELOW_ONCE
.look_further:
    call    evidence_look_further
    invoke  verdict_conclude, rsp
.done:
    restore
    ret
endproc

; verdict_is_damaged: tell whether a word is rather a value with a remark, as `about 12` is.
;   in:  rdi = head_field*
;   out: eax = 1 or 0
proc verdict_is_damaged
    save    text
    mov     text, [rdi + head_field.text]
    mov     rsi, [rdi + head_field.size]
    invoke  kind_of_ending, text, &[text + rsi]
    cmp     eax, ENDS_IN_WHOLE
    jb      .no
    ja      .has_number
    movzx   eax, byte [text]            ; but `Week 12` is a title
    sub     eax, 'a'
    cmp     eax, 'z' - 'a'
    ja      .no
.has_number:
    cmp     byte [rdx - 1], '-'
    jne     .unsigned
    dec     rdx
.unsigned:
    cmp     byte [rdx - 1], ' '
    sete    al
    movzx   eax, al
    restore
    ret
.no:
    xor     eax, eax
    restore
    ret
endproc

; verdict_count_field: count a field as what it speaks for.
;   in: rdi = head_field*, rsi = evidence*
proc verdict_count_field
    save    head=rdi, found=rsi, below

    mov     below.d, [head + head_field.below]
    test    below.d, BELOW_AGAIN
    jnz     .ordinary
    and     below.d, BELOW_KINDS
    jz      .done
    mov     eax, [head + head_field.kind]
    cmp     eax, KIND_WORD
    je      .word
    cmp     eax, KIND_NUMBER
    je      .number
    cmp     eax, KIND_MISSING
    je      .missing
    test    eax, below.d
    jnz     .ordinary
    or      eax, below.d
    cmp     eax, KIND_LABEL | KIND_NUMBER
    jne     .done
    inc     dword [found + evidence.labels]
.done:
    restore
    ret

.missing:
    cmp     qword [head + head_field.size], 0
    je      .done
    cmp     below.d, KIND_NUMBER
    jne     .done
.ordinary:
    inc     dword [found + evidence.ordinary]
    jmp     .done

.word:
    test    below.d, KIND_WORD
    jnz     .done
    cmp     below.d, KIND_LABEL
    je      .above_labels
    cmp     below.d, KIND_NUMBER
    jne     .title
    call    verdict_is_damaged
    test    eax, eax
    jnz     .ordinary
.title:
    inc     dword [found + evidence.titles]
    jmp     .done
.above_labels:
    test    dword [head + head_field.below], BELOW_TIME
    jnz     .title
    inc     dword [found + evidence.weak_titles]
    jmp     .title

.number:
    invoke  kind_of_year, [head + head_field.text], [head + head_field.size]
    test    edx, edx
    jnz     .year
    test    below.d, KIND_NUMBER
    jz      .done
    call    evidence_is_whole
    jnz     .alike
    test    dword [head + head_field.below], BELOW_ALIKE
    jz      .done
.alike:
    inc     dword [found + evidence.alike]
    jmp     .done
.year:
    test    below.d, KIND_NUMBER
    jz      .title
    jmp     .done
endproc

; verdict_count_fields: count what the row's fields speak for.
;   in: rdi = evidence*, which is kept
proc verdict_count_fields
    save    found=rdi, left
    xor     eax, eax
    mov     ecx, evidence.count
    rep stosb
    imul    left.d, [found + evidence.count], head_field_size
.next_field:
    invoke  verdict_count_field, &[found + evidence.fields + left - head_field_size], found
    sub     left.d, head_field_size
    jnz     .next_field
    mov     rdi, found
    restore
    ret
endproc

; verdict_conclude: give the verdict, by the table in docs/headers.md.
;   in:  rdi = evidence*, which is kept
;   out: eax = a VERDICT
proc verdict_conclude
    alias   found,     rdi
    alias   numbers,   rsi
    alias   are_years, rdx              ; 1 if all of them are years, and most below are not
    alias   titles,    r8
    alias   ordinary,  r9

    call    verdict_count_fields
    mov     titles.d, [found + evidence.titles]
    mov     ordinary.d, [found + evidence.ordinary]
    mov     numbers.d, [found + evidence.numbers]
    imul    eax, [found + evidence.under_years], 2
    cmp     eax, [found + evidence.under]
    setb    al
    cmp     numbers.d, [found + evidence.years]
    sete    are_years.b
    and     are_years.b, al

    ; A header has no numbers, or else several years.
    test    numbers.d, numbers.d
    jz      .may_be_header
    cmp     numbers.d, 1
    je      .no_header
    test    are_years.b, are_years.b
    jz      .no_header
.may_be_header:
    mov     eax, VERDICT_HEADER
    cmp     titles.d, ordinary.d
    jbe     .few_titles
    cmp     titles.d, 1
    ja      .done
    cmp     dword [found + evidence.weak_titles], 0
    je      .done
.few_titles:
    test    ordinary.d, ordinary.d
    jnz     .no_header
    cmp     dword [found + evidence.year_steps], 0
    jne     .done
    cmp     dword [found + evidence.labels], 1
    ja      .done

.no_header:
    cmp     dword [found + evidence.is_doubled], 0
    jne     .data
    mov     ecx, [found + evidence.alike]
    cmp     titles.d, ecx
    jbe     .no_titles
    add     ecx, ordinary.d
    cmp     titles.d, ecx
    ja      .doubt
    mov     eax, VERDICT_MIXED
    je      .done
.no_titles:
    test    ordinary.d, ordinary.d
    jnz     .data
    test    numbers.d, numbers.d
    jz      .no_numbers

    ; Numbers may be titles too: years, the 0, 1, 2 of pandas, or months.
    test    are_years.b, are_years.b
    jz      .unless_alike
    test    dword [found + evidence.kinds], KIND_WORD
    jnz     .doubt
.unless_alike:
    imul    ecx, [found + evidence.under_alike], 2
    cmp     ecx, [found + evidence.under]
    jae     .data
    test    are_years.b, are_years.b
    jnz     .doubt
    cmp     numbers.d, 1
    je      .data
    cmp     numbers.d, [found + evidence.counting]
    jne     .data
    test    dword [found + evidence.kinds], KIND_WORD
    jnz     .beside_word
    cmp     dword [found + evidence.first_number], 0
    je      .doubt
.beside_word:
    cmp     numbers.d, LEAST_COUNTING
    jb      .data
.doubt:
    mov     eax, VERDICT_DOUBT
.done:
    ret

.no_numbers:
    cmp     dword [found + evidence.labels], 0
    jne     .doubt
    mov     eax, VERDICT_OPEN
    test    dword [found + evidence.kinds], KIND_WORD
    jnz     .done
.data:
    mov     eax, VERDICT_DATA
    ret
endproc
