; Binding the plan's picks to the fields of a file. Where that fails, the message
; lists the first row's fields, so that the next try succeeds.
;
; The first file with a row also fixes the plan's picks. No other file is
; recognised before it is done.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/text.inc"
%include "1brc/plan/figures.inc"
%include "1brc/plan/formula.inc"
%include "1brc/plan/groups.inc"
%include "1brc/plan/interpret.inc"
%include "1brc/row/advice.inc"
%include "1brc/row/bad_row.inc"
%include "1brc/preview/heading.inc"
%include "1brc/preview/preview.inc"
%include "1brc/detect/columns.inc"
%include "1brc/detect/detect.inc"

%define ONE_COLUMN_ADVICE "-t names the delimiter; --skip=N drops title lines, ", \
                          "and --comment=CHAR comments"

; A first row while columns are looked up in it.
struc search
    .held:    resb held_heading_size
    .file:    resq 1    ; lookahead*
endstruc

; columns_choose: bind each pick to a field, and finish the layout.
;   in:    rdi = lookahead*, rsi = the first row*
;   fails: with a message, if a column is not there or the value would be a guess
proc columns_choose
    save    file=rdi, asked, target, left
    frame   search_size

    mov     [rsp + search.file], file
    invoke  heading_read, rsp, rsi, rdi
    invoke  columns_lack_value, file, rsp
    mov     [rsp + heading.lacks_value], al
    invoke  uses_choose, rsp
    ; A column of -v that no figure uses has no pick, but must be there too.
    invoke  interpret_visit, rsp, &[columns_check]

    lea     asked, [the_plan + plan.picks]
    lea     target, [file + layout.positions]
    mov     left, [the_plan + plan.pick_count]
    mov     [file + layout.pick_count], left
.next_pick:
    dec     left
    js      .bound

    ; Only rows of members are watched for a rival. In a table, any field will do for its pick.
    mov     qword [target], 0
    mov     rax, [file + layout.pick_count]
    sub     rax, left
    cmp     rax, [the_plan + plan.first_rival]
    seta    al
    cmp     al, [rsp + heading.is_open]
    ja      .advance
    invoke  columns_find, asked, rsp
    cqo
    not     rdx
    add     rax, rdx                    ; from 0, but -1 stays -1
    mov     [target], rax
    cmp     rax, WHOLE_LINE - 1
    jne     .advance
    cmp     qword [asked + term.group], 0
    jne     .group
    mov     rsi, [file + layout.pick_count]
    sub     rsi, left
    invoke  whole_line_bind, file, &[rsi - 1]
.advance:
    add     asked, term_size
    add     target, 8
    jmp     .next_pick

    ; The format fills it with the first column, which a step replaces.
.group:
    mov     qword [target], 0
    mov     byte [file + layout.has_groups], 1
    jmp     .advance

.bound:
    invoke  heading_release, rsp
    mov     rdi, file
    restore
    jmp     layout_finish
endproc

; columns_lack_value: tell whether a file has no default value column. It has one as the second
; of two columns, or as its only one if there is no key, unless its format names the columns.
;   in:    rdi = lookahead*, rsi = heading*
;   out:   al = 1 or 0
proc columns_lack_value
    cmp     qword [rsi + heading.count], 2
    setb    al
    cmp     qword [the_plan + plan.key_count], 0
    setne   cl
    and     al, cl
    cmp     qword [rdi + layout.width], 2
    seta    cl
    or      al, cl
    or      al, [rdi + layout.has_own_names]
    ret
endproc

; columns_check: make sure that a typed column is there. If it was found by its
; name, the row is a header; that is said aloud where the name looks like a number.
;   in:    rdi = term*, rsi = search*
;   fails: with a message
proc columns_check
    save    asked=rdi, state=rsi, file

    mov     file, [state + search.file]
    cmp     byte [state + heading.is_open], 0
    jne     .done
    call    columns_find
    cmp     qword [asked + term.number], 0
    jne     .done
    cmp     byte [file + layout.has_own_names], 0
    jne     .done
    mov     byte [file + layout.has_header], 1
    cmp     byte [state + heading.has_names], 0
    jne     .done

    mov     byte [state + heading.has_names], 1
    mov     byte [state + heading.is_ragged], 0
    lea_string rdi, "%q: taking line %u as a header, since a column is named '%Q' ", \
                    "(-H says so without this notice; --no-header reads the line as data)"
    invoke  error_print, rdi, [file + layout.name], [file + layout.first_line], \
            [asked + term.name], [asked + term.name_size]
.done:
    restore
    ret
endproc

; columns_find: find a column's field.
;   in:    rdi = term*, rsi = search*
;   out:   rax = its number from 1, or from -1 at the end
;   fails: with a message
proc columns_find
    save    asked=rdi, state=rsi

    cmp     qword [asked + term.name], 0
    je      .default
    call    term_locate
    cmp     edx, LOCATED_TWICE
    jbe     .not_found
.done:
    restore
    ret

    ; The key is the first column. The value is the second, if there is no third.
.default:
    lea_string rsi, "members have no order, so name the key with -k, or give -k none, and any value with -v"
    cmp     byte [state + heading.is_open], 0
    jne     .refuse
    mov     rax, [asked + term.number]
    cmp     rax, 1
    je      .done
    lea_string rsi, "choose the value column with -v, and the key with -k, ", \
                    "or count rows with -a count"
    mov     rcx, [state + search.file]
    cmp     qword [rcx + layout.width], 2
    ja      .refuse
    cmp     rax, [state + heading.count]
    jbe     .done
    ; With no key, a lone column can only be the value.
    dec     eax
    cmp     qword [the_plan + plan.key_count], 0
    je      .done
.one_column:
    invoke  columns_seek_member, [state + search.file], asked
    lea_string rsi, "no column '%Q'"
    test    rax, rax
    jnz     .refuse
    invoke  columns_are_words, [state + search.file]
    lea_string rsi, "the first row has only one column"
    jb      .refuse
    invoke  lookahead_refuse, [state + search.file], PROBLEM_ONE_COLUMN

.not_found:
    lea_string rsi, "several columns are named '%Q', so give a number"
    je      .refuse
    cmp     byte [state + heading.is_open], 0
    jne     .new_member
    lea_string rsi, "no column '%Q'"
    cmp     byte [state + heading.has_names], 0
    jne     .have_template
    lea_string rsi, "no column %Q"
    cmp     qword [asked + term.number], 0
    jne     .have_template
    lea_string rsi, "no column '%Q', since under --no-header columns have only numbers"
.have_template:
    ; A key and a value are not both in a row of one field: the delimiter is the likely fault.
    cmp     qword [the_plan + plan.number_count], 0
    je      .refuse
    cmp     qword [the_plan + plan.extraction_count], 0
    jne     .refuse
    mov     rax, [state + search.file]
    cmp     qword [rax + layout.delimiter], DELIMITER_NONE
    jne     .refuse
    cmp     qword [the_plan + plan.key_count], 0
    jne     .one_column
.refuse:
    invoke  columns_refuse, state, rsi, asked

    ; A later row may have it.
.new_member:
    mov     rdx, [state + search.file]
    imul    rcx, [rdx + layout.member_count], cell_size
    mov     rax, [asked + term.name]
    mov     [rdx + layout.members + rcx + cell.text], rax
    mov     rax, [asked + term.base_size]
    mov     [rdx + layout.members + rcx + cell.size], rax
    inc     qword [rdx + layout.member_count]
    inc     qword [state + heading.count]
    mov     rax, [state + heading.count]
    jmp     .done
endproc

; columns_are_words: tell whether the first row is like a log's in no known format: it has spaces,
; and no delimiter. Nor is a comma one in a line like "2026-01-31 10:00:01,250 INFO up".
;   in:  rdi = lookahead*
;   out: the carry flag, set if so
proc columns_are_words
    save    start, limit
    mov     start, [rdi + lookahead.first + row.start]
    mov     limit, [rdi + lookahead.first + row.end]
    cmp     qword [rdi + layout.delimiter], DELIMITER_NONE
    je      .seek_space
    cmp     qword [rdi + lookahead.delimiter], DELIMITER_UNKNOWN
    jne     .no
    mov     rsi, limit
    sub     rsi, start
    invoke  text_find, start, rsi, ','
    cmp     rax, rsi
    je      .no
    cmp     rax, 3
    jb      .no
    cmp     byte [start + rax - 3], ':'
    jne     .no
    ; A space or a bracket ends the milliseconds.
    lea     start, [start + rax + 4]
    cmp     start, limit
    jae     .no
    cmp     byte [start], ' '
    je      .seek_space
    cmp     byte [start], ']'
    jne     .no
.seek_space:
    sub     limit, start
    invoke  text_find, start, limit, ' '
    cmp     rax, limit
    restore
    ret

.no:
    clc
    restore
    ret
endproc

; columns_are_title: tell whether the first row has one field, and starts with # or has an
; empty line soon below it.
;   in:  rdi = lookahead*
;   out: the zero flag, set if so
proc columns_are_title
    save    file=rdi, left
    cmp     qword [file + layout.width], 1
    jne     .done
    mov     rax, [file + lookahead.cursor]
    cmp     byte [rax], HEADER_MARKER
    je      .done
    mov     left.d, TITLE_LINES
.next_line:
    invoke  preview_next_line, file, rax
    cmp     rax, 1
    jb      .done
    cmp     byte [rax], LF
    je      .done
    cmp     byte [rax], CR
    je      .done
    dec     left.d
    jns     .next_line
.done:
    restore
    ret
endproc

; columns_seek_member: see whether a column's name stands as a member among other text: as JSON's
; near the file's start, or as logfmt's in the first row. Of a path, the last part will do.
;   in:  rdi = lookahead*, rsi = term*
;   out: rax = advice, or 0
proc columns_seek_member
    save    file=rdi, name, cursor, size, limit
    mov     cursor, [file + lookahead.cursor]
    lea     limit, [cursor + PREVIEW_SIZE]
    cmp     limit, [file + lookahead.limit]
    cmova   limit, [file + lookahead.limit]
    mov     name, [rsi + term.name]
    add     name, [rsi + term.base_size]
    xor     size.d, size.d
.longer:
    cmp     name, [rsi + term.name]
    je      .has_name
    cmp     byte [name - 1], '.'
    je      .has_name
    dec     name
    inc     size
    jmp     .longer
.has_name:
    test    size, size
    jz      .none
    cmp     byte [file + layout.has_members], 0
    jne     .none
    dec     cursor
.next_place:
    inc     cursor
    lea     rax, [cursor + size + 1]
    cmp     rax, limit
    jae     .none
    invoke  text_compare, cursor, size, name, size
    jne     .next_place
    cmp     cursor, [file + lookahead.cursor]
    je      .at_start
    cmp     byte [cursor - 1], ' '
    je      .after_space
    cmp     word [cursor + size], '":'
    je      .before_colon
    cmp     byte [cursor - 1], '.'
    je      .after_space
    jmp     .next_place
.before_colon:
    cmp     byte [cursor - 1], '.'
    je      .json
    cmp     byte [cursor - 1], QUOTE
    jne     .next_place
.json:
    lea_string rax, " (--from=json passes the text before a line's object, and --skip-bad other lines)"
    jmp     .done

    ; Without a blank, the line is more likely a=1,b=2, of which logfmt would make one pair.
.at_start:
    mov     rsi, [file + lookahead.first + row.end]
    sub     rsi, cursor
    jbe     .next_place
    invoke  text_find, cursor, rsi, ' '
    cmp     rax, rsi
    je      .next_place
.after_space:
    cmp     cursor, [file + lookahead.first + row.end]
    jae     .next_place
    cmp     byte [cursor + size], '='
    jne     .next_place
    lea_string rax, " (--from=logfmt reads name=value among other words)"
.done:
    restore
    ret
.none:
    xor     eax, eax
    jmp     .done
endproc

; columns_refuse: print a message that lists the columns, and exit.
;   in: rdi = search*, rsi = template, rdx = term* for its %Q
proc columns_refuse
    save    state=rdi, template=rsi, asked=rdx, file, message

    mov     file, [state + search.file]
    cmp     byte [file + layout.has_own_names], 0
    jne     .list
    cmp     qword [file + layout.delimiter], ','
    jne     .split
    invoke  json_refuse_if_seen, file
.split:
    invoke  columns_seek_member, file, asked
    test    rax, rax
    jnz     .list
    ; Where its quotes are at fault, those are not the row's columns.
    invoke  lookahead_split, file
    test    eax, eax
    jz      .list
    invoke  lookahead_refuse, file, eax
.list:
    invoke  bad_row_begin, file, [file + layout.first_line]
    mov     message, rdi
    invoke  format_print, rdi, template, [asked + term.name], [asked + term.base_size]
    invoke  heading_list, rdi, state, [file + layout.width]

    invoke  formula_advise, message, asked, state
    test    eax, eax
    jnz     .end
    invoke  text_find, [asked + term.name], [asked + term.base_size], ':'
    cmp     rax, rsi
    lea_string rsi, " (a part of a column is COL:FROM-TO, with characters counted from 1; ", \
                    "other suffixes are :lower, a bin like :bin100, a bucket like :5m in ", \
                    "s m h d w mo y, and a format of %%Y %%m %%d %%H %%M %%S %%u %%a %%b %%F)"
    jne     .advise
    invoke  columns_seek_member, file, asked
    mov     rsi, rax
    test    rax, rax
    jnz     .advise
    cmp     qword [the_plan + plan.extraction_count], 0
    jne     .list_groups
    invoke  columns_are_title, file
    lea_string rsi, " (", ONE_COLUMN_ADVICE, ")"
    je      .advise
    invoke  columns_are_words, file
    lea_string rsi, " (the line is in no known format; -t space cuts it at its blanks, ", \
                    "and -e REGEX takes the parts that a pattern matches)"
    jb      .advise
    cmp     byte [file + layout.has_own_names], 0
    jne     .end
    cmp     byte [file + layout.is_fixed], 0
    jne     .end
    lea_string rsi, " (", ONE_COLUMN_ADVICE, ")"
    cmp     qword [file + layout.delimiter], DELIMITER_NONE
    je      .advise
    invoke  refusal_most_are_bad, file, [file + lookahead.first + row.next], 0
    test    eax, eax
    jz      .end
    lea_string rsi, " (if this line is a title, --skip=%u drops it)"
.advise:
    invoke  format_print, message, rsi, [file + layout.first_line]
    jmp     .end
.list_groups:
    invoke  groups_advise, message
.end:
    jmp     error_end_fatal
endproc

; columns_strict: bind the challenge's name and value, and complete the plan.
;   in: rdi = lookahead*
proc columns_strict
    push    rdi
    call    plan_complete
    pop     rdi
    mov     qword [rdi + layout.pick_count], 2
    mov     qword [rdi + layout.positions], 1
    mov     qword [rdi + layout.positions + 8], 0
    jmp     layout_finish
endproc
