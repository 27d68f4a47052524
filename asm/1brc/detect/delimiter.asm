; Recognising the delimiter. The candidates are those that the first row holds
; outside quotes. Among several, the one wins whose count most of the following
; rows repeat; a comma that looks like part of a text or a number loses a tie.

%include "include/macros.inc"
%include "simd/search.inc"
%include "1brc/parse/layout.inc"
%include "1brc/detect/lookahead.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/detect/detect.inc"
%include "1brc/parse/number.inc"

SAMPLE_SIZE equ 64 * KIB

; A set of candidates has a bit for each, and a vector of counts a lane.
COMMA_BIT  equ 1 << 0

section .rodata
align 16, db 0
candidates: dd ',', ';', TAB, '|'

; delimiter_tally: count each candidate in a row, outside quotes. A quote opens
; at the start of the row or after a candidate, with any spaces between.
;   in:    rdi = start, rsi = limit
;   out:   rax = the row's line end, or limit; xmm6 = the counts; edx = 1 if a
;          comma is neither before a space nor between digits; rsi is kept
;   reads: SEARCH_PADDING past the limit
proc delimiter_tally
    alias   cursor,     rdi
    alias   limit,      rsi
    alias   firm_comma, rdx
    alias   previous,   r8
    alias   may_open,   r9
    alias   counts,     xmm6

    pxor    counts, counts
    xor     firm_comma.d, firm_comma.d
    xor     eax, eax
    mov     may_open.d, 1
.next_byte:
    mov     previous.d, eax
    cmp     cursor, limit
    je      .done
    movzx   eax, byte [cursor]
    cmp     eax, LF
    je      .done
    cmp     eax, CR
    je      .done
    inc     cursor
    cmp     eax, ' '
    je      .next_byte
    cmp     eax, QUOTE
    je      .quote
    movd    xmm0, eax
    pshufd  xmm0, xmm0, 0
    pcmpeqd xmm0, [candidates]
    psubd   counts, xmm0
    movmskps may_open.d, xmm0
    cmp     eax, ','
    jne     .next_byte

    cmp     cursor, limit
    je      .firm
    movzx   ecx, byte [cursor]
    cmp     ecx, ' '
    je      .next_byte
    sub     ecx, '0'
    cmp     ecx, 9
    ja      .firm
    sub     previous.d, '0'
    cmp     previous.d, 9
    jbe     .next_byte
.firm:
    mov     firm_comma.d, 1
    jmp     .next_byte
.done:
    mov     rax, cursor
    ret

.quote:
    test    may_open.d, may_open.d
    jz      .next_byte
    xor     may_open.d, may_open.d
.next_quote:
    call    search_quote
    cmp     rax, limit
    je      .unclosed
    lea     cursor, [rax + 1]
    mov     eax, QUOTE
    cmp     cursor, limit
    je      .done
    cmp     [cursor], al
    jne     .next_byte
    inc     cursor
    jmp     .next_quote
.unclosed:
    ret
endproc

; delimiter_vote: narrow the candidates to those that fit the most rows of the
; sample after the first row.
;   in:  rdi = the first row's size, esi = candidates, xmm6 = their counts in it;
;        rdx = lookahead*
;   out: eax = the candidates that remain
proc delimiter_vote
    alias   size,      rbx
    alias   remaining, rbp
    alias   first,     xmm7
    alias   votes,     xmm8
    alias   file,      r12
    save    size, remaining, file
    frame   16

    mov     size, rdi
    mov     remaining.d, esi
    movdqu  [rsp], xmm6
    mov     file, rdx
    lea     rsi, [size + SAMPLE_SIZE]
    mov     rdi, file
    call    lookahead_need
    movdqu  first, [rsp]
    pxor    votes, votes
    mov     rax, [file + lookahead.cursor]
    add     rax, size
    lea     rsi, [rax + SAMPLE_SIZE]
    cmp     rsi, [file + lookahead.limit]
    cmova   rsi, [file + lookahead.limit]
.next_row:
    cmp     rax, rsi
    je      .counted
    lea     rdi, [rax + 1]
    call    delimiter_tally
    pcmpeqd xmm6, first
    psubd   votes, xmm6
    jmp     .next_row

.counted:
    movdqu  [rsp], votes
    xor     eax, eax
    xor     edx, edx                    ; the most votes so far
.next_candidate:
    bsf     ecx, remaining.d
    jz      .done
    btr     remaining.d, ecx
    cmp     [rsp + rcx * 4], edx
    jb      .next_candidate
    je      .keep
    mov     edx, [rsp + rcx * 4]
    xor     eax, eax
.keep:
    bts     eax, ecx
    jmp     .next_candidate
.done:
    restore
    ret
endproc

; delimiter_recognise: find the delimiter of the row at the cursor.
;   in:    rdi = lookahead*
;   out:   eax = it, or DELIMITER_NONE
;   fails: with a message, if it is ambiguous
proc delimiter_recognise
    alias   size,       rbx
    alias   firm_comma, rbp
    alias   file,       r12
    save    size, firm_comma, file

    mov     file, rdi
.look:
    mov     rdi, [file + lookahead.cursor]
    mov     rsi, [file + lookahead.limit]
    call    delimiter_tally
    mov     firm_comma.d, edx
    mov     size, rax
    sub     size, [file + lookahead.cursor]
    mov     rdi, file
    mov     rsi, rax
    call    lookahead_holds
    test    eax, eax
    jz      .look

    pxor    xmm0, xmm0
    movdqa  xmm1, xmm6
    pcmpgtd xmm1, xmm0
    movmskps eax, xmm1
    test    eax, eax
    jz      .none
    cmp     eax, COMMA_BIT
    je      .only_comma
    lea     ecx, [rax - 1]
    test    ecx, eax
    jz      .chosen

    mov     rdi, size
    mov     esi, eax
    mov     rdx, file
    call    delimiter_vote
    cmp     eax, COMMA_BIT
    je      .chosen
    test    firm_comma.d, firm_comma.d
    jnz     .tie
    and     eax, ~COMMA_BIT
.tie:
    lea     ecx, [rax - 1]
    test    ecx, eax
    jnz     .ambiguous
.chosen:
    bsf     eax, eax
    lea     rcx, [candidates]
    mov     eax, [rcx + rax * 4]
    restore
    ret

    ; Under --decimal-comma, 12,5 is one number.
.only_comma:
    cmp     byte [the_plan + plan.decimal_comma], 0
    je      .chosen
    mov     rdi, [file + lookahead.cursor]
    lea     rsi, [rdi + size]
    mov     rdx, file
    call    number_parse
    mov     eax, COMMA_BIT
    test    ecx, ecx
    jnz     .chosen
.none:
    mov     eax, DELIMITER_NONE
    restore
    ret
.ambiguous:
    mov     rdi, file
    mov     esi, PROBLEM_DELIMITERS
    call    lookahead_refuse
endproc
