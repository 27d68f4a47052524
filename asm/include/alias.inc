; alias NAME, REGISTER: name a register by its role, until `endproc`.
;
; A general register is given by its 64-bit name; NAME.d, NAME.w and NAME.b are
; then its low 32, 16 and 8 bits. For a vector register, NAME.x, NAME.y and
; NAME.z are its three widths.

%macro describe_general 4
    %define is_register_%1
    %define dword_of_%1 %2
    %define word_of_%1 %3
    %define byte_of_%1 %4
    %define bits_of_%2 32
    %define bits_of_%3 16
    %define bits_of_%4 8
%endmacro

describe_general rax, eax, ax, al
describe_general rbx, ebx, bx, bl
describe_general rcx, ecx, cx, cl
describe_general rdx, edx, dx, dl
describe_general rsi, esi, si, sil
describe_general rdi, edi, di, dil
describe_general rbp, ebp, bp, bpl

%macro describe_numbered 1
    %if %1 < 8
        %define is_register_k%1
    %elif %1 < 16
        describe_general r%1, r%1d, r%1w, r%1b
    %endif
    %define is_register_xmm%1
    %define is_register_ymm%1
    %define is_register_zmm%1
    %define number_of_xmm%1 %1
    %define number_of_ymm%1 %1
    %define number_of_zmm%1 %1
%endmacro

%assign register_number 0
%rep 32
    describe_numbered register_number
    %assign register_number register_number + 1
%endrep
%undef register_number

%macro alias 2
    ; NASM expands arguments first, so a name in use arrives as its register.
    %ifdef is_register_%1
        %fatal alias: the name for %2 already stands for %1
    %endif
    %ifndef is_register_%2
        %fatal alias: %2 is not a whole register
    %endif
    %defalias alias_%[%$aliases]_whole %1
    %defalias alias_%[%$aliases]_d %1.d
    %defalias alias_%[%$aliases]_w %1.w
    %defalias alias_%[%$aliases]_b %1.b
    %defalias alias_%[%$aliases]_x %1.x
    %defalias alias_%[%$aliases]_y %1.y
    %defalias alias_%[%$aliases]_z %1.z
    %assign %$aliases %$aliases + 1
    alias_take %2
    %ifdef dword_of_%2
        %xdefine %1.d dword_of_%2
        %xdefine %1.w word_of_%2
        %xdefine %1.b byte_of_%2
    %elifdef number_of_%2
        %xdefine %1.x xmm%[number_of_%2]
        %xdefine %1.y ymm%[number_of_%2]
        %xdefine %1.z zmm%[number_of_%2]
    %endif
    %xdefine %1 %2
%endmacro

; alias_forget INDEX: end a function's INDEXth name. A macro cannot be handed
; the name, which would expand, so %undef reaches it through its %defalias.
%macro alias_forget 1
    alias_forget_each %1, _whole, _d, _w, _b, _x, _y, _z
%endmacro

%macro alias_forget_each 2-*
    %xdefine %%index %1
    %rep %0 - 1
        %rotate 1
        %undef alias_%[%%index]%1
        %undefalias alias_%[%%index]%1
    %endrep
%endmacro

; alias_take REGISTER: mark a register with the name of the function that uses it.
%macro alias_take 1
    %xdefine taken_%1 %$name
%endmacro

; alias_lasting NAME: name the first free register of those that a call keeps.
%macro alias_lasting 1
    %ifnidn taken_rbx, %$name
        alias   %1, rbx
    %elifnidn taken_rbp, %$name
        alias   %1, rbp
    %elifnidn taken_r12, %$name
        alias   %1, r12
    %elifnidn taken_r13, %$name
        alias   %1, r13
    %elifnidn taken_r14, %$name
        alias   %1, r14
    %elifnidn taken_r15, %$name
        alias   %1, r15
    %else
        %error save: no register is left for %1
    %endif
%endmacro
