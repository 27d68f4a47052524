; Selecting with AVX2. A loop over a mask's bits would be mispredicted once a window. So a
; fixed number of marks is stored, the *effort*, and the list advances by the true ones.
; The effort follows what the windows of the last stretches needed.

%include "include/macros.inc"
%include "simd/select/loop.inc"

VECTOR equ 32

FIRST_EFFORT equ 8
MOST_EFFORT  equ VECTOR / MARK_SIZE
STEP_SIZE    equ 13                     ; the bytes of code that store one mark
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

; halves_of CLASS: give the numbers of its two vectors. Those of the window itself are 0 and 1.
%macro halves_of 1
    %assign lower 2 * %1
    %assign upper 2 * %1 + 1
%endmacro

%macro load_window 1
    vmovdqu ymm0, [cursor + %1 * SELECT_WINDOW]
    vmovdqu ymm1, [cursor + %1 * SELECT_WINDOW + VECTOR]
%endmacro

%macro mark 2
    halves_of %1
    vpcmpeqb ymm%[lower], ymm0, %2
    vpcmpeqb ymm%[upper], ymm1, %2
%endmacro

; A byte is a member if it finds itself in the table.
%macro mark_set 2
    halves_of %1
    vpshufb ymm%[lower], %2, ymm0
    vpshufb ymm%[upper], %2, ymm1
    vpcmpeqb ymm%[lower], ymm%[lower], ymm0
    vpcmpeqb ymm%[upper], ymm%[upper], ymm1
%endmacro

%macro mask_of 2
    halves_of %2
    vpmovmskb dword_of_%[%1], ymm%[lower]
    vpmovmskb eax, ymm%[upper]
    shl     rax, VECTOR
    or      %1, rax
%endmacro

; One store gives all marks their window, and each then gets its place. The jump leads into
; a row of MOST_EFFORT such steps, as many before its end as the effort says.
%macro record 2
    vpaddw  window, window, window_step
    vmovdqu [list], window
    popcnt  rax, marks
    lea     rcx, [list + bias]
    lea     list, [list + rax * MARK_SIZE]
    jmp     [rsp + select_frame.record]
    %assign %%mark 0
    %rep    MOST_EFFORT
        tzcnt   rax, marks
        mov     [byte rcx + %%mark * MARK_SIZE], al
        blsr    marks, marks
        %assign %%mark %%mark + 1
    %endrep
    jnz     near %2
%endmacro

%macro record_rest 1
    inc     qword [rsp + select_frame.overflows]
%%next_mark:
    tzcnt   rax, marks
    vpextrw [rcx + MOST_EFFORT * MARK_SIZE], window.x, 0
    mov     [rcx + MOST_EFFORT * MARK_SIZE], al
    add     rcx, MARK_SIZE
    blsr    marks, marks
    jnz     %%next_mark
    jmp     %1
%endmacro

; select_marks_avx2: list the marks of a stretch.
;   in:    as select.inc says
proc select_marks_avx2
    alias   parting, ymm10
    alias   ending, ymm11
    alias   all_lf, ymm12
    alias   all_quotes, ymm13
    alias   window, ymm14               ; its number, as in a mark
    alias   window_step, ymm15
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
