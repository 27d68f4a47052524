; Printers: buffers in which threads format rows, and which reach standard
; output in the order of the rows. Nothing here can run out of memory, and a
; failed write is reported and ends the process.
;
; After every call, PRINTER_ROOM bytes are free at printer.cursor. So short text
; is written there directly, and then handed to printer_commit.

%ifndef PRINTER_INC
%define PRINTER_INC

PRINTER_ROOM equ 4 * KIB

struc printer
    .cursor:  resq 1
    .limit:   resq 1    ; a cursor beyond this makes the printer write
    .buffer:  resq 1
    .row:     resq 1    ; the index of the row in hand
    .bucket:  resq 1    ; the sort's bucket that it lies in
endstruc

; append TEXT: add up to 4 bytes to the printer in rdi, without a call. A few of
; these may come between two calls. Clobbers rax.
%macro append 1
    %strlen %%size %1
    mov     rax, [rdi + printer.cursor]
    mov     dword [rax], %1
    add     rax, %%size
    mov     [rdi + printer.cursor], rax
%endmacro

; routine(bytes, size), or 0. It sees every byte just before it is written, in
; order and on one thread at a time.
extern printer_observer

extern printer_open     ; () -> the main thread's printer*, which is the only one outside printer_rows
extern printer_rows     ; (printer*, sorted*, routine): routine(a printer*, entry*) for each

; These keep rdi.
extern printer_commit   ; (printer*, the end of the text at its cursor)
extern printer_flush    ; (printer*): write what it holds
extern printer_string   ; (printer*, string shorter than PRINTER_ROOM)
extern printer_spaces   ; (printer*, count up to PRINTER_ROOM - 16); below 1, none

%endif
