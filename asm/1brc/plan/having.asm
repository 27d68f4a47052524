; The handler of --having: tests like count>=100, joined by "and" and "or".
;
; A title may hold operators and those words itself, as status>=500_sum does, but a bound holds
; neither. So a test ends at the first such word before which it has a bound, and its operator
; is its last.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/options.inc"
%include "1brc/value/problem.inc"
%include "1brc/value/time.inc"
%include "1brc/plan/having.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/title.inc"

variable having_demands, MAX_DEMANDS * demand_size
variable having_count, 8

; having_take: handle --having. The tests of a further one must hold too.
;   in:    rdi = value
;   fails: with a usage error
proc having_take
    save    whole=rdi, start=rdi, cursor, self, next
.next_demand:
    mov     rax, [having_count]
    cmp     rax, MAX_DEMANDS
    je      .too_many
    inc     qword [having_count]
    imul    eax, demand_size
    lea     self, [having_demands]
    add     self, rax
    lea     cursor, [start - 1]
.next_byte:
    inc     cursor
    cmp     byte [cursor], 0
    je      .last
    invoke  having_find_join, cursor
    test    rax, rax
    jz      .next_byte
    mov     next, rax
    invoke  having_read, self, start, cursor, rdx
    test    eax, eax
    jz      .next_byte
    mov     start, next
    jmp     .next_demand

.last:
    invoke  having_read, self, start, cursor, JOIN_NONE
    test    eax, eax
    jz      .reject
    restore
    ret

.reject:
    lea_string rsi, "a figure's title, one of = != < <= > >=, and a number without a unit or a ", \
                    "time without a zone, as in 'count>=100'"
    invoke  value_reject, whole
.too_many:
    invoke  error_usage, "--having takes at most %u tests", MAX_DEMANDS
endproc

; having_find_join: tell whether " and " or " or " starts at some place, in any letter case.
;   in:    rdi = the place, in a string
;   out:   rax = the byte after it, or 0 if neither does; rdx = the JOIN
proc having_find_join
    cmp     byte [rdi], ' '
    jne     .neither
    mov     rax, rdi
    xor     ecx, ecx
.next_letter:
    inc     rax
    movzx   edx, byte [rax]
    cmp     edx, ' '
    jb      .neither
    je      .has_word
    or      edx, LOWER_CASE_BIT
    shl     rcx, 8
    or      rcx, rdx
    jmp     .next_letter
.has_word:
    inc     rax
    mov     edx, JOIN_AND
    cmp     rcx, 'a' << 16 | 'n' << 8 | 'd'
    je      .done
    mov     edx, JOIN_OR
    cmp     rcx, 'o' << 8 | 'r'
    je      .done
.neither:
    xor     eax, eax
.done:
    ret
endproc

; having_read: fill a demand in from the text of one test.
;   in:    rdi = demand*; rsi, rdx = start and end of the text; rcx = its JOIN
;   out:   eax = 1, or 0 if it is no test
proc having_read
    alias   outcomes, r14
    save    self=rdi, start=rsi, limit=rdx, cursor, outcomes
    mov     r8, rcx
    mov     ecx, demand_size
    xor     eax, eax
    rep stosb
    mov     [self + demand.join], r8

    mov     cursor, limit
.previous_byte:
    dec     cursor
    cmp     cursor, start
    jle     .other
    invoke  having_outcome, byte [cursor]
    mov     outcomes.d, eax
    test    eax, eax
    jz      .previous_byte
    sub     limit, cursor
    invoke  having_copy, &[cursor + 1], &[limit - 1]
    mov     [self + demand.typed], rax
    mov     limit, rdx

    ; An = may be the second half of its operator.
    cmp     outcomes.d, OUTCOME_EQUAL
    jne     .has_operator
    invoke  having_outcome, byte [cursor - 1]
    and     eax, ORDERING
    or      outcomes.d, eax
    cmp     edi, '!'
    jne     .count_bytes
    mov     outcomes.d, ORDERING
.count_bytes:
    cmp     outcomes.d, OUTCOME_EQUAL
    je      .has_operator
    dec     cursor
.has_operator:
    mov     [self + demand.outcomes], outcomes
    sub     cursor, start
    invoke  having_copy, start, cursor
    mov     [self + demand.title], rax
    test    rdx, rdx
    jz      .other
    invoke  having_outcome, byte [rax + rdx - 1]    ; such as == or =>
    test    eax, eax
    jnz     .other

    pass    self, limit
    restore
    jmp     having_read_bound

.other:
    xor     eax, eax
    restore
    ret
endproc

; having_outcome: find the outcome that a byte of an operator stands for.
;   in:    edi = the byte, which is kept
;   out:   eax = an OUTCOME, or 0
proc having_outcome
    lea     ecx, [rdi - '<']            ; = and > follow it, as their bits follow OUTCOME_LESS
    xor     eax, eax
    cmp     ecx, '>' - '<'
    setbe   al
    shl     eax, cl
    ret
endproc

; having_copy: make a string of a text, without the blanks around it.
;   in:    rdi = the text; rsi = its size
;   out:   rax = the string; rdx = its size
proc having_copy
    call    name_trim
    pass    rax, rdx, 0, 0
    jmp     title_join
endproc

; having_read_bound: read a demand's bound as a number and as a time.
;   in:    rdi = demand*; rsi = the size of its .typed
;   out:   eax = 1 if it is either, else 0
proc having_read_bound
    save    self=rdi, limit=rsi
    frame   moment_size
    add     limit, [self + demand.typed]
    mov     qword [self + demand.kind], TIME_NONE
    invoke  bound_read, &[self + demand.number], [self + demand.typed], limit
    mov     [self + demand.is_number], rax

    invoke  time_parse, [self + demand.typed], limit, DATES_UNKNOWN, rsp
    cmp     eax, PROBLEM_NOT_A_TIME
    je      .no_time
    cmp     byte [rsp + moment.is_number], 0
    jne     .number
    test    eax, eax
    jnz     .no_time
    cmp     dword [rsp + moment.offset], OFFSET_NONE
    je      .time
    jmp     .no_time
.number:
    cmp     byte [rsp + moment.grain], GRAIN_YEAR
    je      .time
.no_time:
    mov     rax, [self + demand.is_number]
    restore
    ret

.time:
    movzx   eax, byte [rsp + moment.kind]
    mov     [self + demand.kind], rax
    invoke  time_value, rsp
    invoke  bound_of_value, &[self + demand.first], rax, rdx
    invoke  time_advance, rsp
    invoke  time_value, rsp
    sub     rax, 1
    sbb     rdx, 0
    invoke  bound_of_value, &[self + demand.last], rax, rdx
    mov     eax, 1
    restore
    ret
endproc

; having_bind: find the figure of a demand. Only a min or a max can be a time.
;   in:    rdi = demand*
;   fails: with a usage error
proc having_bind
    save    self=rdi
    invoke  title_find, [self + demand.title], "having"
    mov     [self + demand.figure], rax
    cmp     qword [self + demand.is_number], 0
    jne     .done
    cmp     qword [rax + figure.aggregate], AGGREGATE_MIN
    je      .done
    cmp     qword [rax + figure.aggregate], AGGREGATE_MAX
    je      .done
    invoke  error_usage, "--having: %Q is a number, but '%q' is a time", [rax + figure.title], \
            [rax + figure.title_size], [self + demand.typed]
.done:
    restore
    ret
endproc
