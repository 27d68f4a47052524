; Binding the plan's slots to the fields of a file. Where that fails, the message
; lists the first row's fields, so that the next try succeeds.
;
; The first file with a row also fixes the plan's slots. No other file is
; recognised before it is done.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/text.inc"
%include "1brc/plan/figures.inc"
%include "1brc/plan/interpret.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/parse/log.inc"
%include "1brc/detect/columns.inc"
%include "1brc/detect/heading.inc"
%include "1brc/detect/lookahead.inc"

; A first row while columns are looked up in it.
struc search
    .held:    resb held_heading_size
    .file:    resq 1    ; lookahead*
    .width:   resq 1    ; its fields, less the empty ones at the end
    .has_all: resq 1    ; 0 once a name was not found
endstruc

; columns_begin: read a first row.
;   in: rdi = search*, rsi = row*, rdx = lookahead*
proc columns_begin
    mov     [rdi + search.file], rdx
    mov     qword [rdi + search.has_all], 1
    mov     rax, [rsi + row.width]
    mov     ecx, LOG_COLUMNS
    cmp     byte [rdx + layout.log], 0
    cmovne  rax, rcx
    mov     [rdi + search.width], rax
    jmp     heading_read
endproc

; columns_has_names: tell whether a row could be the header that the question needs.
;   in:  rdi = lookahead*, rsi = row*
;   out: eax = 1 if it holds every column that was asked for by name, else 0
proc columns_has_names
    frame   search_size

    invoke  columns_begin, rsp, rsi, rdi
    invoke  interpret_visit, rsp, &[columns_seek_name]
    invoke  heading_release, rsp
    mov     rax, [rsp + search.has_all]
    restore
    ret
endproc

; columns_seek_name: clear search.has_all if a column is a name that no field has.
;   in: rdi = column*, rsi = search*
proc columns_seek_name
    save    asked=rdi, state=rsi

    cmp     qword [asked + column.number], 0
    jne     .done
    call    column_is_literal
    test    eax, eax
    jnz     .done
    invoke  column_locate, asked, state
    cmp     edx, LOCATED_NOWHERE
    jne     .done
    mov     qword [state + search.has_all], 0
.done:
    restore
    ret
endproc

; columns_choose: bind each slot to a field, and finish the layout.
;   in:    rdi = lookahead*, rsi = the first row*
;   fails: with a message, if a column is not there or the value would be a guess
proc columns_choose
    save    file=rdi, asked, target, left
    frame   search_size

    invoke  columns_begin, rsp, rsi, rdi
    invoke  slots_choose, rsp
    ; A column of -v that no figure uses has no slot, but must be there too.
    invoke  interpret_visit, rsp, &[columns_check]

    lea     asked, [the_plan + plan.columns]
    lea     target, [file + layout.bindings]
    mov     left, [the_plan + plan.slot_count]
.next_slot:
    dec     left
    js      .bound
    invoke  columns_find, asked, rsp
    cqo
    not     rdx
    add     rax, rdx                    ; from 0, but -1 stays -1
    mov     [target + binding.position], rax
    mov     rax, [asked + column.from]
    mov     [target + binding.from], rax
    mov     rax, [asked + column.to]
    mov     [target + binding.to], rax
    add     asked, column_size
    add     target, binding_size
    jmp     .next_slot

.bound:
    invoke  heading_release, rsp
    mov     rdi, file
    restore
    jmp     layout_finish
endproc

; columns_check: make sure that a typed column is there. If it was found by its
; name, the row is a header; that is said aloud where the name looks like a number.
;   in:    rdi = column*, rsi = search*
;   fails: with a message
proc columns_check
    save    asked=rdi, state=rsi, file

    mov     file, [state + search.file]
    call    columns_find
    cmp     qword [asked + column.number], 0
    jne     .done
    cmp     byte [file + layout.log], 0
    jne     .done
    mov     byte [file + layout.has_header], 1
    cmp     byte [state + heading.has_names], 0
    jne     .done

    mov     byte [state + heading.has_names], 1
    mov     byte [state + heading.is_ragged], 0
    lea_string rdi, "%q: taking line %u as a header, since a column is named '%Q' ", \
                    "(-H says so without this notice; --no-header reads the line as data)"
    invoke  error_print, rdi, [file + layout.name], [file + layout.first_line], \
            [asked + column.name], [asked + column.name_size]
.done:
    restore
    ret
endproc

; columns_find: find a column's field.
;   in:    rdi = column*, rsi = search*
;   out:   rax = its number from 1, or from -1 at the end
;   fails: with a message
proc columns_find
    save    asked=rdi, state=rsi

    cmp     qword [asked + column.name], 0
    je      .default
    call    column_locate
    cmp     edx, LOCATED_TWICE
    jbe     .not_found
.done:
    restore
    ret

    ; The key is the first column. The value is the second, if there is no third.
.default:
    mov     rax, [asked + column.number]
    cmp     rax, 1
    je      .done
    lea_string rsi, "choose the value column with -v, and the key with -k, ", \
                    "or count rows with -a count"
    cmp     qword [state + search.width], 2
    ja      .refuse
    cmp     rax, [state + heading.count]
    jbe     .done
    ; With no key, a lone column can only be the value.
    dec     eax
    cmp     qword [the_plan + plan.key_count], 0
    je      .done
.one_column:
    invoke  lookahead_refuse, [state + search.file], PROBLEM_ONE_COLUMN

.not_found:
    lea_string rsi, "several columns are named '%Q', so give a number"
    je      .refuse
    lea_string rsi, "no column '%Q'"
    cmp     byte [state + heading.has_names], 0
    jne     .have_template
    lea_string rsi, "no column %Q"
    cmp     qword [asked + column.number], 0
    jne     .have_template
    lea_string rsi, "no column '%Q', since under --no-header columns have only numbers"
.have_template:
    ; A key and a value are not both in a row of one field: the delimiter is the likely fault.
    cmp     qword [the_plan + plan.first_key], 0
    je      .refuse
    mov     rax, [state + search.file]
    cmp     qword [rax + layout.delimiter], DELIMITER_NONE
    jne     .refuse
    cmp     qword [the_plan + plan.key_count], 0
    jne     .one_column
.refuse:
    invoke  columns_refuse, state, rsi, asked
endproc

; columns_refuse: print a message that lists the columns, and exit.
;   in: rdi = search*, rsi = template, rdx = column* for its %Q
proc columns_refuse
    alias   state,    rbx
    alias   template, rbp
    alias   asked,    r12
    alias   file,     r13
    alias   message,  r14

    mov     state, rdi
    mov     template, rsi
    mov     asked, rdx
    mov     file, [state + search.file]
    invoke  bad_row_begin, file, [file + layout.first_line]
    mov     message, rdi
    invoke  format_print, rdi, template, [asked + column.name], [asked + column.base_size]
    invoke  heading_list, rdi, state, [state + search.width]

    invoke  text_find, [asked + column.name], [asked + column.base_size], ':'
    cmp     rax, rsi
    lea_string rsi, " (a part of a column is COL:FROM-TO, with characters counted from 1)"
    jne     .advise
    lea_string rsi, " (if this line is a title, --skip=%u drops it)"
    cmp     byte [file + layout.log], 0
    jne     .end
.advise:
    invoke  format_print, message, rsi, [file + layout.first_line]
.end:
    call    error_end
    call    error_exit
endproc

; columns_strict: bind the challenge's name and value, and complete the plan.
;   in: rdi = lookahead*
proc columns_strict
    push    rdi
    call    plan_complete
    pop     rdi
    mov     qword [rdi + layout.bindings + binding.position], 1
    mov     qword [rdi + layout.bindings + binding_size + binding.position], 0
    jmp     layout_finish
endproc
