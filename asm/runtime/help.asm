; --help and --version. The help is printed from the table that drives the
; parser, so the two cannot disagree.

%include "include/macros.inc"
%include "include/version.inc"
%include "runtime/format.inc"
%include "runtime/options.inc"
%include "runtime/output.inc"
%include "runtime/process.inc"

DESCRIPTION_COLUMN equ 26
LEAST_GAP          equ 2

; help_print_version: print the version, and exit.
;   in:    nothing
;   out:   does not return
proc help_print_version
    lea_string rsi, "%s (linerate) ", VERSION, LF
    invoke  format_print, &[output_stdout], rsi, &[tool_name]
    xor     edi, edi
    jmp     process_exit
endproc

; help_print: print the usage, each option and the epilogue, and exit.
;   in:    nothing
;   out:   does not return
proc help_print
    alias   options, rbx
    alias   row,     rbp

    mov     options, [options_table]
    follow  rdx, options + option_table.usage
    invoke  format_print, &[output_stdout], `%s\n`

    ; A blank line stands before the first row, and before each heading.
    lea     row, [options + option_table.rows]
    follow  rax, row + option_row.heading
    cmp     byte [rax], 0
    jne     .next_row
    invoke  output_byte, rdi, LF
.next_row:
    follow  rdx, row + option_row.heading
    call    help_print_paragraph
    invoke  help_print_option, rdi, row
    add     row, option_row_size
    cmp     dword [row + option_row.name], 0
    jne     .next_row

    follow  rdx, options + option_table.epilogue
    call    help_print_paragraph
    xor     edi, edi
    jmp     process_exit
endproc

; help_print_paragraph: print a blank line and a text, unless that is empty.
;   in:    rdi = output*; rdx = the text
;   out:   rdi is kept
proc help_print_paragraph
    lea_string rsi, `\n%s\n`
    cmp     byte [rdx], 0
    jne     format_print
    ret
endproc

; help_print_option: print one option and its description, unless it is hidden.
;   in:    rdi = output*, with room for all the help; rsi = option_row*
;   out:   rdi is kept
proc help_print_option
    save    row=rsi, description, line_start

    follow  description, row + option_row.description
    cmp     byte [description], 0
    je      .done
    mov     line_start, [rdi + output.used]

    lea_string rsi, "      --%s"
    follow  rdx, row + option_row.name
    cmp     word [row + option_row.letter], 0
    je      .print_names
    lea_string rsi, "  -%c, --%s"
    mov     rcx, rdx
    movzx   edx, word [row + option_row.letter]
.print_names:
    call    format_print
    follow  rdx, row + option_row.value_name
    cmp     byte [rdx], 0
    je      .indent
    invoke  format_print, rdi, "=%s"

.indent:
    lea     rdx, [line_start + DESCRIPTION_COLUMN]
    sub     rdx, [rdi + output.used]
    mov     eax, LEAST_GAP
    cmp     rdx, rax
    cmovl   rdx, rax
    invoke  output_repeat, rdi, ' ', rdx
.next_byte:
    movzx   esi, byte [description]
    inc     description
    test    esi, esi
    jz      .end_of_description
    call    output_byte
    mov     line_start, [rdi + output.used]
    cmp     byte [description - 1], LF
    je      .indent
    jmp     .next_byte
.end_of_description:
    invoke  output_byte, rdi, LF
.done:
    restore
    ret
endproc
