; The time of a log's line: checking it, and writing it so that it sorts.

%include "include/macros.inc"
%include "1brc/formats/log/log.inc"

VECTOR equ 16

STAMP_MONTH equ STAMP_TIME + 3
STAMP_SIGN  equ STAMP_ZONE

%define ISO_TIME "0000-00-00T00:00:00"
%strlen ISO_TIME_SIZE ISO_TIME

; Each byte of a stamp lies between these two. The vectors overlap by a byte.
section .rodata
align VECTOR, db 0
stamp_lowest:  db ' [00/Aaa/0000:00', '0:00:00 +0000] "'
stamp_highest: db ' [39/Szz/9999:29', '9:59:69 -9999] "'

month_names:   dd "Jan/", "Feb/", "Mar/", "Apr/", "May/", "Jun/"
               dd "Jul/", "Aug/", "Sep/", "Oct/", "Nov/", "Dec/"
month_numbers: db "010203040506070809101112"

; log_find_month: look up a month's name.
;   in:    ecx = its three letters and a slash
;   out:   ecx = a mask with the month's bit, January's being the lowest; 0 for no month
;   keeps: the other general registers
proc log_find_month
    movd    xmm0, ecx
    pshufd  xmm0, xmm0, 0
    movdqa  xmm1, xmm0
    movdqa  xmm2, xmm0
    pcmpeqd xmm0, [month_names]
    pcmpeqd xmm1, [month_names + VECTOR]
    pcmpeqd xmm2, [month_names + 2 * VECTOR]
    pxor    xmm3, xmm3
    packssdw xmm0, xmm1
    packssdw xmm2, xmm3
    packsswb xmm0, xmm2
    pmovmskb ecx, xmm0
    ret
endproc

; log_is_stamp: match a text with ␣[31/Jan/2026:23:59:59 +0100] ".
;   in:    rdi = STAMP_SIZE bytes
;   out:   eax = 1 or 0
;   keeps: all general registers but rax and rcx
proc log_is_stamp
    ; A byte is in range if it is unchanged when clamped to the range.
    movdqu  xmm0, [rdi]
    movdqu  xmm1, [rdi + STAMP_SIZE - VECTOR]
    movdqa  xmm2, xmm0
    movdqa  xmm3, xmm1
    pmaxub  xmm2, [stamp_lowest]
    pmaxub  xmm3, [stamp_lowest + VECTOR]
    pminub  xmm2, [stamp_highest]
    pminub  xmm3, [stamp_highest + VECTOR]
    pcmpeqb xmm0, xmm2
    pcmpeqb xmm1, xmm3
    pand    xmm0, xmm1
    pmovmskb ecx, xmm0
    xor     eax, eax
    cmp     ecx, (1 << VECTOR) - 1
    jne     .done
    cmp     byte [rdi + STAMP_SIGN], ','    ; which lies between + and -
    je      .done
    invoke  log_find_month, rdi, rsi, rdx, dword [rdi + STAMP_MONTH]
    test    ecx, ecx
    setnz   al
.done:
    ret
endproc

; log_write_time: turn 31/Jan/2026:23:59:59 into 2026-01-31T23:59:59, and hide the offset
; after that, as row.inc says.
;   in:  rdi = the time of a stamp that log_is_stamp took, rsi = the destination
;   out: rax = the size
proc log_write_time
    mov     eax, [rdi + 7]              ; the year
    mov     [rsi], eax
    mov     dword [rsi + 4], "-00-"
    invoke  log_find_month, rdi, rsi, rdx, dword [rdi + 3]
    bsf     ecx, ecx
    lea     rax, [month_numbers]
    mov     ax, [rax + rcx * 2]
    mov     [rsi + 5], ax
    mov     ax, [rdi]                   ; the day
    mov     [rsi + 8], ax
    mov     byte [rsi + 10], 'T'
    mov     rax, [rdi + 12]             ; the time of day
    mov     [rsi + 11], rax
    mov     rax, [rdi + STAMP_ZONE - STAMP_TIME]
    mov     [rsi + ISO_TIME_SIZE], rax
    mov     eax, ISO_TIME_SIZE
    ret
endproc
