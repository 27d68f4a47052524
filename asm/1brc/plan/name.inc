; The names of columns.

%ifndef NAME_INC
%define NAME_INC

extern name_trim        ; (text, size) -> rax, rdx = the same without the blanks around it
extern name_equals          ; (one, its size, the other, its size) -> 1 if they are the same bytes
extern name_fold        ; (bytes, size > 0, 0) -> eax = the first character as a small letter; edx = its size
extern name_matches     ; (a, size of a, b, size of b) -> 1 if equal but for letter case
extern name_hash        ; (text, size) -> 32 bits, equal for names that name_matches_latin1 finds so
extern name_matches_latin1 ; the same, where either may be in Latin-1

%endif
