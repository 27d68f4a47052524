; The fields after a line's request. Each is a word, a text in quotes, or a list such as nginx
; writes after it has tried several servers:
;
;   "-" "curl/8 (x)" 5.101 5.000, 0.100 : 0.001 up=1

%include "include/macros.inc"
%include "simd/search.inc"
%include "runtime/text.inc"
%include "1brc/formats/log/log.inc"
%include "1brc/formats/delimited/quote.inc"

VECTOR equ 16

section .rodata
align VECTOR, db 0
all_quotes: times VECTOR db QUOTE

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

; log_next_word: find the next word, or text in quotes.
;   in:    rdi = cursor, rsi = the end of the line, rdx = field*
;   out:   rax = the cursor after it; or 0 if there is none, and the field is untouched
;   keeps: rsi, and r9 to r11; r8 = the field*
;   reads: SEARCH_PADDING past the line
proc log_next_word
    alias   found, r8

    mov     found, rdx
.next_space:
    cmp     rdi, rsi
    jae     .none
    inc     rdi
    cmp     byte [rdi - 1], ' '
    je      .next_space
    cmp     byte [rdi - 1], QUOTE
    je      .quoted
    dec     rdi
    invoke  search_stop, rdi, rsi, &[log_spaces]
    set_field found, rdi, rax
    ret

.quoted:
    mov     [found + field.start], rdi
    call    log_close_quote
    mov     [found + field.end], rax
    inc     rax
    ret
.none:
    xor     eax, eax
    ret
endproc

; tail_next_field: find the next field. A list goes on after a comma, or after a colon between
; spaces, with any word that has no quote in front and names nothing with =.
;   in:    as log_next_word
;   out:   as log_next_word
;   keeps: rsi
proc tail_next_field
    call    log_next_word
    test    rax, rax
    jz      .whole
    cmp     byte [rax - 1], ','
    je      .may_be_list
    cmp     byte [rax + 1], ':'
    je      .may_be_list
    cmp     byte [rax + 1], ' '
    je      .may_be_list
.whole:
    ret

.may_be_list:
    save    found=r8, limit=rsi, cursor=rax
    frame   field_size
    is_quoted found
    je      .done
.next_item:
    invoke  log_next_word, cursor, limit, rsp
    test    rax, rax
    jz      .done
    cmp     byte [cursor - 1], ','
    je      .has_word
    is_quoted rsp
    je      .done
    cmp     word [rcx], ": "
    jne     .done
    invoke  log_next_word, rax, limit, rsp
    test    rax, rax
    jz      .done
.has_word:
    is_quoted rsp
    je      .done
    sub     rax, rcx
    invoke  text_find, rcx, rax, '='
    add     rax, [rsp + field.start]
    cmp     rax, [rsp + field.end]
    jne     .done
    mov     cursor, rax
    mov     [found + field.end], cursor
    jmp     .next_item
.done:
    mov     rax, cursor
    mov     rsi, limit
    restore
    ret
endproc

; find_last CURSOR, NEEDLES: move back to the last such byte, or to somewhere before `start`.
; Clobbers rax.
%macro find_last 2
%%previous_vector:
    sub     %1, VECTOR
    movdqu  xmm0, [%1]
    pcmpeqb xmm0, [%2]
    pmovmskb eax, xmm0
    test    eax, eax
    jnz     %%found
    cmp     %1, start
    jae     %%previous_vector
%%found:
    or      eax, 1
    bsr     eax, eax
    add     %1, rax
%endmacro

; log_tail_field: find a field of a tail. Counting from the end reaches only the further
; fields: not a referer or an agent in its quotes, nor anything before them.
;   in:    rdi = cursor, rsi = the end of the line, rdx = field*, which is empty if there is none;
;          rcx = its position, from 0 or back from -1; r8 = that of the first field here
;   reads: SEARCH_PADDING on both sides
proc log_tail_field
    alias   start,  rdi
    alias   found,  rdx
    alias   cursor, r9
    alias   after,  r10                 ; where the words begin that follow the last quote
    alias   left,   r11

    mov     qword [found + field.flags], 0
    test    rcx, rcx
    jns     tail_walk

    ; Words can be counted from the end if the last quote is plainly no opening one, and if
    ; nothing before a space hints at a list.
    mov     after, rsi
    find_last after, all_quotes
    inc     after
    cmp     after, start
    cmovbe  after, start
    jbe     .has_words
    cmp     byte [after], ' '
    jne     tail_walk
    cmp     byte [after - 2], BACKSLASH
    je      tail_walk
    cmp     byte [after - 2], QUOTE     ; the space is below it
    jbe     tail_walk
.has_words:
    mov     left, rcx
    mov     cursor, rsi
.previous_word:
    mov     [found + field.end], cursor
    cmp     byte [cursor - 1], ' '
    je      tail_walk
    find_last cursor, log_spaces
    cmp     cursor, after
    jb      tail_walk
    movzx   eax, byte [cursor - 1]
    cmp     eax, ','
    je      tail_walk
    cmp     eax, ':'
    je      tail_walk
    cmp     eax, ' '
    je      tail_walk
    inc     left
    jnz     .previous_word
    inc     cursor
    mov     [found + field.start], cursor
    ret
endproc

; tail_walk: the same, by a walk from the start.
;   in:    as log_tail_field
proc tail_walk
    save    start=rdi, limit=rsi, found=rdx, wanted=rcx, first=r8, position=r8

    test    wanted, wanted
    js      .from_end
    call    tail_pass_fields
    jz      .none
.done:
    restore
    ret

.from_end:
    mov     rax, start
    dec     position
.count_field:
    inc     position
    invoke  tail_next_field, rax, limit, found
    test    rax, rax
    jnz     .count_field
    add     position, wanted
    cmp     position, first
    jl      .none
    cmp     wanted, -1
    je      .has_field
    invoke  tail_pass_fields, start, limit, found, position, first
.has_field:
    cmp     position, LOG_COLUMNS
    jae     .done
    is_quoted found
    jne     .done
.none:
    set_field found, limit, limit
    jmp     .done
endproc

; tail_pass_fields: go on to a field.
;   in:    as log_tail_field, with a position from 0
;   out:   the zero flag, set if there is no such field
;   keeps: rsi
proc tail_pass_fields
    save    found=rdx, left=rcx
    sub     left, r8
    mov     rax, rdi
.next_field:
    invoke  tail_next_field, rax, rsi, found
    test    rax, rax
    jz      .done
    dec     left
    jns     .next_field
.done:
    restore
    ret
endproc
