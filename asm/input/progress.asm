; Progress reports on standard error.
;
; There is no timer. After each chunk a worker looks at the clock, and the one
; that first finds a report due makes it. On a terminal each report overwrites
; the last; elsewhere each is a line.

%include "include/macros.inc"
%include "input/run.inc"
%include "runtime/clock.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/io.inc"
%include "runtime/output.inc"
%include "runtime/text.inc"

SECOND            equ NANOSECONDS_PER_SECOND
TERMINAL_INTERVAL equ SECOND / 5
LOG_INTERVAL      equ SECOND

ESCAPE equ 27
%define ERASE_REST ESCAPE, "[K"

; A longer name is shown by its end, so that a report fits one row of a terminal.
LONGEST_NAME equ 24

; When the first source was begun. Without --progress, reports start a second later.
variable progress_epoch, 8

; progress_begin: note when a run begins, and when its first report is due.
;   in:    rdi = run*
;   out:   nothing
proc progress_begin
    save    self=rdi

    cmp     byte [settings_progress], PROGRESS_WHEN_SLOW
    ja      .wanted
    jb      .done

    ; A file that is known to be small is not worth a look at the clock.
    mov     rax, [rdi + run.source]
    cmp     qword [rax + source.whole_size], 0
    jne     .done
.wanted:
    call    clock_now
    mov     [self + run.started_at], rax
    lea     rdx, [rax + TERMINAL_INTERVAL]
    cmp     byte [settings_progress], PROGRESS_ON
    je      .schedule
    cmp     qword [progress_epoch], 0
    cmovne  rax, [progress_epoch]
    mov     [progress_epoch], rax
    add     rax, SECOND
    cmp     rdx, rax
    cmovb   rdx, rax
.schedule:
    mov     [self + run.report_at], rdx
.done:
    restore
    ret
endproc

; progress_update: make a report, if one is due.
;   in:    rdi = run*
;   out:   nothing
proc progress_update
    save    self=rdi, now, due, on_terminal

    cmp     qword [self + run.report_at], 0
    je      .done
    call    clock_now
    mov     now, rax
    mov     rax, [self + run.report_at]
    test    rax, rax
    jz      .done
    cmp     now, rax
    jb      .done
    xor     edx, edx
    lock cmpxchg [self + run.report_at], rdx
    jne     .done

    invoke  io_is_terminal, STDERR_FILENO
    mov     on_terminal.d, eax
    lea     due, [now + TERMINAL_INTERVAL]
    test    on_terminal.d, on_terminal.d
    jnz     .report
    cmp     byte [settings_progress], PROGRESS_ON
    jne     .done
    lea     due, [now + LOG_INTERVAL]
.report:
    mov     [self + run.line_is_open], on_terminal
    invoke  progress_compose, self, now
    invoke  progress_add_time_left, rdi, self, now
    lea_string rsi, LF
    lea_string rax, ERASE_REST, CR
    test    on_terminal.d, on_terminal.d
    cmovnz  rsi, rax
    call    output_string
    call    error_end_open
    mov     [self + run.report_at], due
.done:
    restore
    ret
endproc

; progress_end: erase a report that is still on the terminal, and with
; --progress leave a last one in its place.
;   in:    rdi = run*
;   out:   nothing
proc progress_end
    save    self=rdi

    cmp     qword [self + run.line_is_open], 0
    je      .erased
    invoke  io_write_all, STDERR_FILENO, &[.erase], .erase_size
.erased:
    cmp     byte [settings_progress], PROGRESS_ON
    jne     .done
    call    clock_now
    invoke  progress_compose, self, rax
    call    error_end
.done:
    restore
    ret

section .rodata
.erase: db  ERASE_REST
.erase_size equ $ - .erase
section .text
endproc

; progress_compose: begin a message with a run's name, bytes and rate.
;   in:    rdi = run*; rsi = the time
;   out:   rdi = output_stderr, to be ended as after error_begin
proc progress_compose
    save    self=rdi, elapsed, name

    lea     elapsed, [rsi + 1]
    sub     elapsed, [self + run.started_at]
    mov     rax, [self + run.source]
    mov     name, [rax + source.name]
    call    error_begin
    invoke  progress_add_name, rdi, name
    invoke  progress_add_bytes, rdi, [self + run.ledger + tally.bytes]

    invoke  output_string, rdi, ", "
    cvtsi2sd xmm0, qword [self + run.ledger + tally.bytes]
    mov     eax, SECOND
    cvtsi2sd xmm1, eax
    mulsd   xmm0, xmm1
    cvtsi2sd xmm1, elapsed
    divsd   xmm0, xmm1
    cvttsd2si rsi, xmm0
    call    progress_add_bytes
    lea_string rsi, "/s"
    restore
    jmp     output_string
endproc

; progress_add_name: print a source's name, or the end of a long one, and a colon.
;   in:    rdi = output*; rsi = the name
;   out:   rdi is kept
proc progress_add_name
    xchg    rdi, rsi
    call    text_length
    xchg    rdi, rsi
    mov     rdx, rsi
    lea_string rsi, "%q: "
    sub     rax, LONGEST_NAME
    jbe     format_print
    add     rdx, rax

    ; Bytes 10xxxxxx continue a character of UTF-8.
.next_byte:
    inc     rdx
    cmp     byte [rdx], -0x40
    jl      .next_byte
    lea_string rsi, "...%q: "
    jmp     format_print
endproc

; progress_add_time_left: print how far a run is and how long the rest will
; take, if its size is known.
;   in:    rdi = output*; rsi = run*; rdx = the time
;   out:   rdi is kept
proc progress_add_time_left
    alias   self,     rsi
    alias   finished, r8
    alias   total,    r9

    mov     finished, [self + run.ledger + tally.bytes]
    test    finished, finished
    jz      .unknown
    mov     total, [self + run.slices_end]
    sub     total, [self + run.begin]
    cmp     total, finished
    jl      .unknown

    sub     rdx, [self + run.started_at]
    cvtsi2sd xmm0, rdx
    mov     rax, total
    sub     rax, finished
    cvtsi2sd xmm1, rax
    mulsd   xmm0, xmm1
    cvtsi2sd xmm1, finished
    divsd   xmm0, xmm1
    mov     eax, SECOND
    cvtsi2sd xmm1, eax
    divsd   xmm0, xmm1
    cvtsd2si rcx, xmm0

    mov     eax, 100
    mul     finished
    div     total
    mov     rdx, rax
    lea_string rsi, ", %u%%, %u s left"
    jmp     format_print

.unknown:
    ret
endproc

; progress_add_bytes: print a number of bytes in a fitting decimal unit.
;   in:    rdi = output*; rsi = the number
;   out:   rdi is kept
proc progress_add_bytes
    alias   unit, r9

    mov     rdx, rsi
    cmp     rsi, 1000
    lea_string rsi, "%u B"
    jb      format_print

    mov     rax, rdx
    lea_string unit, "kMGTPE"
    mov     ecx, 100
    xor     edx, edx
    div     rcx
    mov     ecx, 1000
    jmp     .check
.next_unit:
    xor     edx, edx
    div     rcx
    inc     unit
.check:
    cmp     rax, 1000 * 10
    jae     .next_unit

    ; rax is in tenths of the unit.
    mov     ecx, 10
    xor     edx, edx
    div     rcx
    mov     rcx, rdx
    mov     rdx, rax
    movzx   r8d, byte [unit]
    lea_string rsi, "%u.%u %cB"
    jmp     format_print
endproc
