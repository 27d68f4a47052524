; Strings and spans of bytes. These read nothing outside their arguments.

%ifndef TEXT_INC
%define TEXT_INC

extern text_length      ; (string) -> bytes before the NUL; keeps all but rax
extern text_compare     ; (a, size of a, b, size of b) -> eax below, at or above 0; flags set by it
extern text_pass_prefix ; (text, string) -> the zero flag, and rdi after it, if the text starts so
extern text_equals      ; (string, string) -> the zero flag, set if they are equal; keeps rdi
extern text_find        ; (bytes, size, byte) -> its first index, or size
extern text_escape      ; (room, a byte's address) -> the end of \t, \n, \r or else \xNN; rdx = 1
extern text_escape_hex  ; the same, always as \xNN
extern text_decode      ; (bytes, size > 0) -> eax = code point, edx = its UTF-8 length or 0 if malformed

%endif
