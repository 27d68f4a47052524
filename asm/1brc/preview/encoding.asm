; What a file's first bytes say: a byte-order mark, or a format that is not text.
; Compressed formats have been unpacked by now; see input/compression.asm.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/plan/plan.inc"
%include "1brc/row/bad_row.inc"
%include "1brc/preview/lookahead.inc"

LONGEST_MAGIC equ 24

; Bytes below the space that texts and terminals use: BEL to CR, and ESC.
TEXT_CONTROLS equ 0x7f << 7 | 1 << 27
; Input is binary if, among its first bytes, other ones are of several kinds and not rare.
BINARY_SAMPLE equ KIB
BINARY_KINDS  equ 3
BINARY_RARITY equ 32
; Of 8 bytes of Latin text in UTF-16, just these are zero, or else just the others.
HIGH_HALVES equ 0b1010_1010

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
recognise {"%PDF-1."}, encoding_refuse, "a binary PDF file; export its table as CSV first"
recognise {0x5d, 0, 0}, encoding_refuse, \
          "binary, perhaps lzma; unpack it first: xz -dc --format=lzma FILE | 1brc"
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
    pass    file, [file + lookahead.cursor], have
    restore
    jmp     encoding_refuse_binary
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

; encoding_refuse_binary: stop if a file without a signature is no text.
;   in:    rdi = lookahead*, rsi = its first bytes, rdx = their count
;   fails: with a message, if so
proc encoding_refuse_binary
    alias   bytes,  rsi
    alias   size,   rdx
    alias   kinds,  r8                  ; a bit for each control that was seen
    alias   count,  r9
    alias   usual,  r10

    mov     al, [the_plan + plan.as_is]
    or      al, [the_plan + plan.strict]
    jnz     .done
    cmp     size, 8
    jb      .count
    movq    xmm0, [bytes]
    pxor    xmm1, xmm1
    pcmpeqb xmm0, xmm1
    pmovmskb eax, xmm0
    cmp     al, HIGH_HALVES
    je      .unmarked
    cmp     al, HIGH_HALVES >> 1
    je      .unmarked
.count:
    mov     eax, BINARY_SAMPLE
    cmp     size, rax
    cmova   size, rax
    mov     usual.d, TEXT_CONTROLS
    mov     rax, [the_plan + plan.delimiter]
    dec     eax
    cmp     eax, ' ' - 1
    jae     .has_usual
    inc     eax
    bts     usual.d, eax
.has_usual:
    xor     kinds.d, kinds.d
    xor     count.d, count.d
    mov     rcx, size
.next_byte:
    dec     rcx
    js      .counted
    movzx   eax, byte [bytes + rcx]
    cmp     eax, ' '
    jae     .next_byte
    bt      usual.d, eax
    jc      .next_byte
    bts     kinds.d, eax
    add     count, BINARY_RARITY
    jmp     .next_byte
.counted:
    cmp     count, size
    jb      .text
    mov     ecx, kinds.d
    %rep    BINARY_KINDS - 1
        lea     eax, [rcx - 1]
        and     ecx, eax
    %endrep
    jnz     .binary
.text:
    bt      kinds.d, 0
    jc      encoding_refuse_list
.done:
    ret

.binary:
    pass    "%q: this is binary data, not text (--as-is reads it all the same)", [rdi + layout.name]
    jmp     error_fatal
.unmarked:
    mov     rsi, [rdi + layout.name]
    lea_string rdi, "%q: this is binary data, or UTF-16 without its mark (iconv -f UTF-16LE or ", \
                    "-f UTF-16BE converts that; --as-is reads it all the same)"
    jmp     error_fatal
endproc

; encoding_refuse_list: stop if NULs part the text more often than line ends do, as in the output of
; find -print0. The runs of NULs in a damaged log do not count.
;   in:    as encoding_refuse_binary, with a count from 1
;   fails: with a message, if so
proc encoding_refuse_list
    alias   bytes,   rsi
    alias   index,   rdx
    alias   surplus, r8
    alias   next,    rcx                ; the byte after the one at hand

    xor     surplus.d, surplus.d
    mov     next.d, ' '
    cmp     index, BINARY_SAMPLE
    jb      .previous_byte
    xor     next.d, next.d              ; a run may start at the sample's end
.previous_byte:
    movzx   eax, byte [bytes + index - 1]
    cmp     eax, LF
    je      .line_end
    cmp     eax, CR
    je      .line_end
    test    eax, eax
    jnz     .advance
    jrcxz   .advance
    cmp     index, 1
    je      .advance
    cmp     byte [bytes + index - 2], 0
    je      .advance
    add     surplus, 2
.line_end:
    dec     surplus
.advance:
    mov     next.d, eax
    dec     index
    jnz     .previous_byte
    test    surplus, surplus
    jg      .refuse
    ret

.refuse:
    mov     rsi, [rdi + layout.name]
    lea_string rdi, `%q: NUL bytes part this text, as if they ended its lines (tr '\\0' '\\n' converts them; `, \
                    "--as-is reads them as text)"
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
