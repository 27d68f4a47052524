; Runs of equal values: making them, merging them, and finding a place in them.
;
; Because a run counts the values before it, and not its own, a merged run's
; count is the sum of the two counts at hand, and a place is found by bisection.

%include "include/macros.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/aggregate/runs.inc"
%include "1brc/aggregate/values.inc"

; runs_new: get a block for runs.
;   in:    rdi = the most runs, without the last; rsi = the size of a value
;   out:   rax = runs*
;   fails: with a message and exit status 1
proc runs_new
    inc     rdi
    add     rsi, 8
    imul    rdi, rsi
    add     rdi, runs.first
    push    rdi
    call    heap_take
    pop     qword [rax + runs.bytes]
    ret
endproc

; runs_close: add the last run, and count the others.
;   in:    rdi = runs*; rsi = the size of a value; rdx = the end of the other runs;
;          rcx = the number of all values
;   out:   rax = runs*
proc runs_close
    mov     qword [rdx], -1
    mov     rax, GREATEST_WORD
    mov     [rdx + rsi - 8], rax
    mov     [rdx + rsi], rcx
    lea     rax, [rdx - runs.first]
    sub     rax, rdi
    xor     edx, edx
    add     esi, 8
    div     rsi
    mov     [rdi + runs.count], rax
    mov     rax, rdi
    ret
endproc

; runs_free: give a block of runs back.
;   in:    rdi = runs*, or 0
;   out:   nothing
proc runs_free
    test    rdi, rdi
    jz      .done
    mov     rsi, [rdi + runs.bytes]
    jmp     heap_give
.done:
    ret
endproc

; runs_from_values: make runs of sorted values.
;   in:    rdi = the values; rsi = the size of one; rdx = their bytes, above 0
;   out:   rax = runs*
;   fails: with a message and exit status 1
proc runs_from_values
    cmp     esi, NARROW_SIZE
    je      runs_from_values_8
    jmp     runs_from_values_16
endproc

; runs_merge: make one block of runs out of two, which are used up.
;   in:    rdi = runs*, or 0; rsi = the size of a value; rdx = runs*
;   out:   rax = runs*
;   fails: with a message and exit status 1
proc runs_merge
    mov     rax, rdx
    test    rdi, rdi
    jz      .done
    cmp     esi, NARROW_SIZE
    je      runs_merge_8
    jmp     runs_merge_16
.done:
    ret
endproc

; differs SIZE: set r8 to 1 if the value at `cursor` is above the one before it,
; which is in r9 and r10, and else to 0. Then put it there. Clobbers r11.
%macro differs 1
    xor     r8d, r8d
    compare_wide %1, r9, r10, [cursor], [cursor + 8]
    setl    r8b
    load_value %1, r9, r10, cursor
%endmacro

%macro define_runs 1
%assign RUN_SIZE %1 + 8

; runs_from_values_SIZE: runs_from_values, for one size.
proc runs_from_values_%1
    alias   cursor, rsi
    alias   place,  rcx
    alias   run,    rdx
    save    first=rdi, count=rdx, result

    shr     count, 3 + %1 / WIDE_SIZE
    mov     edi, 1
    mov     cursor, first
    mov     place, count
    load_value %1, r9, r10, cursor
.count_runs:
    differs %1
    add     rdi, r8
    add     cursor, %1
    dec     place
    jnz     .count_runs
    mov     esi, %1
    call    runs_new
    mov     result, rax

    ; Every value is stored as the next run, which is kept only if it differs.
    lea     run, [result + runs.first]
    mov     cursor, first
    xor     place.d, place.d
    load_value %1, r9, r10, cursor
    mov     r8d, 1
    jmp     .store
.next_value:
    differs %1
.store:
    store_value %1, run, r9, r10
    mov     [run + %1], place
    imul    r8d, RUN_SIZE
    add     run, r8
    add     cursor, %1
    inc     place
    cmp     place, count
    jb      .next_value
    mov     rdi, result
    mov     esi, %1
    restore
    jmp     runs_close
endproc

; runs_merge_SIZE: runs_merge of two blocks, for one size.
proc runs_merge_%1
    alias   left,  rdi                  ; the next run of each
    alias   right, rsi
    alias   run,   rdx
    alias   below, rcx
    save    one=rdi, other=rdx, result, total

    mov     rdi, [one + runs.count]
    add     rdi, [other + runs.count]
    mov     esi, %1
    call    runs_new
    mov     result, rax
    imul    rax, [one + runs.count], RUN_SIZE
    mov     total, [one + runs.first + rax + %1]
    imul    rax, [other + runs.count], RUN_SIZE
    add     total, [other + runs.first + rax + %1]

    ; Either side is as likely to come next, so nothing here branches on it. Equal
    ; values advance both. The last run of a side loses against any other.
    lea     left, [one + runs.first]
    lea     right, [other + runs.first]
    lea     run, [result + runs.first]
    xor     below.d, below.d
.next_run:
    mov     [run + %1], below
    load_value %1, rax, r8, left
    load_value %1, r9, r10, right
    lea     below, [right + RUN_SIZE]
    compare_wide %1, rax, r8, r9, r10
    cmovge  right, below
    lea     below, [left + RUN_SIZE]
    compare_wide %1, r9, r10, rax, r8
    cmovge  left, below
    choose_value %1, l, rax, r8, r9, r10
    store_value %1, run, rax, r8
    add     run, RUN_SIZE
    mov     below, [left + %1]
    add     below, [right + %1]
    cmp     below, total
    jne     .next_run

    mov     rdi, result
    mov     esi, %1
    call    runs_close
    invoke  runs_free, one
    invoke  runs_free, other
    mov     rax, result
    restore
    ret
endproc
%endmacro

define_runs 8
define_runs 16

; runs_add: count one more of a value, if it has a run. This takes a step for every run.
;   in:    rdi = runs*; rsi = the size of a value; rdx = the value's address
;   out:   CF is set if it has none; rdi, rsi and rdx are kept
proc runs_add
    alias   run,  rax
    alias   low,  r8
    alias   high, r9                    ; the same word again, if it is narrow
    alias   last, r10

    mov     low, [rdx]
    mov     high, [rdx + rsi - 8]
    lea     last, [rsi + 8]
    imul    last, [rdi + runs.count]
    lea     run, [rdi + runs.first]
    add     last, run
    ; Which run it is cannot be predicted, so all are visited. r11 is 1 from there on.
    xor     r11d, r11d
.next_run:
    mov     ecx, 1
    cmp     low, [run]
    cmovne  ecx, r11d
    cmp     high, [run + rsi - 8]
    cmove   r11d, ecx
    lea     run, [run + rsi + 8]
    add     [run + rsi], r11
    cmp     run, last
    jb      .next_run
    cmp     r11d, 1
    ret
endproc

; runs_find: find the value at a place among all the values in order.
;   in:    rdi = runs*; rsi = the size of a value; rdx = the place, from 0, below the total
;   out:   rax = the value's address
proc runs_find
    alias   left, rcx                   ; the runs from rax on that may be it
    alias   half, r8

    lea     rax, [rdi + runs.first]
    mov     left, [rdi + runs.count]
.next_half:
    mov     half, left
    shr     half, 1
    jz      .found
    sub     left, half
    lea     r9, [rsi + 8]
    imul    r9, half
    add     r9, rax
    cmp     [r9 + rsi], rdx
    cmovbe  rax, r9
    jmp     .next_half
.found:
    ret
endproc
