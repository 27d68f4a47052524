; The question that partials answer.
;
; The first partial's question fills in the_plan, and its lines are kept. Those of
; every later partial must be the same bytes, so they need no second reading.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/partial/read.inc"

MOST_CLASSIC_KEYS equ 65536
CLASSIC_NEEDS     equ NEEDS(MIN) | NEEDS(MAX) | NEEDS(SUM)

variable partial_version, 8
variable question_lines, 8
variable question_last, 8       ; question_line*, or question_lines while there is none

; question_read: read a partial's question, and compare it with any earlier one.
;   in:    rdi = the partial's version; the current line is its first
;   out:   the current line is the first after the question and the names
proc question_read
    alias   known, rbx                  ; question_line*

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
    save    subject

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
    call    question_keep_line
.check_figure:
    match   PARTIAL_FIGURE
    je      .next_figure
    mov     qword [the_plan + plan.is_classic], 0
    cmp     qword [the_plan + plan.figure_count], 0
    jne     .lay_out

    ; Without figures it is the classic question, of one column of numbers.
    cmp     qword [the_plan + plan.number_count], 1
    jne     lines_damaged
    cmp     qword [the_plan + plan.subject_count], 1
    jne     lines_damaged
    jmp     .classic
.one_column:
    mov     eax, 1
    mov     [the_plan + plan.number_count], rax
    mov     [the_plan + plan.subject_count], rax
.classic:
    mov     qword [the_plan + plan.is_classic], 1
    mov     qword [the_plan + plan.subjects + term.needs], CLASSIC_NEEDS

.lay_out:
    call    shape_start
    mov     subject, -1
    jmp     .advance
.next_column:
    invoke  question_column, subject
    invoke  shape_add_subject, rdi, [rax + term.needs]
.advance:
    next_column subject
    jb      .next_column
    lea     rax, [shape_wide]
    mov     [shape_in_use], rax
    restore
    cmp     qword [partial_version], CLASSIC_VERSION
    jne     question_read_names
    ret
endproc

; question_read_columns: read the lines `key`, `numbers`, `texts` and `where`.
;   in:    nothing
;   out:   nothing
proc question_read_columns
    save    subject

    %macro count_lines 3
        lea_string rdi, %1
        mov     esi, %2
        mov     edx, %3
        call    question_count_lines
    %endmacro
    count_lines PARTIAL_KEY, 1, [the_plan + plan.key_count]
    cmp     rax, [the_plan + plan.key_count]
    jne     lines_damaged
    count_lines PARTIAL_NUMBERS, 1, MAX_SUBJECTS
    mov     [the_plan + plan.number_count], rax
    mov     subject, MAX_SUBJECTS
    sub     subject, rax                ; the subjects that are left
    count_lines PARTIAL_TEXTS, 1, subject.d
    add     rax, [the_plan + plan.number_count]
    mov     [the_plan + plan.subject_count], rax
    count_lines PARTIAL_WHERE, 3, MAX_SUBJECTS

    xor     edi, edi
.next_subject:
    call    question_column
    mov     qword [rax + term.needs], NEEDS(COUNT)
    inc     edi
    cmp     edi, MAX_SUBJECTS
    jb      .next_subject
    restore
    ret
endproc

; question_count_lines: keep the lines of one kind, whose texts the merge only compares.
;   in:    rdi = how they start; rsi = the number of their fields; rdx = the most lines
;   out:   rax = how many there were
proc question_count_lines
    save    start=rdi, fields=rsi, most=rdx, count

    xor     count.d, count.d
.next_line:
    invoke  lines_match, [the_lines + lines.line], start
    jne     .done
    inc     count
    cmp     count, most
    ja      lines_damaged
    invoke  text_read_key, rdi, fields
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
