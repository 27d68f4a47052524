; Cutting a line of a system log into its columns. This defines what a line means, and is fast
; enough to take every line: it looks only at the first few words, a vector at a time.

%include "include/macros.inc"
%include "1brc/formats/syslog/syslog.inc"

VECTOR equ 16

USUAL_DATE_SIZE equ 7       ; Jan 31␣
CLOCK_SIZE      equ 8
LONGEST_MONTH   equ 12
PRIORITY_DIGITS equ 3

; shape LABEL, LOWEST, HIGHEST: the bounds of a text's first bytes. Any others fit.
%macro shape 3
%1: db      %2
    times   %1 + VECTOR - $ db 0
    db      %3
    times   %1 + 2 * VECTOR - $ db 0xff
%endmacro

section .rodata
align VECTOR, db 0
shape usual_stamp, "Aaa  0 00:00:00", "Zzz 39 29:59:69"
shape iso_date, "0000-00-00 ", "9999-19-39T"
shape clock, "00:00:00", "29:59:69"
shape digits, {VECTOR dup '0'}, {VECTOR dup '9'}
shape after_clock, {VECTOR dup '+'}, {VECTOR dup ':'}   ; a fraction and an offset
all_spaces: times VECTOR db ' '

; misfits MASK, ADDRESS, SHAPE: a bit for each of 16 bytes that does not fit, and the zero flag if
; there is none. A byte fits if it is unchanged when clamped to its bounds. Clobbers xmm0 and xmm1.
%macro misfits 3
    movdqu  xmm0, [%2]
    movdqa  xmm1, xmm0
    pmaxub  xmm0, [%3]
    pminub  xmm0, [%3 + VECTOR]
    pcmpeqb xmm0, xmm1
    pmovmskb %1, xmm0
    xor     %1, (1 << VECTOR) - 1
%endmacro

; to_space CURSOR: move on to the next space, or to `limit`. Clobbers rax, rcx, xmm0 and xmm1.
%macro to_space 1
%%further:
    movdqu  xmm0, [%1]
    movdqu  xmm1, [%1 + VECTOR]
    pcmpeqb xmm0, [all_spaces]
    pcmpeqb xmm1, [all_spaces]
    pmovmskb eax, xmm0
    pmovmskb ecx, xmm1
    shl     ecx, VECTOR
    or      eax, ecx
    jnz     %%found
    add     %1, 2 * VECTOR
    cmp     %1, limit
    jb      %%further
    inc     eax
%%found:
    tzcnt   eax, eax
    add     %1, rax
    cmp     %1, limit
    cmova   %1, limit
%endmacro

; syslog_cut: find the columns of a line.
;   in:    rdi, rsi = start and end of the line; rdx = syslog_line*
;   out:   eax = 1; or 0 if it does not start with a stamp, spaces and a word
;   keeps: rsi and rdx
;   reads: SEARCH_PADDING past the line
proc syslog_cut
    alias   word_start, rdi
    alias   limit,      rsi
    alias   line,       rdx
    alias   cursor,     r8
    alias   tag_end,    r9
    alias   last,       r11             ; of the tag's bytes
    alias   number,     r10             ; the pid's first digit

    lea     cursor, [word_start + USUAL_DATE_SIZE + CLOCK_SIZE]
    misfits eax, word_start, usual_stamp
    jnz     .other_date
    movzx   eax, byte [word_start + 4]  ; a space or a digit, but the shape has let more pass
    sub     eax, ' ' + 1
    cmp     eax, '0' - (' ' + 1)
    jb      .misfit
.has_clock:
    cmp     byte [cursor], ' '
    jne     .after_clock
.has_time:
    put     time, word_start, cursor
.next_space:
    inc     cursor
    cmp     cursor, limit
    jae     .misfit
    mov     word_start, cursor
    to_space cursor
    cmp     cursor, word_start
    je      .next_space

    ; Under journalctl --no-hostname, the first word is the tag.
    put     host, word_start, word_start
    cmp     byte [cursor - 1], ':'
    je      .has_word
    mov     [line + syslog_line.host + extent.end], cursor
    cmp     cursor, limit
    adc     cursor, 0
    mov     word_start, cursor
    to_space cursor
.has_word:
    lea     tag_end, [cursor - 1]
    cmp     byte [tag_end], ':'
    jne     .no_colon

    ; A pid is up to 15 digits in brackets. Tags with and without one alternate, so nothing branches.
.has_tag:
    misfits eax, tag_end - 1 - VECTOR, digits
    or      eax, 1
    bsr     eax, eax
    lea     number, [tag_end + rax - VECTOR]
    lea     last, [tag_end - 1]
    lea     rax, [number - 1]
    movzx   ecx, byte [last]
    mov     ch, [rax]
    cmp     ecx, "]["
    cmovne  number, last
    cmp     number, last
    cmove   rax, tag_end
    put     program, word_start, rax
    put     pid, number, last
    cmp     cursor, limit
    adc     cursor, 0
    put     message, cursor, limit
    mov     eax, 1
    ret

.other_date:
    lea     cursor, [word_start + ISO_DATE_SIZE]
    misfits eax, word_start, iso_date
    jnz     .other_month
    cmp     byte [cursor - 1], 'T'
    je      .has_date
    cmp     byte [cursor - 1], ' '
    jne     .misfit
.has_date:
    cmp     cursor, limit
    jae     .misfit
    misfits eax, cursor, clock
    lea     cursor, [cursor + CLOCK_SIZE]
    jz      .has_clock
.misfit:
    xor     eax, eax
    ret
.other_month:
    cmp     byte [word_start], '<'
    je      syslog_cut_sent
    call    syslog_pass_date
    jmp     .has_date

.after_clock:
    misfits eax, cursor, after_clock
    or      eax, 1 << VECTOR
    tzcnt   eax, eax
    add     cursor, rax
    xor     eax, eax
    cmp     byte [cursor], 'Z'
    sete    al
    add     cursor, rax
    cmp     byte [cursor], ' '
    je      .has_time
    jmp     .misfit

.no_colon:
    call    syslog_find_tag
    test    tag_end, tag_end
    jnz     .has_tag
    put     program, word_start, word_start
    put     pid, word_start, word_start
    put     message, word_start, limit
    mov     eax, 1
    ret
endproc

; syslog_cut_sent: cut a line as it is sent: with a priority like <34> in front, and perhaps a version.
;   in:    as syslog_cut, for a line that starts with <
;   out:   likewise
;   keeps: rsi and rdx
proc syslog_cut_sent
    misfits eax, rdi + 1, digits
    or      eax, 1 << VECTOR
    tzcnt   eax, eax
    lea     rdi, [rdi + rax + 2]
    dec     eax
    cmp     eax, PRIORITY_DIGITS
    jae     .misfit
    cmp     byte [rdi - 1], '>'
    jne     .misfit
    lea     rax, [rdi + 2]
    cmp     byte [rdi], '<'
    je      .misfit
    cmp     word [rdi], "1 "
    jne     syslog_cut
    cmp     byte [rax], '<'
    je      .misfit
    invoke  syslog_cut, rax
    test    eax, eax
    jnz     syslog_recut
.misfit:
    xor     eax, eax
    ret
endproc

; syslog_pass_date: pass a month in any language, as journalctl writes it, and a day of one or two digits.
;   in:    rdi, rsi = start and end of a line
;   out:   r8 = where the clock must be, or the end if there is no such date
;   keeps: rdi, rsi and rdx
;   reads: 4 bytes past the line
proc syslog_pass_date
    alias   cursor, r8
    mov     cursor, rdi
    movzx   eax, byte [cursor]
    cmp     eax, 'A'
    jb      .none
.next_letter:
    inc     cursor
    cmp     cursor, rsi
    jae     .none
    movzx   eax, byte [cursor]
    cmp     eax, 'A'
    jae     .next_letter
    cmp     eax, '.'
    je      .next_letter
    cmp     eax, ' '
    jne     .none
    mov     rax, cursor
    sub     rax, rdi
    sub     rax, 3
    cmp     rax, LONGEST_MONTH - 3
    ja      .none

    ; The day is like 1, ␣1 or 31.
    movzx   eax, byte [cursor + 1]
    cmp     byte [cursor + 2], ' '
    je      .last_digit
    inc     cursor
    cmp     eax, ' '
    je      .has_first
    sub     eax, '0'
    cmp     eax, 3
    ja      .none
.has_first:
    movzx   eax, byte [cursor + 1]
.last_digit:
    add     cursor, 3
    sub     eax, '0'
    cmp     eax, 9
    ja      .none
    cmp     byte [cursor - 1], ' '
    je      .done
.none:
    mov     cursor, rsi
.done:
    ret
endproc
