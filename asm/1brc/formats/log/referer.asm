; Where a log has its referer and its agent. Some formats put further fields before them:
;
;   200 512 "-" "curl/8"                   the usual place
;   200 512 0.003 "-" "curl/8"             the first two quoted fields in a row are the ones,
;   200 512 "shop.example" "-" "curl/8"    unless the first rows show that later ones are
;
; The names move, and every field keeps its number.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/preview/preview.inc"
%include "1brc/formats/log/log.inc"

SURVEYED_LINES equ 64

; referer_fits: tell whether two fields look like a referer and an agent. The first is empty, - or
; an address. The second starts with a product and its version, as in curl/8.
;   in:    rdi, rsi = their field*
;   out:   eax = 1 or 0
proc referer_fits
    save    agent=rsi, size
    mov     size, [rdi + field.end]
    mov     rdi, [rdi + field.start]
    sub     size, rdi
    cmp     size, 1
    jbe     .agent
    invoke  text_find, rdi, size, ':'
    cmp     rax, size
    je      .no
    cmp     word [rdi + rax + 1], "//"
    jne     .no
.agent:
    mov     rdi, [agent + field.start]
    mov     size, [agent + field.end]
    sub     size, rdi
    invoke  text_find, rdi, size, '/'
    test    rax, rax
    jz      .no
    cmp     rax, size
    je      .no
    movzx   ecx, byte [rdi + rax + 1]
    sub     ecx, '0'
    mov     eax, 1
    cmp     ecx, 9
    jbe     .done
.no:
    xor     eax, eax
.done:
    restore
    ret
endproc

; referer_seek: find the first two fields that fit.
;   in:    rdi = where some quoted fields begin; rsi = the end of the line
;   out:   rax = how many stand before those two, or NO_PAIR
proc referer_seek
    save    cursor, limit=rsi, count
    frame   2 * field_size
    invoke  tail_next_field, rdi, rsi, &[rsp + field_size]
    mov     cursor, rax
    xor     count.d, count.d
.next_field:
    movups  xmm0, [rsp + field_size]    ; its start and end
    movups  [rsp], xmm0
    invoke  tail_next_field, cursor, limit, &[rsp + field_size]
    mov     cursor, rax
    test    rax, rax
    jz      .none
    is_quoted rsp + field_size
    jne     .none
    invoke  referer_fits, rsp, &[rsp + field_size]
    test    eax, eax
    jnz     .done
    inc     count
    cmp     count, MOST_BEFORE_REFERER
    jb      .next_field
.none:
    mov     count, NO_PAIR
.done:
    mov     rax, count
    restore
    ret
endproc

; log_find_referer: survey a file's first lines. Nearly always the first settles it.
;   in:    rdi = lookahead*
;   out:   rax = the count of log_tail_lead in the first line that has one, or 0; rdx = how many
;          quoted fields follow those before the referer: the fewest that any such line shows
proc log_find_referer
    save    file=rdi, left, lead, fewest, limit, line_end
    frame   log_line_size + row.picks
    %define ROW rsp + log_line_size

    call    lookahead_line
    sub     rsi, rdi
    invoke  preview_prepare, file, rsi
    invoke  preview_limit, file
    mov     limit, rax
    mov     rdi, [file + lookahead.cursor]
    mov     left.d, SURVEYED_LINES
    mov     lead, NO_PAIR
    mov     fewest, NO_PAIR
.next_line:
    invoke  row_find_log_line, rdi, limit, &[ROW]
    mov     line_end, rsi
    invoke  log_split_line, rdi, rsi, rsp
    test    eax, eax
    jnz     .advance
    invoke  log_tail_lead, [rsp + log_line.tail], line_end
    cmp     rax, NO_PAIR
    je      .advance
    cmp     lead, NO_PAIR
    cmove   lead, rax
    cmp     lead, rax
    jne     .advance
    invoke  referer_seek, rdx, line_end
    cmp     rax, fewest
    cmovb   fewest, rax
    test    rax, rax
    jz      .surveyed
.advance:
    mov     rdi, [ROW + row.next]
    cmp     rdi, limit
    jae     .surveyed
    dec     left.d
    jnz     .next_line
.surveyed:
    xor     eax, eax
    xor     edx, edx
    test    lead, lead
    cmovns  rax, lead
    test    fewest, fewest
    cmovns  rdx, fewest
    restore
    ret
endproc
