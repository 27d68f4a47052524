; The general parser: split a row, check it, and count it, skip it or stop.
; The scanners hand it every row that they cannot prove to be ordinary, so it
; alone decides what a row means.

%include "include/macros.inc"
%include "1brc/parse/layout.inc"
%include "1brc/parse/split.inc"
%include "1brc/parse/number.inc"
%include "1brc/fields/worker.inc"

; Up to this many keys, the challenge's scanner gains by learning each one at once.
CACHED_KEYS equ 256 * KIB

; rows_parse: take rows until the end, or a bad one.
;   in:    rdi = worker*; rsi, rdx = start and end of whole rows
;   out:   rax = line ends passed, before the bad row if there is one; edx = 1 if so
;   reads: INPUT_PADDING past the end
proc rows_parse
    alias   self,  rbx
    alias   limit, rbp
    alias   lines, r12
    save    self, limit, lines

    mov     self, rdi
    mov     limit, rdx
    mov     qword [self + worker.last_entry], 0
    xor     lines.d, lines.d
    xor     edx, edx
.next_row:
    cmp     rsi, limit
    jae     .done
    mov     rdi, self
    mov     rdx, limit
    call    rows_parse_one
    add     lines, rax
    mov     rsi, rcx
    test    edx, edx
    jz      .next_row
.done:
    mov     rax, lines
    restore
    ret
endproc

; rows_parse_one: take the first of some rows.
;   in:    rdi = worker*; rsi, rdx = start and end of at least one whole row
;   out:   edx = 1 and rax = 0 for a bad row; else edx = 0, rax = its line ends and
;          rcx = where the next starts
;   reads: INPUT_PADDING past the end
proc rows_parse_one
    alias   self,  rbx
    alias   limit, rbp
    save    self, limit
    frame   row_size

    mov     self, rdi
    mov     limit, rdx
    mov     rdi, rsi
    mov     rsi, limit
    mov     rdx, rsp
    lea     rcx, [the_layout]
    call    split_row
    test    eax, eax
    jnz     .problem
    mov     rdi, self
    mov     rsi, rsp
    call    rows_count
    test    eax, eax
    jnz     .problem
.passed:
    mov     rax, [rsp + row.line_ends]
    mov     rcx, [rsp + row.next]
    xor     edx, edx
    restore
    ret

.problem:
    cmp     eax, PROBLEM_MISSING
    jne     .bad
    cmp     byte [the_plan + plan.skip_missing], 0
    je      .bad
    inc     qword [self + worker.missing]
    jmp     .passed
.bad:
    cmp     eax, PROBLEM_LAST_SKIPPABLE
    ja      .stop
    cmp     byte [the_plan + plan.skip_bad], 0
    je      .stop
    inc     qword [self + worker.bad]
    jmp     .passed
.stop:
    lea     rdi, [self + worker.fault]
    mov     esi, eax
    mov     rdx, rsp
    mov     rcx, NO_SLOT
    cmp     eax, PROBLEM_FIELD_COUNT
    jae     .record
    mov     ecx, SLOT_VALUE
.record:
    call    bad_row_record
    xor     eax, eax
    mov     edx, 1
    restore
    ret
endproc

; rows_count: add a row's value to its key, unless the row is blank.
;   in:  rdi = worker*, rsi = row*
;   out: eax = a PROBLEM or 0
proc rows_count
    alias   self,  rbx
    alias   found, rbp
    alias   low,   r12
    alias   high,  r13
    save    self, found, low, high

    mov     self, rdi
    mov     found, rsi
    mov     rax, [found + row.width]
    test    rax, rax
    jz      .done
    mov     rdi, [found + row.slots + SLOT_VALUE * field_size + field.start]
    mov     rsi, [found + row.slots + SLOT_VALUE * field_size + field.end]
    lea     rdx, [the_layout]
    call    number_is_missing
    test    eax, eax
    jnz     .done                       ; PROBLEM_MISSING
    mov     rdi, [found + row.slots + SLOT_VALUE * field_size + field.start]
    mov     rsi, [found + row.slots + SLOT_VALUE * field_size + field.end]
    lea     rdx, [the_layout]
    call    number_parse
    and     r8d, NUMBER_DECIMALS
    mov     low, rax
    mov     high, rdx
    mov     eax, ecx
    test    eax, eax
    jnz     .done
    cmp     r8, [self + worker.decimals]
    jbe     .find_key
    mov     [self + worker.decimals], r8

.find_key:
    lea     rdi, [self + worker.key_buffer]
    mov     rsi, found
    call    key_of_row
    lea     rdi, [self + worker.table]
    mov     rsi, rax
    mov     rcx, low
    mov     r8, high
    mov     r9d, CACHED_KEYS
    call    table_add
    mov     [self + worker.last_entry], rax
    xor     eax, eax
.done:
    restore
    ret
endproc
