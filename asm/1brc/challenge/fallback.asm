; The rows that a challenge kernel leaves, settled one at a time and in order.
;
; A row's key may be cached after all: an earlier row of the batch brought it, or
; the row only ends otherwise than its batch. Any other row goes to the general
; parser, which counts, skips or refuses it. A key enters a cache only after the
; parser has counted a row under exactly that name, so a later match proves the
; name valid without a check.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/challenge/scanner.inc"
%include "1brc/fields/worker.inc"

; fallback_settle_batch: settle the rows that the kernel left.
;   in:    rdi = scanner*; rsi = the number of rows in the batch
;   out:   edx = 0, and scanner.lines includes the batch
;   fails: edx = 1; scanner.lines plus rax line ends came before the bad row
proc fallback_settle_batch
    alias   self,  rbx
    alias   rows,  rbp
    alias   first, r12
    alias   left,  r13
    alias   row,   r14

    %assign word_at 0
    xor     eax, eax
    %rep BATCH_ROWS / 64
        or      rax, [rdi + batch.left + word_at]
        %assign word_at word_at + 8
    %endrep
    jnz     .some_left
    add     [rdi + scanner.lines], rsi
    xor     edx, edx
    ret

.some_left:
    save    self, rows, first, left, row
    mov     self, rdi
    mov     rows, rsi
    xor     first.d, first.d
.next_word:
    mov     eax, first.d
    shr     eax, 3
    mov     left, [self + batch.left + rax]
.next_row:
    bsf     row, left
    jz      .end_of_word
    btr     left, row
    add     row.d, first.d
    cmp     row.d, rows.d
    jae     .settled

    mov     rdi, self
    movzx   esi, word [self + batch.ends + row * 2]
    movzx   edx, word [self + batch.ends + row * 2 + 2]
    mov     rax, [self + batch.origin]
    lea     rsi, [rax + rsi + 1]
    add     rdx, rax
    call    fallback_settle_row
    test    edx, edx
    jnz     .bad_row

    ; Lone CRs make several lines of what the index took for one.
    dec     rax
    add     [self + scanner.lines], rax
    jmp     .next_row
.end_of_word:
    add     first.d, 64
    cmp     first.d, rows.d
    jb      .next_word
.settled:
    add     [self + scanner.lines], rows
    xor     edx, edx
    restore
    ret

.bad_row:
    add     rax, row
    restore
    ret
endproc

struc candidate
    .image:    resb LONG_ENTRY_SIZE
    .key_size: resq 1
    .hash:     resd 1
endstruc

; fallback_settle_row: count one row, by its cache if that knows the key.
;   in:    rdi = scanner*; rsi = the row; rdx = its line feed
;   out:   as rows_parse
proc fallback_settle_row
    alias   self,      rbx
    alias   text,      rbp
    alias   line_feed, r12
    alias   addend,    r13
    alias   keys,      r14
    alias   gatherer,  r15
    save    self, text, line_feed, addend, keys, gatherer
    frame   candidate_size

    mov     self, rdi
    mov     text, rsi
    mov     line_feed, rdx
    xor     eax, eax
    cmp     byte [line_feed - 1], CR
    cmove   eax, [self + scanner.allows_crlf]
    mov     rdi, text
    mov     rsi, line_feed
    sub     rsi, rax
    call    challenge_parse
    mov     [rsp + candidate.key_size], rax
    test    rax, rax
    jz      .ask_parser
    mov     addend.d, edx

    lea     rdi, [self + batch.seeds]
    mov     rsi, text
    mov     rdx, rax
    lea     rcx, [rsp + candidate.image]
    call    challenge_hash
    mov     [rsp + candidate.hash], eax
    mov     keys, [self + batch.short_keys]
    cmp     edx, SHORT_ENTRY_SIZE
    cmovne  keys, [self + batch.long_keys]
    mov     rdi, keys
    mov     esi, eax
    mov     ecx, edx
    lea     rdx, [rsp + candidate.image]
    call    challenge_find
    test    rax, rax
    jz      .ask_parser
    mov     rdi, rax
    mov     esi, addend.d
    call    challenge_count
.counted:
    mov     eax, 1
    xor     edx, edx
.done:
    restore
    ret

.ask_parser:
    inc     qword [self + scanner.asked]
    mov     gatherer, [self + scanner.worker]
    mov     qword [gatherer + worker.last_entry], 0
    mov     rdi, gatherer
    mov     rsi, text
    lea     rdx, [line_feed + 1]
    call    rows_parse
    test    edx, edx
    jnz     .done
    cmp     rax, 1
    jne     .done

    ; Learn the key, if the parser took all of it but the semicolon as the name.
    mov     rdi, [gatherer + worker.last_entry]
    test    rdi, rdi
    jz      .done
    mov     rcx, [rsp + candidate.key_size]
    sub     rcx, 1
    jc      .done
    mov     esi, [rdi + entry.key_size]
    add     rdi, entry.key
    lea     rdx, [rsp + candidate.image + cached.key]
    call    text_compare
    jnz     .counted
    mov     qword [rsp + candidate.image + cached.sum], 0
    mov     [rsp + candidate.image + cached.least], addend.d
    mov     [rsp + candidate.image + cached.most], addend.d
    mov     rdi, keys
    mov     esi, [rsp + candidate.hash]
    lea     rdx, [rsp + candidate.image]
    mov     rcx, [gatherer + worker.last_entry]
    call    cache_insert
    jmp     .counted
endproc
