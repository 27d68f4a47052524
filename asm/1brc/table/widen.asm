; Making a hash map wide. Its entries grow, so it is built anew; the old ones stay
; behind in their arena.

%include "include/macros.inc"
%include "1brc/table/map.inc"

; map_widen: move every entry of a narrow map into a new, wide one.
;   in:    rdi = map*
;   fails: with a message, without memory
proc map_widen
    save    self=rdi
    frame   map_size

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
    invoke  map_walk, rsp, &[map_insert_widened], self
    restore
    ret
endproc

; map_insert_widened: insert the wide form of a narrow entry.
;   in:    rdi = map*; rsi = entry*
;   fails: with a message, without memory
proc map_insert_widened
    save    self=rdi, narrow=rsi

    invoke  hash_key, &[narrow + entry.key], dword [narrow + entry.key_size]
    invoke  map_insert, self, &[narrow + entry.key], dword [narrow + entry.key_size], rax
    pass    rax, narrow
    restore
    jmp     shape_widen
endproc
