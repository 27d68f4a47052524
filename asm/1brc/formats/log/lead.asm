; The lead of a line's tail: its fields before the first two quoted ones in a row, which are
; most often the referer and the agent.

%include "include/macros.inc"
%include "1brc/row/layout.inc"
%include "1brc/formats/log/log.inc"

; log_tail_lead: count the fields of a tail before the first two quoted ones in a row.
;   in:    rdi = the tail's start, rsi = the end of the line
;   out:   rax = the count, below MOST_BEFORE_REFERER, or NO_PAIR; rdx = where those two begin
;   reads: SEARCH_PADDING past the line
proc log_tail_lead
    save    cursor=rdi, count, pair, after_quoted
    frame   field_size
    mov     count, -1
    xor     after_quoted.d, after_quoted.d
.next_field:
    invoke  tail_next_field, cursor, rsi, rsp
    test    rax, rax
    jz      .none
    xchg    rax, cursor
    mov     rdx, pair
    mov     pair, rax
    is_quoted rsp
    sete    cl
    test    cl, after_quoted.b
    jnz     .done
    mov     after_quoted.b, cl
    inc     count
    cmp     count, MOST_BEFORE_REFERER
    jb      .next_field
.none:
    mov     count, NO_PAIR
.done:
    mov     rax, count
    restore
    ret
endproc

; log_lead_differs: tell whether a row has its first two quoted fields elsewhere than the file's first.
;   in:    rdi, rsi = as log_tail_lead; rdx = layout*, with .tail_lead
;   out:   eax = 1 or 0
proc log_lead_differs
    save    layout=rdx
    call    log_tail_lead
    inc     rax
    jz      .done
    cmp     rax, [layout + layout.tail_lead]
    setne   al
.done:
    restore
    ret
endproc

; log_hide_named: empty a field that was counted from the end, if it is a referer or an agent that
; further fields have moved. log_tail_field knows only their usual place.
;   in:    rdi, rsi = as log_tail_lead; rdx = the field*; rcx = layout*
proc log_hide_named
    cmp     qword [rcx + layout.width], LOG_COLUMNS
    jne     .moved
    ret

.moved:
    save    start=rdi, limit=rsi, found=rdx, position, left
    frame   field_size
    mov     position, [rcx + layout.width]
    is_quoted found
    jne     .done
    mov     left.d, LOG_COLUMNS - LOG_REFERER
.next_name:
    dec     position
    invoke  log_tail_field, start, limit, rsp, position, LOG_REFERER
    mov     rax, [rsp + field.start]
    cmp     rax, [found + field.start]
    je      .hide
    dec     left.d
    jnz     .next_name
.done:
    restore
    ret

.hide:
    mov     [found + field.end], rax
    jmp     .done
endproc
