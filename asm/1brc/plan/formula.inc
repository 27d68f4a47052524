; Derived terms: those that are made of other terms, and have no field of their own.
;
;   price*(1-discount)      status>=500      path:1-4:lower      (end-start):bin60
;
; Any such text may also be the name of a field, and that meaning comes first. So what a term is
; depends on a file's first row, and a term stays a name until formula_resolve has seen one.

%ifndef FORMULA_INC
%define FORMULA_INC

%include "1brc/plan/term.inc"

%assign MAX_FORMULA_SIZE  1000
%assign MAX_FORMULA_DEPTH 32
%assign MAX_NODES         256   ; the operands and operators of all expressions together

; What a term takes from a row.
USES_LINE  equ 1
USES_FIELD equ 2
USES_NAME  equ 4            ; a field that only a header can tell

struc parser
    .heading:    resq 1     ; or 0, and then every name counts as a field's
    .is_open:    resq 1     ; 1 if a name that the heading lacks may be a field's all the same
    .is_final:   resq 1     ; 0 in a trial
    .uses:       resq 1     ; USES bits
    .nodes:      resq 1     ; room for MAX_NODES terms,
    .node_count: resq 1     ; and how many of those are taken
    .rival_count: resq 1    ; of rivals_terms, unless this is a trial
    .braced:     resq 1     ; the text after the last ${
    .depth:      resq 1
    .cursor:     resq 1
    .limit:      resq 1
    .fault:      resq 1     ; a template whose %Q is the text at fault; or 0
    .place:      resq 1     ; of that text
    .place_size: resq 1
endstruc

; The terms below the typed ones. Those that are fields have a name, and no .left.
extern formula_nodes, formula_node_count

extern formula_read     ; as term_read; an expression of numbered columns counts as a number
extern formula_uses     ; (term*, heading* or 0) -> its USES bits; 0 if the heading lacks something
extern formula_resolve  ; (term*, heading*): make it what it means in that file
extern formula_advise   ; (output*, term*, heading*) -> 1 if it said what is wrong with it as an expression
extern formula_is_sum   ; (text, size) -> 1 if it is well-formed arithmetic

extern formula_settle   ; (parser*, term*) -> 1, or 0 after a fault: for all of those

%endif
