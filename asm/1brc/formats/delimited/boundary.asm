; Finding where a chunk may end: after its last line end that is not inside quotes.
;
; Counting quotes will not do, for one within an unquoted field (12" pipe) or a
; comment is only text. But a line's last run of an odd number of quotes tells much:
;
;   a,"b c",1      not at a field's start: it closes a field or is text, so the
;                  line ends outside quotes, whatever came before
;   a,"b           at a field's start: it may open one, so the line is uncertain
;   a,"",1         there is no odd run: the line ends as it began
;
; The search goes back to the last line of the first kind. If it has passed uncertain
; lines, the splitter goes forward from the earliest. When every field is quoted, that
; reads one line; when none is, it is one fast pass.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "simd/search.inc"
%include "1brc/formats/delimited/quote.inc"
%include "1brc/formats/delimited/delimited.inc"

section .rodata
align 4, db 0
boundary_searches: offsets search_last_quote_sse2, search_last_quote_avx2, search_last_quote_avx512

; boundary_rows: find the end of the last whole row.
;   in:    rdi = the start of a row, rsi = the end of the bytes at hand, rdx = layout*
;   out:   rax = after that row's line end; rdi if there is none
;   reads: SEARCH_PADDING on both sides
proc boundary_rows
    save    start=rdi, limit, layout=rdx

    ; An LF may yet follow a last CR.
    cmp     byte [rsi - 1], CR
    jne     .find_line
    dec     rsi
.find_line:
    call    search_last_line
    test    rax, rax
    cmovz   rax, start
    mov     limit, rax
    invoke  boundary_find_uncertain, rdi, limit, rdx
    invoke  boundary_walk, rax, limit, layout
    restore
    ret
endproc

; boundary_find_uncertain: go back to the last line that certainly ends outside quotes.
;   in:    rdi = the start of a row, rsi = the end of whole lines, rdx = layout*
;   out:   rax = the start of the first uncertain line after it; rsi if there is none
;   reads: SEARCH_PADDING before the span
proc boundary_find_uncertain
    alias   start,     rdi
    alias   run,       rsi              ; the search goes on before this
    alias   layout,    rdx
    alias   uncertain, r8
    alias   search,    r9

    push    start
    push    run
    push    layout
    call    cpu_tier
    pop     layout
    pop     run
    pop     start
    offset_at search, boundary_searches, rax
    mov     uncertain, run
.next_run:
    call    search
    test    rax, rax
    jz      .done
    lea     run, [rax + 1]
.extend:
    dec     run
    cmp     run, start
    je      .measured
    cmp     byte [run - 1], QUOTE
    je      .extend
    ; Whether a backslash escapes the run's first quote depends on what came before.
    cmp     byte [run - 1], BACKSLASH
    jne     .measured
    cmp     qword [layout + layout.quotes], QUOTES_BACKSLASH
    je      .uncertain
.measured:
    sub     rax, run
    test    al, 1
    jnz     .next_run
    call    quote_starts_field
    test    eax, eax
    jz      .done
.uncertain:
    call    search_last_line
    test    rax, rax
    cmovz   rax, start
    mov     uncertain, rax
    mov     run, rax
    jmp     .next_run
.done:
    mov     rax, uncertain
    ret
endproc

; boundary_walk: split the rows that hold quotes, up to one that may go on past the limit.
;   in:    rdi = the start of a row, rsi = the end of whole lines, rdx = layout*
;   out:   rax = the start of that row, or the limit
;   reads: SEARCH_PADDING on both sides
proc boundary_walk
    save    cursor=rdi, limit=rsi, layout=rdx
    frame   row_size

.next_row:
    invoke  search_quote, cursor, limit
    cmp     rax, limit
    je      .done
    invoke  search_last_line, rdi, rax
    test    rax, rax
    cmovnz  cursor, rax

    invoke  split_fields, cursor, limit, rsp, layout, [layout + layout.free_text]
    cmp     limit, [rsp + row.next]
    je      .last_row
    mov     cursor, [rsp + row.next]
    jmp     .next_row

    ; The verdict on a stray quote needs the next line.
.last_row:
    test    eax, FIELD_OPEN | FIELD_STRAY
    mov     rax, limit
    cmovnz  rax, cursor
.done:
    restore
    ret
endproc
