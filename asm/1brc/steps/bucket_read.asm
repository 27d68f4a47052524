; Reading the suffixes for times.
;
; All buckets of a size are equally long, also where that does not divide a day or a year. So they
; count from a fixed time: 1970-01-01, the Monday after it for weeks, and the year 0 for months.

%include "include/macros.inc"
%include "runtime/number.inc"
%include "runtime/text.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/value/time_format.inc"
%include "1brc/steps/bucket.inc"

MOST_UNITS   equ 999_999
FIRST_MONDAY equ 4 * DAY

struc unit
    .length: resd 1                     ; these three as in a `bucket`
    .origin: resd 1
    .grain:  resb 1
    .name:   resb 3                     ; a string
endstruc

%macro list_unit 3-4 0
    istruc  unit
        at unit.length, dd %2
        at unit.origin, dd %4
        at unit.grain,  db %3
        at unit.name,   db %1
    iend
%endmacro

section .rodata
align 4, db 0
bucket_units:
    list_unit "s", 1, GRAIN_SECOND
    list_unit "m", MINUTE, GRAIN_MINUTE
    list_unit "h", HOUR, GRAIN_HOUR
    list_unit "d", DAY, GRAIN_DAY
    list_unit "w", 7 * DAY, GRAIN_DAY, FIRST_MONDAY
    list_unit "mo", 1, GRAIN_MONTH
    list_unit "y", MONTHS, GRAIN_YEAR
    dd      0

; A format is kept once, so that two terms with the same one have the same arguments.
struc kept
    .format: resb time_format_size
    .next:   resq 1
    .text:   resb 4 * FORMAT_ROOM
endstruc

variable bucket_formats, 8              ; the first kept*, or 0

; bucket_read: read a count and a unit.
;   in:    as a suffix; the arguments are a `bucket`
proc bucket_read
    save    size=rsi, made=rdx, count, name, known
    call    number_read
    test    rdx, rdx
    jz      .other
    mov     count, rax
    dec     rax
    cmp     rax, MOST_UNITS
    jae     .other
    mov     name, rdx
    sub     size, rdx
    lea     known, [bucket_units - unit_size]
.next_unit:
    add     known, unit_size
    cmp     dword [known + unit.length], 0
    je      .other
    invoke  text_length, &[known + unit.name]
    invoke  text_compare, rdi, rax, name, size
    jne     .next_unit

    mov     eax, [known + unit.length]
    imul    count, rax
    mov     [made + bucket.length], count
    mov     eax, [known + unit.origin]
    mov     [made + bucket.origin], rax ; and zeros after it
    mov     cl, [known + unit.grain]
    mov     [made + bucket.grain], cl

    ; Without its year, a time has only the buckets that start anew with each day or year.
    cmp     cl, GRAIN_YEAR
    je      .done
    mov     eax, MONTHS
    mov     edx, DAY
    cmp     cl, GRAIN_DAY
    cmovae  eax, edx
    xor     edx, edx
    div     count
    test    edx, edx
    jnz     .done
    cmp     cl, GRAIN_DAY
    seta    al
    add     al, TIME_YEARLESS
    mov     [made + bucket.kind], al
.done:
    mov     eax, 1
    restore
    ret

.other:
    xor     eax, eax
    restore
    ret
endproc

; bucket_read_format: read a format.
;   in:    as a suffix; the argument is a time_format*
;   fails: with a message, without memory
proc bucket_read_format
    save    start=rdi, limit=rsi, arguments=rdx, link
    frame   kept_size
    invoke  time_format_read, rsp, start, limit, &[rsp + kept.text]
    test    eax, eax
    jz      .done
    lea     link, [bucket_formats - kept.next]
.next_format:
    cmp     qword [link + kept.next], 0
    je      .new
    mov     link, [link + kept.next]
    invoke  text_compare, &[link + kept.text], [link + time_format.size], &[rsp + kept.text], \
            [rsp + time_format.size]
    jne     .next_format
.found:
    mov     [arguments], link
    mov     eax, 1
.done:
    restore
    ret

.new:
    invoke  heap_take, kept_size
    mov     [link + kept.next], rax
    mov     link, rax
    mov     qword [link + kept.next], 0
    invoke  time_format_read, link, start, limit, &[link + kept.text]
    jmp     .found
endproc
