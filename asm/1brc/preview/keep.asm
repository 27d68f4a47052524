; What is kept of a file's start once its window has gone: the header, which later rows and
; files are compared with, and the preview, which tells whether an odd row is common.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/preview/preview.inc"

; keep_header: copy the first row twice. The layout keeps one copy as it is. The other becomes
; lookahead.first, whose .next and .line_ends stay those of the real row.
;
;   padding  the layout's copy  padding  padding  the first row  padding
;
;   in:    rdi = lookahead*
;   fails: with a message, without memory
proc keep_header
    save    file=rdi, size

    call    keep_release
    mov     size, [file + lookahead.first + row.end]
    sub     size, [file + lookahead.first + row.start]
    lea     rax, [file + lookahead.header_room]
    lea     rdi, [size * 2 + 4 * SEARCH_PADDING]
    cmp     rdi, HEADER_ROOM
    jbe     .has_room
    mov     [file + lookahead.pages_size], rdi
    call    memory_take
    mov     [file + lookahead.pages], rax
.has_room:
    lea     rdi, [rax + SEARCH_PADDING]
    mov     [file + layout.header_start], rdi
    mov     rsi, [file + lookahead.first + row.start]
    mov     rcx, size
    rep movsb
    mov     [file + layout.header_end], rdi

    add     rdi, 2 * SEARCH_PADDING
    mov     [file + lookahead.first + row.start], rdi
    sub     rsi, size
    mov     rcx, size
    rep movsb
    mov     [file + lookahead.first + row.end], rdi
    mov     rax, [file + lookahead.first + row.next]
    sub     rax, [file + lookahead.cursor]
    mov     [file + lookahead.copy_span], rax
    restore
    ret
endproc

; keep_release: give back the memory of those copies.
;   in: rdi = lookahead*
proc keep_release
    xor     eax, eax
    mov     [rdi + lookahead.copy_span], rax
    xchg    rax, [rdi + lookahead.pages]
    pass    rax, [rdi + lookahead.pages_size]
    jmp     memory_release
endproc

; keep_preview: prepare the preview at the cursor, and copy it.
;   in: rdi = lookahead*
proc keep_preview
    save    file=rdi
    invoke  preview_prepare, file, 0
    invoke  preview_limit, file
    xor     ecx, ecx
    cmp     rax, [file + lookahead.limit]
    setne   cl
    mov     [file + lookahead.kept_is_cut], rcx
    mov     rsi, [file + lookahead.cursor]
    sub     rax, rsi
    mov     [file + lookahead.kept_size], rax
    lea     rdi, [file + lookahead.kept]
    mov     rcx, rax
    rep movsb
    restore
    ret
endproc

; keep_recall: make that copy the window, with the cursor at its start.
;   in: rdi = lookahead*, which is kept
proc keep_recall
    lea     rax, [rdi + lookahead.kept]
    mov     [rdi + lookahead.cursor], rax
    mov     rcx, [rdi + lookahead.kept_size]
    mov     [rdi + lookahead.preview_size], rcx
    add     rax, rcx
    add     rax, [rdi + lookahead.kept_is_cut]
    mov     [rdi + lookahead.limit], rax
    ret
endproc
