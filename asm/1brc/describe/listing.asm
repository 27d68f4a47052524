; The table of a file's columns, and the command below it.

%include "include/macros.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/describe/describe.inc"

MOST_DESCRIBED equ 1000
NUMBER_WIDTH   equ 6
EXAMPLE_BYTES  equ 48   ; no further example follows so many

; listing_line: print a template and a line end.
;   in: rsi = the template; rdx, rcx and r8 = its arguments
proc listing_line
    lea     rdi, [output_stdout]
    call    format_print
    mov     esi, LF
    jmp     output_byte
endproc

; listing_examples: print a column's first different values.
;   in: rdi = profile*
proc listing_examples
    alias   example, rbx
    alias   left,    rbp
    alias   budget,  r12
    save    example, left, budget
    frame   EXCERPT_SIZE + REWRITE_PADDING

    lea     example, [rdi + profile.examples]
    mov     left, [rdi + profile.example_count]
    mov     budget.d, EXAMPLE_BYTES
    test    left, left
    jz      .done
.next_example:
    mov     rsi, [example + field.start]
    mov     rdx, [example + field.end]
    sub     rdx, rsi
    cmp     rdx, EXCERPT_SIZE
    ja      .print
    test    byte [example + field.remarks], FIELD_REWRITE
    jz      .print
    mov     rdi, example
    mov     rsi, rsp
    call    split_rewrite
    mov     rsi, rsp
    mov     rdx, rax
.print:
    sub     budget, rdx
    lea     rdi, [output_stdout]
    call    bad_row_excerpt
    add     example, field_size
    dec     left
    jz      .done
    test    budget, budget
    jle     .done
    lea_string rsi, ", "
    call    output_string
    jmp     .next_example
.done:
    restore
    ret
endproc

; listing_column: print the line about a column.
;   in: rdi = profile*, rsi = described*
proc listing_column
    alias   column, rbx
    alias   file,   rbp
    save    column, file

    mov     column, rdi
    mov     file, rsi
    lea     rdi, [output_stdout]
    mov     rsi, [column + profile.number]
    mov     edx, NUMBER_WIDTH
    call    format_unsigned
    mov     eax, [column + profile.kinds]
    lea_string rsi, "  text    "
    lea_string rcx, "  empty   "
    and     eax, ~KIND_MISSING
    cmovz   rsi, rcx
    lea_string rcx, "  number  "
    cmp     eax, KIND_NUMBER
    cmove   rsi, rcx
    call    output_string

    mov     rdi, file
    mov     rsi, [column + profile.number]
    call    profile_name
    test    rdx, rdx
    jz      .examples
    mov     rcx, rdx
    mov     rdx, rax
    lea     rdi, [output_stdout]
    lea_string rsi, "%Q: "
    lea_string rax, "%Q"
    cmp     qword [column + profile.example_count], 0
    cmove   rsi, rax
    call    format_print
.examples:
    mov     rdi, column
    call    listing_examples
    lea_string rsi, ""
    restore
    jmp     listing_line
endproc

; listing_print: print the table of the columns, and the command.
;   in: rdi = described*
proc listing_print
    alias   file,   rbx
    alias   number, rbp
    alias   count,  r12
    save    file, number, count
    frame   choice_size + profile_size

    mov     file, rdi
    lea     rdi, [file + described.heading]
    lea     rsi, [file + lookahead.first]
    mov     rdx, file
    call    heading_read
    mov     count, [file + lookahead.first + row.width]
    cmp     count, [file + layout.width]
    cmovb   count, [file + layout.width]
    mov     qword [rsp + choice.key_merit], 0
    mov     qword [rsp + choice.value_merit], 0
    lea_string rsi, LF, "column  kind    name and values"
    call    listing_line
    xor     number.d, number.d
.next_column:
    cmp     number, count
    je      .listed
    cmp     number.d, MOST_DESCRIBED
    je      .more
    inc     number.d
    lea     rdi, [rsp + choice_size]
    mov     rsi, file
    mov     edx, number.d
    call    profile_column
    lea     rdi, [rsp + choice_size]
    mov     rsi, file
    call    listing_column
    mov     rdi, rsp
    lea     rsi, [rsp + choice_size]
    call    command_consider
    jmp     .next_column
.more:
    lea_string rsi, "and %u more"
    lea     rdx, [count - MOST_DESCRIBED]
    call    listing_line
.listed:
    lea_string rsi, ""
    call    listing_line
    mov     rdi, rsp
    mov     rsi, file
    call    command_print
    lea     rdi, [file + described.heading]
    restore
    jmp     heading_release
endproc
