; Stations from a file.

%ifndef LOAD_INC
%define LOAD_INC

extern load_stations    ; (path or "-"): a bad or empty list is fatal

%endif
