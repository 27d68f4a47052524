; The loop that the kernels of select_marks share. It takes a window of 64 bytes at a time,
; as masks with a bit for each byte. pdep deals the next bits of a pattern out to the
; window's separators, one each:
;
;   bytes         b , c , d LF e , f
;   separators    . 1 . 1 . 1  . 1 .
;   ends, dealt   . 0 . 0 . 1  . 0 .      must be the mask of the line ends
;   wanted, dealt . 1 . 1 . 1  . 0 .      the marks
;
; So two instructions check the width of every row. A stop counts as a line end that is no
; separator, and so fails the same check.
;
; From a load to the last mark is a chain of some 40 cycles. Instructions that wait so long
; fill the processor's queues, so each turn of the loop works on three windows, and starts
; only what the turn before has made ready:
;
;   window w        check its masks, and choose its marks
;   window w + 1    move its masks from the vector unit to general registers
;   window w + 2    load it, and compare
;   window w        record its marks
;
; A tier supplies these macros, which may clobber rax:
;
;   load_window AHEAD       load the window so many after `cursor`
;   mark CLASS, VECTOR      note those of its bytes that equal the vector's
;   mark_set CLASS, VECTOR  note those that are in a set
;   mask_of MASK, CLASS     move what was noted to a register
;   record DONE, CROWDED    append the bits of `marks` at `list`, and go on at DONE, which
;                           follows; or at CROWDED if some are left. May clobber rcx
;   record_rest DONE        append those, and jump to DONE
;
; It also names four vectors: the sets `parting` and `ending`, all_lf and all_quotes.

%ifndef SELECT_LOOP_INC
%define SELECT_LOOP_INC

%include "simd/select.inc"

EVERY_SECOND equ 0xaaaaaaaaaaaaaaaa

; The classes of bytes. Under SELECT_CRLF the check itself asks for the LFs, since no register
; is left to hold them for a turn.
%define SEPARATORS 1
%define ENDS       2
%define QUOTES     3
%define LFS        4

struc select_frame
    .start:     resq 1
    .limit:     resq 1
    .record:    resq 1          ; for `record`
    .overflows: resq 1
endstruc

; select_begin: name the registers, and set them up for the first window.
%macro select_begin 0
    alias   cursor, rdi
    alias   marks, rsi
    alias   self, rdx
    alias   phase, r8                   ; one of selection.phases: that of the separators so far
    alias   list, r9
    alias   separators, r10
    alias   ends, r11
    alias   quotes, rbx
    alias   inside, rbp                 ; between windows, all ones if the last byte was
    alias   ahead, rbp                  ; where quotes do not count
    ; Whether the last byte of the window before was:
    alias   was_end, r12
    alias   was_closing, r13            ; a closing quote
    alias   was_parted, r14             ; a separator, or the LF of one
    save    quotes, inside, was_end, was_closing, was_parted, r15
    frame   select_frame_size

    mov     [rsp + select_frame.start], cursor
    add     rsi, cursor
    mov     [rsp + select_frame.limit], rsi
    lea     list, [self + selection.marks]
    mov     phase, self
    xor     inside.d, inside.d
    xor     was_end.d, was_end.d
    xor     was_closing.d, was_closing.d
    mov     was_parted.d, 1
%endmacro

; compare_window AHEAD, RULES: note the classes of the window so many after `cursor`.
%macro compare_window 2
    load_window %1
    mark_set SEPARATORS, parting
    mark_set ENDS, ending
    %if     %2 & SELECT_QUOTES
        mark    QUOTES, all_quotes
    %endif
%endmacro

; take_masks RULES: move them to their registers.
%macro take_masks 1
    %if     %1 & SELECT_QUOTES
        mask_of quotes, QUOTES
    %endif
    mask_of separators, SEPARATORS
    mask_of ends, ENDS
%endmacro

; after RESULT, MASK, CARRY: mark the bytes after those of MASK. CARRY brings the last bit
; of the window before, and takes that of this one.
%macro after 3
    lea     %1, [%3 + %2 * 2]
    mov     %3, %2
    shr     %3, 63
%endmacro

; select_loop RULES: the loop for one set of rules.
%macro select_loop 1
.begin_%1:
    %if     !(%1 & SELECT_QUOTES)
        mov     ahead, [self + selection.ahead]
    %endif
    compare_window 0, %1
    take_masks %1
    compare_window 1, %1
align 32
.rules_%1:
    %if     %1 & SELECT_QUOTES
        prefetcht0 [cursor + SELECT_NEAR]
    %else
        prefetcht0 [cursor + ahead]
    %endif

    ; rcx gathers the bytes that break the rules.
    %if     %1 & SELECT_QUOTES
        ; Subtracting each odd quote's bit from the next one's sets the bits between them.
        mov     rax, EVERY_SECOND
        pdep    rax, rax, quotes
        add     rax, rax
        sub     rax, quotes
        xor     inside, rax
        andn    separators, inside, separators
        andn    rcx, inside, quotes     ; those that close
        sar     inside, 63
        xor     quotes, rcx
        after   rax, rcx, was_closing
        andn    rcx, separators, rax    ; more of a field after its closing quote
        %if %1 & SELECT_CRLF
            lea     rax, [was_end + ends * 2]
            or      rax, separators
            xchg    rax, was_parted
            lea     rax, [rax + was_parted * 2]
            shr     was_parted, 63
        %else
            after   rax, separators, was_parted
        %endif
        andn    rax, rax, quotes        ; an opening quote within a field
        or      rcx, rax
    %endif
    %if     %1 & SELECT_CRLF
        load_window 0
        mark    LFS, all_lf
        mask_of quotes, LFS
        after   rax, ends, was_end
        xor     quotes, rax
        %if %1 & SELECT_QUOTES
            or      rcx, quotes
        %else
            mov     rcx, quotes
        %endif
    %endif
    mov     rax, [phase + selection.ends]
    pdep    rax, rax, separators
    xor     ends, rax
    %if     %1
        or      ends, rcx
    %endif
    jnz     %%stop

%%record:
    mov     rax, [phase + selection.wanted]
    popcnt  rcx, separators
    pdep    marks, rax, separators
    mov     phase, [phase + selection.phases + rcx * 8]
    take_masks %1
    compare_window 2, %1
    record  .recorded_%1, %%crowded
.recorded_%1:
    add     cursor, SELECT_WINDOW
    cmp     cursor, [rsp + select_frame.limit]
    jb      .rules_%1
    jmp     .done

    ; This window is the last.
%%stop:
    tzcnt   rcx, ends
    add     rcx, cursor
    cmp     rcx, [rsp + select_frame.limit]
    jae     %%record
    mov     [rsp + select_frame.limit], rcx
    jmp     %%record
%%crowded:
    record_rest .recorded_%1
%endmacro

; select_loops: run the loop that the rules call for, and go on at .done with the results
; in `list` and select_frame.limit.
%macro select_loops 0
    mov     eax, [self + selection.rules]
    offset_at rax, .loops, rax
    jmp     rax
    select_loop 0
    select_loop 1
    select_loop 2
    select_loop 3

section .rodata
.loops:
    offsets .begin_0, .begin_1, .begin_2, .begin_3
section .text
.done:
%endmacro

; select_end: return.
%macro select_end 0
    lea     rax, [list - selection.marks]
    sub     rax, self
    shr     rax, 1
    mov     rdx, [rsp + select_frame.limit]
    sub     rdx, [rsp + select_frame.start]
    vzeroupper
    restore
    ret
%endmacro

%endif
