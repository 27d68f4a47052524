; Line ends, marks and comments, which all formats share.

%include "include/macros.inc"
%include "input/input.inc"
%include "1brc/value/problem.inc"
%include "1brc/row/layout.inc"
%include "1brc/row/row.inc"

SEP_LINE_SIZE equ 5     ; sep=;

section .rodata
row_nul_needles: times needles_size db 0

; row_pass_marks: pass the byte-order marks at a line's start, as `cat` leaves them.
;   in:    rdi = start, rsi = limit
;   out:   rdi = after them
;   keeps: all but rax and rdi
;   reads: four bytes past the limit
proc row_pass_marks
.next_mark:
    mov     eax, [rdi]
    shl     eax, 8
    cmp     eax, UTF8_MARK << 8
    jne     .done
    lea     rax, [rdi + UTF8_MARK_SIZE]
    cmp     rax, rsi
    ja      .done
    mov     rdi, rax
    jmp     .next_mark
.done:
    ret
endproc

; row_is_comment: tell whether a line starts with the --comment byte, after any blanks; or
; with the marker of the file's header.
;   in:    rdi = start, below rsi = limit; rdx = layout*
;   out:   eax = 1 or 0
;   keeps: all but rax and rcx
proc row_is_comment
    alias   layout, rdx

    cmp     byte [rdi], HEADER_MARKER
    jne     .unmarked
    cmp     byte [layout + layout.marker], 0
    jne     .comment
.unmarked:
    movzx   eax, byte [the_plan + plan.comment]
    test    eax, eax
    jz      .done
    mov     rax, rdi
.next_byte:
    movzx   ecx, byte [rax]
    cmp     cl, [the_plan + plan.comment]
    je      .comment
    inc     rax
    cmp     rax, rsi
    jae     .other
    test    byte [layout + layout.classes + rcx], CLASS_BLANK
    jnz     .next_byte
.other:
    xor     eax, eax
.done:
    ret
.comment:
    mov     eax, 1
    ret
endproc

; row_match_sep: match a line with Excel's sep=CHAR.
;   in:  rdi = start, rsi = end
;   out: eax = the delimiter that it names, or 0
proc row_match_sep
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

; row_next_line: pass a line end: LF, CRLF or CR.
;   in:    rdi = a line end or limit, rsi = limit
;   out:   rax = after it, at most limit; nothing else changes
;   reads: two bytes past the limit
proc row_next_line
    xor     eax, eax
    cmp     word [rdi], CRLF
    sete    al
    lea     rax, [rdi + rax + 1]
    cmp     rax, rsi
    cmova   rax, rsi
    ret
endproc

; row_end: note where a row ends, and where the next starts.
;   in:    rdi = its line end or limit, rsi = limit, rdx = row*
;   keeps: all but rax
;   reads: two bytes past the limit
proc row_end
    mov     [rdx + row.end], rdi
    call    row_next_line
    mov     [rdx + row.next], rax
    xor     eax, eax
    cmp     rdi, rsi
    setne   al
    mov     [rdx + row.line_ends], rax
    ret
endproc

; row_find_log_line: find a row that is one line of a log. No logger writes a NUL, but truncating
; a log leaves runs of them, and so does a crash. Such a run ends the row before it, which
; may be empty, but is no line end.
;   in:    rdi = start, rsi = limit, rdx = row*, which is left blank
;   out:   rdi, rsi = its text, after any byte-order marks; eax = PROBLEM_TOO_LONG or 0
;   keeps: rdx, and r9 to r11
;   reads: SEARCH_PADDING past the limit
proc row_find_log_line
    alias   found, rdx
    alias   text,  r8

    mov     [found + row.start], rdi
    xor     eax, eax
    mov     [found + row.fields], rax
    mov     [found + row.width], rax
    mov     [found + row.flags], rax
    call    row_pass_marks
    mov     text, rdi
    push    found
    invoke  search_stop, rdi, rsi, &[row_nul_needles]
    pop     found
    invoke  row_end, rax, rsi, found
    call    row_pass_nuls
    cmp     rax, rdi
    je      .has_end
    mov     [found + row.next], rax
    mov     qword [found + row.line_ends], 0
.has_end:
    mov     rsi, rdi
    sub     rdi, [found + row.start]
    xor     eax, eax
    mov     ecx, PROBLEM_TOO_LONG
    cmp     rdi, INPUT_MAX_LINE
    cmova   eax, ecx
    mov     rdi, text
    ret
endproc

; row_pass_nuls: pass any NUL bytes.
;   in:    rdi = cursor, rsi = limit
;   out:   rax = the first other byte, or the limit; only rcx changes besides
;   reads: 8 bytes past the limit
proc row_pass_nuls
    lea     rax, [rdi - 8]
.next_word:
    add     rax, 8
    cmp     rax, rsi
    jae     .passed
    bsf     rcx, [rax]
    jz      .next_word
    shr     ecx, 3
    add     rax, rcx
.passed:
    cmp     rax, rsi
    cmova   rax, rsi
    ret
endproc
