; Taking a stored key apart into its columns. table.inc says how they are joined.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "runtime/number.inc"
%include "runtime/output.inc"
%include "1brc/output/key.inc"
%include "1brc/output/report.inc"

%define UNTITLED "key"
%strlen UNTITLED_SIZE UNTITLED

variable key_scratch, 8
variable key_scratch_size, 8

; key_columns: call a routine for each column of a row's key.
;   in:    rdi = entry*; rsi = routine(output_stdout, bytes, size, index)
;   out:   nothing
proc key_columns
    mov     rdx, rsi
    mov     esi, [rdi + entry.key_size]
    add     rdi, entry.key
    jmp     key_split
endproc

; key_titles: call a routine for the title of each key column.
;   in:    rdi = routine(output_stdout, bytes, size, index)
;   out:   nothing
proc key_titles
    alias   routine, rbx
    alias   index,   rbp

    mov     rdx, rdi
    mov     rdi, [report_state + summary.titles]
    mov     rsi, [report_state + summary.titles_size]
    test    rdi, rdi
    jnz     key_split

    save    routine, index
    frame   UNTITLED_SIZE + NUMBER_DIGITS
    mov     routine, rdx
    mov     dword [rsp], UNTITLED
    xor     index.d, index.d
    jmp     .check_end
.next_title:
    xor     eax, eax
    cmp     qword [report_state + summary.key_columns], 1
    je      .numbered
    lea     rdi, [rsp + UNTITLED_SIZE]
    lea     rsi, [index + 1]
    call    number_write
.numbered:
    lea     rdi, [output_stdout]
    mov     rsi, rsp
    lea     rdx, [rax + UNTITLED_SIZE]
    mov     rcx, index
    call    routine
    inc     index
.check_end:
    cmp     index, [report_state + summary.key_columns]
    jb      .next_title
    restore
    ret
endproc

; key_split: call a routine for each column of a stored key.
;   in:    rdi = the key; rsi = its size; rdx = routine, as for key_columns
;   out:   nothing
;   fails: with a message and exit status 1, without memory
proc key_split
    cmp     qword [report_state + summary.key_columns], 1
    ja      key_split_several
    jb      .no_column
    mov     rax, rdx
    mov     rdx, rsi
    mov     rsi, rdi
    lea     rdi, [output_stdout]
    xor     ecx, ecx
    jmp     rax

.no_column:
    ret
endproc

; key_split_several: as key_split, for two columns or more.
;   in:    rdi = the key; rsi = its size; rdx = routine
;   out:   nothing
proc key_split_several
    alias   cursor,  rbx
    alias   limit,   rbp
    alias   routine, r12
    alias   index,   r13
    alias   column,  rsi
    alias   size,    rdx
    save    cursor, limit, routine, index

    mov     cursor, rdi
    lea     limit, [rdi + rsi]
    mov     routine, rdx
    xor     index.d, index.d
    mov     rdi, rsi
    call    key_reserve
.next_column:
    mov     column, [key_scratch]
    xor     size.d, size.d
.next_byte:
    cmp     cursor, limit
    jae     .column_ends
    movzx   eax, byte [cursor]
    inc     cursor
    test    eax, eax
    jnz     .keep
    inc     cursor
    cmp     [cursor - 1], al
    je      .column_ends
.keep:
    mov     [column + size], al
    inc     size
    jmp     .next_byte
.column_ends:
    lea     rdi, [output_stdout]
    mov     rcx, index
    call    routine
    inc     index
    cmp     index, [report_state + summary.key_columns]
    jb      .next_column
    restore
    ret
endproc

; key_reserve: get the scratch space, grown if need be. Its content may be lost.
;   in:    rdi = the bytes that it must hold
;   out:   rax = the space, with TABLE_KEY_PADDING bytes more
;   fails: as key_split
proc key_reserve
    add     rdi, TABLE_KEY_PADDING
    cmp     rdi, [key_scratch_size]
    ja      .grow
    mov     rax, [key_scratch]
    ret

.grow:
    lea     rsi, [rdi * 2]
    xchg    rsi, [key_scratch_size]
    mov     rdi, [key_scratch]
    call    memory_release
    mov     rdi, [key_scratch_size]
    call    memory_take
    mov     [key_scratch], rax
    ret
endproc
