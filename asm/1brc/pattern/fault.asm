; Showing a fault in a pattern:
;
;   1brc: -e: this bracket is not closed, at character 6 of the pattern:
;     from (\S+
;          ^

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "1brc/pattern/syntax.inc"

; Of a long pattern, so many characters are shown.
SHOWN_BEFORE equ 50
SHOWN        equ 72
INDENT       equ 2

variable the_parser, parser_size

; pattern_refuse: end with a usage error about the pattern that was read last, or end its trial.
;   in:    rdi = the place of the fault; rsi = the reason, a string
proc pattern_refuse
    cmp     qword [the_parser + parser.trial], 0
    jne     .end_trial
    alias   before, r14                 ; the characters before the place
    save    place=rdi, reason=rsi, cursor, index, before, hidden
    xor     before.d, before.d
    mov     rdx, [the_parser + parser.text]
    jmp     .check_place
.count:
    invoke  character_read, rdx, [the_parser + parser.end]
    inc     before
.check_place:
    cmp     rdx, place
    jb      .count
    invoke  error_compose, `%s: %s, at character %u of the pattern:\n  `, \
            [the_parser + parser.option], reason, &[before + 1]

    xor     index.d, index.d
    mov     hidden, before
    sub     hidden, SHOWN_BEFORE
    cmovb   hidden, index
    sub     before, hidden
    sub     index, hidden
    mov     cursor, [the_parser + parser.text]
.next_character:
    cmp     cursor, [the_parser + parser.end]
    je      .point
    mov     place, cursor
    invoke  character_read, cursor, [the_parser + parser.end]
    mov     cursor, rdx
    inc     index
    cmp     index, 0
    jle     .next_character
    invoke  fault_show, place, cursor, eax
    cmp     index, SHOWN
    jb      .next_character
.point:
    invoke  output_byte, &[output_stderr], LF
    invoke  output_repeat, rdi, ' ', &[before + INDENT]
    invoke  output_byte, rdi, '^'
    jmp     error_end_usage

.end_trial:
    mov     rsp, [the_parser + parser.trial]
    xor     eax, eax
    ret
endproc

; fault_show: show a character as it is, or as ? if a terminal might not.
;   in:    rdi, rsi = its start and end; edx = the character
proc fault_show
    save    start=rdi, size=rsi
    sub     size, start
    cmp     size, 1
    jne     .check
    cmp     edx, FIRST_WIDE
    jae     .hide
    cmp     edx, BACKSLASH
    je      .show
.check:
    invoke  format_is_unsafe, edx
    test    eax, eax
    jz      .show
.hide:
    lea_string start, "?"
    mov     size.d, 1
.show:
    pass    &[output_stderr], start, size
    restore
    jmp     output_bytes
endproc
