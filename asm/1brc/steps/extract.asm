; The steps that use patterns: -e, and the test =~. Both sift a block's cells by the pattern's
; needles first, so that a row without one costs a few vector instructions.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/pattern/pattern.inc"
%include "1brc/steps/block.inc"

VECTOR equ 16

define_step extract

; extract_sift: begin with a block's cells, none of which has matched yet.
;   in:    rdi = worker*; rsi = pattern*; rdx = cells*; rcx = a byte for each row, to be set to 0xff
;   out:   rax = how many candidates worker.matcher has
;   fails: with a message, without memory
proc extract_sift
    save    self=rdi, wanted=rsi, column=rdx
    mov     rax, [self + worker.rows]
    pcmpeqb xmm0, xmm0
.next_vector:
    dec     eax
    and     eax, -VECTOR
    movdqu  [rcx + rax], xmm0
    jnz     .next_vector
    cmp     qword [self + worker.matcher], 0
    jne     .sift
    invoke  memory_take, matcher_size
    mov     [self + worker.matcher], rax
.sift:
    pass    [self + worker.matcher], wanted, &[column + cells.texts], [self + worker.rows]
    restore
    jmp     pattern_sift
endproc

; take_candidate: make `index` the row of candidate `left`, and place the arguments of
; pattern_match for its cell in `column`, but for the pattern.
%macro take_candidate 0
    mov     rdi, [self + worker.matcher]
    movzx   index.d, byte [rdi + matcher.candidates + left]
    text_of rdx, rcx, column, index
    mov     r8d, [rdi + matcher.places + index * 4]
%endmacro

; extract_run: fill the picks of a pattern's groups, and flag the rows that have no match.
;   in:    as a step, whose argument is the extraction*; no row is flagged
proc extract_run
    alias   current, rsi                ; of a capture
    save    self=rdi, asked, column, left, index, missed
    mov     asked, [rsi + step.arguments]
    cells_of column, [rsi + step.input]
    invoke  extract_sift, self, [asked + extraction.pattern], column, &[self + worker.dropped]
    mov     left, rax
    mov     missed, [self + worker.rows]
    pxor    xmm0, xmm0
    movdqu  [self + worker.dropped + missed], xmm0
.next_candidate:
    dec     left
    js      .done
    take_candidate
    invoke  pattern_match, rdi, [asked + extraction.pattern]
    test    eax, eax
    jz      .next_candidate
    mov     byte [self + worker.dropped + index], 0
    dec     missed

    ; A group that took no part is empty, and needs an address that can be read.
    mov     rdi, [self + worker.matcher]
    imul    current, [asked + extraction.capture_count], capture_size
.next_capture:
    sub     current, capture_size
    jb      .next_candidate
    mov     eax, [asked + extraction.captures + current + capture.offset]
    mov     rdx, [rdi + matcher.groups + rax + span.start]
    mov     rcx, [rdi + matcher.groups + rax + span.end]
    sub     rcx, rdx
    cmovz   rdx, [rdi + matcher.text]
    mov     eax, [asked + extraction.captures + current + capture.pick]
    cells_of rax, rax
    mov     [rax + CELL_STARTS + index * 8], rdx
    mov     [rax + CELL_SIZES + index * 4], ecx
    jmp     .next_capture
.done:
    add     [self + worker.unmatched], missed
    test    missed, missed
    setnz   [self + worker.has_dropped]
    restore
    ret
endproc

; extract_misses: find the cells that a test's pattern does not match.
;   in:    as compare.inc says
;   fails: with a message, without memory
proc extract_misses
    save    self=r8, column=rdi, misses=rdx, wanted, left, index
    mov     wanted, [rcx + condition.pattern]
    invoke  extract_sift, self, wanted, column, misses
    mov     left, rax
.next_candidate:
    dec     left
    js      .done
    take_candidate
    mov     byte [misses + index], 0
    test    r8d, SURE_MATCH
    jnz     .next_candidate
    invoke  pattern_match, rdi, wanted
    dec     eax
    mov     [misses + index], al
    jmp     .next_candidate
.done:
    restore
    ret
endproc
