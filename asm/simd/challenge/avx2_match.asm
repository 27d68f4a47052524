; The challenge's kernel for AVX2: rows with short keys meet their entries, eight at a time.
;
; Each row is added to the sum at its place, while that entry's key and limits are loaded.
; One test then shows that all eight rows had their entries' keys, and values within the
; limits. That is so for all but a few rows in a thousand; for those, challenge_correct_avx2
; widens the limits, or subtracts the row again.
;
; There is a loop for each size of key and of cache. With FEW_BUCKETS the places are known.
; A larger cache does not fit the CPU's first-level cache, so a row's place is worked out
; LOOK_AHEAD rows early, and waits in one of r8 to r15 while its entry is prefetched.

%include "include/macros.inc"
%include "simd/challenge/avx2.inc"

; A row's element of one of the batch's arrays of dwords. Rows count from the step's first.
%define of_row(array, row) step + batch. %+ array - batch.places + (row) * 4

; A field of the entry at `place`.
%define entry_field(name) entries + place * SHORT_SCALE + cached. %+ name

; choose_place ROW: let `place` stand for the register of this row.
%macro choose_place 1
    %assign %%number 8 + %1
    %xdefine place r%[%%number]
    %xdefine place.d r%[%%number]d
%endmacro

; find_place ROW: in a cache of many buckets, work out `place` and prefetch its entry.
%macro find_place 1
    mov     place.d, [of_row(buckets, %1)]
    movzx   place.d, word [displacements + place * 2]
    xor     place.d, [of_row(places, %1)]
    prefetcht0 [entry_field(sum)]
%endmacro

; load_lane VECTOR, ROW, ADDRESS: load 16 bytes into a row's lane. The low one comes first.
%macro load_lane 3
    %if %2 < 4
        vmovdqu xmm%1, [%3]
    %else
        vinserti128 ymm%1, ymm%1, [%3], 1
    %endif
%endmacro

; visit_row ROW, KEYS, LIMITS: add a row to its entry's sum, and load the entry into the row's
; lane of two vectors; a key's second lane goes into ymm8. No load covers the sum, as a
; recent store to it would hold that load up. Clobbers rax.
%macro visit_row 3
    choose_place %1
    %if !has_many
        mov     place.d, [of_row(places, %1)]
    %endif
    movsxd  rax, dword [of_row(addends, %1)]
    load_lane %2, %1, entry_field(key)
    load_lane %3, %1, entry_field(least)
    %if key_size == TWO_LANES
        load_lane 8, %1, entry_field(key) + ONE_LANE
    %endif
    add     [entry_field(sum)], rax
    %if has_many
        find_place %1 + LOOK_AHEAD
    %endif
%endmacro

; visit_pair NUMBER, LIMITS: visit the rows of one vector of the step. A lane of that vector
; is left 0 if the row has its entry's key.
%macro visit_pair 2
    visit_row %1, %1, %2
    visit_row %1 + 4, %1, %2
    vpxor   ymm%1, ymm%1, [self + batch.keys + position * 4 + %1 * VECTOR]
    %if key_size == TWO_LANES
        vpxor   ymm8, ymm8, [self + batch.key_ends + position * 4 + %1 * VECTOR]
        vpor    ymm%1, ymm%1, ymm8
    %endif
%endmacro

; match_rows KEY_SIZE, HAS_MANY: the loop, and the function's end.
%macro match_rows 2
    %assign key_size %1
    %assign has_many %2
align 32
%%next_step:
    ; Three packs shrink each lane to a dword. They saturate, so only zeros become zero.
    visit_pair 0, 4
    visit_pair 1, 5
    vpackssdw ymm0, ymm0, ymm1
    vpunpcklqdq ymm4, ymm4, ymm5
    visit_pair 2, 6
    visit_pair 3, 7
    vpackssdw ymm2, ymm2, ymm3
    vpunpcklqdq ymm6, ymm6, ymm7
    vpacksswb differences, ymm0, ymm2
    prefetcht0 [ahead + position * (MATCH_PREFETCH / 4)]

    ; The limits alternate: least, most, least, most.
    vmovdqa ymm3, [of_row(addends, 0)]
    vshufps ymm1, ymm4, ymm6, EVEN_DWORDS
    vshufps ymm2, ymm4, ymm6, ODD_DWORDS
    vpcmpgtd ymm1, ymm1, ymm3
    vpcmpgtd ymm2, ymm3, ymm2
    vpor    failures, ymm1, differences
    vpor    failures, failures, ymm2
    vptest  failures, failures
    jnz     %%failed
%%advance:
    add     step, STEP_ROWS * 4
    add     position.d, STEP_ROWS * 4
    cmp     position.d, BATCH_ROWS * 4
    jb      %%next_step
    restore
    ret

%%failed:
    call    challenge_correct_avx2
    jmp     %%advance
%endmacro

; name_registers: those that challenge_match_avx2 shares with challenge_correct_avx2.
%macro name_registers 0
    alias   self,          rdi
    alias   entries,       rsi
    alias   position,      rdx      ; of the step in an array of dwords
    alias   displacements, rbp
    alias   differences,   ymm0     ; a dword for each row: 0 if it has its entry's key,
    alias   failures,      ymm1     ; and 0 if besides its value is within the limits
%endmacro

; challenge_match_avx2: count the rows with short keys that are cached.
;   in:  rdi = batch*, after challenge_places_avx2
;   out: the entries; in batch.left, also the rows with short keys that are not cached
proc challenge_match_avx2
    name_registers
    alias   step,  rcx      ; its part of batch.places
    alias   ahead, rbx
    save    ahead, displacements, r12, r13, r14, r15

    mov     rax, [self + batch.short_keys]
    mov     entries, [rax + lookup.entries]
    mov     displacements, [rax + lookup.displacements]
    begin_prefetch VALUES_PREFETCH + KEYS_PREFETCH
    xor     position.d, position.d
    lea     step, [self + batch.places]
    cmp     dword [rax + lookup.bucket_shift], FEW_BUCKETS_SHIFT
    jne     .many_buckets
    cmp     qword [self + batch.short_key_size], ONE_LANE
    jne     .few_buckets_two_lanes
    match_rows ONE_LANE, 0
.few_buckets_two_lanes:
    match_rows TWO_LANES, 0

.many_buckets:
    %assign number 0
    %rep LOOK_AHEAD
        choose_place number
        find_place number
        %assign number number + 1
    %endrep
    cmp     qword [self + batch.short_key_size], ONE_LANE
    jne     .many_buckets_two_lanes
    match_rows ONE_LANE, 1
.many_buckets_two_lanes:
    match_rows TWO_LANES, 1
endproc

; challenge_correct_avx2: deal with the rows of a step that failed the test. One that has its
; entry's key has set a new limit. Any other is subtracted again, and left.
;   in:       the registers of name_registers
;   out:      the entries, and batch.left
;   clobbers: rax and ymm0 to ymm2
proc challenge_correct_avx2
    name_registers
    alias   failed, rax
    alias   same,   rbx
    alias   row,    r8          ; as a position
    alias   found,  r9
    alias   addend, r10
    save    same, row, found, addend

    vpxor   xmm2, xmm2, xmm2
    vpcmpeqd differences, differences, ymm2
    vpcmpeqd failures, failures, ymm2
    vmovmskps same.d, differences
    vmovmskps failed.d, failures
    not     failed.b
.next_row:
    tzcnt   row.d, failed.d
    lea     row.d, [position + row * 4]
    mov     found.d, [self + batch.places + row]
    mov     addend, [self + batch.short_keys]
    cmp     dword [addend + lookup.bucket_shift], FEW_BUCKETS_SHIFT
    je      .placed
    mov     addend.d, [self + batch.buckets + row]
    movzx   addend.d, word [displacements + addend * 2]
    xor     found.d, addend.d
.placed:
    lea     found, [entries + found * SHORT_SCALE]
    blsi    addend.d, failed.d
    test    addend.d, same.d
    movsxd  addend, dword [self + batch.addends + row]
    jz      .subtract
    widen_limits found, addend.d, row.d
.advance:
    blsr    failed.d, failed.d
    jnz     .next_row
    restore
    ret

.subtract:
    sub     [found + cached.sum], addend
    shr     row.d, 2
    bts     [self + batch.left], row.d
    jmp     .advance
endproc
