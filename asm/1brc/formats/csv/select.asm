; Filling blocks with the rows of a table, by the kernels of simd/select.inc.
;
; A chunk starts with the cheapest rules: no quotes, and no blanks that would have to be
; trimmed. The first byte that stops the kernel widens them. A row that stops it still is
; odd, and goes to the general splitter; the kernel then goes on with the next. Where odd
; rows are many, the rest of the chunk goes to the index, which takes them in its stride.

%include "include/macros.inc"
%include "simd/search.inc"
%include "input/input.inc"
%include "1brc/formats/csv/select.inc"
%include "1brc/formats/csv/csv.inc"

; An odd row costs as much credit as so many ordinary ones bring.
ODD_ROW_COST equ 8
MOST_CREDIT  equ 32 * ODD_ROW_COST

RULES  equ selector.selection + selection.rules
MARKS  equ selector.selection + selection.before
STRIDE equ selector.portion + portion.stride

; offset_of REGISTER, MARK: load the offset from window 0 of the mark at an address. Clobbers rcx.
%macro offset_of 2
    movzx   ecx, byte [%2 + 1]
    movzx   dword_of_%[%1], byte [%2]
    imul    ecx, SELECT_WINDOW
    add     %1, rcx
%endmacro

; line_end_size REGISTER: load 1 for LF, or 2 for CRLF.
%macro line_end_size 1
    mov     dword_of_%[%1], [state + RULES]
    and     dword_of_%[%1], SELECT_CRLF
    inc     dword_of_%[%1]
%endmacro

; csv_fill: put a chunk's rows into blocks.
;   in:    as format.fill
;   reads: INPUT_PADDING on both sides
proc csv_fill
    save    self=rdi, cursor=rsi, limit=rdx, lines, state, layout
    frame   selector_size
    mov     state, rsp
    xor     lines.d, lines.d
    mov     layout, [self + worker.layout]
    invoke  selector_open, state, layout
    test    eax, eax
    jz      .by_index
    mov     qword [state + selector.credit], MOST_CREDIT
    invoke  input_foresee, [self + worker.number]
    mov     ecx, SELECT_NEAR
    test    rax, rax
    cmovz   rax, rcx
    mov     [state + selector.selection + selection.ahead], rax
    invoke  search_line_end, cursor, limit
    xor     edx, edx
    cmp     byte [rax], CR
    sete    dl
.new_rules:
    invoke  selector_set_rules, state, layout, edx

.next_stretch:
    cmp     qword [self + worker.stop + pending.row], 0
    jne     .done
    cmp     cursor, limit
    jae     .done
    cmp     qword [state + selector.credit], 0
    jl      .by_index
    invoke  select_stretch, self, state, cursor, limit
    add     lines, rax
    mov     cursor, rdx
    test    rcx, rcx
    jz      .next_stretch

    movzx   eax, byte [rcx]
    movzx   eax, byte [layout + layout.classes + rax]
    mov     edx, [state + RULES]
    test    eax, CLASS_QUOTE
    jnz     .quote
    test    eax, CLASS_BLANK
    jz      .odd_row
    bts     dword [state + selector.trims], 0
    jnc     .new_rules
.odd_row:
    sub     qword [state + selector.credit], ODD_ROW_COST
    invoke  rows_take, self, cursor, limit
    add     lines, rax
    mov     cursor, rdx
    ; Its line end may be that of the rows to come.
    xor     eax, eax
    cmp     word [cursor - 2], CRLF
    sete    al
    mov     edx, [state + RULES]
    and     edx, ~SELECT_CRLF
    or      edx, eax
    jmp     .new_rules

.quote:
    test    edx, SELECT_QUOTES
    jnz     .odd_row
    or      edx, SELECT_QUOTES
    mov     qword [state + selector.trims], 1
    jmp     .new_rules

.by_index:
    invoke  delimited_fill, self, cursor, limit
    add     lines, rax
.done:
    mov     rax, lines
    restore
    ret
endproc

; select_stretch: put the whole rows of the next stretch into blocks, up to any stop.
;   in:    rdi = worker*; rsi = selector*; rdx, rcx = start and end of whole rows
;   out:   rax = the rows taken; rdx = the next row; rcx = 0, or a byte of that row if it
;          has stopped the kernel or does not fit a stretch
proc select_stretch
    save    self=rdi, state=rsi, start=rdx, size=rcx, rows, stop
    sub     size, start
    mov     eax, SELECT_STRETCH
    cmp     size, rax
    cmova   size, rax
    lea     rax, [start - SELECT_WINDOW]
    mov     [state + selector.portion + portion.origin], rax
    invoke  [state + selector.kernel], start, size, &[state + selector.selection]
    mov     stop, rdx

    ; A row counts if all of its line end comes before the stop.
    add     eax, eax                    ; MARK_SIZE
    xor     edx, edx
    div     dword [state + STRIDE]
    lea     rows, [rax + 1]
    line_end_size r8
.fewer_rows:
    dec     rows
    mov     rsi, rows
    imul    rsi, [state + STRIDE]
    offset_of rdx, state + MARKS + rsi
    lea     rdx, [rdx + r8 - SELECT_WINDOW]
    cmp     rdx, stop
    ja      .fewer_rows
    push    rdx

    invoke  select_rows, self, state, rows
    pop     rdx
    add     rdx, start
    mov     rax, rows
    lea     rcx, [start + stop]
    cmp     stop, size
    jb      .done
    mov     rcx, start
    test    rows, rows
    jz      .done
    xor     ecx, ecx
.done:
    restore
    ret
endproc

; select_rows: put the rows of the matrix into blocks, and run each that is full.
;   in:    rdi = worker*; rsi = selector*; rdx = how many
proc select_rows
    save    self=rdi, state=rsi, left=rdx, marks, count, fitting
    lea     marks, [state + MARKS]
    mov     rax, [state + selector.credit]
    add     rax, left
    mov     ecx, MOST_CREDIT
    cmp     rax, rcx
    cmovg   rax, rcx
    mov     [state + selector.credit], rax

.next_portion:
    cmp     qword [self + worker.rows], BLOCK_ROWS
    jb      .has_room
    invoke  block_run, self
.has_room:
    test    left, left
    jz      .done
    mov     rax, [self + worker.rows]
    mov     [state + selector.portion + portion.first], rax
    mov     fitting.d, BLOCK_ROWS
    sub     fitting, rax
    cmp     fitting, left
    cmova   fitting, left
    mov     [state + selector.portion + portion.rows], fitting
    line_end_size rcx
    invoke  select_texts_avx2, state, marks, &[self + worker.row_starts]
    invoke  select_count_ordinary, self, state
    mov     count, rax
    add     rax, [self + worker.rows]
    push    qword [self + worker.row_starts + rax * 8]
    test    count, count
    jz      .taken
    mov     [state + selector.portion + portion.rows], count
    add     [self + worker.rows], count
    invoke  select_picks, self, state, marks
.taken:
    pop     rsi
    cmp     count, fitting
    jb      .odd_row
.advance:
    sub     left, count
    imul    count, [state + STRIDE]
    add     marks, count
    jmp     .next_portion
.done:
    restore
    ret

.odd_row:
    sub     qword [state + selector.credit], ODD_ROW_COST
    invoke  rows_take, self, rsi, [self + worker.chunk_end]
    inc     count
    jmp     .advance
endproc

; select_count_ordinary: count the rows of the portion before the first whose start makes it odd.
;   in:    rdi = worker*, which has their starts; rsi = selector*
;   out:   rax = the count
proc select_count_ordinary
    alias   index, r8
    alias   suspects, r9                ; of the 64 rows from `base` on
    alias   base, r10
    save    starts, state=rsi, layout, count
    mov     layout, [rdi + worker.layout]
    mov     rax, [rdi + worker.rows]
    lea     starts, [rdi + worker.row_starts + rax * 8]
    mov     count, [state + selector.portion + portion.rows]
    invoke  select_suspects_avx2, starts, count, &[state + selector.heads], \
            &[state + selector.suspects]
    test    eax, eax
    jz      .done

    xor     base.d, base.d
.next_word:
    mov     eax, base.d
    shr     eax, 3
    mov     suspects, [state + selector.suspects + rax]
.next_suspect:
    bsf     index, suspects
    jz      .word_done
    btr     suspects, index
    add     index, base
    cmp     index, count
    jae     .done
    invoke  delimited_is_ordinary, [starts + index * 8], layout
    test    eax, eax
    jnz     .next_suspect
    mov     count, index
.word_done:
    add     base.d, 64
    cmp     base, count
    jb      .next_word
.done:
    mov     rax, count
    restore
    ret
endproc

; select_picks: fill the cells of the portion's rows, which are the block's last.
;   in:    rdi = worker*; rsi = selector*; rdx = the marks from the one before its first row
proc select_picks
    save    self=rdi, state=rsi, marks=rdx, pick, column
    mov     pick, [the_plan + plan.pick_count]
.next_pick:
    dec     pick
    js      .done
    cells_of column, pick
    movzx   esi, word [state + selector.ranks + pick * 2]
    line_end_size rcx
    mov     eax, 1
    test    esi, esi
    cmovnz  ecx, eax
    invoke  select_texts_avx2, state, &[marks + rsi], column, rcx
    cmp     qword [state + selector.trims], 0
    je      .next_pick
    mov     rdx, [state + selector.portion + portion.first]
    test    byte [state + RULES], SELECT_QUOTES
    jz      .trim
    invoke  select_unquote, column, [self + worker.rows], rdx
    cmp     rdx, [self + worker.rows]
    je      .next_pick
.trim:
    invoke  delimited_trim, self, column, rdx
    jmp     .next_pick
.done:
    restore
    ret
endproc

; select_unquote: take the quotes off some cells, up to the first that has none.
;   in:    rdi = cells*; rsi = the end of the rows; rdx = the first, which is below it
;   out:   rdx = the row after those
proc select_unquote
    alias   index, rdx
.next_row:
    mov     rax, [rdi + CELL_STARTS + index * 8]
    cmp     byte [rax], QUOTE
    jne     .done
    inc     rax
    mov     [rdi + CELL_STARTS + index * 8], rax
    sub     dword [rdi + CELL_SIZES + index * 4], 2
    inc     index
    cmp     index, rsi
    jb      .next_row
.done:
    ret
endproc
