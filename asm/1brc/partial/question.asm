; The question that partials answer.
;
; The first partial's question fills in the_plan, and its lines are kept. Those of
; every later partial must be the same bytes, so they need no second reading.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/aggregate/decimal.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/partial/read.inc"

MOST_CLASSIC_KEYS equ 65536
CLASSIC_NEEDS     equ NEEDS(MIN) | NEEDS(MAX) | NEEDS(SUM)

variable partial_version, 8
variable question_lines, 8
variable question_last, 8       ; question_line*, or question_lines while there is none
variable question_is_named, 1   ; 1 once a partial with a row has given the figures' names

; question_read: read a partial's question, and compare it with any earlier one.
;   in:    rdi = the partial's version; the current line is its first
;   out:   the current line is the first after the question and the names
proc question_read
    alias   known, rbx      ; question_line*

    cmp     qword [partial_version], 0
    je      question_read_first
    save    known

    cmp     rdi, [partial_version]
    jne     .other_question
    call    question_read_keys
    cmp     rax, [the_plan + plan.key_count]
    jne     .other_keys
    lea     known, [question_lines]
.next_line:
    call    lines_advance
    mov     known, [known + question_line.next]
    test    known, known
    jz      .all_equal
    mov     rdi, [the_lines + lines.line]
    add     rdi, [the_lines + lines.size]
    call    lines_end
    mov     rdi, [the_lines + lines.line]
    mov     rsi, [the_lines + lines.size]
    lea     rdx, [known + question_line.text]
    mov     rcx, [known + question_line.size]
    dec     rcx
    call    text_compare
    je      .next_line
    jmp     .other_question
.all_equal:
    restore
    cmp     qword [partial_version], CLASSIC_VERSION
    je      .done
    match   PARTIAL_NAMES
    je      question_read_names
    match   PARTIAL_DECIMALS
    je      question_read_names
.other_question:
    lea_string rdi, "the partials answer different questions; make all with the same -k, -v, -a and -w"
    jmp     lines_refuse
.other_keys:
    lea_string rdi, "the partials differ in their number of key columns"
    jmp     lines_refuse
.done:
    ret
endproc

; question_read_keys: go to the line `keys`, and read it.
;   in:    nothing
;   out:   rax = the number of key columns
proc question_read_keys
    call    lines_advance
    call    lines_allow_long
    match   PARTIAL_KEYS
    jne     lines_damaged
    mov     esi, MOST_CLASSIC_KEYS
    mov     eax, MAX_KEY_COLUMNS
    cmp     qword [partial_version], CLASSIC_VERSION
    cmovne  esi, eax
    call    lines_number
    jmp     lines_end
endproc

; question_read_first: fill in the_plan from the first partial, and lay out the shapes.
;   in:    as question_read
;   out:   as question_read
proc question_read_first
    alias   slot, rbx
    save    slot

    mov     [partial_version], rdi
    lea     rax, [question_lines]
    mov     [question_last], rax
    call    question_read_keys
    mov     [the_plan + plan.key_count], rax
    call    lines_advance
    mov     qword [the_plan + plan.figure_count], 0
    cmp     qword [partial_version], CLASSIC_VERSION
    je      .one_column
    call    question_read_columns
    jmp     .check_figure
.next_figure:
    call    question_read_figure
.check_figure:
    match   PARTIAL_FIGURE
    je      .next_figure
    mov     qword [the_plan + plan.is_classic], 0
    cmp     qword [the_plan + plan.figure_count], 0
    jne     .lay_out

    ; Without figures it is the classic question, of one column of numbers.
    cmp     qword [the_plan + plan.first_key], 1
    jne     lines_damaged
    mov     rax, [the_plan + plan.first_text]
    cmp     rax, [the_plan + plan.first_test]
    jne     lines_damaged
    jmp     .classic
.one_column:
    mov     eax, 1
    mov     [the_plan + plan.first_key], rax
    mov     [the_plan + plan.first_text], rax
    mov     [the_plan + plan.first_test], rax
    mov     [the_plan + plan.slot_count], rax
.classic:
    mov     qword [the_plan + plan.is_classic], 1
    mov     qword [the_plan + plan.columns + column.needs], CLASSIC_NEEDS

.lay_out:
    call    shape_start
    mov     slot, -1
    jmp     .advance
.next_column:
    mov     rdi, slot
    call    question_column
    mov     rsi, [rax + column.needs]
    call    shape_add_slot
.advance:
    next_column slot
    jb      .next_column
    lea     rax, [shape_wide]
    mov     [shape_in_use], rax
    restore
    cmp     qword [partial_version], CLASSIC_VERSION
    jne     question_read_names
    ret
endproc

; question_column: find a slot in the_plan.
;   in:    rdi = the slot, which is kept
;   out:   rax = column*
proc question_column
    imul    rax, rdi, column_size
    lea     rcx, [the_plan + plan.columns]
    add     rax, rcx
    ret
endproc

; question_read_columns: read the lines `key`, `numbers`, `texts` and `where`.
;   in:    nothing
;   out:   nothing
proc question_read_columns
    alias   slot, rbx
    save    slot

    %macro count_lines 3
        lea_string rdi, %1
        mov     esi, %2
        mov     edx, %3
        call    question_count_lines
    %endmacro
    count_lines PARTIAL_KEY, 1, [the_plan + plan.key_count]
    cmp     rax, [the_plan + plan.key_count]
    jne     lines_damaged
    mov     slot, MAX_SLOTS
    sub     slot, rax                       ; the slots that are left
    count_lines PARTIAL_NUMBERS, 1, slot.d
    mov     [the_plan + plan.first_key], rax
    sub     slot, rax
    add     rax, [the_plan + plan.key_count]
    mov     [the_plan + plan.first_text], rax
    count_lines PARTIAL_TEXTS, 1, slot.d
    add     rax, [the_plan + plan.first_text]
    mov     [the_plan + plan.first_test], rax
    mov     [the_plan + plan.slot_count], rax
    count_lines PARTIAL_WHERE, 3, MAX_SLOTS

    xor     edi, edi
.next_slot:
    call    question_column
    mov     qword [rax + column.needs], NEEDS(COUNT)
    inc     edi
    cmp     edi, MAX_SLOTS
    jb      .next_slot
    restore
    ret
endproc

; question_count_lines: keep the lines of one kind, whose texts the merge only compares.
;   in:    rdi = how they start; rsi = the number of their fields; rdx = the most lines
;   out:   rax = how many there were
proc question_count_lines
    alias   start,  rbx
    alias   fields, rbp
    alias   most,   r12
    alias   count,  r13
    save    start, fields, most, count

    mov     start, rdi
    mov     fields, rsi
    mov     most, rdx
    xor     count.d, count.d
.next_line:
    mov     rdi, [the_lines + lines.line]
    mov     rsi, start
    call    lines_match
    jne     .done
    inc     count
    cmp     count, most
    ja      lines_damaged
    mov     rsi, fields
    call    text_read_key
    call    question_keep_line
    jmp     .next_line
.done:
    mov     rax, count
    restore
    ret
endproc

; question_keep_line: keep the current line, and go to the next.
;   in:    rdi = where reading it stopped
;   out:   nothing
proc question_keep_line
    call    lines_end
    mov     rdi, [the_lines + lines.size]
    add     rdi, question_line_size + 1 + ENTRY_PADDING
    call    heap_take
    mov     rcx, [question_last]
    mov     [rcx + question_line.next], rax
    mov     [question_last], rax
    mov     qword [rax + question_line.next], 0
    mov     rcx, [the_lines + lines.size]
    inc     rcx
    mov     [rax + question_line.size], rcx
    lea     rdi, [rax + question_line.text]
    mov     rsi, [the_lines + lines.line]
    rep movsb
    jmp     lines_advance
endproc

; question_slot: find the slot of a column of numbers or texts.
;   in:    rdi = its number among those, from 1
;   out:   rax = the slot
proc question_slot
    lea     rax, [rdi - 1]
    cmp     rax, [the_plan + plan.first_key]
    jb      .done
    cmp     rax, MAX_SLOTS
    jae     lines_damaged
    add     rax, [the_plan + plan.key_count]
    cmp     rax, [the_plan + plan.first_test]
    jae     lines_damaged
.done:
    ret
endproc

; question_read_figure: add the figure of the current line to the_plan, and go to the next.
;   in:    rdi = the rest of the line
;   out:   nothing
proc question_read_figure
    alias   result, rbx     ; figure*
    alias   row,    rbp     ; aggregate*
    alias   name,   r12
    alias   index,  r13
    save    result, row, name, index
    frame   RATIO_WORDS * 8

    mov     rax, [the_plan + plan.figure_count]
    cmp     rax, MAX_FIGURES
    jae     lines_damaged
    inc     qword [the_plan + plan.figure_count]
    imul    rax, figure_size
    lea     result, [the_plan + plan.figures]
    add     result, rax
    cmp     byte [rdi], TAB
    jne     lines_damaged
    lea     name, [rdi + 1]

    mov     index, -1
.next_aggregate:
    inc     index
    cmp     index, AGGREGATES
    je      lines_damaged
    mov     rdi, index
    call    aggregate_at
    mov     row, rax
    follow  rsi, row + aggregate.name
    mov     rdi, name
    call    lines_match
    jne     .next_aggregate
    cmp     byte [rdi], 'a'                 ; is it only the start of a longer name?
    jae     .next_aggregate
    mov     [result + figure.aggregate], index
    cmp     index, AGGREGATE_PERCENTILE
    jne     .column
    cmp     byte [rdi], '-'
    je      lines_damaged
    mov     rsi, rsp
    mov     edx, 3
    mov     ecx, PERCENT_DECIMALS
    mov     r8d, ecx
    call    decimal_read
    mov     rdi, rax
    test    rax, rax
    jz      lines_damaged
    mov     rax, RANK_ONE
    cmp     rax, [rsp]
    jb      lines_damaged
    mov     rax, [rsp]
    mov     [result + figure.rank], rax

.column:
    mov     qword [result + figure.slot], NO_SLOT
    cmp     byte [rdi], TAB
    je      .has_column
    cmp     index, AGGREGATE_COUNT
    jne     lines_damaged
    jmp     .done
.has_column:
    inc     rdi
    mov     rsi, -1
    call    lines_number
    mov     name, rdi
    mov     rdi, rax
    call    question_slot
    mov     [result + figure.slot], rax
    mov     rdi, rax
    cmp     rdi, [the_plan + plan.first_key]
    jb      .add_needs
    cmp     dword [row + aggregate.reads_numbers], 0
    jne     lines_damaged
.add_needs:
    call    question_column
    mov     ecx, [row + aggregate.needs]
    or      [rax + column.needs], rcx
    mov     rdi, name
.done:
    restore
    jmp     question_keep_line
endproc

; question_read_names: read the line `names`, and go to the next. A run without rows
; may have seen no header, so the names of a later partial replace its own.
;   in:    nothing
;   out:   nothing
proc question_read_names
    alias   next, rbx       ; figure*
    alias   left, rbp
    save    next, left

    mov     left, [the_plan + plan.figure_count]
    cmp     qword [the_plan + plan.is_classic], 0
    jne     .done
    match   PARTIAL_NAMES
    jne     lines_damaged
    lea     next, [the_plan + plan.figures]
.next_name:
    mov     esi, 1
    call    text_read_key
    cmp     byte [question_is_named], 0
    jne     .named
    call    text_keep
    mov     [next + figure.title], rax
    mov     [next + figure.title_size], rdx
.named:
    add     next, figure_size
    dec     left
    jnz     .next_name
    call    lines_end
    call    lines_advance
.done:
    restore
    ret
endproc

; question_has_row: keep the names of the current partial, unless an earlier one had a row.
;   in:    nothing
;   out:   nothing is changed
proc question_has_row
    mov     byte [question_is_named], 1
    ret
endproc
