; Names that were read as arithmetic. Where any row may bring a new member, x-id is a subtraction
; if the first rows have x and id. A later row may yet have the member x-id, which would come
; first. So that *rival* gets a pick too, and the run is refused if some row fills it.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/plan/formula.inc"
%include "1brc/plan/rivals.inc"

; A longer text, or one with a blank or a backslash, is hardly a name, and slow to look for.
LONGEST_RIVAL equ 64

variable rivals_terms, MAX_NODES * term_size
variable rivals_count, 8

; rivals_offer: keep the text of some arithmetic, if it could be a name.
;   in:    rdi = its term*, as it was read
proc rivals_offer
    mov     rsi, rdi
    mov     rcx, [rsi + term.name_size]
    cmp     rcx, LONGEST_RIVAL
    ja      .done
    mov     rax, [rsi + term.name]
.next_byte:
    cmp     byte [rax + rcx - 1], ' '
    jbe     .done
    cmp     byte [rax + rcx - 1], BACKSLASH
    je      .done
    loop    .next_byte
    cmp     qword [rivals_count], MAX_NODES
    je      .done
    imul    eax, [rivals_count], term_size
    inc     qword [rivals_count]
    lea     rdi, [rivals_terms]
    add     rdi, rax
    jmp     term_copy
.done:
    ret
endproc

; rivals_refuse: end the run, since a row has a rival.
;   in:    rdi = its pick
proc rivals_refuse
    element rax, picks, term, rdi
    mov     rsi, [rax + term.name]
    mov     rdx, [rax + term.name_size]
    lea_string rdi, "a later row has the member '%Q', which the first rows made look like ", \
                    "arithmetic (write ${%Q} for the member, or $a-$b and $a/$b for arithmetic)"
    invoke  error_print, rdi, rsi, rdx, rsi, rdx
    call    error_exit
endproc
