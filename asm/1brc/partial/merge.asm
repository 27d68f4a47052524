; --merge: which line of a partial may follow which. docs/partials.md is the grammar.
;
; Rows go into the table as they come, before their partial's checksum is seen.
; That is safe because any fault ends the run, and nothing is printed before.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/plan/title.inc"
%include "1brc/table/key.inc"
%include "1brc/table/summary.inc"
%include "1brc/row/absent.inc"
%include "1brc/row/unmatched.inc"
%include "1brc/partial/partial.inc"
%include "1brc/partial/read.inc"

variable merge_has_old, 1, 1            ; some partial is of a version that has no facts

; The last undecided partial: its lines from `keys` on, and where they stood.
variable merge_held, 8                  ; held_line*
variable merge_held_path, 8
variable merge_held_number, 8

; merge_files: read the partials in some files.
;   in:    rdi = paths, where "-" is standard input; rsi = their count, above 0
;   out:   nothing; the_plan is complete
;   fails: with a message and exit status 1
proc merge_files
    save    paths=rdi, left=rsi

.next_file:
    invoke  lines_open, [paths]
    ; A job that fails prints nothing, so an empty file is not an empty result.
    call    lines_begin
    test    rax, rax
    jz      .empty
.next_partial:
    call    merge_version
    call    lines_advance
    lea     rcx, [merge_contents]
    lea     rdx, [merge_hold]
    match   PARTIAL_OPEN, LF
    cmove   rcx, rdx
    call    rcx
    call    merge_end_mark
    invoke  facts_check, [paths]
    call    lines_begin
    test    rax, rax
    jnz     .next_partial
    call    lines_close
    add     paths, 8
    dec     left
    jnz     .next_file
    cmp     byte [question_is_known], 0
    jne     .has_question
    call    merge_replay
.has_question:
    cmp     byte [merge_has_old], 0
    je      .merged
    call    unmatched_excuse
.merged:
    restore
    jmp     plan_complete

.empty:
    lea_string rdi, "not a partial: the input is empty"
    jmp     lines_refuse
endproc

; merge_contents: read a partial's question and its rows.
;   in:    nothing; the current line must be `keys`
;   out:   the current line should be the end mark
proc merge_contents
    call    question_read
    call    names_read
    call    merge_decimals
    jmp     merge_body
endproc

; merge_hold: put an undecided partial aside. It has no rows, and its question is only a guess,
; which matters if no other partial has one.
;   in:    nothing; the current line is `undecided`
;   out:   the current line is the end mark
;   fails: with a message, without memory
proc merge_hold
    save    link
    call    lines_allow_long
    mov     rax, [the_lines + lines.path]
    mov     [merge_held_path], rax
    mov     rax, [the_lines + lines.number]
    mov     [merge_held_number], rax
    lea     link, [merge_held - held_line.next]
.next_line:
    call    lines_advance
    match   PARTIAL_ROW
    je      lines_damaged
    invoke  heap_take, held_line_size
    mov     [link + held_line.next], rax
    mov     link, rax
    invoke  title_join, [the_lines + lines.line], [the_lines + lines.size], 0, 0
    mov     qword [link + held_line.next], 0
    mov     [link + held_line.text], rax
    mov     [link + held_line.size], rdx
    match   PARTIAL_END
    jne     .next_line
    restore
    ret
endproc

; merge_replay: read the undecided partial after all, as there was no other kind.
;   in:    nothing
;   out:   nothing
proc merge_replay
    mov     byte [plan_is_undecided], 1
    mov     rax, [merge_held]
    mov     [the_lines + lines.replay], rax
    mov     rax, [merge_held_path]
    mov     [the_lines + lines.path], rax
    mov     rax, [merge_held_number]
    mov     [the_lines + lines.number], rax
    call    lines_fetch
    call    merge_contents
    match   PARTIAL_END
    jne     lines_damaged
    ret
endproc

; merge_version: read the line that starts a partial, and adapt the rest if it is an old one.
;   in:    nothing
;   out:   nothing
proc merge_version
    match   PARTIAL_START, ' '
    jne     .no_partial
    invoke  lines_number, &[rdi - 1], -1, ' '
    cmp     rax, PARTIAL_VERSION
    ja      lines_newer
    je      lines_end
    test    rax, rax
    jz      lines_damaged
    offset_at rcx, old_adapters - 4, rax
    mov     [the_lines + lines.adapter], rcx
    mov     byte [merge_has_old], 1
    jmp     lines_end

.no_partial:
    lea_string rdi, "not a partial; 1brc -f partial writes one"
    jmp     lines_refuse
endproc

; merge_decimals: read the line `decimals`, which has a number for each column of numbers.
;   in:    nothing
;   out:   nothing
proc merge_decimals
    save    subject

    match   PARTIAL_DECIMALS
    jne     lines_damaged
    xor     subject.d, subject.d
    jmp     .check_end
.next_column:
    invoke  lines_number, rdi, WIDE_DECIMALS, ' '
    lea     rcx, [row_decimals]
    mov     [rcx + subject * 8], rax
    lea     rcx, [the_summary + summary.decimals]
    cmp     rax, [rcx + subject * 8]
    cmovb   rax, [rcx + subject * 8]
    mov     [rcx + subject * 8], rax
    inc     subject
.check_end:
    cmp     subject, [the_plan + plan.number_count]
    jb      .next_column
    restore
    jmp     lines_end
endproc

; merge_body: read the facts, the titles, the rows and the pairs.
;   in:    nothing
;   out:   the current line is the first that is none of those
proc merge_body
.next_fact:
    call    lines_advance
    match   PARTIAL_FACT
    jne     .check_titles
    call    merge_fact
    jmp     .next_fact
.check_titles:
    match   PARTIAL_TITLES
    jne     .check_row
    call    merge_titles
    jmp     .advance
.next_row:
    mov     byte [names_are_final], 1
    call    row_read
.advance:
    call    lines_advance
.check_row:
    match   PARTIAL_ROW
    je      .next_row
    jmp     .check_pair
.next_pair:
    call    row_read_pair
    call    lines_advance
.check_pair:
    match   PARTIAL_PAIR
    je      .next_pair
    ret
endproc

; merge_fact: read a fact, and add it to those of its column.
;   in:    rdi = the rest of the line
;   out:   nothing
proc merge_fact
    save    rest, column, fact, least
    invoke  text_read_key, rdi, 1
    mov     rest, rdi
    invoke  text_pass_prefix, rdi, PARTIAL_SEEN
    je      .seen
    invoke  facts_find, [the_text + list.bytes], [the_text + list.used]
    mov     column, rax
    test    column, column
    jz      lines_damaged
    invoke  text_read_key, rest, 1
    invoke  lines_number, rdi, -1, TAB
    mov     least, rax
    invoke  lines_number, rdi, -1, TAB
    call    lines_end
    cmp     rax, least
    jb      lines_damaged
    push    rax

    mov     fact.d, FACTS
.next_name:
    dec     fact
    js      lines_newer
    invoke  facts_name, fact
    invoke  text_length, rax
    invoke  text_compare, rdi, rax, [the_text + list.bytes], [the_text + list.used]
    jnz     .next_name
    pop     rcx
    pass    column, fact, least, rcx
    restore
    jmp     facts_add

.seen:
    call    lines_end
    pass    [the_text + list.bytes], [the_text + list.used]
    restore
    jmp     absent_offer
endproc

; merge_titles: read the titles, and keep them if they are the first.
;   in:    rdi = the rest of the line
;   out:   nothing
proc merge_titles
    mov     rsi, [the_plan + plan.key_count]
    test    rsi, rsi
    jz      lines_damaged
    call    text_read_key
    call    lines_end
    cmp     qword [the_summary + summary.titles], 0
    jne     .done
    invoke  title_join, [the_text + list.bytes], [the_text + list.used], 0, 0
    mov     [the_summary + summary.titles], rax
    mov     [the_summary + summary.titles_size], rdx

    save    cursor=rax, limit=rdx, index
    add     limit, cursor
    xor     index.d, index.d
.next_column:
    invoke  key_column_end, cursor, limit
    mov     rsi, cursor
    lea     cursor, [rax + JOINT_SIZE]
    sub     rax, rsi
    invoke  recall_key_title, index, rsi, rax
    inc     index
    cmp     index, [the_plan + plan.key_count]
    jb      .next_column
    restore
.done:
    ret
endproc

; merge_end_mark: read the last line of a partial, and compare its checksum.
;   in:    nothing
;   out:   nothing
proc merge_end_mark
    save    crc

    match   PARTIAL_END
    jne     lines_damaged
    invoke  lines_number, rdi, -1, ' '
    mov     crc, rax
    invoke  lines_number, rdi, -1, ' '
    call    lines_end
    cmp     rax, [the_lines + lines.checksum + checksum.bytes]
    jne     .mismatch
    invoke  checksum_value, &[the_lines + lines.checksum]
    cmp     rax, crc
    jne     .mismatch
    restore
    ret

.mismatch:
    lea_string rdi, "the partial is damaged: its checksum does not match"
    jmp     lines_refuse
endproc
