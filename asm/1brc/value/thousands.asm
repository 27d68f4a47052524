; Numbers under --thousands. The separators are checked and taken out, and what is
; left is a plain number. One value has one kind of separator, in either grouping:
;
;   1,234,567     threes, after one to three digits
;   12,34,567     twos and a last three, after one or two digits, as in India

%include "include/macros.inc"
%include "1brc/value/problem.inc"
%include "1brc/value/digits.inc"
%include "1brc/value/number.inc"

; The longest value that may have separators.
GROUPED_MAX_SIZE equ 80

INDIAN_DIGITS equ 2

; A comma or a point is a separator too, if it is not the decimal mark.
section .rodata
align 4, db 0
separators: dd " ", "'", `\u00a0`, `\u2009`, `\u202f`, `\u2019`
SEPARATORS equ ($ - separators) / 4

; thousands_separator: recognise a separator.
;   in:    rsi = cursor, below r8 = the end; r9b = the comma or point that is one
;   out:   eax = its bytes, ecx = their count; or eax = 0
;   keeps: all else
;   reads: 3 bytes past the end
proc thousands_separator
    movzx   eax, byte [rsi]
    mov     ecx, 1
    cmp     al, r9b
    je      .done
    cmp     al, 0x80
    jb      .look_up
    movzx   eax, word [rsi]
    inc     ecx
    cmp     al, 0xe0
    jb      .check_end
    mov     eax, [rsi]
    and     eax, 0xffffff
    inc     ecx
.check_end:
    add     rcx, rsi
    cmp     rcx, r8
    ja      .none
    sub     rcx, rsi
.look_up:
%assign index 0
%rep SEPARATORS
    cmp     eax, [separators + index * 4]
    je      .done
    %assign index index + 1
%endrep
.none:
    xor     eax, eax
.done:
    ret
endproc

; thousands_parse: read a number that may have thousands separators, and has no blanks around it.
;   in:    rdi = start, below rsi = end; edx = 1 for --decimal-comma, else 0
;   out:   as digits_parse
;   reads: 8 bytes past the end
proc thousands_parse
    alias   cursor,  rsi
    alias   target,  rdi
    alias   limit,   r8
    alias   foreign, r9                 ; the comma or point that is no decimal mark
    alias   kind,    r10                ; the value's separator, or 0 before the first
    alias   run,     r11                ; the digits since the last separator
    alias   leading, rbp                ; the digits before the first separator
    alias   middle,  r12                ; those of each group between two separators, or 0
    save    start=rdi, leading, middle
    frame   GROUPED_MAX_SIZE + 8

    mov     limit, rsi
    lea     foreign.d, [rdx * ('.' - ',') + ',']
    lea     rax, [start + GROUPED_MAX_SIZE]
    cmp     limit, rax
    ja      .ungrouped
    mov     cursor, start
    mov     target, rsp
    xor     kind.d, kind.d
    xor     middle.d, middle.d
    xor     run.d, run.d

    ; A sign is copied as it is; digits_parse will check it.
    movzx   eax, byte [cursor]
    cmp     eax, MINUS_SIGN & 0xff
    mov     ecx, MINUS_SIGN_SIZE
    je      .copy_sign
    mov     ecx, 1
    cmp     eax, '-'
    je      .copy_sign
    cmp     eax, '+'
    jne     .first_digit
.copy_sign:
    mov     eax, [cursor]
    mov     [target], eax
    add     cursor, rcx
    add     target, rcx
.first_digit:
    cmp     byte [cursor], '0'
    je      .ungrouped
.next_byte:
    cmp     cursor, limit
    jae     .whole_part_ended
    movzx   eax, byte [cursor]
    mov     [target], al
    sub     eax, '0'
    cmp     eax, 9
    ja      .no_digit
    inc     cursor
    inc     target
    inc     run
    jmp     .next_byte

.no_digit:
    call    thousands_separator
    test    eax, eax
    jz      .whole_part_ended
    add     cursor, rcx
    test    kind.d, kind.d
    jz      .first_separator
    cmp     eax, kind.d
    jne     .refuse
    test    middle, middle
    cmovz   middle, run
    cmp     run, middle
    jne     .refuse
    cmp     run, INDIAN_DIGITS
    jb      .refuse
    cmp     run, leading
    jb      .refuse
.next_group:
    lea     rax, [run - 1]
    cmp     rax, GROUP_DIGITS
    jae     .refuse
    xor     run.d, run.d
    jmp     .next_byte
.first_separator:
    mov     kind.d, eax
    mov     leading, run
    jmp     .next_group

.whole_part_ended:
    test    kind.d, kind.d
    jz      .ungrouped
    cmp     run, GROUP_DIGITS
    jne     .refuse
.next_of_rest:
    cmp     cursor, limit
    je      .copied
    movsb
    jmp     .next_of_rest
.copied:
    mov     start, rsp
    mov     limit, target

    ; The other mark has no place outside the groups.
.ungrouped:
    mov     rdi, start
.next_mark:
    cmp     [rdi], foreign.b
    je      .refuse
    inc     rdi
    cmp     rdi, limit
    jb      .next_mark
    invoke  digits_parse, start, limit, rdx
    and     r8d, ~NUMBER_GROUPED
    restore
    ret

.refuse:
    mov     ecx, PROBLEM_NOT_A_NUMBER
    restore
    ret
endproc
