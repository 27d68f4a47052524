; Selecting fields from rows that all have the same number of them. These kernels need
; AVX2, and select_marks needs a fast pdep.
;
; Where rows have N fields, separator k of a stretch ends column k mod N. So two bit strings
; of period N say which separators end a row, and which border a wanted field. Only the
; latter are stored, as *marks*, and they form a matrix with a line for each row:
;
;   text          a , b , c , d LF e , f , g , h LF        wanted: the third field
;   ends a row      0   0   0   1    0   0   0   1
;   wanted          0   1   1   1    0   1   1   1         a row's end always is
;   marks    -1         3   5   7        11  13  15

%ifndef SELECT_INC
%define SELECT_INC

%include "simd/texts.inc"

SELECT_WINDOW  equ 64
SELECT_PADDING equ 3 * SELECT_WINDOW - 1
SELECT_STRETCH equ 15 * KIB
SELECT_PERIOD  equ KIB          ; the longest
SELECT_NEAR    equ 8 * KIB      ; a distance at which to prefetch the stretch itself

; A mark is a word: the byte's place in its window, and above that the window's number, from 1.
MARK_SIZE equ 2

; The bits of selection.rules.
SELECT_CRLF   equ 1             ; rows end with CR, which LF must follow; else with LF
SELECT_QUOTES equ 2             ; delimiters within quotes are text

; A set of bytes below 0x80 is a table that has each at the index of its low half, and else this.
NO_MEMBER equ 0x80

struc selection
    .parting:   resb 16         ; a set: the delimiter, and the byte that ends a row
    .ending:    resb 16         ; a set: the latter, and the *stops*
    .rules:     resq 1
    .ahead:     resq 1          ; how far ahead to prefetch, without SELECT_QUOTES
    .effort:    resq 1          ; the kernel's own; 0 at first
    .pressure:  resq 1
    ; For each k below N, the two bit strings from separator k on.
    .ends:      resq SELECT_PERIOD
    .wanted:    resq SELECT_PERIOD
    ; For each k below N + SELECT_WINDOW, this struc's address plus 8 * (k mod N). One load
    ; thus leads from a window's bit strings to those of the next.
    .phases:    resq SELECT_PERIOD + SELECT_WINDOW
    .before:    resw 1          ; not touched: the caller's, as mark -1
    .marks:     resw SELECT_STRETCH + 2 * SELECT_WINDOW
                resw 7 * SELECT_PERIOD  ; for select_texts to read
endstruc

; select_marks: list the marks of a stretch, up to the first byte that breaks the rules:
;   - one of the stops;
;   - a delimiter that should end its row, or a row's end that should be a delimiter or is
;     within quotes;
;   - under SELECT_CRLF, a byte after a CR that is no LF, or an LF after no CR;
;   - under SELECT_QUOTES, an opening quote that is not its field's first byte, or a byte of
;     its field after a closing quote. So a quote is never doubled.
;   in:    rdi = the start of a row; rsi = a size from 1 to SELECT_STRETCH; rdx = selection*
;   out:   rdx = the offset of that byte, or the size if none comes before; rax = a count
;          of marks, of which those before rdx are right, and the others are at or after it
;   reads: up to SELECT_PADDING bytes past the end
extern select_marks_avx2, select_marks_avx512

; Some rows of such a matrix.
struc portion
    .origin: resq 1             ; the address of window 0
    .stride: resq 1             ; the bytes of a row's marks
    .rows:   resq 1             ; from 1
    .first:  resq 1             ; the index that the first gets in a text_list
endstruc

; select_texts: list the text between two neighbouring marks, for each row of a portion.
;   in:    rdi = portion*; rsi = the address of the first row's earlier mark; rdx = text_list*;
;          rcx = the size of the separator there
;   reads: the marks of up to 7 further rows
extern select_texts_avx2

; What the first four bytes of a row are compared with.
HEAD_PATTERNS equ 4
struc heads
    .delimiter: resd 1
    .count:     resd 1          ; of the patterns; the others repeat the first
    .bytes:     resd HEAD_PATTERNS
    .masks:     resd HEAD_PATTERNS
endstruc

; select_suspects: find the rows that start with the delimiter, with a byte below the quote,
; with a quote and a byte up to the quote, or with four bytes that, ANDed with a pattern's mask,
; are its bytes.
;   in:    rdi = the rows' addresses, with 7 spare ones; rsi = their count, from 1;
;          rdx = heads*; rcx = room for a bit each
;   out:   eax = 0 if there is none; the bits beyond the count mean nothing
;   reads: four bytes of each row
extern select_suspects_avx2

%endif
