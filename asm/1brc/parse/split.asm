; The general splitter: one row into fields, whatever it holds. The rules are
; those of docs/dialects.md; every faster way must agree with this one.

%include "include/macros.inc"
%include "simd/search.inc"
%include "input/input.inc"
%include "1brc/parse/layout.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/parse/split.inc"
%include "1brc/parse/strict.inc"

section .rodata
align 16, db 0
quote_needles: times needles_size db QUOTE

; test_class BYTE, CLASSES: test a byte in memory. Needs `dialect`; clobbers rcx.
%macro test_class 2
    movzx   ecx, byte %1
    test    byte [dialect + layout.classes + rcx], %2
%endmacro

; split_field: find the text of one field.
;   in:    rdi = start, rsi = limit, rdx = field*, rcx = layout*
;   out:   rax = the delimiter or line end after it, or limit; rsi is kept
;   reads: SEARCH_PADDING past the limit
proc split_field
    alias   cursor,  rdi
    alias   limit,   rsi
    alias   found,   r8
    alias   dialect, r9

    mov     found, rdx
    mov     qword [found + field.remarks], 0
    mov     dialect, rcx
.first_byte:
    test_class [cursor], CLASS_BLANK | CLASS_QUOTE
    jnz     .blank_or_quote
.unquoted:
    mov     [found + field.start], cursor
    lea     rdx, [dialect + layout.needles]
    call    search_stop
    mov     rdx, rax
.last_byte:
    cmp     rdx, cursor
    je      .trimmed
    test_class [rdx - 1], CLASS_BLANK
    jnz     .blank_at_end
.trimmed:
    mov     [found + field.end], rdx
    ret

.blank_or_quote:
    cmp     cursor, limit
    je      .unquoted
    inc     cursor
    cmp     ecx, QUOTE
    jne     .first_byte
    jmp     split_quoted
.blank_at_end:
    dec     rdx
    jmp     .last_byte
endproc

; split_quoted: finish split_field for a field in quotes.
;   in:    rdi = after the opening quote; rsi, r8 and r9 as in split_field
;   out:   as split_field
;   reads: SEARCH_PADDING past the limit
proc split_quoted
    alias   cursor,  rdi
    alias   limit,   rsi
    alias   found,   r8
    alias   dialect, r9

    mov     [found + field.start], cursor
    lea     rdx, [quote_needles]
.next_stretch:
    call    search_stop
    mov     [found + field.end], rax
    cmp     rax, limit
    je      .open
    lea     cursor, [rax + 1]
    cmp     byte [rax], QUOTE
    jne     .line_break
    cmp     cursor, limit
    je      .closed
    cmp     byte [cursor], QUOTE
    je      .doubled
.after_quote:
    test_class [cursor], CLASS_SEPARATOR
    jz      .no_separator
.closed:
    mov     rax, cursor
    ret

.doubled:
    or      byte [found + field.remarks], FIELD_DOUBLED
    inc     cursor
    jmp     .next_stretch
.line_break:
    or      byte [found + field.remarks], FIELD_LINE_BREAK
    cmp     byte [dialect + layout.one_line], 0
    je      .next_stretch
.open:
    or      byte [found + field.remarks], FIELD_OPEN
    ret
.no_separator:
    test    byte [dialect + layout.classes + rcx], CLASS_BLANK
    jz      .stray_text
    inc     cursor
    cmp     cursor, limit
    jne     .after_quote
    jmp     .closed
.stray_text:
    or      byte [found + field.remarks], FIELD_AFTER_QUOTE
    lea     rdx, [dialect + layout.needles]
    jmp     search_stop
endproc

; split_next_line: pass a line end: LF, CRLF or CR.
;   in:    rdi = a line end or limit, rsi = limit
;   out:   rax = after it, at most limit; nothing else changes
;   reads: two bytes past the limit
proc split_next_line
    xor     eax, eax
    cmp     word [rdi], CRLF
    sete    al
    lea     rax, [rdi + rax + 1]
    cmp     rax, rsi
    cmova   rax, rsi
    ret
endproc

; split_fields: find the end of a row, count its fields and fill the slots that count from its start.
;   in:    rdi = start, below rsi = limit; rdx = row*, rcx = layout*
;   out:   eax = a PROBLEM or 0
;   reads: SEARCH_PADDING past the limit
proc split_fields
    alias   limit,   rsi
    alias   found,   rbx
    alias   wanted,  rbp        ; the next pick
    alias   fields,  r12
    alias   width,   r13
    alias   remarks, r14
    alias   dialect, r15
    save    found, wanted, fields, width, remarks, dialect
    frame   field_size

    mov     found, rdx
    mov     [found + row.start], rdi
    mov     dialect, rcx
    lea     wanted, [dialect + layout.picks]
    xor     fields.d, fields.d
    xor     width.d, width.d
    xor     remarks.d, remarks.d
    movzx   eax, byte [the_plan + plan.comment]
    cmp     al, [rdi]
    je      .maybe_comment

.next_field:
    mov     rdx, rsp
    mov     rcx, dialect
    call    split_field
    mov     r8, [rsp + field.start]
    mov     r9, [rsp + field.end]
    mov     r10, [rsp + field.remarks]
    or      remarks, r10
.next_pick:
    cmp     fields.d, [wanted + pick.position]
    jne     .picked
    imul    ecx, [wanted + pick.slot], field_size
    mov     [found + row.slots + rcx + field.start], r8
    mov     [found + row.slots + rcx + field.end], r9
    mov     [found + row.slots + rcx + field.remarks], r10
    add     wanted, pick_size
    jmp     .next_pick
.picked:
    inc     fields
    cmp     r8, r9
    cmovne  width, fields
    cmp     rax, limit
    je      .ended
    lea     rdi, [rax + 1]
    cmp     byte [rax], LF
    je      .ended
    cmp     byte [rax], CR
    jne     .next_field

.ended:
    cmp     dword [wanted + pick.position], PICKS_END
    jne     .absent_column
    mov     [found + row.end], rax
    mov     [found + row.fields], fields
    mov     [found + row.width], width
    mov     rdi, rax
    call    split_next_line
    mov     [found + row.next], rax
    xor     eax, eax
    cmp     rdi, limit
    setne   al
    mov     [found + row.line_ends], rax

    sub     rdi, [found + row.start]
    cmp     rdi, INPUT_MAX_LINE
    ja      .too_long
    xor     eax, eax
    test    remarks.b, ~FIELD_REWRITE
    jnz     .remarkable
.done:
    restore
    ret

.maybe_comment:
    test    eax, eax
    jz      .next_field
    call    search_line_end
    jmp     .ended
.absent_column:
    imul    ecx, [wanted + pick.slot], field_size
    mov     [found + row.slots + rcx + field.start], rax
    mov     [found + row.slots + rcx + field.end], rax
    mov     qword [found + row.slots + rcx + field.remarks], 0
    add     wanted, pick_size
    jmp     .ended
.too_long:
    mov     eax, PROBLEM_TOO_LONG
    jmp     .done
.remarkable:
    mov     rdi, found
    mov     esi, remarks.d
    mov     rdx, dialect
    restore
    jmp     split_judge_quotes
endproc

; split_judge_quotes: finish split_fields for a row with unusual quoted fields.
;   in:    rdi = row*, esi = the remarks on all its fields, rdx = layout*
;   out:   eax = a PROBLEM or 0
;   reads: SEARCH_PADDING past the row
proc split_judge_quotes
    alias   found, r8

    mov     eax, PROBLEM_AFTER_QUOTE
    cmp     esi, FIELD_OPEN
    jae     .open
    test    esi, FIELD_LINE_BREAK
    jz      .done
    ; Most likely a quote was left open, and has swallowed the rows up to the next.
    mov     eax, PROBLEM_OPEN_QUOTE
    test    esi, FIELD_AFTER_QUOTE
    jnz     .done

    mov     found, rdi
    mov     rdi, [found + row.start]
    mov     rsi, [found + row.end]
.next_line:
    call    search_line_end
    cmp     rax, rsi
    je      .counted
    inc     qword [found + row.line_ends]
    mov     rdi, rax
    call    split_next_line
    mov     rdi, rax
    jmp     .next_line
.counted:
    xor     eax, eax
.done:
    ret

.open:
    mov     eax, PROBLEM_OPEN_QUOTE
    cmp     byte [rdx + layout.one_line], 0
    je      .done
    mov     eax, PROBLEM_BREAK_IN_RANGE
    ret
endproc

; split_row: split a row, fill its slots and check its shape.
;   in:    rdi = start, below rsi = limit; rdx = row*, rcx = layout*
;   out:   eax = a PROBLEM or 0
;   reads: SEARCH_PADDING past the limit
proc split_row
    alias   found,   rbx
    alias   dialect, rbp
    alias   limit,   r12
    save    found, dialect, limit

    mov     found, rdx
    mov     dialect, rcx
    mov     limit, rsi
    mov     qword [found + row.remarks], 0
    call    split_fields
    test    eax, eax
    jnz     .done
    cmp     byte [the_plan + plan.strict], 0
    jne     .strict
.check_count:
    mov     rcx, [found + row.width]
    test    rcx, rcx
    jz      .done
    mov     rdx, [found + row.fields]
    cmp     rdx, [dialect + layout.fields]
    jne     .other_count
    cmp     qword [dialect + layout.delimiter], DELIMITER_BLANKS
    je      .ragged
.fits:
    mov     rdi, found
    mov     rsi, dialect
    cmp     qword [dialect + layout.picks_from_end], 0
    jne     .from_end
.filled:
    xor     eax, eax
    cmp     byte [dialect + layout.challenge], 0
    jne     .challenge
.done:
    restore
    ret

.strict:
    mov     rdi, [found + row.start]
    mov     rsi, [found + row.end]
    mov     rdx, limit
    call    strict_check
    test    eax, eax
    jz      .check_count
    jmp     .done
.from_end:
    call    split_pick_from_end
    jmp     .filled
.challenge:
    mov     rdi, found
    mov     rsi, dialect
    restore
    jmp     split_keep_name

    ; Only empty fields at the end, of this row or the first, may make up the difference.
.other_count:
    cmp     qword [dialect + layout.delimiter], DELIMITER_BLANKS
    je      .ragged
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
    seta    [found + row.remarks]       ; ROW_WIDER
    jmp     .fits
endproc

; split_pick_from_end: fill the slots that count from the end of a row, which is not blank.
;   in:    rdi = row*, rsi = layout*
;   reads: SEARCH_PADDING past the row
proc split_pick_from_end
    alias   found,   rbx
    alias   dialect, rbp
    alias   index,   r12        ; of the pick
    alias   count,   r13
    alias   target,  r14
    alias   ahead,   r15        ; the fields before the wanted one
    save    found, dialect, index, count, target, ahead

    mov     found, rdi
    mov     dialect, rsi
    mov     rsi, [found + row.end]
    ; Under -t space, blanks at the end of a row begin no field that a user would count.
    mov     count, [found + row.fields]
    movzx   eax, byte [rsi - 1]
    cmp     byte [dialect + layout.classes + rax], CLASS_BLANK | CLASS_DELIMITER
    jne     .counted
    cmp     count, [found + row.width]
    je      .counted
    dec     count
.counted:
    mov     index, [the_plan + plan.slot_count]
.next_pick:
    movsxd  ahead, dword [dialect + layout.picks + index * pick_size + pick.position]
    test    ahead, ahead
    jns     .done
    imul    eax, [dialect + layout.picks + index * pick_size + pick.slot], field_size
    lea     target, [found + row.slots + rax]
    dec     index
    mov     rdi, [found + row.start]
    add     ahead, count
    cmovs   rdi, rsi                    ; an empty field stands in for an absent one
.next_field:
    mov     rdx, target
    mov     rcx, dialect
    call    split_field
    lea     rdi, [rax + 1]
    dec     ahead
    jns     .next_field
    jmp     .next_pick
.done:
    restore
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
    mov     rdi, [found + row.start]
    mov     rsi, [found + row.end]
    call    search_stop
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
