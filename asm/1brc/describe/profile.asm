; What the preview shows of a column. Its fields come through a slot, as they do in a run,
; so every dialect is read alike.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/plan/name.inc"
%include "1brc/parse/number.inc"
%include "1brc/describe/describe.inc"

; profile_add_example: keep a field if it is among the first different ones.
;   in: rdi = profile*, rsi = field*
proc profile_add_example
    save    column=rdi, found=rsi, index, example

    xor     index.d, index.d
    lea     example, [column + profile.examples]
.next_example:
    cmp     index, [column + profile.example_count]
    je      .new
    mov     rdi, [example + field.start]
    mov     rsi, [example + field.end]
    sub     rsi, rdi
    mov     rdx, [found + field.start]
    mov     rcx, [found + field.end]
    sub     rcx, rdx
    call    text_compare
    je      .again
    inc     index.d
    add     example, field_size
    jmp     .next_example
.new:
    cmp     index.d, MOST_EXAMPLES
    je      .done
    inc     qword [column + profile.example_count]
    mov     rdi, example
    mov     rsi, found
    mov     ecx, field_size
    rep movsb
.done:
    restore
    ret

.again:
    mov     byte [column + profile.repeats], 1
    jmp     .done
endproc

; profile_column: look at a column in each row of the preview that fits.
;   in: rdi = profile*, rsi = lookahead*, at its first row; rdx = the column's number
proc profile_column
    save    column=rdi, file=rsi, found
    frame   preview_size

    xor     eax, eax
    mov     ecx, profile_size
    rep stosb
    mov     [column + profile.number], rdx
    dec     rdx
    mov     [file + layout.bindings + binding.position], rdx
    mov     qword [the_plan + plan.slot_count], 1
    invoke  layout_finish, file

    mov     rdi, rsp
    mov     rsi, file
    mov     rdx, [file + lookahead.cursor]
    cmp     byte [file + layout.has_header], 0
    cmovne  rdx, [file + lookahead.first + row.next]
    invoke  preview_begin, rdi, rsi, rdx, ALL_ROWS
    lea     found, [rsp + preview.row + row.slots]
.next_row:
    invoke  preview_next_row, rsp
    test    eax, eax
    jz      .done
    cmp     qword [rsp + preview.problem], 0
    jne     .next_row
    invoke  kind_of, [found + field.start], [found + field.end], file
    or      [column + profile.kinds], eax
    cmp     eax, KIND_MISSING
    je      .next_row
    cmp     eax, KIND_NUMBER
    jne     .example
    invoke  number_parse, [found + field.start], [found + field.end], file
    test    ecx, ecx
    jnz     .doubtful
    or      [column + profile.remarks], r8
.example:
    invoke  profile_add_example, column, found
    jmp     .next_row
.done:
    restore
    ret

.doubtful:
    mov     byte [column + profile.is_doubtful], 1
    jmp     .example
endproc

; profile_name: give a column's name, less the blanks around it.
;   in:  rdi = described*, rsi = the column's number
;   out: rax = the name, rdx = its size, or 0 if it has none
proc profile_name
    xor     edx, edx
    mov     al, [rdi + layout.log]
    or      al, [rdi + layout.has_header]
    jnz     .has_names
    ret

.has_names:
    add     rdi, described.heading
    call    heading_cell
    pass    rax, rdx
    jmp     name_trim
endproc
