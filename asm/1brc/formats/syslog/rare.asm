; The rarer forms of a system log's lines, which are read a byte at a time.

%include "include/macros.inc"
%include "1brc/formats/syslog/syslog.inc"

LONGEST_NAME equ 48     ; of a program, if it has spaces
PID_DIGITS   equ 15

; syslog_find_tag: find a tag that is not one word with a colon. It must have a pid:
;
;   launchd[1] (com.example): started       Web Content[7]: started
;
;   in:    rdi = the start of a word, r8 = its end; rsi = the end of the line
;   out:   r9 = the tag's end, or 0 if there is none; else r8 = the space or line end after it
;   keeps: rdi, rsi and rdx
proc syslog_find_tag
    alias   word_end, r8
    alias   cursor,   r9
    alias   opening,  r10

    lea     cursor, [rdi - 1]
    lea     rcx, [rdi + LONGEST_NAME]
.next_byte:
    inc     cursor
    cmp     cursor, rsi
    jae     .none
    cmp     cursor, rcx
    ja      .none
    cmp     byte [cursor], ':'
    je      .none
    cmp     byte [cursor], '['
    jne     .next_byte
    cmp     byte [cursor - 1], ' '
    je      .none
    mov     opening, cursor
.next_digit:
    inc     cursor
    cmp     cursor, rsi
    jae     .none
    movzx   eax, byte [cursor]
    sub     eax, '0'
    cmp     eax, 9
    jbe     .next_digit
    cmp     byte [cursor], ']'
    jne     .none
    lea     rax, [cursor - 2]
    sub     rax, opening
    cmp     rax, PID_DIGITS
    jae     .none
    inc     cursor
    cmp     cursor, word_end
    je      .done
    lea     word_end, [cursor + 1]
    cmp     byte [cursor], ':'
    jne     .none
    cmp     word_end, rsi
    ja      .none
    je      .done
    cmp     byte [word_end], ' '
    je      .done
.none:
    xor     cursor.d, cursor.d
.done:
    ret
endproc

; syslog_next_part: read a word of RFC 5424, where - stands for none.
;   in:    r8 = the end of the part before; rsi = the end of the line
;   out:   rdi, rax = the word's start and end; r8 = the end of this part
;   keeps: all else
proc syslog_next_part
    alias   cursor, r8
.next_space:
    mov     rdi, cursor
    cmp     cursor, rsi
    je      .has_end
    inc     cursor
    cmp     byte [rdi], ' '
    je      .next_space
.next_byte:
    cmp     cursor, rsi
    je      .has_end
    cmp     byte [cursor], ' '
    je      .has_end
    inc     cursor
    jmp     .next_byte
.has_end:
    lea     rax, [rdi + 1]
    cmp     rax, cursor
    mov     rax, cursor
    jne     .done
    cmp     byte [rdi], '-'
    cmove   rax, rdi
.done:
    ret
endproc

; syslog_pass_data: pass the structured data of RFC 5424: a -, or elements like [id a="1" b="\]"].
; Some senders leave it out, so it must end before a space or with the line.
;   in:    rdi = where it would start; rsi = the end of the line
;   out:   rax = where the message starts
;   keeps: rsi and rdx
proc syslog_pass_data
    alias   cursor,    rax
    alias   is_quoted, r8
    mov     cursor, rdi
    cmp     cursor, rsi
    je      .done
    inc     cursor
    cmp     byte [rdi], '-'
    je      .closed
    cmp     byte [rdi], '['
    jne     .none
    xor     is_quoted.d, is_quoted.d
.next_byte:
    cmp     cursor, rsi
    jae     .none
    movzx   ecx, byte [cursor]
    inc     cursor
    cmp     ecx, QUOTE
    je      .quote
    test    is_quoted.d, is_quoted.d
    jnz     .in_quotes
    cmp     ecx, ']'
    jne     .next_byte
    cmp     cursor, rsi
    je      .done
    cmp     byte [cursor], '['
    je      .next_byte
.closed:
    cmp     cursor, rsi
    je      .done
    inc     cursor
    cmp     byte [cursor - 1], ' '
    je      .done
.none:
    mov     rax, rdi
.done:
    ret

.quote:
    xor     is_quoted.d, 1
    jmp     .next_byte
.in_quotes:
    cmp     ecx, BACKSLASH
    jne     .next_byte
    inc     cursor
    jmp     .next_byte
endproc

; syslog_recut: find the columns after the time by RFC 5424.
;
;   gate sshd 7 ID47 [origin ip="192.0.2.1"] Failed password
;   host, program, pid, a type and data; then the message, which may have a byte-order mark
;
;   in:    rsi = the end of the line; rdx = syslog_line*, with .time
;   out:   eax = 1
;   keeps: rsi and rdx
;   reads: 4 bytes past the line
proc syslog_recut
    alias   line,   rdx
    alias   cursor, r8
    mov     cursor, [line + syslog_line.time + extent.end]
    call    syslog_next_part
    put     host, rdi, rax
    call    syslog_next_part
    put     program, rdi, rax
    call    syslog_next_part
    put     pid, rdi, rax
    call    syslog_next_part
    cmp     cursor, rsi
    adc     cursor, 0
    invoke  syslog_pass_data, cursor
    invoke  row_pass_marks, rax
    put     message, rdi, rsi
    mov     eax, 1
    ret
endproc

; syslog_is_aside: tell whether a line without a stamp belongs in a log all the same: it is blank, or
; is indented as journalctl indents a message's further lines, or is a remark like -- Boot 1f --.
;   in:    rdi, rsi = start and end of the line
;   out:   eax = 1 or 0
proc syslog_is_aside
    mov     eax, 1
    cmp     rdi, rsi
    je      .done
    cmp     byte [rdi], ' '
    je      .done
    cmp     byte [rdi], TAB
    je      .done
    xor     eax, eax
    lea     rcx, [rdi + 6]
    cmp     rcx, rsi
    ja      .done
    mov     ecx, [rdi]
    shl     ecx, 8
    cmp     ecx, "-- " << 8
    jne     .done
    mov     ecx, [rsi - 4]
    shr     ecx, 8
    cmp     ecx, " --"
    sete    al
.done:
    ret
endproc
