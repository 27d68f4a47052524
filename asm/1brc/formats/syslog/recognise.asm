; Recognising a system log. Many other logs start their lines with a time too, so it takes a
; line that also has a host and a program.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/text.inc"
%include "1brc/plan/interpret.inc"
%include "1brc/preview/preview.inc"
%include "1brc/formats/delimited/candidates.inc"
%include "1brc/formats/members/members.inc"
%include "1brc/formats/syslog/syslog.inc"

MOST_LINES    equ 16
LONGEST_LEVEL equ 8

section .rodata
syslog_levels: db "TRAC", "DEBU", "INFO", "NOTI", "WARN", "ERRO", "CRIT", "FATA"
LEVEL_COUNT equ ($ - syslog_levels) / 4
syslog_never_in_hosts: db TAB, QUOTE, ",;=[|"
NEVER_COUNT equ $ - syslog_never_in_hosts
syslog_no_entries: db "-- No entries --"    ; all that journalctl prints of an empty log
NO_ENTRIES_SIZE equ $ - syslog_no_entries

; syslog_recognises: take a file if one of its first lines is plainly a system log's, and none
; before it is bad. A delimiter rules that out, and so does a question that asks for column 1
; alone, which is the whole line in a file of no known format.
;   in:    rdi = lookahead*
;   out:   eax = 1 or 0
proc syslog_recognises
    save    file=rdi, left, text, limit
    frame   syslog_line_size + row.picks
    %define ROW rsp + syslog_line_size

    cmp     qword [file + lookahead.delimiter], DELIMITER_UNKNOWN
    jne     .other
    call    interpret_asks_only_first
    test    eax, eax
    jnz     .other
    invoke  lookahead_line, file
    sub     rsi, rdi
    invoke  preview_prepare, file, rsi
    invoke  preview_limit, file
    mov     limit, rax
    mov     rdi, [file + lookahead.cursor]
    mov     left.d, MOST_LINES
.next_line:
    invoke  row_find_log_line, rdi, limit, &[ROW]
    mov     text, rdi
    invoke  syslog_cut, rdi, rsi, rsp
    test    eax, eax
    jz      .no_stamp
    invoke  syslog_is_telling, rsp
    test    eax, eax
    jnz     .done
.advance:
    mov     rdi, [ROW + row.next]
    cmp     rdi, limit
    jae     .other
    dec     left.d
    jnz     .next_line
.other:
    xor     eax, eax
.done:
    restore
    ret

.no_stamp:
    invoke  syslog_is_aside, text, rsi
    test    eax, eax
    jz      .done
    sub     rsi, text
    invoke  text_compare, text, rsi, &[syslog_no_entries], NO_ENTRIES_SIZE
    jne     .advance
    mov     eax, 1
    jmp     .done
endproc

; syslog_is_telling: tell whether a line has a program, and a host that could be one. INFO or
; level=info is none. Many programs write ISO stamps, so after one with a space, or without a host,
; there must be a pid. A comma in the stamp is more likely a table's delimiter than a fraction's start.
;   in:    rdi = syslog_line*
;   out:   eax = 1 or 0
proc syslog_is_telling
    alias   line,   r8
    alias   cursor, rsi
    alias   limit,  rdx

    mov     line, rdi
    mov     rdi, [line + syslog_line.time + extent.start]
    mov     rcx, [line + syslog_line.time + extent.end]
    sub     rcx, rdi
    mov     al, ','
    repne   scasb
    je      .no
    mov     rax, [line + syslog_line.program + extent.start]
    cmp     rax, [line + syslog_line.program + extent.end]
    je      .no
    mov     rax, [line + syslog_line.time + extent.start]
    mov     rcx, [line + syslog_line.pid + extent.start]
    cmp     byte [rax], '9'
    ja      .host
    cmp     rcx, [line + syslog_line.pid + extent.end]
    jne     .host
    cmp     byte [rax + ISO_DATE_SIZE - 1], ' '
    je      .no
    mov     rax, [line + syslog_line.host + extent.start]
    cmp     rax, [line + syslog_line.host + extent.end]
    je      .no
.host:
    mov     cursor, [line + syslog_line.host + extent.start]
    mov     limit, [line + syslog_line.host + extent.end]
    cmp     cursor, limit
    je      .yes
    lea     rax, [cursor + LONGEST_LEVEL]
    cmp     rax, limit
    jb      .next_byte
    mov     eax, [cursor]
    lea     rdi, [syslog_levels]
    mov     ecx, LEVEL_COUNT
    repne   scasd
    je      .no
.next_byte:
    lodsb
    lea     rdi, [syslog_never_in_hosts]
    mov     ecx, NEVER_COUNT
    repne   scasb
    je      .no
    cmp     cursor, limit
    jb      .next_byte
.yes:
    mov     eax, 1
    ret

.no:
    xor     eax, eax
    ret
endproc

; syslog_confirm: refuse a file that may as well be a table without a header, whose first field starts
; as a system log's line does. Only a question that has no names could mean that.
;   in:    as format.confirm
;   fails: with a message
proc syslog_confirm
    save    file=rdi
    frame   preview_size + 8
    cmp     qword [the_plan + plan.from], 0
    jne     .done
    call    members_are_asked
    test    eax, eax
    jnz     .done
    mov     qword [rsp + preview_size], ALL_CANDIDATES
    invoke  preview_begin, rsp, file, [file + lookahead.cursor], MOST_LINES
    invoke  preview_walk, rsp, &[syslog_keep_delimiters], &[rsp + preview_size]
    bsf     eax, [rsp + preview_size]
    jnz     .refuse
.done:
    restore
    ret

.refuse:
    lea     rcx, [candidates_bytes]
    lea_string rdi, "%q:%u: this may be a system log or a table, since each of the first lines has ", \
                    "a '%Q' (--from=syslog or --from=csv says which)"
    invoke  error_print, rdi, [file + layout.name], [file + layout.first_line], &[rcx + rax * 4], 1
    call    error_exit
endproc

; syslog_keep_delimiters: drop from a set of candidates those that a row lacks.
;   in:    rdi = preview*; rsi = the address of the set
;   out:   eax = 0
proc syslog_keep_delimiters
    save    remaining=rsi
    invoke  candidates_scan, [rdi + preview.row + row.start], [rdi + preview.row + row.end]
    test    eax, SEEN_SOFT_COMMA
    setnz   cl                          ; COMMA_BIT
    or      al, cl
    and     [remaining], eax
    xor     eax, eax
    restore
    ret
endproc
