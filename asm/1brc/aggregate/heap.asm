; A heap of free lists, one for each class of size.
;
; Sizes are rounded up to 5, 6, 7 or 8 times a power of two. A block that is
; given back is linked into its class's list, and blocks are never split or
; joined. New small blocks are cut from slabs. The largest come straight from the
; kernel, and go back there.
;
; There are many sets of lists, each with a lock. A thread picks its set by the
; address of its stack, so threads seldom meet, and none needs to know its number.
;
; Blocks may be taken from one set and given to another, even by one thread, whose stack can
; span two. So that they do not pile up there, a list that has been given much goes to a depot,
; where any set that has run out finds it.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/memory.inc"
%include "runtime/sync.inc"
%include "1brc/aggregate/heap.inc"

LEAST_BLOCK  equ 40
LARGEST_CUT  equ 128 * KIB      ; from a slab
LARGEST_KEPT equ 4 * MIB        ; in a list
CLASSES      equ 4 * 22

DEPOT_AFTER  equ MIB            ; bytes given to a list

SET_COUNT   equ 64
STACK_SHIFT equ 18              ; threads' stacks are at least 2^18 bytes apart

struc set
    .mutex:     resq 1
    .own_word:  resq 1
    .cursor:    resq 1          ; the unused part of the newest slab
    .limit:     resq 1
    .free:      resq CLASSES    ; each block in a list starts with the address of the next
    .given:     resq CLASSES    ; the bytes that each got since it last went to the depot
                alignb CACHE_LINE
endstruc
GIVEN equ set.given - set.free  ; from a list's address

; Whole lists. The second word of each one's first block has the next list.
struc depot
    .mutex: resq 1
    .lists: resq CLASSES
endstruc
variable heap_depot, depot_size, CACHE_LINE

; depot_of REGISTER: point at the depot's lists of the class of `list`, in the set `lists`.
%macro depot_of 1
    lea     %1, [heap_depot + depot.lists - set.free]
    add     %1, list
    sub     %1, lists
%endmacro

variable heap_sets, SET_COUNT * set_size, CACHE_LINE

; own_set REGISTER: point at this thread's set. Clobbers r11.
%macro own_set 1
    mov     %1, rsp
    shr     %1, STACK_SHIFT
    and     %1, SET_COUNT - 1
    imul    %1, set_size
    lea     r11, [heap_sets]
    add     %1, r11
%endmacro

; heap_own_word: give a place for a hint of this thread's.
;   out:   rax = its address
;   keeps: all else but r11
proc heap_own_word
    own_set rax
    add     rax, set.own_word
    ret
endproc

; heap_lock: find a size's list in this thread's set, and lock that.
;   in:    rdi = a size up to LARGEST_KEPT
;   out:   rbx = set*; rbp = the list's address; r12 = the size, rounded up
proc heap_lock
    alias   lists,   rbx
    alias   list,    rbp
    alias   rounded, r12

    ; 100 - 1 is 110 0011: three leading bits, 6, and 4 more. It becomes 7 << 4.
    mov     eax, LEAST_BLOCK
    cmp     rdi, rax
    cmovb   rdi, rax
    dec     edi
    bsr     ecx, edi
    sub     ecx, 2
    shr     edi, cl
    lea     list.d, [rdi + rcx * 4]
    lea     rounded.d, [rdi + 1]
    shl     rounded.d, cl

    own_set lists
    lea     list, [lists + set.free + list * 8]
    lea     rdi, [lists + set.mutex]
    jmp     sync_lock
endproc

; heap_take: get a block.
;   in:    rdi = its size, above 0
;   out:   rax = the block, 8-byte aligned, with any contents
;   fails: with a message and exit status 1
proc heap_take
    alias   lists,   rbx
    alias   list,    rbp
    alias   rounded, r12
    alias   block,   r13

    cmp     rdi, LARGEST_KEPT
    ja      memory_take_huge
    save    lists, list, rounded, block

    call    heap_lock
    mov     block, [list]
    test    block, block
    jz      .run_out
.unlink:
    mov     rax, [block]
    mov     [list], rax
    prefetcht0 [rax]
.unlock:
    invoke  sync_unlock, &[lists + set.mutex]
    mov     rax, block
    restore
    ret

.run_out:
    depot_of rax
    cmp     qword [rax], 0
    je      .cut
    invoke  sync_lock, &[heap_depot + depot.mutex]
    depot_of rax
    mov     block, [rax]
    test    block, block
    jz      .leave_depot
    mov     rcx, [block + 8]
    mov     [rax], rcx
.leave_depot:
    invoke  sync_unlock, &[heap_depot + depot.mutex]
    test    block, block
    jnz     .unlink
.cut:
    cmp     rounded, LARGEST_CUT
    ja      .own_pages
    mov     block, [lists + set.cursor]
    lea     rax, [block + rounded]
    cmp     rax, [lists + set.limit]
    ja      .new_slab
    mov     [lists + set.cursor], rax
    jmp     .unlock

.new_slab:
    ; The first slab is small, so that a small input touches no huge page.
    mov     edi, HUGE_PAGE_SIZE * 2
    mov     eax, 2 * LARGEST_CUT
    cmp     qword [lists + set.limit], 0
    cmove   edi, eax
    mov     [lists + set.limit], rdi
    call    memory_take_huge
    mov     [lists + set.cursor], rax
    add     [lists + set.limit], rax
    jmp     .cut

.own_pages:
    invoke  memory_take_huge, rounded
    mov     block, rax
    jmp     .unlock
endproc

; heap_give: give a block back.
;   in:    rdi = the block, or 0; rsi = the size that it was taken with
;   out:   nothing
proc heap_give
    alias   lists,   rbx
    alias   list,    rbp
    alias   rounded, r12
    alias   block,   r13

    test    rdi, rdi
    jz      .done
    cmp     rsi, LARGEST_KEPT
    ja      memory_release
    save    lists, list, rounded, block=rdi

    invoke  heap_lock, rsi
    mov     rax, [list]
    mov     [block], rax
    mov     [list], block
    add     [list + GIVEN], rounded
    cmp     qword [list + GIVEN], DEPOT_AFTER
    jae     .to_depot
.unlock:
    lea     rdi, [lists + set.mutex]
    restore
    jmp     sync_unlock
.done:
    ret

.to_depot:
    mov     qword [list], 0
    mov     qword [list + GIVEN], 0
    invoke  sync_lock, &[heap_depot + depot.mutex]
    depot_of rax
    mov     rcx, [rax]
    mov     [block + 8], rcx
    mov     [rax], block
    invoke  sync_unlock, &[heap_depot + depot.mutex]
    jmp     .unlock
endproc
