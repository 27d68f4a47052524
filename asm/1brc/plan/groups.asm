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

; groups_find: make a term a group, if it names one.
;   in:    rdi = term*
;   fails: with a usage error, if it is like \3 and there is no such group
proc groups_find
    alias   wanted, r15                 ; the number that it gives, less the groups so far; or below 0
    save    self=rdi, index, names, count, group, wanted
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
    xor     index.d, index.d
.next_pattern:
    cmp     index, [groups_compiled]
    je      .none
    element rax, extractions, extraction, index
    inc     index
    mov     rax, [rax + extraction.pattern]
    lea     names, [rax + pattern.names]
    mov     count, [rax + pattern.group_count]
    mov     group, wanted
    cmp     wanted, count
    jbe     .found
    sub     wanted, count
    xor     group.d, group.d
.next_group:
    cmp     group, count
    je      .next_pattern
    inc     group
    add     names, span_size
    mov     rsi, [names + span.end]
    sub     rsi, [names + span.start]
    jz      .next_group
    invoke  name_matches, [names + span.start], rsi, [self + term.name], [self + term.base_size]
    test    eax, eax
    jz      .next_group
.found:
    shl     index, GROUP_BITS
    or      index, group
    mov     [self + term.group], index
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
    alias   index,  rcx
    movzx   number.d, dil
    shr     edi, GROUP_BITS
    test    number, number
    jz      .whole
    lea     index, [rdi - 1]
    element rax, extractions, extraction, index
    mov     rax, [rax + extraction.pattern]
    imul    edx, number.d, span_size
    lea     rdx, [rax + pattern.names + rdx]
    mov     rax, [rdx + span.start]
    mov     rdx, [rdx + span.end]
    sub     rdx, rax
    jz      .check_earlier
    ret

.earlier:
    element rax, extractions, extraction, index
    mov     rax, [rax + extraction.pattern]
    add     number, [rax + pattern.group_count]
.check_earlier:
    dec     index
    jns     .earlier
    mov     byte [groups_spelling], BACKSLASH
    mov     edx, 1
    jmp     .add_number

.whole:
    mov     rax, WHOLE_MATCH
    mov     [groups_spelling], rax
    mov     edx, WHOLE_MATCH_SIZE
    mov     number, rdi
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
    save    sink=rdi, index, group, limit, template
    lea_string template, " (the groups of -e are %Q"
    xor     index.d, index.d
.next_pattern:
    element rax, extractions, extraction, index
    inc     index
    imul    group, index, 1 << GROUP_BITS
    mov     rax, [rax + extraction.pattern]
    mov     limit, [rax + pattern.group_count]
    add     limit, group
    jmp     .check_groups
.next_group:
    inc     group
    invoke  groups_title, group
    invoke  format_print, sink, template, rax, rdx
    lea_string template, ", %Q"
.check_groups:
    cmp     group, limit
    jb      .next_group
    cmp     index, [groups_compiled]
    jb      .next_pattern
    lea_string rsi, ")"
    lea_string rax, " (-e has no groups; \0 is its match)"
    cmp     byte [template], ','
    cmovne  rsi, rax
    mov     rdi, sink
    restore
    jmp     format_print
endproc
