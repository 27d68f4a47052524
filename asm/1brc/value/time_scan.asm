; The pieces that times are written with: digits, names and marks.

%include "include/macros.inc"
%include "1brc/value/time_scan.inc"

NAMES     equ MONTHS + 7
NAME_SIZE equ 10
SHORT_NAME equ 3

%macro names 1-*
    %rep %0
        %strlen %%size %1
        db      %1
        times NAME_SIZE - %%size db 0
        %rotate 1
    %endrep
%endmacro

section .rodata
time_names:
    names   "january", "february", "march", "april", "may", "june", "july", "august"
    names   "september", "october", "november", "december"
    names   "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"

; time_pass: pass one byte.
;   keeps: all but the cursor, `next` and r11
proc time_pass
    inc     cursor
    look
    ret
endproc

; time_blanks: pass any spaces.
;   keeps: all but the cursor, `next` and r11
proc time_blanks
.next_byte:
    cmp     next, ' '
    jne     .done
    call    time_pass
    jmp     .next_byte
.done:
    ret
endproc

; time_pass_digits: pass one byte, and go on as time_digits.
proc time_pass_digits
    inc     cursor
    jmp     time_digits
endproc

; time_digits: read a run of digits.
;   out:   rax = their value, which may wrap around; edx = their count; the flags are those
;          of comparing the count less 1 with 2, so "below" means one digit or two
proc time_digits
    xor     eax, eax
    xor     edx, edx
    jmp     .check_end
.next_digit:
    lea     rax, [rax + rax * 4]
    lea     rax, [r11 + rax * 2]
    inc     cursor
    inc     edx
.check_end:
    cmp     cursor, limit
    jae     .at_end
    movzx   next, byte [cursor]
    lea     r11d, [rcx - '0']
    cmp     r11d, 9
    jbe     .next_digit
.counted:
    lea     r11d, [rdx - 1]
    cmp     r11d, 2
    ret

.at_end:
    xor     next, next
    jmp     .counted
endproc

; time_name: read the English name of a month or a day, or at least three letters of it.
;   out:   eax = 1 to 12 for a month, or up to NAMES for a day; 0 if nothing was passed
;   reads: 4 bytes at the cursor
proc time_name
    alias   name, rdx
    xor     eax, eax
    lea     rdx, [cursor + SHORT_NAME]
    cmp     rdx, limit
    ja      .done
    mov     r11d, [cursor]
    test    r11b, '@'                   ; which every letter has, and no digit
    jz      .done
    or      r11d, LOWER_CASE_BIT * 0x010101
    lea     name, [time_names - NAME_SIZE]
.next_name:
    add     name, NAME_SIZE
    inc     eax
    cmp     eax, NAMES
    ja      .none
    cmp     r11w, [name]
    jne     .next_name
    mov     ecx, [name]
    xor     ecx, r11d
    shl     ecx, 8
    jnz     .next_name
    add     cursor, SHORT_NAME - 1
.next_letter:
    call    time_pass
    inc     name
    mov     r11d, next
    or      r11d, LOWER_CASE_BIT
    cmp     r11b, [name + SHORT_NAME - 1]
    je      .next_letter
.done:
    ret

.none:
    xor     eax, eax
    look
    ret
endproc

; time_mark: pass what stands between a month's name and a number.
;   out:   the zero flag, set if there was such a mark
proc time_mark
    cmp     next, '-'
    je      .pass
    cmp     next, '/'
    je      .pass
    cmp     next, '.'
    je      .pass
    cmp     next, ','
    je      .pass
    cmp     next, ' '
    jne     .done
.pass:
    call    time_pass
    call    time_blanks
    cmp     eax, eax
.done:
    ret
endproc

; time_fraction: read the fraction of a second, if one follows, and set the grain.
proc time_fraction
    mov     byte [self + moment.grain], GRAIN_SECOND
    cmp     next, '.'
    je      .has_mark
    cmp     next, ','
    je      .has_mark
    ret

.has_mark:
    push    limit
    lea     rax, [cursor + 1 + FRACTION_DIGITS]
    cmp     rax, limit
    cmovb   limit, rax
    call    time_pass_digits
    pop     limit
    add     [self + moment.grain], dl
    mov     r11, cursor
    sub     r11, start
    mov     END(GRAIN_SECOND + 1), r11d
    lea     r11, [words_powers + FRACTION_DIGITS * 8]
    neg     rdx
    imul    rax, [r11 + rdx * 8]
    mov     [self + moment.nanoseconds], eax
    jmp     time_digits
endproc
