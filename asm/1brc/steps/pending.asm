; Noting bad and noteworthy rows, and finding the first of each kind in a file.
;
; A worker whose chunk has a kind of row that the file has not had yet waits until
; all earlier chunks are finished. If that kind is then still new, its row is the
; first, and the earlier chunks' counts give its line. So messages are the same
; for any number of threads, at the price of a few waits in a whole file.

%include "include/macros.inc"
%include "simd/search.inc"
%include "input/input.inc"
%include "1brc/row/row.inc"
%include "1brc/steps/pending.inc"

; first_of REGISTER, KIND: point at the file's finding of a kind, for the worker named `self`.
%macro first_of 2
    imul    %1, %2, finding_size
    add     %1, [self + worker.findings]
    add     %1, findings.firsts
%endmacro

; pending_reject: count a bad row as skipped if an option says so, or else stop at it.
;   in:  rdi = worker*; rsi = the row's address; edx = its problem; ecx = the pick
;        at fault, or NO_PICK
proc pending_reject
    cmp     edx, PROBLEM_NOT_A_NUMBER
    jne     .has_problem
    ; The word may be a title, and then the rows below must not count either.
    save    self=rdi, start=rsi, pick=ecx
    mov     rdx, [self + worker.layout]
    invoke  [rdx + format.is_shuffled], start, [self + worker.chunk_end], rdx
    pass    self, start, PROBLEM_NOT_A_NUMBER, pick
    restore
    test    eax, eax
    jz      .has_problem
    pass    rdi, rsi, PROBLEM_OTHER_FIELDS, NO_PICK
.has_problem:
    mov     r8d, ecx
    mov     ecx, edx
    mov     rdx, rsi
    mov     esi, FINDING_MISSING
    cmp     ecx, PROBLEM_MISSING
    jne     .bad
    cmp     byte [the_plan + plan.skip_missing], 0
    jne     pending_add
.bad:
    mov     esi, FINDING_BAD
    cmp     ecx, PROBLEM_LAST_SKIPPABLE
    ja      .stop
    cmp     byte [the_plan + plan.skip_bad], 0
    jne     pending_add
.stop:
    add     rdi, worker.stop
    jmp     pending_keep_earlier
endproc

; pending_add: count a row of some kind, and note it if it is the earliest so far.
;   in:  rdi = worker*; esi = a FINDING kind; rdx = the row's address; ecx = its
;        problem; r8d = its pick, or NO_PICK
proc pending_add
    mov     esi, esi
    cmp     esi, COUNTED_FINDINGS
    jae     .counted
    inc     qword [rdi + worker.counts + rsi * 8]
.counted:
    imul    esi, pending_size
    lea     rdi, [rdi + worker.pending + rsi]
    jmp     pending_keep_earlier
endproc

; pending_keep_earlier: put a row into a note, unless that holds an earlier one.
;   in:  rdi = pending*; rdx, ecx, r8d as for pending_add
proc pending_keep_earlier
    mov     rax, [rdi + pending.row]
    dec     rax                         ; an empty note is later than any row
    cmp     rax, rdx
    jb      .done
    mov     [rdi + pending.row], rdx
    mov     [rdi + pending.problem], ecx
    mov     [rdi + pending.pick], r8d
.done:
    ret
endproc

; pending_have: tell whether an earlier block has had a row of some kind.
;   in:  rdi = worker*; rsi = the FINDING kind
;   out: the zero flag, clear if so; only rax changes besides
proc pending_have
    alias   self, rdi

    imul    eax, esi, pending_size
    cmp     qword [self + worker.pending + rax + pending.row], 0
    jne     .done
    first_of rax, rsi
    cmp     qword [rax + finding.problem], 0
.done:
    ret
endproc

; pending_publish: hand what a worker has noted of its chunk to the file, and clear it.
;   in:  rdi = worker*; rsi = scan*; rdx = the chunk's start
;   out: eax = 1 if the chunk has a row that ends the run, else 0
proc pending_publish
    save    self=rdi, shared=rsi, start=rdx, kind

    mov     kind, [the_plan + plan.pick_count]
    lea     kind, [FINDING_COMMA + 2 * kind - 1]
.next_kind:
    imul    esi, kind.d, pending_size
    lea     rsi, [self + worker.pending + rsi]
    cmp     qword [rsi + pending.row], 0
    jne     .noted
.advance:
    dec     kind
    jns     .next_kind

    xor     eax, eax
    cmp     [self + worker.stop + pending.row], rax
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
    invoke  pending_make_finding, rdi, rsi, rdx, start
    test    eax, eax
    jz      .advance
    mov     [shared + scan.is_theirs + kind], al
    mov     [shared + scan.needs_lines], rax
    jmp     .advance

.stopped:
    invoke  pending_make_finding, self, &[self + worker.stop], &[shared + scan.stop], start
    mov     eax, 1
    mov     [shared + scan.needs_lines], rax
    jmp     .done
endproc

; pending_make_finding: turn a note into a finding, unless an earlier chunk fills that or
; ends the run. The note is cleared.
;   in:  rdi = worker*; rsi = pending*; rdx = finding*; rcx = the chunk's start
;   out: rax = 1 if it did, else 0
proc pending_make_finding
    save    self=rdi, noted=rsi, made=rdx, cursor=rcx, lines, text
    frame   row_size

    xor     text.d, text.d
    xchg    text, [noted + pending.row]
    cmp     qword [made + finding.problem], 0
    jne     .not_first
    invoke  input_count_before, [self + worker.number]
    mov     lines, rax
    test    rax, rax
    js      .not_first
    cmp     qword [made + finding.problem], 0
    jne     .not_first

    ; A row need not start its line: it may follow a NUL.
.next_line:
    inc     lines
    invoke  search_line_end, cursor, text
    cmp     rax, text
    jae     .counted
    invoke  row_next_line, rax, rsi
    mov     cursor, rax
    jmp     .next_line
.counted:
    invoke  captures_split, text, [self + worker.chunk_end], rsp, [self + worker.layout]
    mov     rdi, made
    mov     esi, [noted + pending.problem]
    mov     rdx, rsp
    movsxd  rcx, dword [noted + pending.pick]
    call    bad_row_record
    mov     [made + finding.line], lines
    mov     eax, 1
    restore
    ret

.not_first:
    xor     eax, eax
    restore
    ret
endproc

; pending_add_lines: make the lines of the workers' findings count from the file's start.
;   in:  rdi = scan*; rsi = the line ends before the first row that the workers got
proc pending_add_lines
    add     [rdi + scan.stop + finding.line], rsi
    add     [rdi + scan.total + finding.line], rsi
    mov     rdx, [rdi + scan.findings]
    xor     ecx, ecx
.next_kind:
    cmp     byte [rdi + scan.is_theirs + rcx], 0
    je      .advance
    add     [rdx + findings.firsts + finding.line], rsi
.advance:
    add     rdx, finding_size
    inc     ecx
    cmp     ecx, FINDING_KINDS
    jb      .next_kind
    ret
endproc
