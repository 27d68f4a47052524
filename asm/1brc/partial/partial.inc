; The words of the partial format, which docs/partials.md defines. Files of this
; version must stay readable for good: any change is a new version.

%ifndef PARTIAL_INC
%define PARTIAL_INC

PARTIAL_VERSION equ 1

; How each kind of line starts.
%define PARTIAL_START    "1brc-partial "
%define PARTIAL_KEYS     "keys "
%define PARTIAL_DECIMALS "decimals "
%define PARTIAL_TITLES   "titles"
%define PARTIAL_ROW      "row"
%define PARTIAL_END      "end "

; In a key, bytes below a space and these two are written as \xNN.
PARTIAL_ESCAPE equ '\'
PARTIAL_DELETE equ 0x7f

PARTIAL_MAX_KEYS equ 65536
PARTIAL_MAX_LINE equ 1 * GIB            ; so that a key's size fits its entry

; These read from a line that ends with LF. On bad text, rax = 0.
extern partial_read_key     ; (text, size, columns) -> rax = after it; rdx, rcx = the stored key, its size
extern partial_read_stats   ; (text, decimals, stats*) -> rax = after them

%endif
