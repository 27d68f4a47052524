; The grammar of a line of logfmt: pairs between blanks.
;
;   level=info path=/a?b=c msg="a \"b\"" user= "odd name"=1
;
; A name has no quote, unless it stands in quotes. A bare value runs to the next blank. Any other
; word makes the row bad, since it may be the rest of a value that lacks its quotes.

%include "include/macros.inc"
%include "1brc/formats/logfmt/logfmt.inc"

string  logfmt_other_word, "a word is no name=value, and only --from=logfmt passes those"
string  logfmt_no_pair, "the line has no name=value"
string  logfmt_open_quote, "a quote is not closed"
string  logfmt_after_quote, "text follows a closing quote"

; jump_if_blank BYTE, LABEL
%macro jump_if_blank 2
    cmp     %1, ' '
    je      %2
    cmp     %1, TAB
    je      %2
%endmacro

; logfmt_string: read a text in quotes.
;   in:    rdi = its opening quote; rsi = the line's end
;   out:   rax = after its closing quote, or 0 if it has none; ecx = FIELD_ESCAPED or 0
;   keeps: all else
proc logfmt_string
    lea     rax, [rdi + 1]
    xor     ecx, ecx
.next_byte:
    cmp     rax, rsi
    jae     .open
    inc     rax
    cmp     byte [rax - 1], QUOTE
    je      .done
    cmp     byte [rax - 1], BACKSLASH
    jne     .next_byte
    mov     ecx, FIELD_ESCAPED
    inc     rax
    jmp     .next_byte
.open:
    xor     eax, eax
.done:
    ret
endproc

; logfmt_walk: check a line, and visit its members.
;   in:    as format.walk
proc logfmt_walk
    lea     rcx, [logfmt_other_word]
    jmp     logfmt_pairs
endproc

; logfmt_walk_any: the same, passing other words.
;   in:    as format.walk
proc logfmt_walk_any
    xor     ecx, ecx
    jmp     logfmt_pairs
endproc

; logfmt_pairs: do either.
;   in:    as format.walk; rcx = the reason to give for another word, or 0
proc logfmt_pairs
    save    self=rdi, cursor=rsi, limit=rdx, objection=rcx, start, verdict
    lea     verdict, [logfmt_no_pair]
    dec     cursor
.next_byte:
    inc     cursor
.next_word:
    cmp     cursor, limit
    jae     .done
    jump_if_blank byte [cursor], .next_byte
    mov     start, cursor
    cmp     byte [cursor], QUOTE
    je      .quoted_name
.next_in_name:
    movzx   eax, byte [cursor]
    cmp     eax, '='
    je      .has_name
    jump_if_blank eax, .other_word
    cmp     eax, QUOTE
    je      .other_word
    inc     cursor
    cmp     cursor, limit
    jb      .next_in_name
.other_word:
    mov     rax, objection
    test    rax, rax
    jnz     .fail
.next_in_word:
    cmp     cursor, limit
    je      .done
    jump_if_blank byte [cursor], .next_byte
    inc     cursor
    jmp     .next_in_word

.has_name:
    cmp     cursor, start
    je      .other_word
    invoke  walk_name, self, start, cursor, 0
.value:
    xor     verdict.d, verdict.d
    inc     cursor
    mov     start, cursor
    cmp     cursor, limit
    je      .has_value
    cmp     byte [cursor], QUOTE
    je      .quoted_value
.next_in_value:
    jump_if_blank byte [cursor], .has_value
    inc     cursor
    cmp     cursor, limit
    jb      .next_in_value
.has_value:
    invoke  walk_visit, self, start, cursor, FIELD_BARE
    jmp     .next_word

.quoted_value:
    invoke  logfmt_string, cursor, limit
    test    rax, rax
    jz      .open_quote
    mov     cursor, rax
    invoke  walk_visit, self, &[start + 1], &[cursor - 1], ecx
    cmp     cursor, limit
    je      .done
    jump_if_blank byte [cursor], .next_byte
    lea     rax, [logfmt_after_quote]
    jmp     .fail

.quoted_name:
    invoke  logfmt_string, cursor, limit
    test    rax, rax
    jz      .open_quote
    mov     cursor, rax
    cmp     cursor, limit
    je      .other_word
    cmp     byte [cursor], '='
    jne     .other_word
    invoke  walk_name, self, &[start + 1], &[cursor - 1], ecx
    jmp     .value

.open_quote:
    lea     rax, [logfmt_open_quote]
.fail:
    mov     verdict, rax
.done:
    mov     rax, verdict
    restore
    ret
endproc

; logfmt_word: take a bare null for a missing value, as Go's loggers write one.
;   in:    as format.word
proc logfmt_word
    mov     rdx, rsi
    sub     rsi, rdi
    xor     eax, eax
    cmp     rsi, 4
    jne     .done
    cmp     dword [rdi], "null"
    cmove   rdx, rdi
.done:
    ret
endproc
