; A sample in a partial: one field with its values in order, and spaces between
; them. A value that occurs several times is written once: 1.5 2.0*3 7.0

%include "include/macros.inc"
%include "runtime/number.inc"
%include "1brc/aggregate/decimal.inc"
%include "1brc/aggregate/define.inc"
%include "1brc/aggregate/sample.inc"
%include "1brc/aggregate/values.inc"

; sample_write: write a tab and the values of a prepared sample.
;   in:    as state.write
proc sample_write
    save    text=rdx, size, first, last, other_chunk, repeats
    frame   buffer_size + 16            ; a copy of the buffer, and these:
    %define pending   [rsp + buffer_size]   ; the value that is being counted
    %define separator [rsp + buffer_size + 8]
    %macro write_value 1
        invoke  sample_write_value, text, %1, repeats, separator
        mov     byte separator, ' '
    %endmacro

    mov     size, [shape_in_use]
    mov     size, [size + shape.value_size]
    mov     qword separator, TAB
    cmp     qword [text + state_text.values], 0
    je      .none
    mov     first, [rdi + sample.runs]
    test    first, first
    jz      .in_buffer
    add     first, runs.first
.next_run:
    mov     last, [first + size * 2 + 8]    ; the values up to the next run
    mov     repeats, last
    sub     repeats, [first + size]
    write_value first
    lea     first, [first + size + 8]
    cmp     last, [text + state_text.values]
    jb      .next_run
    restore
    ret

.in_buffer:
    xor     repeats.d, repeats.d
    movdqu  xmm0, [rdi + sample.buffer]
    movdqu  [rsp], xmm0
    each_value rsp
    test    repeats, repeats
    jz      .count
    mov     rcx, pending
    mov     rax, [rcx]
    xor     rax, [first]
    mov     rdx, [rcx + size - 8]
    xor     rdx, [first + size - 8]
    or      rax, rdx
    jz      .count
    write_value pending
    xor     repeats.d, repeats.d
.count:
    mov     pending, first
    inc     repeats
    end_each_value rsp, size
    write_value pending
    restore
    ret

.none:
    invoke  [text + state_text.append], [text + state_text.target], &separator, 1
    restore
    ret
    %undef pending
    %undef separator
endproc

; sample_write_value: write a separator and a value, with its count unless that is 1.
;   in:    rdi = state_text*; rsi = the value's address; rdx = the count; cl = the separator
;   out:   nothing
proc sample_write_value
    save    text=rdi, repeats=rdx
    frame   ratio_size + 2 + FIGURE_ROOM + NUMBER_DIGITS
    %define item rsp + ratio_size

    mov     [item], cl
    mov     r9, [shape_in_use]
    invoke  ratio_of_value, rsp, rsi, rdx, rcx, r8, [r9 + shape.value_size]
    invoke  decimal_write_form, &[item + 1], rsp, rdx, rcx, [text + state_text.decimals]
    cmp     repeats, 1
    je      .append
    mov     byte [rax], '*'
    mov     rsi, repeats
    lea     rdi, [rax + 1]
    push    rdi
    call    number_write
    pop     rdi
    add     rax, rdi
.append:
    lea     rsi, [item]
    mov     rdx, rax
    sub     rdx, rsi
    invoke  [text + state_text.append], [text + state_text.target]
    restore
    ret
    %undef item
endproc

; sample_read: read what sample_write writes. The values must ascend, and
; be as many as the row says.
;   in:    as state.read
;   out:   eax = 1
;   fails: eax = 0
proc sample_read
    save    text=rdx, self=rdi, cursor, run, total
    frame   RATIO_WORDS * 8

    mov     cursor, [text + state_text.cursor]
    cmp     byte [cursor], TAB
    jne     .bad
    inc     cursor
    cmp     qword [text + state_text.values], 0
    je      .done

    mov     edi, 1
    mov     rax, cursor
.count_spaces:
    cmp     byte [rax], ' ' + 1
    adc     rdi, 0
    cmp     byte [rax], ' '
    lea     rax, [rax + 1]
    jae     .count_spaces
    invoke  runs_new, rdi, WIDE_SIZE
    mov     [self + sample.runs], rax
    lea     run, [rax + runs.first]
    xor     total.d, total.d
.next_run:
    invoke  decimal_read, cursor, rsp, VALUE_DIGITS, [text + state_text.decimals], WIDE_DECIMALS
    test    rax, rax
    jz      .bad
    mov     cursor, rax
    load_value WIDE_SIZE, rax, rdx, rsp
    store_value WIDE_SIZE, run, rax, rdx
    mov     [run + WIDE_SIZE], total
    test    total, total
    jz      .ascends
    load_value WIDE_SIZE, r8, r9, run - WIDE_RUN_SIZE
    compare_wide WIDE_SIZE, r8, r9, rax, rdx
    jge     .bad
.ascends:
    add     run, WIDE_RUN_SIZE
    mov     eax, 1
    cmp     byte [cursor], '*'
    jne     .has_times
    invoke  number_read, &[cursor + 1]
    mov     cursor, rdx
    test    rdx, rdx
    jz      .bad
    test    rax, rax
    jz      .bad
.has_times:
    add     total, rax
    jc      .bad
    cmp     byte [cursor], ' '
    jne     .close
    inc     cursor
    jmp     .next_run
.close:
    cmp     total, [text + state_text.values]
    jne     .bad
    invoke  runs_close, [self + sample.runs], WIDE_SIZE, run, total
.done:
    mov     [text + state_text.cursor], cursor
    mov     eax, 1
    restore
    ret

.bad:
    xor     eax, eax
    restore
    ret
endproc
