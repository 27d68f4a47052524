; Reading a partial's rows, and its pairs for `distinct`.
;
; The checksum finds damage, but anyone can write a partial with a good one. So a
; row is read into an entry of its own, and each state checks that real values
; could have made it, before it is merged. That keeps every sum within its words.

%include "include/macros.inc"
%include "1brc/table/pairs.inc"
%include "1brc/partial/read.inc"

variable row_decimals, MAX_SUBJECTS * 8
variable row_text, state_text_size
variable row_states, MAX_SUBJECTS * SUBJECT_ROOM + entry_size

; The row in hand.
%define ROW_ENTRY row_states + MAX_SUBJECTS * SUBJECT_ROOM

; row_read: add a row to the_groups.
;   in:    rdi = the rest of its line
;   out:   nothing
proc row_read
    save    subject
    frame   2 * 8                       ; the entry* that grows, and that of the row

    invoke  text_read_key, rdi, [the_plan + plan.key_count]
    mov     [row_text + state_text.cursor], rdi
    lea     rdi, [ROW_ENTRY]
    mov     [rsp + 8], rdi
    mov     rcx, [shape_wide + shape.size]
    mov     rsi, [shape_wide + shape.blank]
    sub     rdi, rcx
    rep     movsb
    call    row_read_count
    mov     [ROW_ENTRY + entry.rows], rax
    xor     subject.d, subject.d
    jmp     .check_end
.next_column:
    invoke  row_read_column, subject
    inc     subject
.check_end:
    cmp     subject, [the_plan + plan.subject_count]
    jb      .next_column

    invoke  lines_end, [row_text + state_text.cursor]
    invoke  row_find, &[the_groups], &[shape_wide]
    mov     rcx, [ROW_ENTRY + entry.rows]
    test    rcx, rcx
    jz      lines_damaged
    add     rcx, [rax + entry.rows]
    jc      .too_many
    mov     [rsp], rax
    invoke  shape_merge, &[shape_wide], rsp, &[rsp + 8], 1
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
    lea     rdi, [ROW_ENTRY]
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
    invoke  shape_run, &[ROW_ENTRY], subject, state.read, &[row_text]
    test    eax, eax
    jz      lines_damaged
    cmp     qword [row_text + state_text.values], 0
    je      .done
    invoke  shape_run, &[ROW_ENTRY], subject, state.check, &[row_text]
    test    eax, eax
    jz      lines_damaged
.done:
    restore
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
    invoke  text_read_field, [row_text + state_text.cursor], 0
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
