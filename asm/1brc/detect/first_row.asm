; Finding a file's first row, and the dialect and delimiter that it calls for. Before it
; may stand the lines of --skip, blank rows, comments, Excel's sep= line and a title.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/plan/interpret.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/parse/log.inc"
%include "1brc/parse/strict.inc"
%include "1brc/detect/preview.inc"
%include "1brc/detect/detect.inc"

SEP_LINE_SIZE equ 5     ; sep=;

; first_row_match_sep: match a line with Excel's sep=CHAR.
;   in:  rdi = start, rsi = end
;   out: eax = the delimiter that it names, or 0
proc first_row_match_sep
    lea     rax, [rdi + SEP_LINE_SIZE]
    cmp     rax, rsi
    jne     .other
    mov     eax, [rdi]
    or      eax, LOWER_CASE_BIT * 0x010101
    cmp     eax, "sep="
    jne     .other
    movzx   eax, byte [rsi - 1]
    cmp     eax, QUOTE
    je      .other
    ret
.other:
    xor     eax, eax
    ret
endproc

; first_row_pass_lines: pass the lines that are dropped whatever the delimiter is.
;   in:    rdi = lookahead*
;   out:   rax = 0 if the file has no other line
;   fails: with a message, if a line is too long
proc first_row_pass_lines
    save    file=rdi

.next_line:
    invoke  lookahead_line, file
    test    rax, rax
    jz      .done
    mov     rax, [file + lookahead.lines]
    cmp     rax, [the_plan + plan.skip]
    jb      .pass_line
    cmp     rdi, rsi
    je      .pass_line
    mov     al, [the_plan + plan.comment]
    test    al, al
    jz      .no_comment
    cmp     al, [rdi]
    je      .pass_line
.no_comment:
    call    first_row_match_sep
    test    eax, eax
    jnz     .sep_line
    inc     eax
.done:
    restore
    ret

.sep_line:
    cmp     qword [the_plan + plan.delimiter], DELIMITER_UNKNOWN
    jne     .pass_line
    mov     [file + lookahead.delimiter], rax
.pass_line:
    invoke  lookahead_pass_line, file
    jmp     .next_line
endproc

; first_row_dialect: find the dialect that the line at the cursor calls for.
;   in:  rdi = lookahead*
;   out: eax = a DIALECT
proc first_row_dialect
    save    file=rdi

    cmp     byte [the_plan + plan.log], 0
    jne     .log
    cmp     qword [file + lookahead.delimiter], DELIMITER_UNKNOWN
    jne     .csv
    call    lookahead_line
    call    log_recognise
    test    eax, eax
    jnz     .log
    cmp     byte [the_plan + plan.chose_layout], 0
    jne     .csv
    invoke  lookahead_line, file
    cmp     byte [rdi], QUOTE
    je      .csv
    cmp     byte [rdi], ';'
    je      .csv
    call    strict_name_end
    test    rax, rax
    mov     eax, DIALECT_CHALLENGE
    jnz     .done
.csv:
    mov     eax, DIALECT_CSV
.done:
    restore
    ret

.log:
    mov     eax, DIALECT_LOG
    jmp     .done
endproc

; first_row_begin_layout: begin the layout for the row at the cursor. That may be a title,
; and then the cursor moves to the header.
;   in:    rdi = lookahead*
;   fails: with a message, if the delimiter is ambiguous
proc first_row_begin_layout
    save    file=rdi

    call    first_row_dialect
    mov     edx, eax
    mov     esi, ';'
    cmp     eax, DIALECT_CHALLENGE
    je      .begin
    mov     esi, ' '
    cmp     eax, DIALECT_LOG
    je      .begin

    invoke  preview_prepare, file
    cmp     byte [file + lookahead.seeks_names], 0
    je      .at_row
    mov     byte [file + lookahead.seeks_names], 0
    invoke  preamble_pass, file
    test    eax, eax
    jz      .at_row
    invoke  preview_prepare, file
.at_row:
    mov     eax, [file + lookahead.delimiter]
    cmp     eax, DELIMITER_UNKNOWN
    jne     .csv
    invoke  delimiter_recognise, file
    cmp     eax, DELIMITER_UNKNOWN
    je      .ambiguous
.csv:
    mov     esi, eax
    mov     edx, DIALECT_CSV
.begin:
    mov     rdi, file
    restore
    jmp     layout_begin

.ambiguous:
    invoke  lookahead_refuse, file, PROBLEM_DELIMITERS
endproc

; first_row_is_junk: tell whether --skip-bad drops a first row of one field. Such a row
; cannot hold two columns, so it sets no standard for the others.
;   out: eax = 1 or 0
proc first_row_is_junk
    xor     eax, eax
    cmp     byte [the_plan + plan.skip_bad], 0
    je      .done
    cmp     byte [the_plan + plan.header], 0
    jne     .done
    call    plan_names_one_column
    xor     eax, 1
.done:
    ret
endproc

; first_row_find: move the cursor to the first row, and split it into lookahead.first.
;   in:    rdi = lookahead*
;   out:   eax = 0 if there is none; else 1, and the layout expects that row's fields
;   fails: with a message
proc first_row_find
    save    file=rdi

    mov     al, [the_plan + plan.header]
    mov     [file + lookahead.seeks_names], al
.next_row:
    invoke  first_row_pass_lines, file
    test    rax, rax
    jz      .done
    invoke  first_row_begin_layout, file
    invoke  lookahead_split, file
    cmp     byte [file + layout.log], 0
    jne     .log
    test    eax, eax
    jnz     .suspect
    cmp     qword [file + lookahead.first + row.width], 0
    je      .pass_row
    cmp     qword [file + lookahead.first + row.fields], 1
    je      .suspect
.found:
    mov     rax, [file + lookahead.lines]
    inc     rax
    mov     [file + layout.first_line], rax
    mov     rax, [file + lookahead.first + row.fields]
    mov     [file + layout.fields], rax
    mov     rax, [file + lookahead.first + row.width]
    mov     [file + layout.width], rax
    mov     eax, 1
.done:
    restore
    ret

    ; A log has its columns, even if its first row is bad.
.log:
    or      rax, [file + lookahead.first + row.width]
    jz      .pass_row
    mov     qword [file + lookahead.first + row.fields], LOG_COLUMNS
    mov     qword [file + lookahead.first + row.width], LOG_COLUMNS
    jmp     .found
.suspect:
    cmp     qword [file + lookahead.delimiter], DELIMITER_UNKNOWN
    jne     .not_json
    invoke  json_refuse_if_seen, file
.not_json:
    cmp     qword [file + lookahead.first + row.fields], 1
    jne     .found
    call    first_row_is_junk
    test    eax, eax
    jz      .found
    inc     qword [file + lookahead.skipped]
    cmp     qword [file + lookahead.skipped], 1
    jne     .pass_row
    invoke  lookahead_record, file, PROBLEM_ONE_COLUMN, &[file + lookahead.first_bad]
.pass_row:
    invoke  lookahead_pass_row, file
    jmp     .next_row
endproc

; first_row_notice_log: say so if the file is not read as a web log, though its next line is
; one of a log. Rotating or splitting a log may cut its first line.
;   in: rdi = lookahead*, after first_row_find
proc first_row_notice_log
    save    file=rdi

    mov     al, [file + layout.log]
    or      al, [file + layout.challenge]
    jnz     .done
    cmp     qword [file + lookahead.delimiter], DELIMITER_UNKNOWN
    jne     .done
    call    preview_limit
    mov     rsi, rax
    mov     rdi, [file + lookahead.first + row.next]
    cmp     rdi, rsi
    jae     .done
    call    search_line_end
    invoke  log_recognise, rdi, rax
    test    eax, eax
    jz      .done
    lea_string rdi, "%q: not reading this as a web log, since line %u is not in that format, ", \
                    "though the next is (--log --skip-bad reads it as one)"
    invoke  error_print, rdi, [file + layout.name], [file + layout.first_line]
.done:
    restore
    ret
endproc
