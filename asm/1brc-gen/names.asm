; Invented place names, such as "Tomaburg" and "Gosan Venédor", of exact sizes.
;
; A name is one or more words. A word alternates consonants and vowels, which
; keeps it pronounceable, and a long one may take a place-like ending. A bitmap
; of hashes keeps the names distinct: one whose bit is taken is drawn again.
;
; The random counter always starts at 0, so a key set never depends on the seed.

%include "include/macros.inc"
%include "1brc-gen/names.inc"
%include "1brc-gen/random.inc"
%include "1brc-gen/stations.inc"

LONGEST_NAME  equ 255
SHORTEST_WORD equ 3
LONGEST_WORD  equ 12
ENDING_SIZE   equ 4

; One word in 5 starts with a vowel, and one vowel in 40 has an accent.
VOWEL_FIRST_ODDS equ 5
ACCENT_ODDS      equ 40
ACCENTED_SIZE    equ 2

; A mean is LEAST_MEAN plus two draws below MEAN_SPREAD: 18.0, give or take 8.
LEAST_MEAN  equ -20
MEAN_SPREAD equ 201

SEEN_BITS equ 20

; pool NAME, TEXT, SIZE: items of SIZE bytes to draw from. A repeated one is likelier.
%macro pool 3
%1: db      %2
%1.count equ ($ - %1) / %3
%endmacro

section .rodata
; Each pool leaves out some letters, so that random names do not spell slurs.
pool first_consonants, "bbddfggjkkllmmnrrssttvvwyz", 1
pool first_vowels,     "eeiou", 1
pool consonants,       "bddfhjlllmmnnnnrrrrsssvv", 1
pool vowels,           "aaaaeeeiiioou", 1
pool accented,         "áãäåéèíóöøúü", ACCENTED_SIZE
pool endings,          "burgdalefordgradholmmontportpurastadtownvalewick", ENDING_SIZE

variable names_counter, 8
variable names_seen,    (1 << SEEN_BITS) / 8

; names_invent: add the stations of a key set.
;   in:    rdi = band*; each must ask for far fewer names than its sizes allow, or drawing
;          a new one would not end
;   out:   nothing
proc names_invent
    save    current=rdi, left, size

.next_band:
    movzx   left.d, word [current + band.count]
.from_longest:
    movzx   size.d, byte [current + band.longest]
.next_name:
    invoke  names_add_station, size.d
    dec     left.d
    jz      .end_of_band
    dec     size.d
    cmp     size.b, [current + band.shortest]
    jae     .next_name
    jmp     .from_longest
.end_of_band:
    add     current, band_size
    cmp     word [current + band.count], 0
    jne     .next_band
    restore
    ret
endproc

; names_add_station: add a station with a new name and a random mean.
;   in:    edi = the name's size
;   out:   nothing
proc names_add_station
    save    size=edi
    frame   LONGEST_NAME + 1

.draw:
    invoke  names_write_name, rsp, size.d
    invoke  names_hash, rsp, size.d
    bts     [names_seen], eax
    jc      .draw

    invoke  names_draw, rdi, rsi, rdx, MEAN_SPREAD
    invoke  names_draw, rdi, eax
    lea     edx, [rsi + rax + LEAST_MEAN]
    invoke  stations_add, rsp, size.d, rdx
    restore
    ret
endproc

; names_write_name: fill a span with words and the spaces between them.
;   in:    rdi = the span; esi = its size, above 0
;   out:   nothing
proc names_write_name
    save    left=esi

.next_word:
    invoke  names_draw, rdi, rsi, rdx, LONGEST_WORD - SHORTEST_WORD + 1
    lea     esi, [rax + SHORTEST_WORD]
    lea     eax, [rsi + 1 + SHORTEST_WORD]
    cmp     eax, left.d
    ja      .last_word
    sub     left.d, esi
    call    names_write_word
    mov     byte [rdi], ' '
    inc     rdi
    dec     left.d
    jmp     .next_word
.last_word:
    mov     esi, left.d
    restore
    jmp     names_write_word
endproc

; names_write_word: write a word with a capital letter.
;   in:    rdi = where; esi = its size, above 0
;   out:   rdi = after it
proc names_write_word
    cmp     esi, SHORTEST_WORD + ENDING_SIZE
    jb      names_write_stem
    invoke  names_draw, rdi, rsi, rdx, endings.count * 2
    cmp     eax, endings.count
    jae     names_write_stem

    lea     rcx, [endings]
    mov     eax, [rcx + rax * ENDING_SIZE]
    sub     esi, ENDING_SIZE
    mov     [rdi + rsi], eax
    call    names_write_stem
    add     rdi, ENDING_SIZE
    ret
endproc

; names_write_stem: write consonants and vowels in turn, the first as a capital.
;   in:    rdi = where; esi = how many bytes, above 0
;   out:   rdi = after them
proc names_write_stem
    alias   cursor, rdi
    alias   first,  r8
    alias   limit,  r9

    mov     first, cursor
    lea     limit, [cursor + rsi]
    invoke  names_draw, rdi, rsi, rdx, VOWEL_FIRST_ODDS
    test    eax, eax
    jz      .vowel_first
    lea     rsi, [first_consonants]
    mov     ecx, first_consonants.count
.consonant:
    call    names_write_letter
    cmp     cursor, limit
    je      .done

    lea     rax, [cursor + ACCENTED_SIZE]
    cmp     rax, limit
    ja      .plain_vowel
    invoke  names_draw, rdi, rsi, rdx, accented.count * ACCENT_ODDS
    cmp     eax, accented.count
    jb      .accented_vowel
.plain_vowel:
    lea     rsi, [vowels]
    mov     ecx, vowels.count
.vowel:
    call    names_write_letter
.after_vowel:
    lea     rsi, [consonants]
    mov     ecx, consonants.count
    cmp     cursor, limit
    jne     .consonant
.done:
    and     byte [first], ~LOWER_CASE_BIT
    ret

.vowel_first:
    lea     rsi, [first_vowels]
    mov     ecx, first_vowels.count
    jmp     .vowel

.accented_vowel:
    lea     rsi, [accented]
    movzx   eax, word [rsi + rax * ACCENTED_SIZE]
    mov     [cursor], ax
    add     cursor, ACCENTED_SIZE
    jmp     .after_vowel
endproc

; names_write_letter: write one byte, drawn from a pool.
;   in:    rdi = where; rsi = the pool; ecx = its size
;   out:   rdi = after it; r8 and r9 are kept
proc names_write_letter
    call    names_draw
    movzx   eax, byte [rsi + rax]
    mov     [rdi], al
    inc     rdi
    ret
endproc

; names_hash: hash a name.
;   in:    rdi = the name; esi = its size, above 0
;   out:   eax = SEEN_BITS bits
proc names_hash
    mov     rdx, RANDOM_STEP
    xor     eax, eax
.next_byte:
    xor     al, [rdi + rsi - 1]
    imul    rax, rdx
    dec     esi
    jnz     .next_byte
    shr     rax, 64 - SEEN_BITS
    ret
endproc

; names_draw: draw a number.
;   in:    ecx = a bound, above 0
;   out:   eax = a number below it; clobbers only rdx, r10 and r11
proc names_draw
    alias   counter, r10
    alias   salt,    r11

    mov     counter, RANDOM_STEP
    add     counter, [names_counter]
    mov     [names_counter], counter
    mov     salt, RANDOM_SALT
    random_scramble counter, salt
    mul     ecx
    mov     eax, edx
    ret
endproc
