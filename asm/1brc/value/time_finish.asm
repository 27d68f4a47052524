; The two ends of time_parse: a time whose fields fit the calendar, or none.

%include "include/macros.inc"
%include "1brc/value/time_scan.inc"

section .rodata
month_days:
    db      31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31

; time_refuse: give up.
proc time_refuse
    mov     eax, PROBLEM_NOT_A_TIME
    ret
endproc

; time_finish: check the fields against the calendar, and count the seconds.
;   keeps: r10
proc time_finish
    cmp     cursor, limit
    jne     time_refuse
    mov     edi, FIELD(GRAIN_YEAR)
    mov     esi, FIELD(GRAIN_MONTH)
    mov     edx, FIELD(GRAIN_DAY)
    test    edi, edi
    jz      time_refuse
    lea     eax, [rsi - 1]
    cmp     eax, MONTHS
    jae     time_refuse
    lea     rcx, [month_days]
    movzx   ecx, byte [rcx + rax]
    lea     eax, [rdx - 1]
    cmp     eax, ecx
    jae     time_refuse
    cmp     esi, 2
    je      .february
.has_day:
    call    time_days
    imul    rax, DAY

    ; A leap second counts as the one before it, and 24:00 is the end of the day.
    mov     edx, FIELD(GRAIN_SECOND)
    cmp     edx, 60
    ja      time_refuse
    adc     edx, -1
    mov     ecx, FIELD(GRAIN_MINUTE)
    cmp     ecx, 60
    jae     time_refuse
    imul    ecx, MINUTE
    add     edx, ecx
    imul    ecx, FIELD(GRAIN_HOUR), HOUR
    add     edx, ecx
    add     rax, rdx
    mov     [self + moment.seconds], rax
    cmp     dword [self + moment.nanoseconds], 1
    sbb     edx, -1
    cmp     edx, DAY
    ja      time_refuse
    xor     eax, eax
    ret

    ; A year that 100 divides is a leap year if 16 does too.
.february:
    cmp     edx, 29
    jne     .has_day
    test    edi, 3
    jnz     time_refuse
    test    edi, 15
    jz      .has_day
    imul    eax, edi, 5243
    shr     eax, 19
    imul    eax, 100
    cmp     eax, edi
    jne     .has_day
    jmp     time_refuse
endproc
