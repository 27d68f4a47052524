; The question as it was typed, before a header has said what its columns mean.

%ifndef QUESTION_INC
%define QUESTION_INC

%include "1brc/plan/term.inc"

; An argument of -v with commas is kept both ways: as one name, and after that
; as the columns between its commas. A header decides which is meant.
struc value_argument
    .term:   resb term_size
    .pieces: resq 1     ; how many of the next ones are its pieces
endstruc
MAX_VALUE_ARGUMENTS equ 2 * MAX_PICKS

; An item of -a.
struc item
    .term:      resb term_size    ; its .name is 0 for each value column
    .aggregate: resq 1
    .rank:      resq 1
    .name:      resq 1              ; such as sum or p99.9
    .name_size: resq 1
    .title:     resq 1              ; what stood before an =
    .title_size: resq 1             ; 0 for none
endstruc

; is_about_rows AGGREGATE: set the carry flag if it is one of ROW_AGGREGATES. Clobbers rcx and r11.
%macro is_about_rows 1
    mov     rcx, %1
    mov     r11d, ROW_AGGREGATES
    bt      r11d, ecx
%endmacro

extern question_chose_keys                      ; a byte: 1 after -k
extern question_values, question_value_count    ; value_arguments
extern question_test_option                     ; the option_row that messages about those values name
extern items_typed, items_count                 ; items
extern filter_tests, filter_count               ; conditions, in the order in which they were typed

extern filter_take_test     ; (string): add the tests of -w
extern filter_add_tests     ; (string, their condition.option): add any
extern values_read_tests    ; (heading*): add those that are values, and resolve their columns
extern question_read_term   ; (term*, text, size, the option's value); or a usage error
extern question_next_piece  ; (string) -> rax = the bytes before its first comma or its end; keeps rdi
extern per_choose           ; (the value of --per): set plan.per; or a usage error
extern per_positions        ; while it runs: the position of each pick in the first file, or 0
extern items_take_list      ; (string): add the items of -a
extern items_look_up        ; (item*) -> eax = 1 if its name is known; set its aggregate and rank

%endif
