; The file at hand, before its rows go to the workers: a window on its next
; bytes, which grows as needed and loses nothing from a pipe. A call that may
; grow the window may also move it. Every failure is fatal.

%ifndef LOOKAHEAD_INC
%define LOOKAHEAD_INC

%include "input/input.inc"
%include "1brc/parse/layout.inc"

LOOKAHEAD_SIZE equ 64 * KIB  ; the least that is asked for

extern lookahead_source      ; a source

; Quadwords.
extern lookahead_cursor, lookahead_limit  ; the window; padded
extern lookahead_lines       ; line ends before the cursor

extern lookahead_open        ; (path)
extern lookahead_need        ; (size): have as many bytes after the cursor, unless the file ends sooner
extern lookahead_holds       ; (end of the row at the cursor) -> 1 if it is whole; 0 after growing
extern lookahead_line        ; () -> rdi, rsi = the line at the cursor; rax = 0 at the end of the file
extern lookahead_pass        ; (address, line ends before it): move the cursor
extern lookahead_pass_line   ; () -> 0 at the end of the file
extern lookahead_pass_to     ; (offset): pass the lines that begin before it
extern lookahead_commit      ; (): make the source go on from the cursor
extern lookahead_decode_utf16 ; (1 if big-endian): from the cursor on
extern lookahead_refuse      ; (problem): report it for the line at the cursor
extern lookahead_check       ; (result of the input layer): report it if it is a failure

%endif
