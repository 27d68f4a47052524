; Printing the description of a file:
;
;   file:        weather.csv
;   compression: none
;   encoding:    UTF-8
;   delimiter:   ','
;   header:      line 1
;   rows:        2, the whole file
;
;   column  kind    name and values
;        1  text    city: 'Oslo', 'Rome'
;        2  number  temp: '12.5', '20.1'
;
;   1brc -k city -v temp -a count,min,mean,max weather.csv

%include "include/macros.inc"
%include "runtime/output.inc"
%include "runtime/text.inc"
%include "1brc/detect/detect.inc"
%include "1brc/describe/describe.inc"

LONGEST_CHARACTER equ 4

variable describe_state, described_size, CACHE_LINE

; describe_encoding: name the encoding of the preview.
;   in:  rdi = lookahead*, with a preview
;   out: rax = the name
proc describe_encoding
    alias   slack, r12                  ; bytes at the end that may be part of a character
    save    cursor, limit, slack

    lea_string rax, "UTF-16"
    cmp     byte [rdi + lookahead.source + source.is_utf16], 0
    jne     .done
    mov     cursor, [rdi + lookahead.cursor]
    call    preview_limit
    mov     limit, rax
    xor     slack.d, slack.d
    cmp     limit, [rdi + lookahead.limit]
    je      .next_character
    mov     slack.d, LONGEST_CHARACTER - 1
.next_character:
    lea_string rax, "UTF-8"
    mov     rdi, cursor
    mov     rsi, limit
    sub     rsi, cursor
    cmp     rsi, slack
    jbe     .done
    call    text_decode
    mov     edx, edx
    add     cursor, rdx
    test    edx, edx
    jnz     .next_character
    lea_string rax, "not UTF-8; its bytes are kept as they are"
.done:
    restore
    ret
endproc

; describe_delimiter: print the line about the delimiter.
;   in: rdi = lookahead*
proc describe_delimiter
    lea_string rsi, "delimiter:   %s"
    mov     rdx, [rdi + format.delimiters]
    test    rdx, rdx
    jnz     listing_line
    lea     rdx, [rdi + layout.delimiter]
    mov     ecx, 1
    lea_string rsi, "delimiter:   none"
    cmp     qword [rdx], DELIMITER_NONE
    je      listing_line
    lea_string rsi, "delimiter:   tab"
    cmp     qword [rdx], TAB
    je      listing_line
    lea_string rsi, "delimiter:   '%Q'"
    jmp     listing_line
endproc

; describe_header: print the line about the header.
;   in: rdi = described*
proc describe_header
    mov     rax, [rdi + described.verdict]
    mov     rdx, [rdi + layout.first_line]
    lea_string rsi, "header:      none; the rows start on line %u"
    cmp     eax, VERDICT_DATA
    je      listing_line
    lea_string rsi, "header:      line %u, though it may be a row (--no-header)"
    cmp     eax, VERDICT_HEADER
    jb      listing_line
    lea_string rsi, "header:      line %u, with no title for the row names"
    cmp     eax, VERDICT_ROW_NAMES
    je      listing_line
    lea_string rsi, "header:      line %u"
    jmp     listing_line
endproc

; describe_rows: print how many rows the preview has.
;   in:    rdi = described*, profiled
proc describe_rows
    alias   file, rdi
    call    preview_limit
    lea_string rsi, "rows:        %u%s"
    lea_string rcx, ", the whole file"
    lea_string rdx, " at the start of the file"
    cmp     rax, [file + lookahead.limit]
    cmovne  rcx, rdx
    mov     rdx, [file + described.rows]
    mov     r8, [file + described.bad_rows]
    test    r8, r8
    jz      listing_line
    lea_string rsi, "rows:        %u%s; bad ones, which the command below skips: %u"
    jmp     listing_line
endproc

; describe_file: print the description of one file.
;   in:    rdi = path, or "-"
;   fails: with a message, if it cannot be read
proc describe_file
    save    file, has_row

    lea     file, [describe_state]
    invoke  lookahead_open, file, rdi, 0
    invoke  encoding_recognise, file
    invoke  survey_file, file
    mov     has_row.d, eax

    invoke  listing_line, rdi, "file:        %q", [file + layout.name]
    invoke  input_compression, &[file + lookahead.source]
    lea_string rdx, "none"
    test    rax, rax
    cmovnz  rdx, rax
    invoke  listing_line, rdi, "compression: %s"
    test    has_row.d, has_row.d
    jz      .empty
    invoke  describe_encoding, file
    invoke  listing_line, rdi, "encoding:    %s", rax
    invoke  describe_delimiter, file
    invoke  describe_header, file
    invoke  survey_widths, file
    invoke  survey_total, file
    invoke  profile_file, file
    invoke  describe_rows, file
    invoke  listing_print, file
.close:
    invoke  keep_release, file
    lea     rdi, [file + lookahead.source]
    restore
    jmp     input_close

.empty:
    invoke  listing_line, rdi, "rows:        none"
    jmp     .close
endproc

; describe_files: print the description of each file, with an empty line between them.
;   in:    rdi = paths; rsi = their count, at least 1
;   fails: with a message, at the first that cannot be read
proc describe_files
    save    paths=rdi, left=rsi

.next_file:
    invoke  describe_file, [paths]
    invoke  output_flush, &[output_stdout]
    add     paths, 8
    dec     left
    jz      .done
    invoke  output_byte, rdi, LF
    jmp     .next_file
.done:
    restore
    ret
endproc
