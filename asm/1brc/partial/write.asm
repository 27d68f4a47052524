; The format partial: the exact state, for --merge. Everything before the end
; mark goes through partial_put, which keeps the checksum.

%include "include/macros.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "1brc/partial/checksum.inc"
%include "1brc/output/key.inc"
%include "1brc/partial/partial.inc"
%include "1brc/output/report.inc"

variable partial_checksum, checksum_size

; put_text BYTES: print a constant text through partial_put.
%macro put_text 1
    %strlen %%size %1
    lea_string rsi, %1
    mov     edx, %%size
    call    partial_put
%endmacro

; partial_print: print the report. It is all that goes to standard output.
;   in:    nothing
;   out:   nothing
proc partial_print
    ; These lines are too short to be flushed, so they are summed where they lie.
    lea     rdi, [output_stdout]
    lea_string rsi, PARTIAL_START, "%u", LF, PARTIAL_KEYS, "%u", LF, PARTIAL_DECIMALS, "%u", LF
    mov     edx, PARTIAL_VERSION
    mov     rcx, [report_state + summary.key_columns]
    mov     r8, [report_state + summary.decimals]
    call    format_print
    lea     rsi, [rdi + output.data]
    mov     rdx, [rdi + output.used]
    lea     rdi, [partial_checksum]
    call    checksum_add

    cmp     qword [report_state + summary.titles], 0
    je      .rows
    put_text PARTIAL_TITLES
    lea     rdi, [partial_column]
    call    key_titles
    put_text `\n`
.rows:
    lea     rdi, [partial_row]
    call    report_rows

    lea     rdi, [partial_checksum]
    call    checksum_value
    lea     rdi, [output_stdout]
    lea_string rsi, PARTIAL_END, "%u %u", LF
    mov     rdx, rax
    mov     rcx, [partial_checksum + checksum.bytes]
    jmp     format_print
endproc

; partial_row: print one row.
;   in:    rdi = entry*
;   out:   nothing
proc partial_row
    alias   row, rbx
    save    row
    frame   FIGURES_ROOM

    mov     row, rdi
    put_text PARTIAL_ROW
    mov     rdi, row
    lea     rsi, [partial_column]
    call    key_columns

    mov     rdi, rsp
    lea     rsi, [row + entry.stats]
    lea_string rdx, TAB, FIGURE_MIN, TAB, FIGURE_MAX, TAB, FIGURE_COUNT, TAB, FIGURE_SUM, LF
    call    report_template
    mov     rsi, rsp
    mov     rdx, rax
    sub     rdx, rsi
    call    partial_put
    restore
    ret
endproc

; partial_column: print a tab and a key's column, in runs of plain bytes.
;   in:    rsi = bytes; rdx = their count
;   out:   nothing
proc partial_column
    alias   cursor, rbx
    alias   limit,  rbp
    save    cursor, limit

    mov     cursor, rsi
    lea     limit, [rsi + rdx]
    put_text `\t`
.next_run:
    mov     rsi, cursor
.next_byte:
    cmp     cursor, limit
    je      .run_ends
    movzx   eax, byte [cursor]
    cmp     eax, ' '
    jb      .run_ends
    cmp     eax, PARTIAL_ESCAPE
    je      .run_ends
    cmp     eax, PARTIAL_DELETE
    je      .run_ends
    inc     cursor
    jmp     .next_byte
.run_ends:
    mov     rdx, cursor
    sub     rdx, rsi
    call    partial_put
    cmp     cursor, limit
    jne     .escape
    restore
    ret

.escape:
    movzx   edi, byte [cursor]
    inc     cursor
    call    partial_escape
    jmp     .next_run
endproc

; partial_escape: print a byte as \xNN.
;   in:    edi = the byte
;   out:   nothing
proc partial_escape
    frame   4

    lea_string rdx, "0123456789abcdef"
    mov     word [rsp], "\x"
    mov     eax, edi
    shr     eax, 4
    movzx   eax, byte [rdx + rax]
    mov     [rsp + 2], al
    and     edi, 0x0f
    movzx   eax, byte [rdx + rdi]
    mov     [rsp + 3], al
    mov     rsi, rsp
    mov     edx, 4
    call    partial_put
    restore
    ret
endproc

; partial_put: print bytes and take them into the checksum.
;   in:    rsi = bytes; rdx = their count
;   out:   nothing
proc partial_put
    lea     rdi, [partial_checksum]
    call    checksum_add
    lea     rdi, [output_stdout]
    jmp     output_bytes
endproc
