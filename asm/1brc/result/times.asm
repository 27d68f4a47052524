; The min and the max of a column of times. They are kept and ordered like numbers, and only
; printed otherwise: in the ISO form, down to the finest field that a value of the column had.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/aggregate/ratio.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/value/time.inc"
%include "1brc/table/summary.inc"
%include "1brc/row/facts.inc"
%include "1brc/result/result.inc"

; The upper half of a wide value that lies beyond the year 10000.
BEYOND_CALENDAR equ 1 << 34

string  kind_dated,    "dates"
string  kind_yearless, "dates without a year"
string  kind_of_day,   "times of day"
string  kind_none,     "numbers"

section .rodata
align 4, db 0
kind_names: offsets kind_dated, kind_yearless, kind_of_day, kind_none

; times_choose: make a figure print as a time, if it is one.
;   in:    rdi = printed*, filled in for a number
;   fails: with a message, if its column mixes kinds of time, or those with numbers
proc times_choose
    save    self=rdi, subject
    cmp     qword [the_plan + plan.output], OUTPUT_PARTIAL
    je      .done
    mov     rax, [self + printed.figure]
    mov     subject, [rax + figure.subject]
    cmp     qword [rax + figure.aggregate], AGGREGATE_MIN
    je      .extreme
    cmp     qword [rax + figure.aggregate], AGGREGATE_MAX
    jne     .done
.extreme:
    invoke  facts_of_subject, subject
    test    rax, rax
    jz      .done
    bt      dword [rax + facts.known], FACT_KIND
    jnc     .done
    mov     rcx, [rax + facts.least + FACT_KIND * 8]
    cmp     rcx, [rax + facts.most + FACT_KIND * 8]
    jne     .mixed
    cmp     rcx, TIME_NONE
    jae     .done
    lea     rax, [the_summary + summary.decimals]
    mov     rax, [rax + subject * 8]
    mov     edx, GRAIN_SECOND + FRACTION_DIGITS
    cmp     eax, edx
    cmova   eax, edx
    mov     ch, al
    mov     [self + printed.decimals], rcx
    mov     qword [self + printed.is_text], 1
    lea     rax, [times_write]
    mov     [self + printed.write], rax
.done:
    restore
    ret

.mixed:
    mov     rax, [rax + facts.most + FACT_KIND * 8]
    and     eax, TIME_NONE              ; a partial may have any number
    offset_at r8, kind_names, rax
    and     ecx, TIME_NONE
    offset_at rcx, kind_names, rcx
    mov     rax, [self + printed.figure]
    lea_string rdi, "%Q: the column has both %s and %s, which cannot be compared"
    invoke  error_fatal, rdi, [rax + figure.title], [rax + figure.title_size], rcx, r8
endproc

; times_write: write a figure of an entry as a time; nothing if it has no value.
;   in:    as figure_write, but cl = the kind and ch = the grain
;   out:   rax = the end of the text
proc times_write
    save    target=rdi
    frame   moment_size + ratio_size
    mov     [rsp + moment.kind], cx     ; and .grain
    invoke  figure_finish, &[rsp + moment_size], rsi, rdx
    cmp     ecx, FORM_NONE
    je      .none
    cmp     ecx, FORM_SMALL
    jne     .wide
    mov     rcx, WIDEN_FACTOR
    imul    rcx
    jmp     .split
.wide:
    mov     rax, [rsp + moment_size + ratio.numerator]
    mov     rdx, [rsp + moment_size + ratio.numerator + 8]

    ; Only a partial that no 1brc wrote has a value that the division cannot take.
.split:
    mov     rcx, BEYOND_CALENDAR
    add     rcx, rdx
    shr     rcx, 35
    jnz     .none
    mov     rcx, WIDE_ONE
    idiv    rcx
    test    rdx, rdx
    jns     .has_seconds
    dec     rax
    add     rdx, rcx
.has_seconds:
    mov     [rsp + moment.seconds], rax
    mov     rax, rdx
    xor     edx, edx
    mov     ecx, WIDE_ONE / NANOSECONDS
    div     rcx
    mov     [rsp + moment.nanoseconds], eax
    invoke  time_write, target, rsp
.done:
    restore
    ret

.none:
    mov     rax, target
    jmp     .done
endproc
