; One budget for the key caches of all workers.
;
; A cache only saves time, and to fill one takes about as long as to read as many bytes
; of rows. So beyond a small allowance, together they may be a quarter as large as the input,
; however many threads there are. Under `ulimit -v` they leave half of the limit
; to the table.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/formats/challenge/budget.inc"

LEAST_BUDGET equ 16 * MIB
MOST_BUDGET  equ GIB

variable budget_files, 8                ; bytes, known before they are read
variable budget_chunks, 8               ; bytes that were read, from streams too
variable budget_spent, 8

; budget_add_file: count a file that is about to be read.
;   in:    rdi = its size, or 0 if that is not known
proc budget_add_file
    lock add [budget_files], rdi
    ret
endproc

; budget_add_chunk: count a chunk.
;   in:    rdi = its size
;   out:   rax = the bytes of input, as far as they are known
proc budget_add_chunk
    lock add [budget_chunks], rdi
    mov     rax, [budget_chunks]
    cmp     rax, [budget_files]
    cmovb   rax, [budget_files]
    ret
endproc

; budget_take: get pages for a cache, if the budget has room.
;   in:    rdi = their size
;   out:   rax = the pages
;   fails: rax = 0
proc budget_take
    save    size=rdi, spent=rdi

    lock xadd [budget_spent], spent
    add     spent, size
    cmp     spent, MOST_BUDGET
    ja      .refuse
    invoke  budget_add_chunk, 0
    shr     rax, 2
    add     rax, LEAST_BUDGET
    cmp     spent, rax
    ja      .refuse
    invoke  memory_is_scarce, size
    jc      .refuse
    invoke  memory_try_huge, size
    test    rax, rax
    jnz     .done
.refuse:
    lock sub [budget_spent], size
    xor     eax, eax
.done:
    restore
    ret
endproc

; budget_give: give a cache's pages back.
;   in:    rdi = the pages, or 0; rsi = their size, or 0 with them
proc budget_give
    lock sub [budget_spent], rsi
    jmp     memory_release
endproc

; budget_charge: count some of the budget as spent, or no longer so.
;   in:    rdi = the size, or its negative
proc budget_charge
    lock add [budget_spent], rdi
    ret
endproc
