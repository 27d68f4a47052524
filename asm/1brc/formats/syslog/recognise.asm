; Recognising a system log. Many other logs start their lines with a time too, so it takes a
; line that also has a host and a program.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/plan/interpret.inc"
%include "1brc/preview/preview.inc"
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
; level=info is none. After an ISO stamp, only a pid makes up for the lack of a host. A comma
; in the stamp is more likely a table's delimiter than the start of a fraction.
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
    mov     cursor, [line + syslog_line.host + extent.start]
    mov     limit, [line + syslog_line.host + extent.end]
    cmp     cursor, limit
    je      .no_host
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

.no_host:
    mov     rax, [line + syslog_line.time + extent.start]
    cmp     byte [rax], '9'
    ja      .yes
    mov     rax, [line + syslog_line.pid + extent.start]
    cmp     rax, [line + syslog_line.pid + extent.end]
    jne     .yes
.no:
    xor     eax, eax
    ret
endproc
