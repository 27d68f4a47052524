; JSON Lines: one object a line, whose members are the columns.

%include "include/macros.inc"
%include "1brc/preview/lookahead.inc"
%include "1brc/formats/json/json.inc"

string json_delimiters, "those of JSON Lines"

format_begin json, json_recognises
    provide_members
    provide open, json_open
    provide walk, json_walk
    provide word, json_word
    provide fill, members_fill_json
    provide delimiters, json_delimiters
format_end

; json_recognises: take a file whose line is an object, unless the options describe a table.
; If the line is what is left of one, the next must be whole. Other text after a whole object
; makes that a table's first field.
;   in:    rdi = lookahead*
;   out:   eax = 1 or 0
proc json_recognises
    save    file=rdi
    cmp     qword [file + lookahead.delimiter], DELIMITER_UNKNOWN
    jne     .other
    cmp     qword [file + layout.given_quotes], QUOTES_UNNAMED
    jne     .other
    cmp     qword [file + layout.marker], 0
    jne     .other
    call    lookahead_line
    call    row_pass_nuls
    invoke  number_trim, rax, rsi
    cmp     rdi, rsi
    je      .other
    cmp     byte [rdi], '{'
    je      .probe
    cmp     byte [rsi - 1], '}'
    jne     .other
.probe:
    cmp     word [rdi], "{}"
    je      .no_members
    invoke  walk_probe, rdi, rsi, &[json_walk]
    test    rax, rax
    jz      .taken
    lea     rcx, [json_more_text]
    cmp     rax, rcx
    jne     .by_next_line
    ; The cut may have fallen just before an inner object.
    invoke  lookahead_line, file
    cmp     byte [rsi - 1], '}'
    jne     .other
.by_next_line:
    invoke  members_second_line, file
    cmp     rdi, rsi
    je      .other
    cmp     byte [rdi], '{'
    jne     .other
    invoke  walk_probe, rdi, rsi, &[json_walk]
    test    rax, rax
    jnz     .other
    ; A list of texts may have such lines too, and is asked for a column by its number.
.if_named:
    call    members_are_asked
    test    eax, eax
    jz      .done
.taken:
    invoke  members_take_file, file
    jmp     .done
.other:
    xor     eax, eax
.done:
    restore
    ret

.no_members:
    sub     rsi, rdi
    cmp     rsi, 2
    jne     .other
    jmp     .if_named
endproc

; json_open: begin the layout. Once the format was named, any text may stand before an object.
;   in:    as format.open
;   fails: with a message, if the objects are spread over lines or stand in an array
proc json_open
    save    file=rdi
    cmp     qword [the_plan + plan.from], 0
    je      .open
    lea     rax, [json_walk_any]
    mov     [file + format.walk], rax
    call    json_refuse_document
.open:
    mov     rdi, file
    restore
    jmp     members_open
endproc
