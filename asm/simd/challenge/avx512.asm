; The challenge's kernel for AVX-512: rows with short keys, 16 at a time.
;
; A group of rows is decoded (avx512_decode.inc), and two groups later
; it is matched: the entries of its 16 places are loaded, transposed as the rows
; were, and compared with the keys and the addends. Decoding is one long chain of
; vector instructions and matching is mostly scalar loads, so the main loop
; takes their steps by turns, and each fills the other's waits.
;
; A row is added to its place's sum before the comparison. In the rare case that
; the comparison fails, challenge_mend sets things right.

%include "include/macros.inc"
%include "simd/challenge/stages.inc"

; Truth tables of vpternlog.
A_OR_B_AND_C  equ 0xf8
A_OR_B_XOR_C  equ 0xf6
A_XOR_B_AND_C equ 0x78

%include "simd/challenge/avx512_decode.inc"

; visit_two NUMBER, ROW, ROW: add two rows, and load their entries into vector NUMBER.
%macro visit_two 3
    add_row %2
    vmovdqu ymm%1, [entry_field(least)]
    add_row %3
    vinserti64x4 zmm%1, zmm%1, [entry_field(least)], 1
%endmacro

; visit_four EVEN, ODD, ROW: as load_four, for the entries.
%macro visit_four 3
    visit_two 14, %3, %3 + 4
    visit_two 15, %3 + 1, %3 + 5
    vpunpcklqdq %1, zmm14, zmm15
    vpunpckhqdq %2, zmm14, zmm15
%endmacro

; compare_keys HALF, LIMITS, DIFFERENCES: complete the transposition of the eight
; entries in zmm26 to zmm29. A word of DIFFERENCES is 0 where the keys are equal.
%macro compare_keys 3
    vshufi64x2 zmm14, zmm27, zmm29, EVEN_LANES
    vshufi64x2 zmm15, zmm26, zmm28, ODD_LANES
    vshufi64x2 zmm27, zmm27, zmm29, ODD_LANES
    vshufi64x2 %2, zmm26, zmm28, EVEN_LANES
    vpxorq  %3, zmm14, [past + group.first + %1 * 64]
    vpternlogq %3, zmm15, [past + group.second + %1 * 64], A_OR_B_XOR_C
    vpternlogq %3, zmm27, [past + group.third + %1 * 64], A_OR_B_XOR_C
%endmacro

; With the high half's limits in zmm26 and its differences in zmm28, check the
; limits. Leaves the rows that were added in `added`, those that match in
; `counted`, and in zmm28 a dword of 0 for each whose key does.
%macro judge_rows 0
    vmovdqa32 zmm14, [past + group.addends]
    vptestmd k6, zmm14, zmm14
    kmovw   added.d, k6
    vshufps zmm15, low_limits, zmm26, EVEN_LANES
    vshufps zmm26, low_limits, zmm26, ODD_LANES
    vpackssdw zmm28, low_differences, zmm28
    vpcmpled k6{k6}, zmm15, zmm14
    vpcmpled k6{k6}, zmm14, zmm26
    vptestnmd k6{k6}, zmm28, zmm28
    kmovw   counted.d, k6
%endmacro

; challenge_tally_avx512: count the rows of a batch whose keys are cached.
;   in:    rdi = batch*
;   out:   the entries, and batch.left
;   reads: 16 bytes before the first row, and 128 after the last
proc challenge_tally_avx512
    begin_groups
    alias   units,           zmm10
    alias   front,           zmm11
    alias   key_sizes,       zmm12
    alias   addends,         zmm13
    alias   pick_front,      zmm16
    alias   first_seeds,     zmm17
    alias   second_seeds,    zmm18
    alias   third_seeds,     zmm19
    alias   first_bytes,     zmm20
    alias   second_bytes,    zmm21
    alias   third_bytes,     zmm22
    alias   even_lanes,      zmm23
    alias   odd_lanes,       zmm24
    alias   limits,          zmm25
    alias   low_limits,      zmm30
    alias   low_differences, zmm31
    alias   well_formed,     k1
    alias   is_short,        k2
    alias   has_tens,        k3
    alias   is_negative,     k4
    alias   lane_0,          k7

    vmovdqa64 pick_front, [shape + ending.pick_front]
    vpbroadcastq first_seeds, [self + batch.seeds + cached.key]
    vpbroadcastq second_seeds, [self + batch.seeds + cached.key + 8]
    vpbroadcastq third_seeds, [self + batch.seeds + cached.key + 16]
    vpbroadcastq first_bytes, [byte_numbers]
    vpbroadcastq second_bytes, [byte_numbers + 8]
    vpbroadcastq third_bytes, [byte_numbers + 16]
    vmovdqa64 even_lanes, [pick_even_lanes]
    vmovdqa64 odd_lanes, [pick_odd_lanes]
    vpbroadcastd limits, [digit_limits]
    kmovb   lane_0, [one]

.fill:
    decode_low_rows
    decode_high_rows
    decode_tails
    decode_units
    decode_tens
    decode_sign
    decode_low_keys
    decode_high_keys
    decode_hashes
    next_group
    cmp     row.d, LAG * GROUP
    jb      .fill
    place_rows past, 0, GROUP

align 32
.decode_and_match:
    decode_low_rows
    visit_four zmm26, zmm27, 0
    decode_high_rows
    decode_tails
    visit_four zmm28, zmm29, 8
    decode_units
    compare_keys 0, low_limits, low_differences
    decode_tens
    visit_four zmm26, zmm27, 2
    place_rows waiting, 0, 8
    decode_sign
    visit_four zmm28, zmm29, 10
    decode_low_keys
    decode_high_keys
    compare_keys 1, zmm26, zmm28
    place_rows waiting, 8, 8
    decode_hashes
.judge:
    judge_rows
    record_group
    jnz     .mend
.judged:
    next_group
    cmp     row.d, BATCH_ROWS
    jb      .decode_and_match
    cmp     row.d, BATCH_ROWS + LAG * GROUP
    jae     .done

    ; The last groups are only matched.
    place_rows waiting, 0, GROUP
    visit_four zmm26, zmm27, 0
    visit_four zmm28, zmm29, 8
    compare_keys 0, low_limits, low_differences
    visit_four zmm26, zmm27, 2
    visit_four zmm28, zmm29, 10
    compare_keys 1, zmm26, zmm28
    jmp     .judge

.done:
    restore
    jmp     challenge_long_avx512

.mend:
    vptestnmd k6, zmm28, zmm28
    kmovw   ecx, k6
    call    challenge_mend
    or      [past_bits], cx
    jmp     .judged
endproc
