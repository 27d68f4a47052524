; Sifting a list of texts: only those that have one of a pattern's needles can match. Where
; backtracking has proved slow even on those, they also go through an automaton.

%include "include/macros.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/pattern/program.inc"

VECTOR equ 16

; So many steps beyond the fair share call for an automaton.
PATIENCE equ 20_000

; What a matcher has learnt of a pattern. The one that it used last comes first.
struc record
    .next:      resq 1
    .pattern:   resq 1
    .excess:    resq 1                  ; never below 0
    .automaton: resq 1                  ; or 0
endstruc

; sift_recall: settle the last pattern's record, and put that of the next one first.
;   in:    rdi = matcher*; rsi = pattern*
;   out:   rax = its automaton, or 0
;   fails: with a message, without memory
proc sift_recall
    alias   link, rdx
    save    self=rdi, wanted=rsi, found
    xor     eax, eax
    mov     rcx, [self + matcher.excess]
    mov     [self + matcher.excess], rax
    lea     link, [self + matcher.records - record.next]
    mov     found, [self + matcher.records]
    test    found, found
    jz      .new
    add     rcx, [found + record.excess]
    cmovs   rcx, rax
    mov     [found + record.excess], rcx
.next_record:
    cmp     wanted, [found + record.pattern]
    je      .unlink
    mov     link, found
    mov     found, [found + record.next]
    test    found, found
    jnz     .next_record
.new:
    invoke  heap_take, record_size
    mov     found, rax
    mov     [found + record.pattern], wanted
    mov     qword [found + record.excess], 0
    mov     qword [found + record.automaton], 0
    jmp     .put_first
.unlink:
    mov     rax, [found + record.next]
    mov     [link + record.next], rax
.put_first:
    mov     rax, [self + matcher.records]
    mov     [self + matcher.records], found
    mov     [found + record.next], rax

    mov     rax, [found + record.automaton]
    test    rax, rax
    jnz     .done
    cmp     qword [found + record.excess], PATIENCE
    jb      .done
    mov     [found + record.excess], rax
    invoke  automaton_open, wanted
    mov     [found + record.automaton], rax
.done:
    restore
    ret
endproc

; pattern_sift: fill in matcher.places, and list the texts that may match in matcher.candidates.
;   in:    rdi = matcher*; rsi = pattern*; rdx = text_list*; rcx = their count, above 0
;   out:   rax = how many it listed
;   fails: with a message, without memory
;   reads: SEEK_PADDING past each text
proc pattern_sift
    save    self=rdi, wanted=rsi, texts=rdx, count=rcx, left, automaton
    call    sift_recall
    mov     automaton, rax
    mov     ecx, count.d

    ; Without needles, each text may match from its start on.
    mov     left, [wanted + pattern.needle_count]
    pxor    xmm0, xmm0
    test    left, left
    jz      .next_vector
    pcmpeqb xmm0, xmm0                  ; NO_NEEDLE
.next_vector:
    dec     ecx
    and     ecx, -(VECTOR / 4)
    movdqa  [self + matcher.places + rcx * 4], xmm0
    jnz     .next_vector
    jmp     .check_needles
.next_needle:
    invoke  [the_seekers + seekers.needle_each], texts, count, \
            [wanted + pattern.needles + left * 8], &[self + matcher.places]
.check_needles:
    dec     left
    jns     .next_needle
    test    automaton, automaton
    jnz     .run_automaton

.list:
    xor     eax, eax
    xor     ecx, ecx
.next_text:
    mov     [self + matcher.candidates + rax], cl
    cmp     dword [self + matcher.places + rcx * 4], NO_NEEDLE
    adc     eax, 0
    inc     ecx
    cmp     ecx, count.d
    jb      .next_text
    restore
    ret

.run_automaton:
    mov     [self + matcher.pattern], wanted
    mov     left, count
.previous_text:
    dec     left
    js      .list
    cmp     dword [self + matcher.places + left * 4], NO_NEEDLE
    je      .previous_text
    mov     rax, [texts + text_list.starts + left * 8]
    mov     ecx, [texts + text_list.sizes + left * 4]
    add     rcx, rax
    mov     [self + matcher.text], rax
    mov     [self + matcher.limit], rcx
    invoke  automaton_run, self, automaton
    mov     [self + matcher.places + left * 4], eax
    jmp     .previous_text
endproc

; sift_take_over: finish a text on which backtracking has given up.
;   in:    rdi = matcher*, with its text, its pattern, and the earliest start that is left
;   out:   as pattern_match
;   fails: with a message, without memory
proc sift_take_over
    save    self=rdi
    invoke  sift_recall, self, [self + matcher.pattern]
    test    rax, rax
    jz      .in_lockstep
    invoke  automaton_run, self, rax
    mov     ecx, eax
    inc     eax                         ; NO_NEEDLE becomes 0
    jz      .done
    mov     eax, ecx
    shr     eax, SURE_BIT
    mov     rdx, [self + matcher.pattern]
    cmp     al, [rdx + pattern.captures]
    ja      .done
    and     ecx, SURE_MATCH - 1
    add     rcx, [self + matcher.text]
    cmp     rcx, [self + matcher.groups + span.start]
    jbe     .in_lockstep
    mov     [self + matcher.groups + span.start], rcx
.in_lockstep:
    pass    self
    restore
    jmp     lockstep_match
.done:
    restore
    ret
endproc
