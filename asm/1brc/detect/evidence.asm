; Is the first row a header? Each of its fields is compared with those below it.
;
;   country  2014  2015       A word above a column without words is a title, and so are
;   A        1.5   2          years above numbers that are not years. Any other number, or a
;   B        3.25  4          word that comes again further down, speaks for a row of data.
;
; A wrong guess would lose a row or count a title, so weak evidence only raises a doubt.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/detect/preview.inc"
%include "1brc/detect/detect.inc"

MOST_COLUMNS equ 64

FIRST_YEAR  equ 1800
LAST_YEAR   equ 2100
YEAR_DIGITS equ 4
YEAR_STEPS  equ 1 << 1 | 1 << 5 | 1 << 10   ; between neighbouring titles
NOT_SMALL   equ -1                          ; in place of a whole number of up to 4 digits

COMES_AGAIN equ KIND_OTHER << 1             ; the same word stands below

; A field of the first row.
struc heading
    .text:  resq 1
    .size:  resq 1
    .kind:  resd 1
    .below: resd 1      ; the set of KINDs in its column, and COMES_AGAIN
endstruc

struc evidence
    .count:       resd 1    ; of headings
    ; The first row's fields.
    .titles:      resd 1    ; words or numbers above values, none of which is of their kind
    .labels:      resd 1    ; such as 2020-01, above numbers only
    .ordinary:    resd 1    ; words that come again, and other texts above their kind
    .numbers:     resd 1
    .years:       resd 1
    .year_steps:  resd 1    ; numbers that are 1, 5 or 10 from the number before
    .counting:    resd 1    ; numbers that go on with 0, 1, 2 ... or 1, 2, 3 ...
    ; The numbers below the first row's numbers.
    .under:       resd 1
    .under_years: resd 1
    .under_alike: resd 1    ; whole, and with as many digits as the one above
                  alignb 8
    .headings:    resb MOST_COLUMNS * heading_size
    .preview:      resb preview_size
endstruc

; evidence_small: read a whole number of up to four digits, with no sign.
;   in:  rdi = its text, rsi = its size, above 0
;   out: eax = it, or NOT_SMALL; edx = 1 if it may be a year, else 0; rsi is kept
proc evidence_small
    xor     eax, eax
    xor     edx, edx
    cmp     rsi, YEAR_DIGITS
    ja      .other
.next_digit:
    movzx   ecx, byte [rdi + rdx]
    sub     ecx, '0'
    cmp     ecx, 9
    ja      .other
    imul    eax, eax, 10
    add     eax, ecx
    inc     edx
    cmp     edx, esi
    jb      .next_digit
    lea     ecx, [rax - FIRST_YEAR]
    cmp     ecx, LAST_YEAR - FIRST_YEAR
    setbe   dl
    ret
.other:
    mov     eax, NOT_SMALL
    xor     edx, edx
    ret
endproc

; evidence_read_first: note the fields of the first row.
;   in: rdi = evidence*, whose preview stands before them
proc evidence_read_first
    alias   found,    rbx
    alias   head,     rbp
    alias   previous, r12       ; the last number
    save    found, head, previous

    mov     found, rdi
    lea     head, [found + evidence.headings - heading_size]
.next_field:
    cmp     dword [found + evidence.count], MOST_COLUMNS
    je      .done
    lea     rdi, [found + evidence.preview]
    call    preview_next_field
    test    eax, eax
    jz      .done
    inc     dword [found + evidence.count]
    add     head, heading_size
    mov     [head + heading.text], rdi
    mov     [head + heading.size], rsi
    sub     [head + heading.size], rdi
    mov     rdx, [found + evidence.preview + preview.file]
    call    kind_of
    mov     [head + heading.kind], eax
    mov     dword [head + heading.below], 0
    cmp     eax, KIND_NUMBER
    jne     .next_field

    mov     rdi, [head + heading.text]
    mov     rsi, [head + heading.size]
    call    evidence_small
    add     [found + evidence.years], edx
    xchg    eax, previous.d
    inc     dword [found + evidence.numbers]
    cmp     dword [found + evidence.numbers], 1
    jne     .has_neighbour
    cmp     previous.d, 1
    setbe   [found + evidence.counting]
    jmp     .next_field
.has_neighbour:
    sub     eax, previous.d
    cmp     eax, -1
    jne     .not_counting
    inc     dword [found + evidence.counting]
.not_counting:
    mov     ecx, eax
    neg     eax
    cmovs   eax, ecx
    cmp     eax, 32
    jae     .next_field
    mov     ecx, YEAR_STEPS
    bt      ecx, eax
    adc     dword [found + evidence.year_steps], 0
    jmp     .next_field
.done:
    restore
    ret
endproc

; evidence_read_below: compare the fields of one row with those of the first.
;   in: rdi = evidence*, whose preview stands before them
proc evidence_read_below
    alias   found, rbx
    alias   head,  rbp
    alias   left,  r12
    alias   text,  r13
    alias   size,  r14
    save    found, head, left, text, size

    mov     found, rdi
    lea     head, [found + evidence.headings - heading_size]
    mov     left.d, [found + evidence.count]
.next_field:
    dec     left.d
    js      .done
    lea     rdi, [found + evidence.preview]
    call    preview_next_field
    test    eax, eax
    jz      .done
    add     head, heading_size
    mov     text, rdi
    mov     size, rsi
    sub     size, rdi
    mov     rdx, [found + evidence.preview + preview.file]
    call    kind_of
    or      [head + heading.below], eax
    mov     rdi, text
    mov     rsi, size
    and     eax, [head + heading.kind]
    cmp     eax, KIND_NUMBER
    je      .numbers
    cmp     eax, KIND_WORD
    jne     .next_field
    mov     rdx, [head + heading.text]
    mov     rcx, [head + heading.size]
    call    text_compare
    jne     .next_field
    or      dword [head + heading.below], COMES_AGAIN
    jmp     .next_field
.done:
    restore
    ret

.numbers:
    inc     dword [found + evidence.under]
    call    evidence_small
    add     [found + evidence.under_years], edx
    cmp     eax, NOT_SMALL
    je      .next_field
    cmp     size, [head + heading.size]
    jne     .next_field
    inc     dword [found + evidence.under_alike]
    jmp     .next_field
endproc

; evidence_count_texts: count the first row's titles, labels and ordinary texts.
;   in: rdi = evidence*, which is kept
proc evidence_count_texts
    alias   found, rdi
    alias   head,  rsi
    alias   left,  rcx
    alias   below, rdx

    lea     head, [found + evidence.headings - heading_size]
    mov     left.d, [found + evidence.count]
.next_heading:
    dec     left.d
    js      .done
    add     head, heading_size
    mov     eax, [head + heading.kind]
    mov     below.d, [head + heading.below]
    and     below.d, ~KIND_MISSING
    jz      .next_heading
    test    below.d, COMES_AGAIN
    jnz     .ordinary
    test    eax, KIND_WORD | KIND_NUMBER
    jnz     .may_be_title
    cmp     eax, KIND_MISSING
    je      .next_heading
    test    eax, below.d
    jnz     .ordinary
    or      eax, below.d
    cmp     eax, KIND_LABEL | KIND_NUMBER
    jne     .next_heading
    inc     dword [found + evidence.labels]
    jmp     .next_heading
.ordinary:
    inc     dword [found + evidence.ordinary]
    jmp     .next_heading
.may_be_title:
    test    eax, below.d
    jnz     .next_heading
    inc     dword [found + evidence.titles]
    jmp     .next_heading
.done:
    ret
endproc

; evidence_conclude: give the verdict.
;   in:  rdi = evidence*
;   out: eax = a VERDICT
proc evidence_conclude
    alias   found,     rdi
    alias   numbers,   rsi
    alias   are_years, rdx      ; 1 if all of them are years, and most below are not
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

; evidence_weigh: compare the first row with the rows below it.
;   in:  rdi = lookahead*
;   out: eax = a VERDICT
proc evidence_weigh
    frame   evidence_size

    mov     rsi, rdi
    mov     rdi, rsp
    xor     eax, eax
    mov     ecx, evidence.headings
    rep stosb
    lea     rdi, [rsp + evidence.preview]
    mov     edx, HEADER_ROWS
    call    preview_begin_first
    mov     rdi, rsp
    call    evidence_read_first
.next_row:
    lea     rdi, [rsp + evidence.preview]
    call    preview_next_row
    test    eax, eax
    jz      .compared
    cmp     qword [rsp + evidence.preview + preview.problem], 0
    jne     .next_row
    mov     rdi, rsp
    call    evidence_read_below
    jmp     .next_row
.compared:
    mov     rdi, rsp
    call    evidence_count_texts
    call    evidence_conclude
    restore
    ret
endproc
