; How the rows of one file are laid out. Recognition fills a layout in before the
; file's rows are read, and from then on it is only read:
;
;   1. layout_open chooses the format.
;   2. The format calls layout_begin and sets its traits. Rows can now be split, but no
;      pick is filled and any number of fields will do.
;   3. Recognition sets .fields, .width, .has_header, .pick_count and .positions.
;   4. layout_finish works out the rest. It may be called again after a change.

%ifndef LAYOUT_INC
%define LAYOUT_INC

%include "simd/search.inc"
%include "simd/fields.inc"
%include "1brc/plan/term.inc"
%include "1brc/row/format.inc"

; A file of one column has no delimiter. A line end stands in, as it can never
; be found within a line.
DELIMITER_NONE equ LF

; The bits of layout.classes. Under -t space, blanks are delimiters too.
CLASS_BLANK     equ 1
CLASS_DELIMITER equ 2
CLASS_LINE_END  equ 4
CLASS_QUOTE     equ 8
CLASS_WATCHED   equ 16      ; a watch other than the first starts with it
CLASS_SEPARATOR equ CLASS_DELIMITER | CLASS_LINE_END

; The positions as the splitter meets them: sorted, and taken as
; unsigned. So those from the start come first, then BINDINGS_END, then those from the end.
struc binding
    .position: resd 1
    .pick:     resd 1
endstruc
BINDINGS_END equ 0x7fffffff

; A row whose first 8 bytes AND .mask equal .bytes must go to format.split: it may be a
; comment, say. What such a row is, only format.split decides.
struc watch
    .bytes: resq 1
    .mask:  resq 1
endstruc
MOST_WATCHED equ 4

; What a file's first rows have shown of a pick.
SHOWN_ORDER   equ 3         ; DATES_DMY or DATES_MDY, if a date tells and --dates does not
SHOWN_EITHER  equ 4         ; a date that fits both orders
SHOWN_NUMBERS equ 8         ; it holds numbers,
SHOWN_TIMES   equ 16        ; or times
SHOWN_WORDS   equ 32        ; or only other texts
SHOWN_OFFSETS equ 64        ; its times have offsets, or may have, or --zone is given
SHOWN_HIDDEN  equ 128       ; they are hidden

; How many of its first values are numbers that may be dates, like 20260131.
PACKED_FEW  equ 0
PACKED_HALF equ 1           ; or it has no value yet
PACKED_MOST equ 2

; A header may stand behind this byte. The file's other lines that start so are comments.
HEADER_MARKER equ '#'
MARKER_PLAIN  equ 1     ; # x y z
MARKER_CHROM  equ 2     ; from here on it is a keyword, and a later such line must be the same
MARKER_FIELDS equ 3     ; and here - is a missing value

; What becomes of a later row that is like the header.
REPEAT_COUNTS  equ 0
REPEAT_DROPPED equ 1
REPEAT_REFUSED equ 2
REPEAT_SEP     equ 3    ; the file has no header, but a sep= line may come again

; So many names are taken from the first rows of members. The other picks' paths follow, and last an
; empty one.
MOST_MEMBERS equ 500
NO_PATH      equ MOST_MEMBERS + MAX_PICKS

; The notation comes first, so a layout* also serves as one.
struc layout
    .notation:         resb notation_size
    .format:           resb format_size
    .name:             resq 1   ; of the file, for messages
    .first_line:       resq 1   ; the number of the first row's line
    .given_quotes:     resq 1   ; plan.quotes, or the guess of --describe
    .header_start:     resq 1   ; of a copy of the header's row
    .header_end:       resq 1
    .marker:           resq 1   ; a MARKER, or 0
    .sep:              resq 1   ; the byte that a sep= line has named, or 0
    ; layout_open clears these. See whole_line.asm.
    .line_pick:        resq 1   ; 1 + the pick of the column 0, if the format does not fill that
    .own_split:        resq 1   ; then the format's .split
    ; layout_begin clears these.
    .delimiter:        resq 1   ; a byte, DELIMITER_NONE or DELIMITER_BLANKS
    .quotes:           resq 1   ; a QUOTES style
    .index_rules:      resq 1   ; for field_index.rules
    .fields:           resq 1   ; the first row's row.fields
    .width:            resq 1   ; and its row.width
    ; A row with plain quotes, no line break and so many fields needs no further check.
    .least_fields:     resq 1   ; 0 until layout_finish
    .most_fields:      resq 1
    .free_text:        resq 1   ; the position from which on a stray quote is text, or BINDINGS_END
    .pick_count:       resq 1
    .picks_from_end:   resq 1   ; how many follow BINDINGS_END
    .offset_hider:     resq 1   ; 1 + the position of the field with FIELD_HIDES_OFFSET, or 0
    .watch_count:      resq 1   ; at least 1
    .watched:          resb MOST_WATCHED * watch_size   ; the latest comes first
    .numbers_end:      resq 1   ; with .counts_words: the last column of numbers, from 1; or 0
    .first_lead:       resq 1   ; in a web log: the fields of a tail before the first two quoted ones;
    .tail_lead:        resq 1   ; and 1 + that if every row must have as many, else 0
    .member_count:     resq 1   ; of .members
    .has_header:       resb 1
    .repeat:           resb 1   ; a REPEAT
    .counts_words:     resb 1   ; rows of words must go with the header
    .may_have_total:   resb 1
    .has_groups:       resb 1   ; some picks are groups of -e: see captures.asm
    .doubts_points:    resb 1   ; rows that a test drops may tell what a point means
    ; The format's traits.
    .one_line:         resb 1   ; every row ends with its line
    .ends_at_nul:      resb 1   ; or at a NUL
    .is_ragged:        resb 1   ; rows may have any number of fields
    .has_free_text:    resb 1   ; the fields after the last in use follow no rule of quotes
    .has_own_names:    resb 1   ; the format names the columns, and .width counts those
    .has_members:      resb 1   ; rows name their own fields, and a position is one in .members
    .is_fixed:         resb 1   ; it has one key and one value, and no title above them
    .needs_text_first: resb 1   ; a row that starts with a blank or a delimiter may be none
    .usual_key:        resb 1   ; the number of a column that most questions count by, or 0
    .is_one_text:      resb 1   ; its first column is the whole line
                       alignb 8
    .needles:          resb needles_size    ; they find a delimiter
    .classes:          resb BYTE_VALUES
    .positions:        resq MAX_PICKS       ; of each pick's field: from 0, or from -1 at the end
    .bindings:         resb (MAX_PICKS + 1) * binding_size
    .shown:            resb MAX_PICKS       ; SHOWN bits, as far as the question asks
    .packed:           resb MAX_PICKS       ; a PACKED, likewise
    .members:          resb (NO_PATH + 1) * cell_size
    .has_codes:        resb MAX_PICKS       ; for those that tests order: 1 if the first values are two capitals each
endstruc

extern layout_open      ; (layout*, format_row*)
extern layout_do_nothing ; () -> 0
extern layout_begin     ; (layout*, delimiter): for lines whose quotes are text
extern layout_watch     ; (layout*, the first bytes of a row, their count from 1)
extern layout_watch_bits ; (layout*, those bytes, a mask of the bits that count)
extern layout_is_watched ; (layout*, a row's start) -> the zero flag, set if so
extern layout_finish    ; (layout*)
extern whole_line_bind  ; (layout*, pick): make that pick the column 0

%endif
