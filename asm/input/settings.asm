; The handlers of the shared options, and the values that they set.

%include "include/macros.inc"
%include "input/options.inc"
%include "input/run.inc"
%include "runtime/error.inc"

; A larger value is accepted, and acts as this one.
MOST_READ_SIZE equ GIB

variable settings_jobs, 8
variable settings_read_size, 8
variable settings_method, 1, 1
variable settings_splice, 1, 1
variable settings_progress, 1, 1
variable settings_collapse, 1, 1
variable settings_debug, 1, 1

number_handler settings_take_jobs, settings_jobs, 1, INPUT_MAX_WORKERS
flag_handler settings_take_collapse, settings_collapse, 1
flag_handler settings_take_progress, settings_progress, PROGRESS_ON

; settings_take_read_size: handle --read-size.
;   in:    rdi = the value
;   out:   nothing
proc settings_take_read_size
    invoke  value_size, rdi, 1, INPUT_TO_THE_END
    mov     edx, MOST_READ_SIZE
    cmp     rax, rdx
    cmova   rax, rdx
    mov     [settings_read_size], rax
    ret
endproc

; settings_take_io: handle --io.
;   in:    rdi = the value
;   out:   nothing
proc settings_take_io
    lea_string rsi, METHOD_NAMES
    call    value_choice
    cmp     eax, METHOD_SPLICE
    sete    [settings_splice]
    mov     edx, METHOD_AUTO
    cmove   eax, edx
    mov     [settings_method], al
    ret
endproc

; settings_take_isa: handle --isa.
;   in:    rdi = the value
;   out:   nothing
;   fails: with a message and exit status 1 if the CPU lacks the tier
proc settings_take_isa
    save    name=rdi

    lea_string rsi, "auto|", TIER_NAMES
    call    value_choice
    invoke  cpu_force_tier, &[rax - 1]
    test    rax, rax
    js      .lacking
    restore
    ret

.lacking:
    pass    "--isa=%s: not supported by this CPU", name
    jmp     error_fatal
endproc

; settings_take_debug: handle --debug. Given twice, it also times the serial share.
;   in:    nothing
;   out:   nothing
proc settings_take_debug
    mov     al, 1
    xchg    al, [settings_debug]
    test    al, al
    jnz     serial_start
    ret
endproc
