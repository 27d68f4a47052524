; A pattern of -e. plan.inc includes this.
;
; Each of its groups that the question uses is a pick, which no format knows, like the column 0.
; The pattern's step fills those picks before any other step looks at them.

MAX_EXTRACTIONS equ 32

; term.group holds the extraction's number from 1, above this many bits for the group's own.
GROUP_BITS equ 8

struc capture
    .pick:   resd 1
    .offset: resd 1             ; of the group's span in matcher.groups
endstruc

struc extraction
    .term:         resb term_size   ; of --in; else the column 0, with .name_size 0
    .text:         resq 1           ; a padded string
    .pattern:      resq 1
    .capture_count: resq 1
    .captures:     resb MAX_PICKS * capture_size
endstruc
