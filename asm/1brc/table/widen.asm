; Making a hash map wide. Its entries grow, so it is built anew; the old ones stay
; behind in their arena.

%include "include/macros.inc"
%include "1brc/table/map.inc"

; map_widen: move every entry of a narrow map into a new, wide one.
;   in:    rdi = map*
;   fails: with a message, without memory
proc map_widen
    alias   self, rbx
    save    self
    frame   map_size

    mov     self, rdi
    mov     rsi, self
    mov     rdi, rsp
    mov     ecx, map_size
    rep movsb
    lea     rax, [shape_wide]
    mov     [self + map.shape], rax
    mov     rdi, self
    mov     rsi, [self + map.mask]
    inc     rsi
    call    map_open_slots
    mov     rdi, rsp
    lea     rsi, [map_insert_widened]
    mov     rdx, self
    call    map_walk
    restore
    ret
endproc

; map_insert_widened: insert the wide form of a narrow entry.
;   in:    rdi = map*; rsi = entry*
;   fails: with a message, without memory
proc map_insert_widened
    alias   self,   rbx
    alias   narrow, rbp
    save    self, narrow

    mov     self, rdi
    mov     narrow, rsi
    lea     rdi, [narrow + entry.key]
    mov     esi, [narrow + entry.key_size]
    call    hash_key
    mov     rdi, self
    lea     rsi, [narrow + entry.key]
    mov     edx, [narrow + entry.key_size]
    mov     rcx, rax
    call    map_insert
    mov     rdi, rax
    mov     rsi, narrow
    restore
    jmp     shape_widen
endproc
