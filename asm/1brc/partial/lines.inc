; The lines of the partials that --merge reads. There is one current line, which an
; LF follows. No field takes an LF, so reading fields needs no limit. Every fault
; ends the run with a message that names the file and the line.

%ifndef PARTIAL_LINES_INC
%define PARTIAL_LINES_INC

%include "runtime/line.inc"
%include "runtime/text.inc"
%include "1brc/partial/checksum.inc"

struc lines
    .path:        resq 1
    .number:      resq 1    ; of the current line in its file
    .line:        resq 1    ; 0 at the end of the file
    .size:        resq 1
    .adapter:     resq 1    ; 0, or the routine that rewrites each line of an earlier version
    .stored:      resq 1    ; the line as it was before that
    .stored_size: resq 1
    .replay:      resq 1    ; 0, or the held_line* that is next in place of the file's
    .checksum:    resb checksum_size    ; of the current partial's lines before this one
    .reader:      resb line_reader_size
endstruc

; A copy of a line, to be read again.
struc held_line
    .next: resq 1
    .text: resq 1
    .size: resq 1
endstruc

extern the_lines

; match BYTES...: compare the start of the current line with a constant. If they are
; equal, the zero flag is set and rdi is the rest of the line. Clobbers rsi and rax.
%macro match 1+
    mov     rdi, [the_lines + lines.line]
    lea_string rsi, %1
    call    text_pass_prefix
%endmacro

extern lines_open       ; (path)
extern lines_close      ; ()
extern lines_begin      ; () -> the line that should start a partial, or 0 at the end of the file
extern lines_allow_long ; (): the partial has begun well, so its lines may have any length
extern lines_advance    ; (): go to the next line of the same partial
extern lines_fetch      ; () -> the next line, which is then the current one; or 0
extern lines_number     ; (text, most, its first byte) -> rax = the whole number after that; rdi = its end
extern lines_end        ; (where reading stopped): it must be the end of the line; keeps rax
extern lines_damaged    ; (): refuse the line
extern lines_newer      ; (): refuse it as too new
extern lines_refuse     ; (reason)

%endif
