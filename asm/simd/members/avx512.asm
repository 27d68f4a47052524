; Finding members with AVX-512.

%include "include/macros.inc"

VECTOR equ 64
%define TIER avx512

%include "simd/members/classes.inc"
%include "simd/members/strings.inc"
%include "simd/members/escapes.inc"
%include "simd/members/json.inc"
%include "simd/members/logfmt.inc"
%include "simd/members/value.inc"
%include "simd/members/find.inc"
