; Writing the fields of a partial's lines. Each routine keeps the printer* in rdi.

%include "include/macros.inc"
%include "runtime/number.inc"
%include "runtime/text.inc"
%include "1brc/partial/write.inc"

define_style field_style, text_escape_hex, `\t`, ANY_BYTES, FIELD_ESCAPE, FIELD_DELETE

; field_print_key: print each column of a key after a tab.
;   in:    rdi = printer*; rsi, rdx = the key as it is stored, and its size
;   reads: 16 bytes beyond it
proc field_print_key
    cmp     qword [the_plan + plan.key_count], 0
    je      .done
    append  `\t`
    lea     rcx, [field_style]
    jmp     escape_key
.done:
    ret
endproc

; field_print_text: print a tab and a text.
;   in:    rdi = printer*; rsi, rdx = the text and its size
;   reads: 16 bytes beyond it
proc field_print_text
    append  `\t`
    lea     rcx, [field_style]
    jmp     escape_text
endproc

; field_print_number: print a byte and a whole number.
;   in:    rdi = printer*; rsi = the number; dl = the byte
proc field_print_number
    push    rdi
    mov     rdi, [rdi + printer.cursor]
    mov     [rdi], dl
    inc     rdi
    call    number_write
    pop     rdi
    mov     rsi, [rdi + printer.cursor]
    lea     rsi, [rsi + 1 + rax]
    jmp     printer_commit
endproc

; field_print_bytes: print bytes as they are.
;   in:    rdi = printer*; rsi = the bytes; rdx = their count, up to PRINTER_ROOM - 16
;   reads: 16 bytes beyond them
proc field_print_bytes
    mov     rax, [rdi + printer.cursor]
    xor     ecx, ecx
.next_vector:
    movdqu  xmm0, [rsi + rcx]
    movdqu  [rax + rcx], xmm0
    add     ecx, 16
    cmp     rcx, rdx
    jb      .next_vector
    lea     rsi, [rax + rdx]
    jmp     printer_commit
endproc
