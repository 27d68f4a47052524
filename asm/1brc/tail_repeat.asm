; A header that comes again ends a table, as the end of the file does in tail.asm. From there the
; rows are read back in the same way, though they have been taken already.

%include "include/macros.inc"
%include "input/input.inc"
%include "1brc/steps/block.inc"
%include "1brc/preview/preview.inc"
%include "1brc/detect/detect.inc"
%include "1brc/tail.inc"

; tail_at_repeat: see whether a total that counts stands above a header that comes again.
;   in:    as worker.at_repeat
proc tail_at_repeat
    save    self=rdi, limit=rsi, shared, cursor
    frame   tail_size
    mov     rax, [self + worker.tail]
    mov     shared, [rax + tail.scan]
    mov     [rsp + tail.scan], shared
    mov     rax, [rax + tail.chunk]
    mov     [rsp + tail.chunk], rax
    mov     [rsp + tail.start], rax
    mov     qword [rsp + tail.total + pending.row], 0
    invoke  tail_find_above, rsp, [self + worker.layout], limit
    mov     limit, rdx
    mov     cursor, rax
    jmp     .check_end
.next_row:
    invoke  tail_try, rsp, self, cursor, limit
    mov     cursor, [rsp + tail.row + row.next]
.check_end:
    cmp     cursor, limit
    jb      .next_row

    cmp     qword [rsp + tail.total + pending.row], 0
    jne     .wait
    cmp     qword [rsp + tail.has_ordinary], 0
    jne     .done
.wait:
    invoke  input_count_before, [self + worker.number]
    test    rax, rax
    js      .done
    cmp     qword [shared + scan.ends_table], 0
    jne     .done
    cmp     qword [rsp + tail.total + pending.row], 0
    je      .earlier_chunk
    invoke  tail_make_finding, rsp, self
.ends_table:
    mov     qword [shared + scan.ends_table], 1
.done:
    restore
    ret

.earlier_chunk:
    cmp     rax, [shared + scan.total_end]
    jne     .done
    cmp     qword [shared + scan.total + finding.problem], 0
    je      .done
    invoke  tail_is_common, shared, [shared + scan.total + finding.fields]
    test    eax, eax
    jz      .ends_table
    jmp     .done
endproc

; tail_find_above: do tail_find for the lines above a row, which may follow byte-order marks.
;   in:  rdi = tail*, rsi = layout*, rdx = the row's start
;   out: as tail_find; rdx = the start of the row's line
proc tail_find_above
    save    state=rdi, layout=rsi, line
    invoke  search_last_line, [state + tail.start], rdx
    test    rax, rax
    cmovz   rax, [state + tail.start]
    mov     line, rax
    invoke  tail_find, state, layout, line
    mov     rdx, line
    restore
    ret
endproc

; copy_counts TARGET, SOURCE: copy a worker's counts of findings. Clobbers rax.
%macro copy_counts 2
    %assign %%at 0
    %rep COUNTED_FINDINGS
        mov     rax, [%2 + %%at]
        mov     [%1 + %%at], rax
        %assign %%at %%at + 8
    %endrep
%endmacro

; tail_try: judge a row that has been taken already. To see whether a total counts, it is taken
; again. That does no harm: if it counts, the run ends.
;   in:  as tail_take
proc tail_try
    save    state=rdi, self=rsi, start=rdx, limit=rcx, position
    frame   COUNTED_FINDINGS * 8

    invoke  tail_judge, state, [self + worker.layout], start, limit
    mov     position, rdx
    cmp     eax, ROLE_ASIDE
    je      .done
    jb      .ordinary
    invoke  tail_is_known, state
    je      .done
    invoke  tail_is_common, [state + tail.scan], position
    test    eax, eax
    jnz     .done
    invoke  block_run, self
    copy_counts rsp, self + worker.counts
    invoke  rows_count_one, self, start, limit
    copy_counts self + worker.counts, rsp
    jrcxz   .done
    invoke  tail_note, state, start, rdx, position
.done:
    restore
    ret

.ordinary:
    mov     qword [state + tail.has_ordinary], 1
    jmp     .done
endproc

; tail_is_common: tell whether the labels in some column are common in the file's preview.
;   in:  rdi = scan*, whose layout is a lookahead; rsi = the column's position
;   out: eax = 1 or 0
proc tail_is_common
    save    shared=rdi, bit
    frame   finding_size
    mov     [rsp + finding.fields], rsi
    xor     bit.d, bit.d
    cmp     rsi, 64
    jae     .ask
    bts     bit, rsi
    mov     eax, 1
    test    [shared + scan.common], bit
    jnz     .done
.ask:
    invoke  keep_recall, [shared + scan.layout] ; every thread writes the same
    invoke  refusal_is_common_label, rdi, rsp
    imul    bit, rax
    lock or [shared + scan.common], bit
.done:
    restore
    ret
endproc
