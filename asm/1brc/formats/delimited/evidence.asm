; Collecting the evidence about a row that may be a header: the kind of each of its fields,
; what stands below each, and whether its numbers look like titles.

%include "include/macros.inc"
%include "1brc/value/time.inc"
%include "1brc/formats/delimited/evidence.inc"
%include "1brc/formats/delimited/delimited.inc"

YEAR_STEPS equ 1 << 1 | 1 << 5 | 1 << 10    ; between neighbouring titles

; The outcomes of time_parse, as bits, for text that has the form of a time.
TIME_OUTCOMES equ 1 << 0 | 1 << PROBLEM_EITHER_ORDER

; evidence_gather: compare a row with the next ones.
;   in: rdi = evidence*, rsi = lookahead*, rdx = row*
proc evidence_gather
    push    rdi
    call    evidence_begin
    pop     rdx
    pass    &[rdx + evidence.preview], &[evidence_read_below], rdx
    jmp     preview_walk
endproc

; evidence_begin: note the fields of the row itself.
;   in: as evidence_gather
proc evidence_begin
    alias   previous, r12               ; the last number
    save    found=rdi, head, previous

    xor     eax, eax
    mov     ecx, evidence.row
    rep stosb
    mov     [found + evidence.row], rdx
    mov     dword [found + evidence.after_copy], 1
    invoke  preview_begin_row, &[found + evidence.preview], rsi, rdx, HEADER_ROWS
    lea     head, [found + evidence.fields - head_field_size]
.next_field:
    cmp     dword [found + evidence.count], MOST_COLUMNS
    je      .done
    invoke  delimited_next_field, &[found + evidence.preview]
    test    eax, eax
    jz      .done
    inc     dword [found + evidence.count]
    add     head, head_field_size
    mov     [head + head_field.text], rdi
    mov     [head + head_field.size], rsi
    sub     [head + head_field.size], rdi
    invoke  kind_of, rdi, rsi, [found + evidence.preview + preview.file]
    mov     [head + head_field.kind], eax
    or      [found + evidence.kinds], eax
    mov     dword [head + head_field.below], 0
    cmp     eax, KIND_NUMBER
    jne     .next_field

    invoke  kind_of_year, [head + head_field.text], [head + head_field.size]
    add     [found + evidence.years], edx
    xchg    eax, previous.d
    inc     dword [found + evidence.numbers]
    cmp     dword [found + evidence.numbers], 1
    jne     .has_neighbour
    mov     [found + evidence.first_number], previous.d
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

; evidence_passes_row: tell whether a row below is no evidence: a bad one, or a copy.
;   in:  rdi = evidence*, whose preview has that row
;   out: eax = 1 or 0
proc evidence_passes_row
    save    found=rdi
    mov     rax, [found + evidence.row]
    invoke  repeat_has_texts, &[found + evidence.preview + preview.row], [rax + row.start], \
            [rax + row.end], [found + evidence.preview + preview.file]
    mov     ecx, [found + evidence.after_copy]
    mov     [found + evidence.after_copy], eax
    and     ecx, eax
    or      [found + evidence.is_doubled], ecx
    cmp     qword [found + evidence.preview + preview.problem], 1
    sbb     ecx, ecx
    inc     ecx
    or      eax, ecx
    restore
    ret
endproc

; evidence_read_below: add the fields of a row below to the evidence.
;   in:  rdi = its preview*, rsi = evidence*
;   out: eax = 1 if no further row can change the verdict, else 0
proc evidence_read_below
    save    found=rsi, head, left

    invoke  evidence_passes_row, found
    xor     eax, 1
    jz      .done
    lea     head, [found + evidence.fields]
    mov     left.d, [found + evidence.count]
.next_field:
    invoke  delimited_next_field, &[found + evidence.preview]
    test    eax, eax
    jz      .compared
    invoke  evidence_compare, rdi, rsi, head, found
    or      [head + head_field.below], eax
    add     head, head_field_size
    dec     left.d
    jnz     .next_field
.compared:
    invoke  evidence_shows_data, found
.done:
    restore
    ret
endproc

; evidence_compare: compare a field with the one at the head of its column.
;   in:  rdi = start, rsi = end, rdx = head_field*, rcx = evidence*
;   out: eax = its KIND, with BELOW bits
proc evidence_compare
    save    text=rdi, size=rsi, head=rdx, found=rcx, below
    frame   moment_size

    sub     size, text
    invoke  kind_of, rdi, rsi, [found + evidence.preview + preview.file]
    mov     below.d, eax
    cmp     eax, KIND_LABEL
    je      .label
    and     eax, [head + head_field.kind]
    cmp     eax, KIND_NUMBER
    je      .numbers
    cmp     eax, KIND_WORD
    jne     .done
    invoke  evidence_is_same_word, text, size, head
    imul    eax, BELOW_AGAIN
    or      below.d, eax
.done:
    mov     eax, below.d
    restore
    ret

.label:
    invoke  time_parse, text, &[text + size], DATES_UNKNOWN, rsp
    mov     ecx, TIME_OUTCOMES
    bt      rcx, rax
    jnc     .done
    or      below.d, BELOW_TIME
    jmp     .done
.numbers:
    inc     dword [found + evidence.under]
    invoke  kind_of_year, text, size
    add     [found + evidence.under_years], edx
    invoke  evidence_is_whole, text, size
    jnz     .done
    cmp     size, [head + head_field.size]
    jne     .done
    inc     dword [found + evidence.under_alike]
    or      below.d, BELOW_ALIKE
    jmp     .done
endproc

; evidence_is_whole: tell whether a text has only digits.
;   in:    rdi = the text, rsi = its size, above 0
;   out:   the zero flag, set if so
;   keeps: all but rax and rsi
proc evidence_is_whole
.previous_byte:
    movzx   eax, byte [rdi + rsi - 1]
    sub     eax, '0'
    cmp     eax, 9
    ja      .done
    dec     rsi
    jnz     .previous_byte
.done:
    ret
endproc

; evidence_is_same_word: compare a text with a head, taking all digits for the same.
;   in:  rdi = the text, rsi = its size, rdx = head_field* of a word
;   out: eax = 1 or 0
proc evidence_is_same_word
    cmp     rsi, [rdx + head_field.size]
    jne     .other
    mov     rdx, [rdx + head_field.text]
.previous_byte:
    movzx   eax, byte [rdi + rsi - 1]
    movzx   ecx, byte [rdx + rsi - 1]
    cmp     eax, ecx
    je      .advance
    sub     eax, '0'
    sub     ecx, '0'
    cmp     eax, ecx
    cmovb   eax, ecx
    cmp     eax, 9
    ja      .other
.advance:
    dec     rsi
    jnz     .previous_byte
    mov     eax, 1
    ret
.other:
    xor     eax, eax
    ret
endproc

; evidence_shows_data: tell whether no further row can make the row anything but data.
; That is so for most files after one row: it has an ordinary number, and each of its
; words and numbers has its own kind below it.
;   in:  rdi = evidence*
;   out: eax = 1 or 0
proc evidence_shows_data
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
