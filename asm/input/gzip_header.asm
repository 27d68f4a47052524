; What stands around each DEFLATE stream in gzip data (RFC 1952, 2.3):
;
;   1f 8b, header, [extra field] [name] [comment] [header's CRC], stream, trailer
;
; After a trailer comes another member, or the end, or nothing but zeros, with which a
; tape is padded. Anything else may be a damaged member, so it is an error.
;
; BGZF, as bgzip writes it, is many small members, each marked in its extra field. Cut
; between two of them it would look whole, so it ends with an empty one.

%include "include/macros.inc"
%include "input/gzip.inc"
%include "input/settings.inc"

FIRST_ID  equ 0x1f
SECOND_ID equ 0x8b
DEFLATE   equ 8

; header.flags
FHCRC          equ 0x02
FEXTRA         equ 0x04
FNAME          equ 0x08
FCOMMENT       equ 0x10
RESERVED_FLAGS equ 0xe0

struc header
    .method:  resb 1
    .flags:   resb 1
    .ignored: resb 6    ; the time, the level and the system
endstruc

; The extra field is a list of these.
struc subfield
    .id:   resw 1
    .size: resw 1
    .data:
endstruc

; The id and size of BGZF's subfield.
BGZF_MARK equ "BC" | 2 << 16

struc trailer
    .crc:  resd 1
    .size: resd 1       ; its low 32 bits
endstruc

; gzip_begin_member: read up to the next member's stream.
;   in:    rdi = gzip*
;   out:   rax = 0, or ENDED if there is none
;   fails: rax = a failure
proc gzip_begin_member
    save    self=rdi

    xor     eax, eax
    mov     [self + gzip.size], rax
    mov     [self + gzip.crc], eax
    mov     [self + gzip.header_crc], eax
    mov     [self + gzip.is_bgzf], al
    invoke  gzip_take, self, 1
    test    rax, rax
    js      .no_member
    cmp     byte [rax], 0
    je      .padding
    cmp     byte [rax], FIRST_ID
    jne     .stray
    invoke  gzip_take, self, 1
    test    rax, rax
    js      .done
    cmp     byte [rax], SECOND_ID
    jne     .stray
    invoke  gzip_read_header, self
    test    rax, rax
    js      .done
    mov     byte [self + gzip.is_open], 1
.check_marker:
    mov     dl, [self + gzip.owes_marker]
    cmp     dl, [self + gzip.is_bgzf]
    jbe     .done
    mov     rax, INPUT_BGZF_UNENDED
.done:
    restore
    ret

.padding:
    mov     rdi, [self + AHEAD + buffer.start]
    mov     rcx, [self + AHEAD + buffer.end]
    mov     [self + AHEAD + buffer.start], rcx
    sub     rcx, rdi
    xor     eax, eax
    repe scasb
    jne     .stray
    invoke  gzip_fetch, self
    test    rax, rax
    jns     .padding

    ; Only here may the input end.
.no_member:
    cmp     rax, INPUT_GZIP_CUT
    jne     .done
    mov     eax, ENDED
    jmp     .check_marker

.stray:
    mov     rax, INPUT_GZIP_STRAY
    jmp     .done
endproc

; gzip_read_header: read the rest of a header, and its optional fields.
;   in:    rdi = gzip*, after the two ids
;   out:   rax = 0
;   fails: rax = a failure
proc gzip_read_header
    save    self=rdi, flags, texts, crc

    invoke  gzip_take, self, header_size
    test    rax, rax
    js      .done
    movzx   flags.d, byte [rax + header.flags]
    cmp     byte [rax + header.method], DEFLATE
    jne     .wrong
    test    flags.b, RESERVED_FLAGS
    jnz     .wrong
    mov     texts.d, FNAME | FCOMMENT
    and     texts.d, flags.d
    test    flags.b, FEXTRA
    jz      .check_texts
    invoke  gzip_read_extra, self
    test    rax, rax
    js      .done
    jmp     .check_texts

    ; The name and the comment each end with a NUL, which clears a bit of `texts`.
.next_byte:
    invoke  gzip_take, self, 1
    test    rax, rax
    js      .done
    cmp     byte [rax], 0
    jne     .next_byte
    lea     eax, [texts - 1]
    and     texts.d, eax
.check_texts:
    test    texts.d, texts.d
    jnz     .next_byte

    test    flags.b, FHCRC
    jz      .right
    mov     crc.d, [self + gzip.header_crc]
    invoke  gzip_take, self, 2
    test    rax, rax
    js      .done
    cmp     crc.w, [rax]
    jne     .wrong
.right:
    xor     eax, eax
.done:
    restore
    ret

.wrong:
    mov     rax, INPUT_GZIP_HEADER
    jmp     .done
endproc

; gzip_read_extra: read the extra field, and note whether it marks BGZF.
;   in:    rdi = gzip*
;   out:   rax is not negative
;   fails: rax = a failure
proc gzip_read_extra
    save    self=rdi, left

    invoke  gzip_take, self, 2
    test    rax, rax
    js      .done
    movzx   left.d, word [rax]
    invoke  gzip_take, self, left
    test    rax, rax
    js      .done
.next_subfield:
    sub     left, subfield.data
    jl      .done
    movzx   edx, word [rax + subfield.size]
    cmp     dword [rax], BGZF_MARK
    lea     rax, [rax + subfield.data + rdx]
    je      .bgzf
    sub     left, rdx
    jmp     .next_subfield
.bgzf:
    mov     byte [self + gzip.is_bgzf], 1
.done:
    restore
    ret
endproc

; gzip_end_member: read a member's trailer, and check the member by it.
;   in:    rdi = gzip*, after the member's stream
;   out:   rax = 0
;   fails: rax = a failure
proc gzip_end_member
    alias   stated, rsi
    save    self=rdi

    mov     byte [self + gzip.is_open], 0
    cmp     qword [self + gzip.size], 0
    setne   al
    and     al, [self + gzip.is_bgzf]
    mov     [self + gzip.owes_marker], al

    invoke  gzip_take, self, trailer_size
    test    rax, rax
    js      .done
    mov     stated, rax
    mov     rax, INPUT_GZIP_CRC
    mov     edx, [self + gzip.crc]
    cmp     edx, [stated + trailer.crc]
    jne     .done
    mov     rax, INPUT_GZIP_SIZE
    mov     edx, [self + gzip.size]
    cmp     edx, [stated + trailer.size]
    jne     .done
    xor     eax, eax
.done:
    restore
    ret
endproc

; gzip_take: read some bytes, and take them into the header's CRC.
;   in:    rdi = gzip*; rsi = how many
;   out:   rax = the bytes, valid until more are read
;   fails: as gzip_fetch
proc gzip_take
    save    self=rdi, size=rsi, bytes

    jmp     .check
.fetch:
    invoke  gzip_fetch, self
    test    rax, rax
    js      .done
.check:
    mov     bytes, [self + AHEAD + buffer.start]
    lea     rax, [bytes + size]
    cmp     rax, [self + AHEAD + buffer.end]
    ja      .fetch
    mov     [self + AHEAD + buffer.start], rax
    invoke  [self + gzip.crc32], dword [self + gzip.header_crc], bytes, size
    mov     [self + gzip.header_crc], eax
    mov     rax, bytes
.done:
    restore
    ret
endproc

; gzip_fetch: read more of the packed source into its look-ahead.
;   in:    rdi = gzip*
;   out:   rax = how many bytes
;   fails: rax = -errno, or INPUT_GZIP_CUT at the end of the input
proc gzip_fetch
    mov     esi, IO_READ_SIZE
    mov     rax, [settings_read_size]
    test    rax, rax
    jz      .fetch
    cmp     rax, rsi
    cmovb   rsi, rax
.fetch:
    invoke  source_fetch, &[rdi + unpacker.packed], rsi
    mov     rdx, INPUT_GZIP_CUT
    test    rax, rax
    cmovz   rax, rdx
    ret
endproc
