; The access logs of web servers. They have no header, but their columns have names.

%include "include/macros.inc"
%include "1brc/preview/heading.inc"
%include "1brc/preview/lookahead.inc"
%include "1brc/formats/log/log.inc"

string log_misfit, "the line is not in the Common or Combined Log Format"
string log_delimiters, "those of a web server's log"

format_begin log, log_recognises
    provide open, log_open
    provide settle, log_settle
    provide names, log_names
    provide split, log_split_row
    provide rewrite, log_rewrite
    provide fill, log_fill
    provide misfit, log_misfit
    provide delimiters, log_delimiters
format_end

; log_recognises: take a file if its line is a log's and no delimiter was named.
;   in:    rdi = lookahead*
;   out:   eax = 1 or 0
proc log_recognises
    xor     eax, eax
    cmp     qword [rdi + lookahead.delimiter], DELIMITER_UNKNOWN
    jne     .done
    call    lookahead_line
    jmp     log_recognise
.done:
    ret
endproc

; log_open: begin the layout. A - is a missing value.
;   in:    as format.open
proc log_open
    save    file=rdi, lead, quoted
    call    log_find_referer
    mov     lead, rax
    mov     quoted, rdx
    invoke  layout_begin, file, ' '
    mov     [rdi + layout.first_lead], lead
    lea     rax, [LOG_COLUMNS + lead + quoted]
    mov     [rdi + layout.width], rax
    restore
    mov     qword [rdi + layout.offset_hider], 1 + LOG_TIME
    mov     byte [rdi + layout.is_ragged], 1
    mov     byte [rdi + layout.has_own_names], 1
    mov     byte [rdi + layout.ends_at_nul], 1
    pass    rdi, "-", 1
    jmp     notation_add_missing
endproc

; log_settle: if the question names the referer or the agent, every row must have them in one place.
;   in:    as format.settle
proc log_settle
    mov     rcx, [the_plan + plan.pick_count]
.next_pick:
    dec     rcx
    js      .done
    element rax, picks, term, rcx
    cmp     qword [rax + term.number], 0
    jne     .next_pick
    mov     rax, [rdi + layout.positions + rcx * 8]
    sub     rax, LOG_REFERER
    cmp     rax, LOG_VHOST - LOG_REFERER
    jae     .next_pick
    mov     rax, [rdi + layout.first_lead]
    inc     rax
    mov     [rdi + layout.tail_lead], rax
.done:
    ret
endproc

; log_names: collect the names of a web log's columns. Fields before the referer have none.
;   in: as format.names
proc log_names
    save    width
    mov     width, [rdx + layout.width]
    invoke  heading_of_names, rdi, LOG_COLUMN_NAMES
    mov     [rax + heading.count], width
    mov     byte [rax + heading.is_ragged], 1
    mov     byte [rax + heading.unnumbered], 1

    ; The last three move up.
    mov     rdi, [rax + heading.cells]
    add     rdi, LOG_REFERER * cell_size
    movups  xmm0, [rdi]
    movups  xmm1, [rdi + cell_size]
    movups  xmm2, [rdi + 2 * cell_size]
    sub     width, LOG_COLUMNS
    imul    ecx, width.d, cell_size
    xor     eax, eax
    rep     stosb
    movups  [rdi], xmm0
    movups  [rdi + cell_size], xmm1
    movups  [rdi + 2 * cell_size], xmm2
    restore
    ret
endproc

; log_rewrite: write a time so that it sorts, or 0 for no bytes.
;   in:    as format.rewrite
proc log_rewrite
    test    byte [rdi + field.flags], FIELD_ZERO
    jnz     .zero
    pass    [rdi + field.start], [rdi + field.end], rsi
    jmp     log_write_time
.zero:
    mov     byte [rsi], '0'
    mov     eax, 1
    ret
endproc

; log_advise: point to --log if a row that another format has refused is a log's.
;   in:    as format.advise
proc log_advise
    call    log_recognise
    lea_string rcx, " (this is a web log: --log reads it, with columns such as status and bytes)"
    test    eax, eax
    cmovnz  rax, rcx
    ret
endproc
