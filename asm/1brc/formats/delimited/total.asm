; Telling a row that sums up the others by its label:
;
;   Total,30        ,Grand total:,30        Total (net),30        30 total, as wc writes it
;
; A capital after the word makes it a name, such as Total Recall, unless the pair is listed.
; Words like "all" and "mean" are ordinary values too, so they are labels only at a row's start.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/plan/name.inc"
%include "1brc/formats/delimited/delimited.inc"

LONGEST_LABEL equ 40

; words TEXT...: entries of a list, each after its size. A size of 0 ends the list.
%macro words 1-*
    %rep %0
        %strlen %%size %1
        db      %%size, %1
        %rotate 1
    %endrep
%endmacro

section .rodata
total_starts:                           ; these may go on
    words   "total", "totals", "grand total", "subtotal", "sub-total", "sum", "summe", "gesamt"
    words   "итого", "report total", "net total", "overall total"
    words   "total result", "total general", "total amount", "total value", "total count", "total due"
    words   "total sales", "total revenue", "total income", "total cost", "total costs", "total expenses", ""
total_words:
    words   "sums", "sub total", "grandtotal", "grand_total"
    words   "insgesamt", "gesamtsumme", "gesamtergebnis", "totaal", "eindtotaal", "totale", "totalt"
    words   "totaux", "summa", "razem", "всего", "合計", "合计", "総計", "总计", "합계", ""
total_leading_words:
    words   "all", "overall", "average", "mean", ""
total_all:
    words   "all ", ""
total_all_other:
    words   "all other", ""

; What may stand around a label, or end its first part: **Total**, Total: 30, Total(net).
MARKS equ 1 << '*' | 1 << '(' | 1 << ')' | 1 << ':' | 1 << ','

; Every chunk's last row is judged. A label starts with so many letters, which settles most words soonest.
SHORTEST_LABEL equ 3

; total_role: tell what a row is to the search for a total.
;   in:    as format.role
;   reads: SEARCH_PADDING past the row
proc total_role
    save    cursor, limit, layout=rdx, label=rcx, position, is_leading

    ; Only a row of one line can be found from the end of a chunk.
    cmp     esi, PROBLEM_LAST_SKIPPABLE
    ja      .ordinary
    mov     r8, [rdi + row.width]
    mov     r9d, esi
    mov     cursor, [rdi + row.start]
    mov     limit, [rdi + row.end]
    invoke  search_line_end, cursor, limit
    cmp     rax, limit
    jne     .ordinary
    test    r9d, r9d
    jnz     .aside
    cmp     r8, 1
    jb      .aside
    ja      .seek_digit
    cmp     qword [layout + layout.width], 1
    je      .ordinary
.aside:
    mov     eax, ROLE_ASIDE
    jmp     .done

.seek_digit:
    movzx   eax, byte [rdi]
    sub     eax, '0'
    cmp     eax, 9
    jbe     .has_digit
    inc     rdi
    cmp     rdi, limit
    jb      .seek_digit
    jmp     .ordinary
.has_digit:
    ; A label has a run of letters, which spares most rows of codes and numbers their splitting.
    mov     rdi, cursor
    mov     ecx, -1                     ; a bit for each of the last bytes that is no letter
.seek_letters:
    cmp     rdi, limit
    jae     .ordinary
    cmp     byte [rdi], 'A'
    adc     ecx, ecx
    inc     rdi
    test    ecx, (1 << SHORTEST_LABEL) - 1
    jnz     .seek_letters

    xor     position.d, position.d
    mov     is_leading.d, 1
.next_field:
    invoke  split_field, cursor, limit, label, layout
    lea     cursor, [rax + 1]
    invoke  kind_of, [label + field.start], [label + field.end], layout
    cmp     eax, KIND_WORD
    jne     .advance
    invoke  total_is_label, [label + field.start], [label + field.end], is_leading
    test    eax, eax
    mov     eax, ROLE_TOTAL
    mov     rdx, position
    jnz     .done
    ; Any word may stand in the text of a log.
    cmp     qword [layout + layout.delimiter], DELIMITER_BLANKS
    je      .ordinary
.advance:
    mov     rax, [label + field.end]
    sub     rax, [label + field.start]
    mov     eax, 0
    cmovnz  is_leading.d, eax
    inc     position
    cmp     cursor, limit
    jb      .next_field
.ordinary:
    mov     eax, ROLE_ORDINARY
.done:
    restore
    ret
endproc

; total_is_mark: tell whether a byte is one of MARKS.
;   in:  dil = the byte
;   out: the zero flag, set if so
proc total_is_mark
    movzx   ecx, dil
    mov     rax, MARKS
    shr     rax, cl
    cmp     ecx, 64
    sbb     ecx, ecx
    and     eax, ecx
    not     eax
    test    al, 1
    ret
endproc

; total_is_label: tell whether a word is the label of a total.
;   in:  rdi = start, rsi = end, above it; edx = 1 if only empty fields stand before it, else 0
;   out: eax = 1 or 0
;   reads: SHORTEST_LABEL bytes, however short the word is
proc total_is_label
    save    text=rdi, size=rsi, is_leading=edx, stem

    sub     size, text
    xor     eax, eax
    cmp     size, LONGEST_LABEL
    ja      .done
    %assign at 0
    %rep    SHORTEST_LABEL
        movzx   ecx, byte [text + at]
        sub     ecx, '0'
        cmp     ecx, 9
        jbe     .done
        %assign at at + 1
    %endrep
.trim_start:                            ; a word has a letter, at which both loops end
    invoke  total_is_mark, byte [text]
    jne     .trim_end
    inc     text
    dec     size
    jmp     .trim_start
.trim_end:
    invoke  total_is_mark, byte [text + size - 1]
    jne     .has_size
    dec     size
    jmp     .trim_end
.has_size:
    invoke  total_is_listed, text, size, &[total_words]
    test    eax, eax
    jnz     .done
    test    is_leading.d, is_leading.d
    jz      .stems
    invoke  total_is_listed, text, size, &[total_leading_words]
    test    eax, eax
    jnz     .done
    invoke  total_is_all_of, text, size
    test    eax, eax
    jnz     .done

    ; Try all of it, and then what stands before each space or mark.
.stems:
    mov     stem, size
.next_stem:
    invoke  total_is_listed, text, stem, &[total_starts]
    test    eax, eax
    jnz     .done
.shorten:
    xor     eax, eax
    dec     stem
    jle     .done
    invoke  total_is_mark, byte [text + stem]
    je      .next_stem
    cmp     byte [text + stem], ' '
    jne     .shorten
    ; In TOTAL SALES, the capital means nothing.
    movzx   ecx, byte [text + stem - 1]
    sub     ecx, 'A'
    cmp     ecx, 'Z' - 'A'
    jbe     .next_stem
    movzx   ecx, byte [text + stem + 1]
    sub     ecx, 'A'
    cmp     ecx, 'Z' - 'A'
    ja      .next_stem
    jmp     .shorten
.done:
    restore
    ret
endproc

; total_is_all_of: tell whether a text is like "All staff" or "All age groups": one more word follows,
; or a plural. "All others" are no total.
;   in:  rdi = the text, rsi = its size
;   out: eax = 1 or 0
proc total_is_all_of
    save    text=rdi, size=rsi
    movzx   esi, byte [total_all]
    xor     eax, eax
    cmp     size, rsi
    jbe     .done
    invoke  total_is_listed, text, rsi, &[total_all]
    test    eax, eax
    jz      .done
    movzx   esi, byte [total_all_other]
    cmp     rsi, size
    cmova   rsi, size
    invoke  total_is_listed, text, rsi, &[total_all_other]
    xor     eax, 1
    jz      .done
    mov     cl, [text + size - 1]
    or      cl, LOWER_CASE_BIT
    cmp     cl, 's'
    je      .done
    movzx   eax, byte [total_all]
    sub     size, rax
    invoke  text_find, &[text + rax], size, ' '
    cmp     rax, size
    sete    al
    movzx   eax, al
.done:
    restore
    ret
endproc

; total_is_listed: look a text up in a list of words, whatever its letter case.
;   in:  rdi = the text, rsi = its size, rdx = the list
;   out: eax = 1 or 0
proc total_is_listed
    save    text=rdi, size=rsi, next=rdx
.next_word:
    movzx   eax, byte [next]
    test    eax, eax
    jz      .done
    lea     rdi, [next + 1]
    lea     next, [rdi + rax]
    cmp     rax, size
    jne     .next_word
    invoke  name_matches, rdi, rax, text, size
    test    eax, eax
    jz      .next_word
.done:
    restore
    ret
endproc
