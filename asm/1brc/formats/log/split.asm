; The general splitter for the access logs of Apache and nginx. A row is one line:
;
;   host ident user [time zone] "method path?query protocol" status bytes "referer" "agent" ...
;
; Clients write much of it, so little can be taken for granted: a user may hold
; blanks, a request may be junk, and a server may have cut the line short. Texts stay
; as they were logged, with their backslashes.

%include "include/macros.inc"
%include "simd/search.inc"
%include "input/input.inc"
%include "1brc/row/bad_row.inc"
%include "1brc/row/layout.inc"
%include "1brc/row/row.inc"
%include "1brc/formats/log/log.inc"
%include "1brc/formats/delimited/quote.inc"

; The columns that every row has.
COLUMNS_SIZE equ LOG_REFERER * field_size

VECTOR equ 16

section .rodata
align VECTOR, db 0
space_needles: times needles_size db ' '
all_questions: times VECTOR db '?'

; set_column POSITION, START, END: fill in one of `columns`.
%macro set_column 3
    mov     [columns + %1 * field_size + field.start], %2
    mov     [columns + %1 * field_size + field.end], %3
%endmacro

; find_byte VECTOR: rax = the first of that vector's bytes from rdi on, or rsi if none comes
; before it. Every line's request is searched, so a call would cost too much. Clobbers rcx.
%macro find_byte 1
    lea     rax, [rdi - VECTOR]
%%next_vector:
    add     rax, VECTOR
    cmp     rax, rsi
    jae     %%ended
    movdqu  xmm0, [rax]
    pcmpeqb xmm0, [%1]
    pmovmskb ecx, xmm0
    test    ecx, ecx
    jz      %%next_vector
    tzcnt   ecx, ecx
    add     rax, rcx
%%ended:
    cmp     rax, rsi
    cmova   rax, rsi
%endmacro

; log_close_quote: find the end of a quoted field: a quote that is neither escaped nor
; doubled, before a space or the end of the line.
;   in:    rdi = after the opening quote, rsi = the end of the line
;   out:   rax = the closing quote, or rsi if the line is cut off
;   keeps: rsi, and r8 to r11
;   reads: SEARCH_PADDING past the line
proc log_close_quote
    lea     rdx, [quote_escape_needles]
.next_stretch:
    call    search_stop
    lea     rdi, [rax + 1]
    cmp     rdi, rsi
    jae     .last_byte
    cmp     byte [rax], BACKSLASH
    je      .escape
    cmp     byte [rdi], QUOTE
    je      .escape
    cmp     byte [rdi], ' '
    jne     .next_stretch
    ret

.escape:
    inc     rdi
    jmp     .next_stretch
.last_byte:
    cmp     byte [rax], QUOTE
    cmovne  rax, rsi
    ret
endproc

; log_next_field: find the next field after the request, quoted or not.
;   in:    rdi = cursor, rsi = the end of the line, rdx = field*
;   out:   rax = the cursor after it; or 0 if there is none, and the field is empty
;   keeps: rsi, and r9 to r11
;   reads: SEARCH_PADDING past the line
proc log_next_field
    alias   found, r8

    mov     found, rdx
    mov     qword [found + field.flags], 0
.next_space:
    cmp     rdi, rsi
    jae     .none
    inc     rdi
    cmp     byte [rdi - 1], ' '
    je      .next_space
    cmp     byte [rdi - 1], QUOTE
    je      .quoted
    dec     rdi
    mov     [found + field.start], rdi
    invoke  search_stop, rdi, rsi, &[space_needles]
    mov     [found + field.end], rax
    ret

.quoted:
    mov     [found + field.start], rdi
    call    log_close_quote
    mov     [found + field.end], rax
    inc     rax
    ret
.none:
    mov     [found + field.start], rsi
    mov     [found + field.end], rsi
    xor     eax, eax
    ret
endproc

; log_split_request: fill in the method, path, query and protocol.
;   in:    rdi = start, rsi = end of the request; rdx = the columns
;   reads: SEARCH_PADDING on both sides
proc log_split_request
    alias   columns, r8
    alias   first,   r9                 ; the space after the method
    alias   last,    r10                ; and the one before the protocol

    mov     columns, rdx
    set_column LOG_METHOD, rdi, rdi
    set_column LOG_PATH, rdi, rsi
    set_column LOG_QUERY, rsi, rsi
    set_column LOG_PROTOCOL, rsi, rsi

    ; All of it stays the path unless it starts with a letter and has three words.
    movzx   eax, byte [rdi]
    or      eax, LOWER_CASE_BIT
    sub     eax, 'a'
    cmp     eax, 'z' - 'a'
    ja      .done
    cmp     byte [rsi - 1], ' '
    je      .done
    find_byte space_needles
    mov     first, rax
    mov     last, rsi
.previous_vector:
    cmp     last, first
    jbe     .done
    sub     last, VECTOR
    movdqu  xmm0, [last]
    pcmpeqb xmm0, [space_needles]
    pmovmskb ecx, xmm0
    bsr     ecx, ecx
    jz      .previous_vector
    add     last, rcx
    inc     rax
    cmp     last, rax
    jbe     .done

    set_column LOG_METHOD, rdi, first
    lea     rax, [last + 1]
    set_column LOG_PROTOCOL, rax, rsi
    lea     rdi, [first + 1]
    mov     rsi, last
    find_byte all_questions
    set_column LOG_PATH, rdi, rax
    cmp     rax, last
    adc     rax, 0
    set_column LOG_QUERY, rax, last
.done:
    ret
endproc

; log_split_line: find the columns that every row has.
;   in:    rdi = start, rsi = end of a line; rdx = COLUMNS_SIZE bytes
;   out:   rax = the cursor after them, or 0 if the line is not a log's
;   reads: SEARCH_PADDING past the line
proc log_split_line
    save    columns=rdx, limit=rsi, cursor=rdi

    mov     rdi, columns
    xor     eax, eax
    mov     ecx, COLUMNS_SIZE / 8
    rep stosq
    mov     rdi, cursor
    lea     rdx, [space_needles]
%assign position LOG_HOST
%rep LOG_USER
    call    search_stop
    cmp     rax, rdi
    jbe     .other
    set_column position, rdi, rax
    lea     rdi, [rax + 1]
    %assign position position + 1
%endrep

    ; The user runs up to the first stamp.
    mov     cursor, rdi
.next_word:
    inc     rdi
    call    search_stop
    mov     rdi, rax
    add     rax, STAMP_SIZE
    cmp     rax, limit
    ja      .other
    call    log_is_stamp
    test    eax, eax
    jz      .next_word
    set_column LOG_USER, cursor, rdi
    lea     rax, [rdi + STAMP_TIME]
    lea     rcx, [rax + STAMP_TIME_SIZE]
    set_column LOG_TIME, rax, rcx
    mov     byte [columns + LOG_TIME * field_size + field.flags], FIELD_TIME
    lea     rax, [rdi + STAMP_ZONE]
    lea     rcx, [rax + STAMP_ZONE_SIZE]
    set_column LOG_ZONE, rax, rcx

    add     rdi, STAMP_SIZE
    push    rdi
    call    log_close_quote
    pop     rdi
    mov     cursor, rax
    invoke  log_split_request, rdi, rax, columns
    cmp     cursor, limit
    je      .cut_off

    invoke  log_next_field, &[cursor + 1], limit, &[columns + LOG_STATUS * field_size]
    test    rax, rax
    jz      .done
    invoke  log_next_field, rax, rsi, &[columns + LOG_BYTES * field_size]
    mov     rcx, [columns + LOG_BYTES * field_size + field.start]
    lea     rdx, [rcx + 1]
    cmp     rdx, [columns + LOG_BYTES * field_size + field.end]
    jne     .done
    cmp     byte [rcx], '-'
    jne     .done
    mov     byte [columns + LOG_BYTES * field_size + field.flags], FIELD_ZERO
.done:
    restore
    ret

.cut_off:
    set_column LOG_STATUS, limit, limit
    set_column LOG_BYTES, limit, limit
    mov     rax, limit
    jmp     .done
.other:
    xor     eax, eax
    jmp     .done
endproc

; log_recognise: tell whether a line shows that its file is a web log. A user with spaces
; counts only after the usual ident, for otherwise a further field at the front, such as
; a virtual host, would pass for the client's address.
;   in:    rdi = start, rsi = end of the line
;   out:   eax = 1 or 0
;   reads: SEARCH_PADDING past the line
proc log_recognise
    frame   COLUMNS_SIZE

    invoke  log_split_line, rdi, rsi, rsp
    test    rax, rax
    jz      .done
    mov     rdi, [rsp + LOG_IDENT * field_size + field.start]
    cmp     word [rdi], "- "
    je      .judged
    invoke  search_stop, [rsp + LOG_USER * field_size + field.start], \
            [rsp + LOG_USER * field_size + field.end], &[space_needles]
    cmp     rax, rsi
.judged:
    sete    al
    movzx   eax, al
.done:
    restore
    ret
endproc

; log_split_row: split a line, and fill its picks.
;   in:    rdi = start, below rsi = limit; rdx = row*, rcx = layout*
;   out:   eax = a PROBLEM or 0
;   reads: SEARCH_PADDING past the limit
proc log_split_row
    alias   rest,   r12                 ; where the fields after the bytes start
    alias   wanted, r13                 ; the next binding
    alias   target, r10
    alias   ahead,  r9
    save    found=rdx, layout=rcx, rest, wanted
    frame   COLUMNS_SIZE + field_size

    mov     [found + row.start], rdi
    mov     qword [found + row.fields], 0
    mov     qword [found + row.width], 0
    mov     qword [found + row.flags], 0
    call    search_line_end
    invoke  row_end, rax, rsi, rdx
    mov     rsi, rdi
    mov     rdi, [found + row.start]
    lea     rax, [rdi + INPUT_MAX_LINE]
    cmp     rsi, rax
    mov     eax, PROBLEM_TOO_LONG
    ja      .done
    invoke  row_is_comment, rdi, rsi, layout
    test    eax, eax
    jnz     .fine
    invoke  log_split_line, rdi, rsi, rsp
    test    rax, rax
    jz      .other_line

    mov     rest, rax
    mov     rsi, [found + row.end]
    mov     ahead.d, LOG_REFERER - 1
.count_field:
    inc     ahead
    invoke  log_next_field, rax, rsi, &[rsp + COLUMNS_SIZE]
    test    rax, rax
    jnz     .count_field
    mov     [found + row.fields], ahead
    mov     [found + row.width], ahead

    lea     wanted, [layout + layout.bindings - binding_size]
    mov     r11, [layout + layout.picks_from_end]
.next_pick:
    add     wanted, binding_size
    movsxd  ahead, dword [wanted + binding.position]
    imul    target.d, [wanted + binding.pick], field_size
    lea     target, [found + row.picks + target]
    cmp     ahead, BINDINGS_END
    je      .more_picks
    test    ahead, ahead
    jns     .placed
    dec     r11
    add     ahead, [found + row.fields]
.placed:
    cmp     ahead, LOG_REFERER
    jae     .further_field
    imul    eax, ahead.d, field_size
    movdqu  xmm0, [rsp + rax + field.start]
    movdqu  [target + field.start], xmm0
    mov     rax, [rsp + rax + field.flags]
    mov     [target + field.flags], rax
.picked:
    cmp     dword [wanted + binding.position], 0
    jns     .next_pick
.more_picks:
    test    r11, r11
    jnz     .next_pick
.fine:
    xor     eax, eax
.done:
    restore
    ret

    ; A column that the row lacks, at either end, is found empty after the last field.
.further_field:
    mov     rax, rest
.pass_field:
    invoke  log_next_field, rax, rsi, target
    dec     ahead
    test    rax, rax
    jz      .picked
    cmp     ahead, LOG_REFERER
    jae     .pass_field
    jmp     .picked

    ; A line of blanks is dropped.
.other_line:
    mov     rdi, [found + row.start]
.next_blank:
    cmp     rdi, [found + row.end]
    je      .fine
    movzx   eax, byte [rdi]
    inc     rdi
    cmp     eax, ' '
    je      .next_blank
    cmp     eax, TAB
    je      .next_blank
    mov     eax, PROBLEM_MISFIT
    jmp     .done
endproc
