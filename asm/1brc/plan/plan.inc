; The plan: the question that the command line asks, and how rows are to be read.
; There is one, `the_plan`. It is complete before the first row is counted, and
; from then on it is only read.

%ifndef PLAN_INC
%define PLAN_INC

%include "1brc/aggregate/aggregate.inc"
%include "1brc/value/number.inc"
%include "1brc/plan/step.inc"

OUTPUT_1BRC    equ 0
OUTPUT_TABLE   equ 1
OUTPUT_TSV     equ 2
OUTPUT_CSV     equ 3
OUTPUT_JSON    equ 4
OUTPUT_BARS    equ 5
OUTPUT_PARTIAL equ 6
%define OUTPUT_NAMES "1brc|table|tsv|csv|json|bars|partial"

STRICT_MAX_NAMES equ 10_000
MAX_KEY_COLUMNS equ 32

; The readable bytes after a title, and after the text of a test.
PLAN_PADDING equ 64

; In place of a delimiter's byte.
DELIMITER_UNKNOWN equ 0
DELIMITER_BLANKS  equ ' ' + 256

QUOTES_DOUBLE    equ 0      ; a quote within quotes is doubled
QUOTES_BACKSLASH equ 1      ; or follows a backslash, as a backslash may too
QUOTES_NONE      equ 2      ; a quote is text
QUOTES_UNNAMED   equ 3      ; double, unless the rows cast doubt on that
%define QUOTES_NAMES "double|backslash|none"

; From a row to its figures:
;
;   -k date:1-7 -a sum:price -w 'price>0'     terms     the columns as they were typed
;   price, date                               picks     the fields that are taken from each row
;   price, date, price as a number, 2026-01   columns   each pick, and what steps make of those
;   price as a number                         subjects  the columns that entries keep states of
;
; A pick or a column is there once, however often it is used.
MAX_PICKS   equ 128
NO_PICK     equ -1
MAX_TESTS   equ 128
MAX_COLUMNS equ 3 * MAX_PICKS
MAX_STEPS   equ 8 * MAX_COLUMNS

struc term
    .name:       resq 1     ; as it was typed, with any suffix; 0 for a default
    .name_size:  resq 1
    .base_size:  resq 1     ; of the name without the suffix
    .number:     resq 1     ; from 1, or from -1 for the last field; 0 if the header must tell
    .group:      resq 1     ; of -e, as extraction.inc says, and then .number is WHOLE_LINE; or 0
    .step:       resq 1     ; the STEP that its suffix names or that derives it, or STEP_NONE
    .arguments:  resq STEP_ARGUMENTS
    ; A derived term has no field of its own: see formula.inc.
    .left:       resq 1     ; term*: what its suffix takes, its first operand, or its test's node; else 0
    .right:      resq 1     ; term*: its second operand, or 0
    ; Once it is in the plan.
    .pick:       resq 1     ; for a derived term, that of its first field
    .column:     resq 1
    .needs:      resq 1     ; of a subject: a bit for each STATE that entries keep; of a pick: ASKS
    .title:      resq 1     ; its name in the first file's header, or else like col3
    .title_size: resq 1
endstruc

; What the question asks of a pick's field, beyond its text or its number.
ASKS_FORM    equ 1          ; whether it holds numbers or times
ASKS_ORDER   equ 2          ; whether the day or the month is first
ASKS_ZONE    equ 4          ; the offsets that its text does not show, or --zone converts
ASKS_OFFSETS equ 8          ; and those that a part may cut off
ASKS_SAMPLES equ 16         ; some values, for a notice

; The first columns are the picks' texts.
struc column
    .type:     resq 1
    .pick:     resq 1       ; that it comes from
    .culprit:  resq 1       ; the pick that a message about a cell shows; NO_PICK for a result
    .made_by:  resq 1       ; step*; 0 for a pick's text
    .last_use: resq 1       ; the last step* that reads it
endstruc

%include "1brc/plan/condition.inc"
%include "1brc/plan/extraction.inc"

struc plan
    ; The question.
    .picks:           resb MAX_PICKS * term_size ; without their suffixes
    .pick_count:      resq 1
    .first_rival:     resq 1    ; the picks from here on are only watched: see rivals.asm
    .keys:            resb MAX_KEY_COLUMNS * term_size
    .key_count:       resq 1
    .subjects:        resb MAX_SUBJECTS * term_size
    .number_count:    resq 1    ; the first subjects are numbers, and the others texts
    .subject_count:   resq 1
    .tests:           resb MAX_TESTS * condition_size
    .test_count:      resq 1
    .where_count:     resq 1    ; the first tests are those of -w, and the others values
    .extractions:     resb MAX_EXTRACTIONS * extraction_size
    .extraction_count: resq 1
    .figures:         resb MAX_FIGURES * figure_size
    .figure_count:    resq 1
    ; The same, as a partial records it: see clauses.inc.
    .clauses:         resq 1    ; these three are a `list`
    .clauses_size:    resq 1
    .clauses_room:    resq 1
    .figure_clauses:  resq 1    ; how many of them are figures
    ; What a block of rows goes through.
    .columns:         resb MAX_COLUMNS * column_size
    .column_count:    resq 1
    .steps:           resb MAX_STEPS * step_size
    .steps_end:       resq 1
    ; The answer.
    .output:          resq 1    ; the OUTPUT that -f names
    .precision:       resq 1    ; or -1
    .sort_figure:     resq 1    ; the figure* that ranks the rows; 0 for the order of the keys
    .top:             resq 1    ; the most rows to print; -1 for all
    .per:             resq 1    ; a bit for each key column whose every value gets so many
    .reverse:         resq 1
    .shown_figures:   resq 1    ; how many of the first figures are printed
    .orders_numbers:  resb 1    ; 1 if a key column that holds only numbers is ordered by value
    .shows_no_rows:   resb 1    ; 1 if no rows at all give one row of the result
    .reports_missing: resb 1    ; 1 if the rows skipped for a missing value are counted aloud
                      alignb 8
    ; Reading.
    .from:            resq 1    ; the name of a format, a string; or 0
    .from_option:     resq 1    ; the option_row* that gave it, or 0
    .delimiter:       resq 1
    .skip:            resq 1
    .range_start:     resq 1
    .range_end:       resq 1
    .zone:            resq 1    ; the offset of --zone, in seconds; else 0
    .zone_name:       resq 1    ; its value, a string; or 0
    .notation:        resb notation_size
    ; Each is 0 when it was not asked for.
    .comment:         resb 1
    .chose_output:    resb 1
    .describe:        resb 1
    .no_header:       resb 1
    .chose_layout:    resb 1    ; -t, -k, -v, or --quotes other than none
    .header:          resb 1    ; -H, or a column given by name
    .range:           resb 1
    .strict:          resb 1
    .merge:           resb 1
    .skip_missing:    resb 1
    .skip_bad:        resb 1
    .dates:           resb 1    ; DATES bits
    .ragged:          resb 1
    .as_is:           resb 1
    .quotes:          resb 1    ; a QUOTES style, or QUOTES_UNNAMED
endstruc
plan.decimal_comma equ plan.notation + notation.decimal_comma
plan.thousands     equ plan.notation + notation.thousands

; element REGISTER, ARRAY, STRUC, INDEX: point at an element of one of the plan's arrays.
; Clobbers r11.
%macro element 4
    imul    %1, %4, %3_size
    lea     r11, [the_plan + plan.%2]
    add     %1, r11
%endmacro

; for_each ROUTINE, ARRAY, STRUC, COUNT[, A, B]: call ROUTINE(element*, A, B) for each element
; of one of them.
%macro for_each 4-6 r8, r9
    invoke  plan_each, &[%1], &[the_plan + plan.%2], %3_size, [the_plan + plan.%4], %5, %6
%endmacro

extern the_plan
extern plan_each        ; (routine, first element, its size, count, A, B) -> their eax, ORed

extern plan_parse       ; (argc, argv) -> rax = operand count, rdx = their array
extern plan_complete_by ; (heading*, the position of each pick): with the titles of that file
extern plan_complete    ; (): fix the columns, steps, titles, shapes and order; a second call does nothing
extern plan_complete_without_rows ; (): that, at the end of the files
extern plan_is_undecided ; a byte: 1 if there was no first row, and one might have made the question another

%endif
