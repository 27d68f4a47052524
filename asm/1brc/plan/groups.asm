; The names of the groups of -e. They are counted on through all its patterns, from \1; \0 is the
; first pattern's whole match. A group's name comes before that of a file's column.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/number.inc"
%include "1brc/pattern/pattern.inc"
%include "1brc/plan/groups.inc"
%include "1brc/plan/name.inc"

%define WHOLE_MATCH "match"
%strlen WHOLE_MATCH_SIZE WHOLE_MATCH

%if PATTERN_MAX_GROUPS >> GROUP_BITS
    %error a group must fit its bits
%endif

variable groups_compiled, 8
variable groups_used, (MAX_EXTRACTIONS + 1) << GROUP_BITS
variable groups_spelling, WHOLE_MATCH_SIZE + NUMBER_DIGITS

; pattern_of REGISTER: turn a term.group into its pattern*. Clobbers r11.
%macro pattern_of 1
    shr     %1, GROUP_BITS
    element %1, extractions, extraction, %1
    mov     %1, [%1 - extraction_size + extraction.pattern]
%endmacro

; groups_next: find the group that is counted after another, or after a whole match.
;   in:    rdi = its term.group
;   out:   rax = the next one's; after the last, 0 and the zero flag
;   keeps: all but rax, rcx and r11
proc groups_next
    mov     rax, rdi
.next_pattern:
    mov     rcx, rax
    pattern_of rcx
    cmp     al, [rcx + pattern.group_count]
    jb      .found
    or      eax, FIRST_MATCH - 1
    inc     eax
    imul    rcx, [groups_compiled], FIRST_MATCH
    cmp     rax, rcx
    jbe     .next_pattern
    mov     rax, -1
.found:
    inc     rax
    ret
endproc

; groups_name: give the name that a group has in its pattern.
;   in:    rdi = its term.group, which is kept
;   out:   rax, rdx = the name and its size; the zero flag is set if it has none
proc groups_name
    mov     rax, rdi
    pattern_of rax
    movzx   edx, dil
    imul    edx, span_size
    lea     rdx, [rax + pattern.names + rdx]
    mov     rax, [rdx + span.start]
    mov     rdx, [rdx + span.end]
    sub     rdx, rax
    ret
endproc

; groups_find: make a term a group, if it names one.
;   in:    rdi = term*
;   fails: with a usage error, if it is like \3 and there is no such group
proc groups_find
    alias   wanted, r12                 ; the number that it gives, less the groups so far; or below 0
    save    self=rdi, group, wanted
    cmp     qword [self + term.number], 0
    jne     .done
    mov     wanted, -1
    mov     rdi, [self + term.name]
    cmp     byte [rdi], BACKSLASH
    jne     .search
    invoke  number_read, &[rdi + 1]
    sub     rdx, [self + term.name]
    cmp     rdx, [self + term.base_size]
    cmove   wanted, rax
.search:
    mov     group.d, FIRST_MATCH
.next_group:
    test    wanted, wanted
    jz      .found
    invoke  groups_next, group
    jz      .none
    mov     group, rax
    dec     wanted
    invoke  groups_name, group
    jz      .next_group
    invoke  name_matches, rax, rdx, [self + term.name], [self + term.base_size]
    test    eax, eax
    jz      .next_group
.found:
    mov     [self + term.group], group
    mov     qword [self + term.number], WHOLE_LINE
.done:
    restore
    ret

.none:
    test    wanted, wanted
    js      .done
    invoke  error_usage, "-e has no group %Q", [self + term.name], [self + term.base_size]
endproc

; groups_take: make an operand a group, if it names one, and note that the group is used.
;   in:    rdi = term*
;   fails: as groups_find
proc groups_take
    save    self=rdi
    cmp     qword [groups_compiled], 0
    je      .done
    call    groups_find
    lea     rax, [groups_used]
    add     rax, [self + term.group]
    mov     byte [rax], 1
.done:
    restore
    ret
endproc

; groups_title: give the title of a group.
;   in:    rdi = its term.group
;   out:   rax, rdx = its name, or else like \2, match or match2; that lasts until the next call
proc groups_title
    alias   number, rsi
    test    dil, dil
    jz      .whole
    call    groups_name
    jz      .unnamed
    ret

.unnamed:
    mov     rdx, rdi
    mov     eax, FIRST_MATCH
    xor     number.d, number.d
.count:
    inc     number
    invoke  groups_next, rax
    cmp     rax, rdx
    jne     .count
    mov     byte [groups_spelling], BACKSLASH
    mov     edx, 1
    jmp     .add_number

.whole:
    mov     rax, WHOLE_MATCH
    mov     [groups_spelling], rax
    mov     edx, WHOLE_MATCH_SIZE
    mov     number, rdi
    shr     number, GROUP_BITS
    cmp     number, 1
    je      .spelled
.add_number:
    push    rdx
    lea     rdi, [groups_spelling]
    invoke  number_write, &[rdi + rdx], number
    pop     rdx
    add     rdx, rax
.spelled:
    lea     rax, [groups_spelling]
    ret
endproc

; groups_advise: list the groups, for one whose name may be misspelled.
;   in:    rdi = output*
proc groups_advise
    save    sink=rdi, group, template
    lea_string template, " (the groups of -e are %Q"
    invoke  groups_next, FIRST_MATCH
    lea_string rsi, " (-e has no groups; \0 is its match)"
    jz      .done
.next_group:
    mov     group, rax
    invoke  groups_title, group
    invoke  format_print, sink, template, rax, rdx
    lea_string template, ", %Q"
    invoke  groups_next, group
    jnz     .next_group
    lea_string rsi, ")"
.done:
    mov     rdi, sink
    restore
    jmp     format_print
endproc
