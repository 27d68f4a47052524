; The fast way through files of the challenge's dialect.

%include "include/macros.inc"
%include "1brc/challenge.inc"
%include "1brc/worker.inc"

; challenge_scan: aggregate a chunk.
;   in:    rdi = worker*; rsi, rdx = start and end; ecx = 1 if CRLF may end a row
;   out:   as rows_parse
proc challenge_scan
    jmp     rows_parse
endproc

; challenge_finish: move what the scanner holds into the worker's table.
;   in:    rdi = worker*
;   out:   nothing
proc challenge_finish
    ret
endproc
