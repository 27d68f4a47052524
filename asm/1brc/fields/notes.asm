; Noting bad and noteworthy rows, and finding the first of each kind in a file.
;
; A worker whose chunk has a kind of row that the file has not had yet waits until
; all earlier chunks are finished. If that kind is then still new, its row is the
; first, and the earlier chunks' counts give its line. So messages are the same
; for any number of threads, at the price of a few waits in a whole file.

%include "include/macros.inc"
%include "simd/search.inc"
%include "input/input.inc"
%include "1brc/parse/split.inc"
%include "1brc/fields/notes.inc"

; first_of REGISTER, KIND: point at the file's fault of a kind, for the worker named `self`.
%macro first_of 2
    imul    %1, %2, fault_size
    add     %1, [self + worker.findings]
    add     %1, findings.firsts
%endmacro

; notes_reject: count a bad row as skipped if an option says so, or else stop at it.
;   in:  rdi = worker*; rsi = the row's address; edx = its problem; ecx = the slot
;        at fault, or NO_SLOT
proc notes_reject
    mov     r8d, ecx
    mov     ecx, edx
    mov     rdx, rsi
    mov     esi, FINDING_MISSING
    cmp     ecx, PROBLEM_MISSING
    jne     .bad
    cmp     byte [the_plan + plan.skip_missing], 0
    jne     notes_add
.bad:
    mov     esi, FINDING_BAD
    cmp     ecx, PROBLEM_LAST_SKIPPABLE
    ja      .stop
    cmp     byte [the_plan + plan.skip_bad], 0
    jne     notes_add
.stop:
    add     rdi, worker.stop
    jmp     notes_keep_earlier
endproc

; notes_add: count a row of some kind, and note it if it is the earliest so far.
;   in:  rdi = worker*; esi = a FINDING kind; rdx = the row's address; ecx = its
;        problem; r8d = its slot, or NO_SLOT
proc notes_add
    mov     esi, esi
    cmp     esi, COUNTED_FINDINGS
    jae     .counted
    inc     qword [rdi + worker.counts + rsi * 8]
.counted:
    imul    esi, note_size
    lea     rdi, [rdi + worker.notes + rsi]
    jmp     notes_keep_earlier
endproc

; notes_keep_earlier: put a row into a note, unless that holds an earlier one.
;   in:  rdi = note*; rdx, ecx, r8d as for notes_add
proc notes_keep_earlier
    mov     rax, [rdi + note.row]
    dec     rax                         ; an empty note is later than any row
    cmp     rax, rdx
    jb      .done
    mov     [rdi + note.row], rdx
    mov     [rdi + note.problem], ecx
    mov     [rdi + note.slot], r8d
.done:
    ret
endproc

; notes_have: tell whether an earlier block has had a row of some kind.
;   in:  rdi = worker*; rsi = the FINDING kind
;   out: the zero flag, clear if so; only rax changes besides
proc notes_have
    alias   self, rdi

    imul    eax, esi, note_size
    cmp     qword [self + worker.notes + rax + note.row], 0
    jne     .done
    first_of rax, rsi
    cmp     qword [rax + fault.problem], 0
.done:
    ret
endproc

; notes_publish: hand what a worker has noted of its chunk to the file, and clear it.
;   in:  rdi = worker*; rsi = scan*; rdx = the chunk's start
;   out: eax = 1 if the chunk has a row that ends the run, else 0
proc notes_publish
    save    self=rdi, shared=rsi, start=rdx, kind

    mov     kind, [the_plan + plan.slot_count]
    lea     kind, [FINDING_COMMA + 2 * kind - 1]
.next_kind:
    imul    esi, kind.d, note_size
    lea     rsi, [self + worker.notes + rsi]
    cmp     qword [rsi + note.row], 0
    jne     .noted
.advance:
    dec     kind
    jns     .next_kind

    xor     eax, eax
    cmp     [self + worker.stop + note.row], rax
    jne     .stopped
.done:
    restore
    ret

.noted:
    cmp     kind, COUNTED_FINDINGS
    jae     .counted
    xor     eax, eax
    xchg    rax, [self + worker.counts + kind * 8]
    mov     rcx, [self + worker.findings]
    lock add [rcx + findings.counts + kind * 8], rax
.counted:
    mov     rdi, self
    first_of rdx, kind
    invoke  notes_make_fault, rdi, rsi, rdx, start
    test    eax, eax
    jz      .advance
    mov     [shared + scan.is_theirs + kind], al
    mov     [shared + scan.needs_lines], rax
    jmp     .advance

.stopped:
    invoke  notes_make_fault, self, &[self + worker.stop], &[shared + scan.stop], start
    mov     eax, 1
    mov     [shared + scan.needs_lines], rax
    jmp     .done
endproc

; notes_make_fault: turn a note into a fault, unless an earlier chunk fills that or
; ends the run. The note is cleared.
;   in:  rdi = worker*; rsi = note*; rdx = fault*; rcx = the chunk's start
;   out: rax = 1 if it did, else 0
proc notes_make_fault
    save    self=rdi, noted=rsi, made=rdx, cursor=rcx, lines, text
    frame   row_size

    xor     text.d, text.d
    xchg    text, [noted + note.row]
    cmp     qword [made + fault.problem], 0
    jne     .not_first
    invoke  input_count_before, [self + worker.number]
    mov     lines, rax
    test    rax, rax
    js      .not_first
    cmp     qword [made + fault.problem], 0
    jne     .not_first

.next_line:
    inc     lines
    cmp     cursor, text
    jae     .counted
    invoke  search_line_end, cursor, text
    invoke  split_next_line, rax, rsi
    mov     cursor, rax
    jmp     .next_line
.counted:
    invoke  split_row, text, [self + worker.chunk_end], rsp, [self + worker.layout]
    mov     rdi, made
    mov     esi, [noted + note.problem]
    mov     rdx, rsp
    movsxd  rcx, dword [noted + note.slot]
    call    bad_row_record
    mov     [made + fault.line], lines
    mov     eax, 1
    restore
    ret

.not_first:
    xor     eax, eax
    restore
    ret
endproc

; notes_add_lines: make the lines of the workers' faults count from the file's start.
;   in:  rdi = scan*; rsi = the line ends before the first row that the workers got
proc notes_add_lines
    add     [rdi + scan.stop + fault.line], rsi
    mov     rdx, [rdi + scan.findings]
    xor     ecx, ecx
.next_kind:
    cmp     byte [rdi + scan.is_theirs + rcx], 0
    je      .advance
    add     [rdx + findings.firsts + fault.line], rsi
.advance:
    add     rdx, fault_size
    inc     ecx
    cmp     ecx, FINDING_KINDS
    jb      .next_kind
    ret
endproc
