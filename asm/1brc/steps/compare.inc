; Comparing each cell of a column with a test's bound. All take
;   rdi = cells*; rsi = rows, at least 1; rdx = testing.misses, to be filled

%ifndef COMPARE_INC
%define COMPARE_INC

extern compare_values   ; rcx = interval*
extern compare_texts    ; rcx = condition*: by unsigned bytes
extern compare_short    ; likewise, for = and a text of at most SHORT_TEXT bytes
extern contains_each    ; likewise, for ~; r8 = worker*
extern extract_misses   ; likewise, for =~

SHORT_TEXT equ 16

extern contains_plainly ; (text, size, the text to find, size, worker*) -> eax = 1 or 0

%endif
