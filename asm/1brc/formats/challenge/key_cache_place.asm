; Finding a place for a new key: a perfect hash that is built as the keys come.
;
; A key's place is its home XOR its bucket's displacement. When a new key cannot
; have that place, the bucket gets another displacement, one under which all its
; keys land on free places, and they move there. A bucket has few keys, so a few
; tries suffice. The new key is offered places in rising order, which packs the
; entries into few pages.
;
; For example, counting places in entries: a bucket with displacement 0 has a key with
; home 5. A new key of that bucket has home 2, but place 2 is taken. It is offered place 3,
; for which the displacement must be 2 XOR 3 = 1. If place 5 XOR 1 = 4 is free too, the old
; key moves there.

%use ifunc
%include "include/macros.inc"
%include "1brc/formats/challenge/key_cache.inc"

MOST_TRIES equ 256

; The bits of a place that a displacement can change.
DISPLACEMENT_MASK equ 0x10000 - PLACE_SCALE

; key_cache_place: put a key into a cache that has room, if a place can be found.
;   in:    rdi = key_cache*; esi = hash; rdx = cached*, to be copied; rcx = the size of
;          its name
;   out:   eax = 0
;   fails: eax = -1
proc key_cache_place
    save    self=rdi, bucket, home, hash=esi, image=rdx, size=rcx

    mov     home.d, hash.d
    split_hash self, bucket.d, home.d

    invoke  key_cache_choose_displacement, rdi, bucket.d, home.d
    test    eax, eax
    js      .done
    xor     home.d, eax
    invoke  key_cache_displace, self, bucket.d, eax

    mov     rax, [self + key_cache.heads]
    lea     ecx, [home + 1]
    mov     edx, [rax + bucket * 4]
    mov     [rax + bucket * 4], ecx
    owner_of rax, home
    mov     [rax + owner.key_size], size
    mov     [rax + owner.hash], hash.d
    mov     [rax + owner.next], edx
    dec     qword [self + key_cache.room]

    invoke  key_cache_fill_entry, self, home.d, image
    xor     eax, eax
.done:
    restore
    ret
endproc

; key_cache_choose_displacement: find one under which a bucket's keys and a new one
; all have a place.
;   in:    rdi = key_cache*; esi = bucket; edx = the new key's home
;   out:   eax = the displacement
;   fails: eax = -1
proc key_cache_choose_displacement
    alias   self,    rdi
    alias   first,   rsi
    alias   home,    rdx
    alias   choice,  rax
    alias   current, r8
    alias   link,    r9
    alias   tries,   r10
    alias   place,   r11

    mov     rcx, [self + lookup.displacements]
    movzx   current.d, word [rcx + rsi * 2]
    mov     rcx, [self + key_cache.heads]
    mov     first.d, [rcx + rsi * 4]
    mov     tries.d, MOST_TRIES
    test    first.d, first.d
    jz      .next_try

    ; It is best if nothing has to move.
    mov     choice.d, current.d
    mov     place.d, home.d
    xor     place.d, current.d
    owner_of rcx, place
    cmp     qword [rcx + owner.key_size], 0
    je      .done

    ; Two keys with the same bucket and home can never be told apart.
    inc     place.d
    mov     link.d, first.d
.next_of_bucket:
    cmp     link.d, place.d
    je      .failed
    owner_of rcx, link - 1
    mov     link.d, [rcx + owner.next]
    test    link.d, link.d
    jnz     .next_of_bucket

.next_try:
    dec     tries.d
    js      .failed
    mov     choice.d, [self + key_cache.cursor]
    add     dword [self + key_cache.cursor], PLACE_SCALE
    xor     choice.d, home.d
    and     choice.d, [self + lookup.home_mask]
    and     choice.d, DISPLACEMENT_MASK
    mov     place.d, home.d
    mov     link.d, first.d
.check_place:
    xor     place.d, choice.d
    owner_of rcx, place
    cmp     qword [rcx + owner.key_size], 0
    jne     .next_try
    test    link.d, link.d
    jz      .done
    lea     place.d, [link - 1]
    owner_of rcx, place
    mov     link.d, [rcx + owner.next]
    xor     place.d, current.d
    jmp     .check_place

.failed:
    mov     eax, -1
.done:
    ret
endproc

; key_cache_displace: give a bucket a displacement, and move its keys to match.
;   in:    rdi = key_cache*; esi = bucket; edx = the displacement, whose places are free
;   out:   nothing
proc key_cache_displace
    alias   link, r12       ; the address of the link to the next key
    save    self=rdi, change, link

    mov     rax, [self + lookup.displacements]
    movzx   change.d, word [rax + rsi * 2]
    mov     [rax + rsi * 2], dx
    mov     link, [self + key_cache.heads]
    lea     link, [link + rsi * 4]
    xor     change.d, edx
    jz      .done
.next_key:
    mov     edx, [link]
    sub     edx, 1
    jc      .done
    xor     [link], change.d
    mov     esi, edx
    xor     esi, change.d
    owner_of link, rsi
    add     link, owner.next
    invoke  key_cache_move, self, rsi, rdx
    jmp     .next_key
.done:
    restore
    ret
endproc

; key_cache_move: move a key's owner record and entry to a free place.
;   in:    rdi = key_cache*; esi = the free place; edx = the key's place
;   out:   nothing
proc key_cache_move
    alias   self, rdi
    alias   to,   rsi
    alias   from, rdx

    mov     rax, [self + key_cache.owners]
    movdqa  xmm0, [rax + from * OWNER_SCALE]
    movdqa  [rax + to * OWNER_SCALE], xmm0
    mov     qword [rax + from * OWNER_SCALE + owner.key_size], 0

    ; The entry that stays behind is harmless: its key's hash leads to the new
    ; place, no other key can match it, and only listed keys are spilled.
    imul    from, [self + key_cache.entry_size]
    shr     from, ilog2e(PLACE_SCALE)
    add     from, [self + lookup.entries]
    jmp     key_cache_fill_entry
endproc

; key_cache_fill_entry: copy an entry to a place.
;   in:    rdi = key_cache*; esi = the place; rdx = cached*
;   out:   nothing
proc key_cache_fill_entry
    alias   self,   rdi
    alias   target, rsi
    alias   index,  rcx

    mov     index, [self + key_cache.entry_size]
    imul    target, index
    shr     target, ilog2e(PLACE_SCALE)
    add     target, [self + lookup.entries]
.next_vector:
    movdqu  xmm0, [rdx + index - 16]
    movdqa  [target + index - 16], xmm0
    sub     index, 16
    jnz     .next_vector
    ret
endproc
