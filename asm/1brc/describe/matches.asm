; What --describe shows of -e: each group with its first values, and the options for the command.

%include "include/macros.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "runtime/text.inc"
%include "1brc/pattern/pattern.inc"
%include "1brc/plan/groups.inc"
%include "1brc/row/shell.inc"
%include "1brc/describe/describe.inc"

; One pattern's walk over the preview.
struc matching
    .preview:  resb preview_size
    .pattern:  resq 1
    .is_line:  resq 1       ; 1 if it searches the line, and not the first pick
    .matches:  resq 1
    .profiles: resb (PATTERN_MAX_GROUPS + 1) * profile_size
endstruc

variable matches_matcher, matcher_size, CACHE_LINE

; matches_add_row: add the groups of a row's match to their profiles.
;   in:    rdi = matching*
;   out:   eax = 0
;   fails: with a message, without memory
proc matches_add_row
    save    self=rdi, group
    frame   field_size
    cmp     qword [self + preview.problem], 0
    jne     .done
    lea     rax, [self + preview.row + row.picks]
    lea     rcx, [self + preview.row + row.start]   ; and .end, as in a field
    cmp     qword [self + matching.is_line], 0
    cmovne  rax, rcx
    mov     rcx, [rax + field.end]
    sub     rcx, [rax + field.start]
    invoke  pattern_match, &[matches_matcher], [self + matching.pattern], [rax + field.start], rcx, 0
    test    eax, eax
    jz      .done
    inc     qword [self + matching.matches]
    mov     group, [self + matching.pattern]
    mov     group, [group + pattern.group_count]
.next_group:
    imul    eax, group.d, span_size
    lea     rcx, [matches_matcher + matcher.groups]
    movdqu  xmm0, [rcx + rax]
    movdqu  [rsp + field.start], xmm0
    mov     qword [rsp + field.flags], 0
    cmp     qword [rsp + field.start], 0
    je      .advance
    imul    eax, group.d, profile_size
    invoke  profile_add_field, &[self + matching.profiles + rax], rsp, [self + preview.file]
.advance:
    dec     group
    jns     .next_group
.done:
    xor     eax, eax
    restore
    ret
endproc

; matches_walk: profile a pattern's groups, if it searches the line or a field as it stands.
;   in:    rdi = a zeroed matching*; rsi = described*; rdx = extraction*
;   out:   eax = 1 if so, else 0
;   fails: with a message, without memory
proc matches_walk
    save    self=rdi, file=rsi, asked=rdx
    mov     rax, [asked + term.group]
    or      rax, [asked + term.step]
    jnz     .other
    invoke  term_locate, asked, &[file + described.heading]
    cmp     edx, LOCATED_FIELD
    jne     .other
    cmp     rax, WHOLE_LINE
    sete    [self + matching.is_line]
    je      .walk
    test    rax, rax
    js      .bind
    dec     rax
.bind:
    mov     [file + layout.positions], rax
    mov     qword [file + layout.pick_count], 1
    invoke  layout_finish, file
.walk:
    invoke  preview_begin, self, file, [file + lookahead.cursor], ALL_ROWS
    invoke  preview_walk, self, &[matches_add_row]
    mov     eax, 1
    restore
    ret

.other:
    xor     eax, eax
    restore
    ret
endproc

; matches_print: print a paragraph about each pattern, with its groups or else its whole match.
;   in:    rdi = described*, with its heading; rsi = routine(profile*, described*, name, size) for a line
;   fails: with a message, without memory
proc matches_print
    save    file=rdi, print=rsi, index, asked, group, count
    frame   matching_size
    xor     index.d, index.d
    jmp     .check_patterns
.next_pattern:
    element asked, extractions, extraction, index
    inc     index
    mov     rdi, rsp
    xor     eax, eax
    mov     ecx, matching_size
    rep     stosb
    mov     count, [asked + extraction.pattern]
    mov     [rsp + matching.pattern], count
    mov     count, [count + pattern.group_count]
    invoke  matches_walk, rsp, file, asked
    lea_string rsi, `\npattern %u matches %u of those rows:\n`
    lea_string rcx, `\npattern %u searches none of these columns as it stands:\n`
    test    eax, eax
    cmovz   rsi, rcx
    invoke  format_print, &[output_stdout], rsi, index, [rsp + matching.matches]
    xor     group.d, group.d
    test    count, count
    setnz   group.b
.next_group:
    imul    edi, index.d, 1 << GROUP_BITS
    add     edi, group.d
    call    groups_title
    imul    edi, group.d, profile_size
    invoke  print, &[rsp + matching.profiles + rdi], file, rax, rdx
    inc     group
    cmp     group, count
    jbe     .next_group
.check_patterns:
    cmp     index, [the_plan + plan.extraction_count]
    jb      .next_pattern
    restore
    ret
endproc

; matches_print_options: print each -e, after its --in.
proc matches_print_options
    for_each matches_print_option, extractions, extraction, extraction_count
    ret
endproc

; matches_print_option: do so for one.
;   in:    rdi = extraction*
proc matches_print_option
    save    asked=rdi
    mov     rsi, [asked + term.name_size]
    test    rsi, rsi
    jz      .pattern
    invoke  shell_print_word, [asked + term.name], rsi, " --in="
.pattern:
    invoke  text_length, [asked + extraction.text]
    pass    [asked + extraction.text], rax, " -e "
    restore
    jmp     shell_print_word
endproc
