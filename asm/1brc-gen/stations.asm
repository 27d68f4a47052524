; The stations: an array of 8-byte records, and their names packed end to end.
; Rows pick stations at random, so the smaller both are, the better they cache.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc-gen/stations.inc"

variable station_list,    list_size
variable station_texts,   list_size
variable station_longest, 8

; stations_add: add a station.
;   in:    rdi = name, with a readable byte after it; rsi = its size, at most MAX_NAME_SIZE; edx = mean
;   out:   nothing
;   fails: with a message and exit status 1
proc stations_add
    save    name=rdi, size, mean=edx

    lea     size, [rsi + 1]
    mov     rax, [station_longest]
    cmp     rax, size
    cmovb   rax, size
    mov     [station_longest], rax

    invoke  list_extend, &[station_list], station_size
    mov     rcx, [station_texts + list.used]
    mov     [rax + station.text], ecx
    shr     rcx, 32                     ; station.text has no more bits
    jnz     memory_exhausted
    mov     [rax + station.size], size.w
    mov     [rax + station.mean], mean.w

    invoke  list_add, &[station_texts], name, size
    mov     byte [rax - 1], ';'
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
