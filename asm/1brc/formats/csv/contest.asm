; Choosing among several delimiters. The preview is read with each, and four counts are
; compared in turn; the candidates that fall behind in one drop out.
;
;                split at ;                 split at ,
;   Oslo;12,5    Oslo | 12,5                Oslo;12 | 5
;                numeric, fitting, clean    numeric and fitting, but a ; is left over
;
; The counts are of lines, since quotes may join into one row what a rival reads as two.

%include "include/macros.inc"
%include "1brc/formats/csv/csv.inc"

SEEN_NUMBER equ SEEN_SOFT_COMMA << 1

; In the order in which they are compared.
struc score
    .numeric: resd 1    ; with a number, or with a soft comma, which may be part of one
    .perfect: resd 1    ; clean, with a number
    .fitting: resd 1    ; with the first row's fields
    .clean:   resd 1    ; fitting, with no rival left over in a field
endstruc

; The reading of the preview with one candidate.
struc round
    .score:   resb score_size
    .left:    resd 1        ; lines
    .rivals:  resd 1        ; the set of candidates
    .preview: resb preview_size
endstruc

; contest_survey_row: look through the fields of a row.
;   in:  rdi = preview*
;   out: eax = the set of candidates in its unquoted fields, with SEEN bits
proc contest_survey_row
    save    walk=rdi, seen

    xor     seen.d, seen.d
.next_field:
    invoke  delimited_next_field, walk
    test    eax, eax
    jz      .done
    cmp     byte [walk + preview.is_quoted], 0
    jne     .scanned
    call    candidates_scan
    or      seen.d, eax
.scanned:
    test    seen.d, SEEN_NUMBER
    jnz     .next_field
    test    byte [walk + preview.field + field.flags], FIELD_OPEN
    jnz     .next_field
    invoke  kind_of, [walk + preview.field + field.start], [walk + preview.field + field.end], \
            [walk + preview.file]
    cmp     eax, KIND_NUMBER
    jne     .next_field
    or      seen.d, SEEN_NUMBER
    jmp     .next_field
.done:
    mov     eax, seen.d
    restore
    ret
endproc

; contest_score_row: add the lines of a row to a score.
;   in:    rdi = preview*, rsi = round*
;   out:   eax = 1 once no line is left, else 0
proc contest_score_row
    alias   lines, rdx
    save    walk=rdi, self=rsi
    call    contest_survey_row
    mov     lines.d, 1
    cmp     qword [walk + preview.problem], 0
    jne     .counted_fit

    ; The last line of a file may have no line end.
    mov     rcx, [walk + preview.row + row.end]
    cmp     rcx, [walk + preview.row + row.next]
    sete    lines.b
    add     lines, [walk + preview.row + row.line_ends]
    cmp     lines.d, [self + round.left]
    cmova   lines.d, [self + round.left]
    add     [self + score.fitting], lines.d
    test    eax, [self + round.rivals]
    jnz     .counted_fit
    add     [self + score.clean], lines.d
    test    eax, SEEN_NUMBER
    jz      .counted_fit
    add     [self + score.perfect], lines.d
.counted_fit:
    test    eax, SEEN_NUMBER | SEEN_SOFT_COMMA
    jz      .counted
    add     [self + score.numeric], lines.d
.counted:
    xor     eax, eax
    sub     [self + round.left], lines.d
    setz    al
    restore
    ret
endproc

; contest_score: read the preview with the layout at hand.
;   in:    rdi = lookahead*, rsi = score*, edx = the most lines, ecx = the candidates
;   out:   eax = how many lines there were
proc contest_score
    save    counts=rsi, most_lines=edx
    frame   round_size
    pxor    xmm0, xmm0
    movdqu  [rsp + round.score], xmm0
    mov     [rsp + round.left], most_lines.d
    mov     [rsp + round.rivals], ecx
    invoke  preview_begin, &[rsp + round.preview], rdi, [rdi + lookahead.cursor], most_lines
    invoke  preview_walk, &[rsp + round.preview], &[contest_score_row], rsp
    movdqu  xmm0, [rsp + round.score]
    movdqu  [counts], xmm0
    mov     eax, most_lines.d
    sub     eax, [rsp + round.left]
    restore
    ret
endproc

; contest_drop_behind: drop the candidates that trail the best in one count.
;   in:  rdi = that count in the first of the scores, esi = the candidates,
;        edx = by how much one may trail
;   out: esi = those that remain; rdi and edx are kept
proc contest_drop_behind
    alias   remaining, rsi
    alias   unseen,    r8
    alias   least,     r9

    xor     least.d, least.d
    mov     unseen.d, remaining.d
.next_for_best:
    bsf     ecx, unseen.d
    jz      .have_best
    btr     unseen.d, ecx
    imul    eax, ecx, score_size
    cmp     least.d, [rdi + rax]
    cmovb   least.d, [rdi + rax]
    jmp     .next_for_best
.have_best:
    sub     least.d, edx
    mov     unseen.d, remaining.d
.next_candidate:
    bsf     ecx, unseen.d
    jz      .done
    btr     unseen.d, ecx
    imul    eax, ecx, score_size
    cmp     [rdi + rax], least.d
    jge     .next_candidate
    btr     remaining.d, ecx
    jmp     .next_candidate
.done:
    ret
endproc

; contest_narrow: compare several candidates on the first lines of the preview.
;   in:  rdi = lookahead*, esi = the candidates, edx = the most lines
;   out: eax = those that remain
proc contest_narrow
    save    file=rdi, remaining=esi, unscored, most_lines=edx, lines, index
    frame   CANDIDATE_COUNT * score_size

    lea     eax, [rsi - 1]
    test    eax, esi
    jz      .done
    mov     unscored.d, esi
    xor     lines.d, lines.d
.next_candidate:
    bsf     index.d, unscored.d
    jz      .scored
    btr     unscored.d, index.d
    invoke  candidates_try, file, index.d, [file + lookahead.cursor]
    imul    esi, index.d, score_size
    add     rsi, rsp
    invoke  contest_score, file, rsi, most_lines.d, remaining.d
    cmp     eax, lines.d
    cmova   lines.d, eax
    jmp     .next_candidate

    ; What the fields look like decides if it tells in most lines. Then any lead will do.
.scored:
    mov     edx, lines.d
    shr     edx, 1
    invoke  contest_drop_behind, &[rsp + score.numeric], remaining.d, rdx
    invoke  contest_drop_behind, &[rsp + score.perfect], rsi, rdx
    invoke  contest_drop_behind, &[rsp + score.fitting], rsi, 0
    invoke  contest_drop_behind, &[rsp + score.clean], rsi, rdx
    mov     remaining.d, esi
.done:
    mov     eax, remaining.d
    restore
    ret
endproc
