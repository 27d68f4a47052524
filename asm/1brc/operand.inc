; One input file, from its name to the workers' tables.

%ifndef OPERAND_INC
%define OPERAND_INC

extern operand_read        ; (path or "-", summary*): any failure is fatal

%endif
