; Headers behind #. A file that starts with such lines is delimited text all the same, so this
; format only judges those lines, and leaves the file to another.
;
;   #Fields: date time     W3C logs            ##contig=<ID=1>     VCF
;   #fields  ts  uid       Zeek                #CHROM  POS  ID
;
; These have a keyword. Any other block is judged by plain.asm.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/text.inc"
%include "1brc/plan/name.inc"
%include "1brc/formats/words/words.inc"
%include "1brc/formats/marked/marked.inc"

format_begin marked, marked_recognises
    provide_delimited
    provide open, marked_open
    provide begin, words_begin
format_end

; Under --from=w3c, the header must be there.
format_begin w3c, layout_do_nothing
    provide_delimited
    provide open, marked_open_log
    provide begin, words_begin
format_end

struc keyword
    .text:   resb 8
    .size:   resb 1
    .marker: resb 1
    .passed: resb 1     ; the bytes that are no part of a name
endstruc

; keyword_row TEXT, MARKER, PASSED: a row of marked_keywords.
%macro keyword_row 3
    %strlen %%size %1
    dq      %1
    db      %%size, %2, %3
%endmacro

section .rodata
marked_keywords:
    keyword_row "#Fields:", MARKER_FIELDS, 8
    keyword_row `#fields\t`, MARKER_FIELDS, 8
    keyword_row `#CHROM\t`, MARKER_CHROM, 1
KEYWORDS_SIZE equ $ - marked_keywords

; marked_recognises: take a file whose line starts with #, unless an option says what that is.
;   in:    rdi = lookahead*
;   out:   eax = 1 or 0
proc marked_recognises
    mov     rax, [rdi + lookahead.cursor]
    cmp     byte [rax], HEADER_MARKER
    jne     .other
    cmp     qword [rdi + lookahead.delimiter], HEADER_MARKER
    je      .other
    mov     al, [rdi + lookahead.passed_block]
    or      al, [the_plan + plan.no_header]
    jnz     .other
    mov     eax, 1
    ret
.other:
    xor     eax, eax
    ret
endproc

; marked_open: move to the header if the block has one, or pass the block if it is comments.
;   in:    as format.open
proc marked_open
    save    file=rdi
    frame   block_size

    mov     byte [file + lookahead.looks_again], 1
    call    lookahead_line
    call    marked_is_setting
    jne     .judge
    invoke  lookahead_pass_line, file
    jmp     .done

.judge:
    mov     byte [file + lookahead.passed_block], 1
    mov     rdi, rsp
    mov     ecx, block_size
    xor     eax, eax
    rep stosb
    mov     [rsp + block.file], file
    invoke  delimited_prepare, file
    invoke  marked_survey, rsp
    cmp     qword [rsp + block.header], 0
    jne     .keyword
    cmp     qword [rsp + block.below], 0
    je      .done
    invoke  plain_judge, rsp
    cmp     qword [rsp + block.header], 0
    jne     .adopt
    push    rax
    invoke  keep_release, file
    pop     rax
    test    eax, eax
    jz      .done
    invoke  title_pass_to, file, [rsp + block.below]
    jmp     .done

.keyword:
    invoke  marked_choose_delimiter, rsp
.adopt:
    invoke  preview_pass_to, file, [rsp + block.header]
    invoke  unmark_line, rsp, [rsp + block.header], 1
    mov     rax, [rsp + block.marker]
    mov     [file + layout.marker], rax
    mov     rax, [rsp + block.delimiter]
    mov     [file + lookahead.delimiter], rax
    mov     byte [file + lookahead.seeks_names], 0
.done:
    restore
    ret
endproc

; marked_open_log: the same, for a file that must have a line with #Fields.
;   in:    as format.open
;   fails: with a message, if it has none above its first row
proc marked_open_log
    save    file=rdi, line
    mov     line, [file + lookahead.lines]
    mov     rax, [file + lookahead.cursor]
    cmp     byte [rax], HEADER_MARKER
    jne     .refuse
    call    marked_open
    cmp     byte [file + lookahead.passed_block], 0
    je      .done
    cmp     qword [file + layout.marker], MARKER_FIELDS
    jne     .refuse
.done:
    restore
    ret

.refuse:
    lea_string rdi, "%q:%u: no #Fields line names the columns, as in a W3C log (-t reads the rows ", \
                    "without one)"
    invoke  error_fatal, rdi, [file + layout.name], &[line + 1]
endproc

; marked_is_setting: tell whether a line is like ##name=value. VCF has any number of those.
;   in:  rdi = start, rsi = end
;   out: the zero flag, set if so
proc marked_is_setting
    cmp     word [rdi], HEADER_MARKER * 0x101
    jne     .done
    sub     rsi, rdi
    invoke  text_find, rdi, rsi, '='
    cmp     rax, rsi
    sbb     eax, eax
    inc     eax
.done:
    ret
endproc

; marked_survey: find the block's last line with a keyword, and the row below the block.
;   in:    rdi = block*
proc marked_survey
    save    self=rdi, file, line, size, next

    mov     file, [self + block.file]
    mov     line, [file + lookahead.cursor]
.next_line:
    invoke  preview_limit, file
    invoke  search_line_end, line, rax
    sub     rax, line
    invoke  name_trim, line, rax
    mov     size, rdx
    test    size, size
    jz      .advance
    cmp     byte [line], HEADER_MARKER
    jne     .below
    mov     [self + block.last], line
    lea     next, [marked_keywords]
.next_keyword:
    movzx   ecx, byte [next + keyword.size]
    cmp     rcx, size
    jae     .other
    invoke  name_matches, line, rcx, &[next + keyword.text], rcx
    test    eax, eax
    jz      .other
    mov     [self + block.header], line
    mov     al, [next + keyword.marker]
    mov     [self + block.marker], al
    mov     al, [next + keyword.passed]
    mov     [self + block.marker_size], al
.other:
    add     next, keyword_size
    lea     rax, [marked_keywords + KEYWORDS_SIZE]
    cmp     next, rax
    jb      .next_keyword
.advance:
    invoke  preview_next_line, file, line
    mov     line, rax
    test    line, line
    jnz     .next_line
.below:
    mov     [self + block.below], line
    restore
    ret
endproc

; marked_choose_delimiter: choose that of a file with a keyword: a tab if the first row has one,
; a comma if the header has, or else blanks. Between the tabs of a log, quotes are text.
;   in:    rdi = block*
proc marked_choose_delimiter
    save    self=rdi, file, chosen

    mov     file, [self + block.file]
    mov     chosen, [file + lookahead.delimiter]
    cmp     chosen, DELIMITER_UNKNOWN
    jne     .chosen
    mov     chosen.d, TAB
    mov     rsi, [self + block.below]
    test    rsi, rsi
    cmovz   rsi, [self + block.header]
    invoke  marked_line_holds, file, rsi, chosen
    jb      .chosen
    mov     chosen.d, ','
    invoke  marked_line_holds, file, [self + block.header], chosen
    jb      .chosen
    mov     chosen.d, DELIMITER_BLANKS
.chosen:
    mov     [self + block.delimiter], chosen
    cmp     chosen, TAB
    jne     .done
    cmp     qword [self + block.marker], MARKER_FIELDS
    jne     .done
    cmp     qword [file + layout.given_quotes], QUOTES_UNNAMED
    jne     .done
    mov     qword [file + layout.given_quotes], QUOTES_NONE
.done:
    restore
    ret
endproc

; marked_line_holds: search a line of the preview for a byte.
;   in:  rdi = lookahead*, rsi = the line's start, dl = the byte
;   out: the carry flag, set if it is there
proc marked_line_holds
    call    preview_limit
    invoke  search_line_end, rsi, rax
    sub     rax, rdi
    invoke  text_find, rdi, rax, rdx
    cmp     rax, rsi
    ret
endproc
