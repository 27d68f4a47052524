; The input files, from their names to the workers' caches.

%ifndef READ_FILE_INC
%define READ_FILE_INC

extern read_files       ; (paths, their count): any failure is fatal

%endif
