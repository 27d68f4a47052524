; Texts for times: COL:5m is the start of a time's bucket, and COL:%H what a format makes of it.

%include "include/macros.inc"
%include "1brc/value/time_format.inc"
%include "1brc/steps/bucket.inc"
%include "1brc/steps/memo.inc"
%include "1brc/steps/periods.inc"

%if FORMAT_ROOM > NOTE_ROOM || TIME_ROOM > NOTE_ROOM
    %error a note must hold either text
%endif

define_step bucket, TYPE_TEXT, bucket_read, TYPE_TIME
define_step format, TYPE_TEXT, bucket_read_format, TYPE_TIME

; format_run: give each row the text of its time in a format.
;   in:    as a step, whose argument is a time_format*
;   fails: with a message, without memory
proc format_run
    frame   periods_size
    mov     rdx, [rsi + step.arguments]
    mov     [rsp + periods.argument], rdx
    lea     rax, [time_format_write]
    mov     [rsp + periods.write], rax
    mov     rax, [rdx + time_format.period]
    mov     [rsp + periods.seconds], rax
    mov     qword [rsp + periods.origin], 0
    mov     rax, [rdx + time_format.kind]
    mov     [rsp + periods.last_kind], rax
    invoke  periods_fill, rdi, rsi, rsp
    restore
    ret
endproc

; bucket_run: give each row the start of its bucket. Months differ in length, so their periods are days.
;   in:    as a step, whose arguments are a `bucket`
;   fails: with a message, without memory
proc bucket_run
    frame   periods_size
    lea     rdx, [rsi + step.arguments]
    mov     [rsp + periods.argument], rdx
    lea     rax, [bucket_write]
    mov     [rsp + periods.write], rax
    mov     eax, DAY
    cmp     byte [rdx + bucket.grain], GRAIN_DAY
    cmovae  rax, [rdx + bucket.length]
    mov     [rsp + periods.seconds], rax
    mov     eax, [rdx + bucket.origin]
    mov     [rsp + periods.origin], rax
    movzx   eax, byte [rdx + bucket.kind]
    mov     [rsp + periods.last_kind], rax
    invoke  periods_fill, rdi, rsi, rsp
    restore
    ret
endproc

; bucket_write: write the start of a bucket.
;   in:    rdi = TIME_ROOM bytes; rsi = moment*, at the start of a period; rdx = bucket*
;   out:   rax = the end of the text
proc bucket_write
    save    target=rdi, time=rsi, wanted=rdx
    mov     al, [wanted + bucket.grain]
    mov     [time + moment.grain], al
    cmp     al, GRAIN_DAY
    jae     .write
    call    time_split
    imul    eax, [time + moment.fields + GRAIN_YEAR * 4], MONTHS
    add     eax, [time + moment.fields + GRAIN_MONTH * 4]
    dec     eax
    mov     ecx, eax
    xor     edx, edx
    div     dword [wanted + bucket.length]
    sub     ecx, edx
    mov     eax, ecx
    xor     edx, edx
    mov     ecx, MONTHS
    div     ecx
    invoke  time_days, eax, &[rdx + 1], 1
    imul    rax, DAY
    mov     [time + moment.seconds], rax
.write:
    pass    target, time
    restore
    jmp     time_write
endproc
