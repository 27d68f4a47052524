; Selecting with AVX2. A loop over a mask's bits would be mispredicted once a window. So a
; fixed number of marks is stored, the *effort*, and the list advances by the true ones.
; The effort follows what the windows of the last stretches needed.

%include "include/macros.inc"
%include "simd/select/loop.inc"

VECTOR equ 32

FIRST_EFFORT equ 8
MOST_EFFORT  equ VECTOR / MARK_SIZE
STEP_SIZE    equ 14                     ; the bytes of code that store one mark
JUMP_SIZE    equ 6
; The pressure is the windows that had more marks than the effort, less those that a stretch
; is allowed. Beyond these bounds, it moves the effort.
ALLOWED_OVERFLOWS equ 3
MOST_PRESSURE     equ 12
LEAST_PRESSURE    equ -12

section .rodata
one_window: dw 1 << 8

; repeat_byte VECTOR, VALUE: fill a vector with a byte. Clobbers eax.
%macro repeat_byte 2
    mov     eax, %2
    vmovd   xmm0, eax
    vpbroadcastb %1, xmm0
%endmacro

%macro load_window 0
    vmovdqu ymm0, [cursor]
    vmovdqu ymm1, [cursor + VECTOR]
%endmacro

; join_halves MASK: the mask of the bytes that ymm2 and ymm3 mark.
%macro join_halves 1
    vpmovmskb dword_of_%[%1], ymm2
    vpmovmskb eax, ymm3
    shl     rax, VECTOR
    or      %1, rax
%endmacro

%macro mask_of 2
    vpcmpeqb ymm2, ymm0, %2
    vpcmpeqb ymm3, ymm1, %2
    join_halves %1
%endmacro

; A byte is a member if it finds itself in the table.
%macro members 2
    vpshufb ymm2, %2, ymm0
    vpshufb ymm3, %2, ymm1
    vpcmpeqb ymm2, ymm2, ymm0
    vpcmpeqb ymm3, ymm3, ymm1
    join_halves %1
%endmacro

; One store gives all marks their window, and each then gets its place. The jump leads into
; a row of MOST_EFFORT such steps, as many before its end as the effort says.
%macro record 2
    vpaddw  window, window, window_step
    vmovdqu [list], window
    popcnt  rcx, separators
    lea     ends, [list + bias]
    lea     list, [list + rcx * MARK_SIZE]
    jmp     [rsp + select_frame.record]
    %assign %%mark 0
    %rep    MOST_EFFORT
        tzcnt   rax, separators
        mov     [byte ends + %%mark * MARK_SIZE], al
        blsr    separators, separators
        %assign %%mark %%mark + 1
    %endrep
    jnz     near %2
%endmacro

%macro record_rest 1
    inc     qword [rsp + select_frame.overflows]
    vmovd   ecx, window.x
%%next_mark:
    tzcnt   rax, separators
    or      eax, ecx
    mov     [ends + MOST_EFFORT * MARK_SIZE], ax
    add     ends, MARK_SIZE
    blsr    separators, separators
    jnz     %%next_mark
    jmp     %1
%endmacro

; select_marks_avx2: list the marks of a stretch.
;   in:    as select.inc says
proc select_marks_avx2
    alias   parting, ymm5
    alias   ending, ymm6
    alias   all_lf, ymm7
    alias   all_quotes, ymm8
    alias   window, ymm10               ; its number, as in a mark
    alias   window_step, ymm11
    alias   bias, r15                   ; back to where the steps that are passed would store

    select_begin
    vbroadcasti128 parting, [self + selection.parting]
    vbroadcasti128 ending, [self + selection.ending]
    repeat_byte all_lf, LF
    repeat_byte all_quotes, QUOTE
    vpbroadcastw window_step, [one_window]
    vpxor   window, window, window

    mov     rcx, [self + selection.effort] ; which counts from FIRST_EFFORT
    lea     bias, [(rcx + FIRST_EFFORT - MOST_EFFORT) * MARK_SIZE]
    imul    rcx, -STEP_SIZE
    mov     eax, [self + selection.rules]
    offset_at rax, .records, rax
    lea     rax, [rax + rcx - FIRST_EFFORT * STEP_SIZE - JUMP_SIZE]
    mov     [rsp + select_frame.record], rax
    mov     qword [rsp + select_frame.overflows], -ALLOWED_OVERFLOWS
    select_loops

    mov     rax, [rsp + select_frame.overflows]
    add     rax, [self + selection.pressure]
    mov     rcx, [self + selection.effort]
    cmp     rax, MOST_PRESSURE
    jg      .more_effort
    cmp     rax, LEAST_PRESSURE
    jl      .less_effort
.adapted:
    mov     [self + selection.pressure], rax
    mov     [self + selection.effort], rcx
    select_end

.more_effort:
    xor     eax, eax
    cmp     rcx, MOST_EFFORT - FIRST_EFFORT
    je      .adapted
    inc     rcx
    jmp     .adapted
.less_effort:
    xor     eax, eax
    cmp     rcx, 1 - FIRST_EFFORT
    je      .adapted
    dec     rcx
    jmp     .adapted

section .rodata
.records:
    offsets .recorded_0, .recorded_1, .recorded_2, .recorded_3
section .text
endproc
