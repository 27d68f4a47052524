; Texts in the commands that 1brc proposes.

%ifndef ROW_SHELL_INC
%define ROW_SHELL_INC

extern shell_is_plain   ; (text, size) -> 1 if it needs no quotes
extern shell_print_word ; (text, size, a prefix): to standard output

%endif
