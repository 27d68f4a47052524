; The characters of a text, and whether a class has them.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/pattern/program.inc"

LONGEST_SEQUENCE equ 4

constant character_words, 8
    dq      0x03ff_0000_0000_0000, 0x07ff_fffe_87ff_fffe, 0, 0 ; 0-9; A-Z, _ and a-z

; character_read: read one character.
;   in:    rdi = text; rsi = its end, which is later
;   out:   eax = the character; rdx = after it
proc character_read
    movzx   eax, byte [rdi]
    lea     rdx, [rdi + 1]
    test    al, al
    js      .wide
    ret

.wide:
    save    text=rdi
    sub     rsi, rdi
    call    text_decode
    test    edx, edx
    jnz     .done
    movzx   eax, byte [text]
    inc     edx
.done:
    mov     edx, edx
    add     rdx, text
    restore
    ret
endproc

; character_is_cut: tell whether a place lies within a character.
;   in:    rdi = matcher*; rsi = a place before the end of its text
;   out:   CF, set if so
proc character_is_cut
    save    self=rdi, place=rsi, lead=rsi
.previous_byte:
    cmp     byte [lead], -64            ; below it, as signed bytes, are those that continue one
    jge     .has_lead
    cmp     lead, [self + matcher.text]
    je      .done
    lea     rax, [lead + LONGEST_SEQUENCE - 1]
    dec     lead
    cmp     rax, place
    jne     .previous_byte
    jmp     .done
.has_lead:
    cmp     lead, place
    je      .done
    invoke  character_read, lead, [self + matcher.limit]
    cmp     place, rdx
.done:
    restore
    ret
endproc

; character_is_edge: tell whether just one side of a place has a character of \w.
;   in:    rdi = matcher*; rsi = the place
;   out:   eax = 1 or 0
proc character_is_edge
    lea     rdx, [character_words]
    xor     eax, eax
    cmp     rsi, [rdi + matcher.text]
    je      .after
    movzx   ecx, byte [rsi - 1]
    is_member rdx, ecx
    setc    al
.after:
    cmp     rsi, [rdi + matcher.limit]
    je      .done
    movzx   ecx, byte [rsi]
    is_member rdx, ecx
    adc     eax, 0
    and     eax, 1
.done:
    ret
endproc

; class_has: tell whether a character is a member of a class.
;   in:    rdi = class*; esi = the character
;   out:   CF, set if so
;   keeps: all but rax and r11
proc class_has
    cmp     esi, FIRST_WIDE
    jae     .wide
    is_member rdi + class.firsts, esi
    ret

.wide:
    mov     r11, [rdi + class.ranges]
    mov     eax, [rdi + class.is_negated]
    sub     r11, range_size
.next_range:
    add     r11, range_size
    cmp     r11, [rdi + class.ranges_end]
    je      .done
    cmp     esi, [r11 + range.first]
    jb      .next_range
    cmp     esi, [r11 + range.last]
    ja      .next_range
    not     eax
.done:
    shr     eax, 1
    ret
endproc

; class_extend: pass the members of a class, one character at a time.
;   in:    rdi = class*; rsi = text; rdx = its end; rcx = the most to pass
;   out:   rax = the first other character, or the end
proc class_extend
    save    self=rdi, cursor, limit=rdx, left=rcx
    mov     rdx, rsi
.next_character:
    mov     cursor, rdx
    cmp     cursor, limit
    je      .done
    dec     left
    js      .done
    invoke  character_read, cursor, limit
    invoke  class_has, self, eax
    jc      .next_character
.done:
    mov     rax, cursor
    restore
    ret
endproc
