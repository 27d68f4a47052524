; The table of a file's columns, and the command below it.

%include "include/macros.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "1brc/row/bad_row.inc"
%include "1brc/describe/describe.inc"

NUMBER_WIDTH   equ 6
EXAMPLE_BYTES  equ 48   ; no further example follows so many

; listing_line: print a template and a line end.
;   in: rsi = the template; rdx, rcx and r8 = its arguments
proc listing_line
    invoke  format_print, &[output_stdout]
    mov     esi, LF
    jmp     output_byte
endproc

; listing_examples: print a column's first different values.
;   in:    rdi = profile*, rsi = layout*
proc listing_examples
    save    example, left, budget, layout=rsi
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
    test    byte [example + field.flags], FIELD_REWRITE
    jz      .print
    invoke  [layout + format.rewrite], example, rsp
    mov     rsi, rsp
    mov     rdx, rax
.print:
    sub     budget, rdx
    invoke  bad_row_excerpt, &[output_stdout], rsi, rdx
    add     example, field_size
    dec     left
    jz      .done
    test    budget, budget
    jle     .done
    invoke  output_string, rdi, ", "
    jmp     .next_example
.done:
    restore
    ret
endproc

; listing_column: print the line about a column.
;   in: rdi = profile*, rsi = described*
proc listing_column
    save    column=rdi, file=rsi
    invoke  profile_name, file, [column + profile.number]
    pass    column, file, rax, rdx
    restore
    jmp     listing_named
endproc

; listing_named: the same with some name. A group of -e has the number 0.
;   in:    rdi = profile*; rsi = described*; rdx = the name; rcx = its size, or 0
proc listing_named
    save    column=rdi, file=rsi, name=rdx, size=rcx

    cmp     qword [column + profile.number], 0
    je      .unnumbered
    cmp     qword [column + profile.number], UNNUMBERED
    je      .unnumbered
    cmp     byte [file + layout.has_members], 0
    jne     .unnumbered
    invoke  format_unsigned, &[output_stdout], [column + profile.number], NUMBER_WIDTH
.has_number:
    mov     eax, [column + profile.kinds]
    lea_string rsi, "  text    "
    lea_string rcx, "  empty   "
    and     eax, ~KIND_MISSING
    cmovz   rsi, rcx
    lea_string rcx, "  number  "
    cmp     eax, KIND_NUMBER
    cmove   rsi, rcx
    call    output_string

    test    size, size
    jz      .examples
    lea_string rsi, "%Q: "
    lea_string rax, "%Q"
    cmp     qword [column + profile.example_count], 0
    cmove   rsi, rax
    invoke  format_print, &[output_stdout], rsi, name, size
.examples:
    invoke  listing_examples, column, file
    lea_string rsi, ""
    restore
    jmp     listing_line

.unnumbered:
    lea_string rsi, NUMBER_WIDTH dup ' '
    invoke  output_string, &[output_stdout], rsi
    jmp     .has_number
endproc

; listing_unnumbered: print the line about the column that has only a name, if any row has that.
;   in: rdi = described*, with its heading
proc listing_unnumbered
    save    file=rdi
    frame   profile_size
    cmp     byte [file + described.heading + heading.unnumbered], 0
    je      .done
    invoke  profile_unnumbered, file, rsp
    cmp     qword [rsp + profile.example_count], 0
    je      .done
    invoke  listing_column, rsp, file
.done:
    restore
    ret
endproc

; listing_print: print the table of the columns, and the command.
;   in: rdi = described*
proc listing_print
    save    file=rdi, number, count, column
    frame   choice_size

    invoke  heading_read, &[file + described.heading], &[file + lookahead.first], file
    mov     count, [file + described.columns]
    lea     column, [file + described.profiles]
    mov     qword [rsp + choice.key_merit], 0
    mov     qword [rsp + choice.value_merit], 0
    invoke  listing_line, rdi, `\ncolumn  kind    name and values`
    invoke  listing_unnumbered, file
    xor     number.d, number.d
.next_column:
    cmp     number, count
    je      .listed
    cmp     number.d, MOST_DESCRIBED
    je      .more
    inc     number.d
    invoke  listing_column, column, file
    invoke  command_consider, rsp, column
    add     column, profile_size
    jmp     .next_column
.more:
    invoke  listing_line, rdi, "and %u more", &[count - MOST_DESCRIBED]
.listed:
    invoke  matches_print, file, &[listing_named]
    invoke  listing_line, rdi, ""
    invoke  command_print, rsp, file
    lea     rdi, [file + described.heading]
    restore
    jmp     heading_release
endproc
