; The handler of -a: a list of items, each NAME or NAME:COL, with any TITLE= in front.
; The names are those of the table of aggregates, where p takes a percentage, as in p99.9.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "runtime/text.inc"
%include "1brc/aggregate/decimal.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/options.inc"
%include "1brc/plan/question.inc"

; Of a percentile's name, before its point. So many fit RATIO_WORDS.
MOST_DIGITS equ 100

variable items_typed, MAX_FIGURES * item_size
variable items_count, 8

; items_take_list: handle -a. A further -a adds to the list.
;   in:    rdi = value
;   fails: with a usage error
proc items_take_list
    alias   colon, r14                  ; that after the name: its index, or the item's size
    save    whole=rdi, cursor=rdi, size, self, colon

    note_row_option
.next_item:
    mov     rax, [items_count]
    cmp     rax, MAX_FIGURES
    je      .too_many
    inc     qword [items_count]
    imul    eax, item_size
    lea     self, [items_typed]
    add     self, rax

    invoke  question_next_piece, cursor
    mov     size, rax
    invoke  items_read_head, self, cursor, size
    mov     colon, rax

    mov     rdx, size
    sub     rdx, colon
    jz      .advance
    dec     rdx
    invoke  question_read_term, &[self + item.term], &[cursor + colon + 1], rdx, whole
.advance:
    lea     cursor, [cursor + size + 1]
    cmp     byte [cursor - 1], 0
    jne     .next_item
    restore
    ret

.too_many:
    invoke  error_usage, "a question has at most %u figures", MAX_FIGURES
endproc

; items_read_head: read an item's title and name. The name is the first aggregate that starts
; the item or follows an =, so a title may hold = and :, and so may a column.
;   in:    rdi = item*; rsi = the item's text; rdx = its size
;   out:   rax = the index of the colon after the name, or that size
;   fails: with a usage error
proc items_read_head
    save    self=rdi, text=rsi, size=rdx, start, colon
    xor     start.d, start.d
.next_start:
    invoke  items_try_name, self, text, size, start
    mov     colon, rdx
    test    eax, eax
    jnz     .found
.next_byte:
    cmp     start, size
    je      .unknown
    inc     start
    cmp     byte [text + start - 1], '='
    jne     .next_byte
    jmp     .next_start

.found:
    test    start, start
    jz      .done
    invoke  name_trim, text, &[start - 1]
    mov     [self + item.title], rax
    mov     [self + item.title_size], rdx
    test    rdx, rdx
    jz      .no_title
.done:
    mov     rax, colon
    restore
    ret

.no_title:
    invoke  error_usage, "-a: a title must stand before the = in '%Q'", text, size

    ; The wrong name is taken to be the last that starts before the first colon.
.unknown:
    invoke  text_find, text, size, ':'
    lea     start, [rax + 1]
.previous_byte:
    dec     start
    jz      .refuse
    cmp     byte [text + start - 1], '='
    jne     .previous_byte
.refuse:
    invoke  items_try_name, self, text, size, start
    invoke  items_refuse, self
endproc

; items_try_name: take the text from some place up to the next colon as an item's name.
;   in:    rdi = item*; rsi = the item's text; rdx = its size; rcx = the place
;   out:   eax = as items_look_up; rdx = the index of that colon, or the size
proc items_try_name
    save    self=rdi, colon=rcx
    sub     rdx, rcx
    invoke  text_find, &[rsi + rcx], rdx, ':'
    add     colon, rax
    invoke  name_trim, rdi, rax
    mov     [self + item.name], rax
    mov     [self + item.name_size], rdx
    invoke  items_look_up, self
    mov     rdx, colon
    restore
    ret
endproc

; items_look_up: set an item's aggregate and rank by its name.
;   in:    rdi = item*
;   out:   eax = 1, or 0 if no aggregate has that name
proc items_look_up
    save    self=rdi, index

    xor     index.d, index.d
.next_aggregate:
    mov     eax, UNNAMED_AGGREGATES
    bt      eax, index.d
    jc      .advance
    invoke  aggregate_at, index.d
    follow  rdi, rax + aggregate.name
    call    text_length
    invoke  text_compare, rdi, rax, [self + item.name], [self + item.name_size]
    jz      .found
.advance:
    inc     index.d
    cmp     index.d, AGGREGATES
    jb      .next_aggregate

    invoke  items_read_rank, [self + item.name], [self + item.name_size]
    test    rax, rax
    js      .unknown
    mov     [self + item.rank], rax
    mov     index.d, AGGREGATE_PERCENTILE
.found:
    mov     [self + item.aggregate], index
    mov     eax, 1
    restore
    ret

.unknown:
    xor     eax, eax
    restore
    ret
endproc

; items_read_rank: read a percentile's name, from p0 to p100, with up to 16 decimals.
;   in:  rdi = text, rsi = its size; no digit follows it
;   out: rax = the rank, or -1 for any other text
proc items_read_rank
    save    limit
    frame   RATIO_WORDS * 8

    lea     limit, [rdi + rsi]
    cmp     byte [rdi], 'p'
    jne     .other
    cmp     byte [rdi + 1], '-'
    je      .other
    invoke  decimal_read, &[rdi + 1], rsp, MOST_DIGITS, PERCENT_DECIMALS, PERCENT_DECIMALS
    cmp     rax, limit
    jne     .other
    invoke  words_trim, rsp, RATIO_WORDS
    cmp     esi, 1
    jne     .other
    mov     rax, [rsp]
    mov     rcx, RANK_ONE
    cmp     rax, rcx
    jbe     .done
.other:
    mov     rax, -1
.done:
    restore
    ret
endproc

; items_refuse: end with a usage error that lists the aggregates.
;   in: rdi = the item* with a wrong name
proc items_refuse
    alias   index, rbx

    mov     rax, rdi
    invoke  error_compose, "no aggregate '%Q'; the aggregates are", [rax + item.name], \
            [rax + item.name_size]
    xor     index.d, index.d
.next_aggregate:
    mov     eax, UNNAMED_AGGREGATES
    bt      eax, index.d
    jc      .advance
    invoke  aggregate_at, index.d
    follow  rdx, rax + aggregate.name
    invoke  format_print, &[output_stderr], " %s,"
.advance:
    inc     index.d
    cmp     index.d, AGGREGATES
    jb      .next_aggregate
    invoke  format_print, &[output_stderr], " and p0 to p100, such as p99.9"
    jmp     error_end_usage
endproc
