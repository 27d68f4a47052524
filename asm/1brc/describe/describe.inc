; --describe: how a file would be read, by its preview, and a command that reads it.
; Where the file needs an option, the guess is kept in its lookahead.

%ifndef DESCRIBE_INC
%define DESCRIBE_INC

%include "1brc/preview/heading.inc"
%include "1brc/preview/preview.inc"

MOST_EXAMPLES  equ 3
MOST_DESCRIBED equ 1000

; What the preview shows of one column.
struc profile
    .number:        resq 1  ; from 1
    .kinds:         resq 1  ; the set of its KINDs
    .flags:         resq 1  ; the NUMBER bits and decimals of all its values, ORed
    .unit:          resq 1
    .is_doubtful:   resq 1  ; 1 if a number is ambiguous, too large or of another unit
    .repeats:       resq 1  ; 1 if one of the examples comes again
    .example_count: resq 1
    .examples:      resb MOST_EXAMPLES * field_size ; its first different values
endstruc

; A file and what its preview shows. It serves as a lookahead and as a layout too.
struc described
    .file:      resb lookahead_size
                alignb 8
    .heading:   resb held_heading_size
    .columns:   resq 1
    .rows:      resq 1
    .bad_rows:  resq 1
    .verdict:   resq 1      ; on the first row
    .is_ragged: resq 1      ; 1 if most rows need --ragged
    .total:     resb finding_size   ; the file's last row, if it may be a total
    .profiles:  resb MOST_DESCRIBED * profile_size
endstruc

; The columns of the command. A merit of 0 means that there is none.
struc choice
    .key:         resq 1
    .key_merit:   resq 1
    .value:       resq 1
    .value_merit: resq 1
endstruc

extern describe_files       ; (paths, count)

extern survey_file      ; (described*) -> 0 if it has no row; else the cursor is at its data
extern survey_widths    ; (described*): allow any width, if most rows need that
extern survey_total     ; (described*): fill .total
extern profile_file     ; (described*): count the rows, and fill the profiles
extern profile_unnumbered ; (profile*): that of the column that has only a name
extern profile_name     ; (described*, number) -> rax, rdx = its name and size, or rdx = 0
extern profile_add_field ; (profile*, field*, layout*)
extern matches_print    ; (described*, routine(profile*, described*, name, size)): the groups of -e
extern matches_print_options ; (): each -e, after its --in
extern listing_print    ; (described*)
extern listing_line     ; (rsi = a template, its arguments): to standard output
extern command_consider ; (choice*, profile*)
extern command_print    ; (choice*, described*)

%endif
