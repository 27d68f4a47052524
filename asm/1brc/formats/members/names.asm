; The names of a file's members. Any row may bring a new one, so a column is bound by its path
; alone. The first rows' names serve --describe, the reading of the question, and messages.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/text.inc"
%include "1brc/plan/rivals.inc"
%include "1brc/plan/title.inc"
%include "1brc/row/absent.inc"
%include "1brc/preview/preview.inc"
%include "1brc/formats/members/members.inc"

; The rows whose names a run looks at.
FIRST_ROWS equ 256

struc listing
    .walk:    resb walk_size
    .take:    resq 1        ; (name, size, layout*)
    .preview: resb preview_size
endstruc

; members_open: begin the layout. Only the first file's names can tell how the question is meant.
; Those of a later one are listed if its first row will not fit the preview that is kept.
;   in:    as format.open
proc members_open
    save    file=rdi
    invoke  layout_begin, rdi, ' '
    mov     eax, 1
    mov     [file + layout.has_own_names], al
    mov     [file + layout.has_members], al
    mov     [file + layout.is_ragged], al
    mov     [file + layout.ends_at_nul], al
    mov     [file + notation.has_null], al
    mov     [file + notation.names_na], al
    lea_string rax, ""
    mov     [file + layout.members + cell.text], rax
    mov     qword [file + layout.members + cell.size], 0
    mov     [file + layout.members + NO_PATH * cell_size + cell.text], rax
    mov     qword [file + layout.members + NO_PATH * cell_size + cell.size], 0
    invoke  lookahead_line, file
    sub     rsi, rdi
    cmp     rsi, PREVIEW_SIZE
    jae     .list
    cmp     qword [the_plan + plan.figure_count], 0
    jne     .done
.list:
    invoke  preview_prepare, file, rsi
    invoke  members_list, file, FIRST_ROWS, &[members_keep]
.done:
    restore
    ret
endproc

; members_settle: give an empty path to the picks that are no members, such as the whole line.
;   in:    as format.settle
proc members_settle
    mov     rcx, [rdi + layout.pick_count]
.next_pick:
    dec     rcx
    js      .done
    element rax, picks, term, rcx
    cmp     qword [rax + term.number], WHOLE_LINE
    jne     .next_pick
    mov     qword [rdi + layout.positions + rcx * 8], NO_PATH
    jmp     .next_pick
.done:
    ret
endproc

; members_review: for --describe, list the names of all the preview.
;   in:    as format.review
proc members_review
    save    file=rdi
    invoke  members_list, file, ALL_ROWS, &[members_keep]
    mov     rax, [file + layout.width]
    mov     [file + lookahead.first + row.width], rax
    xor     eax, eax
    restore
    ret
endproc

; members_names: give the names that are known so far.
;   in:    as format.names
proc members_names
    lea     rax, [rdx + layout.members]
    mov     [rdi + heading.cells], rax
    mov     rax, [rdx + layout.member_count]
    mov     [rdi + heading.count], rax
    mov     byte [rdi + heading.has_names], 1
    mov     byte [rdi + heading.is_data], 0
    mov     byte [rdi + heading.is_ragged], 0
    mov     byte [rdi + heading.is_open], 1
    ret
endproc

; members_list: hand the names in some rows of the preview to a routine.
;   in:    rdi = lookahead*; rsi = the most rows; rdx = listing.take
proc members_list
    frame   listing_size
    mov     [rsp + walk.layout], rdi
    mov     [rsp + listing.take], rdx
    mov     rcx, rsi
    mov     rsi, rdi
    invoke  preview_begin, &[rsp + listing.preview], rsi, [rsi + lookahead.cursor], rcx
    invoke  preview_walk, rdi, &[members_list_row], rsp
    restore
    ret
endproc

; members_list_row: do so for a row that is not bad.
;   in:    rdi = preview*; rsi = listing*
;   out:   eax = 0
proc members_list_row
    cmp     qword [rdi + preview.problem], 0
    jne     .done
    xchg    rdi, rsi
    mov     rcx, [rdi + walk.layout]
    invoke  walk_line, rdi, [rsi + preview.row + row.start], [rsi + preview.row + row.end], \
            [rcx + format.walk], &[members_list_name]
.done:
    xor     eax, eax
    ret
endproc

; members_list_name: do so for a member that holds no others. An array's first element stands for all.
;   in:    as walk.visit, of a listing*
proc members_list_name
    and     ecx, FIELD_PARENT
    or      rcx, [rdi + walk.later]
    jnz     .done
    mov     rax, [rdi + listing.take]
    pass    &[rdi + walk.path], [rdi + walk.size], [rdi + walk.layout]
    test    rsi, rsi
    jz      .done
    jmp     rax
.done:
    ret
endproc

; members_keep: add a name to a layout's, if it is new and there is room.
;   in:    as listing.take
;   fails: with a message, without memory
proc members_keep
    save    layout=rdx
    mov     rcx, [layout + layout.member_count]
    cmp     rcx, MOST_MEMBERS
    jae     .done
    invoke  absent_list_name, rdi, rsi, &[layout + layout.members], rcx
    add     [layout + layout.member_count], rax
    add     [layout + layout.width], rax
.done:
    restore
    ret
endproc

; members_offer_names: keep the names of the first rows for a message.
;   in:    rdi = lookahead*, whose file has been read
;   fails: with a message, without memory
proc members_offer_names
    save    file=rdi, name, left
    call    keep_recall
    invoke  members_list, file, FIRST_ROWS, &[absent_offer]
    mov     rax, [file + lookahead.first + row.end]
    sub     rax, [file + lookahead.first + row.start]
    cmp     rax, PREVIEW_SIZE
    jb      .done
    lea     name, [file + layout.members]
    mov     left, [file + layout.width]
.next_name:
    dec     left
    js      .done
    invoke  absent_offer, [name + cell.text], [name + cell.size]
    add     name, cell_size
    jmp     .next_name
.done:
    restore
    ret
endproc

; members_report: note which members the rows so far have had. While one is lacking, the names
; that they do have are kept for the message.
;   in:    as format.report
;   fails: with a message, if the run ends at a missing value that may be a misspelled name, or
;          if a row has had a rival
proc members_report
    save    file=rdi, stop=rsi, pick, has_all
    mov     rdi, [file + layout.pick_count]
    lea     rax, [members_found]
.next_rival:
    dec     rdi
    cmp     rdi, [the_plan + plan.first_rival]
    jl      .no_rival
    cmp     byte [rax + rdi], 0
    je      .next_rival
    call    rivals_refuse
.no_rival:
    cmp     qword [stop + finding.problem], PROBLEM_MISSING
    jne     .note
    mov     rax, [stop + finding.pick]
    cmp     qword [file + layout.positions + rax * 8], NO_PATH
    je      .note
    invoke  members_explain_missing, file, stop
.note:
    cmp     byte [the_plan + plan.as_is], 0
    jne     .done
    mov     has_all.d, 1
    mov     pick, [the_plan + plan.first_rival]
.next_pick:
    dec     pick
    js      .done
    cmp     qword [file + layout.positions + pick * 8], NO_PATH
    je      .next_pick
    ; Splitting the first rows finds their members too, though they may lie outside --range.
    lea     rax, [members_found]
    cmp     byte [rax + pick], 0
    jne     .is_known
    btr     has_all.d, 0
    jnc     .is_known
    invoke  members_offer_names, file
.is_known:
    lea     rax, [members_found]
    path_of rcx, file, pick
    invoke  absent_note, [rcx + cell.text], [rcx + cell.size], byte [rax + pick]
    jmp     .next_pick
.done:
    restore
    ret
endproc

; members_explain_missing: end the run at a missing value, if no row of the preview has its member.
;   in:    rdi = lookahead*; rsi = finding*
;   fails: with a message, if so
proc members_explain_missing
    save    file=rdi, stop=rsi
    frame   preview_size
    call    keep_recall
    invoke  preview_begin, rsp, file, [file + lookahead.cursor], ALL_ROWS
    invoke  preview_walk, rsp, &[members_row_has], [stop + finding.pick]
    test    eax, eax
    jz      .refuse
    restore
    ret

.refuse:
    invoke  members_offer_names, file
    invoke  bad_row_begin, file, [stop + finding.line]
    mov     rax, [stop + finding.pick]
    path_of rax, file, rax
    invoke  format_print, rdi, "missing value: the first rows have no member '%Q'", \
            [rax + cell.text], [rax + cell.size]
    call    absent_list
    invoke  format_print, rdi, " (--skip-missing skips such rows)"
    call    error_end
    call    error_exit
endproc

; members_row_has: tell whether a row has a pick's member.
;   in:    rdi = preview*; rsi = the pick
;   out:   eax = 0 if not
proc members_row_has
    xor     eax, eax
    cmp     [rdi + preview.problem], rax
    jne     .done
    imul    esi, field_size
    mov     eax, [rdi + preview.row + row.picks + rsi + field.flags]
    and     eax, FIELD_PRESENT
.done:
    ret
endproc
