; Finding a total at the end of a file. Any chunk may be the last, so each is read from its end
; back to an ordinary row. Nearly always that is its last, and nothing more is done.
;
;   tea,10          the format fills blocks with the rows up to here
;   Total,30        the tail: these are taken one by one, to see whether a total counts
;   Source: me
;
; A total that counts is noted, with the line on which its chunk ends. A later chunk of only
; blank rows and notes moves that line on. If it is the file's last, the total was the last row.

%include "include/macros.inc"
%include "input/input.inc"
%include "1brc/steps/block.inc"
%include "1brc/tail.inc"

; tail_fill: put a chunk's rows into blocks, and look for a total at its end.
;   in:    rdi = worker*; rsi, rdx = start and end of the chunk's rows that are left; rcx = scan*;
;          r8 = the chunk's start; r9 = its line ends before those rows
;   out:   rax = the line ends passed
proc tail_fill
    save    self=rdi, cursor, limit=rdx, shared=rcx, lines
    frame   tail_size

    mov     [self + worker.tail], rsp
    lea     rax, [tail_at_repeat]
    mov     [self + worker.at_repeat], rax
    mov     [rsp + tail.scan], shared
    mov     [rsp + tail.start], rsi
    mov     [rsp + tail.chunk], r8
    mov     [rsp + tail.taken_lines], r9
    xor     lines.d, lines.d
    mov     [rsp + tail.total + pending.row], lines
    invoke  tail_find, rsp, [self + worker.layout], limit
    mov     cursor, rax
    cmp     cursor, [rsp + tail.start]
    je      .next_row
    mov     rax, [self + worker.layout]
    invoke  [rax + format.fill], self, [rsp + tail.start], cursor
    mov     lines, rax
    invoke  block_run, self
.next_row:
    cmp     qword [self + worker.stop + pending.row], 0
    jne     .done
    cmp     cursor, limit
    jae     .taken
    invoke  tail_take, rsp, self, cursor, limit
    add     lines, rax
    mov     cursor, rdx
    jmp     .next_row
.taken:
    invoke  tail_publish, rsp, self, shared, lines
.done:
    mov     rax, lines
    restore
    ret
endproc

; tail_take: take one row of the tail.
;   in:  rdi = tail*, rsi = worker*; rdx, rcx = the row's start, and the chunk's end
;   out: as rows_take
proc tail_take
    save    state=rdi, self=rsi, start=rdx, limit=rcx, role, position

    invoke  tail_judge, state, [self + worker.layout], start, limit
    mov     role.d, eax
    mov     position, rdx
    cmp     eax, ROLE_ORDINARY
    jne     .take
    mov     qword [state + tail.has_ordinary], 1
    mov     qword [state + tail.total + pending.row], 0
.take:
    invoke  rows_count_one, self, start, limit
    cmp     role.d, ROLE_TOTAL
    jne     .done
    jrcxz   .done
    push    rax
    push    rdx
    invoke  tail_is_known, state
    pop     rdx
    pop     rax
    je      .done
    invoke  tail_note, state, start, rdx, position
.done:
    restore
    ret
endproc

; tail_publish: tell the file what a chunk's end means for a total. A chunk with an ordinary
; row, and a line end, need say nothing.
;   in:  rdi = tail*, rsi = worker*, rdx = scan*, rcx = the line ends from tail.start on
proc tail_publish
    save    state=rdi, self=rsi, shared=rdx, lines=rcx

    cmp     qword [state + tail.total + pending.row], 0
    jne     .wait
    cmp     qword [state + tail.has_ordinary], 0
    je      .wait
    test    lines, lines
    jnz     .done
.wait:
    invoke  input_count_before, [self + worker.number]
    test    rax, rax
    js      .done
    cmp     qword [shared + scan.ends_table], 0
    jne     .done
    add     lines, [state + tail.taken_lines]
    add     lines, rax
    xchg    lines, [shared + scan.total_end]
    cmp     qword [state + tail.total + pending.row], 0
    jne     .new_total
    sub     rax, lines
    or      rax, [state + tail.has_ordinary]
    jz      .done
    mov     qword [shared + scan.total + finding.problem], 0
.done:
    restore
    ret

.new_total:
    invoke  tail_make_finding, state, self
    jmp     .done
endproc
