; Finding members with AVX2.

%include "include/macros.inc"

VECTOR equ 32
%define TIER avx2

%include "simd/members/classes.inc"
%include "simd/members/strings.inc"
%include "simd/members/escapes.inc"
%include "simd/members/json.inc"
%include "simd/members/logfmt.inc"
%include "simd/members/value.inc"
%include "simd/members/find.inc"
