; Finding line boundaries. An edge lies after an LF, or after a CR that no LF
; follows. If the last byte at hand is a CR, it is not yet known whether an LF
; follows, so that CR makes no edge. Under job.ends_at_nul, one lies after each NUL too.
;
; These searches pass over about one line per chunk, so they go byte by byte.

%include "include/macros.inc"
%include "input/input.inc"

; edges_next: find the first edge after a byte.
;   in:    rdi = the byte; rsi = the end of the bytes at hand; rdx = job*
;   out:   rax = the edge, above rdi and at most rsi; 0 if there is none
proc edges_next
    alias   cursor, rax
    alias   limit,  rsi

    mov     rcx, [rdx + job.ends_at_nul]
    mov     cursor, rdi
.next_byte:
    cmp     cursor, limit
    jae     .none
    movzx   edx, byte [cursor]
    inc     cursor
    cmp     edx, ecx                    ; only 0 is below 1
    jb      .done
    cmp     edx, LF
    je      .done
    cmp     edx, CR
    jne     .next_byte
    cmp     cursor, limit
    je      .none
    cmp     byte [cursor], LF
    je      .next_byte
.done:
    ret

.none:
    xor     eax, eax
    ret
endproc

; edges_last: find the end of the last whole line.
;   in:    rdi = the start of a line; rsi = the end of the bytes at hand; rdx = job*
;   out:   rax = the last edge; rdi if there is none
proc edges_last
    alias   cursor, rax
    alias   first,  rdi

    mov     rcx, [rdx + job.ends_at_nul]

    ; Going back, an LF is met before its CR, so a CR ends a line unless it is the last byte.
    lea     cursor, [rsi + 1]
.previous_byte:
    dec     cursor
    cmp     cursor, first
    je      .done
    movzx   edx, byte [cursor - 1]
    cmp     edx, ecx                    ; only 0 is below 1
    jb      .done
    cmp     edx, LF
    je      .done
    cmp     edx, CR
    jne     .previous_byte
    cmp     cursor, rsi
    je      .previous_byte
.done:
    ret
endproc

; edges_anywhere: cut for a job that needs no edges.
;   in:    as edges_last
;   out:   rax = their end
proc edges_anywhere
    mov     rax, rsi
    ret
endproc

; edges_by_job: cut where the job's own routine says.
;   in:    as edges_last
;   out:   as job.cut
proc edges_by_job
    mov     rax, [rdx + job.cut]
    mov     rdx, [rdx + job.argument]
    jmp     rax
endproc
