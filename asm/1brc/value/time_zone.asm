; The zone of a time: Z, an offset or a name.

%include "include/macros.inc"
%include "1brc/value/time_scan.inc"

; time_zone_name: read Z, or three to five capitals.
;   out:   eax = the offset that they stand for, OFFSET_NAMED, or OFFSET_NONE if nothing was passed
proc time_zone_name
    mov     rdx, cursor
    dec     cursor
.next_capital:
    call    time_pass
    lea     eax, [rcx - 'A']
    cmp     eax, 'Z' - 'A'
    jbe     .next_capital
    mov     r11, cursor
    sub     r11, rdx
    jz      .none
    xor     eax, eax
    cmp     r11, 3
    jb      .letter
    ja      .long
    mov     edx, [rdx]
    shl     edx, 8
    cmp     edx, "UTC" << 8
    je      .done
    cmp     edx, "GMT" << 8
    je      .done
.named:
    mov     eax, OFFSET_NAMED
.done:
    ret

.long:
    cmp     r11, 5
    jbe     .named
    jmp     .none
.letter:
    cmp     byte [rdx], 'Z'
    jne     .none
    cmp     r11, 1
    je      .done
.none:
    mov     cursor, rdx
    look
    mov     eax, OFFSET_NONE
    ret
endproc

; time_zone: read a zone's name, or +01:00, +0100 or +01, which a name may follow.
;   out:   eax = the offset, OFFSET_NAMED, or OFFSET_NONE if nothing was passed
proc time_zone
    cmp     next, '+'
    je      .signed
    cmp     next, '-'
    jne     time_zone_name
.signed:
    save    sign=cursor, minutes
    call    time_pass_digits
    imul    minutes.d, eax, 60
    cmp     edx, 4
    je      .joined
    cmp     edx, 2
    jne     .none
    cmp     next, ':'
    jne     .has_minutes
    call    time_pass_digits
    cmp     edx, 2
    jne     .none
.add_minutes:
    cmp     eax, 60
    jae     .none
    add     minutes.d, eax
.has_minutes:
    cmp     minutes.d, DAY / MINUTE
    jae     .none
    call    time_blanks
    call    time_zone_name
    imul    eax, minutes.d, MINUTE
    cmp     byte [sign], '-'
    jne     .done
    neg     eax
.done:
    restore
    ret

.joined:
    xor     edx, edx
    mov     r11d, 100
    div     r11d
    imul    minutes.d, eax, 60
    mov     eax, edx
    jmp     .add_minutes
.none:
    mov     cursor, sign
    look
    mov     eax, OFFSET_NONE
    jmp     .done
endproc

; time_parse_zone: read a text that is a zone and nothing else.
;   in:    rdi = start, rsi = end
;   out:   eax = its offset, OFFSET_NAMED, or OFFSET_NONE if it is no zone
;   reads: 4 bytes past the end
proc time_parse_zone
    look
    call    time_zone
    mov     edx, OFFSET_NONE
    cmp     cursor, limit
    cmovne  eax, edx
    ret
endproc
