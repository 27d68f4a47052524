; The layout of the file at hand, as tables that the parsers look things up in.

%include "include/macros.inc"
%include "simd/search.inc"
%include "1brc/parse/layout.inc"

BYTE_VALUES equ 256

variable layout_needles, needles_size, CACHE_LINE
variable layout_name, 8
variable layout_first_line, 8
variable layout_delimiter, 8
variable layout_fields, 8
variable layout_width, 8
variable layout_challenge, 1, 1
variable layout_one_line, 1, 1
variable layout_classes, BYTE_VALUES
variable layout_columns, SLOT_COUNT * 8
variable layout_picks, (SLOT_COUNT + 1) * pick_size

; layout_set: begin a layout, with no column picked.
;   in: edi = a byte, DELIMITER_NONE or DELIMITER_BLANKS; esi = 1 for the challenge's dialect
proc layout_set
    alias   delimiter, rdx
    alias   classes,   r8

    mov     delimiter.d, edi
    mov     [layout_delimiter], delimiter
    mov     [layout_challenge], sil
    mov     byte [layout_one_line], 0
    mov     dword [layout_picks + pick.column], PICKS_END

    lea     rdi, [layout_needles]
    mov     eax, delimiter.d
    mov     ecx, needles_size
    rep stosb
    lea     classes, [layout_classes]
    mov     rdi, classes
    xor     eax, eax
    mov     ecx, BYTE_VALUES
    rep stosb

    mov     byte [classes + ' '], CLASS_BLANK
    mov     byte [classes + TAB], CLASS_BLANK
    movzx   eax, delimiter.b
    mov     byte [classes + rax], CLASS_DELIMITER
    mov     byte [classes + LF], CLASS_LINE_END
    mov     byte [classes + CR], CLASS_LINE_END
    test    esi, esi
    jnz     .done
    mov     byte [classes + QUOTE], CLASS_QUOTE
    cmp     delimiter.d, DELIMITER_BLANKS
    je      .blanks
.done:
    ret

.blanks:
    mov     byte [classes + ' '], CLASS_BLANK | CLASS_DELIMITER
    mov     byte [classes + TAB], CLASS_BLANK | CLASS_DELIMITER
    lea     rdi, [layout_needles + needles.second]
    mov     eax, TAB
    mov     ecx, needles_size - needles.second
    rep stosb
    ret
endproc

; layout_pick: have one column of every row kept in a slot.
;   in: edi = slot, esi = column from 0, below PICKS_END
proc layout_pick
    alias   place,   rdx
    alias   carried, rdi

    mov     edi, edi
    mov     esi, esi
    lea     rax, [layout_columns]
    mov     [rax + rdi * 8], rsi

    ; An insertion sort, in which the end mark is the highest column.
    shl     carried, pick.slot * 8
    or      carried, rsi
    lea     place, [layout_picks]
.next_pick:
    mov     rax, [place]
    cmp     eax, carried.d
    jb      .stays
    mov     [place], carried
    mov     carried, rax
.stays:
    add     place, pick_size
    cmp     carried.d, PICKS_END
    jne     .next_pick
    mov     [place], carried
    ret
endproc
