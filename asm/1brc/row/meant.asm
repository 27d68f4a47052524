; Writing the test that a suspect text may have meant:
;
;   from!=to         from!=$to
;   status=404,500   status=404 or status=500
;   status=5xx       status=~^5[0-9][0-9]$
;   path!~^/api      path!=~^/api

%include "include/macros.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "runtime/text.inc"
%include "1brc/value/numeral.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/operator.inc"
%include "1brc/plan/suspect.inc"
%include "1brc/row/facts.inc"

; A test, taken apart.
struc spelled
    .start:    resq 1
    .sign:     resq 1   ; where the operator starts
    .text:     resq 1   ; a string
    .size:     resq 1
    .operator: resq 1   ; operator*
endstruc

section .rodata
align 4, db 0
meant_printers: offsets meant_column, meant_list, meant_pattern

; meant_print: print the test that was meant.
;   in:    rdi = output*, which is kept; rsi = the test, a padded string; rdx = FACT_COLUMN,
;          FACT_LIST or FACT_PATTERN
proc meant_print
    save    sink=rdi, fact=rdx
    frame   spelled_size
    invoke  operator_find, rsi
    test    rax, rax
    jz      .done                       ; a partial may have any title
    mov     [rsp + spelled.start], rdi
    mov     [rsp + spelled.sign], rax
    mov     [rsp + spelled.text], rdx
    mov     [rsp + spelled.operator], rcx
    invoke  text_length, rdx
    mov     [rsp + spelled.size], rax
    offset_at rax, meant_printers - FACT_COLUMN * 4, fact
    invoke  rax, sink, rsp
.done:
    mov     rdi, sink
    restore
    ret
endproc

; meant_head: print a test's column and operator.
;   in:    rdi = output*, which is kept; rsi = spelled*
proc meant_head
    mov     rdx, [rsi + spelled.start]
    mov     rcx, [rsi + spelled.text]
    sub     rcx, rdx
    lea_string rsi, "%Q"
    jmp     format_print
endproc

; meant_column: print a test with its text as a column.
;   in:    rdi = output*; rsi = spelled*
proc meant_column
    save    sink=rdi, self=rsi
    call    meant_head
    invoke  word_is_plain, [self + spelled.text], [self + spelled.size]
    lea_string rsi, "$%q"
    lea_string rcx, "${%q}"
    test    eax, eax
    cmovz   rsi, rcx
    pass    sink, rsi, [self + spelled.text]
    restore
    jmp     format_print
endproc

; meant_list: print a test for each item of a list.
;   in:    rdi = output*; rsi = spelled*
proc meant_list
    save    sink=rdi, self=rsi, item, end, next
    mov     next, [self + spelled.text]
.next_item:
    mov     item, next
    invoke  meant_head, sink, self
    invoke  suspect_next_item, item
    mov     end, rax
    mov     next, rdx
    sub     rax, item
    invoke  name_trim, item, rax
    invoke  format_print, sink, "%Q", rax, rdx
    cmp     byte [end], 0
    je      .done
    lea_string rsi, " or "
    lea_string rcx, " and "
    mov     rax, [self + spelled.operator]
    cmp     byte [rax + operator.is_negated], 0
    cmovne  rsi, rcx
    call    output_string
    jmp     .next_item
.done:
    restore
    ret
endproc

; meant_pattern: print a test with a regular expression. Under = it must match all of a cell,
; unless it has an anchor of its own.
;   in:    rdi = output*; rsi = spelled*
proc meant_pattern
    save    sink=rdi, self=rsi, text, known
    mov     text, [self + spelled.text]
    mov     known, [self + spelled.operator]
    mov     rdx, [self + spelled.start]
    mov     rcx, [self + spelled.sign]
    sub     rcx, rdx
    lea_string r8, "!=~"
    cmp     byte [known + operator.is_negated], 1
    adc     r8, 0
    invoke  format_print, rdi, "%Q%s", rdx, rcx, r8
    invoke  suspect_pattern, text, [self + spelled.size]
    mov     rdi, sink
    cmp     eax, PATTERN_WILD
    je      .wild
    lea_string rsi, "%q"
    mov     rax, [self + spelled.size]
    cmp     byte [text], '^'
    je      .print
    cmp     byte [text + rax - 1], '$'
    je      .print
    cmp     byte [known + operator.outcomes], OUTCOME_EQUAL
    jne     .print
    lea_string rsi, "^(%q)$"
.print:
    invoke  format_print, rdi, rsi, text
.done:
    restore
    ret

.wild:
    cmp     byte [known + operator.outcomes], OUTCOME_EQUAL
    jne     .unanchored
    invoke  output_byte, rdi, '^'
    invoke  meant_wild, rdi, text
    invoke  output_byte, rdi, '$'
    jmp     .done
.unanchored:
    invoke  meant_wild, rdi, text
    jmp     .done
endproc

; meant_wild: print a text with wild cards as a regular expression.
;   in:    rdi = output*, which is kept; rsi = a string
proc meant_wild
    alias   in_digits, r12              ; 1 while all bytes so far are digits, or x after those
    save    sink=rdi, cursor=rsi, in_digits, size
    movzx   eax, byte [cursor]
    sub     eax, '0'
    cmp     eax, 9
    setbe   in_digits.b
.next_character:
    invoke  text_length, cursor
    test    rax, rax
    jz      .done
    invoke  text_decode, cursor, rax
    cmp     edx, 1
    adc     edx, 0
    mov     size.d, edx
    movzx   eax, byte [cursor]
    lea_string rsi, "%Q"
    lea     ecx, [rax - '0']
    cmp     ecx, 9
    jbe     .print
    mov     ecx, eax
    or      ecx, LOWER_CASE_BIT
    cmp     ecx, 'x'
    sete    cl
    lea_string rdx, "[0-9]"
    and     in_digits.b, cl
    cmovnz  rsi, rdx
    %macro template_if 2-*
        lea_string rdx, %1
        %rep %0 - 1
            %rotate 1
            cmp     eax, %1
            cmove   rsi, rdx
        %endrep
    %endmacro
    template_if ".*", '*', '%'
    template_if "[%Q]", '.', '+', '?', '(', ')'
.print:
    invoke  format_print, sink, rsi, cursor, size
    add     cursor, size
    jmp     .next_character
.done:
    mov     rdi, sink
    restore
    ret
endproc
