; The header: telling one that nobody stated from a first row of data, and
; keeping its titles. A wrong guess would lose a row, so a value that may be a
; damaged number is left to fail as one.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "1brc/detect/lookahead.inc"
%include "1brc/plan/name.inc"
%include "1brc/parse/number.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/parse/key.inc"
%include "1brc/detect/detect.inc"
%include "1brc/parse/split.inc"
%include "1brc/table/summary.inc"

; The digits of East Asian text, U+FF10 to U+FF19, differ in their last byte.
WIDE_ZERO equ `\uff10`

%define INFINITY "infinity"
%strlen INFINITY_SIZE INFINITY
INF_SIZE equ 3

; The titles of the first header, which the summary points to.
variable header_titles, key_buffer_size

; header_is_infinity: tell whether a text is inf or infinity.
;   in:  rdi = start, rsi = end
;   out: eax = 1 or 0
proc header_is_infinity
    sub     rsi, rdi
    lea_string rdx, INFINITY
    mov     ecx, INFINITY_SIZE
    cmp     rsi, INF_SIZE
    cmove   ecx, esi
    jmp     name_matches
endproc

; header_is_word: tell a column's name from a damaged number. A word starts with
; a letter or an underscore, or else has a letter, no digit and no sign.
;   in:    rdi = start, rsi = end of a text that is not all blanks
;   out:   eax = 1 or 0
;   reads: 3 bytes past the end
proc header_is_word
    movzx   ecx, byte [rdi]
    cmp     ecx, '-'
    je      .no
    cmp     ecx, '+'
    je      .no
    mov     eax, 1
    cmp     ecx, '_'
    je      .done
    or      ecx, LOWER_CASE
    sub     ecx, 'a'
    cmp     ecx, 'z' - 'a'
    jbe     .done

    xor     eax, eax
.next_byte:
    movsx   ecx, byte [rdi]
    lea     edx, [rcx - '0']
    cmp     edx, 9
    jbe     .no
    mov     edx, [rdi]
    sub     edx, WIDE_ZERO
    shl     edx, 8
    rol     edx, 8
    cmp     edx, 9
    jbe     .maybe_wide_digit
.no_digit:
    ; Every byte beyond ASCII counts as a letter.
    or      ecx, LOWER_CASE
    js      .letter
    sub     ecx, 'a'
    cmp     ecx, 'z' - 'a'
    ja      .advance
.letter:
    mov     eax, 1
.advance:
    inc     rdi
    cmp     rdi, rsi
    jb      .next_byte
.done:
    ret

.maybe_wide_digit:
    lea     rdx, [rdi + 2]
    cmp     rdx, rsi
    jae     .no_digit
.no:
    xor     eax, eax
    ret
endproc

; header_recognise: decide whether the first row is a header, and give notice
; if nobody said so.
;   in:  rdi = lookahead*
;   out: eax = 1 or 0
proc header_recognise
    alias   text,  rbx
    alias   limit, rbp
    alias   file,  r12
    save    text, limit, file

    mov     file, rdi
    movzx   eax, byte [the_plan + plan.header]
    test    eax, eax
    jnz     .done
    mov     text, [file + lookahead.first + row.slots + SLOT_VALUE * field_size + field.start]
    mov     limit, [file + lookahead.first + row.slots + SLOT_VALUE * field_size + field.end]
    mov     rdi, text
    mov     rsi, limit
    mov     rdx, file
    call    number_parse
    xor     eax, eax
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    jne     .done
    mov     rdi, text
    mov     rsi, limit
    sub     rsi, rdi
    call    name_trim
    mov     text, rax
    lea     limit, [rax + rdx]
    mov     rdi, text
    mov     rsi, limit
    call    header_is_infinity
    xor     eax, 1
    jz      .done
    mov     rdi, text
    mov     rsi, limit
    call    header_is_word
    test    eax, eax
    jz      .done

    call    error_begin
    lea_string rsi, "%q: taking line %u as a header, since its value is "
    mov     rdx, [file + layout.name]
    mov     rcx, [file + layout.first_line]
    call    format_print
    mov     rsi, text
    mov     rdx, limit
    sub     rdx, text
    call    bad_row_excerpt
    lea_string rsi, " (-H says so without this notice)"
    call    output_string
    call    error_end
    mov     eax, 1
.done:
    restore
    ret
endproc

; header_take: pass the header, and keep its key titles if they are the first.
;   in: rdi = lookahead*, rsi = summary*
proc header_take
    alias   result, rbx
    alias   file,   rbp
    save    result, file

    mov     file, rdi
    mov     result, rsi
    cmp     qword [result + summary.titles], 0
    jne     .pass
    mov     rdx, [the_plan + plan.key_count]
    test    rdx, rdx
    jz      .pass
    lea     rdi, [header_titles]
    lea     rsi, [file + lookahead.first + row.slots + SLOT_KEYS * field_size]
    call    key_build
    mov     [result + summary.titles], rax
    mov     [result + summary.titles_size], rdx
.pass:
    mov     rdi, file
    restore
    jmp     lookahead_pass_row
endproc
