; Finding the last line end of a span that is not inside quotes. The workers
; wait for this, so it reads as little as it can.
;
; Counting quotes will not do, for one within an unquoted field (12" pipe) or a
; comment is only text. But an odd run of quotes that is not at the start of a
; field either closes a quoted field or is such text, and both ways what follows
; is outside quotes. Call that a landmark. The search goes back to the last
; landmark, and from there forward by the splitter's rules. When every field is
; quoted, that reads a row or two; when none is, it is one fast pass.

%include "include/macros.inc"
%include "simd/search.inc"
%include "1brc/parse/chunk_boundary.inc"
%include "1brc/parse/layout.inc"

; boundary_rows: find the end of the last whole row.
;   in:    rdi = the start of a row, rsi = the end of the bytes at hand, rdx = layout*
;   out:   rax = after that row's line end; rdi if there is none
;   reads: SEARCH_PADDING on both sides
proc boundary_rows
    alias   start, rbx
    alias   limit, rbp
    alias   from,  r12
    alias   dialect, r13
    save    start, limit, from, dialect

    mov     dialect, rdx
    mov     start, rdi
    mov     limit, rsi
    cmp     start, limit
    je      .none
    ; An LF may yet follow a last CR.
    cmp     byte [limit - 1], CR
    jne     .next_stretch
    dec     limit

.next_stretch:
    mov     rdi, start
    mov     rsi, limit
    call    search_last_quote
    test    rax, rax
    jz      .no_quotes
    mov     rsi, rax
    call    boundary_find_landmark
    mov     from, rax
    mov     rdi, start
    mov     rsi, limit
    mov     rdx, from
    call    boundary_walk
    test    rax, rax
    jnz     .done
    cmp     from, start
    je      .none
    ; Only a line end before the landmark is left to hope for.
    mov     rdi, start
    mov     rsi, from
    call    search_last_line
    mov     limit, rax
    test    rax, rax
    jnz     .next_stretch
.none:
    mov     rax, start
.done:
    restore
    ret

.no_quotes:
    call    search_last_line
    test    rax, rax
    cmovz   rax, start
    jmp     .done
endproc

; boundary_starts_field: tell whether only blanks stand between a separator and a quote.
;   in:  rdi = the start of the span, rsi = the quote, r13 = layout*; all are kept, and r8 to r11
;   out: the zero flag, clear if so
proc boundary_starts_field
    alias   classes, rdx

    lea     classes, [r13 + layout.classes]
    mov     rax, rsi
.previous_byte:
    cmp     rax, rdi
    je      .yes
    dec     rax
    movzx   ecx, byte [rax]
    cmp     byte [classes + rcx], CLASS_BLANK
    je      .previous_byte
    test    byte [classes + rcx], CLASS_SEPARATOR
    ret
.yes:
    test    rax, rax
    ret
endproc

; boundary_find_landmark: go back to a place that is certainly outside quotes and comments.
;   in:    rdi = the start of the span, rsi = a quote in it
;   out:   rax = the end of the last landmark up to there; rdi if there is none
;   reads: SEARCH_PADDING before the span
proc boundary_find_landmark
    alias   start, rdi
    alias   run,   rsi
    alias   after, r8

.next_run:
    lea     after, [run + 1]
.extend:
    cmp     run, start
    je      .none
    dec     run
    cmp     byte [run], QUOTE
    je      .extend
    inc     run
    mov     eax, after.d
    sub     eax, run.d
    test    al, 1
    jz      .earlier
    call    boundary_starts_field
    jnz     .earlier
    cmp     byte [the_plan + plan.comment], 0
    jne     .check_line
.found:
    mov     rax, after
    ret

    ; The rest of a line that may be a comment must not be read as fields.
.check_line:
    call    search_last_line
    test    rax, rax
    cmovz   rax, start
    mov     cl, [the_plan + plan.comment]
    cmp     cl, [rax]
    jne     .found
    mov     run, rax
.earlier:
    call    search_last_quote
    mov     run, rax
    test    rax, rax
    jnz     .next_run
.none:
    mov     rax, start
    ret
endproc

; boundary_walk: go forward from quote to quote, noting the line ends outside them.
;   in:    rdi = the start of the span, rsi = limit, rdx = the start or the end of a landmark
;   out:   rax = after the last such line end, or 0
;   reads: SEARCH_PADDING on both sides
proc boundary_walk
    alias   start,  r8
    alias   limit,  r9
    alias   cursor, r10
    alias   best,   r11
    alias   quote,  rsi

    mov     start, rdi
    mov     limit, rsi
    mov     cursor, rdx
    xor     best.d, best.d
    cmp     cursor, start
    cmove   best, start

.outside:
    mov     rdi, cursor
    mov     rsi, limit
    call    search_quote
    mov     quote, rax
    call    search_last_line
    test    rax, rax
    cmovnz  best, rax
    cmp     quote, limit
    je      .done
    lea     cursor, [quote + 1]
    test    best, best
    jz      .in_row
    mov     al, [the_plan + plan.comment]
    cmp     al, [best]
    je      .maybe_comment
.in_row:
    mov     rdi, start
    call    boundary_starts_field
    jz      .outside

    mov     rsi, limit
.inside:
    mov     rdi, cursor
    call    search_quote
    lea     cursor, [rax + 1]
    cmp     cursor, limit
    jae     .done
    cmp     byte [cursor], QUOTE
    jne     .outside
    inc     cursor
    jmp     .inside

.done:
    xor     eax, eax
    cmp     best, start
    cmovne  rax, best
    ret

.maybe_comment:
    test    al, al
    jz      .in_row
    mov     rdi, cursor
    mov     rsi, limit
    call    search_line_end
    mov     cursor, rax
    jmp     .outside
endproc
