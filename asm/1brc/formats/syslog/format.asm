; System logs. They have no header, but their columns have names.

%include "include/macros.inc"
%include "1brc/value/problem.inc"
%include "1brc/preview/heading.inc"
%include "1brc/formats/lines/lines.inc"
%include "1brc/formats/syslog/syslog.inc"

string syslog_misfit, "the line does not start with a time and a host, as those of syslog do"
string syslog_delimiters, "those of a system log"

format_begin syslog, syslog_recognises
    provide open, syslog_open
    provide confirm, syslog_confirm
    provide names, syslog_names
    provide split, syslog_split
    provide fill, syslog_fill
    provide misfit, syslog_misfit
    provide delimiters, syslog_delimiters
format_end

; syslog_open: begin the layout.
;   in:    as format.open
proc syslog_open
    invoke  layout_begin, rdi, ' '
    mov     qword [rdi + layout.width], SYSLOG_COLUMNS
    mov     byte [rdi + layout.has_own_names], 1
    mov     byte [rdi + layout.ends_at_nul], 1
    mov     byte [rdi + layout.usual_key], syslog_line.program / extent_size + 1
    ret
endproc

; syslog_names: name the columns.
;   in:    as format.names
proc syslog_names
    pass    rdi, SYSLOG_COLUMN_NAMES
    jmp     heading_of_names
endproc

; load_column START, END, BINDING: load what the syslog_line at rsp has for a binding.
%macro load_column 3
    imul    dword_of_%[%2], [%3 + binding.position], extent_size
    mov     %1, [rsp + %2 + extent.start]
    mov     %2, [rsp + %2 + extent.end]
%endmacro

; syslog_split: split a line, and fill its picks.
;   in:    as format.split
proc syslog_split
    save    found=rdx, layout=rcx, text
    frame   syslog_line_size

    call    row_find_log_line
    test    eax, eax
    jnz     .done
    mov     text, rdi
    invoke  row_is_comment, rdi, rsi, layout
    xor     eax, 1
    jz      .done
    invoke  syslog_cut, rdi, rsi, rsp
    test    eax, eax
    jz      .no_stamp
    mov     qword [found + row.fields], SYSLOG_COLUMNS
    mov     qword [found + row.width], SYSLOG_COLUMNS
    lea     rsi, [layout + layout.bindings]
    jmp     .check_end
.next_pick:
    load_column rax, rdx, rsi
    imul    ecx, [rsi + binding.pick], field_size
    mov     [found + row.picks + rcx + field.start], rax
    mov     [found + row.picks + rcx + field.end], rdx
    mov     qword [found + row.picks + rcx + field.flags], 0
    add     rsi, binding_size
.check_end:
    cmp     dword [rsi + binding.position], BINDINGS_END
    jne     .next_pick
    xor     eax, eax
.done:
    restore
    ret

.no_stamp:
    invoke  syslog_is_aside, text, rsi
    dec     eax
    and     eax, PROBLEM_MISFIT
    jmp     .done
endproc

; syslog_fill: put a chunk's rows into blocks.
;   in:    as format.fill
proc syslog_fill
    cmp     byte [the_plan + plan.comment], 0
    jne     rows_take_all
    lea     rcx, [syslog_take]
    jmp     lines_fill_by
endproc

; syslog_take: add listed lines to the block. Those without a stamp go to the general splitter.
;   in:    as the routine of lines_fill_by
proc syslog_take
    save    self=rdi, count=rdx, index, start, first
    frame   syslog_line_size

    mov     first, [self + worker.layout]
    add     first, layout.bindings
    xor     index.d, index.d
.next_line:
    text_of start, rsi, self + worker.row_starts, index
    invoke  syslog_cut, start, &[start + rsi], rsp
    test    eax, eax
    jz      .odd
    mov     rdi, [self + worker.rows]
    inc     qword [self + worker.rows]
    mov     [self + worker.row_starts + rdi * 8], start
    mov     rsi, first
    cmp     dword [rsi + binding.position], BINDINGS_END
    je      .advance
.next_pick:
    load_column rax, rdx, rsi
    imul    ecx, [rsi + binding.pick], cells_size
    add     rcx, self
    sub     edx, eax
    mov     [rcx + worker.cells + CELL_STARTS + rdi * 8], rax
    mov     [rcx + worker.cells + CELL_SIZES + rdi * 4], edx
    add     rsi, binding_size
    cmp     dword [rsi + binding.position], BINDINGS_END
    jne     .next_pick
.advance:
    inc     index
    cmp     index, count
    jb      .next_line
    restore
    ret

.odd:
    invoke  rows_take, self, start, [self + worker.chunk_end]
    jmp     .advance
endproc
