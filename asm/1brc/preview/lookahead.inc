; A file before its rows go to the workers: its layout as far as it is known, and a
; window on its next bytes. The window grows as needed and loses nothing from a pipe.
; A call that may grow the window may also move it. Every failure is fatal.
;
; All state about a file is here, so several can be recognised at once.

%ifndef LOOKAHEAD_INC
%define LOOKAHEAD_INC

%include "input/input.inc"
%include "1brc/row/bad_row.inc"
%include "1brc/row/layout.inc"
%include "1brc/row/row.inc"

LOOKAHEAD_SIZE equ 64 * KIB     ; the least that is asked for

PREVIEW_SIZE   equ 64 * KIB     ; the bytes after the first line
HEADER_ROOM    equ 4 * KIB      ; enough for the copies of most headers

; The layout comes first, so a lookahead* also serves as a layout*.
struc lookahead
    .layout:       resb layout_size
                   alignb 8
    ; The window. lookahead_open zeroes these.
    .cursor:       resq 1           ; padded, as .limit is
    .limit:        resq 1
    .lines:        resq 1           ; line ends before the cursor
    .base:         resq 1           ; where in the window the source stands
    .offset:       resq 1           ; and where that is in the file
    .at_end:       resq 1           ; 1 if the window reaches the end of the file
    ; What recognition has found. It zeroes these too, up to .first.
    .pages:        resq 1           ; for the copies of a header that .header_room cannot hold
    .pages_size:   resq 1
    .copy_span:    resq 1           ; while .first is such a copy: the bytes of the real row
    .looks_again:  resb 1           ; format.open has changed the file's start, and begun no layout
    .passed_block: resb 1           ; 1 once the lines that start with # have been judged,
    .passed_title: resb 1           ; and once any title has
                   alignb 8
    .doubt:        resq 1           ; a PROBLEM, if the row at the cursor must not count; or 0
    .first:        resb row_size    ; the first row, while the cursor stands at it; or the header
    .delimiter:    resq 1           ; as -t or a sep= line gave it, or DELIMITER_UNKNOWN
    .skip:         resq 1           ; plan.skip, or the lines up to the end of a title
    .seeks_names:  resq 1           ; 1 until the lines were searched for a header below a title
    .preview_size: resq 1           ; from the cursor
    .skipped:      resq 1           ; bad rows that --skip-bad dropped above the first row
    .first_bad:    resb finding_size ; the first of those
    .source:       resb source_size
    .header_room:  resb HEADER_ROOM
    ; The preview from the first row of data on, for the messages at the file's end.
    .kept_size:    resq 1
    .kept_is_cut:  resq 1           ; 1 if the file goes on
                   resb SEARCH_PADDING
    .kept:         resb PREVIEW_SIZE + 2 * SEARCH_PADDING
endstruc

; Each takes a lookahead* first.
extern lookahead_open           ; (path, a size for input_open)
extern lookahead_need           ; (size): have as many bytes after the cursor, unless the file ends sooner
extern lookahead_holds          ; (end of the row at the cursor) -> 1 if it is whole; 0 after growing
extern lookahead_line           ; () -> rdi, rsi = the line at the cursor; rax = 0 at the end of the file
extern lookahead_split          ; () -> a PROBLEM that can be skipped, or 0: fill .first from the cursor
extern lookahead_pass_row       ; (): move the cursor past .first
extern lookahead_pass_line      ; () -> 0 at the end of the file
extern lookahead_pass_to        ; (offset): pass the lines that begin before it
extern lookahead_offset         ; () -> that of the cursor, in the file; no other register changes
extern lookahead_shorten_hole   ; (): pass most of a long run of NULs at the cursor
extern lookahead_check_hole     ; (): refuse such a run, unless the format passes it
extern lookahead_commit         ; (): make the source go on from the cursor
extern lookahead_resume         ; (): after a job has run, look at what is left of the source
extern lookahead_decode_utf16   ; (1 if big-endian): from the cursor on
extern lookahead_record         ; (problem, finding*): keep it for the line at the cursor
extern lookahead_refuse         ; (problem): report it for the line at the cursor
extern keep_header              ; (): make .first a copy, which may be edited and grow at its start
extern keep_release             ; (): give that copy up
extern encoding_recognise       ; (): pass a byte-order mark; refuse what is not text
extern json_refuse_document     ; (): refuse JSON that is an array, or is spread over lines
extern json_refuse_if_seen      ; (): and any other, where no format has taken the line
extern lookahead_check          ; (result of the input layer): report it if it is a failure

%endif
