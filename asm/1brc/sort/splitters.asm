; Finding an entry's bucket, in a trie of the splitters' words.
;
; A node has an edge for each distinct word among its splitters. An entry follows
; the first edge whose word is not below its own, and its bucket is the index of
; that edge's first splitter. Only where several splitters share the word, and
; the entry has it too, does a child node tell them apart by their next words.
; So keys with a common prefix spread over the buckets as evenly as others.
;
;   splitter   0 "apple"   1 "user-0042"   2 "user-0077"
;   root       "apple": bucket 0    "user-00": bucket 1, or the child    above: bucket 3
;   child      "42": bucket 1       "77": bucket 2                       above: bucket 3

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/sort/order.inc"
%include "1brc/sort/splitters.inc"

; Enough for keys that share 200 KB. Beyond that, they share a bucket.
MAX_NODES equ 32768

struc node
    .place: resb place_size
    .edges: resq 1      ; edge*; the last has the word of all ones
    .count: resq 1      ; of the edges
    .first: resd 1      ; the index of its first splitter
    .end:   resd 1      ; and that after its last
endstruc

struc edge
    .word:   resq 1
    .bucket: resd 1
    .child:  resd 1     ; the node's distance from the root, or 0
endstruc

; An edge leads to a node or to one splitter, or it is the last of its node.
MAX_EDGES equ 2 * MAX_NODES + MAX_SPLITTERS

struc trie
    .nodes: resb MAX_NODES * node_size
    .edges: resb MAX_EDGES * edge_size
endstruc

variable splitters_trie, 8
variable splitters_entries, 8
variable splitters_free_node, 8
variable splitters_free_edge, 8

; narrow PARTS: divide the `count` edges at `link` into parts, and keep the first
; whose last word is not below rax. The loads do not wait for one another, so four
; parts take about as long as two. Clobbers rdx and rdi.
%macro narrow 1
    mov     rdx, count
    shr     rdx, __?ilog2e?__(%1)
    imul    rdi, rdx, %1 - 1
    sub     count, rdi
    shl     rdx, __?ilog2e?__(edge_size)
    mov     rdi, link
    %rep %1 - 1
        add     rdi, rdx
        cmp     [rdi - edge_size + edge.word], rax
        cmovb   link, rdi
    %endrep
%endmacro

; splitters_build: make the trie, breadth first.
;   in:    rdi = an array of entry*, in order; rsi = its length, 1 to MAX_SPLITTERS
;   out:   nothing
;   fails: with a message and exit status 1, without memory
proc splitters_build
    save    next

    mov     [splitters_entries], rdi
    push    rsi
    invoke  memory_take, trie_size
    pop     rsi
    mov     next, rax
    mov     [splitters_trie], next
    mov     [next + node.end], esi
    copy_place next + node.place, order_first
    lea     rax, [next + node_size]
    mov     [splitters_free_node], rax
    lea     rax, [next + trie.edges]
    mov     [splitters_free_edge], rax
.next_node:
    invoke  splitters_add_edges, next
    add     next, node_size
    cmp     next, [splitters_free_node]
    jb      .next_node
    restore
    ret
endproc

; splitters_add_edges: give a node its edges, and queue its children.
;   in:    rdi = node*
;   out:   nothing
proc splitters_add_edges
    alias   link, rbp                   ; the edge in hand
    save    self=rdi, link, index

    mov     link, [splitters_free_edge]
    mov     [self + node.edges], link
    mov     index.d, [self + node.first]
.next_edge:
    inc     qword [self + node.count]
    mov     [link + edge.bucket], index.d
    mov     qword [link + edge.word], -1
    cmp     index.d, [self + node.end]
    je      .done
    invoke  splitters_word, index, self
    mov     [link + edge.word], rax
.next_splitter:
    inc     index.d
    cmp     index.d, [self + node.end]
    je      .edge_ends
    invoke  splitters_word, index, self
    cmp     rax, [link + edge.word]
    je      .next_splitter
.edge_ends:
    invoke  splitters_add_child, self, dword [link + edge.bucket], index.d
    mov     [link + edge.child], eax
    add     link, edge_size
    jmp     .next_edge
.done:
    add     link, edge_size
    mov     [splitters_free_edge], link
    restore
    ret
endproc

; splitters_word: read a splitter's word.
;   in:    rdi = its index; rsi = node*
;   out:   rax = the word at the node's place
proc splitters_word
    mov     rax, [splitters_entries]
    mov     rdi, [rax + rdi * 8]
    jmp     [rsi + node.place + place.word]
endproc

; splitters_add_child: queue a node for splitters with the same word, if they are several.
;   in:    rdi = the parent node*; esi, edx = the index of the first, and that after the last
;   out:   eax = the child's distance from the root, or 0 for none
proc splitters_add_child
    alias   child, r8

    lea     eax, [rsi + 1]
    cmp     eax, edx
    je      .none
    mov     child, [splitters_free_node]
    mov     rcx, child
    sub     rcx, [splitters_trie]
    cmp     rcx, MAX_NODES * node_size
    je      .none

    add     qword [splitters_free_node], node_size
    mov     [child + node.first], esi
    mov     [child + node.end], edx
    copy_place child + node.place, rdi + node.place
    add     esi, edx                    ; the middle splitter is the best pivot
    shr     esi, 1
    mov     rax, [splitters_entries]
    mov     rsi, [rax + rsi * 8]
    lea     rdi, [child + node.place]
    push    rcx
    call    order_advance
    pop     rax
    ret

.none:
    xor     eax, eax
    ret
endproc

; splitters_bucket: find an entry's bucket.
;   in:    rdi = entry*
;   out:   rax = the bucket
proc splitters_bucket
    alias   link,  rsi
    alias   count, rcx                  ; the edges from `link` on that may be the one
    save    row=rdi, self

    xor     self.d, self.d
.next_node:
    add     self, [splitters_trie]
    mov     rdi, row
    lea     rsi, [self + node.place]
    call    [rsi + place.word]
    mov     link, [self + node.edges]
    mov     count, [self + node.count]
    cmp     count, 4
    jb      .bisect
.quarter:
    narrow  4
    cmp     count, 4
    jae     .quarter
.bisect:
    narrow  2
    cmp     count, 1
    ja      .bisect

    xor     self.d, self.d
    cmp     [link + edge.word], rax
    cmove   self.d, [link + edge.child]
    test    self.d, self.d
    jnz     .next_node
    mov     eax, [link + edge.bucket]
    restore
    ret
endproc
