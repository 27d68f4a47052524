; How many of a column's missing texts are NA, which may yet prove to be a code: see
; steps/codes.asm. No figure shows this state. A partial has it as +N after the count of values.

%include "include/macros.inc"
%include "runtime/number.inc"
%include "1brc/aggregate/define.inc"

%if AGGREGATE_NA != AGGREGATE_COUNT + 1
    %error the count of missing values must be the state above this one
%endif
MISSING equ 8

%define na_finish state_keep
define_aggregate na, "", FIGURE_COUNTED, 0
define_form 8, state_keep, integer_merge_1
define_form 8, state_keep, integer_merge_1
define_state 0, state_keep, integer_widen, state_keep, na_write, na_read, state_accept

; na_admit: make a text of an entry's NA cells in one column.
;   in:    rdi = entry*; rcx = the column's part of shape.offsets
;   keeps: all but rax and rdx
proc na_admit
    movsxd  rax, dword [rcx + AGGREGATE_NA * 4]
    mov     rdx, [rdi + rax]
    test    rdx, rdx
    jz      .done
    sub     [rdi + rax + MISSING], rdx
    movsxd  rax, dword [rcx + AGGREGATE_DISTINCT * 4]
    test    rax, rax
    jz      .done
    or      qword [rdi + rax], DISTINCT_NA
.done:
    ret
endproc

; na_write: write the count, unless it is 0.
;   in:    as state.write
proc na_write
    save    text=rdx
    frame   1 + NUMBER_DIGITS
    mov     rsi, [rdi]
    test    rsi, rsi
    jz      .done
    mov     byte [rsp], '+'
    invoke  number_write, &[rsp + 1], rsi
    invoke  [text + state_text.append], [text + state_text.target], rsp, &[rax + 1]
.done:
    restore
    ret
endproc

; na_read: read the count, if it is there.
;   in:    as state.read
proc na_read
    save    self=rdi, text=rdx
    mov     rdi, [text + state_text.cursor]
    mov     eax, 1
    cmp     byte [rdi], '+'
    jne     .done
    invoke  number_read, &[rdi + 1]
    mov     [self], rax
    mov     [text + state_text.cursor], rdx
    cmp     rax, [self + MISSING]
    mov     eax, 0
    ja      .done
    test    rdx, rdx
    setnz   al
.done:
    restore
    ret
endproc
