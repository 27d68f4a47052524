; The file at hand, before its rows go to the workers: a window on its next
; bytes, which grows as needed and loses nothing from a pipe. A call that may
; grow the window may also move it. Every failure is fatal.

%ifndef HEAD_INC
%define HEAD_INC

%include "input/input.inc"

HEAD_SIZE equ 64 * KIB  ; the least that is asked for

extern head_source      ; a source

; Quadwords.
extern head_name        ; for messages
extern head_cursor, head_limit  ; the window; padded
extern head_lines       ; line ends before the cursor
extern head_first_line  ; the number of the first row's line

extern head_open        ; (path)
extern head_need        ; (size): have as many bytes after the cursor, unless the file ends sooner
extern head_holds       ; (end of the row at the cursor) -> 1 if it is whole; 0 after growing
extern head_line        ; () -> rdi, rsi = the line at the cursor; rax = 0 at the end of the file
extern head_pass        ; (address, line ends before it): move the cursor
extern head_pass_line   ; () -> 0 at the end of the file
extern head_pass_to     ; (offset): pass the lines that begin before it
extern head_commit      ; (): make the source go on from the cursor
extern head_decode_utf16 ; (1 if big-endian): from the cursor on
extern head_refuse      ; (problem): report it for the line at the cursor
extern head_check       ; (result of the input layer): report it if it is a failure

%endif
