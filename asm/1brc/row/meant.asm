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
%include "1brc/pattern/pattern.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/operator.inc"
%include "1brc/plan/suspect.inc"
%include "1brc/row/facts.inc"

APOSTROPHE equ "'"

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

; meant_text: print a text that stands between a shell's single quotes.
;   in:    rdi = output*, which is kept; rsi = the text; rdx = its size
proc meant_text
    save    sink=rdi, text=rsi, left=rdx
.next_piece:
    invoke  text_find, text, left, APOSTROPHE
    mov     rdx, text
    lea     text, [text + rax + 1]
    sub     left, rax
    lea_string rsi, "%Q"
    lea_string rcx, `%Q'\\''`
    cmovnz  rsi, rcx
    invoke  format_print, sink, rsi, rdx, rax
    dec     left
    jg      .next_piece
    restore
    ret
endproc

; meant_head: print a test's column and operator.
;   in:    rdi = output*, which is kept; rsi = spelled*
proc meant_head
    mov     rdx, [rsi + spelled.text]
    mov     rsi, [rsi + spelled.start]
    sub     rdx, rsi
    jmp     meant_text
endproc

; meant_column: print a test with its text as a column.
;   in:    rdi = output*; rsi = spelled*
proc meant_column
    save    sink=rdi, self=rsi, braces
    call    meant_head
    invoke  word_is_plain, [self + spelled.text], [self + spelled.size]
    xor     eax, 1
    mov     braces.d, eax
    invoke  output_bytes, sink, "${", &[braces + 1]
    invoke  meant_text, sink, [self + spelled.text], [self + spelled.size]
    pass    sink, '}', braces
    restore
    jmp     output_repeat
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
    invoke  meant_text, sink, rax, rdx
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
; unless it is one already, and has an anchor of its own.
;   in:    rdi = output*; rsi = spelled*
proc meant_pattern
    alias   is_whole, r14               ; 1 if it gets anchors,
    alias   brackets, r15               ; and brackets within them
    save    sink=rdi, self=rsi, text, print, is_whole, brackets
    mov     text, [self + spelled.text]
    mov     rdx, [self + spelled.sign]
    sub     rdx, [self + spelled.start]
    invoke  meant_text, rdi, [self + spelled.start], rdx
    mov     rax, [self + spelled.operator]
    xor     is_whole.d, is_whole.d
    cmp     byte [rax + operator.outcomes], OUTCOME_EQUAL
    sete    is_whole.b
    lea_string rsi, "!=~"
    cmp     byte [rax + operator.is_negated], 1
    adc     rsi, 0
    call    output_string

    invoke  meant_is_regular, text, [self + spelled.size]
    mov     brackets.d, eax
    mov     rsi, [self + spelled.size]
    test    eax, eax
    jz      .wild
    lea     print, [meant_text]
    cmp     byte [text], '^'
    je      .anchored
    cmp     byte [text + rsi - 1], '$'
    jne     .print
.anchored:
    xor     is_whole.d, is_whole.d
.print:
    and     brackets.d, is_whole.d
    invoke  output_bytes, sink, "^(", &[is_whole + brackets]
    invoke  print, sink, text, [self + spelled.size]
    invoke  output_repeat, sink, ')', brackets
    pass    sink, '$', is_whole
    restore
    jmp     output_repeat

.wild:
    lea     print, [meant_wild]
    invoke  text_find, text, rsi, '|'
    cmp     rax, [self + spelled.size]
    setne   brackets.b
    jmp     .print
endproc

; meant_is_regular: tell whether a text can stay as it is. *.js|*.css and /a/*|/b/* cannot.
;   in:    rdi = a padded string; rsi = its size
;   out:   eax = 1 or 0
proc meant_is_regular
    save    text=rdi, left=rsi
    call    suspect_pattern
    sub     eax, PATTERN_WILD
    jz      .done
    cmp     byte [text], '^'
    je      .try
    xor     eax, eax
.previous_byte:
    cmp     word [text + left - 1], "/*"
    je      .done
    dec     left
    jnz     .previous_byte
.try:
    invoke  pattern_is_valid, text
.done:
    restore
    ret
endproc

; meant_wild: print a text with wild cards as a regular expression. A | stays, and so does an
; anchor at either end.
;   in:    rdi = output*; rsi = the text; rdx = its size, above 0
proc meant_wild
    alias   in_digits, r12              ; 1 while all bytes so far are digits, or x after those
    alias   percent,   r13              ; %, if that is a wild card and not as in %20
    save    sink=rdi, cursor=rsi, in_digits, percent, limit, size
    lea     limit, [cursor + rdx]
    movzx   eax, byte [cursor]
    movzx   percent.d, byte [limit - 1]
    cmp     eax, '%'
    cmove   percent.d, eax
    cmp     percent.d, '%'
    je      .has_percent
    mov     percent.d, '*'
.has_percent:
    lea     ecx, [rax - '0']
    cmp     ecx, 9
    setbe   in_digits.b
    lea_string rsi, "%Q"
    mov     size.d, 1
    cmp     eax, '^'
    je      .print
.next_character:
    mov     rsi, limit
    sub     rsi, cursor
    jz      .done
    invoke  text_decode, cursor, rsi
    cmp     edx, 1
    adc     edx, 0
    mov     size.d, edx
    movzx   eax, byte [cursor]
    lea_string rsi, "%Q"
    lea     ecx, [rax - '0']
    cmp     ecx, 9
    jbe     .print
    cmp     word [cursor], '$'          ; and the string's end
    je      .print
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
    template_if ".*", '*', percent.d
    template_if "[%Q]", '.', '+', '?', '(', ')', '{', '$'
    template_if "\%Q", '[', '^', BACKSLASH
    template_if "\x27", APOSTROPHE
.print:
    invoke  format_print, sink, rsi, cursor, size
    add     cursor, size
    jmp     .next_character
.done:
    restore
    ret
endproc
