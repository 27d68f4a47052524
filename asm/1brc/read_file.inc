; One input file, from its name to the workers' caches.

%ifndef READ_FILE_INC
%define READ_FILE_INC

extern read_file        ; (path or "-"): any failure is fatal

%endif
