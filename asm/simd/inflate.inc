; Inflating a DEFLATE stream (RFC 1951), piece by piece. Both kernels have one contract:
;   in:    rdi = inflater*; rsi = the next bytes of the stream; rdx = their count
;   out:   rax = why it stopped; rdx = how many of the bytes it is done with. The next
;          call must begin with the others. inflater.output has moved past the new bytes.
;   reads: INFLATE_PADDING bytes after the input, whose content does not matter, and the
;          output from inflater.history on
;   clobbers: the output up to INFLATE_SLACK bytes after inflater.limit
;
; A zeroed inflater is at the start of a stream, and so is one that has just ended another.
; Before each call the caller sets its first three fields.
;
; A stream is a list of blocks. A block is stored as it is, or is a list of tokens in
; Huffman codes that its header defines. A token is a literal byte, or a match: a
; length, and the distance back to earlier output that is to be repeated. In inflate/:
;
;   stream.asm   the loop over headers, stored bytes and tokens, and how it is resumed
;   header.asm   a block's header
;   code.asm     Huffman codes, and reading bits
;   token.asm    the general decoder, which defines what each token means
;   tables.asm   the tables of the fast loop
;   fast.asm     the fast loop, which hands on whatever it cannot prove to be ordinary

%ifndef INFLATE_INC
%define INFLATE_INC

; Why a kernel stopped.
INFLATE_FULL         equ 1      ; the output has reached its limit
INFLATE_STARVED      equ 2      ; it needs more input
INFLATE_ENDED        equ 3      ; the stream has ended, and the rest of its last byte is passed
INFLATE_BAD_BLOCK    equ -1     ; a block's header is wrong
INFLATE_BAD_CODE     equ -2     ; some bits stand for no token
INFLATE_BAD_DISTANCE equ -3     ; a match begins before the history

INFLATE_WINDOW  equ 32 * KIB    ; the longest distance
INFLATE_PADDING equ 640         ; more than the longest header of a block
INFLATE_SLACK   equ 512         ; more than the longest match, and the vectors that copy it

; The rest is private, but for the first fields of `inflater`.

LONGEST_CODE     equ 15
TOKEN_SYMBOLS    equ 288        ; literals, the end of the block, and lengths
DISTANCE_SYMBOLS equ 32

; The bits that index each table of the fast loop. Wider tables hold more codes, but take
; longer to make, and leave less of the first cache to the history.
TOKEN_WIDTH    equ 10
DISTANCE_WIDTH equ 9

struc huffman
    .counts:  resw LONGEST_CODE + 1     ; how many codes have each length
    .symbols: resw TOKEN_SYMBOLS        ; in the order of their codes
endstruc

struc inflater
    .history:        resq 1     ; the first byte that a match may repeat
    .output:         resq 1     ; where the next byte goes
    .limit:          resq 1     ; nothing more is begun from here on
    .position:       resq 1     ; the next bit, as 8 * its byte's address + its number
    .input_end:      resq 1
    .phase:          resq 1     ; what comes next
    .stored_left:    resq 1     ; bytes of a stored block
    .is_last:        resd 1     ; no block follows this one
    .has_fixed:      resd 1     ; the codes and tables are the fixed ones
    .token_code:     resb huffman_size
    .distance_code:  resb huffman_size
    .token_table:    resq 1 << TOKEN_WIDTH
    .no_distance:    resq DISTANCE_WIDTH    ; one entry, and a gap: see fast.asm
    .distance_table: resq 1 << DISTANCE_WIDTH
endstruc

extern inflate_sse2, inflate_avx2

%endif
