; What a file's first bytes say: a byte-order mark, or a format that is not text.
; Compressed formats have been unpacked by now; see input/compression.asm.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/plan/plan.inc"
%include "1brc/row/bad_row.inc"
%include "1brc/preview/lookahead.inc"

LONGEST_MAGIC equ 24

struc signature
    .handler: resd 1    ; `offsets`; called with the lookahead* and the signature*
    .advice:  resd 1    ; `offsets`
    .offset:  resw 1    ; in the file
    .size:    resw 1
    .magic:   resb LONGEST_MAGIC
endstruc

; recognise {MAGIC...}, HANDLER, ADVICE, OFFSET: a row of encoding_signatures.
%macro recognise 2-4 "", 0
    [section .rodata.advice progbits alloc noexec nowrite align=1]
%%advice: db %3, 0
    __?SECT?__
    offsets %2, %%advice
    dw      %4, %%end - %%magic
%%magic: db %1
%%end: times LONGEST_MAGIC - (%%end - %%magic) db 0
%endmacro

%define UTF32 "UTF-32 text; convert it first: iconv -f UTF-32 -t UTF-8 FILE | 1brc"
%define TAR "a tar archive; unpack it first, or read its files as one: tar -xOf FILE | 1brc"

TAR_MAGIC_OFFSET equ 257

; The first match wins.
constant encoding_signatures, 4
recognise {0xef, 0xbb, 0xbf}, encoding_pass_mark
recognise {0xff, 0xfe, 0, 0}, encoding_refuse, UTF32
recognise {0, 0, 0xfe, 0xff}, encoding_refuse, UTF32
recognise {0xff, 0xfe}, encoding_take_utf16
recognise {0xfe, 0xff}, encoding_take_utf16
recognise {"PK", 3, 4}, encoding_refuse, \
          "a zip archive (unpack it first: unzip -p FILE | 1brc) or xlsx (save it as CSV)"
recognise {"ustar", 0, "00"}, encoding_refuse, TAR, TAR_MAGIC_OFFSET
recognise {"ustar  ", 0}, encoding_refuse, TAR, TAR_MAGIC_OFFSET
recognise {"7z", 0xbc, 0xaf, 0x27, 0x1c}, encoding_refuse, \
          "a 7z archive; unpack it first: 7z x -so FILE | 1brc"
recognise {0xd0, 0xcf, 0x11, 0xe0}, encoding_refuse, "an xls workbook; save it as CSV first"
recognise {"PAR1", 0x15}, encoding_refuse, "a Parquet file; export it as CSV first"
recognise {"1brc-partial "}, encoding_refuse, "a partial result; read it with --merge"
SIGNATURES_SIZE equ $ - encoding_signatures

; encoding_recognise: act on the signature at the cursor, if there is one.
;   in:    rdi = lookahead*
;   fails: with a message, if the file cannot be read as text
proc encoding_recognise
    alias   known, r8
    alias   last,  r9
    alias   have,  rdx
    save    file=rdi

    invoke  input_compression, &[file + lookahead.source]
    test    rax, rax
    jz      .compare
    cmp     byte [the_plan + plan.range], 0
    jne     .no_offsets
.compare:
    lea     known, [encoding_signatures]
    lea     last, [known + SIGNATURES_SIZE]
    mov     have, [file + lookahead.limit]
    sub     have, [file + lookahead.cursor]
.next_signature:
    movzx   esi, word [known + signature.offset]
    movzx   ecx, word [known + signature.size]
    lea     eax, [rsi + rcx]
    cmp     rax, have
    ja      .differs
    add     rsi, [file + lookahead.cursor]
    lea     rdi, [known + signature.magic]
    repe cmpsb
    je      .found
.differs:
    add     known, signature_size
    cmp     known, last
    jb      .next_signature
    restore
    ret
.found:
    mov     rdi, file
    mov     rsi, known
    follow  rax, known + signature.handler
    restore
    jmp     rax

.no_offsets:
    lea_string rdi, "%q: --range cannot read %s data; unpack it first, or give each job whole files"
    pass    rdi, [file + lookahead.source + source.name], rax
    jmp     error_fatal
endproc

; encoding_refuse: say what the file is and what to do, and exit.
;   in: rdi = lookahead*, rsi = signature*
proc encoding_refuse
    follow  rdx, rsi + signature.advice
    pass    "%q: this is %s", [rdi + layout.name]
    jmp     error_fatal
endproc

; encoding_pass_mark: pass a byte-order mark.
;   in:    rdi = lookahead*, which is kept; rsi = signature*
;   fails: with a message under --strict
proc encoding_pass_mark
    movzx   eax, word [rsi + signature.size]
    add     [rdi + lookahead.cursor], rax
    mov     esi, PROBLEM_STRICT_MARK
    cmp     byte [the_plan + plan.strict], 0
    jne     lookahead_refuse
    ret
endproc

; encoding_take_utf16: pass the mark of UTF-16, and decode the rest.
;   in:    rdi = lookahead*, rsi = signature*
;   fails: with a message under --strict or --range
proc encoding_take_utf16
    cmp     byte [the_plan + plan.range], 0
    jne     .no_offsets
    xor     eax, eax
    cmp     byte [rsi + signature.magic], 0xfe
    sete    al
    push    rax
    call    encoding_pass_mark
    pop     rsi
    jmp     lookahead_decode_utf16
.no_offsets:
    mov     rsi, [rdi + layout.name]
    lea_string rdi, "%q: --range cannot read UTF-16; convert it first: iconv -f UTF-16 -t UTF-8"
    jmp     error_fatal
endproc
