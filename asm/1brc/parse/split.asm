; The general splitter: any row into its slots, with every check of its shape. The
; rules are those of docs/rows.md, and every faster way must agree with this one.

%include "include/macros.inc"
%include "simd/search.inc"
%include "input/input.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/parse/doubt.inc"
%include "1brc/parse/layout.inc"
%include "1brc/parse/log.inc"
%include "1brc/parse/quote.inc"
%include "1brc/parse/split.inc"
%include "1brc/parse/strict.inc"

; split_row: split a row, fill its slots and check its shape.
;   in:    rdi = start, below rsi = limit; rdx = row*, rcx = layout*
;   out:   eax = a PROBLEM or 0
;   reads: SEARCH_PADDING past the limit
proc split_row
    save    found=rdx, dialect=rcx, limit=rsi

    mov     qword [found + row.remarks], 0
    cmp     byte [dialect + layout.log], 0
    jne     .log
    invoke  split_fields, rdi, rsi, rdx, rcx, [dialect + layout.free_text]
    mov     rcx, [found + row.end]
    sub     rcx, [found + row.start]
    cmp     rcx, INPUT_MAX_LINE
    ja      .unusual
    test    eax, FIELD_TROUBLE
    jnz     .unusual
.delimited:
    cmp     byte [the_plan + plan.strict], 0
    jne     .strict
.check_count:
    xor     eax, eax
    mov     rcx, [found + row.width]
    test    rcx, rcx
    jz      .done
    cmp     qword [dialect + layout.delimiter], DELIMITER_BLANKS
    je      .ragged
    mov     rdx, [found + row.fields]
    cmp     rdx, [dialect + layout.fields]
    jne     .other_count
.fits:
    cmp     qword [dialect + layout.picks_from_end], 0
    jne     .from_end
.filled:
    xor     eax, eax
    cmp     byte [dialect + layout.challenge], 0
    jne     .challenge
.done:
    restore
    ret

.log:
    restore
    jmp     log_split_row
.challenge:
    pass    found, dialect
    restore
    jmp     split_keep_name
.from_end:
    invoke  split_pick_from_end, found, dialect
    jmp     .filled
.strict:
    invoke  strict_check, [found + row.start], [found + row.end], limit
    test    eax, eax
    jz      .check_count
    jmp     .done

.unusual:
    invoke  split_judge, found, eax, dialect
    test    eax, eax
    jz      .delimited
    ; Until the columns are known, all of a first row may be free text.
    cmp     qword [dialect + layout.least_fields], 0
    jne     .done
    cmp     byte [dialect + layout.has_free_text], 0
    je      .done
    cmp     byte [the_plan + plan.header], 0
    jne     .done
    invoke  split_fields, [found + row.start], limit, found, dialect, 0
    pass    found, eax, dialect
    restore
    jmp     split_judge

    ; Only empty fields at the end, of this row or the first, may make up the difference.
.other_count:
    cmp     qword [dialect + layout.fields], 0
    je      .fits
    mov     eax, PROBLEM_FIELD_COUNT
    cmp     rcx, [dialect + layout.width]
    ja      .done
    cmp     rdx, [dialect + layout.width]
    jae     .fits
    jmp     .done
.ragged:
    cmp     byte [dialect + layout.has_header], 0
    je      .fits
    cmp     rcx, [dialect + layout.width]
    jbe     .fits
    mov     qword [found + row.remarks], ROW_WIDER
    jmp     .fits
endproc

; split_judge: check a row's size and its quotes, and count the line ends within them.
;   in:    rdi = row*, esi = the remarks on all its fields, rdx = layout*
;   out:   eax = a PROBLEM or 0
;   reads: SEARCH_PADDING past the row
proc split_judge
    alias   found,   r8
    alias   remarks, r9
    alias   dialect, rdx

    mov     found, rdi
    mov     remarks.d, esi
    mov     rdi, [found + row.start]
    mov     rsi, [found + row.end]
    lea     rax, [rdi + INPUT_MAX_LINE]
    cmp     rsi, rax
    ja      .too_long
    test    remarks.d, FIELD_OPEN
    jnz     .open
    test    remarks.d, FIELD_LINE_BREAK
    jz      .judge_text
    ; Most likely a quote was left open, and has swallowed the rows up to the next.
    test    remarks.d, FIELD_AFTER_QUOTE
    jnz     .open

.next_line:
    call    search_line_end
    cmp     rax, rsi
    je      .counted
    inc     qword [found + row.line_ends]
    invoke  split_next_line, rax, rsi
    mov     rdi, rax
    jmp     .next_line
.counted:
    cmp     byte [the_plan + plan.chose_quotes], 0
    jne     .judge_text
    cmp     qword [dialect + layout.least_fields], 0
    je      .judge_text
    push    remarks
    invoke  doubt_swallows_rows, found, dialect
    pop     remarks
    imul    eax, PROBLEM_STRAY_QUOTE
    test    eax, eax
    jnz     .done

.judge_text:
    mov     eax, PROBLEM_BACKSLASH
    test    remarks.d, FIELD_BACKSLASH
    jnz     .done
    mov     eax, PROBLEM_AFTER_QUOTE
    test    remarks.d, FIELD_AFTER_QUOTE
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
    cmp     byte [dialect + layout.one_line], 0
    je      .done
    mov     eax, PROBLEM_BREAK_IN_RANGE
    ret
endproc

; split_keep_name: finish split_row in the challenge's dialect, whose names keep their blanks.
;   in:    rdi = row*, rsi = layout*
;   out:   eax = a PROBLEM or 0
;   reads: SEARCH_PADDING past the row
proc split_keep_name
    alias   found,  r8
    alias   wanted, r9

    mov     found, rdi
    lea     wanted, [rsi + layout.picks]
    lea     rdx, [rsi + layout.needles]
    invoke  search_stop, [found + row.start], [found + row.end], rdx
    cmp     rax, rdi
    je      .empty
.next_pick:
    cmp     dword [wanted + pick.position], 0
    jne     .done
    imul    ecx, [wanted + pick.slot], field_size
    mov     [found + row.slots + rcx + field.start], rdi
    mov     [found + row.slots + rcx + field.end], rax
    add     wanted, pick_size
    jmp     .next_pick
.done:
    xor     eax, eax
    ret
.empty:
    mov     eax, PROBLEM_EMPTY_NAME
    ret
endproc

; split_rewrite: write the real text of a field that has a bit of FIELD_REWRITE.
;   in:    rdi = field*, rsi = the destination, with room for the field and REWRITE_PADDING
;   out:   rax = the size of the text
;   reads: a vector past the field
proc split_rewrite
    test    byte [rdi + field.remarks], FIELD_TIME | FIELD_ZERO
    jz      quote_unescape
    test    byte [rdi + field.remarks], FIELD_ZERO
    jnz     .zero
    mov     rdi, [rdi + field.start]
    jmp     log_write_time
.zero:
    mov     byte [rsi], '0'
    mov     eax, 1
    ret
endproc
