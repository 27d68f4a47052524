; Making a line behind # an ordinary header. CloudFront and NumPy part the names by spaces,
; whatever parts the rows:
;
;   #Fields: date  time      becomes      date→time

%include "include/macros.inc"
%include "1brc/formats/marked/marked.inc"

; unmark_line: make lookahead.first a copy of a line, without its marker.
;   in:    rdi = block*, rsi = the line's start; rdx = 1 if blanks part the names of a line that
;          lacks the delimiter, else 0
;   fails: with a message, without memory
proc unmark_line
    alias   source, rsi
    alias   target, rdi
    alias   limit,  rdx
    save    self=rdi, file, converts=rdx, delimiter

    mov     file, [self + block.file]
    mov     delimiter, [self + block.delimiter]
    mov     [file + lookahead.first + row.start], rsi
    invoke  preview_limit, file
    invoke  search_line_end, rsi, rax
    invoke  row_end, rax, rsi, &[file + lookahead.first]
    invoke  keep_header, file

    mov     source, [file + lookahead.first + row.start]
    mov     limit, [file + lookahead.first + row.end]
    add     source, [self + block.marker_size]
    dec     source
.next_space:
    inc     source
    cmp     source, limit
    je      .started
    cmp     byte [source], ' '
    je      .next_space
    cmp     byte [source], HEADER_MARKER
    je      .next_space
.started:
    mov     [file + lookahead.first + row.start], source
    cmp     delimiter, DELIMITER_NONE
    je      .done
    cmp     delimiter, DELIMITER_BLANKS
    je      .done
    test    converts, converts
    jz      .done
    mov     target, source
.seek_delimiter:
    cmp     target, limit
    je      .convert
    inc     target
    cmp     [target - 1], delimiter.b
    jne     .seek_delimiter
.done:
    restore
    ret

.convert:
    mov     target, source
.next_byte:
    cmp     source, limit
    je      .converted
    lodsb
    cmp     al, ' '
    jne     .store
    cmp     [target - 1], delimiter.b
    je      .next_byte
    mov     al, delimiter.b
.store:
    stosb
    jmp     .next_byte
.converted:
    mov     [file + lookahead.first + row.end], target
    jmp     .done
endproc
