; NA is a missing value, but among two-letter codes it is Namibia or North America. Only all
; rows together tell which. So it is taken as missing, and also counted by itself, and the
; result turns it into a text if the column has proved to hold codes.

%include "include/macros.inc"
%include "1brc/value/number.inc"
%include "1brc/steps/block.inc"

CODE_SIZE equ 2

define_step codes

; codes_is_one: tell whether a text is two capitals.
;   in:    rdi = the text; rsi = its size
;   out:   rax = 1 or 0; only rcx changes besides
proc codes_is_one
    xor     eax, eax
    cmp     rsi, CODE_SIZE
    jne     .done
    movzx   ecx, word [rdi]
    sub     cl, 'A'
    sub     ch, 'A'
    cmp     cl, 'Z' - 'A'
    ja      .done
    cmp     ch, 'Z' - 'A'
    setbe   al
.done:
    ret
endproc

; codes_is_na: tell whether a cell that a test orders is NA as a code. A test cannot wait for
; all rows, so the file's first values tell.
;   in:    rdi = worker*; rsi = a column of texts; rdx = the row
;   out:   the zero flag, set if so
proc codes_is_na
    alias   self, rdi
    cmp     rsi, [the_plan + plan.pick_count]
    jae     .no
    mov     rax, [self + worker.layout]
    cmp     byte [rax + layout.has_codes + rsi], 1
    jne     .done
    cmp     byte [rax + notation.names_na], 0
    jne     .done
    cells_of rax, rsi
    text_of rcx, rax, rax, rdx
    cmp     eax, CODE_SIZE
    jne     .done
    cmp     word [rcx], "NA"
.done:
    ret

.no:
    or      eax, 1
    ret
endproc

; codes_run: see whether a column's texts are codes, until one is none.
;   in:    as a step
proc codes_run
    save    self=rdi, number, column, index, seen
    mov     number, [rsi + step.input]
    has_seen number, SEEN_WORD
    jnz     .done
    cells_of column, number
    mov     index, [self + worker.rows]
    xor     seen.d, seen.d
.next_row:
    mov     rdi, [column + CELL_STARTS + (index - 1) * 8]
    mov     esi, [column + CELL_SIZES + (index - 1) * 4]
    call    codes_is_one
    test    eax, eax
    jz      .no_code
    cmp     word [rdi], "NA"
    je      .advance
    mov     seen.d, SEEN_CODE
.advance:
    dec     index
    jnz     .next_row
.note:
    has_seen number, seen.b
    jnz     .done
    see     number, seen.b
.done:
    restore
    ret

.no_code:
    invoke  number_is_missing, rdi, &[rdi + rsi], [self + worker.layout]
    test    eax, eax
    jnz     .advance
    mov     seen.d, SEEN_WORD
    jmp     .note
endproc

; codes_count: count the cells of a subject that are NA, unless an option calls that missing.
;   in:    rdi = worker*, with its rows' entries; rsi = the subject; rdx = its cells* of texts
;   keeps: r8 to r11
proc codes_count
    alias   column, rdx
    alias   index,  rcx
    alias   offset, rsi
    mov     rax, [rdi + worker.layout]
    cmp     byte [rax + notation.names_na], 0
    jne     .done

    ; A subject that is in small letters has the code in those.
    imul    rax, offset, term_size
    lea     rcx, [the_plan + plan.subjects]
    cmp     qword [rcx + rax + term.step], STEP_LOWER
    mov     eax, "NA"
    mov     ecx, "na"
    cmove   eax, ecx
    save    code=eax
    imul    offset, SUBJECT_STATES * 4
    add     offset, [rdi + worker.groups + map.shape]
    movsxd  offset, dword [offset + shape.offsets + AGGREGATE_NA * 4]
    mov     index, [rdi + worker.rows]
.next_row:
    dec     index
    js      .counted
    mov     rax, [column + CELL_STARTS + index * 8]
    cmp     [rax], code.w
    jne     .next_row
    cmp     dword [column + CELL_SIZES + index * 4], CODE_SIZE
    jne     .next_row
    mov     rax, [rdi + worker.keys + key_batch.entries + index * 8]
    inc     qword [rax + offset]
    jmp     .next_row
.counted:
    restore
.done:
    ret
endproc
