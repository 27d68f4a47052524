; The challenge's kernel for AVX2: rows with short keys, eight at a time.
;
; A group of 16 rows is decoded (avx2_decode.inc), and two groups later
; it is matched: the entries of its places are loaded, transposed as the rows
; were, and compared with the keys and the addends.
;
; A row is added to its place's sum before the comparison. In the rare case that
; the comparison fails, challenge_mend sets things right.

%include "include/macros.inc"
%include "simd/challenge/stages.inc"
%include "simd/challenge/avx2_decode.inc"

; visit_two FRONT, BACK, ROW: add rows ROW and ROW + 4, and load their entries as
; load_two loads rows.
%macro visit_two 3
    add_row %3
    vmovdqu xmm%1, [entry_field(least)]
    vmovdqu xmm%2, [entry_field(least) + 16]
    add_row %3 + 4
    vinserti128 ymm%1, ymm%1, [entry_field(least)], 1
    vinserti128 ymm%2, ymm%2, [entry_field(least) + 16], 1
%endmacro

; visit_four LIMITS, DIFFERENCES, ROW, LANE: visit rows ROW + 0, 1, 4 and 5. A word
; of DIFFERENCES is 0 where the keys are equal. Clobbers ymm0 to ymm3.
%macro visit_four 4
    visit_two 0, 2, %3
    visit_two 1, 3, %3 + 1
    vpunpcklqdq %1, ymm0, ymm1
    vpunpckhqdq ymm0, ymm0, ymm1
    vpunpcklqdq ymm1, ymm2, ymm3
    vpunpckhqdq ymm2, ymm2, ymm3
    vpxor   ymm0, ymm0, [past + group.first + (%4) * 8]
    vpxor   ymm1, ymm1, [past + group.second + (%4) * 8]
    vpxor   ymm2, ymm2, [past + group.third + (%4) * 8]
    vpor    ymm0, ymm0, ymm1
    vpor    %2, ymm0, ymm2
%endmacro

; match_eight RIGHT, ROW, DIFFERENCES: visit eight rows. A dword of DIFFERENCES is 0
; where the key is the entry's; one of RIGHT is -1 where, besides, the addend is
; within the limits. Leaves ymm2 zero, and clobbers the others below ymm8.
%macro match_eight 3
    visit_four ymm4, ymm5, %2, %2
    visit_four ymm6, ymm7, %2 + 2, %2 + 4
    vpackssdw %3, ymm5, ymm7
    vmovdqa ymm0, [past + group.addends + %2 * 4]
    vshufps ymm1, ymm4, ymm6, EVEN_LANES
    vshufps ymm2, ymm4, ymm6, ODD_LANES
    vpcmpgtd ymm1, ymm1, ymm0
    vpcmpgtd ymm2, ymm0, ymm2
    vpor    ymm1, ymm1, ymm2
    vpor    ymm1, ymm1, %3
    vpxor   xmm2, xmm2, xmm2
    vpcmpeqd %1, ymm1, ymm2
%endmacro

; to_bits REGISTER, VECTOR, VECTOR, SPARE: the signs of 16 dwords.
%macro to_bits 4
    vmovmskps %1, %2
    vmovmskps %4, %3
    shl     %4, 8
    or      %1, %4
%endmacro

; spread_constant BROADCAST, FIELD, SOURCE: fill a field of the stack's `spread`.
%macro spread_constant 3
    %1      ymm0, [%3]
    vmovdqa [rsp + spread.%2], ymm0
%endmacro

; challenge_tally_avx2: count the rows of a batch whose keys are cached.
;   in:    rdi = batch*
;   out:   the entries, and batch.left
;   reads: 16 bytes before the first row, and 128 after the last
proc challenge_tally_avx2
    begin_groups
    alias   has_tens,    ymm9
    alias   is_negative, ymm9
    alias   units,       ymm10
    alias   addends,     ymm10
    alias   front,       ymm11
    alias   key_sizes,   ymm12
    alias   well_formed, ymm13
    alias   is_short,    ymm13
    alias   low_right,   ymm14
    alias   tens_limit,  ymm15

    ; Align the stack for the vectors, and keep the old pointer behind them.
    mov     rax, rsp
    sub     rsp, spread_size + 8
    and     rsp, -32
    mov     [rsp + spread_size], rax
    spread_constant vpbroadcastq, first_seeds, self + batch.seeds + cached.key
    spread_constant vpbroadcastq, second_seeds, self + batch.seeds + cached.key + 8
    spread_constant vpbroadcastq, third_seeds, self + batch.seeds + cached.key + 16
    spread_constant vpbroadcastd, bucket_factor, keys + lookup.bucket_factor
    spread_constant vpbroadcastd, bucket_shift, keys + lookup.bucket_shift
    spread_constant vpbroadcastd, home_factor, keys + lookup.home_factor
    spread_constant vpbroadcastd, home_shift, keys + lookup.home_shift
    spread_constant vpbroadcastd, home_mask, keys + lookup.home_mask
    vmovdqa tens_limit, [beyond_tens]

align 32
.decode:
    decode_load 0
    prefetch_text
    decode_values 0
    decode_keys 0
    decode_load 8
    decode_values 8
    decode_keys 8
    test    row.d, row.d
    jz      .judged
.match:
    place_rows waiting, 0, GROUP
    cmp     row.d, LAG * GROUP
    jb      .judged
    match_eight low_right, 0, ymm8
    match_eight ymm3, 8, ymm9
    to_bits counted.d, low_right, ymm3, eax
    movzx   added.d, word [past + group.is_short]
    and     counted.d, added.d
    record_group
    jnz     .mend
.judged:
    next_group
    cmp     row.d, BATCH_ROWS
    jb      .decode
    cmp     row.d, BATCH_ROWS + LAG * GROUP
    jb      .match

    mov     rsp, [rsp + spread_size]
    restore
    jmp     challenge_long_avx2

.mend:
    vpcmpeqd ymm8, ymm8, ymm2
    vpcmpeqd ymm9, ymm9, ymm2
    push    added
    to_bits ecx, ymm8, ymm9, eax
    pop     added
    call    challenge_mend
    or      [past_bits], cx
    jmp     .judged
endproc
