; Shapes: laying out the states of an entry, and running a routine of each.
;
; Every state gets the next bytes below the entry, in the order of the subjects.
; Each shape lists its states as `parts`, so that a block of rows, or of entries
; to merge, runs one short loop after another.

%include "include/macros.inc"
%include "1brc/aggregate/define.inc"

%if STATES > SUBJECT_STATES
    %fatal raise SUBJECT_STATES
%endif

; One state of one column.
struc part
    .state:  resq 1     ; state*
    .offset: resq 1
    .add:    resq 1
    .merge:  resq 1
endstruc

; A shape, with what only this file needs.
struc full_shape
    .shape:         resb shape_size
    .parts_end:     resq 1
    .subject_parts: resq MAX_SUBJECTS * 2 ; each subject's first part, and the end of its parts
    .parts:         resb MAX_SUBJECTS * STATES * part_size
    .blank_room:    resb MAX_SUBJECTS * SUBJECT_ROOM
    .blank_end:
endstruc

variable shape_narrow, full_shape_size
variable shape_wide, full_shape_size
variable shape_bare, shape_size
variable shape_in_use, 8
variable figure_needs_preparing, 8

; shape_start: make both shapes empty.
;   in:    nothing
;   out:   nothing
proc shape_start
    %macro start_shape 2
        lea     rdi, [%1]
        mov     qword [rdi + shape.value_size], %2
        lea     rax, [rdi + full_shape.blank_end]
        mov     [rdi + shape.blank], rax
        lea     rax, [rdi + full_shape.parts]
        mov     [rdi + full_shape.parts_end], rax
    %endmacro
    start_shape shape_narrow, NARROW_SIZE
    start_shape shape_wide, WIDE_SIZE
    ret
endproc

; shape_add_subject: lay out a column's states in both shapes.
;   in:    rdi = the subject; rsi = a bit for each state
;   out:   nothing
proc shape_add_subject
    save    subject=rdi, needs=rsi

    invoke  shape_lay_out, &[shape_narrow], subject, needs, state.narrow
    pass    &[shape_wide], subject, needs, state.wide
    restore
    jmp     shape_lay_out
endproc

; shape_lay_out: lay out a column's states in one shape.
;   in:    rdi = shape*; rsi = the subject; rdx = a bit for each state;
;          rcx = state.narrow or state.wide
;   out:   nothing
proc shape_lay_out
    alias   next, r14                   ; part*
    alias   kept, rsi                   ; state*
    save    self=rdi, subject, needs=rdx, which=rcx, next

    imul    subject, rsi, 16
    mov     next, [self + full_shape.parts_end]
    mov     [self + full_shape.subject_parts + subject], next
    jmp     .check_end
.next_state:
    btr     needs, rdi
    call    aggregate_at
    lea     kept, [rax + aggregate.state]
    mov     [next + part.state], kept
    follow  rax, kept + state.prepare
    lea     rcx, [state_keep]
    cmp     rax, rcx
    setne   al
    or      [figure_needs_preparing], al

    lea     rcx, [kept + which]
    follow  rax, rcx + form.add
    mov     [next + part.add], rax
    cmp     edi, AGGREGATE_MAX
    jne     .has_adder
    imul    rax, subject, SUBJECT_STATES * 4 / 16
    invoke  shape_join_totals, rdi, rsi, &[self + shape.offsets + rax], rcx, next, which
.has_adder:
    follow  rax, rcx + form.merge
    mov     [next + part.merge], rax
    mov     edx, [rcx + form.size]
    add     [self + shape.size], rdx
    sub     [self + shape.blank], rdx
    mov     rax, [self + shape.size]
    neg     rax
    mov     [next + part.offset], rax
    imul    rcx, subject, SUBJECT_STATES * 4 / 16
    add     rcx, self
    mov     [rcx + shape.offsets + rdi * 4], eax

    mov     rdi, [self + shape.blank]
    follow  rax, kept + state.clear
    call    rax
    add     next, part_size
.check_end:
    bsf     rdi, needs
    jnz     .next_state
    mov     [self + full_shape.subject_parts + subject + 8], next
    mov     [self + full_shape.parts_end], next
    restore
    ret
endproc

; shape_join_totals: if a column's maximum follows its sum and minimum, make one loop add to all.
;   in:    rdx = the column's part of shape.offsets; r8 = the maximum's part*; r9 = state.narrow
;          or state.wide
;   keeps: all but rax and rdx
proc shape_join_totals
    cmp     dword [rdx + AGGREGATE_SUM * 4], 0
    je      .done
    cmp     dword [rdx + AGGREGATE_MIN * 4], 0
    je      .done
    lea     rax, [totals_add_narrow]
    lea     rdx, [totals_add_wide]
    cmp     r9, state.narrow
    cmovne  rax, rdx
    mov     [r8 - 2 * part_size + part.add], rax
    lea     rax, [state_keep]
    mov     [r8 - part_size + part.add], rax
    mov     [r8 + part.add], rax
.done:
    ret
endproc

; shape_add: add a block of rows to the states of a column.
;   in:    rdi = shape*; rsi = the subject; rdx = entry* of each row; rcx = their
;          values, none missing; r8 = their count, at least 1
;   out:   rax = the change in the bytes that the states hold outside the entries
proc shape_add
    save    next, last, entries=rdx, values=rcx, count=r8, held

    shl     rsi, 4
    mov     next, [rdi + full_shape.subject_parts + rsi]
    mov     last, [rdi + full_shape.subject_parts + rsi + 8]
    xor     held.d, held.d
    jmp     .check_end
.next_state:
    invoke  [next + part.add], entries, values, count, [next + part.offset]
    add     held, rax
    add     next, part_size
.check_end:
    cmp     next, last
    jb      .next_state
    mov     rax, held
    restore
    ret
endproc

; shape_add_summary: add rows that are already summed up to the first column,
; which keeps nothing but min, max, sum and count.
;   in:    rdi = shape*; rsi = entry*; rdx = totals* of at least one row
;   out:   nothing
proc shape_add_summary
    save    self=rdi, summary=rdx
    frame   WIDE_SIZE + 8               ; the value, and the entry* as a block of one row

    mov     [rsp + WIDE_SIZE], rsi
    mov     rax, [summary + totals.rows]
    add     [rsi + entry.rows], rax
    invoke  shape_add_total, self, AGGREGATE_MIN, [summary + totals.least], rsp
    invoke  shape_add_total, self, AGGREGATE_MAX, [summary + totals.most], rsp
    invoke  shape_add_total, self, AGGREGATE_SUM, [summary + totals.sum], rsp
    restore
    ret
endproc

; shape_add_total: add a narrow value to one state of the first column, if it is kept.
;   in:    rdi = shape*; rsi = the state's index; rdx = the value; rcx = WIDE_SIZE
;          free bytes, and after them the entry*
;   out:   nothing
proc shape_add_total
    alias   self,  r9
    alias   block, r10

    mov     self, rdi
    mov     block, rcx
    movsxd  rcx, dword [self + shape.offsets + rsi * 4]
    test    ecx, ecx
    jz      .done
    invoke  aggregate_at, rsi
    lea     r8, [rax + aggregate.state + state.narrow]
    mov     rax, rdx
    cmp     qword [self + shape.value_size], NARROW_SIZE
    je      .has_value
    add     r8, state.wide - state.narrow
    mov     rdx, WIDEN_FACTOR
    imul    rdx
.has_value:
    mov     [block], rax
    mov     [block + 8], rdx
    lea     rdi, [block + WIDE_SIZE]
    mov     rsi, block
    mov     edx, 1
    follow  rax, r8 + form.add
    jmp     rax
.done:
    ret
endproc

; shape_merge: add entries to others, with their rows and all their states.
;   in:    rdi = shape*; rsi = the entries that grow; rdx = those to add, which are
;          used up; rcx = their count
;   out:   nothing
proc shape_merge
    save    next, last, intos=rsi, froms=rdx, count=rcx

    test    count, count
    jz      .done
    lea     next, [rdi + full_shape.parts]
    mov     last, next
    lea     rax, [bits_merge]
    cmp     qword [rdi + shape.value_size], 0 ; as in shape_bare
    je      .rows
    mov     last, [rdi + full_shape.parts_end]
    lea     rax, [integer_merge_1]
.rows:
    mov     ecx, entry.rows
.next_state:
    invoke  rax, intos, froms, count
    cmp     next, last
    jae     .done
    mov     rax, [next + part.merge]
    mov     rcx, [next + part.offset]
    add     next, part_size
    jmp     .next_state
.done:
    restore
    ret
endproc

; shape_widen: move the rows and states of a narrow entry into a wide one.
;   in:    rdi = the wide entry*, whose states may hold anything; rsi = the narrow entry*
;   out:   nothing
proc shape_widen
    alias   next, r12                   ; the distance of a part from the start of either shape
    save    wide=rdi, narrow=rsi, next

    mov     rax, [narrow + entry.rows]
    mov     [wide + entry.rows], rax
    mov     rcx, [shape_wide + shape.size]
    mov     rsi, [shape_wide + shape.blank]
    sub     rdi, rcx
    rep movsb
    mov     next.d, full_shape.parts
    jmp     .check_end
.next_state:
    mov     rdi, [rax + part.offset]
    add     rdi, wide
    mov     rsi, [rax + part.state]
    lea     rdx, [shape_narrow]
    mov     rdx, [rdx + next + part.offset]
    add     rdx, narrow
    follow  rax, rsi + state.widen
    call    rax
    add     next, part_size
.check_end:
    lea     rax, [shape_wide]
    add     rax, next
    cmp     rax, [shape_wide + full_shape.parts_end]
    jb      .next_state
    restore
    ret
endproc

; shape_run: call one routine of each state that a subject keeps in [shape_in_use]. A read or
; a check that fails is the last.
;   in:    rdi = entry*; rsi = the subject; rdx = state.write, state.read or state.check;
;          rcx = state_text*
;   out:   eax = 0 if one has failed, else 1
proc shape_run
    save    group=rdi, subject=rsi, routine=rdx, text=rcx, next, last

    imul    rax, subject, 16
    add     rax, [shape_in_use]
    mov     next, [rax + full_shape.subject_parts]
    mov     last, [rax + full_shape.subject_parts + 8]
.next_state:
    mov     eax, 1
    cmp     next, last
    je      .done
    mov     rdi, [next + part.offset]
    mov     rsi, [next + part.state]
    add     next, part_size
    mov     rdx, text
    cmp     routine, state.check
    cmove   rdx, group
    subject_offsets rcx, subject
    lea     r9, [rsi + routine]
    follow  rax, r9
    invoke  rax, &[group + rdi], rsi, rdx, rcx, [text + state_text.values]
    cmp     routine, state.write
    je      .next_state
    test    eax, eax
    jnz     .next_state
.done:
    restore
    ret
endproc

; figure_prepare: get an entry's states ready for its figures, after its last row.
;   in:    rdi = entry*
;   out:   nothing
;   fails: with a message and exit status 1, without memory
proc figure_prepare
    save    group=rdi, next, last

    mov     rax, [shape_in_use]
    lea     next, [rax + full_shape.parts]
    mov     last, [rax + full_shape.parts_end]
.next_state:
    mov     rdi, [next + part.offset]
    add     rdi, group
    mov     rsi, [next + part.state]
    follow  rax, rsi + state.prepare
    call    rax
    add     next, part_size
    cmp     next, last
    jb      .next_state
    restore
    ret
endproc
