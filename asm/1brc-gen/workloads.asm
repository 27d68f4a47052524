; The three workloads that the challenge's programs are timed on. Their names are
; invented, but have the sizes of the challenge's, because those decide a parser's speed.

%include "include/macros.inc"
%include "1brc-gen/load.inc"
%include "1brc-gen/names.inc"
%include "1brc-gen/stations.inc"
%include "1brc-gen/values.inc"
%include "1brc-gen/workloads.inc"

UNIFORM equ 0

struc workload
    .deviation: resd 1  ; in tenths, or UNIFORM
    .bands:
endstruc

section .rodata
align 4, db 0
workloads:
    offsets .standard, .ten_thousand, .uniform

; 413 names of 8.0 bytes on average: 48% have 8 or more, and 2.4% 16 or more.
.standard:
    dd      100
    names_band    2,  3,   3
    names_band   18,  4,   4
    names_band  195,  5,   7
    names_band  135,  8,  10
    names_band   40, 11,  12
    names_band   13, 13,  15
    names_band    8, 16,  19
    names_band    2, 24,  26
    names_band    0,  0,   0

; 10,000 names of 11.3 bytes: 24% have 8 or more, 16.5% 16, and 10.2% 32.
.ten_thousand:
    dd      70
    names_band   20,  1,   1
    names_band   90,  2,   2
    names_band  900,  3,   3
    names_band 4400,  4,   4
    names_band 1700,  5,   5
    names_band  490,  6,   7
    names_band  500,  8,  11
    names_band  250, 12,  15
    names_band  400, 16,  23
    names_band  230, 24,  31
    names_band  740, 32,  63
    names_band  280, 64, 100
    names_band    0,  0,   0

; 8,880 names of 9.5 bytes: 53% have 8 or more, 7% 16, and 0.1% 32.
.uniform:
    dd      UNIFORM
    names_band   10,  2,   2
    names_band   90,  3,   3
    names_band  400,  4,   4
    names_band  700,  5,   5
    names_band 3000,  6,   7
    names_band 2100,  8,  11
    names_band 1960, 12,  15
    names_band  520, 16,  23
    names_band   90, 24,  31
    names_band   10, 32,  49
    names_band    0,  0,   0

; workloads_prepare: set up the stations and the values.
;   in:    edi = the workload's index; rsi = the path of stations to use in
;          place of its own, or 0
;   out:   nothing
;   fails: with a message and exit status 1
proc workloads_prepare
    save    chosen

    mov     edi, edi
    offset_at chosen, workloads, rdi
    test    rsi, rsi
    jz      .built_in
    invoke  load_stations, rsi
    jmp     .values
.built_in:
    invoke  names_invent, &[chosen + workload.bands]
.values:
    mov     edi, [chosen + workload.deviation]
    restore
    cmp     edi, UNIFORM
    jne     values_gaussian
    call    stations_center
    jmp     values_uniform
endproc
