; Turning -k and -v into columns of the file at hand. Where that fails, the
; message lists the first row's fields, so that the next try succeeds.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "input/input.inc"
%include "1brc/parse/layout.inc"
%include "1brc/detect/lookahead.inc"
%include "1brc/parse/key.inc"
%include "1brc/plan/name.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/detect/detect.inc"
%include "1brc/parse/split.inc"

MOST_LISTED equ 100

; A walk over the fields of the first row.
struc walk
    .file:   resq 1     ; lookahead*
    .cursor: resq 1
    .limit:  resq 1
    .number: resq 1     ; of the field read last, from 1
    .field:  resb field_size
endstruc

variable columns_text, key_buffer_size

; columns_begin_walk: stand before the first field.
;   in: rdi = walk*, rsi = lookahead*
proc columns_begin_walk
    mov     [rdi + walk.file], rsi
    mov     rax, [rsi + lookahead.first + row.start]
    mov     [rdi + walk.cursor], rax
    mov     rax, [rsi + lookahead.first + row.end]
    mov     [rdi + walk.limit], rax
    mov     qword [rdi + walk.number], 0
    ret
endproc

; columns_next: read the next field as a name.
;   in:  rdi = walk*
;   out: rax = its text without the blanks around it, or 0 after the last; rdx = its size
proc columns_next
    alias   state, rbx
    save    state

    mov     state, rdi
    xor     eax, eax
    mov     rdi, [state + walk.cursor]
    mov     rsi, [state + walk.limit]
    cmp     rdi, rsi
    ja      .done
    lea     rdx, [state + walk.field]
    mov     rcx, [state + walk.file]
    call    split_field
    inc     rax
    mov     [state + walk.cursor], rax
    inc     qword [state + walk.number]
    lea     rdi, [columns_text]
    lea     rsi, [state + walk.field]
    mov     edx, 1
    call    key_build
    mov     rdi, rax
    mov     rsi, rdx
    call    name_trim
.done:
    restore
    ret
endproc

; columns_refuse: print a message that lists the columns, and exit.
;   in: rdi = lookahead*, rsi = template, rdx = column* for its %Q
proc columns_refuse
    alias   file,     rbx
    alias   template, rbp
    alias   asked,    r12
    frame   walk_size

    mov     file, rdi
    mov     template, rsi
    mov     asked, rdx
    mov     rdi, file
    mov     rsi, [file + layout.first_line]
    call    bad_row_begin
    mov     rsi, template
    mov     rdx, [asked + column.name]
    mov     rcx, [asked + column.name_size]
    call    format_print

    mov     rdi, rsp
    mov     rsi, file
    call    columns_begin_walk
    lea_string template, "; the columns are %u "
.next_column:
    mov     rdi, rsp
    call    columns_next
    push    rax
    push    rdx
    lea     rdi, [output_stderr]
    mov     rsi, template
    mov     rdx, [rsp + 16 + walk.number]
    call    format_print
    pop     rdx
    pop     rsi
    call    bad_row_excerpt
    lea_string template, ", %u "
    mov     rdx, [file + lookahead.first + row.width]
    sub     rdx, [rsp + walk.number]
    jbe     .listed
    cmp     qword [rsp + walk.number], MOST_LISTED
    jb      .next_column
    lea_string rsi, " and %u more"
    call    format_print
.listed:
    lea_string rsi, " (if this line is a title, --skip=%u drops it)"
    mov     rdx, [file + layout.first_line]
    call    format_print
    call    error_end
    call    error_exit
endproc

; columns_find_name: find the one field of the header that has a name.
;   in:    rdi = lookahead*, rsi = column*
;   out:   rax = its number from 1
;   fails: with a message, if none or several have
proc columns_find_name
    alias   file,   rbx
    alias   asked,  rbp
    alias   number, r12
    save    file, asked, number
    frame   walk_size

    mov     file, rdi
    mov     asked, rsi
    xor     number.d, number.d
    mov     rdi, rsp
    mov     rsi, file
    call    columns_begin_walk
.next_field:
    mov     rdi, rsp
    call    columns_next
    test    rax, rax
    jz      .walked
    mov     rdi, rax
    mov     rsi, rdx
    mov     rdx, [asked + column.name]
    mov     rcx, [asked + column.name_size]
    call    name_matches
    test    eax, eax
    jz      .next_field
    lea_string rsi, "several columns are named '%Q', so give a number"
    test    number, number
    jnz     .refuse
    mov     number, [rsp + walk.number]
    jmp     .next_field
.walked:
    lea_string rsi, "no column '%Q'"
    mov     rax, number
    test    rax, rax
    jz      .refuse
    restore
    ret

.refuse:
    mov     rdi, file
    mov     rdx, asked
    call    columns_refuse
endproc

; columns_find: find a column that was asked for.
;   in:    rdi = lookahead*, rsi = column*
;   out:   rax = its number from 1
;   fails: with a message, if there is no such column
proc columns_find
    alias   file,  rdi
    alias   asked, rsi

    mov     rax, [asked + column.number]
    test    rax, rax
    jz      .by_name
    cmp     rax, [file + lookahead.first + row.fields]
    ja      .beyond
.done:
    ret

.beyond:
    cmp     qword [asked + column.name], 0
    je      .default_value
    ; Lines of a log may have more fields than the first.
    cmp     qword [file + layout.delimiter], DELIMITER_BLANKS
    jne     .by_name
    cmp     byte [the_plan + plan.header], 0
    jne     .by_name
    cmp     rax, INPUT_MAX_LINE
    jbe     .done
    ; In a header, a number may be a name, such as a year.
.by_name:
    cmp     qword [file + layout.delimiter], DELIMITER_NONE
    jne     .search
    cmp     qword [the_plan + plan.key_count], 0
    jne     .one_column
.search:
    cmp     byte [the_plan + plan.header], 0
    jne     columns_find_name
    mov     rdx, asked
    lea_string rsi, "no column %Q"
    jmp     columns_refuse

    ; With no key, a lone column can only be the value.
.default_value:
    mov     eax, 1
    cmp     qword [the_plan + plan.key_count], 0
    je      .done
.one_column:
    mov     esi, PROBLEM_ONE_COLUMN
    jmp     lookahead_refuse
endproc

; columns_choose: pick the value and key columns.
;   in:    rdi = lookahead*
;   fails: with a message, if one is not there or the value would be a guess
proc columns_choose
    alias   file,  rbx
    alias   slot,  rbp
    save    file, slot

    mov     qword [the_plan + plan.first_key], 1
    mov     file, rdi
    lea     rdx, [the_plan + plan.columns + SLOT_VALUE * column_size]
    cmp     qword [rdx + column.name], 0
    jne     .value_known
    lea_string rsi, "choose the value column with -v, and the key with -k"
    cmp     qword [file + lookahead.first + row.width], 2
    ja      .refuse
.value_known:
    mov     slot, [the_plan + plan.key_count]
.next_slot:
    mov     rdi, file
    imul    eax, slot.d, column_size
    lea     rsi, [the_plan + plan.columns]
    add     rsi, rax
    call    columns_find
    dec     rax
    imul    ecx, slot.d, binding_size
    lea     rdx, [file + layout.bindings]
    mov     [rdx + rcx + binding.position], rax
    dec     slot
    jns     .next_slot
    restore
    ret

.refuse:
    call    columns_refuse
endproc
