; One input file, from its name to the workers' tables.

%ifndef READ_FILE_INC
%define READ_FILE_INC

extern read_file        ; (path or "-", summary*): any failure is fatal
extern read_skipped ; a quadword: the bad rows that were skipped above first rows

%endif
