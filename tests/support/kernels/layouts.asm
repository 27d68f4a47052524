; Holds no code. Its symbols, the kernels' constants and struc offsets, become the
; C header layouts.h, in which batch.ends reads batch_ends.

%include "include/macros.inc"
%include "simd/search.inc"
%include "simd/challenge.inc"
%include "simd/fields.inc"
%include "simd/numbers.inc"
%include "simd/ranges.inc"
%include "simd/arithmetic.inc"
%include "simd/times.inc"
%include "simd/inflate.inc"
%include "simd/seek.inc"
%include "simd/select.inc"
%include "simd/keys.inc"
%include "simd/buckets.inc"
%include "simd/lines.inc"
%include "simd/weblog.inc"
%include "simd/members.inc"
