; Printers: buffers in which threads format rows, and which reach standard
; output in the order of the rows. Nothing here can run out of memory, and a
; failed write is reported and ends the process.
;
; After every call, PRINTER_ROOM bytes are free at printer.cursor. So short text
; is written there directly, and then handed to printer_commit.

%ifndef PRINTER_INC
%define PRINTER_INC

%include "1brc/result/result.inc"

PRINTER_ROOM equ 4 * KIB

struc printer
    .cursor:     resq 1
    .limit:      resq 1     ; a cursor beyond this makes the printer write
    .buffer:     resq 1
    .row:        resq 1     ; the index of the row in hand
    .bucket:     resq 1     ; the sort's bucket that it lies in
    .held:       resq 1     ; its other buffer, or 0
    .held_end:   resq 1     ; of the text there,
    .held_bucket: resq 1    ; which is all that is left of this bucket; -1 for no text
    ; The main thread's printer passes these on to the others.
    .result:     resq 1     ; result*
    .context:    resq 1     ; for the format's own use
    .observer:   resq 1     ; routine(bytes, size), or 0: sees all that is written, in order
    .rows:       resq 1     ; the sorted* that is being printed
    .print_row:  resq 1
    .main:       resq 1     ; printer*
    ; These count only in the main one.
    .turn:       resq 1     ; the bucket that may write
    .turn_event: resd 1
endstruc

; list_figures FIRST, END, PRINTER: point two registers at the result's figures.
%macro list_figures 3
    mov     %1, [%3 + printer.result]
    mov     %2, [%1 + result.figures_end]
    add     %1, result.figures
%endmacro

; append TEXT: add up to 4 bytes to the printer in rdi, without a call. A few of
; these may come between two calls. Clobbers rax.
%macro append 1
    %strlen %%size %1
    mov     rax, [rdi + printer.cursor]
    mov     dword [rax], %1
    add     rax, %%size
    mov     [rdi + printer.cursor], rax
%endmacro

extern printer_rows     ; (the main printer*, sorted*, routine): routine(a printer*, entry*) for each

; These keep rdi.
extern printer_commit   ; (printer*, the end of the text at its cursor)
extern printer_flush    ; (printer*): write what it holds
extern printer_string   ; (printer*, string shorter than PRINTER_ROOM)
extern printer_spaces   ; (printer*, count up to PRINTER_ROOM - 16); below 1, none

%endif
