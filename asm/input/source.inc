; Reading a source in order: what the layer's own modules add to input.inc.

%ifndef SOURCE_INC
%define SOURCE_INC

%include "input/input.inc"

; source.ending, once read has returned 0.
ENDED equ 1

extern source_read      ; (source*, destination, size) -> bytes, 0 at the end, or a failure
extern source_read_raw  ; (source*, destination, size): the same, past the look-ahead and before any decoding
extern source_fetch     ; (source*, size) -> bytes added to the look-ahead, 0 at the end, or a failure
extern source_seek      ; (source*, offset) -> 0 or -errno
extern source_has_size  ; (source*) -> 1 if the last byte that its size promises is there

extern descriptor_read  ; (source*, destination, size): as source_read_raw, but minding no unpacker
extern descriptor_close ; (source*)

extern relay_read       ; (source*, destination, size): as io_read, through splice if --io asks
extern relay_close      ; (source*)

extern utf16_fetch      ; (source*) -> bytes added to .ahead, 0 at the end, or a failure

%endif
