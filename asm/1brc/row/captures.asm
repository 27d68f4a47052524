; The groups of -e in a row that was split for a preview or a message. Blocks have their own
; step. Here a pattern sees its field as the file spells it, and without any suffix.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "runtime/sync.inc"
%include "1brc/pattern/pattern.inc"
%include "1brc/row/layout.inc"
%include "1brc/row/row.inc"

variable captures_matcher, 8
variable captures_lock, 4, 4

; captures_split: split a row as its format does, and then fill the picks that are groups.
;   in:    as format.split
;   fails: with a message, without memory
proc captures_split
    cmp     byte [rcx + layout.has_groups], 0
    jne     .has_groups
    jmp     [rcx + format.split]

.has_groups:
    save    found=rdx, problem
    call    [rcx + format.split]
    mov     problem.d, eax
    test    eax, eax
    jnz     .done
    cmp     qword [found + row.width], 0
    je      .done
    invoke  sync_lock, &[captures_lock]
    cmp     qword [captures_matcher], 0
    jne     .has_matcher
    invoke  memory_take, matcher_size
    mov     [captures_matcher], rax
.has_matcher:
    for_each captures_fill, extractions, extraction, extraction_count, found
    invoke  sync_unlock, &[captures_lock]
.done:
    mov     eax, problem.d
    restore
    ret
endproc

; captures_fill: fill the picks of one pattern's groups. Without a match, they are empty.
;   in:    rdi = extraction*; rsi = row*
proc captures_fill
    alias   current, rsi                ; of a capture
    save    asked=rdi, found=rsi, owner
    mov     owner, [captures_matcher]
    imul    rax, [asked + term.pick], field_size
    mov     rdx, [found + row.picks + rax + field.start]
    mov     rcx, [found + row.picks + rax + field.end]
    sub     rcx, rdx
    invoke  pattern_match, owner, [asked + extraction.pattern], rdx, rcx, 0
    imul    current, [asked + extraction.capture_count], capture_size
.next_capture:
    sub     current, capture_size
    jb      .done
    mov     ecx, [asked + extraction.captures + current + capture.offset]
    mov     rdx, [owner + matcher.groups + rcx + span.start]
    mov     rcx, [owner + matcher.groups + rcx + span.end]
    sub     rcx, rdx
    imul    rcx, rax
    test    rcx, rcx
    cmovz   rdx, [found + row.start]
    add     rcx, rdx
    imul    edi, [asked + extraction.captures + current + capture.pick], field_size
    mov     [found + row.picks + rdi + field.start], rdx
    mov     [found + row.picks + rdi + field.end], rcx
    mov     qword [found + row.picks + rdi + field.flags], 0
    jmp     .next_capture
.done:
    restore
    ret
endproc
