; Is the first row a header? Each of its fields is compared with those below it.
;
;   country  2014  2015       A word above a column without words is a title, and so are
;   A        1.5   2          years above numbers that are not years. Any other number, or a
;   B        3.25  4          word that comes again further down, speaks for a row of data.
;
; A wrong guess would lose a row or count a title, so weak evidence only raises a doubt.

%include "include/macros.inc"
%include "1brc/formats/delimited/evidence.inc"
%include "1brc/formats/delimited/delimited.inc"

; verdict_is_data: tell whether no further row can make the first one anything but data.
; That is so for most files after one row: the first has an ordinary number, and each of its
; words and numbers has its own kind below it.
;   in:  rdi = evidence*
;   out: eax = 1 or 0
proc verdict_is_data
    xor     eax, eax
    mov     ecx, [rdi + evidence.numbers]
    cmp     ecx, [rdi + evidence.years]
    je      .done
    cmp     ecx, [rdi + evidence.counting]
    je      .done
    imul    ecx, [rdi + evidence.count], head_field_size
.next_field:
    mov     edx, [rdi + evidence.fields + rcx - head_field_size + head_field.below]
    not     edx
    and     edx, [rdi + evidence.fields + rcx - head_field_size + head_field.kind]
    test    edx, KIND_WORD | KIND_NUMBER
    jnz     .done
    sub     ecx, head_field_size
    jnz     .next_field
    inc     eax
.done:
    ret
endproc

; verdict_count_texts: count the first row's titles, labels and ordinary texts.
;   in: rdi = evidence*, which is kept
proc verdict_count_texts
    alias   found, rdi
    alias   head,  rsi
    alias   left,  rcx
    alias   below, rdx

    lea     head, [found + evidence.fields - head_field_size]
    mov     left.d, [found + evidence.count]
.next_field:
    dec     left.d
    js      .done
    add     head, head_field_size
    mov     eax, [head + head_field.kind]
    mov     below.d, [head + head_field.below]
    and     below.d, ~KIND_MISSING
    jz      .next_field
    test    below.d, COMES_AGAIN
    jnz     .ordinary
    test    eax, KIND_WORD | KIND_NUMBER
    jnz     .may_be_title
    cmp     eax, KIND_MISSING
    je      .next_field
    test    eax, below.d
    jnz     .ordinary
    or      eax, below.d
    cmp     eax, KIND_LABEL | KIND_NUMBER
    jne     .next_field
    inc     dword [found + evidence.labels]
    jmp     .next_field
.ordinary:
    inc     dword [found + evidence.ordinary]
    jmp     .next_field
.may_be_title:
    test    eax, below.d
    jnz     .next_field
    inc     dword [found + evidence.titles]
    jmp     .next_field
.done:
    ret
endproc

; verdict_conclude: give the verdict.
;   in:  rdi = evidence*
;   out: eax = a VERDICT
proc verdict_conclude
    alias   found,     rdi
    alias   numbers,   rsi
    alias   are_years, rdx              ; 1 if all of them are years, and most below are not
    alias   titles,    r8
    alias   ordinary,  r9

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
    ja      .done
    test    ordinary.d, ordinary.d
    jnz     .no_header
    cmp     dword [found + evidence.year_steps], 0
    jne     .done
    cmp     dword [found + evidence.labels], 1
    ja      .done

.no_header:
    mov     eax, VERDICT_DOUBT
    test    titles.d, titles.d
    jz      .no_titles
    cmp     titles.d, ordinary.d
    jae     .done
.no_titles:
    test    ordinary.d, ordinary.d
    jnz     .data
    test    numbers.d, numbers.d
    jz      .open
    imul    ecx, [found + evidence.under_alike], 2
    cmp     ecx, [found + evidence.under]
    jae     .data
    test    are_years.b, are_years.b
    jnz     .done
    cmp     numbers.d, 1
    je      .data
    cmp     numbers.d, [found + evidence.counting]
    je      .done
.data:
    mov     eax, VERDICT_DATA
.done:
    ret
.open:
    mov     eax, VERDICT_OPEN
    ret
endproc

; verdict_weigh: compare the first row with the rows below it.
;   in:  rdi = lookahead*
;   out: eax = a VERDICT
proc verdict_weigh
    frame   evidence_size

    mov     rsi, rdi
    mov     rdi, rsp
    xor     eax, eax
    mov     ecx, evidence.fields
    rep stosb
    invoke  preview_begin_first, &[rsp + evidence.preview], rsi, HEADER_ROWS
    invoke  evidence_read_first, rsp
    invoke  preview_walk, &[rsp + evidence.preview], &[verdict_compare_row], rsp
    invoke  verdict_count_texts, rsp
    call    verdict_conclude
    restore
    ret
endproc

; verdict_compare_row: add a sound row to the evidence.
;   in:    rdi = preview*, rsi = evidence*
;   out:   eax = 1 if no further row can change the verdict, else 0
proc verdict_compare_row
    save    found=rsi
    xor     eax, eax
    cmp     [rdi + preview.problem], rax
    jne     .done
    invoke  evidence_read_below, found
    invoke  verdict_is_data, found
.done:
    restore
    ret
endproc
