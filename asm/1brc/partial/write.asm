; The format `partial`: the exact state of a run, for --merge.
;
; Any thread formats rows. The checksum is taken as the printers hand their bytes
; over, which they do in order.

%include "include/macros.inc"
%include "1brc/table/summary.inc"
%include "1brc/partial/checksum.inc"
%include "1brc/partial/partial.inc"
%include "1brc/partial/write.inc"

variable partial_checksum, checksum_size

; partial_print: print the partial. It is all that goes to standard output.
;   in:    rdi = printer*
;   out:   nothing
;   fails: with a message and exit status 1
proc partial_print
    save    target=rdi

    invoke  checksum_start, &[partial_checksum]
    lea     rax, [partial_observe]
    mov     [target + printer.observer], rax

    invoke  head_print, target
    invoke  report_rows, rdi, &[partial_print_row]
    invoke  pair_lines_print, target

    invoke  printer_flush, target
    mov     qword [target + printer.observer], 0
    print   PARTIAL_END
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

; partial_print_row: print a row.
;   in:    rdi = printer*; rsi = entry*
;   out:   nothing
proc partial_print_row
    save    target=rdi, group=rsi, subject
    frame   state_text_size

    mov     [rsp + state_text.target], target
    lea     rax, [field_print_bytes]
    mov     [rsp + state_text.append], rax
    print   PARTIAL_ROW
    invoke  field_print_key, rdi, &[group + entry.key], dword [group + entry.key_size]
    invoke  field_print_number, target, [group + entry.rows], TAB
    xor     subject.d, subject.d
    jmp     .check_end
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
    invoke  field_print_number, target, rsi, TAB
    invoke  pair_lines_label, target, group, subject
    invoke  shape_run, group, subject, state.write, rsp
    inc     subject
.check_end:
    cmp     subject, [the_plan + plan.subject_count]
    jb      .next_column
    mov     rdi, target
    print   LF
    restore
    ret
endproc
