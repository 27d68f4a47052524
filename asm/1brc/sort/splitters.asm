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

; A node's edges are searched in quarters, so edges with the word of all ones fill them up to a
; power of 4. Nodes of about one size then take as many steps, which the processor predicts.
struc node
    .place:   resb place_size
    .edges:   resq 1    ; edge*; the last has the word of all ones
    .quarter: resq 1    ; of their bytes
    .first:   resd 1    ; the index of its first splitter
    .end:     resd 1    ; and that after its last
endstruc

struc edge
    .word:   resq 1
    .bucket: resd 1
    .child:  resd 1     ; the node's offset in the trie, or 0
endstruc

; An edge leads to a node or to one splitter, and brings at most 3 that fill up.
MAX_EDGES equ 4 * (MAX_NODES + MAX_SPLITTERS)

struc trie
    .splitters: resq 1      ; the array of entry*
    .free_node: resq 1
    .free_edge: resq 1
    .nodes:     resb MAX_NODES * node_size
    .edges:     resb MAX_EDGES * edge_size
endstruc

; splitters_build: make the trie, breadth first.
;   in:    rdi = an array of entry*, sorted; rsi = its length, 1 to MAX_SPLITTERS; rdx = order*
;   out:   rax = trie*
;   fails: with a message and exit status 1, without memory
proc splitters_build
    save    self, next, entries=rdi, count=rsi, ordering=rdx

    invoke  memory_take, trie_size
    mov     self, rax
    mov     [self + trie.splitters], entries
    lea     next, [self + trie.nodes]
    mov     [next + node.end], count.d
    copy_place next + node.place, ordering + order.first
    lea     rax, [next + node_size]
    mov     [self + trie.free_node], rax
    lea     rax, [self + trie.edges]
    mov     [self + trie.free_edge], rax
.next_node:
    invoke  splitters_add_edges, self, next
    add     next, node_size
    cmp     next, [self + trie.free_node]
    jb      .next_node
    mov     rax, self
    restore
    ret
endproc

; splitters_add_edges: give a node its edges, and queue its children.
;   in:    rdi = trie*; rsi = node*
proc splitters_add_edges
    alias   link, rbp                   ; the edge in hand
    save    self=rdi, parent=rsi, link, index, entries

    mov     entries, [self + trie.splitters]
    mov     link, [self + trie.free_edge]
    mov     [parent + node.edges], link
    mov     index.d, [parent + node.first]
.next_edge:
    mov     [link + edge.bucket], index.d
    mov     qword [link + edge.word], -1
    cmp     index.d, [parent + node.end]
    je      .done
    invoke  [parent + node.place + place.word], [entries + index * 8], &[parent + node.place]
    mov     [link + edge.word], rax
.next_splitter:
    inc     index.d
    cmp     index.d, [parent + node.end]
    je      .edge_ends
    invoke  [parent + node.place + place.word], [entries + index * 8], &[parent + node.place]
    cmp     rax, [link + edge.word]
    je      .next_splitter
.edge_ends:
    invoke  splitters_add_child, self, parent, dword [link + edge.bucket], index.d
    mov     [link + edge.child], eax
    add     link, edge_size
    jmp     .next_edge
.done:
    mov     rax, link
    sub     rax, [parent + node.edges]
    bsr     rcx, rax
    and     ecx, -2
    mov     eax, 1
    shl     rax, cl
    mov     [parent + node.quarter], rax
    shl     rax, 2
    add     rax, [parent + node.edges]
    mov     [self + trie.free_edge], rax
.next_filler:
    mov     qword [link + edge.word], -1
    add     link, edge_size
    cmp     link, rax
    jb      .next_filler
    restore
    ret
endproc

; splitters_add_child: queue a node for splitters with the same word, if they are several.
;   in:    rdi = trie*; rsi = the parent node*; edx, ecx = the index of the first, and that
;          after the last
;   out:   eax = the child's offset in the trie, or 0 for none
proc splitters_add_child
    alias   child, r8

    lea     eax, [rdx + 1]
    cmp     eax, ecx
    je      .none
    mov     child, [rdi + trie.free_node]
    mov     rax, child
    sub     rax, rdi
    cmp     rax, trie.edges
    je      .none

    save    rax
    add     qword [rdi + trie.free_node], node_size
    mov     [child + node.first], edx
    mov     [child + node.end], ecx
    copy_place child + node.place, rsi + node.place
    add     edx, ecx                    ; the middle splitter is the best pivot
    shr     edx, 1
    mov     rax, [rdi + trie.splitters]
    invoke  order_advance, &[child + node.place], [rax + rdx * 8]
    restore
    ret

.none:
    xor     eax, eax
    ret
endproc

; splitters_bucket: find an entry's bucket.
;   in:    rdi = trie*; rsi = entry*
;   out:   rax = the bucket
proc splitters_bucket
    alias   link,    rsi
    alias   quarter, rcx                ; of the edges from `link` on that may be the one
    save    root=rdi, row=rsi, self

    mov     self.d, trie.nodes
.next_node:
    add     self, root
    invoke  [self + node.place + place.word], row, &[self + node.place]
    mov     link, [self + node.edges]
    mov     quarter, [self + node.quarter]
    ; Keep the first quarter whose last word is not below. The loads do not wait for one another.
.next_step:
    mov     rdi, link
%rep 3
    add     rdi, quarter
    cmp     [rdi - edge_size + edge.word], rax
    cmovb   link, rdi
%endrep
    shr     quarter, 2
    cmp     quarter, edge_size
    jae     .next_step

    xor     self.d, self.d
    cmp     [link + edge.word], rax
    cmove   self.d, [link + edge.child]
    test    self.d, self.d
    jnz     .next_node
    mov     eax, [link + edge.bucket]
    restore
    ret
endproc
