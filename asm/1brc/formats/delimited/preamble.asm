; A header below a title. Exports often begin with a title or with lines of `name: value`.
; If the first row lacks the columns that were named, the lines below are searched for one
; that has them all. That line must also look like a header, or else a name that happens to
; be a value would drop the rows above it.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/preview/heading.inc"
%include "1brc/formats/delimited/candidates.inc"
%include "1brc/formats/delimited/delimited.inc"

MOST_LINES equ 100

; What a line is to the search.
LINE_BLANK equ 0
LINE_TEXT  equ 1
LINE_NAMES equ 2    ; it holds the columns

; preamble_try_line: split a line with each delimiter that the file may have.
;   in:  rdi = lookahead*, rsi = the line's start
;   out: eax = a LINE kind; for LINE_NAMES, the layout and the first row are that line's
proc preamble_try_line
    save    file=rdi, start=rsi, index, outcome

    xor     index.d, index.d
.next_candidate:
    invoke  candidates_try, file, index.d, start
    test    eax, eax
    jnz     .bad_quote
    mov     outcome.d, LINE_BLANK
    cmp     qword [file + layout.width], 0
    je      .done
.seek:
    invoke  heading_has_names, file
    mov     outcome.d, LINE_NAMES
    test    eax, eax
    jnz     .done
.advance:
    mov     outcome.d, LINE_TEXT
    inc     index.d
    cmp     index.d, CANDIDATE_COUNT
    jb      .next_candidate
.done:
    mov     eax, outcome.d
    restore
    ret

    ; The first line keeps its place despite a bad quote, but no other line takes it with one.
.bad_quote:
    cmp     start, [file + lookahead.cursor]
    je      .seek
    jmp     .advance
endproc

; preamble_is_header: tell whether the first row is a header by the rows below it, or may
; be one and is wider than the line above it.
;   in:  rdi = lookahead*, rsi = the start of the line above
;   out: eax = 1 or 0
proc preamble_is_header
    save    file=rdi, above=rsi
    frame   row_size

    call    verdict_weigh
    mov     ecx, eax
    xor     eax, eax
    cmp     ecx, VERDICT_DATA
    je      .done
    inc     eax
    cmp     ecx, VERDICT_HEADER
    je      .done
    invoke  [file + format.split], above, [file + lookahead.first + row.start], rsp, file
    mov     rcx, [rsp + row.width]
    xor     eax, eax
    cmp     rcx, [file + layout.width]
    setb    al
.done:
    restore
    ret
endproc

; preamble_pass: move the cursor to a header further down, if the line at it is a title.
;   in:  rdi = lookahead*, with its preview prepared; its layout is lost
;   out: eax = 1 if the cursor moved, which is said in a notice; else 0
proc preamble_pass
    alias   has_text, r14               ; not 0 once a line was not blank
    save    file=rdi, start, above, lines, has_text

    mov     start, [file + lookahead.cursor]
    xor     lines.d, lines.d
    xor     has_text.d, has_text.d
.next_line:
    invoke  preamble_try_line, file, start
    cmp     eax, LINE_NAMES
    je      .has_names
    or      has_text.d, eax
.advance:
    invoke  candidates_next_row, file, start
    mov     above, start
    mov     start, rax
    inc     lines.d
    test    start, start
    jz      .stay
    cmp     lines.d, MOST_LINES
    jbe     .next_line
.stay:
    xor     eax, eax
    restore
    ret

.has_names:
    test    has_text.d, has_text.d
    jz      .stay
    invoke  preamble_is_header, file, above
    test    eax, eax
    jz      .advance
    mov     byte [file + lookahead.passed_title], 1
    invoke  preview_pass_to, file, start
    lea_string rdi, "%q: taking line %u as the header, since it has the columns that were ", \
                    "named (--skip=%u says so without this notice)"
    mov     rcx, [file + lookahead.lines]
    invoke  error_print, rdi, [file + layout.name], &[rcx + 1]
    mov     eax, 1
    restore
    ret
endproc
