; Filling blocks with rows of members. The kernels of simd/members.inc index a window of lines, and
; find each pick's values there. The rows that they find odd go to the general splitter.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "runtime/memory.inc"
%include "input/input.inc"
%include "1brc/formats/members/fill.inc"

; A block is run once it has this many rows, while their text is still in the cache.
ENOUGH_ROWS equ BLOCK_ROWS / 2
%if MEMBERS_PADDING > INPUT_PADDING
    %error the kernels read too far
%endif

section .rodata
align 4, db 0
members_kernels:                        ; from TIER_AVX2 on, as in `filling`
    offsets members_index_logfmt_avx2, members_index_json_avx2
    offsets members_find_avx2, members_element_avx2
    offsets members_index_logfmt_avx512, members_index_json_avx512
    offsets members_find_avx512, members_element_avx512
KERNELS equ 4

; members_fill_json: put a chunk's rows into blocks.
;   in:    as format.fill
proc members_fill_json
    mov     ecx, 1
    jmp     members_fill
endproc

; members_fill_logfmt: the same for logfmt.
;   in:    as format.fill
proc members_fill_logfmt
    xor     ecx, ecx
    jmp     members_fill
endproc

; members_fill: do either.
;   in:    as format.fill; ecx = 1 for JSON, or 0
;   fails: with a message, without memory
proc members_fill
    save    self=rdi, cursor=rsi, limit=rdx, lines=ecx, state, kernel
    call    cpu_tier
    sub     eax, TIER_AVX2
    jb      .general
    imul    kernel.d, eax, KERNELS
    invoke  paths_are_plain, [self + worker.layout], lines
    test    eax, eax
    jz      .general
    mov     state, [self + worker.filling]
    test    state, state
    jnz     .has_state
    invoke  memory_take, filling_size
    mov     state, rax
    mov     [self + worker.filling], rax
.has_state:
    offset_at rax, members_kernels + 2 * 4, kernel
    mov     [state + filling.find], rax
    offset_at rax, members_kernels + 3 * 4, kernel
    mov     [state + filling.element], rax
    add     kernel, lines
    offset_at kernel, members_kernels, kernel
    mov     [state + filling.worker], self
    invoke  paths_note_endings, state, [self + worker.layout]
    lea     rax, [self + worker.row_starts]
    mov     [state + member_index.rows], rax
    cmp     qword [the_plan + plan.from], 1
    sbb     rax, rax
    not     rax
    mov     [state + member_index.passes], rax
    xor     lines.d, lines.d

.next_window:
    cmp     qword [self + worker.rows], ENOUGH_ROWS
    jb      .has_room
    invoke  block_run, self
.has_room:
    mov     rax, [self + worker.rows]
    mov     [state + member_index.first], rax
    mov     [state + member_index.text], cursor
    mov     rsi, limit
    sub     rsi, cursor
    invoke  kernel, state, rsi
    xchg    cursor, rdx
    cmp     rax, [state + member_index.first]
    je      .no_line
    invoke  members_append, state
    add     lines, rax
.advance:
    cmp     qword [self + worker.stop + pending.row], 0
    jne     .done
    cmp     cursor, limit
    jb      .next_window
.done:
    mov     rax, lines
    restore
    ret

    ; A line is very long, or the last; or the lines end in CR.
.no_line:
    invoke  rows_take, self, rdx, limit
    add     lines, rax
    cmp     rdx, cursor
    jb      .no_line
    mov     cursor, rdx
    jmp     .advance

.general:
    pass    self, cursor, limit
    restore
    jmp     rows_take_all
endproc

; members_append: add the rows of an indexed window to the block.
;   in:    rdi = filling*
;   out:   rax = their line ends
;   fails: with a message, without memory
proc members_append
    save    state=rdi, self, layout, pick, lines
    mov     self, [state + filling.worker]
    mov     layout, [self + worker.layout]
    cmp     byte [the_plan + plan.comment], 0
    je      .picks
    call    members_mark_comments
.picks:
    xor     pick.d, pick.d
    jmp     .check_picks
.next_pick:
    invoke  paths_fill_pick, state, pick
    inc     pick
.check_picks:
    cmp     pick, [layout + layout.pick_count]
    jb      .next_pick

    invoke  members_remove_odd, state
    mov     [self + worker.rows], rax
    mov     lines, rax
    sub     lines, [state + member_index.first]
    invoke  members_note_found, state

    ; The odd rows join the same block as their neighbours, so blocks keep the input's order.
    mov     pick, [state + filling.odd_count]
.next_odd:
    dec     pick
    js      .done
    lea     rax, [pick * 2]
    invoke  rows_take_all, self, [state + filling.odd_lines + rax * 8], \
            [state + filling.odd_lines + rax * 8 + 8]
    add     lines, rax
    jmp     .next_odd
.done:
    mov     rax, lines
    restore
    ret
endproc

; members_mark_comments: make the comments among a window's rows odd.
;   in:    rdi = filling*
proc members_mark_comments
    save    state=rdi, self, index
    mov     self, [state + filling.worker]
    mov     index, [state + member_index.first]
.next_row:
    invoke  row_is_comment, [self + worker.row_starts + index * 8], \
            [self + worker.row_starts + (index + 1) * 8], [self + worker.layout]
    or      [state + member_index.odd + index], al
    inc     index
    cmp     index, [state + member_index.last]
    jb      .next_row
    restore
    ret
endproc

; members_remove_odd: list the odd lines, from the last on, and let the last rows take their places.
;   in:    rdi = filling*
;   out:   rax = the rows of the block that are left
proc members_remove_odd
    alias   state,  rdi
    alias   rows,   rax
    alias   self,   r8
    alias   index,  r9
    alias   column, r10
    alias   after,  r11                 ; where the line of `index` ends

    mov     qword [state + filling.odd_count], 0
    mov     rows, [state + member_index.last]
    mov     index, [state + member_index.first]
    xor     ecx, ecx
.next_eight:
    or      rcx, [state + member_index.odd + index]
    add     index, 8
    cmp     index, rows
    jb      .next_eight
    jrcxz   .none

    mov     self, [state + filling.worker]
    mov     index, rows
    mov     rsi, [self + worker.row_starts + index * 8]
    jmp     .next_row
.none:
    ret

.next_row:
    mov     after, rsi
    cmp     index, [state + member_index.first]
    je      .none
    dec     index
    mov     rsi, [self + worker.row_starts + index * 8]
    cmp     byte [state + member_index.odd + index], 0
    je      .next_row
    imul    rcx, [state + filling.odd_count], 16
    inc     qword [state + filling.odd_count]
    mov     [state + filling.odd_lines + rcx], rsi
    mov     [state + filling.odd_lines + rcx + 8], after
    dec     rows
    mov     rdx, [self + worker.row_starts + rows * 8]
    mov     [self + worker.row_starts + index * 8], rdx
    lea     column, [self + worker.cells]
    mov     rcx, [the_plan + plan.pick_count]
.next_pick:
    dec     ecx
    js      .next_row
    mov     rdx, [column + CELL_STARTS + rows * 8]
    mov     [column + CELL_STARTS + index * 8], rdx
    mov     edx, [column + CELL_SIZES + rows * 4]
    mov     [column + CELL_SIZES + index * 4], edx
    add     column, cells_size
    jmp     .next_pick
endproc

; members_note_found: note the picks whose first member is among a window's ordinary rows.
;   in:    rdi = filling*
proc members_note_found
    alias   state, rdi
    alias   self,  rsi
    alias   pick,  rcx
    alias   index, rdx
    alias   notes, r8
    alias   text,  r9
    mov     self, [state + filling.worker]
    mov     text, [state + member_index.text]
    lea     notes, [members_found]
    mov     pick, [the_plan + plan.pick_count]
.next_pick:
    dec     pick
    js      .done
    cmp     byte [notes + pick], 0
    jne     .next_pick
    cells_of rax, pick
    mov     index, [self + worker.rows]
.next_row:
    dec     index
    cmp     index, [state + member_index.first]
    jl      .next_pick
    cmp     [rax + CELL_STARTS + index * 8], text
    je      .next_row
    mov     byte [notes + pick], 1
    jmp     .next_pick
.done:
    ret
endproc
