; A test of -w: a column, an operator, and a bound or another column. plan.inc includes this.

; Its operator says which outcomes of a comparison it wants, or that it wants all others.
OUTCOME_LESS     equ 1
OUTCOME_EQUAL    equ 2
OUTCOME_GREATER  equ 4
OUTCOME_CONTAINS equ 8
ORDERING         equ OUTCOME_LESS | OUTCOME_GREATER

; What the column is compared with.
BOUND_TEXT   equ 0
BOUND_NUMBER equ 1
BOUND_TIME   equ 2
BOUND_COLUMN equ 3

; How a test is joined to the next. JOIN_AND binds tighter than the two that mean "or".
JOIN_NONE   equ 0           ; the next must hold too, whatever it is joined to
JOIN_AND    equ 1
JOIN_OR     equ 2
JOIN_LISTED equ 3           ; the next is of a further -w with = on the same column

; What a bare text looks like. If such a one matches no row, it was meant otherwise.
SUSPECT_NONE    equ 0
SUSPECT_COLUMN  equ 1
SUSPECT_LIST    equ 2
SUSPECT_PATTERN equ 3

; What becomes of the offsets of a column's times, unless --zone converts them.
ZONES_CLOCKS   equ 0        ; the times stay as they are written, and their offsets are noted
ZONES_INSTANTS equ 1        ; they move to UTC, and one without an offset has a problem
ZONES_NONE     equ 2        ; one with an offset has a problem

; The values that have a wanted outcome, from the least to the greatest.
struc interval
    .least:           resq 2    ; wide
    .greatest:        resq 2
    .narrow_least:    resq 1
    .narrow_greatest: resq 1
endstruc

struc condition
    .term:         resb term_size
    .other:        resb term_size   ; the column on the right; its .name is 0 if there is none
    .operator:     resq 1           ; a string
    .option:       resq 1           ; a string for messages: -w, or what says that it is a value
    .typed:        resq 1           ; all on its right, with any quotes
    .typed_size:   resq 1
    .text:         resq 1           ; without them; PLAN_PADDING zeros follow it
    .text_size:    resq 1
    .pattern:      resq 1           ; of =~ and !=~, which are else like ~ and !~; or 0
    .source:       resq 1           ; the column with the texts of .term.column
    .other_source: resq 1           ; and of .other.column
    .verdict:      resq 1           ; the column of the test that it begins, if that is a value
    .guards:       resb MAX_COLUMNS / 8 ; a bit for each column of values that its sides are made of
    .value:        resq 2           ; of a number: wide
    .numbers:      resb interval_size
    .times:        resb 2 * interval_size ; where the day is first, and where the month is
    .outcomes:     resb 1
    .is_negated:   resb 1           ; 0xff or 0
    .join:         resb 1
    .bound:        resb 1
    .is_quoted:    resb 1
    .suspect:      resb 1
    .is_foreign:   resb 1           ; the text is UTF-8 beyond ASCII
    .is_rounded:   resb 1           ; .value may not be all of the number
    .is_time:      resb 1           ; also of a number such as 2026, for the cells that are times
    .kind:         resb 1           ; of that time
    .zones:        resb 1           ; ZONES_INSTANTS if it has an offset; ZONES_NONE for a column
    .orders:       resb 1           ; as moment.orders
    .is_ambiguous: resb 1           ; the two of .times differ
    .has_guards:   resb 1
                   alignb 8
endstruc
