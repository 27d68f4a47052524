; The kernel of weblog.inc, for every tier.
;
; Only a few bytes of a line matter, so there is no index of all spaces and quotes. One pass
; finds the line ends. Then each line is probed where its parts must be. No line waits for
; the one before, so the processor overlaps several.
;
; A tier defines these macros, which may clobber rax and its own vectors:
;
;   repeat_byte NAME, BYTE                   name a vector, and fill it
;   mask_of MASK, WIDTH, ADDRESS, VECTOR     a bit for each of 32 or 64 bytes that is the vector's
;   mask_fitting MASK, WIDTH, ADDRESS, PATTERN    the same, for each that fits a pattern
;   lowest_bit MASK                          replace it by that bit's number, or by 64
;   list_ends                                append the addresses of each CR, LF and NUL of the
;                                            window at `start` to `entry`; clobbers rcx and rdx

%include "simd/weblog.inc"

HALF_WINDOW equ WEBLOG_WINDOW / 2

; Only the search for line ends reads new text. It asks for that of the next call.
FETCH_AHEAD equ 12 * KIB

; From the request's closing quote: "␣200␣512
OUTCOME_STATUS equ 2
OUTCOME_BYTES  equ 6
STATUS_SIZE    equ 3

extern weblog_outcome, weblog_no_bytes

%define STARTS(list) self + weblog.lists + (list) * text_list_size + text_list.starts + row * 8
%define SIZES(list)  self + weblog.lists + (list) * text_list_size + text_list.sizes + row * 4

; put LIST, START, END: list a text. START and END are addresses. Clobbers rax and rdx.
%macro put 3
    lea     rax, [%2]
    lea     rdx, [%3]
    sub     edx, eax
    mov     [STARTS(%1)], rax
    mov     [SIZES(%1)], edx
%endmacro

; advance_to CURSOR, LIMIT, VECTOR, WINDOWS: move on to the next such byte, or to a limit that
; is not behind. Texts have any length, so within so many windows no branch asks where they end.
; Clobbers rax, rcx and rdx.
%macro advance_to 4
%%further:
    %assign %%offset ((%4) - 1) * WEBLOG_WINDOW
    mask_of rcx, WEBLOG_WINDOW, %1 + %%offset, %3
    lowest_bit rcx
    %rep (%4) - 1
        %assign %%offset %%offset - WEBLOG_WINDOW
        add     ecx, WEBLOG_WINDOW
        mask_of rdx, WEBLOG_WINDOW, %1 + %%offset, %3
        lowest_bit rdx
        cmp     edx, WEBLOG_WINDOW
        cmovb   ecx, edx
    %endrep
    lea     rax, [%1 + (%4) * WEBLOG_WINDOW]
    add     %1, rcx
    cmp     %1, %2
    cmova   %1, %2
    cmp     %1, rax
    je      %%further
%endmacro

; take_space DESTINATION: take the lowest bit of `spaces`, and give its address. Clobbers rax.
%macro take_space 1
    tzcnt   %1, spaces
    add     %1, start
    lea     rax, [spaces - 1]
    and     spaces, rax
%endmacro

; weblog_kernel: the body, up to `restore`, which the tier's proc follows with weblog_rare.
%macro weblog_kernel 0
    alias   self,   rdi
    alias   start,  rsi     ; of the line
    alias   end,    r8
    alias   row,    r9
    alias   spaces, r10     ; a mask of those before the [
    alias   mark,   r11     ; the space before the [
    save    entry, entries_end, close, after, first, last

    mov     end, rsi
    mov     start, rdi
    mov     self, rdx
    repeat_byte all_spaces, ' '
    repeat_byte all_quotes, QUOTE
    repeat_byte all_brackets, '['
    repeat_byte all_commas, ','
    repeat_byte all_questions, '?'

    mov     first, start
    lea     entry, [self + weblog.ends]
    lea     entries_end, [entry + WEBLOG_LINES * 8]
.next_window:
    list_ends
    prefetcht1 [start + FETCH_AHEAD]
    add     start, WEBLOG_WINDOW
    cmp     entry, entries_end
    jae     .listed
    cmp     start, end
    jb      .next_window
    mov     entries_end, entry
.listed:
    lea     entry, [self + weblog.ends]
    add     entries_end, 8
.drop_entry:
    sub     entries_end, 8
    cmp     entries_end, entry
    je      .begin
    cmp     [entries_end - 8], end
    jae     .drop_entry
.begin:
    mov     start, first
    xor     row.d, row.d
    mov     [self + weblog.odd_count], row
    jmp     .check_end

.next_line:
    mov     end, [entry]
    cmp     byte [end], 0
    je      .done
    movsx   eax, byte [start]
    cmp     eax, ' '
    jle     .odd
    cmp     eax, [self + weblog.comment]
    je      .odd
    check_stamp
    check_outcome
    cmp     dword [self + weblog.wants], 0
    je      .has_parts
    test    byte [self + weblog.wants], WANTS_STAMP
    jz      .has_stamp
    list_stamp
.has_stamp:
    test    byte [self + weblog.wants], WANTS_FRONT
    jz      .has_front
    list_front
.has_front:
    test    byte [self + weblog.wants], WANTS_REQUEST
    jz      .has_request
    list_request
.has_request:
    test    byte [self + weblog.wants], WANTS_TAIL
    jz      .has_parts
    put     LIST_TAIL, after, end
.has_parts:
    mov     [STARTS(LIST_LINE)], start
    inc     row
.advance:
    lea     start, [end + 1]
    add     entry, 8
    cmp     word [end], CR | LF << 8
    jne     .check_end
    inc     start
    add     entry, 8
.check_end:
    cmp     entry, entries_end
    jb      .next_line
.done:
    mov     close, row
    test    byte [self + weblog.wants], WANTS_TAIL
    jz      .has_tails
    list_referers
    mov     row, close
    list_agents
.has_tails:
    mov     rax, close
    mov     rdx, start
    restore
%endmacro

; weblog_rare: what follows the ret.
%macro weblog_rare 0
.odd:
    mov     rax, [self + weblog.odd_count]
    mov     [self + weblog.odd + rax * 8], start
    inc     qword [self + weblog.odd_count]
    jmp     .advance
%endmacro

%include "simd/weblog/parts.inc"
