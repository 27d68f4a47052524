; Rows of words below a header. A blank within a field, or an empty field, would shift the
; columns after it, so a row must have the header's words. Only text at the end may have more:
;
;   USER  RSS  COMMAND        name  city      amount
;   root  5    init a b       Bo    San Jose  7            this one is bad

%include "include/macros.inc"
%include "1brc/plan/name.inc"
%include "1brc/formats/delimited/delimited.inc"
%include "1brc/formats/delimited/stretch.inc"
%include "1brc/formats/words/words.inc"

MOST_COLUMNS equ 64

; What the first rows show of the columns. In a wider row, the last word stands for the last.
struc census
    .rows:    resq 1                    ; with at least the header's words
    .texts:   resq 1                    ; a bit for each column with a word, in a row that fits
    .numbers: resb MOST_COLUMNS         ; how many each has
    .preview: resb preview_size
endstruc

; widths_settle: choose the rules of delimited text, and that for the count of words.
;   in:    as format.settle
proc widths_settle
    save    file=rdi
    frame   census_size

    call    delimited_settle
    mov     al, [the_plan + plan.as_is]
    or      al, [the_plan + plan.ragged]
    jnz     .done
    cmp     [file + layout.has_header], al
    je      .done
    mov     rcx, [file + layout.width]
    cmp     byte [file + layout.marker], MARKER_FIELDS
    je      .found
    invoke  widths_join_last_title, file

    mov     rdi, rsp
    mov     ecx, census.preview
    xor     eax, eax
    rep stosb
    invoke  preview_begin, &[rsp + census.preview], file, [file + lookahead.cursor], HEADER_ROWS
    invoke  preview_walk, &[rsp + census.preview], &[widths_count_row], rsp
    mov     ecx, MOST_COLUMNS
.next_column:
    lea     edx, [rcx - 1]
    bt      [rsp + census.texts], rdx
    jc      .advance
    movzx   eax, byte [rsp + census.numbers + rdx]
    add     eax, eax
    jz      .advance
    cmp     rax, [rsp + census.rows]
    jae     .found
.advance:
    dec     ecx
    jnz     .next_column
.found:
    mov     [file + layout.numbers_end], rcx
    mov     byte [file + layout.counts_words], 1
.done:
    restore
    ret
endproc

; start_of_word CURSOR, START, A: move back to the start of the word that ends at a cursor, and go to
; .done unless that is a letter of A's case. Clobbers ecx.
%macro start_of_word 3
    cmp     %1, %2
    jbe     .done
    cmp     byte [%1 - 1], ' '
    jbe     .done
%%previous_byte:
    dec     %1
    cmp     %1, %2
    je      %%found
    cmp     byte [%1 - 1], ' '
    ja      %%previous_byte
%%found:
    movzx   ecx, byte [%1]
    sub     ecx, %3
    cmp     ecx, 'z' - 'a'
    ja      .done
%endmacro

; widths_join_last_title: take the header's last two words for one title, like df's "Mounted on", if
; they are written so, most of the first rows have one word fewer, and no column in use is the last.
;   in:    rdi = lookahead*, at its data
proc widths_join_last_title
    save    file=rdi, before
    frame   preview_size + 8
    %define SURPLUS rsp + preview_size
    mov     rax, [file + layout.width]
    mov     rcx, [file + layout.pick_count]
.next_pick:
    dec     rcx
    js      .read_header
    mov     rdx, [file + layout.positions + rcx * 8]
    inc     rdx
    cmp     rdx, rax
    jl      .next_pick
    jmp     .done

.read_header:
    mov     rdi, [file + layout.header_start]
    mov     rsi, [file + layout.header_end]
    sub     rsi, rdi
    call    name_trim
    lea     before, [rax + rdx]
    start_of_word before, rax, 'a'
    dec     before
    cmp     byte [before], ' '
    jne     .done
    start_of_word before, rax, 'A'

    mov     qword [SURPLUS], 0
    invoke  preview_begin, rsp, file, [file + lookahead.cursor], HEADER_ROWS
    invoke  preview_walk, rsp, &[widths_vote], &[SURPLUS]
    cmp     qword [SURPLUS], 0
    jle     .done
    dec     qword [file + layout.width]
.done:
    restore
    ret
endproc

; widths_vote: add 1 to a count if a row has one word fewer than the header, or else take 1 from it.
;   in:  rdi = preview*, rsi = the count's address
;   out: eax = 0
proc widths_vote
    mov     rax, [rdi + preview.file]
    mov     rax, [rax + layout.width]
    sub     rax, [rdi + preview.row + row.width]
    dec     qword [rsi]
    dec     rax
    jnz     .done
    add     qword [rsi], 2
.done:
    xor     eax, eax
    ret
endproc

; widths_count_row: add a row to the census.
;   in:  rdi = preview*, rsi = census*
;   out: eax = 0
proc widths_count_row
    save    walk=rdi, counts=rsi, file, number, column

    mov     file, [walk + preview.file]
    mov     rax, [walk + preview.row + row.width]
    cmp     rax, [file + layout.width]
    jb      .done
    cmp     qword [walk + preview.problem], 0
    jne     .done
    inc     qword [counts + census.rows]
    xor     number.d, number.d
.next_field:
    invoke  delimited_next_field, walk
    test    eax, eax
    jz      .done
    mov     column, number
    inc     number
    cmp     number, [file + layout.width]
    jb      .has_column
    cmp     number, [walk + preview.row + row.width]
    jne     .next_field
    mov     column, [file + layout.width]
    dec     column
.has_column:
    cmp     column, MOST_COLUMNS
    jae     .done
    invoke  kind_of, rdi, rsi, file
    cmp     eax, KIND_NUMBER
    sete    cl
    add     [counts + census.numbers + column], cl
    cmp     eax, KIND_WORD
    jne     .next_field
    mov     rax, [walk + preview.row + row.width]
    cmp     rax, [file + layout.width]
    jne     .next_field
    bts     [counts + census.texts], column
    jmp     .next_field
.done:
    xor     eax, eax
    restore
    ret
endproc

; widths_fill: put a chunk's rows into blocks.
;   in:    as format.fill
proc widths_fill
    mov     rax, [rdi + worker.layout]
    cmp     byte [rax + layout.counts_words], 0
    je      delimited_fill
    mov     rcx, [rax + layout.least_fields]
    cmp     rcx, [rax + layout.most_fields]
    ja      rows_take_all               ; a column in use lies beyond the last title
    cmp     qword [rax + layout.picks_from_end], 0
    jne     delimited_fill              ; which looks at each row's end itself
    pass    rdi, rsi, rdx, &[widths_list], &[delimited_extract]
    jmp     stretch_fill
endproc

; widths_list: sort the next rows of a stretch. To the index, blanks at a row's end begin a
; field, so a row that has some may lack a word, and is odd.
;   in:    as stretch.list
proc widths_list
    alias   index,  rcx
    alias   rows,   rdx
    alias   ends,   rsi                 ; leads from a row's first separator to its last
    alias   text,   rdi
    save    self=rdi, piece=rsi, first

    mov     first, [self + worker.rows]
    call    delimited_list
    mov     rax, [self + worker.layout]
    mov     rax, [rax + layout.width]
    lea     ends, [piece + SEPARATORS + rax * OFFSET_SIZE]
    mov     text, [piece + stretch.text]
    mov     rows, [self + worker.rows]
    mov     index, rows
.previous_row:
    dec     index
    cmp     index, first
    jl      .done
    movsx   rax, word [piece + stretch.firsts + index * OFFSET_SIZE]
    movzx   eax, word [ends + rax * OFFSET_SIZE]
    cmp     byte [text + rax - 1], ' '
    ja      .previous_row

    ; The last row takes its place.
    mov     rax, [piece + stretch.odd_count]
    inc     qword [piece + stretch.odd_count]
    mov     r8, [self + worker.row_starts + index * 8]
    mov     [piece + stretch.odd_rows + rax * 8], r8
    dec     rows
    mov     r8, [self + worker.row_starts + rows * 8]
    mov     [self + worker.row_starts + index * 8], r8
    movzx   eax, word [piece + stretch.firsts + rows * OFFSET_SIZE]
    mov     [piece + stretch.firsts + index * OFFSET_SIZE], ax
    jmp     .previous_row
.done:
    mov     [self + worker.rows], rows
    restore
    ret
endproc
