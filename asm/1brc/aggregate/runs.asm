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

; runs_add: count values into their runs, from the last value back to one that has none.
;   in:    rdi = runs*, at most FEW_RUNS; rsi = the size of a value; rdx, rcx = the start and
;          end of the values, at least one
;   out:   rax = the end of those that are left
proc runs_add
    cmp     esi, NARROW_SIZE
    je      runs_add_8
    jmp     runs_add_16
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
    invoke  runs_new, rdi, %1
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
    invoke  runs_new, rdi, %1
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

    invoke  runs_close, result, %1
    invoke  runs_free, one
    invoke  runs_free, other
    mov     rax, result
    restore
    ret
endproc

; runs_add_SIZE: runs_add, for one size. Each value is found by bisection and tallied, and then
; the tallies are added up into the runs.
proc runs_add_%1
    alias   first, rdx
    alias   last,  rcx
    alias   run,   rsi
    alias   half,  r8                   ; in runs
    save    low, high, left, base
    frame   FEW_RUNS * RUN_SIZE         ; a tally for each run, as far apart as those

    lea     base, [rdi + runs.first]
    imul    run, [rdi + runs.count], RUN_SIZE
.next_zero:
    mov     qword [rsp + run - RUN_SIZE], 0
    sub     run, RUN_SIZE
    jnz     .next_zero

.next_value:
    load_value %1, low, high, last - %1
    xor     run.d, run.d
    mov     left, [rdi + runs.count]
.next_half:
    mov     half, left
    shr     half, 1
    sub     left, half
    imul    half, RUN_SIZE
    add     half, run
    compare_wide %1, low, high, [base + half], [base + half + 8]
    cmovge  run, half
    cmp     left, 1
    ja      .next_half
    cmp     low, [base + run]
    jne     .add_up
    %if %1 == WIDE_SIZE
        cmp     high, [base + run + 8]
        jne     .add_up
    %endif
    inc     qword [rsp + run]
    sub     last, %1
    cmp     last, first
    ja      .next_value

.add_up:
    xor     eax, eax
    xor     run.d, run.d
    mov     left, [rdi + runs.count]
.next_run:
    add     rax, [rsp + run]
    add     run, RUN_SIZE
    add     [base + run + %1], rax
    dec     left
    jnz     .next_run
    mov     rax, last
    restore
    ret
endproc
%endmacro

define_runs 8
define_runs 16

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
