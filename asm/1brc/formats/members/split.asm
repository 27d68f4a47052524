; The general splitter for rows of members, which defines what each means. The format's grammar
; walks over the line, and each pick takes the last value that has its path.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "input/input.inc"
%include "1brc/value/problem.inc"
%include "1brc/row/layout.inc"
%include "1brc/formats/members/members.inc"

ROUTE_SIZE equ PATH_ROOM / 8

struc picking
    .walk:   resb walk_size
    .row:    resq 1
    .routes: resb MAX_PICKS * ROUTE_SIZE    ; the walk.route by which each pick was filled
endstruc

variable members_found, MAX_PICKS, CACHE_LINE

; The splitter leaves its reason in row.fields.
constant members_misfit
    db      "%s", 0

constant members_nuls, 16
    times needles_size db 0

; members_find_line: find a row's text. NULs end one as a line end does, since cutting a log
; short leaves them in front of the next.
;   in:    as format.split
;   out:   eax = a PROBLEM or 0; row.width = 1 if the row is neither blank nor a comment
proc members_find_line
    save    limit=rsi, found=rdx, layout=rcx
    call    row_pass_nuls
    invoke  row_pass_marks, rax, limit
    mov     [found + row.start], rdi
    xor     eax, eax
    mov     [found + row.fields], rax
    mov     [found + row.width], rax
    invoke  search_stop, rdi, limit, &[members_nuls]
    invoke  row_end, rax, limit, found
    cmp     byte [rdi], 0
    jne     .has_end
    mov     qword [found + row.line_ends], 0
.has_end:
    mov     limit, rdi
    sub     rdi, [found + row.start]
    mov     eax, PROBLEM_TOO_LONG
    cmp     rdi, INPUT_MAX_LINE
    ja      .done
    invoke  number_trim, [found + row.start], limit
    cmp     rdi, rsi
    je      .fine
    invoke  row_is_comment, rdi, rsi, layout
    xor     eax, 1
    mov     [found + row.fields], rax
    mov     [found + row.width], rax
.fine:
    xor     eax, eax
.done:
    restore
    ret
endproc

; members_split: split a row, and fill its picks.
;   in:    as format.split
proc members_split
    save    found=rdx, layout=rcx, pick, value
    frame   picking_size

    call    members_find_line
    cmp     qword [found + row.width], 0
    je      .done
    movq    xmm0, [found + row.start]
    punpcklqdq xmm0, xmm0
    imul    rax, [layout + layout.pick_count], field_size
    jmp     .check_cleared
.clear_pick:
    movdqu  [found + row.picks + rax + field.start], xmm0
    mov     qword [found + row.picks + rax + field.flags], 0
.check_cleared:
    sub     eax, field_size
    jae     .clear_pick

    mov     [rsp + walk.layout], layout
    mov     [rsp + picking.row], found
    invoke  walk_line, rsp, [found + row.start], [found + row.end], [layout + format.walk], \
            &[members_pick]
    test    rax, rax
    jnz     .misfit

    mov     pick, [layout + layout.pick_count]
.next_word:
    dec     pick
    js      .fits
    imul    value, pick, field_size
    lea     value, [found + row.picks + value]
    test    byte [value + field.flags], FIELD_BARE
    jz      .next_word
    invoke  [layout + format.word], [value + field.start], [value + field.end]
    mov     [value + field.end], rdx
    test    rax, rax
    jz      .next_word
.misfit:
    mov     [found + row.fields], rax
    mov     eax, PROBLEM_MISFIT
    jmp     .done

    ; All threads share these bytes, so one is written only once.
.fits:
    lea     rdx, [members_found]
    mov     pick, [layout + layout.pick_count]
.next_pick:
    dec     pick
    js      .done
    cmp     byte [rdx + pick], 0
    jne     .next_pick
    imul    ecx, pick.d, field_size
    test    byte [found + row.picks + rcx + field.flags], FIELD_PRESENT
    jz      .next_pick
    mov     byte [rdx + pick], 1
    jmp     .next_pick
.done:
    restore
    ret
endproc

; members_pick: give a value to the picks that have its path.
;   in:    as walk.visit, of a picking*
proc members_pick
    alias   layout, r8
    alias   path,   r9
    alias   left,   r10
    alias   size,   r11

    ; Most members are of no use, which the sizes and first bytes tell.
    mov     layout, [rdi + walk.layout]
    mov     left, [layout + layout.pick_count]
    mov     size, [rdi + walk.size]
.next_pick:
    dec     left
    js      .done
    path_of path, layout, left
    cmp     size, [path + cell.size]
    ja      .next_pick
    mov     rax, [path + cell.text]
    je      .compare
    cmp     byte [rax + size], '.'
    jne     .next_pick
.compare:
    mov     al, [rax]
    cmp     al, [rdi + walk.path]
    je      .likely
    test    size, size
    jnz     .next_pick
.likely:
    cmp     qword [path + cell.size], 0
    je      .next_pick
    save    rdi, rsi, rdx, rcx, layout, left, size
    invoke  members_offer, rdi, rsi, rdx, rcx, left, path
    restore
    jmp     .next_pick
.done:
    ret
endproc

; members_offer: fill a pick with a value that has its path. Or, where that path goes on, empty
; the pick if it came from an earlier member of the same name: only the last one counts.
;   in:    rdi to rcx = as walk.visit, of a picking*; r8 = the pick; r9 = its path's cell*
proc members_offer
    save    self=rdi, start=rsi, limit=rdx, flags=rcx, pick=r8, path=r9
    alias   value, rdi
    alias   route, rsi

    mov     rsi, [self + walk.size]
    invoke  text_compare, &[self + walk.path], rsi, [path + cell.text], rsi
    jne     .done
    imul    value, pick, field_size
    add     value, [self + picking.row]
    add     value, row.picks
    imul    route, pick, ROUTE_SIZE
    lea     route, [self + picking.routes + route]
    mov     rdx, [self + walk.size]
    cmp     rdx, [path + cell.size]
    jne     .parent
    movdqu  xmm0, [self + walk.route]
    movdqu  xmm1, [self + walk.route + 16]
    movdqu  [route], xmm0
    movdqu  [route + 16], xmm1
    or      flags, FIELD_PRESENT
.store:
    mov     [value + field.start], start
    mov     [value + field.end], limit
    mov     [value + field.flags], flags
.done:
    restore
    ret

    ; The earlier member lies in the same object, and the pick's route left its name just here.
.parent:
    test    byte [value + field.flags], FIELD_PRESENT
    jz      .done
    mov     rax, [value + field.start]
    cmp     rax, start
    jae     .done
    cmp     rax, [self + walk.parent]
    jbe     .done
    mov     rax, [self + walk.prefix]
.next_byte:
    bt      [route], rax
    jc      .nested
    inc     eax
    cmp     rax, rdx
    jbe     .next_byte
    jmp     .done
.nested:
    cmp     rax, rdx
    jne     .done
    mov     limit, start
    xor     flags.d, flags.d
    jmp     .store
endproc
