; The general splitter for the access logs of Apache and nginx. A row is one line:
;
;   host ident user [time zone] "method path?query protocol" status bytes "referer" "agent" ...
;
; Clients write much of it, so little can be taken for granted: a user may hold
; blanks, a request may be junk, and a server may have cut the line short. Texts stay
; as they were logged, with their backslashes.

%include "include/macros.inc"
%include "simd/search.inc"
%include "1brc/row/bad_row.inc"
%include "1brc/row/layout.inc"
%include "1brc/formats/log/log.inc"

STATUS_DIGITS equ 3

section .rodata
align 16, db 0
question_needles: times needles_size db '?'

; log_split_request: fill in the method, path, query and protocol.
;   in:    rdi = start, rsi = end of the request; rdx = log_line*
;   reads: SEARCH_PADDING past the end
proc log_split_request
    alias   line,  r8
    alias   first, r9                   ; the space after the method

    mov     line, rdx
    set_field line + COLUMN(LOG_METHOD), rdi, rdi
    set_field line + COLUMN(LOG_PATH), rdi, rsi
    set_field line + COLUMN(LOG_QUERY), rsi, rsi
    set_field line + COLUMN(LOG_PROTOCOL), rsi, rsi

    ; All of it stays the path unless it starts with a letter and has three words.
    movzx   eax, byte [rdi]
    or      eax, LOWER_CASE_BIT
    sub     eax, 'a'
    cmp     eax, 'z' - 'a'
    ja      .done
    cmp     byte [rsi - 1], ' '
    je      .done
    invoke  search_stop, rdi, rsi, &[log_spaces]
    mov     first, rax
    inc     rax
.previous_byte:
    dec     rsi
    cmp     rsi, rax
    jbe     .done
    cmp     byte [rsi], ' '
    jne     .previous_byte

    mov     [line + COLUMN(LOG_METHOD) + field.end], first
    lea     rcx, [rsi + 1]
    mov     [line + COLUMN(LOG_PROTOCOL) + field.start], rcx
    invoke  search_stop, rax, rsi, &[question_needles]
    set_field line + COLUMN(LOG_PATH), rdi, rax
    cmp     rax, rsi
    adc     rax, 0
    set_field line + COLUMN(LOG_QUERY), rax, rsi
.done:
    ret
endproc

; log_count_digits: measure a field that is all digits.
;   in:    rdi = field*
;   out:   rax = its size, or 0 if it holds anything else
proc log_count_digits
    mov     rsi, [rdi + field.start]
    mov     rax, [rdi + field.end]
    sub     rax, rsi
    mov     rcx, rax
.previous_byte:
    dec     rcx
    js      .done
    movzx   edx, byte [rsi + rcx]
    sub     edx, '0'
    cmp     edx, 9
    jbe     .previous_byte
    xor     eax, eax
.done:
    ret
endproc

; log_split_line: find the fields up to a line's tail.
;   in:    rdi = start, rsi = end of a line; rdx = log_line*
;   out:   eax = a PROBLEM or 0; .tail is 0 unless two fields follow the request
;   reads: SEARCH_PADDING past the line
proc log_split_line
    save    line=rdx, limit=rsi, cursor=rdi

    mov     rdi, line
    xor     eax, eax
    mov     ecx, log_line_size / 8
    rep stosq
    invoke  log_find_stamp, cursor, limit, line
    test    eax, eax
    jz      .misfit
    mov     rsi, [line + log_line.stamp]
    invoke  log_split_front, cursor, &[rsi + 1], line
    test    eax, eax
    jz      .misfit

    invoke  log_close_quote, [line + log_line.request], limit
    mov     cursor, rax
    invoke  log_split_request, [line + log_line.request], rax, line
    invoke  log_next_word, &[cursor + 1], limit, &[line + COLUMN(LOG_STATUS)]
    test    rax, rax
    jz      .no_outcome
    invoke  log_next_word, rax, limit, &[line + COLUMN(LOG_BYTES)]
    mov     [line + log_line.tail], rax
    invoke  log_count_digits, &[line + COLUMN(LOG_STATUS)]
    cmp     rax, STATUS_DIGITS
    jne     .no_outcome
    invoke  log_count_digits, &[line + COLUMN(LOG_BYTES)]
    test    rax, rax
    jz      .no_digits
.fine:
    xor     eax, eax
.done:
    restore
    ret

.no_digits:
    mov     rcx, [line + COLUMN(LOG_BYTES) + field.start]
    lea     rdx, [rcx + 1]
    cmp     rdx, [line + COLUMN(LOG_BYTES) + field.end]
    jne     .no_outcome
    mov     byte [line + COLUMN(LOG_BYTES) + field.flags], FIELD_ZERO
    cmp     byte [rcx], '-'
    je      .fine
.no_outcome:
    mov     eax, PROBLEM_LOG_STATUS
    jmp     .done
.misfit:
    mov     eax, PROBLEM_MISFIT
    jmp     .done
endproc

; log_recognise: tell whether a line shows that its file is a web log. A user with spaces
; counts only after the usual ident, for otherwise any text could stand in front. So does
; a wrong status, whose row is then refused.
;   in:    rdi = start, rsi = end of the line
;   out:   eax = 1 or 0
;   reads: SEARCH_PADDING past the line
proc log_recognise
    frame   log_line_size + row.picks

    call    row_pass_nuls
    invoke  row_find_log_line, rax, rsi, &[rsp + log_line_size]
    invoke  log_split_line, rdi, rsi, rsp
    cmp     qword [rsp + log_line.tail], 0
    je      .other
    mov     rdi, [rsp + COLUMN(LOG_IDENT) + field.start]
    cmp     word [rdi], "- "
    je      .judged
    test    eax, eax
    jnz     .judged
    invoke  search_stop, [rsp + COLUMN(LOG_USER) + field.start], \
            [rsp + COLUMN(LOG_USER) + field.end], &[log_spaces]
    cmp     rax, rsi
.judged:
    sete    al
    movzx   eax, al
    restore
    ret
.other:
    xor     eax, eax
    restore
    ret
endproc

; log_split_row: split a line, and fill its picks.
;   in:    rdi = start, below rsi = limit; rdx = row*, rcx = layout*
;   out:   eax = a PROBLEM or 0
;   reads: SEARCH_PADDING past the limit
proc log_split_row
    save    found=rdx, layout=rcx, text, limit, pick
    frame   log_line_size

    call    row_find_log_line
    test    eax, eax
    jnz     .done
    mov     text, rdi
    mov     limit, rsi
    cmp     text, limit
    je      .fine
    invoke  row_is_comment, text, limit, layout
    test    eax, eax
    jnz     .fine
    invoke  log_split_line, text, limit, rsp
    test    eax, eax
    jnz     .next_blank
    cmp     qword [layout + layout.tail_lead], 0
    je      .has_columns
    invoke  log_lead_differs, [rsp + log_line.tail], limit, layout
    imul    eax, PROBLEM_OTHER_FIELDS
    test    eax, eax
    jnz     .done

.has_columns:
    mov     qword [found + row.fields], LOG_COLUMNS
    mov     qword [found + row.width], LOG_COLUMNS
    mov     pick, [layout + layout.pick_count]
.next_pick:
    dec     pick
    js      .fine
    mov     rcx, [layout + layout.positions + pick * 8]
    imul    edx, pick.d, field_size
    lea     rdx, [found + row.picks + rdx]
    imul    eax, ecx, field_size
    cmp     rcx, LOG_REFERER
    jb      .copy
    mov     eax, log_line.vhost
    cmp     rcx, LOG_VHOST
    je      .copy
    invoke  log_tail_field, [rsp + log_line.tail], limit, rdx, rcx, LOG_REFERER
    cmp     qword [layout + layout.positions + pick * 8], 0
    jns     .next_pick
    imul    edx, pick.d, field_size
    invoke  log_hide_named, [rsp + log_line.tail], limit, &[found + row.picks + rdx], layout
    jmp     .next_pick
.copy:
    movdqu  xmm0, [rsp + rax + field.start]
    movdqu  [rdx + field.start], xmm0
    mov     rax, [rsp + rax + field.flags]
    mov     [rdx + field.flags], rax
    jmp     .next_pick
.fine:
    xor     eax, eax
.done:
    restore
    ret

    ; A line of blanks is dropped.
.next_blank:
    cmp     text, limit
    je      .fine
    movzx   ecx, byte [text]
    inc     text
    cmp     ecx, ' '
    je      .next_blank
    cmp     ecx, TAB
    je      .next_blank
    jmp     .done
endproc
