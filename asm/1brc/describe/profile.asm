; What the preview shows of the columns. Their fields come through picks, as they do in a run,
; so every format is read alike.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/value/number.inc"
%include "1brc/value/problem.inc"
%include "1brc/value/unit.inc"
%include "1brc/plan/name.inc"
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

; profile_add_field: add a field to its column's profile.
;   in:    rdi = profile*, rsi = field*, rdx = layout*
proc profile_add_field
    save    column=rdi, found=rsi, layout=rdx
    invoke  kind_of, [found + field.start], [found + field.end], layout
    cmp     eax, KIND_MISSING
    je      .missing
    cmp     eax, KIND_NUMBER
    jne     .maybe_unit
    invoke  number_parse, [found + field.start], [found + field.end], layout
    mov     r9d, UNIT_PLAIN
.number:
    or      byte [column + profile.kinds], KIND_NUMBER
    test    ecx, ecx
    jnz     .doubtful
    or      [column + profile.flags], r8
    test    r8d, NUMBER_DECIMALS
    setnz   cl
    or      rax, rdx
    or      rax, rcx
    jz      .example                    ; a bare 0 has any unit
    invoke  unit_compare, [column + profile.unit], r9
    cmp     ecx, UNIT_DECIDES
    ja      .doubtful
    jb      .example
    mov     [column + profile.unit], r9
.example:
    invoke  profile_add_example, column, found
.done:
    restore
    ret

.missing:
    or      [column + profile.kinds], eax
    jmp     .done
.maybe_unit:
    push    rax
    invoke  unit_parse, [found + field.start], [found + field.end], layout
    pop     rsi
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    jne     .number
    or      [column + profile.kinds], esi
    jmp     .example
.doubtful:
    mov     byte [column + profile.is_doubtful], 1
    jmp     .example
endproc

; profile_add_row: count a row, and add its picks to their profiles if it fits.
;   in:    rdi = preview*, rsi = the first pick's profile*
;   out:   eax = 0
proc profile_add_row
    save    found, column=rsi, file, left
    mov     file, [rdi + preview.file]
    inc     qword [file + described.rows]
    cmp     qword [rdi + preview.problem], 0
    jne     .bad
    lea     found, [rdi + preview.row + row.picks]
    mov     left, [file + layout.pick_count]
.next_pick:
    invoke  profile_add_field, column, found, file
    add     found, field_size
    add     column, profile_size
    dec     left
    jnz     .next_pick
.done:
    xor     eax, eax
    restore
    ret

.bad:
    inc     qword [file + described.bad_rows]
    jmp     .done
endproc

; profile_file: count the rows of the preview, and profile its columns, as many to a walk as
; there are picks.
;   in:    rdi = described*, at its data
proc profile_file
    alias   pick, rsi
    save    file=rdi, number, last, first
    mov     last, [file + lookahead.first + row.width]
    cmp     last, [file + layout.width]
    cmovb   last, [file + layout.width]
    mov     [file + described.columns], last
    mov     eax, MOST_DESCRIBED
    cmp     last, rax
    cmova   last, rax
    xor     number.d, number.d
.next_walk:
    imul    first, number, profile_size
    lea     first, [file + described.profiles + first]
    mov     rdi, first
    xor     pick.d, pick.d
.next_pick:
    mov     [file + layout.positions + pick * 8], number
    inc     pick
    inc     number
    xor     eax, eax
    mov     ecx, profile_size
    rep     stosb
    mov     [rdi - profile_size + profile.number], number
    cmp     number, last
    jae     .bound
    cmp     pick, MAX_PICKS
    jb      .next_pick
.bound:
    invoke  profile_walk, file, pick, first
    cmp     number, last
    jb      .next_walk
    restore
    ret
endproc

; profile_unnumbered: profile the column that has only a name.
;   in:    rdi = described*, at its data; rsi = profile*
proc profile_unnumbered
    mov     qword [rdi + layout.positions], UNNUMBERED - 1
    mov     r8, rdi
    mov     rdi, rsi
    xor     eax, eax
    mov     ecx, profile_size
    rep     stosb
    mov     qword [rsi + profile.number], UNNUMBERED
    pass    r8, 1, rsi
    jmp     profile_walk
endproc

; profile_walk: count the rows of the preview, and add them to some profiles.
;   in:    rdi = described*, with the picks' positions; rsi = their count; rdx = the first's profile*
proc profile_walk
    save    file=rdi, first=rdx
    frame   preview_size
    mov     [file + layout.pick_count], rsi
    mov     qword [file + described.rows], 0
    mov     qword [file + described.bad_rows], 0
    invoke  layout_finish, file
    invoke  preview_begin, rsp, file, [file + lookahead.cursor], ALL_ROWS
    invoke  preview_walk, rsp, &[profile_add_row], first
    restore
    ret
endproc

; profile_name: give a column's name, less the blanks around it.
;   in:  rdi = described*, rsi = the column's number
;   out: rax = the name, rdx = its size, or 0 if it has none
proc profile_name
    xor     edx, edx
    mov     al, [rdi + layout.has_own_names]
    or      al, [rdi + layout.has_header]
    jnz     .has_names
    ret

.has_names:
    add     rdi, described.heading
    call    heading_cell
    pass    rax, rdx
    jmp     name_trim
endproc
