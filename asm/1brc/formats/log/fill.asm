; Filling blocks with the lines of a web log, from the SIMD index. With a space as its
; delimiter, the index cuts a usual line into these pieces:
;
;   10.0.0.1 - ann [31/Jan/2026:23:59:59 +0100] "GET /a?b HTTP/1.1" 200 512 "-" "curl/8 (x)"
;   0        1 2   3                     4      5                   6   7   8   9
;
; It vouches for plain quotes with no backslash inside. A line is ordinary if it also
; has a time stamp after piece 2, and no empty piece. Any other goes to the general splitter.

%include "include/macros.inc"
%include "input/input.inc"
%include "1brc/row/row.inc"
%include "1brc/formats/log/log.inc"
%include "1brc/formats/delimited/stretch.inc"

PIECE_TIME    equ 3
PIECE_REQUEST equ 5
PIECE_STATUS  equ 6
PIECE_BYTES   equ 7
MOST_PIECES   equ 16

; From the status on, a column's position is this much above its piece's.
COLUMNS_AHEAD equ LOG_STATUS - PIECE_STATUS

VECTOR equ 16

section .rodata
align VECTOR, db 0
all_ones: times VECTOR / OFFSET_SIZE dw 1

          times INPUT_PADDING db 0
no_bytes: db '0'
          times INPUT_PADDING db 0

; log_fill: put a chunk's rows into blocks.
;   in:    as format.fill
proc log_fill
    pass    rdi, rsi, rdx, &[log_list_rows], &[log_extract_column]
    jmp     stretch_fill
endproc

; log_least_pieces: count the pieces that an ordinary line needs. A column from the end
; must not reach back past the status.
;   in:  rdi = layout*
;   out: rax = the count; only rcx changes besides
proc log_least_pieces
    mov     eax, PIECE_BYTES + 1
    mov     rcx, [rdi + layout.picks_from_end]
    test    rcx, rcx
    jz      .done
    neg     rcx
    add     rcx, [rdi + layout.pick_count]
    movsxd  rcx, dword [rdi + layout.bindings + (rcx + 1) * binding_size + binding.position]
    neg     rcx
    add     rcx, PIECE_STATUS
    cmp     rcx, rax
    cmova   rax, rcx
.done:
    ret
endproc

; log_list_rows: sort the next lines into ordinary and odd ones.
;   in:  rdi = worker*; rsi = stretch*
proc log_list_rows
    alias   piece,  rsi
    alias   end,    rdx                 ; of the row: its offset, and then its address
    alias   line,   r8
    alias   limit,  r9
    alias   before, r10
    alias   start,  r11
    alias   count,  r15                 ; of the last row's pieces
    save    rows, last, self=rdi, text, least, count

    invoke  log_least_pieces, [self + worker.layout]
    mov     least, rax
    mov     count.d, 1
    mov     text, [piece + stretch.text]
    mov     line, [piece + stretch.line]
    mov     before, [piece + stretch.before]
    mov     start, [piece + stretch.start]
    mov     rows, [self + worker.rows]
    mov     qword [piece + stretch.odd_count], 0
    lea     limit, [line + BLOCK_ROWS]
    sub     limit, rows
    cmp     limit, [piece + stretch.line_ends]
    cmova   limit, [piece + stretch.line_ends]

.next_row:
    movzx   end.d, word [piece + LINE_ENDS + line * OFFSET_SIZE]
    lea     last, [before + count]
    cmp     last, [piece + stretch.separators]
    jae     .other_count
    cmp     end.w, [piece + SEPARATORS + last * OFFSET_SIZE]
    jne     .other_count
.counted:
    add     end, text
    cmp     count, least
    jb      .odd
    cmp     count, MOST_PIECES
    ja      .odd

    ; An empty piece lies between separators whose offsets differ by 1:
    ;   text "a  b" and LF    offsets -1 1 2 4    differences 2 1 2    mask 010
    lea     rdi, [piece + SEPARATORS + before * OFFSET_SIZE]
    movdqu  xmm0, [rdi + OFFSET_SIZE]
    movdqu  xmm1, [rdi + VECTOR + OFFSET_SIZE]
    movdqu  xmm2, [rdi]
    movdqu  xmm3, [rdi + VECTOR]
    psubw   xmm0, xmm2
    psubw   xmm1, xmm3
    pcmpeqw xmm0, [all_ones]
    pcmpeqw xmm1, [all_ones]
    packsswb xmm0, xmm1
    pmovmskb eax, xmm0
    bts     eax, count.d
    tzcnt   eax, eax
    cmp     eax, count.d
    jne     .odd

    ; Quotes mean nothing before the request, so none of those pieces may start with one.
    movzx   eax, byte [start]
    cmp     eax, QUOTE
    jbe     .odd
    cmp     al, [the_plan + plan.comment]
    je      .odd
    movzx   eax, word [rdi + LOG_IDENT * OFFSET_SIZE]
    movzx   ecx, word [rdi + LOG_USER * OFFSET_SIZE]
    cmp     byte [text + rax + 1], QUOTE
    je      .odd
    cmp     byte [text + rcx + 1], QUOTE
    je      .odd
    movzx   edi, word [rdi + PIECE_TIME * OFFSET_SIZE]
    add     rdi, text
    call    log_is_stamp
    test    eax, eax
    jz      .odd

    mov     [self + worker.row_starts + rows * 8], start
    mov     [piece + stretch.firsts + rows * OFFSET_SIZE], before.w
    mov     [piece + stretch.lasts + rows * OFFSET_SIZE], last.w
    inc     rows
.advance:
    mov     before, last
    xor     eax, eax
    cmp     word [end], CRLF
    sete    al
    lea     start, [end + rax + 1]
    inc     line
    cmp     line, limit
    jb      .next_row

    mov     [self + worker.rows], rows
    mov     [piece + stretch.line], line
    mov     [piece + stretch.before], before
    mov     [piece + stretch.start], start
    restore
    ret

.other_count:
    mov     last, before
.next_separator:
    inc     last
    cmp     end.w, [piece + SEPARATORS + last * OFFSET_SIZE]
    jne     .next_separator
    mov     count, last
    sub     count, before
    jmp     .counted
.odd:
    mov     rax, [piece + stretch.odd_count]
    mov     [piece + stretch.odd_rows + rax * 8], start
    inc     qword [piece + stretch.odd_count]
    jmp     .advance
endproc

; log_extract_column: fill a column's cells.
;   in:    as stretch.extract
;   fails: with a message, without memory
proc log_extract_column
    lea     rax, [rcx - LOG_TIME]
    cmp     rax, LOG_STATUS - LOG_TIME
    jb      log_extract_parts
    cmp     rcx, LOG_STATUS
    jl      log_extract_pieces
    sub     rcx, COLUMNS_AHEAD
    jmp     log_extract_pieces
endproc

; log_extract_pieces: fill the cells of a column that is a whole piece.
;   in:  rdi = worker*; rsi = stretch*; rdx = the first new row; rcx = the piece, from 0 or
;        back from -1; r8 = cells*
proc log_extract_pieces
    alias   piece,   rsi
    alias   index,   rdx
    alias   wanted,  rcx
    alias   column,  r8
    alias   anchors, r9                 ; for each row, the entry that `wanted` counts from
    alias   text,    r10
    alias   limit,   r11
    alias   start,   rdi
    alias   entry,   rbp                ; of the separator before the piece
    save    size, entry

    mov     limit, [rdi + worker.rows]
    mov     text, [piece + stretch.text]
    lea     anchors, [piece + stretch.firsts]
    lea     rax, [piece + stretch.lasts]
    test    wanted, wanted
    cmovs   anchors, rax
.next_row:
    movsx   entry, word [anchors + index * OFFSET_SIZE]
    add     entry, wanted
    movsx   rax, word [piece + stretch.lasts + index * OFFSET_SIZE]
    cmp     entry, rax
    jge     .absent
    movsx   start, word [piece + SEPARATORS + entry * OFFSET_SIZE]
    movzx   size.d, word [piece + SEPARATORS + (entry + 1) * OFFSET_SIZE]
    inc     start
    sub     size, start
    add     start, text
    cmp     byte [start], '-'
    jbe     .unusual
.found:
    mov     [column + CELL_STARTS + index * 8], start
    mov     [column + CELL_SIZES + index * 4], size.d
    inc     index
    cmp     index, limit
    jb      .next_row
    restore
    ret

.absent:
    mov     start, text
    xor     size.d, size.d
    jmp     .found
.unusual:
    cmp     byte [start], LF
    je      .after_crlf
    cmp     byte [start], QUOTE
    jne     .unquoted
    inc     start
    sub     size, 2
.unquoted:
    cmp     size, 1
    jne     .found
    cmp     byte [start], '-'
    jne     .found
    sub     entry.w, [piece + stretch.firsts + index * OFFSET_SIZE]
    cmp     entry.w, PIECE_BYTES
    jne     .found
    lea     start, [no_bytes]
    jmp     .found
.after_crlf:
    inc     start
    dec     size
    jmp     .found
endproc

; log_extract_parts: fill the cells of a column that is a part of the stamp or the request.
;   in:    rdi = worker*; rsi = stretch*; rdx = the first new row; rcx = the column's
;          position; r8 = cells*
;   fails: with a message, without memory
proc log_extract_parts
    alias   found, r15                  ; the column's field, among those on the stack
    save    self=rdi, piece=rsi, index=rdx, position=rcx, column=r8, found
    frame   LOG_STATUS * field_size

    imul    found, position, field_size
    add     found, rsp
    mov     qword [found + field.flags], FIELD_TIME
.next_row:
    movsx   rax, word [piece + stretch.firsts + index * OFFSET_SIZE]
    movzx   edi, word [piece + SEPARATORS + (rax + PIECE_TIME) * OFFSET_SIZE]
    add     rdi, [piece + stretch.text]
    cmp     position, LOG_ZONE
    jbe     .stamp
    movzx   esi, word [piece + SEPARATORS + (rax + PIECE_REQUEST + 1) * OFFSET_SIZE]
    add     rsi, [piece + stretch.text]
    add     rdi, STAMP_SIZE
    dec     rsi
    invoke  log_split_request, rdi, rsi, rsp
    mov     rax, [found + field.start]
    mov     rdx, [found + field.end]
    sub     rdx, rax
.store:
    mov     [column + CELL_STARTS + index * 8], rax
    mov     [column + CELL_SIZES + index * 4], edx
    inc     index
    cmp     index, [self + worker.rows]
    jb      .next_row
    restore
    ret

.stamp:
    lea     rax, [rdi + STAMP_ZONE]
    mov     edx, STAMP_ZONE_SIZE
    je      .store
    add     rdi, STAMP_TIME
    mov     [found + field.start], rdi
    add     rdi, STAMP_TIME_SIZE
    mov     [found + field.end], rdi
    invoke  cells_rewrite, self, found
    jmp     .store
endproc
