; Reading a partial's rows, and its pairs for `distinct`.
;
; The checksum finds damage, but anyone can write a partial with a good one. So a
; row is read into an entry of its own, and each state checks that real values
; could have made it, before it is merged. That keeps every sum within its words.

%include "include/macros.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/table/pairs.inc"
%include "1brc/partial/read.inc"

variable row_decimals, MAX_SUBJECTS * 8
variable row_entry, 8                   ; entry*: the row in hand
variable row_text, state_text_size

; row_read: add a row to the_groups.
;   in:    rdi = the rest of its line
;   out:   nothing
proc row_read
    save    subject
    frame   8

    invoke  text_read_key, rdi, [the_plan + plan.key_count]
    mov     [row_text + state_text.cursor], rdi
    call    row_clear
    call    row_read_count
    mov     rcx, [row_entry]
    mov     [rcx + entry.rows], rax
    mov     subject, -1
    jmp     .advance
.next_column:
    invoke  row_read_column, subject
.advance:
    next_column subject
    jb      .next_column

    invoke  lines_end, [row_text + state_text.cursor]
    invoke  row_find, &[the_groups], &[shape_wide]
    mov     rcx, [row_entry]
    mov     rcx, [rcx + entry.rows]
    test    rcx, rcx
    jz      lines_damaged
    add     rcx, [rax + entry.rows]
    jc      .too_many
    mov     [rsp], rax
    invoke  shape_merge, &[shape_wide], rsp, &[row_entry], 1
    restore
    ret

.too_many:
    lea_string rdi, "this key's count would pass 18446744073709551615"
    jmp     lines_refuse
endproc

; row_find: find the entry whose key is the_text.
;   in:    rdi = table*; rsi = shape*
;   out:   rax = entry*, made with no rows if it is new
proc row_find
    pass    rdi, [the_text + list.bytes], [the_text + list.used], rsi
    jmp     table_find
endproc

; row_clear: give row_entry the states of no rows.
;   in:    nothing
;   out:   nothing
proc row_clear
    mov     rdi, [row_entry]
    test    rdi, rdi
    jz      .first
    mov     rcx, [shape_wide + shape.size]
    mov     rsi, [shape_wide + shape.blank]
    sub     rdi, rcx
    rep movsb
    ret

.first:
    mov     rdi, [shape_wide + shape.size]
    add     rdi, entry_size
    call    heap_take
    add     rax, [shape_wide + shape.size]
    mov     [row_entry], rax
    jmp     row_clear
endproc

; row_read_count: read a tab and a count.
;   in:    nothing
;   out:   rax = the count
proc row_read_count
    mov     rdi, [row_text + state_text.cursor]
    invoke  lines_number, rdi, -1, TAB
    mov     [row_text + state_text.cursor], rdi
    ret
endproc

; row_read_column: read the fields of one column: the count of its values, then its states.
;   in:    rdi = the subject
;   out:   nothing
proc row_read_column
    save    subject=rdi

    lea     rax, [row_decimals]
    mov     rax, [rax + subject * 8]
    mov     [row_text + state_text.decimals], rax
    call    row_read_count
    mov     [row_text + state_text.values], rax
    mov     rdi, [row_entry]
    mov     rdx, [rdi + entry.rows]
    sub     rdx, rax
    jb      lines_damaged
    jz      .states
    subject_offsets rcx, subject
    cmp     dword [rcx + AGGREGATE_COUNT * 4], 0
    je      lines_damaged               ; the preset has no missing values
    find_state rdi, COUNT
    mov     [rdi], rdx
.states:
    invoke  row_run_states, subject, state.read
    mov     rdi, subject
    mov     esi, state.check
    restore
    cmp     qword [row_text + state_text.values], 0
    jne     row_run_states
    ret
endproc

; row_run_states: read or check each state of a column.
;   in:    rdi = the subject; rsi = state.read or state.check
;   out:   nothing
proc row_run_states
    save    subject=rdi, routine=rsi, index

    xor     index.d, index.d
.next_state:
    invoke  row_run_state, subject, index, routine
    inc     index
    cmp     index, STATES
    jb      .next_state
    restore
    ret
endproc

; row_run_state: read or check one state, if the column keeps it.
;   in:    rdi = the subject; rsi = the state's index; rdx = state.read or state.check
;   out:   nothing
proc row_run_state
    alias   routine, r10

    mov     routine, rdx
    subject_offsets rcx, rdi
    movsxd  r8, dword [rcx + rsi * 4]
    test    r8, r8
    jz      .done
    invoke  aggregate_at, rsi
    lea     rsi, [rax + aggregate.state]
    mov     rdx, [row_entry]
    lea     rdi, [rdx + r8]
    mov     r8, [row_text + state_text.values]
    lea     rax, [row_text]
    cmp     routine, state.read
    cmove   rdx, rax
    add     routine, rsi
    follow  rax, routine
    call    rax
    test    eax, eax
    jz      lines_damaged
.done:
    ret
endproc

; row_read_pair: add a text of a key and a column to the_pairs, and count it if it is new.
;   in:    rdi = the rest of its line
;   out:   nothing
proc row_read_pair
    save    group, subject, counter

    invoke  text_read_key, rdi, [the_plan + plan.key_count]
    mov     [row_text + state_text.cursor], rdi
    invoke  row_find, &[the_groups], &[shape_wide]
    mov     group, rax
    call    row_read_count
    lea     subject, [rax - 1]
    cmp     subject, [the_plan + plan.subject_count]
    jae     lines_damaged
    invoke  pairs_own_counters, group, &[shape_wide]
    subject_offsets rcx, subject
    movsxd  rax, dword [rcx + AGGREGATE_DISTINCT * 4]
    test    rax, rax
    jz      lines_damaged
    mov     rax, [group + rax]
    mov     counter, rax

    shr     rax, BANK_SHIFT
    mov     rcx, [the_text + list.bytes]
    mov     [rcx], rax
    mov     qword [the_text + list.used], PAIR_HEAD
    invoke  text_read_more, [row_text + state_text.cursor]
    call    lines_end
    invoke  row_find, &[the_pairs], &[shape_bare]
    mov     ecx, counter.d
    shr     ecx, COUNTER_SHIFT
    mov     rdx, [rax + entry.rows]
    bts     rdx, rcx
    jc      .done
    mov     [rax + entry.rows], rdx

    ; A key has no more different texts than values.
    subject_offsets rcx, subject
    mov     rdx, [group + entry.rows]
    find_state group, COUNT
    sub     rdx, [group]
    cmp     [counter], rdx
    jae     lines_damaged
    inc     qword [counter]
.done:
    restore
    ret
endproc
