; Stations from a file of `name;mean` lines. A byte-order mark, CRLF, empty lines
; and comments are allowed. A comment starts with # and has no semicolon, so
; that a name may start with # too.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/io.inc"
%include "runtime/line.inc"
%include "runtime/number.inc"
%include "runtime/text.inc"
%include "1brc-gen/load.inc"
%include "1brc-gen/stations.inc"

%define BYTE_ORDER_MARK `\ufeff`

%defstr MAX_NAME_SIZE_TEXT MAX_NAME_SIZE

; How much of a bad line its message shows.
SHOWN_BYTES equ 60

; load_stations: add every station of a file.
;   in:    rdi = its path, or "-" for standard input
;   out:   nothing
;   fails: with a message and exit status 1
proc load_stations
    save    path=rdi, number, line, size
    frame   line_reader_size

    call    io_open_operand
    test    rax, rax
    js      .unreadable
    invoke  line_open, rsp, eax, LINE_BUFFER_SIZE, LF
    test    rax, rax
    js      .unreadable

    xor     number.d, number.d
.next_line:
    invoke  next_line, rsp
    test    rax, rax
    js      .unreadable
    jz      .end_of_file
    inc     number
    invoke  load_trim, rax, rdx
    mov     line, rdi
    mov     size, rsi
    call    load_line
    test    rax, rax
    jz      .next_line

    lea_string rdi, "%q:%u: %s: '%Q'"
    mov     rsi, path
    mov     rdx, number
    mov     rcx, rax
    mov     r8, line
    mov     r9d, SHOWN_BYTES
    cmp     size, r9
    cmovb   r9, size
    jmp     error_fatal

.end_of_file:
    cmp     qword [station_list + list.used], 0
    je      .empty
    invoke  line_close, rsp
    restore
    ret

.empty:
    pass    "%q: no stations; expected lines such as 'Oslo;5.7'", path
    jmp     error_fatal

.unreadable:
    pass    "%q: %e", path, rax
    jmp     error_fatal
endproc

; load_trim: drop a line's byte-order mark and its last CR, and end it with a NUL.
;   in:    rdi = a line from next_line; rsi = its size
;   out:   rdi, rsi = what is left
proc load_trim
    alias   line, rdx
    alias   limit, rcx

    mov     line, rdi
    lea     limit, [rdi + rsi]
    mov     byte [limit], 0
    invoke  text_pass_prefix, rdi, BYTE_ORDER_MARK
    cmovne  rdi, line
    mov     rsi, limit
    sub     rsi, rdi
    jz      .done
    cmp     byte [rdi + rsi - 1], CR
    jne     .done
    dec     rsi
    mov     byte [rdi + rsi], 0
.done:
    ret
endproc

; load_line: add the station of one line, if it has one.
;   in:    rdi = the line, with a NUL after it; rsi = its size
;   out:   rax = 0
;   fails: rax = a string that says why
proc load_line
    save    line=rdi, size=rsi, name_size

    invoke  text_find, rdi, rsi, CR
    cmp     rax, size
    lea_string rax, "a carriage return inside the line"
    jne     .done

    invoke  text_find, line, size, ';'
    mov     name_size, rax
    cmp     name_size, size
    je      .no_semicolon
    lea     rcx, [name_size - 1]
    cmp     rcx, MAX_NAME_SIZE
    lea_string rax, "a name must have 1 to ", MAX_NAME_SIZE_TEXT, " bytes"
    jae     .done

    invoke  load_mean, &[line + name_size + 1]
    lea     rcx, [line + size]
    cmp     rdx, rcx
    jne     .bad_mean
    invoke  stations_add, line, name_size, eax
.accept:
    xor     eax, eax
.done:
    restore
    ret

.no_semicolon:
    test    size, size
    jz      .accept
    cmp     byte [line], '#'
    je      .accept
    lea_string rax, "expected name;mean"
    jmp     .done

.bad_mean:
    lea_string rax, "the mean must be a number from -99.9 to 99.9"
    jmp     .done
endproc

; load_mean: read a number such as -3, 18.0 or 35.6897, rounded to tenths.
;   in:    rdi = string
;   out:   eax = tenths; rdx = the byte after the number
;   fails: rdx = 0 if there is no number, or it is out of range
proc load_mean
    cmp     byte [rdi], '-'
    jne     load_magnitude
    inc     rdi
    call    load_magnitude
    neg     eax
    ret
endproc

; load_magnitude: as load_mean, without a sign.
;   in:    rdi = string
;   out:   eax = tenths; rdx = the byte after the number
;   fails: rdx = 0
proc load_magnitude
    alias   tenths,   rax
    alias   cursor,   rdx
    alias   decimals, rsi

    call    number_read
    test    cursor, cursor
    jz      .failed
    cmp     rax, MAX_TENTHS / 10
    ja      .failed
    imul    tenths.d, eax, 10
    cmp     byte [cursor], '.'
    jne     .done

    lea     decimals, [cursor + 1]
.skip_digit:
    inc     cursor
    movzx   ecx, byte [cursor]
    sub     ecx, '0'
    cmp     ecx, 9
    jbe     .skip_digit
    cmp     cursor, decimals
    je      .done
    movzx   ecx, byte [decimals]
    lea     tenths.d, [tenths + rcx - '0']

    ; The second decimal decides the rounding.
    inc     decimals
    cmp     cursor, decimals
    je      .done
    cmp     byte [decimals], '5'
    sbb     tenths.d, -1
    cmp     tenths.d, MAX_TENTHS
    ja      .failed
.done:
    ret

.failed:
    xor     cursor.d, cursor.d
    ret
endproc
