; Telling a quoted line break from a stray quote. These lines are one row by the
; rules of quotes, and three rows to any reader:
;
;   a,"Open only,1
;   b,plain,2
;   a,pipe 12",3
;
; So the lines are also read with quotes as text. One is *whole* if it then has the
; fields of a row, with a number in each value column. The lines of an ordinary quoted
; text hardly ever are, and their commas give them away by the spaces that follow.

%include "include/macros.inc"
%include "1brc/plan/term.inc"
%include "simd/search.inc"
%include "1brc/value/number.inc"
%include "1brc/value/time.inc"
%include "1brc/formats/delimited/doubt.inc"
%include "1brc/formats/delimited/delimited.inc"

LINE_BROKEN equ 0
LINE_WHOLE  equ 1
LINE_BLANK  equ 2       ; no evidence either way: also a comment, or a line with an empty value

NO_POSITION equ -1

; A stray quote may swallow some bad rows too: one line in so many may be broken.
LINES_PER_BROKEN equ 8

; doubt_judge_value: judge a line by a field that should be a number, a time, or a word for a
; missing one.
;   in:    rdi = start, rsi = end of the line, rdx = layout*, rcx = a position that it has
;   out:   eax = a LINE verdict
;   reads: SEARCH_PADDING past the line
proc doubt_judge_value
    save    layout=rdx, ahead=rcx
    frame   field_size + moment_size

.next_field:
    invoke  split_bare_field, rdi, rsi, rsp, layout
    lea     rdi, [rax + 1]
    dec     ahead
    jns     .next_field
    mov     rdi, [rsp + field.start]
    mov     rsi, [rsp + field.end]
    mov     eax, LINE_BLANK
    cmp     rdi, rsi
    je      .done
    invoke  number_parse, rdi, rsi, layout
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    jne     .judged
    invoke  time_parse, [rsp + field.start], [rsp + field.end], DATES_UNKNOWN, &[rsp + field_size]
    cmp     eax, PROBLEM_NOT_A_TIME
.judged:
    setne   al
    movzx   eax, al
.done:
    restore
    ret
endproc

; doubt_judge_line: tell whether a line is a row by itself, with quotes as text.
;   in:    rdi = start, rsi = end, rdx = layout*, rcx = a further position that must
;          hold a number, or NO_POSITION; r8 = 1 if a space may follow a delimiter, else 0
;   out:   eax = a LINE verdict
;   reads: SEARCH_PADDING past the line
proc doubt_judge_line
    save    start=rdi, limit=rsi, layout=rdx, count, width, subject
    frame   field_size + 16

    mov     [rsp + field_size], rcx
    mov     [rsp + field_size + 8], r8
    cmp     start, limit
    je      .blank
    call    row_is_comment
    test    eax, eax
    jnz     .blank
    xor     count.d, count.d
    xor     width.d, width.d
.next_field:
    invoke  split_bare_field, rdi, rsi, rsp, layout
    inc     count
    mov     rcx, [rsp + field.start]
    cmp     rcx, [rsp + field.end]
    cmovne  width, count
    lea     rdi, [rax + 1]
    cmp     rax, limit
    je      .split
    cmp     byte [rdi], ' '
    jne     .next_field
    cmp     qword [rsp + field_size + 8], 0
    jne     .next_field
    jmp     .broken
.split:
    test    width, width
    jz      .blank

    cmp     byte [layout + layout.is_ragged], 0
    jne     .ragged
    cmp     count, [layout + layout.fields]
    jne     .broken
.fits:
    xor     subject.d, subject.d
    mov     rcx, [rsp + field_size]
    cmp     rcx, NO_POSITION
    jne     .check_position
.next_subject:
    cmp     subject, [the_plan + plan.number_count]
    jae     .whole
    element rax, subjects, term, subject
    inc     subject
    ; Where a step makes the value of the field, the field need be no number.
    cmp     qword [rax + term.step], STEP_NONE
    jne     .next_subject
    cmp     qword [rax + term.number], WHOLE_LINE
    je      .next_subject
    mov     rcx, [rax + term.pick]
    mov     rcx, [layout + layout.positions + rcx * 8]
    lea     rax, [rcx + count]
    test    rcx, rcx
    cmovs   rcx, rax
.check_position:
    cmp     rcx, count
    jae     .broken
    invoke  doubt_judge_value, start, limit, layout, rcx
    cmp     eax, LINE_WHOLE
    je      .next_subject
    restore
    ret
.broken:
    mov     eax, LINE_BROKEN
    restore
    ret
.whole:
    mov     eax, LINE_WHOLE
    restore
    ret
.blank:
    mov     eax, LINE_BLANK
    restore
    ret

    ; Under -t space a row needs the columns in use, and those of the header.
.ragged:
    mov     count, width
    cmp     count, [layout + layout.least_fields]
    jb      .broken
    cmp     byte [layout + layout.has_header], 0
    je      .fits
    cmp     count, [layout + layout.width]
    jae     .fits
    jmp     .broken
endproc

; doubt_survey: find what a row's lines should be like, if they are rows.
;   in:    rdi = row*, rsi = layout*
;   out:   rax = the position of its first number, or NO_POSITION; rdx = 1 if it is padded:
;          a space follows one of its delimiters, or runs of blanks are the delimiter
;   reads: SEARCH_PADDING past the row
proc doubt_survey
    save    cursor, limit, layout=rsi, position, first, padded
    frame   field_size

    mov     cursor, [rdi + row.start]
    mov     limit, [rdi + row.end]
    xor     position.d, position.d
    mov     first, NO_POSITION
    xor     padded.d, padded.d
    cmp     qword [layout + layout.delimiter], DELIMITER_BLANKS
    sete    padded.b
.next_field:
    invoke  split_loose_field, cursor, limit, rsp, layout
    lea     cursor, [rax + 1]
    cmp     first, NO_POSITION
    jne     .advance
    invoke  number_parse, [rsp + field.start], [rsp + field.end], layout
    test    ecx, ecx
    cmovz   first, position
.advance:
    inc     position
    cmp     cursor, limit
    ja      .done
    je      .next_field
    cmp     byte [cursor], ' '
    sete    al
    or      padded.b, al
    jmp     .next_field
.done:
    mov     rax, first
    mov     edx, padded.d
    restore
    ret
endproc

; doubt_swallows_rows: tell whether the lines of a row are rows by themselves.
;   in:    rdi = row*, with a line break inside quotes; rsi = a finished layout*
;   out:   eax = 1 or 0
;   reads: SEARCH_PADDING past the row
proc doubt_swallows_rows
    save    cursor, limit, layout=rsi, position, whole, broken
    frame   8                           ; whether the row is padded

    mov     cursor, [rdi + row.start]
    mov     limit, [rdi + row.end]
    xor     whole.d, whole.d
    xor     broken.d, broken.d
    call    doubt_survey
    mov     [rsp], rdx
    mov     position, NO_POSITION
    cmp     qword [the_plan + plan.number_count], 0
    cmove   position, rax

    ; A CRLF counts as two line ends here, around a blank line.
.next_line:
    invoke  search_line_end, cursor, limit
    lea     cursor, [rax + 1]
    invoke  doubt_judge_line, rdi, rax, layout, position, [rsp]
    cmp     eax, LINE_WHOLE
    ja      .advance
    adc     broken, 0
    add     whole, rax
.advance:
    cmp     cursor, limit
    jb      .next_line

    xor     eax, eax
    cmp     whole, 2
    jb      .done
    imul    broken, LINES_PER_BROKEN - 1
    cmp     broken, whole
    setbe   al
.done:
    restore
    ret
endproc

; doubt_ends_line: tell whether a quote that free text leaves open is text, so that the
; row ends with its line. The verdict needs the next line at most. If the limit leaves
; no next line it is yes, and boundary_rows cuts there only when that is right.
;   in:    rdi = the line's end or limit, rsi = limit, rdx = layout*
;   out:   eax = 1 or 0
;   reads: SEARCH_PADDING past the limit
proc doubt_ends_line
    alias   layout, rdx

    cmp     qword [layout + layout.least_fields], 0
    je      .yes
    ; With no value column to go by, a file is a log unless it has a header.
    cmp     qword [the_plan + plan.number_count], 0
    jne     .has_values
    cmp     byte [layout + layout.has_header], 0
    jne     .no
.yes:
    mov     eax, 1
    ret

.has_values:
    cmp     byte [layout + layout.one_line], 0
    jne     .no
    call    row_next_line
    cmp     rax, rsi
    je      .yes
    invoke  search_line_end, rax, rsi
    invoke  doubt_judge_line, rdi, rax, rdx, NO_POSITION, 1
    cmp     eax, LINE_WHOLE
    je      .yes
.no:
    xor     eax, eax
    ret
endproc
