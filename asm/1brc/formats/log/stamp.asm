; A line's stamp: a time in brackets, and then the request's opening quote. A time of the
; usual shape is taken by that shape. Any other must be one that value/time.asm reads.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/value/problem.inc"
%include "1brc/value/time.inc"
%include "1brc/formats/log/log.inc"

VECTOR equ 16

LONGEST_TIME equ 64

; Up to and with the closing bracket.
USUAL_BRACKETS equ USUAL_SIZE - 2

; is_fitting REGISTER, OFFSET: set the bytes from an offset of the stamp at rdi that fit the
; usual one. They are unchanged when clamped to their bounds. Clobbers xmm2 and xmm3.
%macro is_fitting 2
    movdqu  %1, [rdi + %2]
    movdqu  xmm2, [weblog_usual_stamp + pattern.lowest + %2]
    movdqu  xmm3, [weblog_usual_stamp + pattern.highest + %2]
    pmaxub  xmm2, %1
    pminub  xmm2, xmm3
    pcmpeqb %1, xmm2
%endmacro

; stamp_is_usual: match a text with ␣[31/Jan/2026:23:59:59 +0100].
;   in:    rdi = USUAL_BRACKETS bytes
;   out:   the zero flag, set if so; then rcx = its month*
;   keeps: all general registers but rax, rcx and r11
proc stamp_is_usual
    is_fitting xmm0, 0
    is_fitting xmm1, USUAL_BRACKETS - VECTOR
    pand    xmm0, xmm1
    pmovmskb eax, xmm0
    cmp     byte [rdi + USUAL_ZONE], ','    ; which lies between + and -
    sete    cl
    add     al, cl
    cmp     eax, (1 << VECTOR) - 1
    jne     .done
    mov     eax, [rdi + USUAL_MONTH]
    month_place ecx, eax
    lea     r11, [weblog_months]
    lea     rcx, [r11 + rcx * month_size]
    cmp     eax, [rcx + month.name]
.done:
    ret
endproc

; stamp_read: read a time of any form. Whether its day or its month comes first is left to
; the questions that use it.
;   in:    rdi, rsi = start and end; rdx = moment*
;   out:   the zero flag, set if it is a time
proc stamp_read
    mov     rcx, rdx
    invoke  time_parse, rdi, rsi, DATES_UNKNOWN
    cmp     eax, PROBLEM_EITHER_ORDER
    je      .done
    test    eax, eax
.done:
    ret
endproc

; stamp_match: see whether a stamp starts here, and fill in what it holds.
;   in:    rdi = a space before a [; rsi = the end of the line; rdx = log_line*
;   out:   eax = 1 or 0
;   reads: USUAL_BRACKETS bytes at rdi
proc stamp_match
    save    time, limit=rsi, line=rdx, close, zone
    frame   moment_size

    mov     [line + log_line.stamp], rdi
    lea     time, [rdi + STAMP_TIME]
    lea     zone, [rdi + USUAL_ZONE]
    lea     close, [zone + USUAL_ZONE_SIZE]
    call    stamp_is_usual
    jne     .unusual
    lea     rax, [time + USUAL_TIME_SIZE]
    set_field line + COLUMN(LOG_TIME), time, rax
    set_field line + COLUMN(LOG_ZONE), zone, close
.has_time:
    mov     byte [line + COLUMN(LOG_TIME) + field.flags], FIELD_TIME
    lea     rax, [close + 1]
.next_space:
    inc     rax
    cmp     rax, limit
    jae     .other
    cmp     byte [rax - 1], ' '
    jne     .other
    cmp     byte [rax], QUOTE
    jne     .next_space
    inc     rax
    mov     [line + log_line.request], rax
    mov     eax, 1
    restore
    ret

.unusual:
    mov     rsi, limit
    sub     rsi, time
    mov     eax, LONGEST_TIME + 1
    cmp     rsi, rax
    cmova   rsi, rax
    mov     zone, rsi
    invoke  text_find, time, rsi, ']'
    cmp     rax, zone
    je      .other
    lea     close, [time + rax]
    invoke  stamp_read, time, close, rsp
    jne     .other
    set_field line + COLUMN(LOG_TIME), time, close

    ; The zone is one word.
    mov     zone.d, [rsp + moment.zone]
    test    zone, zone
    lea     zone, [time + zone]
    cmovz   zone, close
    mov     rsi, close
    sub     rsi, zone
    invoke  text_find, zone, rsi, ' '
    add     rax, zone
    set_field line + COLUMN(LOG_ZONE), zone, rax
    jmp     .has_time
.other:
    xor     eax, eax
    restore
    ret
endproc

; log_find_stamp: find a line's first stamp.
;   in:    rdi, rsi = start and end of the line; rdx = log_line*
;   out:   eax = 1, with the time, the zone, .stamp and .request filled in; or 0
;   reads: USUAL_BRACKETS bytes past the line
proc log_find_stamp
    save    cursor=rdi, limit=rsi, line=rdx
.next_byte:
    inc     cursor
    xor     eax, eax
    cmp     cursor, limit
    jae     .done
    cmp     word [cursor - 1], " ["
    jne     .next_byte
    invoke  stamp_match, &[cursor - 1], limit, line
    test    eax, eax
    jz      .next_byte
.done:
    restore
    ret
endproc

; log_learn_stamp: tell the kernel which stamps are right. If a line has an unusual one, then
; so is any that differs from it only in the minute, the second and the fraction.
;   in:    rdi, rsi = start and end of a line; rdx = stamp*
;   reads: WEBLOG_WINDOW past the line
proc log_learn_stamp
    alias   digit, rcx                  ; its offset in the stamp
    save    learned=rdx, text, size
    frame   log_line_size + moment_size
    %define MOMENT rsp + log_line_size

    invoke  log_find_stamp, rdi, rsi, rsp
    test    eax, eax
    jz      .usual
    mov     text, [rsp + log_line.stamp]
    mov     size, [rsp + log_line.request]
    sub     size, text
    cmp     size, WEBLOG_WINDOW
    ja      .usual
    invoke  stamp_is_usual, text
    jne     .unusual
.usual:
    lea     rsi, [weblog_usual_stamp]
    mov     rdi, learned
    mov     ecx, stamp_size / 8
    rep movsq
    restore
    ret

.unusual:
    %assign bound 0
    %rep 2
        lea     rdi, [learned + stamp.pattern + bound * pattern.highest]
        mov     rsi, text
        mov     rcx, size
        rep movsb
        mov     ecx, WEBLOG_WINDOW
        sub     rcx, size
        mov     al, bound * 0xff
        rep stosb
        %assign bound bound + 1
    %endrep
    mov     [learned + stamp.length], size
    mov     qword [learned + stamp.is_usual], 0
    mov     rax, [rsp + COLUMN(LOG_ZONE) + field.start]
    mov     rdx, [rsp + COLUMN(LOG_ZONE) + field.end]
    sub     rdx, rax
    sub     rax, text
    mov     [learned + stamp.zone], rax
    mov     [learned + stamp.zone_size], rdx
    lea     rdi, [text + STAMP_TIME]
    mov     rsi, [rsp + COLUMN(LOG_TIME) + field.end]
    mov     rax, rsi
    sub     rax, rdi
    mov     [learned + stamp.time_size], rax
    invoke  stamp_read, rdi, rsi, &[MOMENT]
    cmp     dword [MOMENT + moment.fields + GRAIN_HOUR * 4], DAY / HOUR
    jae     .done
    cmp     byte [MOMENT + moment.is_number], 0
    jne     .done

    mov     edx, GRAIN_MINUTE
.next_field:
    mov     digit.d, [MOMENT + moment.ends + rdx * 4]
    jrcxz   .done
    add     digit, STAMP_TIME
    mov     rsi, digit
.previous_digit:
    movzx   eax, byte [text + digit - 1]
    sub     eax, '0'
    cmp     eax, 9
    ja      .has_digits
    dec     digit
    mov     byte [learned + stamp.pattern + pattern.lowest + digit], '0'
    mov     byte [learned + stamp.pattern + pattern.highest + digit], '9'
    jmp     .previous_digit
.has_digits:
    cmp     edx, GRAIN_SECOND
    ja      .done
    mov     byte [learned + stamp.pattern + pattern.highest + digit], '5'
    inc     edx
    jmp     .next_field
.done:
    restore
    ret
endproc

; log_write_time: write a stamp's time so that it sorts, and hide the offset after it, as
; row.inc says. A date like 01/02/2026 stays as it is, since one line cannot tell its order.
;   in:    rdi, rsi = start and end of the time, within its stamp; rdx = the destination
;   out:   rax = the size
proc log_write_time
    sub     rdi, STAMP_TIME
    call    stamp_is_usual
    lea     rdi, [rdi + STAMP_TIME]
    jne     stamp_write_unusual

    ; 31/Jan/2026:23:59:59 becomes 2026-01-31T23:59:59.
    mov     eax, [rdi + 7]
    mov     [rdx], eax
    mov     dword [rdx + 4], "-00-"
    mov     ax, [rcx + month.digits]
    mov     [rdx + 5], ax
    mov     ax, [rdi]
    mov     [rdx + 8], ax
    mov     byte [rdx + 10], 'T'
    mov     rax, [rdi + USUAL_CLOCK]
    mov     [rdx + 11], rax
    mov     rax, [rdi + USUAL_ZONE - STAMP_TIME]
    mov     [rdx + ISO_TIME_SIZE], rax
    mov     eax, ISO_TIME_SIZE
    ret
endproc

; stamp_write_unusual: the same, for any other form.
;   in:    as log_write_time
proc stamp_write_unusual
    save    start=rdi, limit=rsi, written=rdx, no_offset
    frame   moment_size

    mov     no_offset, "        "
    invoke  stamp_read, rdi, rsi, rsp
    cmp     byte [rsp + moment.orders], 0
    jne     .as_it_is
    invoke  time_write, written, rsp
    mov     rdi, rax
    mov     [rdi], no_offset
    mov     eax, [rsp + moment.offset]
    cmp     eax, OFFSET_NAMED
    jg      .done
    je      .named

    mov     byte [rdi], '+'
    test    eax, eax
    jns     .has_sign
    mov     byte [rdi], '-'
    neg     eax
.has_sign:
    xor     edx, edx
    mov     ecx, MINUTE
    div     ecx
    div     cl                          ; al = the hours, ah = the minutes
    %assign at 1
    %rep 2
        movzx   edx, ah
        movzx   eax, al
        mov     cl, 10
        div     cl
        add     eax, "00"
        mov     [rdi + at], ax
        mov     eax, edx
        %assign at at + 2
    %endrep
.done:
    mov     rax, rdi
    sub     rax, written
    restore
    ret

.as_it_is:
    mov     rdi, written
    mov     rsi, start
    mov     rcx, limit
    sub     rcx, start
    rep movsb
    mov     [rdi], no_offset
    jmp     .done

    ; A name such as CET fits too.
.named:
    mov     eax, [rsp + moment.zone]
    add     start, rax
    mov     rsi, rdi
.next_capital:
    mov     al, [start]
    inc     start
    cmp     al, 'A'
    jb      .done
    cmp     al, 'Z'
    ja      .done
    mov     [rsi], al
    inc     rsi
    jmp     .next_capital
endproc
