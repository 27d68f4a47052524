; Filling blocks with the lines of a web log. The kernel of simd/weblog.inc splits a batch of
; them, as far as the question needs. Those that it finds odd go to the general splitter.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "simd/search.inc"
%include "input/input.inc"
%include "1brc/steps/block.inc"
%include "1brc/formats/log/log.inc"

; A block is run once it has this many rows, while their text is still in the cache.
ENOUGH_ROWS equ BLOCK_ROWS / 2
%if ENOUGH_ROWS + WEBLOG_LINES > BLOCK_ROWS || 2 * WEBLOG_PADDING < INPUT_PADDING || \
    WEBLOG_PADDING > INPUT_PADDING
    %error the kernel does not suit the blocks
%endif

; The most that the kernel is shown, so that no line that is too long is ordinary.
MOST_SHOWN equ MIB

section .rodata
align 4, db 0
log_kernels: offsets weblog_split_sse2, weblog_split_avx2, weblog_split_avx512

; For each position before the tail, what the kernel must be asked for.
log_wants_by_position:
    times LOG_TIME - LOG_HOST db WANTS_FRONT
    times LOG_METHOD - LOG_TIME db WANTS_STAMP
    times LOG_STATUS - LOG_METHOD db WANTS_REQUEST
    times LOG_REFERER - LOG_STATUS db 0

; log_wants: find the parts of a line that hold the picks.
;   in:    rdi = layout*
;   out:   eax = WANTS bits
proc log_wants
    alias   pick,     rsi
    alias   position, rcx

    xor     eax, eax
    lea     r8, [log_wants_by_position]
    mov     pick, [rdi + layout.pick_count]
.next_pick:
    dec     pick
    js      .done
    mov     position, [rdi + layout.positions + pick * 8]
    mov     dl, WANTS_FRONT
    cmp     position, LOG_VHOST
    je      .has_bit
    mov     dl, WANTS_TAIL
    cmp     position, LOG_REFERER
    jae     .has_bit
    mov     dl, [r8 + position]
.has_bit:
    or      al, dl
    jmp     .next_pick
.done:
    ret
endproc

; log_fill: put a chunk's rows into blocks.
;   in:    as format.fill
proc log_fill
    save    self=rdi, cursor=rsi, limit=rdx, lines, kernel, index
    frame   weblog_size

    xor     lines.d, lines.d
    invoke  log_wants, [self + worker.layout]
    mov     [rsp + weblog.wants], eax
    movzx   eax, byte [the_plan + plan.comment]
    mov     [rsp + weblog.comment], eax
    call    cpu_tier
    offset_at kernel, log_kernels, rax

.next_batch:
    cmp     qword [self + worker.rows], ENOUGH_ROWS
    jb      .has_room
    invoke  block_run, self
.has_room:
    lea     index, [cursor + 2 * WEBLOG_WINDOW]
    cmp     index, limit
    cmova   index, limit
    invoke  search_line_end, cursor, index
    invoke  log_learn_stamp, cursor, rax, &[rsp + weblog.stamp]
    lea     rsi, [cursor + MOST_SHOWN]
    cmp     rsi, limit
    cmova   rsi, limit
    invoke  kernel, cursor, rsi, rsp
    cmp     rdx, cursor
    je      .general_row
    mov     cursor, rdx
    add     lines, rax
    invoke  log_append, self, rsp, rax

    ; The odd rows join the same block as their neighbours, so blocks keep the input's order.
    xor     index.d, index.d
    jmp     .check_odd_rows
.next_odd_row:
    invoke  rows_take, self, [rsp + weblog.odd + index * 8], limit
    add     lines, rax
    inc     index
.check_odd_rows:
    cmp     index, [rsp + weblog.odd_count]
    jb      .next_odd_row
.advance:
    cmp     qword [self + worker.stop + pending.row], 0
    jne     .done
    cmp     cursor, limit
    jb      .next_batch
.done:
    mov     rax, lines
    restore
    ret

.general_row:
    invoke  rows_take, self, cursor, limit
    add     lines, rax
    mov     cursor, rdx
    jmp     .advance
endproc
