; JSON that is not one whole object a line. It is no table, but it is full of commas. So the
; message says what the file is, and not what is wrong with its quotes.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/preview/lookahead.inc"

; json_next: give the next byte of a line that is not a blank.
;   in:  rdi = cursor, rsi = limit
;   out: eax = the byte, or LF at the end of the line; rdi = after it; nothing else changes
proc json_next
.next_byte:
    cmp     rdi, rsi
    je      .ended
    movzx   eax, byte [rdi]
    inc     rdi
    cmp     eax, ' '
    je      .next_byte
    cmp     eax, TAB
    je      .next_byte
    cmp     eax, CR
    jne     .done
.ended:
    mov     eax, LF
.done:
    ret
endproc

; json_refuse_document: stop if the line at the cursor begins with [{" or, if nothing follows,
; with a part of that, or with {.
;   in:    rdi = lookahead*
;   out:   the zero flag, set if it begins with {" instead; rdx = the lookahead*
;   fails: with a message, if so
proc json_refuse_document
    alias   file, rdx

    mov     file, rdi
    invoke  json_next, [file + lookahead.cursor], [file + lookahead.limit]
    cmp     eax, '['
    je      .array
    cmp     eax, '{'
    jne     .done
    call    json_next
    lea_string rcx, "."
    cmp     eax, LF
    je      .refuse
    cmp     eax, QUOTE
.done:
    ret

.array:
    lea_string rcx, "'.[]'"
    call    json_next
    cmp     eax, LF
    je      .refuse
    cmp     eax, '{'
    jne     .done
    call    json_next
    cmp     eax, LF
    je      .refuse
    cmp     eax, QUOTE
    jne     .done
.refuse:
    mov     rsi, [file + layout.name]
    lea_string rdi, "%q: this is JSON, but not one object a line; convert it first: jq -c %s FILE | 1brc"
    mov     rdx, rcx
    jmp     error_fatal
endproc

; json_refuse_if_seen: the same, and also if the line begins with {".
;   in:    rdi = lookahead*
;   fails: with a message, if so
proc json_refuse_if_seen
    call    json_refuse_document
    je      .refuse
    ret

.refuse:
    lea_string rdi, "%q:%u: this is JSON, but the line is not one whole object (--from=json ", \
                    "--skip-bad skips damaged lines); if objects are spread over lines, ", \
                    "convert it first: jq -c . FILE | 1brc"
    mov     rax, [rdx + layout.given_quotes]
    xor     eax, QUOTES_UNNAMED
    or      rax, [rdx + lookahead.delimiter]
    or      rax, [the_plan + plan.from]
    lea_string rax, "%q:%u: this is JSON, which is read without -t, --quotes or --from=csv"
    cmovnz  rdi, rax
    mov     rsi, [rdx + layout.name]
    mov     rdx, [rdx + lookahead.lines]
    inc     rdx
    jmp     error_fatal
endproc
