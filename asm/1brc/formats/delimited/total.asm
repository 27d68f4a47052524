; Telling a row that sums up the others by its label:
;
;   Total,30        ,Grand total:,30        Total (net),30        30 total, as wc writes it
;
; A capital after the word makes it a name, such as Total Recall.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/plan/name.inc"
%include "1brc/formats/delimited/delimited.inc"

LONGEST_LABEL equ 40

; In each list, a NUL follows every word, and a second one the last.
section .rodata
total_starts:                           ; these may go on
    db      "total", 0, "totals", 0, "grand total", 0, "subtotal", 0, "sub-total", 0, "sum", 0
    db      "summe", 0, "gesamt", 0, "итого", 0, 0
total_words:
    db      "all", 0, "overall", 0, "average", 0, "mean", 0, "sums", 0, "sub total", 0
    db      "grandtotal", 0, "grand_total", 0, "insgesamt", 0, "gesamtsumme", 0
    db      "gesamtergebnis", 0, "totaal", 0, "eindtotaal", 0, "totale", 0, "totalt", 0
    db      "totaux", 0, "summa", 0, "razem", 0, "всего", 0, "合計", 0, "合计", 0, "総計", 0
    db      "总计", 0, "합계", 0, 0

; total_role: tell what a row is to the search for a total.
;   in:    as format.role
;   reads: SEARCH_PADDING past the row
proc total_role
    save    cursor, limit, layout=rdx, label=rcx, position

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
    xor     position.d, position.d
.next_field:
    invoke  split_field, cursor, limit, label, layout
    lea     cursor, [rax + 1]
    invoke  kind_of, [label + field.start], [label + field.end], layout
    cmp     eax, KIND_WORD
    jne     .advance
    invoke  total_is_label, [label + field.start], [label + field.end]
    test    eax, eax
    mov     eax, ROLE_TOTAL
    mov     rdx, position
    jnz     .done
    ; Any word may stand in the text of a log.
    cmp     qword [layout + layout.delimiter], DELIMITER_BLANKS
    je      .ordinary
.advance:
    inc     position
    cmp     cursor, limit
    jb      .next_field
.ordinary:
    mov     eax, ROLE_ORDINARY
.done:
    restore
    ret
endproc

; total_is_label: tell whether a word is the label of a total.
;   in:  rdi = start, rsi = end, above it
;   out: eax = 1 or 0
proc total_is_label
    save    text=rdi, size=rsi, stem

    sub     size, text
    xor     eax, eax
    cmp     size, LONGEST_LABEL
    ja      .done
    cmp     byte [text + size - 1], ':'
    jne     .has_size
    dec     size
.has_size:
    invoke  total_is_listed, text, size, &[total_words]
    test    eax, eax
    jnz     .done

    ; Try all of it, and then what stands before each space.
    mov     stem, size
.next_stem:
    invoke  total_is_listed, text, stem, &[total_starts]
    test    eax, eax
    jnz     .done
.shorten:
    dec     stem
    jle     .done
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

; total_is_listed: look a text up in a list of words, whatever its letter case.
;   in:  rdi = the text, rsi = its size, rdx = the list
;   out: eax = 1 or 0
proc total_is_listed
    save    text=rdi, size=rsi, next=rdx
.next_word:
    invoke  text_length, next
    test    eax, eax
    jz      .done
    lea     next, [next + rax + 1]
    cmp     rax, size
    jne     .next_word
    invoke  name_matches, rdi, rax, text, size
    test    eax, eax
    jz      .next_word
.done:
    restore
    ret
endproc
