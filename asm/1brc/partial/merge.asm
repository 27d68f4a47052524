; Reading partials: which line may follow which. docs/partials.md is the grammar.
;
; Rows go into the table as they come, before their partial's checksum is seen.
; That is safe because any fault ends the run, and nothing is printed before.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/error.inc"
%include "runtime/io.inc"
%include "runtime/line.inc"
%include "runtime/memory.inc"
%include "runtime/number.inc"
%include "1brc/partial/checksum.inc"
%include "1brc/output/key.inc"
%include "1brc/partial/partial.inc"
%include "1brc/table/summary.inc"

struc merge
    .summary:   resq 1
    .partials:  resq 1      ; how many have begun, in all files
    .path:      resq 1
    .number:    resq 1      ; of the current line in its file
    .line:      resq 1      ; the current line, which an LF follows; 0 at the end
    .size:      resq 1
    .decimals:  resq 1      ; of the current partial
    .checksum:  resb checksum_size  ; of its lines before the current one
    .reader:    resb line_reader_size
endstruc

variable merging, merge_size

; match TEXT: compare the start of the current line with a constant. If they are
; equal, the zero flag is set and rdi is the rest of the line. Clobbers rsi and rcx.
%macro match 1
    %strlen %%size %1
    mov     rdi, [merging + merge.line]
    lea_string rsi, %1
    mov     ecx, %%size
    repe cmpsb
%endmacro

; merge_files: add the partials in some files to a summary.
;   in:    rdi = summary* with an empty table; rsi = paths, where "-" is standard
;          input; rdx = their count, 0 for standard input alone
;   out:   nothing
;   fails: with a message and exit status 1
proc merge_files
    alias   paths, rbx
    alias   left,  rbp
    save    paths, left

    mov     [merging + merge.summary], rdi
    mov     paths, rsi
    mov     left, rdx
    lea_string rdi, "-"
    test    left, left
    jz      .has_path
.next_path:
    mov     rdi, [paths]
    add     paths, 8
.has_path:
    call    merge_file
    dec     left
    jg      .next_path
    restore
    ret
endproc

; merge_file: read a file of one partial or more.
;   in:    rdi = path
;   out:   nothing
;   fails: as merge_files
proc merge_file
    alias   fd, rbx
    save    fd

    mov     [merging + merge.path], rdi
    mov     qword [merging + merge.number], 0
    mov     fd.d, STDIN_FILENO
    cmp     byte [rdi], '-'
    jne     .open
    cmp     byte [rdi + 1], 0
    je      .opened
.open:
    call    io_open
    mov     fd, rax
    test    rax, rax
    js      merge_unreadable
.opened:
    lea     rdi, [merging + merge.reader]
    mov     esi, fd.d
    mov     edx, LINE_BUFFER_SIZE
    mov     ecx, LF
    call    line_open
    test    rax, rax
    js      merge_unreadable

    ; A job that fails prints nothing, so an empty file is not an empty result.
    call    merge_fetch
    test    rax, rax
    jz      .empty
.next_partial:
    call    merge_version
    call    merge_settings
    call    merge_body
    call    merge_fetch
    test    rax, rax
    jnz     .next_partial

    lea     rdi, [merging + merge.reader]
    call    line_close
    mov     edi, fd.d
    restore
    cmp     edi, STDIN_FILENO
    jne     io_close
    ret

.empty:
    lea_string rdi, "not a partial: the input is empty"
    jmp     merge_refuse
endproc

; merge_version: check that the current line starts a partial of a known version.
;   in:    nothing
;   out:   nothing
;   fails: as merge_files
proc merge_version
    mov     qword [merging + merge.checksum + checksum.crc], 0
    mov     qword [merging + merge.checksum + checksum.bytes], 0
    match   PARTIAL_START
    jne     .no_partial
    call    number_read
    test    rdx, rdx
    jz      merge_damaged
    cmp     rax, PARTIAL_VERSION
    ja      .newer
    jb      merge_damaged
    mov     rdi, rdx
    jmp     merge_end_line

.no_partial:
    lea_string rdi, "not a partial; 1brc -f partial writes one"
    jmp     merge_refuse
.newer:
    lea_string rdi, "the partial is of a newer version than this 1brc can read"
    jmp     merge_refuse
endproc

; merge_settings: read the lines "keys" and "decimals".
;   in:    nothing
;   out:   nothing
;   fails: as merge_files
proc merge_settings
    alias   total, rbx
    save    total

    mov     total, [merging + merge.summary]
    call    merge_advance
    match   PARTIAL_KEYS
    jne     merge_damaged
    mov     esi, PARTIAL_MAX_KEYS
    call    merge_last_number
    xchg    rax, [total + summary.key_columns]
    cmp     qword [merging + merge.partials], 0
    je      .decimals
    cmp     rax, [total + summary.key_columns]
    jne     .other_keys
.decimals:
    inc     qword [merging + merge.partials]
    call    merge_advance
    match   PARTIAL_DECIMALS
    jne     merge_damaged
    mov     esi, STATS_DECIMALS
    call    merge_last_number
    mov     [merging + merge.decimals], rax
    cmp     rax, [total + summary.decimals]
    cmovb   rax, [total + summary.decimals]
    mov     [total + summary.decimals], rax
    restore
    ret

.other_keys:
    lea_string rdi, "the partials differ in their number of key columns"
    jmp     merge_refuse
endproc

; merge_body: read the titles, if any, the rows and the end mark.
;   in:    nothing
;   out:   nothing
;   fails: as merge_files
proc merge_body
    call    merge_advance
    match   PARTIAL_TITLES
    jne     .row_or_end
    call    merge_titles
.next_line:
    call    merge_advance
.row_or_end:
    match   PARTIAL_ROW
    jne     .end_mark
    call    merge_row
    jmp     .next_line

.end_mark:
    match   PARTIAL_END
    jne     merge_damaged
    call    number_read
    test    rdx, rdx
    jz      merge_damaged
    cmp     byte [rdx], ' '
    jne     merge_damaged
    push    rax
    lea     rdi, [rdx + 1]
    mov     rsi, -1
    call    merge_last_number
    cmp     rax, [merging + merge.checksum + checksum.bytes]
    jne     .mismatch
    lea     rdi, [merging + merge.checksum]
    call    checksum_value
    pop     rcx
    cmp     rax, rcx
    jne     .mismatch
    ret

.mismatch:
    lea_string rdi, "the partial is damaged: its checksum does not match"
    jmp     merge_refuse
endproc

; merge_titles: read the titles, and keep them if they are the first.
;   in:    rdi = the rest of the line
;   out:   nothing
;   fails: as merge_files
proc merge_titles
    alias   total,  rbx
    alias   titles, rbp
    alias   size,   r12
    save    total, titles, size

    mov     total, [merging + merge.summary]
    cmp     qword [total + summary.key_columns], 0
    je      merge_damaged
    call    merge_key
    mov     titles, rdx
    mov     size, rcx
    mov     rdi, rax
    call    merge_end_line
    cmp     qword [total + summary.titles], 0
    jne     .done
    lea     rdi, [size + 1]
    call    memory_take
    mov     [total + summary.titles], rax
    mov     [total + summary.titles_size], size
    mov     rdi, rax
    mov     rsi, titles
    mov     rcx, size
    rep movsb
.done:
    restore
    ret
endproc

; merge_row: add a row to the table.
;   in:    rdi = the rest of the line
;   out:   nothing
;   fails: as merge_files
proc merge_row
    alias   key,  rbx
    alias   size, rbp
    save    key, size
    frame   stats_size

    call    merge_key
    mov     key, rdx
    mov     size, rcx
    mov     rdi, rax
    mov     rsi, [merging + merge.decimals]
    mov     rdx, rsp
    call    partial_read_stats
    mov     rdi, rax
    call    merge_end_line

    mov     rdi, [merging + merge.summary]
    mov     rdi, [rdi + summary.table]
    mov     rsi, key
    mov     rdx, size
    call    table_find
    lea     rdi, [rax + entry.stats]
    mov     rsi, rsp
    call    stats_merge
    test    rax, rax
    js      .too_many
    restore
    ret

.too_many:
    lea_string rdi, "this key's count would pass 18446744073709551615"
    jmp     merge_refuse
endproc

; merge_key: read a key from the current line.
;   in:    rdi = its text
;   out:   as partial_read_key
;   fails: as merge_files
proc merge_key
    mov     rsi, [merging + merge.size]
    cmp     rsi, PARTIAL_MAX_LINE
    ja      merge_damaged
    mov     rdx, [merging + merge.summary]
    mov     rdx, [rdx + summary.key_columns]
    call    partial_read_key
    test    rax, rax
    jz      merge_damaged
    ret
endproc

; merge_last_number: read the whole number that ends the current line.
;   in:    rdi = its text; rsi = the most that it may be
;   out:   rax = the number
;   fails: as merge_files
proc merge_last_number
    push    rsi
    call    number_read
    pop     rsi
    cmp     rax, rsi
    ja      merge_damaged
    mov     rdi, rdx
    jmp     merge_end_line
endproc

; merge_end_line: check that all of the current line has been read.
;   in:    rdi = where reading stopped, or 0 if it failed
;   out:   rax is kept
;   fails: as merge_files
proc merge_end_line
    sub     rdi, [merging + merge.line]
    cmp     rdi, [merging + merge.size]
    jne     merge_damaged
    cmp     byte [merging + merge.reader + line_reader.unended], 0
    jne     merge_cut_off
    ret
endproc

; merge_advance: take the current line into the checksum, and get the next one
; of the same partial.
;   in:    nothing
;   out:   nothing
;   fails: as merge_files
proc merge_advance
    lea     rdi, [merging + merge.checksum]
    mov     rsi, [merging + merge.line]
    mov     rdx, [merging + merge.size]
    inc     rdx
    call    checksum_add
    call    merge_fetch
    test    rax, rax
    jz      merge_cut_off
    ret
endproc

; merge_fetch: make the file's next line the current one.
;   in:    nothing
;   out:   rax = the line, or 0 at the end
;   fails: as merge_files
proc merge_fetch
    inc     qword [merging + merge.number]
    lea     rdi, [merging + merge.reader]
    call    next_line
    mov     [merging + merge.line], rax
    mov     [merging + merge.size], rdx
    test    rax, rax
    js      merge_unreadable
    jz      .done
    mov     byte [rax + rdx], LF
.done:
    ret
endproc

; merge_damaged: refuse a line that breaks the grammar, or that is only a start.
;   in:    nothing
;   out:   does not return
proc merge_damaged
    cmp     byte [merging + merge.reader + line_reader.unended], 0
    jne     merge_cut_off
    lea_string rdi, "the partial is damaged"
    jmp     merge_refuse
endproc

; merge_cut_off: refuse a partial that ends before its end mark does.
;   in:    nothing
;   out:   does not return
proc merge_cut_off
    lea_string rdi, "the partial is cut off"
    jmp     merge_refuse
endproc

; merge_refuse: end the run with a reason, at the current line.
;   in:    rdi = string
;   out:   does not return
proc merge_refuse
    mov     rcx, rdi
    lea_string rdi, "%q:%u: %s"
    mov     rsi, [merging + merge.path]
    mov     rdx, [merging + merge.number]
    jmp     error_fatal
endproc

; merge_unreadable: end the run because the current file cannot be read.
;   in:    rax = -errno
;   out:   does not return
proc merge_unreadable
    lea_string rdi, "%q: %e"
    mov     rsi, [merging + merge.path]
    mov     rdx, rax
    jmp     error_fatal
endproc
