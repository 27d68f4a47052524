; The progress line. Only the thread whose turn it is to write may call these.

%ifndef METER_INC
%define METER_INC

extern meter_start      ; (rows in all, above 0): it shows only on a terminal
extern meter_add        ; (rows, bytes): these have been written
extern meter_end_line   ; (): end the line, so that a message can follow

%endif
