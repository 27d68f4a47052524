; The inner loop. One 64-bit draw makes a row: its high half picks the station,
; and its low half the value. Both are ready-made text, copied at a fixed width
; and cut to size by moving the cursor, so only a long name takes a branch.
; SSE2 keeps up with the kernel's write, so there is no AVX version.

%include "include/macros.inc"
%include "1brc-gen/random.inc"
%include "1brc-gen/rows.inc"
%include "1brc-gen/stations.inc"
%include "1brc-gen/values.inc"

variable rows_first_counter, 8

; copy_step TO, FROM: copy NAME_STEP bytes. Clobbers xmm0 and xmm1.
%macro copy_step 2
    movups  xmm0, [%2]
    movups  xmm1, [%2 + 16]
    movups  [%1], xmm0
    movups  [%1 + 16], xmm1
%endmacro

; rows_seed: choose the stream of rows. The seed is scrambled, so that similar
; seeds do not give similar counters.
;   in:    rdi = the seed
;   out:   nothing
proc rows_seed
    mov     rax, RANDOM_STEP
    add     rdi, rax
    mov     rsi, RANDOM_SALT
    random_scramble rdi, rsi
    mov     [rows_first_counter], rax
    ret
endproc

; rows_write: write consecutive rows.
;   in:    rdi = room for them and ROWS_PADDING; rsi = the first one's number;
;          rdx = how many, above 0
;   out:   rax = the end of the text
;   reads: up to NAME_STEP bytes past a name, which its list provides
proc rows_write
    alias   cursor,  rdi
    alias   counter, rsi
    alias   left,    r8
    alias   step,    r9
    alias   salt,    r10
    alias   size,    r11
    alias   column,  r11                ; once the size is used
    save    name, count, stations, names, columns, texts

    mov     left, rdx
    mov     step, RANDOM_STEP
    mov     salt, RANDOM_SALT
    imul    counter, step
    add     counter, [rows_first_counter]
    mov     stations, [station_list + list.bytes]
    mov     count, [station_list + list.used]
    shr     count, 3                    ; station_size
    mov     names, [station_texts + list.bytes]
    lea     columns, [value_columns]
    lea     texts, [value_texts + MAX_TENTHS * 8]

    align   32
.next_row:
    add     counter, step
    random_scramble counter, salt
    mov     edx, eax
    shr     rax, 32
    imul    rax, count
    shr     rax, 32
    mov     name.d, [stations + rax * station_size + station.text]
    movzx   size.d, word [stations + rax * station_size + station.size]
    movsx   rax, word [stations + rax * station_size + station.mean]
    copy_step cursor, names + name
    cmp     size.d, NAME_STEP
    ja      .long_name
.value:
    add     cursor, size

    ; Compare the draw's height with the column's. Setting the draw's low bits keeps
    ; the alias out of the comparison:
    ;
    ;   draw     height 700 | column 5      becomes   700 | 2047
    ;   column   height 700 | alias 9       not above the draw, so the outcome is 9
    mov     ecx, edx
    and     ecx, OUTCOMES - 1
    or      edx, OUTCOMES - 1
    mov     column.d, [columns + rcx * 4]
    cmp     edx, column.d
    cmovae  ecx, column.d
    and     ecx, OUTCOMES - 1
    add     rax, rcx
    mov     rax, [texts + rax * 8]
    mov     [cursor], rax
    shr     rax, TEXT_SIZE_SHIFT
    add     cursor, rax
    dec     left
    jnz     .next_row

    mov     rax, cursor
    restore
    ret

.long_name:
    add     cursor, NAME_STEP
    add     name, NAME_STEP
    sub     size.d, NAME_STEP
    copy_step cursor, names + name
    cmp     size.d, NAME_STEP
    ja      .long_name
    jmp     .value
endproc
