; Setting up the selection of a layout's picks: its patterns, and the bytes that stop it.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "1brc/formats/csv/select.inc"

%if MOST_WATCHED != HEAD_PATTERNS
    %error each watch needs a pattern
%endif

section .rodata
align 4, db 0
select_kernels: offsets select_marks_avx2, select_marks_avx512

; selector_open: set up a selector, but for its rules.
;   in:    rdi = selector*; rsi = layout*
;   out:   eax = 1; or 0 if rows may differ in width, the sets cannot hold the
;          delimiter, or the CPU lacks a fast pdep
proc selector_open
    save    self=rdi, layout=rsi
    call    cpu_tier
    sub     eax, TIER_AVX2
    jb      .refuse
    offset_at rax, select_kernels, rax
    mov     [self + selector.kernel], rax
    movzx   eax, byte [cpu_has_slow_pdep]
    or      al, [layout + layout.is_ragged]
    or      rax, [layout + layout.picks_from_end]
    jnz     .refuse
    cmp     qword [layout + layout.fields], SELECT_PERIOD
    ja      .refuse
    mov     ecx, [layout + layout.delimiter]
    cmp     ecx, DELIMITER_NONE
    je      .accept
    cmp     ecx, BACKSLASH              ; which may have to be a stop
    je      .refuse
    cmp     ecx, NO_MEMBER
    jae     .refuse
    and     ecx, 0xf
    mov     edx, 1 << LF | 1 << CR
    bt      edx, ecx
    jc      .refuse

.accept:
    mov     [self + selector.trims], rax
    mov     [self + selector.selection + selection.effort], rax
    mov     [self + selector.selection + selection.pressure], rax
    invoke  selector_watch, self, layout
    invoke  selector_make_patterns, self, layout
    mov     eax, 1
    restore
    ret

.refuse:
    xor     eax, eax
    restore
    ret
endproc

; selector_watch: give the first four bytes of each watch to select_suspects.
;   in:    rdi = selector*; rsi = layout*
proc selector_watch
    alias   index, rcx
    mov     eax, [rsi + layout.delimiter]
    mov     [rdi + selector.heads + heads.delimiter], eax
    mov     eax, [rsi + layout.watch_count]
    mov     [rdi + selector.heads + heads.count], eax
    xor     index.d, index.d
.next_pattern:
    cmp     index, [rsi + layout.watch_count]
    sbb     edx, edx
    and     edx, index.d
    imul    edx, watch_size
    mov     eax, [rsi + layout.watched + rdx + watch.bytes]
    mov     [rdi + selector.heads + heads.bytes + index * 4], eax
    mov     eax, [rsi + layout.watched + rdx + watch.mask]
    mov     [rdi + selector.heads + heads.masks + index * 4], eax
    inc     index.d
    cmp     index.d, HEAD_PATTERNS
    jb      .next_pattern
    ret
endproc

; selector_make_patterns: choose the separators that are marked, and find each pick's marks.
;   in:    rdi = selector*; rsi = layout*
proc selector_make_patterns
    alias   self, rdi
    alias   next, rsi                   ; binding*
    alias   column, rcx
    alias   fields, r8
    alias   marks, r9                   ; of the separators before the column's
    alias   ends, r10
    alias   wanted, r11
    alias   phase, rdx
    alias   index, r10                  ; until the patterns are made
    alias   last, r11
    frame   SELECT_PERIOD               ; for each column, 1 if the separator after it is marked

    ; The bindings are sorted by their positions.
    mov     fields, [rsi + layout.fields]
    add     next, layout.bindings
    xor     marks.d, marks.d
    xor     column.d, column.d
.next_column:
    xor     edx, edx
.next_binding:
    cmp     column.d, [next + binding.position]
    jne     .bound
    mov     eax, [next + binding.pick]
    mov     [self + selector.ranks + rax * 2], marks.w
    add     next, binding_size
    mov     edx, 1
    jmp     .next_binding
.bound:
    inc     column.d
    cmp     column.d, [next + binding.position]
    sete    al
    or      dl, al
    cmp     column, fields
    sete    al
    or      dl, al
    mov     [rsp + column - 1], dl
    lea     marks, [marks + rdx * MARK_SIZE]
    cmp     column, fields
    jb      .next_column
    mov     [self + selector.portion + portion.stride], marks

    xor     phase.d, phase.d
    xor     index.d, index.d
    lea     last, [fields + SELECT_WINDOW]
.next_index:
    lea     rax, [self + selector.selection + phase * 8]
    mov     [self + selector.selection + selection.phases + index * 8], rax
    inc     phase
    cmp     phase, fields
    sbb     rax, rax
    and     phase, rax
    inc     index
    cmp     index, last
    jb      .next_index

    ; Backwards over a window, which only fills the words, and then over the period.
    mov     column, phase
    test    column, column
    cmovz   column, fields
    mov     phase, last
.next_phase:
    cmp     column, fields
    sete    al
    movzx   eax, al
    lea     ends, [rax + ends * 2]
    mov     al, [rsp + column - 1]
    lea     wanted, [rax + wanted * 2]
    dec     column
    cmovz   column, fields
    cmp     phase, fields
    ja      .advance
    mov     [self + selector.selection + selection.ends + (phase - 1) * 8], ends
    mov     [self + selector.selection + selection.wanted + (phase - 1) * 8], wanted
.advance:
    dec     phase
    jnz     .next_phase
    restore
    ret
endproc

; stop_at BYTE: make a byte stop the selection.
%macro stop_at 1
    mov     byte [stops + (%1 & 0xf)], %1
%endmacro

; selector_set_rules: choose the line end and whether quotes count. Whatever those rules and
; selector.trims do not cover becomes a stop.
;   in:    rdi = selector*; rsi = layout*; edx = SELECT bits
proc selector_set_rules
    alias   self, rdi
    alias   layout, rsi
    alias   rules, rdx
    alias   stops, r8
    alias   parting, r9

    mov     [self + selector.selection + selection.rules], rules
    lea     stops, [self + selector.selection + selection.ending]
    lea     parting, [self + selector.selection + selection.parting]
    mov     rax, NO_MEMBER * 0x0101010101010101
    mov     [stops], rax
    mov     [stops + 8], rax
    mov     [parting], rax
    mov     [parting + 8], rax

    ; Mark -1 lies in window 0, where the line end before the first row would.
    mov     eax, LF
    mov     ecx, SELECT_WINDOW - 1
    test    rules.d, SELECT_CRLF
    jnz     .crlf
    stop_at CR
.has_line_end:
    mov     [self + selector.selection + selection.before], cx
    mov     [stops + rax], al
    mov     [parting + rax], al

    cmp     qword [self + selector.trims], 0
    jne     .quotes
    stop_at ' '
    stop_at TAB
.quotes:
    test    rules.d, SELECT_QUOTES
    jnz     .backslashes
    cmp     qword [layout + layout.quotes], QUOTES_NONE
    je      .delimiter
    stop_at QUOTE
    jmp     .delimiter
.backslashes:
    cmp     qword [layout + layout.quotes], QUOTES_BACKSLASH
    jne     .delimiter
    stop_at BACKSLASH
.delimiter:
    mov     eax, [layout + layout.delimiter]
    cmp     eax, DELIMITER_NONE
    je      .done
    mov     ecx, eax
    and     ecx, 0xf
    mov     [parting + rcx], al
    cmp     al, [stops + rcx]
    jne     .done
    mov     byte [stops + rcx], NO_MEMBER
.done:
    ret

.crlf:
    mov     eax, CR
    dec     ecx
    jmp     .has_line_end
endproc
