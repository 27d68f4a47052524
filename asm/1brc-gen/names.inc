; Built-in stations, with invented names.

%ifndef NAMES_INC
%define NAMES_INC

; A key set is an array of bands, ended by a count of 0.
struc band
    .count:    resw 1   ; names, whose sizes are spread evenly
    .shortest: resb 1   ; from this many bytes
    .longest:  resb 1   ; to this many
endstruc

%macro names_band 3
    dw      %1
    db      %2, %3
%endmacro

extern names_invent     ; (band*): add a station for each name; the same ones on every run

%endif
