; The stations that rows are drawn from.

%ifndef STATIONS_INC
%define STATIONS_INC

%include "runtime/list.inc"

; Values and means are in tenths, from -MAX_TENTHS to MAX_TENTHS.
MAX_TENTHS equ 999

%define MAX_NAME_SIZE 10000

; Names are copied in steps of this size, which LIST_PADDING covers.
NAME_STEP equ 32

struc station
    .text: resd 1       ; the offset of "name;" in station_texts
    .size: resw 1       ; with the semicolon
    .mean: resw 1       ; signed
endstruc

extern station_list     ; a list of `station`
extern station_texts    ; a list of bytes
extern station_longest  ; the largest station.size, 64 bits

extern stations_add     ; (name, size, mean)
extern stations_center  ; (): make every mean 0

%endif
