; The stations: an array of 8-byte records, and their names packed end to end.
; Rows pick stations at random, so the smaller both are, the better they cache.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc-gen/stations.inc"

FIRST_CAPACITY equ 256 * KIB

; station.text has 32 bits.
MAX_CAPACITY_BITS equ 32

variable station_list,    list_size
variable station_texts,   list_size
variable station_longest, 8

; stations_add: add a station.
;   in:    rdi = name; rsi = its size, at most MAX_NAME_SIZE; edx = mean
;   out:   nothing
;   fails: with a message and exit status 1
proc stations_add
    save    name=rdi, size, mean

    lea     size, [rsi + 1]
    mov     mean.d, edx
    mov     rax, [station_longest]
    cmp     rax, size
    cmovb   rax, size
    mov     [station_longest], rax

    invoke  stations_extend, &[station_list], station_size
    mov     rcx, [station_texts + list.used]
    mov     [rax + station.text], ecx
    mov     [rax + station.size], size.w
    mov     [rax + station.mean], mean.w

    invoke  stations_extend, &[station_texts], size
    mov     rdi, rax
    mov     rsi, name
    lea     rcx, [size - 1]
    rep movsb
    mov     byte [rdi], ';'
    restore
    ret
endproc

; stations_center: make every mean 0.
;   in:    nothing; there is at least one station
;   out:   nothing
proc stations_center
    mov     rdi, [station_list + list.bytes]
    mov     rcx, [station_list + list.used]
.next_station:
    sub     rcx, station_size
    mov     word [rdi + rcx + station.mean], 0
    jnz     .next_station
    ret
endproc

; stations_extend: lengthen a list, keeping NAME_STEP spare bytes behind it.
;   in:    rdi = list*; rsi = bytes to add, far fewer than FIRST_CAPACITY
;   out:   rax = where they go
;   fails: with a message and exit status 1
proc stations_extend
    mov     rax, [rdi + list.used]
    lea     rcx, [rax + rsi + NAME_STEP]
    cmp     rcx, [rdi + list.capacity]
    ja      .full
.has_room:
    mov     rax, [rdi + list.used]
    add     [rdi + list.used], rsi
    add     rax, [rdi + list.bytes]
    ret

.full:
    push    rdi
    push    rsi
    call    stations_grow
    pop     rsi
    pop     rdi
    jmp     .has_room
endproc

; stations_grow: move a list to about twice the room.
;   in:    rdi = list*
;   out:   nothing
;   fails: with a message and exit status 1
proc stations_grow
    save    self=rdi, capacity

    mov     capacity, [self + list.capacity]
    lea     capacity, [capacity * 2 + FIRST_CAPACITY]
    bt      capacity, MAX_CAPACITY_BITS
    jc      memory_exhausted
    invoke  memory_take_huge, capacity
    mov     rdi, rax
    mov     rsi, [self + list.bytes]
    mov     rcx, [self + list.used]
    rep movsb

    mov     rdi, [self + list.bytes]
    mov     rsi, [self + list.capacity]
    mov     [self + list.bytes], rax
    mov     [self + list.capacity], capacity
    restore
    jmp     memory_release
endproc
