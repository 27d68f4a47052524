; Fitting the table of -f bars to a line, so that room is left for the bars.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/number.inc"
%include "runtime/process.inc"
%include "1brc/plan/plan.inc"
%include "1brc/output/aligned.inc"

USUAL_LINE  equ 80
WIDEST_LINE equ 1000        ; its bar fits PRINTER_ROOM

; Keys are cut short until the bars have a quarter of the line, but not below this.
NARROWEST_KEY equ 8
; Bars that would have fewer cells than the first get the second, and pass the line's end.
LEAST_CELLS equ 4
SPARE_CELLS equ 10

; fit_line: find the width of a line: that of the terminal, or else $COLUMNS.
;   out:   rax = cells, or 0 if neither tells
proc fit_line
    frame   winsize_size
    mov     qword [rsp], 0
    sys     SYS_ioctl, STDOUT_FILENO, TIOCGWINSZ, rsp   ; a failure leaves the zeros
    movzx   eax, word [rsp + winsize.ws_col]
    test    eax, eax
    jnz     .found
    invoke  process_getenv, "COLUMNS"
    test    rax, rax
    jz      .found
    invoke  number_read, rax
    test    rdx, rdx
    jz      .unknown
    cmp     byte [rdx], 0
    je      .found
.unknown:
    xor     eax, eax
.found:
    mov     ecx, WIDEST_LINE
    cmp     rax, rcx
    cmova   rax, rcx
    restore
    ret
endproc

; fit_grid: find the room for the bars. On a line of known width, the widest keys give way.
;   in:    rdi = grid*
;   out:   rax = cells, at least LEAST_CELLS
proc fit_grid
    alias   widest, rdx                 ; the address of that key column's width
    save    columns=rdi, room, wanted
    call    fit_line
    mov     wanted, rax
    shr     wanted, 2
    mov     room.d, USUAL_LINE
    test    rax, rax
    cmovnz  room, rax
    setnz   [columns + grid.cuts_keys]

    mov     rcx, [the_plan + plan.key_count]
    add     rcx, [the_plan + plan.shown_figures]
.next_column:
    sub     room, [columns + grid.widths + (rcx - 1) * 8]
    sub     room, GAP
    loop    .next_column

    mov     rcx, [the_plan + plan.key_count]
    test    rax, rax
    jz      .done
    jrcxz   .done
.cut:
    cmp     room, wanted
    jge     .done
    lea     widest, [columns + grid.widths]
    mov     rcx, [the_plan + plan.key_count]
.next_key:
    lea     rsi, [columns + grid.widths + (rcx - 1) * 8]
    mov     rax, [rsi]
    cmp     rax, [widest]
    cmova   widest, rsi
    loop    .next_key
    cmp     qword [widest], NARROWEST_KEY
    jbe     .done
    dec     qword [widest]
    inc     room
    jmp     .cut
.done:
    mov     eax, SPARE_CELLS
    cmp     room, LEAST_CELLS
    cmovge  rax, room
    restore
    ret
endproc
