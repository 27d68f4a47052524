; Messages about rows:
;
;   1brc: FILE:LINE: reason: 'row' (advice)
;   1brc: FILE:LINE: reason: column 3 is 'value' in 'row' (advice)
;
; A worker only records its bad row, for another may yet find an earlier one.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "runtime/text.inc"
%include "1brc/plan/term.inc"
%include "1brc/row/advice.inc"
%include "1brc/row/bad_row.inc"
%include "1brc/row/layout.inc"
%include "1brc/row/row.inc"

UTF8_TAIL_MASK equ 0xc0
UTF8_TAIL      equ 0x80
UTF8_MOST_TAILS equ 3

struc wording           ; `offsets`
    .reason: resd 1     ; a template, given the expected and the found field count
    .advice: resd 1
endstruc

; explain PROBLEM, REASON, ADVICE: the next row of bad_row_wordings.
%macro explain 3
    %if $ - bad_row_wordings != (%1 - 1) * wording_size
        %error %1 is out of order
    %endif
    [section .rodata.problems progbits alloc noexec nowrite align=1]
%%reason: db %2, 0
%%advice: db %3, 0
    __?SECT?__
    offsets %%reason, %%advice
%endmacro

%define SKIP_BAD "--skip-bad skips such rows"
%strlen SKIP_BAD_SIZE SKIP_BAD

ADVISES_SKIPPING equ 1 << PROBLEM_MISSING | 1 << PROBLEM_NOT_A_NUMBER | \
                     1 << PROBLEM_FIELD_COUNT | 1 << PROBLEM_WORD_COUNT | 1 << PROBLEM_MISFIT | \
                     1 << PROBLEM_LOG_STATUS

constant bad_row_wordings, 4
explain PROBLEM_MISSING, "missing value", "--skip-missing skips such rows"
explain PROBLEM_NOT_A_NUMBER, "the value is not a number", SKIP_BAD
explain PROBLEM_TOO_LARGE, "the value is too large", "at most 19 digits fit before the point"
explain PROBLEM_AMBIGUOUS_COMMA, "ambiguous comma in the value", \
        "use --decimal-comma if it marks decimals, or --thousands if it marks thousands"
explain PROBLEM_AMBIGUOUS_POINT, "ambiguous point in the value", \
        "add --thousands if it marks thousands"
explain PROBLEM_OTHER_UNIT, "the value has another unit than the column's first", \
        "-w COLUMN~SIGN keeps the rows that have a sign, and !~ the others"
explain PROBLEM_FIELD_COUNT, "expected %u fields like the first row, found %u", \
        {"--ragged allows rows of any width; ", SKIP_BAD}
explain PROBLEM_WORD_COUNT, "the row has more or fewer words than the header", \
        {"a field may be empty or hold a blank: --as-is counts such rows; ", SKIP_BAD}
explain PROBLEM_MISFIT, "", SKIP_BAD
explain PROBLEM_LOG_STATUS, "the request is not followed by a status of three digits and a size", SKIP_BAD
explain PROBLEM_AFTER_QUOTE, "text after a closing quote", \
        "a quote within quotes must be doubled; --quotes=none reads quotes as text"
explain PROBLEM_BACKSLASH, "a backslash stands before a closing quote", \
        "use --quotes=backslash if it escapes the quote, or else --quotes=double"
explain PROBLEM_NOT_A_TIME, "the value is not a time", \
        "the manual lists the forms; --missing names a text that stands for no time"
explain PROBLEM_OTHER_KIND, "the time cannot be compared with the bound", \
        "both need a year, or both a date without one, or both only a time of day"
explain PROBLEM_UNLIKE, "the value cannot be ordered against the other column's", \
        "both must be numbers of one unit, or times of one kind, or words"
explain PROBLEM_NO_DATE, "the time lacks the year or the date that the question needs", \
        "weeks, weekdays, years and differences need a year; a bucket without one must divide a day or a year"
explain PROBLEM_SHORT_UNIX, "the value may be no Unix time", \
        "--dates=unix reads it as one; a spreadsheet's number of days must be saved as a date"
explain PROBLEM_EITHER_ORDER, "the day may be first, or the month", \
        "--dates=dmy or --dates=mdy says which"
explain PROBLEM_OTHER_ORDER, "the day and the month are in the other order", \
        "a file has one order: that of --dates, or else that of its first rows"
explain PROBLEM_NO_ZONE, "the bound has a zone, and the time has none", \
        "--zone=UTC, or a zone such as --zone=+01:00, says which it is in"
explain PROBLEM_SOME_ZONES, "only some times of a difference have a zone", \
        "--zone=UTC, or a zone such as --zone=+01:00, says which the others are in"
explain PROBLEM_NAMED_ZONE, "the name of the zone does not tell its offset", \
        "without --zone, and with no zone in a bound, the clock counts as it is written"
explain PROBLEM_OTHER_FIELDS, "the columns change", \
        "cut the file before this line, and give the columns by name"
explain PROBLEM_AMOUNT, "a bound like $5 may be an amount or a column", \
        "write 5 for the amount, ${5} for the column, or the text in quotes"
explain PROBLEM_HEADER_AGAIN, "the row is like the header, which has only numbers", ""
explain PROBLEM_MAYBE_HEADER, "the first row may be a header", ""
explain PROBLEM_SECOND_HEADER, "the row may be a second header", ""
explain PROBLEM_TOTAL, "the last row may be a total", ""
explain PROBLEM_TOO_LONG, "the row is too long", "the limit is 16 MiB"
explain PROBLEM_OPEN_QUOTE, "a quote is not closed", \
        "--quotes=none reads quotes as text, and --quotes=backslash as escaped by a backslash"
explain PROBLEM_BREAK_IN_RANGE, "a quote is not closed on its line", \
        "line breaks inside quotes make --range unsafe"
explain PROBLEM_STRAY_QUOTE, "a quote joins lines that are whole rows by themselves", \
        "use --quotes=none if quotes are text, or --quotes=double if this is one row"
explain PROBLEM_DELIMITERS, "the delimiter is ambiguous", "name it with -t"
explain PROBLEM_ONE_COLUMN, "the first row has only one column", \
        "-t names the delimiter; --skip=N drops title lines, and --comment=CHAR comments"
explain PROBLEM_STRICT_SHAPE, "expected name;value, with one decimal, from -99.9 to 99.9", ""
explain PROBLEM_STRICT_LINE_END, "the row does not end with a lone LF", ""
explain PROBLEM_STRICT_NAME, "the name does not have 1 to 100 bytes", ""
explain PROBLEM_STRICT_UTF8, "the name is not UTF-8", ""
explain PROBLEM_STRICT_MARK, "a byte-order mark precedes the row", ""
explain PROBLEM_REPEAT, "the header comes again", ""
explain PROBLEM_TINY, "only 18 decimals are kept", ""
explain PROBLEM_MIXED_MARKS, "the point may mark thousands", ""

; bad_row_keep: copy the start of a text.
;   in: rdi = excerpt*, rsi = start, rcx = end
proc bad_row_keep
    sub     rcx, rsi
    mov     [rdi + excerpt.size], rcx
    mov     eax, excerpt_size - excerpt.text
    cmp     rcx, rax
    cmova   rcx, rax
    add     rdi, excerpt.text
    rep movsb
    ret
endproc

; bad_row_record: keep what the message about a row needs, except its line.
;   in: rdi = finding*, esi = problem, rdx = row*, rcx = the pick at fault or NO_PICK
proc bad_row_record
    alias   report, r8
    alias   found,  rdx
    alias   pick,   r9

    mov     report, rdi
    movsxd  pick, ecx
    mov     esi, esi
    mov     [report + finding.problem], rsi
    mov     [report + finding.pick], pick
    mov     qword [report + finding.is_common], 0
    mov     rax, [found + row.fields]
    mov     [report + finding.fields], rax
    invoke  bad_row_keep, &[report + finding.row], [found + row.start], rdx, [found + row.end]
    cmp     pick, NO_PICK
    jne     .keep_value
    ret
.keep_value:
    imul    pick, field_size
    lea     rdi, [report + finding.value]
    mov     rsi, [found + row.picks + pick + field.start]
    mov     rcx, [found + row.picks + pick + field.end]
    jmp     bad_row_keep
endproc

; bad_row_begin: start a message about a line of a file.
;   in:  rdi = layout*, rsi = line number
;   out: rdi = output_stderr
proc bad_row_begin
    mov     rdx, rsi
    pass    "%q:%u: ", [rdi + layout.name]
    jmp     error_compose
endproc

; bad_row_excerpt: print the start of some input, in quotes.
;   in:    rdi = output*, which is kept; rsi = bytes, rdx = size
;   reads: at most EXCERPT_SIZE + 1 of the bytes
proc bad_row_excerpt
    mov     rcx, rdx
    mov     rdx, rsi
    lea_string rsi, "'%Q'"
    cmp     rcx, EXCERPT_SIZE
    jbe     format_print

    ; The cut falls between characters.
    lea_string rsi, "'%Q'..."
    mov     ecx, EXCERPT_SIZE
.shorten:
    mov     al, [rdx + rcx]
    and     al, UTF8_TAIL_MASK
    cmp     al, UTF8_TAIL
    jne     format_print
    dec     ecx
    cmp     ecx, EXCERPT_SIZE - UTF8_MOST_TAILS
    ja      .shorten
    jmp     format_print
endproc

; bad_row_describe: print "FILE:LINE: reason: 'row' (advice)", without a line end.
;   in:  rdi = output*, which is kept; rsi = finding*, rdx = layout*
proc bad_row_describe
    save    report=rsi, layout=rdx, words

    mov     rax, [report + finding.problem]
    lea     words, [bad_row_wordings]
    lea     words, [words + (rax - 1) * wording_size]

    invoke  format_print, rdi, "%q:%u: ", [layout + layout.name], [report + finding.line]
    follow  rsi, words + wording.reason
    mov     rdx, [layout + layout.fields]
    cmp     qword [report + finding.problem], PROBLEM_MISFIT
    cmove   rsi, [layout + format.misfit]
    cmove   rdx, [report + finding.fields]
    invoke  format_print, rdi, rsi, rdx, [report + finding.fields]
    invoke  output_string, rdi, ": "
    mov     rax, [report + finding.pick]
    cmp     rax, NO_PICK
    je      .show_row
    mov     rdx, [layout + layout.positions + rax * 8]
    element rcx, picks, term, rax
    cmp     qword [rcx + term.group], 0
    jne     .show_group
    cmp     qword [rcx + term.number], WHOLE_LINE
    je      .show_row
    cmp     byte [layout + layout.has_members], 0
    je      .has_number
    imul    rdx, cell_size
    mov     rcx, [layout + layout.members + rdx + cell.size]
    mov     rdx, [layout + layout.members + rdx + cell.text]
    lea_string rsi, "member '%Q' is "
    jmp     .show_value
.has_number:
    lea_string rsi, "the column is "
    cmp     rdx, UNNUMBERED - 1
    je      .show_value
    lea_string rsi, "column -%u is "
    neg     rdx
    jg      .show_value
    lea_string rsi, "column %u is "
    neg     rdx
    inc     rdx
.show_value:
    call    format_print
    invoke  bad_row_excerpt, rdi, &[report + finding.value + excerpt.text], \
            [report + finding.value + excerpt.size]
    invoke  output_string, rdi, " in "
.show_row:
    invoke  bad_row_excerpt, rdi, &[report + finding.row + excerpt.text], \
            [report + finding.row + excerpt.size]

    mov     rsi, report
    mov     rdx, layout
    follow  rcx, words + wording.advice
    restore
    jmp     bad_row_advise

.show_group:
    pass    rdi, "group %Q is ", [rcx + term.title], [rcx + term.title_size]
    jmp     .show_value
endproc

; bad_row_advise: print the advice on a finding, if there is any.
;   in:  rdi = output*, which is kept; rsi = finding*, rdx = layout*, rcx = the problem's usual advice
proc bad_row_advise
    save    report=rsi, layout=rdx, usual=rcx

    cmp     qword [report + finding.problem], PROBLEM_NOT_A_NUMBER
    jne     .usual
    cmp     qword [report + finding.pick], NO_PICK
    je      .usual
    call    advice_on_value
    test    eax, eax
    jnz     .done

.usual:
    cmp     byte [usual], 0
    je      .done
    lea_string rsi, " (%Q%s)"
    mov     rax, [report + finding.problem]
    mov     ecx, ADVISES_SKIPPING
    bt      rcx, rax
    jnc     .no_skipping
    ; A row that was skipped needs no advice to skip it.
    cmp     byte [the_plan + plan.skip_bad], 0
    jne     .done
    cmp     eax, PROBLEM_MISSING
    jne     .maybe_title
    cmp     byte [the_plan + plan.skip_missing], 0
    jne     .done
.maybe_title:
    cmp     byte [layout + layout.is_fixed], 0
    jne     .advise
    cmp     byte [layout + layout.has_own_names], 0
    jne     .maybe_other_format
    mov     rax, [report + finding.line]
    sub     rax, [layout + layout.first_line]
    cmp     rax, TITLE_LINES
    jae     .advise
.title:
    lea_string rsi, " (%Q%s; ", TITLE_ADVICE, ")"
.advise:
    push    rdi
    push    rsi
    invoke  bad_row_keep_rows, usual, report, layout
    pop     rsi
    pop     rdi
    invoke  format_print, rdi, rsi, usual, rax, rdx
.done:
    restore
    ret

    ; Such a format has no title. If most rows do not fit it, it is not the file's.
.maybe_other_format:
    cmp     qword [report + finding.is_common], 0
    je      .advise
    cmp     qword [report + finding.pick], NO_PICK
    jne     .advise
    lea_string rsi, " (most rows are like this one: ", OTHER_LOG_ADVICE, ")"
    cmp     byte [layout + layout.has_members], 0
    je      .advise

    ; But a service's stack traces may well outnumber its rows of members.
    invoke  format_print, rdi, " (most lines are like this one; %s)", usual
    jmp     .done

    ; Below a title, the delimiter is the wrong one, and quotes seem to be at fault.
.no_skipping:
    mov     rcx, 1 << PROBLEM_AFTER_QUOTE | 1 << PROBLEM_OPEN_QUOTE
    bt      rcx, rax
    jnc     .advise
    cmp     qword [layout + layout.delimiter], DELIMITER_NONE
    je      .title
    cmp     qword [report + finding.is_common], 0
    jne     .title
    jmp     .maybe_title
endproc

; bad_row_keep_rows: take back the advice to skip bad rows, if that would skip most.
;   in:  rdi = a problem's usual advice, rsi = finding*, rdx = layout*
;   out: rax = how much of it to print; rdx = a string to follow that
proc bad_row_keep_rows
    save    size, layout=rdx
    call    text_length
    mov     size, rax
    cmp     qword [rsi + finding.is_common], 0
    je      .all
    sub     rax, SKIP_BAD_SIZE
    jb      .all
    invoke  text_compare, &[rdi + rax], SKIP_BAD_SIZE, SKIP_BAD, SKIP_BAD_SIZE
    jne     .all
    sub     size, SKIP_BAD_SIZE
    invoke  advice_on_common, layout
    mov     rdx, rax
    jmp     .done
.all:
    lea_string rdx, ""
.done:
    mov     rax, size
    restore
    ret
endproc

; bad_row_report: print the message for a finding, and exit with status 1.
;   in: rdi = finding*, rsi = layout*
proc bad_row_report
    save    report=rdi, layout=rsi
    call    error_begin
    invoke  bad_row_describe, rdi, report, layout
    jmp     error_end_fatal
endproc
