; Finding named members in lines of JSON or logfmt, in whatever order they come.
;
; An index covers a window of whole lines. It is a set of streams, each with a bit for every byte:
;
;   text       {"a":"x\"","h":{"ms": 12}}
;   names      ..1.........1....1........
;   starts     .1...1.....1...11.....1...       the token after a comma, colon or opening bracket
;   ends       ....1.....1...1.....1...111      the byte after a string, a word or a closing bracket
;   levels     01111111111111112222222221       the depth before each byte, as four streams
;
; The grammar is checked on such streams too, so nothing branches on a row's shape. A line is
; ordinary if that proves it sound. The others are odd, and are left to the general splitter: bad
; and blank ones, those with a lone CR or with a tab in a string, and those over 15 deep.
;
; Names are compared as they are spelt. The index lists the different ones that have escapes, for the
; caller to decode and look for. A row is odd too if such a name is too long, or finds no room there.
;
; members_index_json, members_index_logfmt: index the lines at the start of some text.
;   in:    rdi = member_index*, with .text, .first, .passes, .rows and .endings;
;          rsi = the size of the text
;   out:   rax = .last, which equals .first if no LF was found; rdx = the end of the last
;          line, or else of the search. .rows has each line's start, and then that end. .text is
;          rounded down to 64 bytes, and the window and the streams count from there
;   reads: MEMBERS_PADDING on both sides of the text
;
; members_find: find the members that have a name.
;   in:    rdi = member_index*; rsi = member_query*
;   out:   rax = 0 if the level has no such name, else 1
;
; members_element: find the elements of arrays that have a number, which query.length gives.
;   in:    as members_find, with parents
;
; Both put the value into the query's list, without any quotes, and leave a row alone that has
; none. A row that has one there already becomes odd. The lists mean nothing for odd rows.

%ifndef SIMD_MEMBERS_INC
%define SIMD_MEMBERS_INC

%include "simd/texts.inc"

MEMBERS_PADDING equ 192

; A window has the lines that end in so many bytes, or in a multiple if none does.
MEMBERS_WINDOW  equ 8 * KIB
MEMBERS_WIDEST  equ 32 * KIB
MEMBERS_ROWS    equ TEXTS_AT_MOST - 1
MEMBERS_NAME    equ 64          ; the longest that can be looked for
MEMBERS_ESCAPED equ 32          ; names in a window
LEVEL_BITS      equ 4
MEMBERS_DEEPEST equ (1 << LEVEL_BITS) - 1

; The line more keeps the streams' words out of each other's sets of the cache.
STREAM_SIZE equ MEMBERS_WIDEST / 8 + 3 * CACHE_LINE

struc member_index
    .text:         resq 1
    .first:        resq 1       ; the row of the first line, below MEMBERS_ROWS
    .passes:       resq 1       ; all ones to pass text before JSON's first {, or logfmt's other words
    .rows:         resq 1       ; text_list*, whose starts are filled
    ; For each low half of a byte, 0 if a name that will be looked for ends with one, and else 0x80.
    .endings:      resb 16
    ; Results.
    .last:         resq 1       ; the row after the last line's
    .doubt_count:  resq 1       ; which the caller may set back
    .words:        resq 1       ; of each stream
    .is_json:      resq 1
    .escaped_count: resq 1
    .escaped:      resd 2 * MEMBERS_ESCAPED ; the offset and the size of each
    .chosen:       resq 2       ; the levels that .by_level holds: an even one, and an odd one
    .level_ends:   resq 1       ; the address of a stream there
                   alignb CACHE_LINE
    .odd:          resb TEXTS_AT_MOST + TEXTS_SPARE     ; for each row, 1 or 0
    ; The rows whose value is a string with a backslash, null, or in JSON any other bare word
    ; than a number without an exponent. Some long numbers are listed too.
    .doubts:       resb TEXTS_AT_MOST + TEXTS_SPARE
    ; The streams.
                   alignb CACHE_LINE
    .classes:      resb 4 * STREAM_SIZE     ; the bits of each byte's class
    .line_ends:    resb STREAM_SIZE
    .ranks:        resb STREAM_SIZE         ; for each word, the row of its first byte
    .unwanted:     resb STREAM_SIZE         ; the bytes that no name in question ends with
    .name_ends:    resb STREAM_SIZE         ; the quote or the = after any other, or after an escape
    .quotes:       resb STREAM_SIZE         ; those that are not escaped
    .inside:       resb STREAM_SIZE         ; from an opening quote to before its closing one
    .escapes:      resb STREAM_SIZE         ; the escaped bytes, but for quotes and backslashes
    .trails:       resb STREAM_SIZE         ; from after a string's backslash to the next token
    .faults:       resb STREAM_SIZE
    .brackets:     resb STREAM_SIZE
    .levels:       resb LEVEL_BITS * STREAM_SIZE
    .in_array:     resb STREAM_SIZE         ; the innermost bracket before it is a [
    .names:        resb STREAM_SIZE
    .starts:       resb STREAM_SIZE
    .ends:         resb STREAM_SIZE
    .by_level:     resb 4 * STREAM_SIZE     ; the names and the ends of one level, and of another
    .work:         resb 4 * STREAM_SIZE     ; from one pass to the next
    .matches:      resw MEMBERS_WIDEST / 2  ; the offsets of the names that a search has found
endstruc

struc member_query
    .name:    resq 1    ; padded; for logfmt it has no quote, backslash, blank or =
    .length:  resq 1    ; from 1 to MEMBERS_NAME
    .level:   resq 1    ; from 1 for JSON's outer object; 0 for logfmt
    .parents: resq 1    ; text_list* of the values to look in, or 0 for all of each row
    .found:   resq 1    ; text_list*, in which a row without a value starts at member_index.text
endstruc

extern members_index_json_avx2, members_index_json_avx512
extern members_index_logfmt_avx2, members_index_logfmt_avx512
extern members_find_avx2, members_find_avx512
extern members_element_avx2, members_element_avx512

%endif
