; Turning the kernel's lists for a batch of lines into the cells of a block.

%include "include/macros.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/pending.inc"
%include "1brc/formats/log/log.inc"

; The room for a rewritten time and its hidden offset, and the bytes that follow them.
VECTOR equ 16
%define TIME_ROOM_FOR(size) (size + REWRITE_PADDING + VECTOR)

%define LIST(number) (weblog.lists + (number) * text_list_size)

; log_append: add the ordinary lines of a batch to the block.
;   in:    rdi = worker*; rsi = weblog*; rdx = their count
;   fails: with a message, without memory
proc log_append
    save    self=rdi, batch=rsi, count=rdx, pick, first

    test    count, count
    jz      .done
    mov     first, [self + worker.rows]
    add     [self + worker.rows], count
    lea     rdi, [self + worker.row_starts + first * 8]
    lea     rsi, [batch + LIST(LIST_LINE) + text_list.starts]
    lea     rcx, [count * 8]
    call    log_copy

    mov     rax, [self + worker.layout]
    cmp     qword [rax + layout.tail_lead], 0
    je      .picks
    invoke  log_check_leads, self, batch, count
.picks:
    mov     rax, [self + worker.layout]
    mov     pick, [rax + layout.pick_count]
.next_pick:
    dec     pick
    js      .done
    mov     rax, [self + worker.layout]
    mov     r8, [rax + layout.positions + pick * 8]
    cells_of rdi, pick
    pass    &[rdi + cells.texts], first, count, batch, r8, self
    lea     rax, [log_take_times]
    cmp     r8, LOG_TIME
    je      .take
    lea     rax, [log_take_list]
    cmp     r8, LOG_REFERER
    jb      .take
    cmp     r8, LOG_VHOST
    jne     .of_tail
    mov     r8d, LIST_VHOST
.take:
    call    rax
    jmp     .next_pick
.of_tail:
    call    log_take_tails
    jmp     .next_pick
.done:
    restore
    ret
endproc

; log_check_leads: end the run at a line that has its referer elsewhere than the file.
;   in:    as log_append, with a count from 1
proc log_check_leads
    save    self=rdi, batch=rsi, left=rdx, layout, is_usual
    mov     layout, [self + worker.layout]
    mov     is_usual, -1
    cmp     qword [layout + layout.first_lead], 0
    je      .next_line
    xor     is_usual.d, is_usual.d
.next_line:
    test    [batch + LIST(LIST_FURTHER) + text_list.starts + (left - 1) * 8], is_usual
    jz      .count
.advance:
    dec     left
    jnz     .next_line
    restore
    ret

.count:
    mov     rdi, [batch + LIST(LIST_TAIL) + text_list.starts + (left - 1) * 8]
    mov     esi, [batch + LIST(LIST_TAIL) + text_list.sizes + (left - 1) * 4]
    invoke  log_lead_differs, rdi, &[rdi + rsi], layout
    test    eax, eax
    jz      .advance
    invoke  pending_reject, self, [batch + LIST(LIST_LINE) + text_list.starts + (left - 1) * 8], \
            PROBLEM_OTHER_FIELDS, NO_PICK
    jmp     .advance
endproc

; log_copy: copy some bytes, and up to 31 more.
;   in:    rdi = destination; rsi = source; rcx = their count, from 1
;   keeps: all general registers but rax
proc log_copy
    xor     eax, eax
.next_pair:
    movdqu  xmm0, [rsi + rax]
    movdqu  xmm1, [rsi + rax + VECTOR]
    movdqu  [rdi + rax], xmm0
    movdqu  [rdi + rax + VECTOR], xmm1
    add     rax, 2 * VECTOR
    cmp     rax, rcx
    jb      .next_pair
    ret
endproc

; log_take_list: fill a column's cells with one of the kernel's lists.
;   in:    rdi = the column's text_list*; rsi = the first row to fill; rdx = how many, from 1;
;          rcx = weblog*; r8 = the list, or else the column's position; r9 = worker*
proc log_take_list
    alias   sizes, r10
    alias   list,  r8

    imul    list, text_list_size
    lea     list, [rcx + weblog.lists + list]
    lea     sizes, [rdi + text_list.sizes + rsi * 4]
    invoke  log_copy, &[rdi + text_list.starts + rsi * 8], &[list + text_list.starts], rdx, &[rdx * 8]
    pass    sizes, &[list + text_list.sizes], rdx, &[rdx * 4]
    jmp     log_copy
endproc

; log_take_times: fill the cells of the time.
;   in:    as log_take_list
;   fails: with a message, without memory
proc log_take_times
    save    starts, sizes, left=rdx, batch=rcx, written

    lea     starts, [rdi + text_list.starts + rsi * 8]
    lea     sizes, [rdi + text_list.sizes + rsi * 4]
    mov     rsi, [batch + weblog.stamp + stamp.time_size]
    lea     rsi, [TIME_ROOM_FOR(rsi)]
    imul    rsi, left
    invoke  arena_take, &[r9 + worker.scratch], rsi
    mov     written, rax
.next_row:
    mov     rdi, [batch + LIST(LOG_TIME) + text_list.starts + (left - 1) * 8]
    mov     esi, [batch + LIST(LOG_TIME) + text_list.sizes + (left - 1) * 4]
    invoke  log_write_time, rdi, &[rdi + rsi], written
    mov     [starts + (left - 1) * 8], written
    mov     [sizes + (left - 1) * 4], eax
    movdqu  xmm0, [written]
    lea     written, [written + rax + HIDDEN_OFFSET_SIZE]
    cmp     qword [batch + weblog.stamp + stamp.is_usual], 0
    jne     .usual
    dec     left
    jnz     .next_row
.done:
    restore
    ret

    ; While the date stays the same, it is copied as it was written, and the rest as it stands.
.usual:
    mov     rdi, [batch + LIST(LOG_TIME) + text_list.starts + (left - 1) * 8]
    mov     r8, [rdi]
    mov     r9d, [rdi + 8]
    dec     left
    jz      .done
align 32
.same_date:
    mov     rdi, [batch + LIST(LOG_TIME) + text_list.starts + (left - 1) * 8]
    cmp     r8, [rdi]
    jne     .next_row
    cmp     r9d, [rdi + 8]
    jne     .next_row
    mov     rcx, [rdi + USUAL_CLOCK]
    mov     rdx, [rdi + USUAL_ZONE - STAMP_TIME]
    movdqu  [written], xmm0
    mov     [written + ISO_TIME_SIZE - 8], rcx
    mov     [written + ISO_TIME_SIZE], rdx
    mov     [starts + (left - 1) * 8], written
    mov     [sizes + (left - 1) * 4], eax
    add     written, ISO_TIME_SIZE + HIDDEN_OFFSET_SIZE
    dec     left
    jnz     .same_date
    jmp     .done
endproc

; log_take_tails: fill the cells of a column after the bytes, or of one that counts from the end.
;   in:    as log_take_list
proc log_take_tails
    save    starts, sizes, left=rdx, batch=rcx, position=r8, layout
    frame   field_size

    ; Only a position from the end, in a log with further fields before the referer, needs this.
    mov     layout, [r9 + worker.layout]
    xor     eax, eax
    test    position, position
    js      .from_end
    mov     layout, rax
    jmp     .begin
.from_end:
    cmp     qword [layout + layout.width], LOG_COLUMNS
    cmove   layout, rax
.begin:
    lea     starts, [rdi + text_list.starts + rsi * 8]
    lea     sizes, [rdi + text_list.sizes + rsi * 4]
.next_row:
    mov     rdi, [batch + LIST(LIST_FURTHER) + text_list.starts + (left - 1) * 8]
    test    rdi, rdi
    jz      .whole_tail
    cmp     position, LOG_COLUMNS
    jae     .further
    imul    rcx, position, text_list_size
    add     rcx, batch
    mov     rax, [rcx + LIST(0) + text_list.starts + (left - 1) * 8]
    mov     edx, [rcx + LIST(0) + text_list.sizes + (left - 1) * 4]
.store:
    mov     [starts + (left - 1) * 8], rax
    mov     [sizes + (left - 1) * 4], edx
    dec     left
    jnz     .next_row
    restore
    ret

.whole_tail:
    mov     rdi, [batch + LIST(LIST_TAIL) + text_list.starts + (left - 1) * 8]
    mov     esi, [batch + LIST(LIST_TAIL) + text_list.sizes + (left - 1) * 4]
    mov     r8d, LOG_REFERER
    jmp     .split
.further:
    mov     esi, [batch + LIST(LIST_FURTHER) + text_list.sizes + (left - 1) * 4]
    mov     r8d, LOG_COLUMNS
.split:
    invoke  log_tail_field, rdi, &[rdi + rsi], rsp, position, r8
    test    layout, layout
    jnz     .moved
.has_field:
    mov     rax, [rsp + field.start]
    mov     rdx, [rsp + field.end]
    sub     rdx, rax
    jmp     .store

.moved:
    mov     rdi, [batch + LIST(LIST_TAIL) + text_list.starts + (left - 1) * 8]
    mov     esi, [batch + LIST(LIST_TAIL) + text_list.sizes + (left - 1) * 4]
    invoke  log_hide_named, rdi, &[rdi + rsi], rsp, layout
    jmp     .has_field
endproc
