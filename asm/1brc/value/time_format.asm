; Reading a format, writing a time in it, and ranking what was written.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/value/time_format.inc"

WEEK_DAYS     equ 7
EPOCH_WEEKDAY equ 3                     ; 1970-01-01 was so many days after a Monday
NAME_SIZE     equ 3

; In place of a GRAIN: the day of the week, from 1 for Monday.
FIELD_WEEKDAY equ GRAIN_SECOND + 1

; A row for each letter of PLACED.
struc directive
    .period: resd 1                     ; as in a time_format
    .kind:   resb 1
    .field:  resb 1
    .width:  resb 1                     ; NAME_SIZE for a name
    .names:  resb 1                     ; the offset of the first in time_names
endstruc

%macro list_directive 4-5 0
    dd      %1
    db      %2, %3, %4, %5
%endmacro

section .rodata
align 8, db 0
time_directives:
    list_directive DAY, TIME_DATED, GRAIN_YEAR, 4
    list_directive DAY, TIME_YEARLESS, GRAIN_MONTH, 2
    list_directive DAY, TIME_YEARLESS, GRAIN_MONTH, NAME_SIZE
    list_directive DAY, TIME_YEARLESS, GRAIN_DAY, 2
    list_directive DAY, TIME_DATED, FIELD_WEEKDAY, 1
    list_directive DAY, TIME_DATED, FIELD_WEEKDAY, NAME_SIZE, MONTHS * NAME_SIZE
    list_directive HOUR, TIME_OF_DAY, GRAIN_HOUR, 2
    list_directive MINUTE, TIME_OF_DAY, GRAIN_MINUTE, 2
    list_directive 1, TIME_OF_DAY, GRAIN_SECOND, 2
time_letters: db PLACED
time_names:   db "JanFebMarAprMayJunJulAugSepOctNovDec", "MonTueWedThuFriSatSun"
NAMES_SIZE equ $ - time_names
    db      0

; These end a format, or belong to a test or an expression around it.
time_stops: db "<>=~{}*"
STOPS equ $ - time_stops

; time_directive: find a directive by its letter.
;   in:    dl = the letter
;   out:   rax = its index, or PLACES if there is none; rcx = directive*
proc time_directive
    invoke  text_find, &[time_letters], PLACES, dl
    lea     rcx, [time_directives]
    lea     rcx, [rcx + rax * directive_size]
    ret
endproc

; time_format_read: read a format, which starts with a directive.
;   in:    rdi = time_format*; rsi, rdx = the start and the end of the text;
;          rcx = 4 * FORMAT_ROOM bytes, for .text
;   out:   eax = 1, or 0 if it is none or would write too much
proc time_format_read
    save    self=rdi, cursor=rsi, limit=rdx, target=rcx, width
    mov     [self + time_format.text], target
    mov     qword [self + time_format.places], 0
    mov     qword [self + time_format.period], DAY
    mov     qword [self + time_format.kind], TIME_OF_DAY
    lea     rax, [cursor + FORMAT_ROOM]
    cmp     limit, rax
    ja      .other
    cmp     cursor, limit
    je      .other
    cmp     byte [cursor], '%'
    jne     .other

    ; First the text is copied, with each %F written out.
.next_byte:
    invoke  text_find, &[time_stops], STOPS, byte [cursor]
    cmp     eax, STOPS
    jne     .other
    movzx   eax, word [cursor]
    mov     [target], ax
    inc     cursor
    inc     target
    cmp     al, '%'
    jne     .copied
    inc     cursor
    inc     target
    cmp     ah, 'F'
    jne     .copied
    mov     rax, "%Y-%m-%d"
    mov     [target - 2], rax
    add     target, 8 - 2
.copied:
    cmp     cursor, limit
    jb      .next_byte
    ja      .other

    mov     limit, target
    mov     cursor, [self + time_format.text]
    sub     target, cursor
    mov     [self + time_format.size], target
    xor     width.d, width.d
.next_piece:
    inc     width
    inc     cursor
    cmp     byte [cursor - 1], '%'
    jne     .measured
    inc     cursor
    mov     dl, [cursor - 1]
    cmp     dl, '%'
    je      .measured
    call    time_directive
    cmp     eax, PLACES
    je      .other
    invoke  time_format_add, self, rax, width, rcx
    lea     width, [width + rax - 1]
.measured:
    cmp     width, FORMAT_ROOM
    ja      .other
    cmp     cursor, limit
    jb      .next_piece
    xor     eax, eax
    cmp     [self + time_format.places], rax
    setne   al
    restore
    ret

.other:
    xor     eax, eax
    restore
    ret
endproc

; time_format_add: note a directive in a format.
;   in:    rdi = time_format*; rsi = its index; rdx = its offset from 1; rcx = directive*
;   out:   rax = its width
proc time_format_add
    alias   found, r8
    mov     found, rcx
    imul    ecx, esi, PLACE_BITS
    mov     eax, (1 << PLACE_BITS) - 1
    shl     rax, cl
    shl     rdx, cl
    test    [rdi + time_format.places], rax
    jnz     .has_place
    or      [rdi + time_format.places], rdx
.has_place:
    mov     eax, [found + directive.period]
    cmp     rax, [rdi + time_format.period]
    cmova   rax, [rdi + time_format.period]
    mov     [rdi + time_format.period], rax
    movzx   eax, byte [found + directive.kind]
    cmp     rax, [rdi + time_format.kind]
    cmova   rax, [rdi + time_format.kind]
    mov     [rdi + time_format.kind], rax
    movzx   eax, byte [found + directive.width]
    ret
endproc

; time_format_write: write a time in a format.
;   in:    rdi = FORMAT_ROOM bytes; rsi = moment*, with .seconds in the years 0 to 9999; its
;          .fields and .ends change; rdx = time_format*
;   out:   rax = the end of the text
proc time_format_write
    save    target=rdi, time=rsi, cursor, limit
    mov     cursor, [rdx + time_format.text]
    mov     limit, [rdx + time_format.size]
    add     limit, cursor
    call    time_split
    mov     rax, (EPOCH_WEEKDAY + WEEK_DAYS * 1_000_000) * DAY  ; before the year 0
    add     rax, [time + moment.seconds]
    xor     edx, edx
    mov     ecx, WEEK_DAYS * DAY
    div     rcx
    mov     eax, edx
    xor     edx, edx
    mov     ecx, DAY
    div     ecx
    inc     eax
    mov     [time + moment.fields + FIELD_WEEKDAY * 4], eax

.next_piece:
    mov     dl, [cursor]
    inc     cursor
    cmp     dl, '%'
    jne     .plain
    mov     dl, [cursor]
    inc     cursor
    cmp     dl, '%'
    je      .plain
    call    time_directive
    movzx   eax, byte [rcx + directive.field]
    mov     eax, [time + moment.fields + rax * 4]
    movzx   edx, byte [rcx + directive.names]
    movzx   ecx, byte [rcx + directive.width]
    mov     rdi, target
    add     target, rcx
    cmp     ecx, NAME_SIZE
    je      .name
    call    time_write_digits
    jmp     .written
.name:
    lea     rsi, [time_names - NAME_SIZE]
    add     rsi, rdx
    lea     eax, [rax * NAME_SIZE]
    add     rsi, rax
    mov     ax, [rsi]
    mov     [rdi], ax
    mov     dl, [rsi + 2]
    dec     target
.plain:
    mov     [target], dl
    inc     target
.written:
    cmp     cursor, limit
    jb      .next_piece
    mov     rax, target
    restore
    ret
endproc

; time_format_rank: rank a text that a format has written. Any other text gets some word too.
;   in:    rdi = the text; rsi = its size; rdx = time_format.places
;   out:   rax = the word: the fields in the order of PLACED, as the digits of one number
;   reads: a byte past the text
proc time_format_rank
    alias   text,    rdi
    alias   size,    rsi
    alias   places,  rdx
    alias   current, r8                 ; directive*
    alias   cursor,  r9
    alias   left,    rcx
    xor     eax, eax
    lea     current, [time_directives - directive_size]
.next_field:
    test    places, places
    jz      .done
    add     current, directive_size
    mov     cursor.d, places.d
    shr     places, PLACE_BITS
    and     cursor.d, (1 << PLACE_BITS) - 1
    jz      .next_field
    movzx   left.d, byte [current + directive.width]
    lea     r10, [cursor + left - 1]
    cmp     r10, size
    ja      .done
    lea     cursor, [text + cursor - 1]
    cmp     left.d, NAME_SIZE
    je      .name
.next_digit:
    movzx   r10d, byte [cursor]
    inc     cursor
    and     r10d, 0xf
    imul    rax, 10
    add     rax, r10
    loop    .next_digit
    jmp     .next_field
.done:
    ret

.name:
    imul    rax, NAMES_SIZE / NAME_SIZE
    lea     r11, [time_names]
    xor     ecx, ecx
.next_name:
    mov     r10d, [r11 + rcx]
    xor     r10d, [cursor]
    shl     r10d, 8
    jz      .next_field
    inc     rax
    add     ecx, NAME_SIZE
    cmp     ecx, NAMES_SIZE
    jb      .next_name
    jmp     .next_field
endproc
