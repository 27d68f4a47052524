; What the parser of terms needs besides its grammar.

%ifndef FORMULA_TEXT_INC
%define FORMULA_TEXT_INC

%include "1brc/plan/formula.inc"

; What formula_word has found.
WORD_BARE   equ 0       ; a number or a name
WORD_NAME   equ 1       ; the name of a field
WORD_DOLLAR equ 2       ; a column after its $

; The bits of the bytes that end a word. All are below 64.
SIGNS equ 1 << '+' | 1 << '-' | 1 << '*' | 1 << '/' | 1 << '(' | 1 << ')'

; is_sign ADDRESS: set CF if the byte there ends a word. Clobbers rcx and r11.
%macro is_sign 1
    movzx   ecx, byte [%1]
    cmp     ecx, 64
    sbb     r11, r11
    and     r11, [formula_signs]
    bt      r11, rcx
%endmacro

; fault_at PLACE, TEMPLATE...: note a fault in the parser named `self`. Gives rax = 0.
%macro fault_at 2+
    lea_string rdx, %2
    invoke  formula_fault, self, %1, rdx
%endmacro

; formula_text.asm
extern formula_signs
extern formula_peek         ; (parser*) -> the byte at its cursor, after any blanks; 0 at its limit
extern formula_word         ; (parser*) -> rax = the size of the word at its cursor; edx = a WORD
extern formula_has_signs    ; (start, end) -> 1 if the text has any that arithmetic has
extern formula_is_no_name   ; (start, end) -> 1 if it has one that hardly a name has
extern formula_scan         ; (start, end) -> rax = 1 if it is a test; rdx = a ) that ends it, or the end
extern formula_operator     ; (a test's start) -> its operator; CF is set if that is malformed
extern formula_is_field     ; (parser*, term*) -> 1 if it names one, with any suffix

; formula_node.asm. The first three give a node, or 0 after a fault.
extern formula_node         ; (parser*)
extern formula_operation    ; (parser*, an OPERATION, the nodes of its operands)
extern formula_constant     ; (parser*, a wide value)
extern formula_adopt        ; (term*, node): make the term mean what the node does
extern formula_fault        ; (parser*, place, template) -> 0
extern formula_too_deep     ; (parser*) -> 0

; formula_test.asm
extern formula_note_columns ; (parser*, start, end of a test, routine(parser*, text, size))

%endif
