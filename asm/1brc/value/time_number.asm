; Times that are written as one number: Unix time, and dates like 20260131.

%include "include/macros.inc"
%include "1brc/value/time_scan.inc"

; From 1973 on, Unix time has so many digits. A shorter number is more likely something else.
UNIX_DIGITS equ 9
FIRST_SECOND equ -62_135_596_800        ; of the year 1

; time_number: start again, and read a number.
;   in:    r10d = a DATES
proc time_number
    alias   dates, r10
    save    whole, size, first, end=limit
    mov     byte [self + moment.is_number], 1
    mov     cursor, start
    look
    call    time_blanks
    mov     first, cursor
    cmp     next, '-'
    jne     .digits
    inc     cursor
.digits:
    call    time_digits
    mov     whole, rax
    mov     size.d, edx
    mov     rax, cursor
    sub     rax, start
    mov     END(GRAIN_SECOND), eax
    dec     edx
    cmp     edx, WHOLE_DIGITS
    jae     .no_time
    call    time_fraction
    cmp     cursor, limit
    jne     .no_time
    test    dates.d, DATES_UNIX
    jnz     .unix

    lea     rax, [first + size]
    cmp     rax, end
    jne     .no_date
    invoke  time_unpack, whole, size
    test    eax, eax
    jz      .done
.no_date:
    cmp     size.d, UNIX_DIGITS
    jae     .unix
    mov     eax, [self + moment.nanoseconds]
    or      rax, whole
    mov     eax, PROBLEM_SHORT_UNIX
    jnz     .done

    ; The unit is 10 to the power of -size.
.unix:
    xor     size.d, size.d
    lea     r11, [words_powers]
.finer:
    cmp     size.d, FRACTION_DIGITS
    je      .has_unit
    cmp     whole, [r11 + (size + UNIX_SECONDS_DIGITS) * 8]
    jb      .has_unit
    add     size.d, 3
    jmp     .finer
.has_unit:
    mov     eax, [self + moment.nanoseconds]
    xor     edx, edx
    div     dword [r11 + size * 8]
    mov     ecx, eax
    mov     rax, whole
    xor     edx, edx
    div     qword [r11 + size * 8]
    mov     edi, FRACTION_DIGITS
    sub     edi, size.d
    imul    edx, [r11 + rdi * 8]
    add     edx, ecx
    cmp     byte [first], '-'
    jne     .store
    neg     rax
    neg     edx
    jz      .store
    dec     rax
    add     edx, NANOSECONDS
.store:
    mov     [self + moment.seconds], rax
    mov     [self + moment.nanoseconds], edx
    mov     dword [self + moment.offset], 0
    add     size.b, [self + moment.grain]
    mov     ecx, GRAIN_SECOND + FRACTION_DIGITS
    cmp     size.d, ecx
    cmova   size.d, ecx
    mov     [self + moment.grain], size.b
    mov     rcx, FIRST_SECOND
    cmp     rax, rcx
    jl      .no_time
    xor     eax, eax
.done:
    restore
    ret

.no_time:
    mov     eax, PROBLEM_NOT_A_TIME
    jmp     .done
endproc

; time_unpack: read a whole number as 20260131, 202601312359 or 20260131235959, in the
; years 1900 to 2099. One of four digits is filled in as a year, but is not taken.
;   in:    rdi = the number, esi = its digits
;   out:   eax = 0 if it is such a time
proc time_unpack
    alias   grain, r10
    mov     eax, 1 << 4 | 1 << 8 | 1 << 12 | 1 << 14
    bt      eax, esi
    jnc     .done
    lea     grain.d, [rsi - 4]
    shr     grain.d, 1
    mov     rax, rdi
    mov     ecx, grain.d
    mov     r11d, 100
    jrcxz   .year
.next_field:
    xor     edx, edx
    div     r11
    mov     FIELD(rcx), edx
    loop    .next_field
    lea     edx, [rax - 1900]
    cmp     edx, 200
    jae     .other
.year:
    mov     FIELD(GRAIN_YEAR), eax
    mov     cursor, limit
    call    time_finish
    test    eax, eax
    jnz     .done
    mov     [self + moment.grain], grain.b
    cmp     grain.d, GRAIN_YEAR
    sete    al
.done:
    ret

.other:
    mov     eax, 1
    ret
endproc
