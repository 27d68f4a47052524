; CSV and its kin: rows of as many fields as the first, with one byte between them. Any
; file that no other format claims is read so.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/formats/log/log.inc"
%include "1brc/formats/csv/csv.inc"

format_begin csv, csv_recognises
    provide_delimited
    provide open, csv_open
    provide confirm, csv_confirm
    provide fill, csv_fill
    provide survey, outline_survey
    provide advise, log_advise
format_end

; csv_recognises: take any file.
;   out:   eax = 1
proc csv_recognises
    mov     eax, 1
    ret
endproc

; csv_open: pass any title, and find the delimiter.
;   in:    as format.open
;   fails: with a message, if the delimiter is ambiguous
proc csv_open
    save    file=rdi, delimiter
    call    delimited_find_header
    invoke  delimiter_at, file, [file + lookahead.cursor]
    mov     delimiter.d, eax
    invoke  title_pass, file, eax
    mov     [file + lookahead.looks_again], al
    test    eax, eax
    jnz     .done
    cmp     delimiter.d, DELIMITER_UNKNOWN
    je      .ambiguous
    invoke  delimited_begin, file, delimiter
.done:
    restore
    ret

.ambiguous:
    invoke  lookahead_refuse, file, PROBLEM_DELIMITERS
endproc

; csv_confirm: refuse a file whose first line is no web log's, though its next line is
; one of a log. Rotating or splitting a log may cut its first line.
;   in:    as format.confirm
;   fails: with a message
proc csv_confirm
    save    file=rdi

    cmp     qword [file + lookahead.delimiter], DELIMITER_UNKNOWN
    jne     .done
    movzx   eax, byte [the_plan + plan.as_is]
    or      rax, [the_plan + plan.from]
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
    lea_string rdi, "%q:%u: the line is no web log's, though the next is (--log --skip-bad reads ", \
                    "the file as a log, and --as-is as a table)"
    invoke  error_fatal, rdi, [file + layout.name], [file + layout.first_line]
.done:
    restore
    ret
endproc
