; Copying a bucket's entries together, before they are sorted and printed.
;
; They lie on thousands of pages, more than the CPU remembers the addresses of. So each pass over
; them would wait again, though they stayed in its cache. Their copies share a few dozen pages:
;
;   | an entry* for each copy | original's address, states, entry, key | the next ... |

%include "include/macros.inc"
%include "1brc/aggregate/entry.inc"
%include "1brc/sort/fetch.inc"

; How many entries ahead one is asked for. SORT_PADDING lets the array be read so far.
AHEAD equ 32

VECTOR equ 16

; fetch_copies: copy some entries, if they fit.
;   in:    rdi = an array of entry*; rsi = its length; rdx = the size of their states;
;          rcx = FETCH_ROOM bytes
;   out:   rax = an array of the copies, at rcx; or else the array that was given
proc fetch_copies
    alias   originals, rdi
    alias   count,     rsi
    alias   states,    rdx
    alias   copies,    rcx
    alias   index,     r8
    alias   cursor,    r9
    alias   source,    r10
    alias   size,      r11
    save    limit, back

    lea     limit, [copies + FETCH_ROOM - ENTRY_PADDING]
    lea     cursor, [copies + count * 8]
    mov     back, states
    neg     back
    xor     index.d, index.d
    jmp     .check_end
.next_entry:
    mov     source, [originals + index * 8]
    mov     size.d, [source + entry.key_size]
    mov     rax, [originals + (index + AHEAD) * 8]
    prefetcht0 [rax + back]
    prefetcht0 [rax]
    prefetcht0 [rax + entry.key + size - 1] ; if its key is as long as this one
    lea     size, [states + entry.key + size + 7]
    and     size, -8
    lea     rax, [cursor + 8 + size]
    cmp     rax, limit
    ja      .too_large
    mov     [cursor], source
    lea     rax, [cursor + 8 + states]
    mov     [copies + index * 8], rax
    add     source, back
    ; No vector passes the entry's end, where it could meet a line that was not prefetched.
    lea     rax, [size - VECTOR]
.next_vector:
    movdqu  xmm0, [source + rax]
    movdqu  [cursor + 8 + rax], xmm0
    sub     rax, VECTOR
    ja      .next_vector
    movdqu  xmm0, [source]
    movdqu  [cursor + 8], xmm0
    lea     cursor, [cursor + 8 + size]
    inc     index
.check_end:
    cmp     index, count
    jb      .next_entry
    mov     rax, copies
    restore
    ret

.too_large:
    mov     rax, originals
    restore
    ret
endproc

; fetch_originals: give an array of entries the order that their copies have come into.
;   in:    rdi = the array; rsi = how many; rdx = the size of their states; rcx = what
;          fetch_copies gave for it
proc fetch_originals
    cmp     rcx, rdi
    je      .done
    neg     rdx
    jmp     .count_down
.next_entry:
    mov     rax, [rcx + rsi * 8]
    mov     rax, [rax + rdx - 8]
    mov     [rdi + rsi * 8], rax
.count_down:
    dec     rsi
    jns     .next_entry
.done:
    ret
endproc
