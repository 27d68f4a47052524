; Walking the plan's arrays.

%include "include/macros.inc"

; plan_each: call a routine for each element of an array, in order.
;   in:    rdi = routine(element*, r8, r9); rsi = the first element; rdx = the size of one;
;          rcx = their count
;   out:   eax = the results, ORed
proc plan_each
    save    routine=rdi, current=rsi, stride=rdx, left=rcx, first=r8, second=r9
    push    0
.next_element:
    dec     left
    js      .done
    invoke  routine, current, first, second
    or      [rsp], eax
    add     current, stride
    jmp     .next_element
.done:
    pop     rax
    restore
    ret
endproc
