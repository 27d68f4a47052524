; Advice on a value that is no number. --skip-bad would get past any such value, but
; at the cost of its row, and these are often a file's largest amounts. So first the
; value is tried in other ways, to name the option that would keep it.

%include "include/macros.inc"
%include "runtime/format.inc"
%include "1brc/value/digits.inc"
%include "1brc/value/time.inc"
%include "1brc/value/unit.inc"
%include "1brc/row/advice.inc"
%include "1brc/row/bad_row.inc"
%include "1brc/row/layout.inc"

; A longer text without digits is hardly a sign for "missing".
LONGEST_PLACEHOLDER equ 12

%define MISSING_ADVICE "if it marks a missing value, use --missing='%Q'"
%define BESIDE_ADVICE "'%Q' stands beside the number; only a currency sign, a percent sign ", \
                      "or a duration's units may"
%define PLACEHOLDER MISSING_ADVICE, "; --skip-bad skips any bad row"

string  advice_plain,     " (it is a number without --thousands)"
string  advice_comma,     " (it is a number with --decimal-comma alone)"
string  advice_thousands, " (--thousands reads it, with a decimal point)"
string  advice_both,      " (--thousands --decimal-comma reads it)"

section .rodata
align 4, db 0
advice_styles: offsets advice_plain, advice_comma, advice_thousands, advice_both

; advice_find_digits: find the part of a text from its first digit to its last.
;   in:  rdi = start, rsi = end
;   out: rdi and rsi = that part, which is empty if there is no digit
proc advice_find_digits
.first_byte:
    cmp     rdi, rsi
    je      .done
    movzx   eax, byte [rdi]
    inc     rdi
    sub     eax, '0'
    cmp     eax, 9
    ja      .first_byte
    dec     rdi
.last_byte:
    dec     rsi
    movzx   eax, byte [rsi]
    sub     eax, '0'
    cmp     eax, 9
    ja      .last_byte
    inc     rsi
.done:
    ret
endproc

; advice_on_time: say so if a text is a time.
;   in:    rdi = output*; rsi = start, rdx = end
;   out:   eax = 1 if it printed advice, else 0
proc advice_on_time
    save    sink=rdi
    frame   moment_size + TIME_ROOM
    invoke  time_parse, rsi, rdx, DATES_UNKNOWN, rsp
    or      al, [rsp + moment.is_number]
    mov     eax, 0
    jnz     .done
    invoke  time_write, &[rsp + moment_size], rsp
    lea     rdx, [rsp + moment_size]
    sub     rax, rdx
    lea_string rsi, " (it is a time, %Q; times have only min and max, and tests with a time)"
    invoke  format_print, sink, rsi, rdx, rax
    mov     eax, 1
.done:
    restore
    ret
endproc

; advice_is_truth: tell whether a text is true or false.
;   in:    rdi = the text; rsi = its size
;   out:   the zero flag, set if so; no register changes
proc advice_is_truth
    cmp     rsi, 4
    jne     .longer
    cmp     dword [rdi], "true"
    ret
.longer:
    cmp     rsi, 5
    jne     .done
    cmp     dword [rdi], "fals"
    jne     .done
    cmp     byte [rdi + 4], 'e'
.done:
    ret
endproc

; advice_on_common: say what to check if most rows are bad.
;   in:    rdi = layout*
;   out:   rax = a string
;   keeps: all but that and r11
proc advice_on_common
    lea_string rax, COMMON_ADVICE
    lea_string r11, NAMED_ADVICE
    cmp     byte [rdi + layout.has_own_names], 0
    cmovne  rax, r11
    ret
endproc

; advice_on_value: print what would make a value readable, if that can be told.
;   in:  rdi = output*, which is kept; rsi = finding*, of PROBLEM_NOT_A_NUMBER; rdx = layout*
;   out: eax = 1 if it printed advice, else 0
proc advice_on_value
    alias   first, r13                  ; digit
    alias   after, r14                  ; the last digit
    save    sink=rdi, start, limit, first, after, report=rsi
    frame   8                           ; layout*

    mov     [rsp], rdx
    lea     start, [report + finding.value + excerpt.text]
    mov     limit, [report + finding.value + excerpt.size]
    cmp     limit, EXCERPT_SIZE
    ja      .no_advice
    add     limit, start
    ; The excerpt of the row will do, since a line may be cut off.
    lea     rdi, [report + finding.row + excerpt.text]
    mov     rsi, [report + finding.row + excerpt.size]
    mov     eax, EXCERPT_SIZE
    cmp     rsi, rax
    cmova   rsi, rax
    invoke  [rdx + format.advise], rdi, &[rdi + rsi]
    mov     rsi, rax
    test    rax, rax
    jnz     .advise
    invoke  advice_on_time, sink, start, limit
    test    eax, eax
    jnz     .done
    cmp     byte [start], '#'           ; a spreadsheet's error, such as #DIV/0!
    je      .placeholder
    invoke  advice_find_digits, start, limit
    mov     first, rdi
    mov     after, rsi
    cmp     first, after
    je      .placeholder

    invoke  unit_strip, start, limit
    call    digits_sign_size
    imul    rax, r10
    test    rax, rax
    jnz     .no_advice                  ; two signs
    call    style_find
    cmp     eax, STYLES
    je      .maybe_unit
    offset_at rsi, advice_styles, rax
.advise:
    invoke  advice_on_common, [rsp]
    invoke  format_print, sink, rsi, rdx, rcx, rax
    mov     eax, 1
.done:
    restore
    ret

.placeholder:
    mov     rdx, start
    mov     rcx, limit
    sub     rcx, start
    cmp     rcx, LONGEST_PLACEHOLDER
    ja      .no_advice
    invoke  advice_is_truth, rdx, rcx
    lea_string rsi, " (a test is 1 or 0: sum:COLUMN=true counts, and mean:COLUMN=true gives a rate)"
    je      .advise
    lea_string rsi, " (", PLACEHOLDER, ")"
    lea_string rax, " (", MISSING_ADVICE, "; %s)"
    cmp     qword [report + finding.is_common], 0
    cmovne  rsi, rax
    jne     .advise
    mov     rdi, [rsp]
    cmp     byte [rdi + layout.has_own_names], 0
    jne     .advise
    mov     rax, [report + finding.line]
    sub     rax, [rdi + layout.first_line]
    cmp     rax, TITLE_LINES
    jae     .advise
    lea_string rsi, " (", PLACEHOLDER, "; ", TITLE_ADVICE, ")"
    jmp     .advise

    ; Name what follows the number, or else what precedes it. To advise removing that
    ; would be wrong, since it may be a sign or a factor.
.maybe_unit:
    invoke  style_find, first, after
    cmp     eax, STYLES
    je      .no_advice
    lea_string rsi, " (a negative number needs its minus in front)"
    cmp     byte [limit - 1], '-'
    je      .advise
    lea_string rsi, " (", BESIDE_ADVICE, ")"
    lea_string rax, " (", BESIDE_ADVICE, "; %s)"
    cmp     qword [report + finding.is_common], 0
    cmovne  rsi, rax
    mov     rdx, after
    mov     rcx, limit
    sub     rcx, after
    jnz     .advise
    mov     rdx, start
    mov     rcx, first
    sub     rcx, start
    jmp     .advise
.no_advice:
    mov     rdi, sink
    xor     eax, eax
    restore
    ret
endproc
