; The general splitter: any row into its picks, with every check of its shape. The
; rules are those of docs/rows.md, and every faster way must agree with this one.

%include "include/macros.inc"
%include "simd/search.inc"
%include "input/input.inc"
%include "1brc/formats/delimited/doubt.inc"
%include "1brc/formats/delimited/delimited.inc"

; delimited_split: split a row, fill its picks and check its shape.
;   in:    rdi = start, below rsi = limit; rdx = row*, rcx = layout*
;   out:   eax = a PROBLEM or 0
;   reads: SEARCH_PADDING past the limit
proc delimited_split
    save    found=rdx, layout=rcx, limit=rsi

    invoke  split_fields, rdi, rsi, rdx, rcx, [layout + layout.free_text]
    mov     rcx, [found + row.end]
    sub     rcx, [found + row.start]
    cmp     rcx, INPUT_MAX_LINE
    ja      .unusual
    test    eax, FIELD_TROUBLE
    jnz     .unusual
.check_count:
    cmp     byte [layout + layout.repeat], REPEAT_COUNTS
    je      .judged
    invoke  repeat_judge, found, layout
    test    eax, eax
    jnz     .done
.judged:
    mov     rcx, [found + row.width]
    test    rcx, rcx
    jz      .no_row
    cmp     byte [layout + layout.is_ragged], 0
    jne     .ragged
    mov     rdx, [found + row.fields]
    cmp     rdx, [layout + layout.fields]
    jne     .other_count
.fits:
    cmp     qword [layout + layout.picks_from_end], 0
    jne     .from_end
.filled:
    xor     eax, eax
.done:
    restore
    ret

.no_row:
    invoke  repeat_judge_comment, found, layout
    jmp     .done
.from_end:
    invoke  split_pick_from_end, found, layout
    jmp     .filled

.unusual:
    invoke  split_judge, found, eax, layout
    test    eax, eax
    jz      .check_count
    ; Until the columns are known, all of a first row may be free text.
    cmp     qword [layout + layout.least_fields], 0
    jne     .done
    cmp     byte [layout + layout.has_free_text], 0
    je      .done
    cmp     byte [the_plan + plan.header], 0
    jne     .done
    invoke  split_fields, [found + row.start], limit, found, layout, 0
    pass    found, eax, layout
    restore
    jmp     split_judge

    ; Only empty fields at the end, of this row or the first, may make up the difference.
.other_count:
    cmp     qword [layout + layout.fields], 0
    je      .fits
    mov     eax, PROBLEM_FIELD_COUNT
    cmp     rcx, [layout + layout.width]
    ja      .done
    cmp     rdx, [layout + layout.width]
    jae     .fits
    jmp     .done
.ragged:
    cmp     byte [layout + layout.counts_words], 0
    je      .fits
    invoke  split_judge_words, found, layout
    test    eax, eax
    jz      .fits
    jmp     .done
endproc

; split_judge_words: compare a row of words with its header. A wider row is taken to end in
; text with blanks, provided that its last column of numbers is in its place.
;   in:    rdi = row*, rsi = layout*
;   out:   eax = a PROBLEM or 0
;   reads: SEARCH_PADDING past the row
proc split_judge_words
    save    layout=rsi, ahead
    frame   field_size

    mov     rsi, [rdi + row.end]
    mov     rcx, [rdi + row.width]
    cmp     rcx, [layout + layout.width]
    ja      .wider
    ; Blanks at the end begin no field, but quotes do.
    mov     rcx, [rdi + row.fields]
    movzx   eax, byte [rsi - 1]
    bt      dword [layout + layout.classes + rax], 0 ; CLASS_BLANK
    sbb     rcx, 0
    cmp     rcx, [layout + layout.width]
    jb      .bad
.sound:
    xor     eax, eax
    restore
    ret

.wider:
    mov     ahead, [layout + layout.numbers_end]
    test    ahead, ahead
    jz      .sound
    cmp     ahead, [layout + layout.width]
    je      .bad
    mov     rdi, [rdi + row.start]
.next_field:
    invoke  split_loose_field, rdi, rsi, rsp, layout
    lea     rdi, [rax + 1]
    cmp     rax, rsi
    cmove   rdi, rsi
    dec     ahead
    jnz     .next_field
    invoke  kind_of, [rsp + field.start], [rsp + field.end], layout
    cmp     eax, KIND_WORD
    jne     .sound
.bad:
    mov     eax, PROBLEM_WORD_COUNT
    restore
    ret
endproc

; split_judge: check a row's size and its quotes, and count the line ends within them.
;   in:    rdi = row*, esi = the flags of all its fields, rdx = layout*
;   out:   eax = a PROBLEM or 0
;   reads: SEARCH_PADDING past the row
proc split_judge
    alias   found,  r8
    alias   flags,  r9
    alias   layout, rdx

    mov     found, rdi
    mov     flags.d, esi
    mov     rdi, [found + row.start]
    mov     rsi, [found + row.end]
    lea     rax, [rdi + INPUT_MAX_LINE]
    cmp     rsi, rax
    ja      .too_long
    test    flags.d, FIELD_OPEN
    jnz     .open
    test    flags.d, FIELD_LINE_BREAK
    jz      .judge_text
    ; Most likely a quote was left open, and has swallowed the rows up to the next.
    test    flags.d, FIELD_AFTER_QUOTE
    jnz     .open

.next_line:
    call    search_line_end
    cmp     rax, rsi
    je      .counted
    inc     qword [found + row.line_ends]
    invoke  row_next_line, rax, rsi
    mov     rdi, rax
    jmp     .next_line
.counted:
    cmp     qword [layout + layout.given_quotes], QUOTES_UNNAMED
    jne     .judge_text
    cmp     qword [layout + layout.least_fields], 0
    je      .judge_text
    push    flags
    invoke  doubt_swallows_rows, found, layout
    pop     flags
    imul    eax, PROBLEM_STRAY_QUOTE
    test    eax, eax
    jnz     .done

.judge_text:
    mov     eax, PROBLEM_BACKSLASH
    test    flags.d, FIELD_BACKSLASH
    jnz     .done
    mov     eax, PROBLEM_AFTER_QUOTE
    test    flags.d, FIELD_AFTER_QUOTE
    jnz     .done
    xor     eax, eax
.done:
    ret

    ; If the first line is not too long, it is a quote that makes the row so.
.too_long:
    invoke  search_line_end, rdi, &[rax + 1]
    cmp     rax, rsi
    mov     eax, PROBLEM_TOO_LONG
    je      .done
.open:
    mov     eax, PROBLEM_OPEN_QUOTE
    cmp     byte [layout + layout.one_line], 0
    je      .done
    mov     eax, PROBLEM_BREAK_IN_RANGE
    ret
endproc
