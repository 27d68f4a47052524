; Recognising a file: pass what stands before the first row, take the dialect
; and the columns from that row, and pass it too if it is a header.

%include "include/macros.inc"
%include "1brc/parse/layout.inc"
%include "1brc/detect/lookahead.inc"
%include "1brc/plan/name.inc"
%include "1brc/detect/detect.inc"
%include "1brc/parse/split.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/parse/strict.inc"

SEP_LINE_SIZE equ 5     ; sep=;

; detect_file: recognise the open file.
;   in:    rdi = lookahead*, rsi = summary*, which gets the titles of the first header
;   out:   eax = 0 if the file has no row; else 1, with the layout complete and the
;          cursor at the first row of data
;   fails: with a message
proc detect_file
    alias   file,   rbx
    alias   result, rbp
    save    file, result

    mov     file, rdi
    mov     result, rsi
    mov     rax, [the_plan + plan.key_count]
    inc     rax
    mov     [the_plan + plan.slot_count], rax
    call    encoding_recognise
    cmp     byte [the_plan + plan.strict], 0
    jne     .strict
    mov     rdi, file
    call    detect_pass_titles
    mov     rdi, file
    call    detect_first_row
    test    eax, eax
    jz      .done
    mov     rax, [file + lookahead.first + row.fields]
    mov     [file + layout.fields], rax
    mov     rax, [file + lookahead.first + row.width]
    mov     [file + layout.width], rax
    mov     rdi, file
    call    columns_choose
    mov     rdi, file
    call    layout_finish

    ; Now that the columns are known, the slots can be filled.
    mov     rdi, file
    call    lookahead_split
    mov     rdi, file
    call    header_recognise
    test    eax, eax
    jz      .found
    mov     rdi, file
    mov     rsi, result
    call    header_take
    mov     byte [file + layout.has_header], 1
.found:
    mov     rdi, file
    call    layout_finish
    mov     al, [the_plan + plan.range]
    mov     [file + layout.one_line], al
    mov     eax, 1
.done:
    restore
    ret

.strict:
    mov     rdi, file
    mov     esi, ';'
    mov     edx, DIALECT_CHALLENGE
    call    layout_begin
    mov     qword [file + layout.fields], 2
    mov     qword [file + layout.bindings + SLOT_KEYS * binding_size], 0
    mov     qword [file + layout.bindings + SLOT_VALUE * binding_size], 1
    jmp     .found
endproc

; detect_pass_titles: pass the lines that --skip drops.
;   in:    rdi = lookahead*
;   fails: with a message
proc detect_pass_titles
    alias   file, rbx
    save    file

    mov     file, rdi
.next_line:
    mov     rax, [file + lookahead.lines]
    cmp     rax, [the_plan + plan.skip]
    jae     .done
    mov     rdi, file
    call    lookahead_pass_line
    test    rax, rax
    jnz     .next_line
.done:
    restore
    ret
endproc

; detect_first_row: pass blank rows, comments and a sep= line, and set the
; delimiter and dialect by the first row that is left.
;   in:    rdi = lookahead*
;   out:   eax = 0 if there is no such row, else 1
;   fails: with a message
proc detect_first_row
    alias   file,      rbx
    alias   delimiter, rbp
    save    file, delimiter

    mov     file, rdi
    mov     delimiter, [the_plan + plan.delimiter]
.next_line:
    mov     rdi, file
    call    lookahead_line
    test    rax, rax
    jz      .done
    cmp     rdi, rsi
    je      .pass_line
    mov     al, [the_plan + plan.comment]
    test    al, al
    jz      .no_comment
    cmp     al, [rdi]
    je      .pass_line
.no_comment:
    call    detect_sep_line
    test    eax, eax
    jnz     .sep_line

    mov     edx, delimiter.d
    mov     rcx, file
    call    detect_set_dialect
    mov     rdi, file
    call    lookahead_split
    or      rax, [file + lookahead.first + row.width]    ; ""text has no width, but is not blank
    jz      .pass_row
    cmp     qword [file + lookahead.first + row.fields], 1
    je      .one_field
.found:
    mov     rax, [file + lookahead.lines]
    inc     rax
    mov     [file + layout.first_line], rax
    mov     eax, 1
.done:
    restore
    ret

.sep_line:
    cmp     qword [the_plan + plan.delimiter], DELIMITER_UNKNOWN
    cmove   delimiter.d, eax
.pass_line:
    mov     rdi, file
    call    lookahead_pass_line
    jmp     .next_line

    ; A row that cannot hold both a key and a value sets no standard for the others.
.one_field:
    cmp     byte [the_plan + plan.skip_bad], 0
    je      .found
    cmp     byte [the_plan + plan.header], 0
    jne     .found
    cmp     qword [the_plan + plan.key_count], 0
    je      .found
    mov     rax, [the_plan + plan.columns + SLOT_KEYS * column_size + column.number]
    or      rax, [the_plan + plan.columns + SLOT_VALUE * column_size + column.number]
    cmp     rax, 1
    je      .found
    inc     qword [file + lookahead.skipped]
.pass_row:
    mov     rdi, file
    call    lookahead_pass_row
    jmp     .next_line
endproc

; detect_sep_line: match a line with Excel's sep=CHAR.
;   in:  rdi = start, rsi = end; both are kept
;   out: eax = the delimiter that it names, or 0
proc detect_sep_line
    lea     rax, [rdi + SEP_LINE_SIZE]
    cmp     rax, rsi
    jne     .other
    mov     eax, [rdi]
    or      eax, LOWER_CASE * 0x010101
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

; detect_set_dialect: set the dialect that the line at the cursor calls for.
;   in:    rdi = its start, rsi = its end, edx = the delimiter or DELIMITER_UNKNOWN,
;          rcx = lookahead*
;   fails: with a message
proc detect_set_dialect
    alias   file, rbx
    save    file

    mov     file, rcx
    mov     eax, edx
    cmp     eax, DELIMITER_UNKNOWN
    jne     .csv
    cmp     byte [the_plan + plan.chose_layout], 0
    jne     .recognise
    cmp     byte [rdi], QUOTE
    je      .recognise
    cmp     byte [rdi], ';'
    je      .recognise
    call    strict_name_end
    test    rax, rax
    jz      .recognise
    mov     rdi, file
    mov     esi, ';'
    mov     edx, DIALECT_CHALLENGE
    restore
    jmp     layout_begin

.recognise:
    mov     rdi, file
    call    delimiter_recognise
.csv:
    mov     rdi, file
    mov     esi, eax
    mov     edx, DIALECT_CSV
    restore
    jmp     layout_begin
endproc
