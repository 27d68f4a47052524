; JSON is no table, but it is full of commas. Where its first line fails as a row, the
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

; json_refuse_if_seen: stop if the line at the cursor begins as JSON does: with {" or [{"
; or, if nothing follows, with a part of that.
;   in:    rdi = lookahead*
;   fails: with a message, if so
proc json_refuse_if_seen
    alias   file, rdx

    mov     file, rdi
    invoke  json_next, [file + lookahead.cursor], [file + lookahead.limit]
    cmp     eax, '['
    jne     .object
    call    json_next
    cmp     eax, LF
    je      .refuse
.object:
    cmp     eax, '{'
    jne     .done
    call    json_next
    cmp     eax, LF
    je      .refuse
    cmp     eax, QUOTE
    je      .refuse
.done:
    ret

.refuse:
    lea_string rdi, "%q: this is JSON; convert it first: jq -rs 'flatten(1) | ", \
                    "(.[0] | keys_unsorted) as $k | $k, (.[] | [.[$k[]]]) | @csv' FILE | 1brc"
    mov     rsi, [file + layout.name]
    jmp     error_fatal
endproc
