; The challenge's kernel for AVX-512: rows with short keys, 16 at a time.
;
; A group of rows is decoded (avx512_decode.inc), and two groups later
; it is matched: the entries of its 16 places are loaded, transposed as the rows
; were, and compared with the keys and the addends. Decoding is one long chain of
; vector instructions and matching is mostly scalar loads, so the main loop
; takes their steps by turns, and each fills the other's waits.
;
; A row is added to its place's sum before the comparison. In the rare case that
; the comparison fails, challenge_correct_avx512 widens the entry's limits or
; subtracts the row again. avx512_long.asm then takes the rows with long keys.

%include "include/macros.inc"
%include "simd/challenge.inc"
%include "simd/challenge/avx512_groups.inc"

extern challenge_long_avx512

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

; visit_four EVEN, ODD, ROW: as load_four, for the entries. An entry's limits stand where
; a row has its tail, so the same transposition serves.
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
    vpxorq  %3, zmm14, [oldest + group.first + %1 * 64]
    vpternlogq %3, zmm15, [oldest + group.second + %1 * 64], A_OR_B_XOR_C
    vpternlogq %3, zmm27, [oldest + group.third + %1 * 64], A_OR_B_XOR_C
%endmacro

; check_rows: with the high half's limits in zmm26 and its differences in zmm28,
; compare the addends with the limits. Leaves the rows that were added in `added`, those
; that passed in `counted`, and in zmm28 a dword of 0 for each that has its entry's key.
%macro check_rows 0
    vmovdqa32 zmm14, [oldest + group.addends]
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

; challenge_aggregate_avx512: count the rows of a batch whose keys are cached.
;   in:    rdi = batch*
;   out:   the entries, and batch.left
;   reads: 16 bytes before the first row, and 128 after the last
proc challenge_aggregate_avx512
    begin_groups
    alias   units,           zmm10
    alias   front,           zmm11
    alias   name_sizes,      zmm12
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
    place_rows oldest, 0, GROUP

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
    place_rows middle, 0, 8
    decode_sign
    visit_four zmm28, zmm29, 10
    decode_low_keys
    decode_high_keys
    compare_keys 1, zmm26, zmm28
    place_rows middle, 8, 8
    decode_hashes
.check:
    check_rows
    record_group
    jnz     .failed
.checked:
    next_group
    cmp     row.d, BATCH_ROWS
    jb      .decode_and_match
    cmp     row.d, BATCH_ROWS + LAG * GROUP
    jae     .done

    ; The last groups are only matched.
    place_rows middle, 0, GROUP
    visit_four zmm26, zmm27, 0
    visit_four zmm28, zmm29, 8
    compare_keys 0, low_limits, low_differences
    visit_four zmm26, zmm27, 2
    visit_four zmm28, zmm29, 10
    compare_keys 1, zmm26, zmm28
    jmp     .check

.done:
    restore
    jmp     challenge_long_avx512

.failed:
    vptestnmd k6, zmm28, zmm28
    kmovw   ecx, k6
    call    challenge_correct_avx512
    or      [oldest_bits], cx
    jmp     .checked
endproc

; challenge_correct_avx512: deal with rows that were added to a sum but failed the match.
; One that has its entry's key has set a new limit. Any other is subtracted again.
;   in:    eax = a bit for each such row; ecx = a bit for each row that has its entry's key;
;          rbx = the entries; r15 = the group
;   out:   ecx = a bit for each of the failed rows that now counts
;   keeps: all but rax
proc challenge_correct_avx512
    alias   failed,  rax
    alias   same,    rcx
    alias   entries, rbx
    alias   oldest,  r15
    alias   row,     rdx
    alias   found,   rsi
    alias   addend,  rdi
    save    row, found, addend

    and     same.d, failed.d
.next_row:
    tzcnt   row.d, failed.d
    mov     found.d, [oldest + group.places + row * 4]
    lea     found, [entries + found * SHORT_SCALE]
    movsxd  addend, dword [oldest + group.addends + row * 4]
    bt      same.d, row.d
    jnc     .subtract
    widen_limits found, addend.d, edx
.advance:
    blsr    failed.d, failed.d
    jnz     .next_row
    restore
    ret

.subtract:
    sub     [found + cached.sum], addend
    jmp     .advance
endproc
