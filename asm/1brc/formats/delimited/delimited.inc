; Delimited text: what the formats whose rows are fields between delimiters share.
; The text is padded, and `limit` is where it ends.

%ifndef DELIMITED_INC
%define DELIMITED_INC

%include "1brc/row/row.inc"
%include "1brc/preview/preview.inc"

; The flags of a field. The first two are among FIELD_REWRITE.
FIELD_DOUBLED     equ 1     ; a quote in the text is written twice
FIELD_ESCAPED     equ 2     ; a quote or a backslash in it follows a backslash
FIELD_LINE_BREAK  equ 16
FIELD_AFTER_QUOTE equ 32    ; something follows the closing quote
FIELD_OPEN        equ 64    ; there is no closing quote
FIELD_BACKSLASH   equ 128   ; a backslash seems meant to escape the closing quote
FIELD_TROUBLE     equ FIELD_LINE_BREAK | FIELD_AFTER_QUOTE | FIELD_OPEN | FIELD_BACKSLASH

FIELD_STRAY       equ 256   ; it starts with a quote that its line leaves open, and that is text

; provide_delimited: the provisions that such formats have in common.
%macro provide_delimited 0
    provide header, delimited_header
    provide settle, delimited_settle
    provide review, delimited_review
    provide names, delimited_names
    provide split, delimited_split
    provide rewrite, quote_unescape
    provide role, total_role
    provide is_shuffled, repeat_is_shuffled
    provide cut, boundary_rows
    provide fill, delimited_fill
%endmacro
extern delimited_header, delimited_review, delimited_names, delimited_split, delimited_fill
extern delimited_settle, quote_unescape, total_role, boundary_rows, repeat_is_shuffled

extern delimited_begin          ; (layout*, delimiter): layout_begin, with quotes
extern delimited_prepare        ; (lookahead*): prepare the preview; the layout must be begun anew
extern delimited_find_header    ; (lookahead*): the same, after passing any title above named columns
extern delimited_try_row        ; (lookahead*, delimiter, start) -> a PROBLEM or 0: fill .first and the layout
extern delimited_next_field     ; (preview*) -> 0 after the last; else rdi, rsi = its text

extern split_field          ; (start, limit, field*, layout*) -> the separator after it, or limit
extern split_bare_field     ; the same, with quotes as text
extern split_loose_field    ; the same, with those as text that free text takes so
extern split_fields, split_pick_from_end    ; the steps of delimited_split, in row.asm
extern repeat_has_texts     ; (row*, start and end of another row, layout*) -> 1 if the same
extern repeat_judge         ; (row*, layout*) -> a PROBLEM or 0
extern repeat_judge_comment ; the same

; The steps of recognition. Each takes a lookahead*.
extern preamble_pass        ; () -> 1 if it passed a title
extern row_names_recognise  ; () -> 1 or 0
extern row_names_add_title  ; ()
extern verdict_weigh        ; () -> a VERDICT, up to VERDICT_HEADER

%endif
