; The rows that a challenge kernel leaves, taken one at a time and in order.
;
; A row's key may be cached after all: an earlier row of the batch brought it, or
; only the row's line end differs from its batch's. Any other row goes to the
; general splitter. A key enters a cache only after the splitter has accepted a row
; with exactly that name, so a later match proves the name valid without a check.

%include "include/macros.inc"
%include "1brc/steps/block.inc"
%include "1brc/formats/challenge/scanner.inc"

; fallback_take_batch: take the rows that the kernel left, up to one that ends the run.
;   in:  rdi = scanner*; rsi = the number of rows in the batch
;   out: nothing; scanner.lines includes the batch
proc fallback_take_batch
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
    ret

.some_left:
    save    self=rdi, rows=rsi, first, left, row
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
    jae     .taken

    mov     rdi, self
    movzx   esi, word [self + batch.ends + row * 2]
    movzx   edx, word [self + batch.ends + row * 2 + 2]
    mov     rax, [self + batch.origin]
    lea     rsi, [rax + rsi + 1]
    add     rdx, rax
    call    fallback_take_row
    mov     rcx, [self + scanner.worker]
    cmp     qword [rcx + worker.stop + pending.row], 0
    jne     .taken

    ; Lone CRs make several lines of what the index took for one.
    dec     rax
    add     [self + scanner.lines], rax
    jmp     .next_row
.end_of_word:
    add     first.d, 64
    cmp     first.d, rows.d
    jb      .next_word
.taken:
    add     [self + scanner.lines], rows
    restore
    ret
endproc

struc candidate
    .image:    resb LONG_ENTRY_SIZE
    .key_size: resq 1
    .hash:     resd 1
endstruc

; fallback_take_row: count one row, by its cache if that knows the key.
;   in:    rdi = scanner*; rsi = the row; rdx = its line feed
;   out:   rax = its line ends
proc fallback_take_row
    save    self=rdi, text=rsi, line_feed=rdx, addend, keys, parent
    frame   candidate_size

    xor     eax, eax
    cmp     byte [line_feed - 1], CR
    cmove   eax, [self + scanner.allows_crlf]
    mov     rdi, text
    mov     rsi, line_feed
    sub     rsi, rax
    call    challenge_parse
    mov     [rsp + candidate.key_size], rax
    test    rax, rax
    jz      .ask_splitter
    mov     addend.d, edx

    invoke  challenge_hash, self, text, rax, &[rsp + candidate.image]
    mov     [rsp + candidate.hash], eax
    mov     keys, [self + batch.short_keys]
    cmp     edx, SHORT_ENTRY_SIZE
    cmovne  keys, [self + batch.long_keys]
    invoke  challenge_find, keys, eax, &[rsp + candidate.image], edx
    test    rax, rax
    jz      .ask_splitter
    invoke  challenge_count, rax, addend.d
.counted:
    mov     eax, 1
.done:
    restore
    ret

.ask_splitter:
    inc     qword [self + scanner.misses]
    mov     parent, [self + scanner.worker]
    invoke  rows_take_all, parent, text, &[line_feed + 1]
    cmp     rax, 1
    jne     .done

    ; Learn the key, if the splitter took all of it but the semicolon as the name.
    mov     rcx, [rsp + candidate.key_size]
    sub     rcx, 1
    jbe     .done
    mov     rdx, [parent + worker.rows]
    sub     rdx, 1
    jc      .done
    lea     rsi, [parent + worker.cells + NAME_PICK * cells_size]
    cmp     text, [rsi + CELL_STARTS + rdx * 8]
    jne     .done
    cmp     ecx, [rsi + CELL_SIZES + rdx * 4]
    jne     .done
    mov     qword [rsp + candidate.image + cached.sum], 0
    mov     [rsp + candidate.image + cached.least], addend.d
    mov     [rsp + candidate.image + cached.most], addend.d
    invoke  key_cache_insert, keys, dword [rsp + candidate.hash], &[rsp + candidate.image], rcx
    jmp     .counted
endproc
