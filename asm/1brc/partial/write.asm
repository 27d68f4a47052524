; The format `partial`: the exact state of a run, for --merge.
;
; Any thread formats rows. The checksum is taken as the printers hand their bytes
; over, which they do in order.

%include "include/macros.inc"
%include "1brc/table/summary.inc"
%include "1brc/table/table.inc"
%include "1brc/sort/sort.inc"
%include "1brc/partial/checksum.inc"
%include "1brc/partial/partial.inc"
%include "1brc/partial/write.inc"

variable partial_checksum, checksum_size

; partial_print: print the partial. It is all that goes to standard output.
;   in:    rdi = printer*
;   out:   nothing
;   fails: with a message and exit status 1
proc partial_print
    save    target=rdi, version, pairs

    invoke  sort_by_bytes, &[the_pairs]
    mov     pairs, rax
    invoke  checksum_start, &[partial_checksum]
    lea     rax, [partial_observe]
    mov     [target + printer.observer], rax

    call    head_version
    mov     version, rax
    invoke  head_print, target, version
    lea     rsi, [partial_print_row]
    lea     rax, [partial_print_classic_row]
    cmp     version, CLASSIC_VERSION
    cmove   rsi, rax
    call    report_rows
    invoke  printer_rows, target, pairs, &[partial_print_pair]

    invoke  printer_flush, target
    mov     qword [target + printer.observer], 0
    print   "end"
    invoke  checksum_value, &[partial_checksum]
    invoke  field_print_number, target, rax, ' '
    invoke  field_print_number, rdi, [partial_checksum + checksum.bytes], ' '
    print   LF
    restore
    ret
endproc

; partial_observe: take bytes that are about to be written into the checksum.
;   in:    rdi = the bytes; rsi = their count
;   out:   nothing
proc partial_observe
    pass    &[partial_checksum], rdi, rsi
    jmp     checksum_add
endproc

; begin_row: open a routine(printer*, entry*) that prints a row, and print its key.
; It has a state_text at rsp. The row of no rows that `-k none` may have is left out.
%macro begin_row 0
    alias   target,  rbx
    alias   group,   rbp
    alias   subject, r12
    alias   index,   r13
    save    target, group, subject, index
    frame   state_text_size

    cmp     qword [rsi + entry.rows], 0
    je      .done
    mov     target, rdi
    mov     group, rsi
    mov     [rsp + state_text.target], target
    lea     rax, [field_print_bytes]
    mov     [rsp + state_text.append], rax
    print   PARTIAL_ROW
    invoke  field_print_key, rdi, &[group + entry.key], dword [group + entry.key_size]
%endmacro

; print_count COUNT: print a tab and a count.
%macro print_count 1
    mov     rsi, %1
    invoke  field_print_number, target, rsi, TAB
%endmacro

; print_state SUBJECT, INDEX: print the fields of a state, if the column keeps it.
%macro print_state 2
    mov     rdi, %2
    mov     rsi, %1
    invoke  partial_print_state, rdi, rsi, rsp, group
%endmacro

; partial_print_classic_row: print a row of version 1.
;   in:    rdi = printer*; rsi = entry*
;   out:   nothing
proc partial_print_classic_row
    begin_row
    mov     rax, [the_summary + summary.decimals]
    mov     [rsp + state_text.decimals], rax
    mov     rax, [group + entry.rows]
    mov     [rsp + state_text.values], rax
    print_state 0, AGGREGATE_MIN
    print_state 0, AGGREGATE_MAX
    print_count [group + entry.rows]
    print_state 0, AGGREGATE_SUM
    mov     rdi, target
    print   LF
.done:
    restore
    ret
endproc

; partial_print_row: print a row of version 2.
;   in:    rdi = printer*; rsi = entry*
;   out:   nothing
proc partial_print_row
    begin_row
    print_count [group + entry.rows]
    mov     subject, -1
    jmp     .advance
.next_column:
    lea     rax, [the_summary + summary.decimals]
    mov     rax, [rax + subject * 8]
    mov     [rsp + state_text.decimals], rax
    mov     rsi, [group + entry.rows]
    subject_offsets rcx, subject
    movsxd  rax, dword [rcx + AGGREGATE_COUNT * 4]
    test    eax, eax
    jz      .has_values
    sub     rsi, [group + rax]
.has_values:
    mov     [rsp + state_text.values], rsi
    print_count rsi
    xor     index.d, index.d
.next_state:
    print_state subject, index
    inc     index
    cmp     index, STATES
    jb      .next_state
.advance:
    next_column subject
    jb      .next_column
    mov     rdi, target
    print   LF
.done:
    restore
    ret
endproc

; partial_print_state: print the fields of a state, if the column keeps it.
;   in:    rdi = the state's index; rsi = the subject; rdx = state_text*; rcx = entry*
;   out:   nothing
proc partial_print_state
    subject_offsets r8, rsi
    movsxd  r8, dword [r8 + rdi * 4]
    test    r8, r8
    jz      .done
    call    aggregate_at
    lea     rdi, [rcx + r8]
    lea     rsi, [rax + aggregate.state]
    follow  rax, rsi + state.write
    jmp     rax
.done:
    ret
endproc

; partial_print_pair: print a text that a key has in a column.
;   in:    rdi = printer*; rsi = an entry* of the_pairs
;   out:   nothing
proc partial_print_pair
    save    key, tail

    lea     key, [rsi + entry.key]
    mov     tail.d, [rsi + entry.key_size]
    lea     tail, [key + tail - PAIR_TAIL_SIZE]
    print   PARTIAL_PAIR
    invoke  field_print_key, rdi, key, dword [tail]
    invoke  field_print_column, rdi, byte [tail + 4]
    mov     esi, [tail]
    add     rsi, key
    mov     rdx, tail
    sub     rdx, rsi
    call    field_print_text
    print   LF
    restore
    ret
endproc
