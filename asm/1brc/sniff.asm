; Recognising a file: pass what stands before the first row, take the dialect
; and the columns from that row, and pass it too if it is a header.

%include "include/macros.inc"
%include "1brc/dialect.inc"
%include "1brc/head.inc"
%include "1brc/name.inc"
%include "1brc/sniff.inc"
%include "1brc/split.inc"
%include "1brc/strict.inc"
%include "1brc/worker.inc"

SEP_LINE_SIZE equ 5     ; sep=;

; sniff_file: recognise the open file.
;   in:    rdi = summary*, which gets the titles of the first header
;   out:   eax = 0 if the file has no row; else 1, with the dialect set and the
;          cursor at the first row of data
;   fails: with a message
proc sniff_file
    alias   result, rbx
    save    result
    frame   row_size

    mov     result, rdi
    call    encoding_recognise
    cmp     byte [request_strict], 0
    jne     .strict
    call    sniff_pass_titles
    mov     rdi, rsp
    call    sniff_first_row
    test    eax, eax
    jz      .done
    mov     rax, [rsp + row.fields]
    mov     [dialect_fields], rax
    mov     rax, [rsp + row.width]
    mov     [dialect_width], rax
    mov     rdi, rsp
    call    columns_choose

    ; Now that the columns are known, the slots can be filled.
    mov     rdi, rsp
    call    sniff_split
    mov     rdi, rsp
    call    header_recognise
    test    eax, eax
    jz      .found
    mov     rdi, result
    mov     rsi, rsp
    call    header_take
.found:
    mov     al, [request_range]
    mov     [dialect_one_line], al
    mov     eax, 1
.done:
    restore
    ret

.strict:
    mov     edi, ';'
    mov     esi, 1
    call    dialect_set
    mov     qword [dialect_fields], 2
    mov     edi, SLOT_KEYS
    xor     esi, esi
    call    dialect_pick
    mov     edi, SLOT_VALUE
    mov     esi, 1
    call    dialect_pick
    jmp     .found
endproc

; sniff_pass_titles: pass the lines that --skip drops.
;   fails: with a message
proc sniff_pass_titles
.next_line:
    mov     rax, [head_lines]
    cmp     rax, [request_skip]
    jae     .done
    call    head_pass_line
    test    rax, rax
    jnz     .next_line
.done:
    ret
endproc

; sniff_split: split the row at the cursor.
;   in:    rdi = row*
;   out:   rax = a PROBLEM that --skip-bad would skip, or 0
;   fails: with a message, if the row has no certain end
proc sniff_split
    alias   first,   rbx
    alias   problem, rbp
    save    first, problem

    mov     first, rdi
.look:
    mov     rdi, [head_cursor]
    mov     rsi, [head_limit]
    mov     rdx, first
    call    split_row
    mov     problem.d, eax
    mov     rdi, [first + row.end]
    call    head_holds
    test    eax, eax
    jz      .look
    mov     edi, problem.d
    restore
    cmp     edi, PROBLEM_LAST_SKIPPABLE
    ja      head_refuse
    mov     eax, edi
    ret
endproc

; sniff_first_row: pass blank rows, comments and a sep= line, and set the
; delimiter and dialect by the first row that is left.
;   in:    rdi = row*, to be filled
;   out:   eax = 0 if there is no such row, else 1
;   fails: with a message
proc sniff_first_row
    alias   first,     rbx
    alias   delimiter, rbp
    save    first, delimiter

    mov     first, rdi
    mov     delimiter, [request_delimiter]
.next_line:
    call    head_line
    test    rax, rax
    jz      .done
    cmp     rdi, rsi
    je      .pass_line
    mov     al, [request_comment]
    test    al, al
    jz      .no_comment
    cmp     al, [rdi]
    je      .pass_line
.no_comment:
    call    sniff_sep_line
    test    eax, eax
    jnz     .sep_line

    mov     edx, delimiter.d
    call    sniff_set_dialect
    mov     rdi, first
    call    sniff_split
    or      rax, [first + row.width]    ; ""text has no width, but is not blank
    jz      .pass_row
    cmp     qword [first + row.fields], 1
    je      .one_field
.found:
    mov     rax, [head_lines]
    inc     rax
    mov     [head_first_line], rax
    mov     eax, 1
.done:
    restore
    ret

.sep_line:
    cmp     qword [request_delimiter], DELIMITER_UNKNOWN
    cmove   delimiter.d, eax
.pass_line:
    call    head_pass_line
    jmp     .next_line

    ; A row that cannot hold both a key and a value sets no standard for the others.
.one_field:
    cmp     byte [request_skip_bad], 0
    je      .found
    cmp     byte [request_header], 0
    jne     .found
    cmp     qword [request_key_count], 0
    je      .found
    mov     rax, [request_columns + SLOT_KEYS * column_size + column.number]
    or      rax, [request_columns + SLOT_VALUE * column_size + column.number]
    cmp     rax, 1
    je      .found
    xor     edx, edx
    call    worker_get
    inc     qword [rax + worker.bad]
.pass_row:
    mov     rdi, [first + row.next]
    mov     rsi, [first + row.line_ends]
    call    head_pass
    jmp     .next_line
endproc

; sniff_sep_line: match a line with Excel's sep=CHAR.
;   in:  rdi = start, rsi = end; both are kept
;   out: eax = the delimiter that it names, or 0
proc sniff_sep_line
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

; sniff_set_dialect: set the dialect that the line at the cursor calls for.
;   in:    rdi = its start, rsi = its end, edx = the delimiter or DELIMITER_UNKNOWN
;   fails: with a message
proc sniff_set_dialect
    mov     eax, edx
    cmp     eax, DELIMITER_UNKNOWN
    jne     .csv
    cmp     byte [request_chose_layout], 0
    jne     .recognise
    cmp     byte [rdi], QUOTE
    je      .recognise
    cmp     byte [rdi], ';'
    je      .recognise
    call    strict_name_end
    test    rax, rax
    jz      .recognise
    mov     edi, ';'
    mov     esi, 1
    jmp     dialect_set

.recognise:
    call    delimiter_recognise
.csv:
    mov     edi, eax
    xor     esi, esi
    jmp     dialect_set
endproc
