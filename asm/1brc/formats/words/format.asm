; Words, under -t space: runs of spaces and tabs part the fields, as in awk. Rows may have
; any number of fields, and what follows the last in use may be the free text of a log.

%include "include/macros.inc"
%include "1brc/formats/delimited/delimited.inc"
%include "1brc/formats/log/log.inc"
%include "1brc/formats/words/words.inc"

string words_delimiters, "runs of spaces and tabs"

format_begin words, words_recognises
    provide_delimited
    provide open, words_open
    provide begin, words_begin
    provide settle, widths_settle
    provide fill, widths_fill
    provide advise, log_advise
    provide delimiters, words_delimiters
format_end

; words_recognises: take a file if -t says so.
;   in:    rdi = lookahead*
;   out:   eax = 1 or 0
proc words_recognises
    xor     eax, eax
    cmp     qword [rdi + lookahead.delimiter], DELIMITER_BLANKS
    sete    al
    ret
endproc

; words_open: find the header, if columns were named.
;   in:    as format.open
proc words_open
    push    rdi
    call    delimited_find_header
    pop     rdi
    mov     esi, DELIMITER_BLANKS
    jmp     delimited_begin
endproc

; words_begin: make both blanks delimiters, unless the layout is to have none.
;   in:    as format.begin
proc words_begin
    cmp     qword [rdi + layout.delimiter], DELIMITER_BLANKS
    jne     .done
    or      byte [rdi + layout.classes + ' '], CLASS_BLANK | CLASS_DELIMITER
    or      byte [rdi + layout.classes + TAB], CLASS_BLANK | CLASS_DELIMITER
    or      qword [rdi + layout.index_rules], FIELDS_BLANK_RUNS
    mov     byte [rdi + layout.is_ragged], 1
    cmp     qword [rdi + layout.given_quotes], QUOTES_UNNAMED
    sete    [rdi + layout.has_free_text]
    add     rdi, layout.needles + needles.second
    mov     eax, TAB
    mov     ecx, needles_size - needles.second
    rep     stosb
.done:
    ret
endproc
