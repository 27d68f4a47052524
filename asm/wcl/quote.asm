; Quoting a file name as wc does, so that a shell would read it back.
;
; A name without special characters gets no quotes. One whose only special characters
; are apostrophes, spaces or colons gets double quotes if it has an apostrophe. Any
; other gets single quotes, which are closed and reopened around an apostrophe, and
; around the $'...' that spells an unprintable character:
;
;   plain   "it's"   'a b'   'it'\''s $5'   'two'$'\n''lines'

%include "include/macros.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "runtime/process.inc"
%include "runtime/text.inc"
%include "wcl/wcl.inc"

; The bits that say how a character must be quoted.
NEEDS_QUOTES  equ 1
NOT_IN_DOUBLE equ 2
APOSTROPHE    equ 4
UNPRINTABLE   equ 8

%define SPECIAL '!"$&()*;<=>?[\^`|'
%strlen SPECIAL_COUNT SPECIAL

DELETE          equ 0x7f
LAST_CONTROL    equ 0x9f
LINE_SEPARATOR  equ 0x2028  ; and the paragraph separator, which follows it
FIRST_BY_LETTER equ 7       ; \a
%define LETTERS "abtnvfr"
%strlen LETTER_COUNT LETTERS

; quote_if_needed: print a name, in quotes only if a shell would need them.
;   in:    rdi = output*; rsi = the name
;   out:   rdi is kept
proc quote_if_needed
    xor     edx, edx
    cmp     byte [rsi], 0
    jne     quote_name
    jmp     quote_always
endproc

; quote_always: print a name in quotes.
;   in:    rdi = output*; rsi = the name
;   out:   rdi is kept
proc quote_always
    mov     edx, NEEDS_QUOTES
    jmp     quote_name
endproc

; quote_name: print a name in the simplest quoting that suits all its characters.
;   in:    rdi = output*; rsi = the name; edx = NEEDS_QUOTES or 0
;   out:   rdi is kept
proc quote_name
    save    stream=rdi, name=rsi, cursor, needs=edx

    mov     cursor, name
    jmp     .check
.next_character:
    invoke  quote_classify, cursor, name
    or      needs.d, eax
    add     cursor, rdx
.check:
    cmp     byte [cursor], 0
    jne     .next_character

    mov     rdi, stream
    mov     rsi, name
    mov     eax, needs.d
    restore
    test    eax, NEEDS_QUOTES
    jz      output_string
    cmp     eax, NEEDS_QUOTES | APOSTROPHE
    jne     quote_singly
    pass    rdi, `"%s"`, rsi
    jmp     format_print
endproc

; quote_singly: print a name in single quotes.
;   in:    rdi = output*; rsi = the name
;   out:   rdi is kept
proc quote_singly
    save    stream=rdi, cursor=rsi, size, in_escapes

    xor     in_escapes.d, in_escapes.d
    mov     esi, "'"
    call    output_byte
    jmp     .check
.next_character:
    invoke  quote_classify, cursor, cursor
    mov     size, rdx
    mov     rdi, stream
    test    eax, UNPRINTABLE
    jnz     .escape
    test    eax, APOSTROPHE
    jnz     .apostrophe
    btr     in_escapes.d, 0
    jnc     .as_it_is
    invoke  output_string, rdi, "''"
.as_it_is:
    invoke  output_bytes, rdi, cursor, size
.advance:
    add     cursor, size
.check:
    cmp     byte [cursor], 0
    jne     .next_character
    mov     esi, "'"
    restore
    jmp     output_byte

.apostrophe:
    xor     in_escapes.d, in_escapes.d
    invoke  output_string, rdi, "'\''"
    jmp     .advance

.escape:
    bts     in_escapes.d, 0
    jc      .escape_byte
    invoke  output_string, rdi, "'$'"
.escape_byte:
    invoke  quote_escape, rdi, byte [cursor]
    jmp     .advance
endproc

; quote_escape: print a byte as a backslash and a letter, or three octal digits.
;   in:    rdi = output*; esi = the byte
;   out:   rdi is kept
proc quote_escape
    lea     eax, [rsi - FIRST_BY_LETTER]
    cmp     eax, LETTER_COUNT
    jae     .in_octal
    lea_string rdx, LETTERS
    movzx   edx, byte [rdx + rax]
    lea_string rsi, "\%c"
    jmp     format_print

.in_octal:
    mov     edx, esi
    shr     edx, 6
    mov     ecx, esi
    shr     ecx, 3
    and     ecx, 7
    mov     r8d, esi
    and     r8d, 7
    lea_string rsi, "\%u%u%u"
    jmp     format_print
endproc

; quote_classify: find how a character must be quoted.
;   in:    rdi = the character; rsi = the name that it is in
;   out:   eax = NEEDS_QUOTES and the other bits; rdx = its size, which is 1 if it is unprintable
proc quote_classify
    alias   character, rdx

    movzx   character.d, byte [rdi]
    cmp     character.d, DELETE
    jae     quote_classify_wide
    cmp     character.d, ' '
    jb      quote_classify_wide
    mov     eax, NEEDS_QUOTES
    je      .done
    cmp     character.d, ':'
    je      .done
    mov     eax, NEEDS_QUOTES | APOSTROPHE
    cmp     character.d, "'"
    je      .done
    cmp     character.d, '#'
    je      .special_first
    cmp     character.d, '~'
    je      .special_first
    cmp     character.d, '{'
    je      .special_alone
    cmp     character.d, '}'
    je      .special_alone

    lea_string rdi, SPECIAL
    invoke  text_find, rdi, SPECIAL_COUNT, rdx
    cmp     eax, SPECIAL_COUNT
    sbb     eax, eax
    and     eax, NEEDS_QUOTES | NOT_IN_DOUBLE
.done:
    mov     edx, 1
    ret

.special_alone:
    mov     eax, NOT_IN_DOUBLE
    cmp     byte [rdi + 1], 0
    jne     .done
.special_first:
    mov     eax, NOT_IN_DOUBLE
    cmp     rdi, rsi
    jne     .done
    mov     eax, NEEDS_QUOTES
    jmp     .done
endproc

; quote_classify_wide: as quote_classify, for all but printable ASCII.
;   in:    rdi = the character
;   out:   as quote_classify
proc quote_classify_wide
    save    rdi

    call    quote_is_utf8
    restore
    test    eax, eax
    jz      .unprintable

    ; The name's NUL ends any sequence, so its true size does not matter.
    invoke  text_decode, rdi, 4
    test    edx, edx
    jz      .unprintable
    cmp     eax, LAST_CONTROL
    jbe     .unprintable
    and     eax, ~1
    cmp     eax, LINE_SEPARATOR
    je      .unprintable
    xor     eax, eax
    ret

.unprintable:
    mov     eax, NEEDS_QUOTES | NOT_IN_DOUBLE | UNPRINTABLE
    mov     edx, 1
    ret
endproc

; quote_is_utf8: tell from the locale's name whether its encoding is UTF-8.
;   in:    nothing
;   out:   eax = 1 or 0
proc quote_is_utf8
    save    variable_name

    lea_string variable_name, "LC_ALL", 0, "LC_CTYPE", 0, "LANG", 0
.next_variable:
    invoke  text_length, variable_name
    test    rax, rax
    jz      .done
    lea     variable_name, [variable_name + rax + 1]
    call    process_getenv
    test    rax, rax
    jz      .next_variable
    cmp     byte [rax], 0
    je      .next_variable

    ; edx holds the last four bytes of the value, in lower case. For C.UTF-8 it holds
    ; "c", "c.", "c.u", "c.ut", and then ".utf".
    mov     rsi, rax
    xor     edx, edx
.next_letter:
    movzx   eax, byte [rsi]
    inc     rsi
    test    eax, eax
    jz      .done
    or      eax, 'a' - 'A'
    shrd    edx, eax, 8
    cmp     edx, ".utf"
    jne     .next_letter
    mov     eax, 1
.done:
    restore
    ret
endproc
