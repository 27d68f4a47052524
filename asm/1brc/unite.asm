; The union of the workers' states, at the end.
;
; Uniting a worker with 10,000 keys takes a millisecond, which for many workers
; would rival the scan. So each half of them is united on a thread of its own,
; and each half of that half, and then the two results are merged.

%include "include/macros.inc"
%include "runtime/thread.inc"
%include "input/input.inc"
%include "1brc/challenge/challenge.inc"
%include "1brc/fields/worker.inc"

; With fewer keys in a table, merging it is quicker than starting a thread.
KEYS_FOR_A_THREAD equ 2000

struc team
    .members: resq 1    ; an array of worker*
    .count:   resq 1
endstruc

struc halves
    .lower:  resb team_size
    .upper:  resb team_size
    .thread: resb thread_size
endstruc

variable worker_members, INPUT_MAX_WORKERS * 8
extern worker_used, worker_states

; worker_gather: move what every worker has seen into the first, which is in use.
;   in:    nothing
;   out:   rax = that worker*
;   fails: with a message, without memory
proc worker_gather
    alias   members, rsi
    alias   count,   rdx
    alias   used,    r8
    alias   state,   r9
    frame   team_size

    lea     members, [worker_members]
    lea     used, [worker_used]
    lea     state, [worker_states]
    xor     count.d, count.d
    xor     ecx, ecx
.next_worker:
    mov     [members + count * 8], state
    movzx   eax, byte [used + rcx]
    add     count, rax
    add     state, worker_size
    inc     ecx
    cmp     ecx, INPUT_MAX_WORKERS
    jb      .next_worker

    mov     [rsp + team.members], members
    mov     [rsp + team.count], count
    mov     rdi, rsp
    call    worker_unite
    lea     rax, [worker_states]
    restore
    ret
endproc

; worker_unite: move what a team's members have seen into the first of them.
;   in:    rdi = team*, not empty
;   out:   nothing
;   fails: as worker_gather
proc worker_unite
    alias   total, rbx
    alias   other, rbp
    save    total, other
    frame   halves_size

    mov     rax, [rdi + team.members]
    mov     total, [rax]
    mov     rdx, [rdi + team.count]
    mov     rcx, rdx
    shr     rcx, 1
    jz      .alone
    mov     [rsp + halves.lower + team.members], rax
    mov     [rsp + halves.lower + team.count], rcx
    lea     rax, [rax + rcx * 8]
    sub     rdx, rcx
    mov     [rsp + halves.upper + team.members], rax
    mov     [rsp + halves.upper + team.count], rdx
    mov     other, [rax]

    cmp     qword [other + worker.table + table.count], KEYS_FOR_A_THREAD
    jb      .in_turn
    lea     rdi, [rsp + halves.thread]
    lea     rsi, [worker_unite]
    lea     rdx, [rsp + halves.upper]
    call    thread_start                ; rcx CPUs on, past those of the lower half
    test    rax, rax
    js      .in_turn
    lea     rdi, [rsp + halves.lower]
    call    worker_unite
    lea     rdi, [rsp + halves.thread]
    call    thread_join
.merge:
    mov     rax, [other + worker.missing]
    add     [total + worker.missing], rax
    mov     rax, [other + worker.bad]
    add     [total + worker.bad], rax
    mov     rax, [other + worker.decimals]
    cmp     rax, [total + worker.decimals]
    cmovb   rax, [total + worker.decimals]
    mov     [total + worker.decimals], rax
    lea     rdi, [total + worker.table]
    lea     rsi, [other + worker.table]
    restore
    jmp     table_merge

.in_turn:
    lea     rdi, [rsp + halves.lower]
    call    worker_unite
    lea     rdi, [rsp + halves.upper]
    call    worker_unite
    jmp     .merge
.alone:
    mov     rdi, total
    call    challenge_finish
    lea     rdi, [total + worker.table]
    restore
    jmp     table_settle
endproc
