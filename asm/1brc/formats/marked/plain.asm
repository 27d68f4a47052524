; Lines that start with #, and have no keyword, may be three things:
;
;   # x y z          a header
;   # Made: today    comments
;   #ff0000,3        rows
;
; Each is read without its marker, and compared with the rows below the block. A line with a
; blank after its marker is never a row.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/plan/interpret.inc"
%include "1brc/preview/heading.inc"
%include "1brc/formats/marked/marked.inc"

LINE_COMMENT equ 0
LINE_HEADER  equ 1
LINE_ROW     equ 2

; plain_judge: look for the header in a block that has a row below it.
;   in:    rdi = block*
;   out:   eax = 1 if the block is only comments, else 0
proc plain_judge
    save    self=rdi
    mov     qword [self + block.marker], MARKER_PLAIN
    mov     qword [self + block.marker_size], 1

    ; A line with no blank after its marker is no prose, and so may tell the delimiter.
    mov     rsi, [self + block.last]
    cmp     byte [rsi + 1], ' '
    jbe     .by_row
    invoke  delimiter_at, [self + block.file], rsi
    cmp     eax, DELIMITER_NONE
    je      .by_row
    cmp     eax, DELIMITER_UNKNOWN
    jne     .try
.by_row:
    invoke  delimiter_at, [self + block.file], [self + block.below]
    cmp     eax, DELIMITER_UNKNOWN
    je      .done
.try:
    invoke  plain_try, self, eax
    ; Names that one column lacks may be those of words.
    cmp     qword [self + block.delimiter], DELIMITER_NONE
    jne     .done
    mov     rcx, [self + block.header]
    or      rcx, rax
    jnz     .done
    call    interpret_asks_names
    test    eax, eax
    jz      .done
    invoke  plain_try, self, DELIMITER_BLANKS
    xor     eax, eax
.done:
    restore
    ret
endproc

; plain_try: do so with one delimiter.
;   in:    rdi = block*, esi = the delimiter
;   out:   as plain_judge
proc plain_try
    save    self=rdi, file, line, is_named

    mov     file, [self + block.file]
    mov     [self + block.delimiter], rsi
    call    interpret_asks_names
    mov     is_named.d, eax
    invoke  delimited_try_row, file, [self + block.delimiter], [self + block.below]
    mov     rax, [file + layout.width]
    mov     [self + block.width], rax
    invoke  verdict_weigh, file
    mov     [self + block.verdict], rax

    ; The header may stand below the block.
    cmp     eax, VERDICT_HEADER
    je      .check_names
    cmp     eax, VERDICT_DATA
    je      .lines
    test    is_named.d, is_named.d
    jz      .lines
.check_names:
    invoke  heading_has_names, file
    test    eax, eax
    jnz     .done

    ; In one column of words, any line may be a row.
.lines:
    cmp     qword [self + block.delimiter], DELIMITER_NONE
    jne     .first_line
    invoke  kind_of, [file + lookahead.first + row.start], [file + lookahead.first + row.end], file
    cmp     eax, KIND_NUMBER
    setne   [self + block.has_rows]
.first_line:
    mov     line, [file + lookahead.cursor]
.next_line:
    cmp     byte [line], HEADER_MARKER
    jne     .advance
    invoke  plain_judge_line, self, line, is_named
    cmp     eax, LINE_HEADER
    jb      .advance
    ja      .rows
    mov     [self + block.header], line
.advance:
    invoke  preview_next_line, file, line
    mov     line, rax
    cmp     line, [self + block.below]
    jne     .next_line

    ; If the block is passed, a stated header would be a row.
    movzx   eax, byte [the_plan + plan.header]
    or      rax, [self + block.has_rows]
    xor     eax, 1
.done:
    restore
    ret

.rows:
    xor     eax, eax
    mov     [self + block.header], rax
    jmp     .done
endproc

; plain_judge_line: tell what a line of the block is.
;   in:    rdi = block*, rsi = the line's start, edx = 1 if columns were asked for by name
;   out:   eax = a LINE kind
proc plain_judge_line
    save    self=rdi, line=rsi, is_named=edx, file, is_tight

    mov     file, [self + block.file]
    call    unmark_line
    pass    [file + lookahead.first + row.start], [file + lookahead.first + row.end]
    cmp     rdi, rsi
    je      .comment
    cmp     byte [line + 1], ' '
    seta    is_tight.b
    ; In #,name the marker is a title by itself.
    mov     al, [line + 1]
    cmp     qword [self + block.delimiter], DELIMITER_BLANKS
    je      .split
    cmp     al, [self + block.delimiter]
    je      .row
.split:
    invoke  delimited_begin, file, [self + block.delimiter]
    invoke  [file + format.split], [file + lookahead.first + row.start], \
            [file + lookahead.first + row.end], &[file + lookahead.first], file
    test    eax, eax
    jnz     .comment
    mov     rax, [self + block.below]
    mov     [file + lookahead.first + row.next], rax
    mov     rax, [file + lookahead.first + row.fields]
    mov     [file + layout.fields], rax
    mov     rax, [file + lookahead.first + row.width]
    mov     [file + layout.width], rax
    test    is_named.d, is_named.d
    jz      .unnamed
    invoke  heading_has_names, file
    test    eax, eax
    jnz     .named

.unnamed:
    mov     rax, [file + layout.width]
    cmp     rax, [self + block.width]
    jne     .misfit
    invoke  verdict_weigh, file
    test    is_tight.b, is_tight.b
    jnz     .tight
    ; A remark such as `# Made: today` may happen to fit. Where the row below may be a header
    ; too, that is left to be asked.
    cmp     eax, VERDICT_OPEN
    jb      .comment
    test    is_named.d, is_named.d
    jnz     .comment
    cmp     byte [the_plan + plan.header], 0
    jne     .header
    cmp     qword [self + block.verdict], VERDICT_DATA
    jne     .comment
    cmp     qword [self + block.has_rows], 0
    jne     .comment
    pass    [file + lookahead.first + row.start], [file + lookahead.first + row.end]
    sub     rsi, rdi
    invoke  text_find, rdi, rsi, ':'
    cmp     rax, rsi
    jb      .comment
.header:
    mov     eax, LINE_HEADER
.done:
    restore
    ret

.tight:
    cmp     eax, VERDICT_MIXED
    jbe     .row
    test    is_named.d, is_named.d
    jnz     .comment
    cmp     eax, VERDICT_HEADER
    jne     .unsure
    cmp     qword [self + block.has_rows], 0
    je      .header
.unsure:
    cmp     byte [the_plan + plan.header], 0
    jne     .header
.row:
    mov     eax, LINE_ROW
    jmp     .done

    ; So it is in `#  name  score`, above rows of three words.
.named:
    test    is_tight.b, is_tight.b
    jnz     .header
    cmp     qword [self + block.delimiter], DELIMITER_BLANKS
    jne     .header
    mov     rax, [file + layout.width]
    inc     rax
    cmp     rax, [self + block.width]
    jne     .header
    jmp     .row

.misfit:
    and     is_tight.b, [file + layout.is_ragged]
    or      [self + block.has_rows], is_tight.b
.comment:
    mov     eax, LINE_COMMENT
    jmp     .done
endproc
