; The command line, by GNU's conventions. One table per tool drives both the
; parser and --help:
;
;   options_begin NAME, USAGE...
;   option_group "A heading in the help:"
;   option 'j', "jobs", "N", handler, "what it does"
;   option 0, "debug", "", handler, "no letter, no value"
;   options_end EPILOGUE...
;
; A handler is called with rdi = its value. An LF in a description continues it
; on the next line; an empty one hides the option. --help and --version are added.

%ifndef OPTIONS_INC
%define OPTIONS_INC

struc option_table
    .usage:    resd 1
    .epilogue: resd 1
    .rows:              ; ended by a row of zeros
endstruc

struc option_row        ; the doublewords are `offsets`
    .heading:     resd 1    ; of the group that the row begins; else empty
    .name:        resd 1
    .value_name:  resd 1
    .handler:     resd 1
    .description: resd 1
    .letter:      resd 1
endstruc

; The rows must be contiguous, so their strings go to a section of their own.
%macro option_text 1+
    [section .rodata.options progbits alloc noexec nowrite align=1]
%%text: db  %1, 0
    __?SECT?__
    offsets %%text
%endmacro

%macro options_begin 2+
    %xdefine option_table_name %1
    %xdefine option_heading ""
    %assign option_help_letter 0
    constant %1, 4
    option_text %2
    offsets %1.epilogue
%endmacro

%macro option_group 1
    %xdefine option_heading %1
%endmacro

%macro option 5+
    option_text option_heading
    %xdefine option_heading ""
    option_text %2
    option_text %3
    offsets %4
    option_text %5
    dd      %1
%endmacro

; option_short_help: let -h stand for --help.
%macro option_short_help 0
    %assign option_help_letter 'h'
%endmacro

%macro options_end 1+
    option  option_help_letter, "help", "", help_print, "show this help and exit"
    option  0, "version", "", help_print_version, "show the version and exit"
    times option_row_size db 0
    [section .rodata.options]
%[option_table_name].epilogue: db %1, 0
    __?SECT?__
%endmacro

; Most handlers only store their value. These define one, for a quadword at an address.

; text_handler NAME, ADDRESS: store the value as it is.
%macro text_handler 2
proc %1
    mov     [%2], rdi
    ret
endproc
%endmacro

; number_handler NAME, ADDRESS, LEAST, MOST: store a whole number within bounds.
%macro number_handler 4
proc %1
    invoke  value_number, rdi, %3, %4
    mov     [%2], rax
    ret
endproc
%endmacro

; The next two are for a byte at an address.

; flag_handler NAME, ADDRESS, BITS: set those bits.
%macro flag_handler 3
proc %1
    or      byte [%2], %3
    ret
endproc
%endmacro

; choice_handler NAME, ADDRESS, WORDS: store the index of a word, as value_choice finds it.
%macro choice_handler 3
proc %1
    invoke  value_choice, rdi, %3
    mov     [%2], al
    ret
endproc
%endmacro

extern help_print, help_print_version
extern options_table    ; the table being parsed
extern options_current  ; the row whose handler is running
extern options_parse    ; (table*, argc, argv) -> rax = operand count, rdx = their array, ended by 0

; For handlers. A bad value ends in a usage error that names the option.
extern value_choice     ; (value, "one|two|three") -> its index; a unique prefix will do
extern value_number     ; (value, least, most) -> a whole number
extern value_size       ; (value, least, most) -> a number of bytes; takes K, M, G, T
extern value_reject     ; (value, a template for what was expected)

%endif
