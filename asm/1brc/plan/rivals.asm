; Names that were read as derived columns. Where any row may bring a new member, x-id is a subtraction
; if the first rows have x and id, and db:lower is db in small letters. A later row may yet have a
; member of that name, which would come first. So that *rival* gets a pick too, and the run is
; refused if some row fills it.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/plan/formula_text.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/rivals.inc"

; A longer text is hardly a name, and slow to look for.
LONGEST_RIVAL equ 64

section .rodata
; So is a text with one of these.
rivals_never: db " ", TAB, QUOTE, BACKSLASH, "$=<>~"
NEVER_COUNT equ $ - rivals_never

variable rivals_terms, MAX_PICKS * term_size
variable rivals_count, 8

; rivals_offer: keep a text that was read as a derived column, if it could be a member's name.
;   in:    rdi = parser*; rsi, rdx = its start and its end, which differ
proc rivals_offer
    alias   self,  r8
    alias   start, r9
    alias   size,  r10
    mov     self, rdi
    mov     start, rsi
    mov     size, rdx
    sub     size, start
    cmp     qword [self + parser.is_final], 0
    je      .done
    mov     rax, [self + parser.heading]
    cmp     byte [rax + heading.is_open], 0
    je      .done
    cmp     size, LONGEST_RIVAL
    ja      .done
.next_byte:
    lodsb
    lea     rdi, [rivals_never]
    mov     ecx, NEVER_COUNT
    repne   scasb
    je      .done
    cmp     rsi, rdx
    jb      .next_byte
    cmp     qword [self + parser.rival_count], MAX_PICKS
    je      .done
    imul    eax, [self + parser.rival_count], term_size
    inc     qword [self + parser.rival_count]
    lea     rdi, [rivals_terms]
    add     rdi, rax
    mov     [rdi + term.name], start
    mov     [rdi + term.name_size], size
    jmp     term_as_name
.done:
    ret
endproc

; rivals_offer_longer: do so for each name that goes on from an operand by - or /. In a-b/c*2, those
; of a are a-b and a-b/c.
;   in:    rdi = parser*, whose cursor is after the operand; rsi = the operand's start
proc rivals_offer_longer
    save    self=rdi, start=rsi, end
    mov     end, [self + parser.cursor]
.next_word:
    cmp     end, [self + parser.limit]
    jae     .done
    cmp     byte [end], '-'
    je      .next_byte
    cmp     byte [end], '/'
    jne     .done
.next_byte:
    inc     end
    cmp     end, [self + parser.limit]
    je      .has_end
    is_sign end
    jnc     .next_byte
.has_end:
    mov     rsi, end
    sub     rsi, start
    invoke  name_trim, start, rsi
    invoke  rivals_offer, self, rax, &[rax + rdx]
    jmp     .next_word
.done:
    restore
    ret
endproc

; rivals_refuse: end the run, since a row has a rival.
;   in:    rdi = its pick
proc rivals_refuse
    alias   name, rbx
    alias   size, rbp
    frame   term_size
    element rax, picks, term, rdi
    mov     name, [rax + term.name]
    mov     size, [rax + term.name_size]
    invoke  term_read, rsp, name, size
    invoke  formula_is_no_name, name, &[name + size]
    or      rax, [rsp + term.step]
    lea_string rdi, "a later row has the member '%Q', which the first rows made look like ", \
                    "arithmetic (write ${%Q} for the member, or $a-$b and $a/$b for arithmetic)"
    lea_string rcx, "a later row has the member '%Q', which the first rows made look like a derived ", \
                    "column (for that, write $%Q; for the member, start with a file whose first rows have it)"
    cmovnz  rdi, rcx
    invoke  error_print, rdi, name, size, name, size
    call    error_exit
endproc
