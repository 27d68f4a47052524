; Members that no row has. A misspelled name would give one empty key, or no values, so the run is
; refused, with the names that were seen. Both are facts, since a partial leaves it to the merge.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/text.inc"
%include "1brc/plan/term.inc"
%include "1brc/plan/title.inc"
%include "1brc/row/absent.inc"
%include "1brc/row/bad_row.inc"
%include "1brc/row/facts.inc"

variable absent_seen, MOST_SEEN * cell_size
variable absent_count, 8

; absent_note: note whether some row has had a member.
;   in:    rdi, rsi = its path and the size of that; edx = 1 or 0
;   fails: with a message, without memory
proc absent_note
    save    is_found=edx
    call    facts_find
    pass    rax, FACT_MEMBER, 0, is_found
    restore
    jmp     facts_add
endproc

; absent_offer: keep a name, if it is new and there is room.
;   in:    rdi, rsi = the name and its size
;   fails: with a message, without memory
proc absent_offer
    mov     rcx, [absent_count]
    cmp     rcx, MOST_SEEN
    je      .done
    invoke  absent_list_name, rdi, rsi, &[absent_seen], rcx
    add     [absent_count], rax
.done:
    ret
endproc

; absent_list_name: put a copy of a name after those of a list, unless it is among them.
;   in:    rdi, rsi = the name and its size; rdx = the list's cells, with room for one more;
;          rcx = their count
;   out:   rax = 1 if it is new, else 0
;   fails: with a message, without memory
proc absent_list_name
    save    name=rdi, size=rsi, kept=rdx, left=rcx
    sub     kept, cell_size
.next_name:
    add     kept, cell_size
    dec     left
    js      .new
    cmp     size, [kept + cell.size]
    jne     .next_name
    invoke  text_compare, name, size, [kept + cell.text], size
    jne     .next_name
    xor     eax, eax
    jmp     .done
.new:
    invoke  title_join, name, size, name, 0
    mov     [kept + cell.text], rax
    mov     [kept + cell.size], rdx
    mov     eax, 1
.done:
    restore
    ret
endproc

; absent_find: find a member that no row has had.
;   out:   rax = its facts*, or 0
;   keeps: all else
proc absent_find
    lea     rax, [facts_first - facts.next]
.next_column:
    mov     rax, [rax + facts.next]
    test    rax, rax
    jz      .done
    bt      qword [rax + facts.known], FACT_MEMBER
    jnc     .next_column
    cmp     qword [rax + facts.most + FACT_MEMBER * 8], 0
    jne     .next_column
.done:
    ret
endproc

; absent_list: print the names that were seen, if there are any.
;   in:    rdi = output*, which is kept
proc absent_list
    save    name, left
    lea     name, [absent_seen]
    mov     left, [absent_count]
    lea_string rsi, "; the names seen are "
.next_name:
    dec     left
    js      .done
    call    format_print
    invoke  bad_row_excerpt, rdi, [name + cell.text], [name + cell.size]
    add     name, cell_size
    lea_string rsi, ", "
    jmp     .next_name
.done:
    restore
    ret
endproc

; absent_check: refuse a member that no row has, unless --as-is allows it.
;   fails: with a message
proc absent_check
    alias   column, rbx
    cmp     byte [the_plan + plan.as_is], 0
    jne     .done
    call    absent_find
    test    rax, rax
    jnz     .refuse
.done:
    ret

.refuse:
    mov     column, rax
    call    error_begin
    invoke  format_print, rdi, "no row has the member '%Q'", [column + facts.title], \
            [column + facts.title_size]
    call    absent_list

    ; Such a text was taken for a name because the first rows lack an operand.
    lea_string rsi, " (--as-is takes it as missing)"
    lea_string rdx, " (--as-is takes it as missing; for arithmetic, write $a-$b or $a/$b)"
    mov     rax, [column + facts.title]
    mov     rcx, [column + facts.title_size]
.next_byte:
    cmp     byte [rax + rcx - 1], '-'
    cmove   rsi, rdx
    cmp     byte [rax + rcx - 1], '/'
    cmove   rsi, rdx
    dec     rcx
    jg      .next_byte
    call    format_print
    call    error_end
    call    error_exit
endproc
