; The few macros that every source file uses: functions, saved registers,
; register names, calls and constant data.
;
; Calls follow System V, with one exception: the stack is only 8-byte aligned,
; because no compiled code ever runs on it. A function that needs more aligns
; its own frame.
;
; .nolist makes a debugger show the line that uses a macro, and not its body.

%ifndef MACROS_INC
%define MACROS_INC

bits 64
default rel

section .note.GNU-stack noalloc noexec nowrite progbits
section .text

KIB equ 1024
MIB equ 1024 * KIB
GIB equ 1024 * MIB

TAB equ 9
LF  equ 10
CR  equ 13

QUOTE     equ '"'
BACKSLASH equ 0x5c

LOWER_CASE_BIT equ 0x20

CACHE_LINE equ 64

; proc NAME ... endproc: a function, with a typed and sized symbol.
%macro proc 1
    %push proc
    %xdefine %$name %1
    %assign %$aliases 0
    %assign %$saved 0
    %assign %$frame 0
    section .text
%1:
%endmacro

%macro endproc 0
    ; NASM works out the size where the function starts, so it cannot be given with $.
    %[%$name].function_size equ $ - %$name
    global  %$name:function (%[%$name].function_size)
    %assign %%index 0
    %rep %$aliases
        alias_forget %[%%index]
        %assign %%index %%index + 1
    %endrep
    %pop proc
%endmacro

; save ITEM...: push registers, once, at the top of a function, and receive arguments.
;
;       save    self=rdi, count=esi, total
;
; A name that no `alias` has given takes the first free one of rbx, rbp and r12 to r15.
; After the pushes, each NAME=REGISTER is loaded; a 32-bit one is extended with zeros.
%macro save 1-*.nolist
    %rep %0
        split_item %1
        %ifndef is_register_%[item_name]
            alias_lasting item_name
        %endif
        alias_take item_name
        push    item_name
        %xdefine saved_register_%[%$saved] item_name
        %assign %$saved %$saved + 1
        %rotate 1
    %endrep
    %rep %0
        split_item %1
        %ifdef item_source
            place_argument item_name, item_source
        %endif
        %rotate 1
    %endrep
%endmacro

; split_item NAME[=SOURCE]: define item_name and, if it is there, item_source.
%macro split_item 1.nolist
    %defstr %%text %1
    %xdefine item_name %1
    %undef item_source
    %assign %%at 1
    %strlen %%size %%text
    %rep %%size
        %substr %%character %%text %%at
        %if %%character == '='
            %substr %%name %%text 1, %%at - 1
            %substr %%source %%text %%at + 1, -1
            %deftok item_name %%name
            %deftok item_source %%source
        %endif
        %assign %%at %%at + 1
    %endrep
%endmacro

; frame SIZE: reserve SIZE bytes at rsp, after any `save`.
%macro frame 1.nolist
    %assign %$frame ((%1) + 7) & -8
    sub     rsp, %$frame
%endmacro

; restore: undo `frame` and `save`, before each way out. Keeps the flags.
%macro restore 0.nolist
    %if %$frame
        lea     rsp, [rsp + %$frame]
    %endif
    %assign %%index %$saved
    %rep %$saved
        %assign %%index %%index - 1
        pop     saved_register_%[%%index]
    %endrep
%endmacro

%include "include/alias.inc"
%include "include/call.inc"

; string LABEL, BYTES...: a constant NUL-terminated string.
%macro string 2+
    [section .rodata]
%1: db      %2, 0
    __?SECT?__
%endmacro

; constant NAME[, ALIGNMENT]: begin constant data that other files may use.
%macro constant 1-2 1
    section .rodata
    align   %2, db 0
%1:
    global  %1:data
%endmacro

; lea_string REGISTER, BYTES...: point at a constant NUL-terminated string.
%macro lea_string 2+.nolist
    string  %%text, %2
    lea     %1, [%%text]
%endmacro

; variable NAME, SIZE[, ALIGNMENT]: zeroed storage with a typed, sized symbol.
%macro variable 2-3 8
    [section .bss]
    sectalign %3
    resb    ($$ - $) & (%3 - 1)
%1: resb    %2
    global  %1:data (%2)
    __?SECT?__
%endmacro

; offsets LABEL...: table entries that need no relocation, which nothing would
; apply. Each is the 32-bit distance from itself to its label.
%macro offsets 1-*
    %rep %0
        dd      %1 - $
        %rotate 1
    %endrep
%endmacro

; follow DESTINATION, ADDRESS: resolve the `offsets` entry at ADDRESS.
; DESTINATION must not be part of ADDRESS. Keeps the flags.
%macro follow 2.nolist
    movsxd  %1, dword [%2]
    lea     %1, [%1 + %2]
%endmacro

; offset_at DESTINATION, TABLE, INDEX: resolve entry INDEX of an `offsets`
; table. Clobbers r11.
%macro offset_at 3.nolist
    lea     r11, [%2]
    lea     r11, [r11 + %3 * 4]
    follow  %1, r11
%endmacro

%endif
