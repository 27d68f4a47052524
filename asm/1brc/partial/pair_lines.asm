; Printing the texts of `distinct`, by row, then subject, then text.
;
; A pair knows only its counter, whose count a partial does not need. So as a row is printed,
; its counters get labels instead. Each pair then becomes a key of a table that is sorted:
;
;   | the row's index, 7 bytes, high first | the subject | the text |

%include "include/macros.inc"
%include "1brc/table/pairs.inc"
%include "1brc/table/tasks.inc"
%include "1brc/steps/worker.inc"
%include "1brc/sort/sort.inc"
%include "1brc/partial/write.inc"

LABEL_SIZE equ 8

variable the_pair_lines, PARTITIONS * partition_size, 2 * CACHE_LINE

; pair_lines_label: label a counter of the row in hand, if it has one.
;   in:    rdi = printer*; rsi = the row's entry*; rdx = the subject
proc pair_lines_label
    subject_offsets rcx, rdx
    movsxd  rcx, dword [rcx + AGGREGATE_DISTINCT * 4]
    jrcxz   .done
    mov     rcx, [rsi + rcx]
    jrcxz   .done
    mov     rax, [rdi + printer.row]
    shl     rax, 8
    or      rax, rdx
    bswap   rax
    mov     [rcx], rax
.done:
    ret
endproc

; pair_lines_print: print a line for each pair.
;   in:    rdi = the main printer*, which has printed the rows
;   fails: with a message and exit status 1
proc pair_lines_print
    save    target=rdi
    invoke  table_total, &[the_pairs]
    test    rax, rax
    jz      .sort
    invoke  tasks_share, &[pair_lines_add_partitions], 0, PARTITIONS, rax
.sort:
    invoke  sort_by_bytes, &[the_pair_lines]
    pass    target, rax, &[pair_lines_print_one]
    restore
    jmp     printer_rows
endproc

; pair_lines_add_partitions: put the pairs of one partition after another into the_pair_lines.
;   in:    rsi = the number of a worker, whose caches are closed
;   fails: with a message, without memory
proc pair_lines_add_partitions
    save    self
    invoke  worker_get, rsi
    mov     self, rax
    invoke  cache_open, &[self + worker.pairs], &[the_pair_lines], &[shape_bare]
    jmp     .take
.next_partition:
    invoke  table_walk, &[the_pairs], rax, &[pair_lines_add_entry], self
.take:
    call    tasks_take
    jc      .next_partition
    pass    &[self + worker.pairs]
    restore
    jmp     cache_close
endproc

; pair_lines_add_entry: put the pairs of an entry into the_pair_lines.
;   in:    rdi = worker*; rsi = an entry* of the_pairs
;   fails: with a message, without memory
proc pair_lines_add_entry
    save    self=rdi, pair=rsi, bank, left, key, size

    first_counter bank, pair
    mov     left, [pair + entry.rows]
    mov     size.d, [pair + entry.key_size]
    add     size, LABEL_SIZE - PAIR_HEAD
    invoke  arena_take, &[self + worker.scratch], size
    mov     key, rax
    lea     rdi, [key + LABEL_SIZE]
    lea     rsi, [pair + entry.key + PAIR_HEAD]
    lea     rcx, [size - LABEL_SIZE]
    rep     movsb
.next_pair:
    bsf     rax, left
    jz      .done
    btr     left, rax
    mov     rax, [bank + rax * 8]
    mov     [key], rax
    invoke  hash_key, key, size
    invoke  map_find, &[self + worker.pairs], key, size, rax
    jmp     .next_pair
.done:
    invoke  cache_trim, &[self + worker.pairs]
    lea     rdi, [self + worker.scratch]
    restore
    jmp     arena_rewind
endproc

; pair_lines_print_one: print a text that a key has in a column.
;   in:    rdi = printer*; rsi = an entry* of the_pair_lines
proc pair_lines_print_one
    save    listed=rsi, group

    mov     group, [listed + entry.key]
    bswap   group
    shr     group, 8
    mov     rax, [rdi + printer.result]
    mov     rax, [rax + result.rows + sorted.entries]
    mov     group, [rax + group * 8]
    print   PARTIAL_PAIR
    invoke  field_print_key, rdi, &[group + entry.key], dword [group + entry.key_size]
    movzx   esi, byte [listed + entry.key + LABEL_SIZE - 1]
    invoke  field_print_number, rdi, &[rsi + 1], TAB
    mov     edx, [listed + entry.key_size]
    invoke  field_print_text, rdi, &[listed + entry.key + LABEL_SIZE], &[rdx - LABEL_SIZE]
    print   LF
    restore
    ret
endproc
