; Calls and their arguments.
;
;       invoke  text_find, &[self + row.bytes], [self + row.size], ','
;
; is three moves and a call. An argument has one of these forms:
;
;   self, count.d, al       a register; a narrow one is extended with zeros
;   [x], dword [x] ...      a load, likewise
;   &[x]                    an address
;   "text", `text\n`        the address of a constant, NUL-terminated string
;   0                       cleared by xor, which changes the flags
;   anything else           a constant
;
; A register that is in its place is left as it is. All arguments are read before any
; is written, as in other languages: the moves go from left to right, but one waits
; while its register has yet to be read. Two that wait for each other are an error.

; invoke ROUTINE, ARGUMENT...: call a routine.
%macro invoke 2-9.nolist
    argument_registers rdi, rsi, rdx, rcx, r8, r9, r10, r11
    place_arguments %1, %{2:-1}
    call    %1
%endmacro

; pass ARGUMENT...: only place the arguments, for a jump to a routine.
%macro pass 1-8.nolist
    argument_registers rdi, rsi, rdx, rcx, r8, r9, r10, r11
    place_arguments 0, %{1:-1}
%endmacro

; sys NUMBER, ARGUMENT...: a system call.
; Leaves the result or -errno in rax; clobbers rcx and r11.
%macro sys 1-7.nolist
    %if %0 > 1
        argument_registers rdi, rsi, rdx, r10, r8, r9
        place_arguments %{1:-1}
    %endif
    mov     eax, %1
    syscall
%endmacro

; The rest is how they work. Arguments count from 1; number 0 is the routine,
; which is read after all the moves.

%macro argument_registers 1-*.nolist
    %assign %%index 1
    %rep %0
        %xdefine argument_register_%[%%index] %1
        %assign %%index %%index + 1
        %rotate 1
    %endrep
%endmacro

; place_arguments ROUTINE, ARGUMENT...: make the moves, in an order that is safe.
%macro place_arguments 2-*.nolist
    %assign %%pending 0                 ; a bit for each argument that is not in its place
    %assign %%index 1
    %rep %0 - 1
        %rotate 1
        %xdefine %%register argument_register_%[%%index]
        %xdefine %%value_%[%%index] %1
        %ifnidn %1, %%register
            %ifnidn %1, dword_of_%[%%register]
                %assign %%pending %%pending | 1 << %%index
                %rotate -%%index
                find_readers %[%%register], %{1:-1}
                %rotate %%index
                %assign %%readers_%[%%index] found_readers & ~(1 << %%index)
            %endif
        %endif
        %assign %%index %%index + 1
    %endrep

    %rep %0 - 1
        %assign %%index 1
        %rep %0 - 1
            %if %%pending >> %%index & 1
                %if !(%%readers_%[%%index] & (%%pending | 1))
                    place_argument argument_register_%[%%index], %%value_%[%%index]
                    %assign %%pending %%pending ^ 1 << %%index
                    %exitrep
                %endif
            %endif
            %assign %%index %%index + 1
        %endrep
    %endrep
    %if %%pending
        %error an argument would be overwritten before it is read
    %endif
%endmacro

; find_readers REGISTER, OPERAND...: set a bit of found_readers for each operand that
; names the register. Such an operand reads differently once the names are taken away.
%macro find_readers 2-*.nolist
    %defalias %%whole %1
    %defalias %%dword %[dword_of_%1]
    %defalias %%word %[word_of_%1]
    %defalias %%byte %[byte_of_%1]
    %assign found_readers 0
    %assign %%index 0
    %rep %0 - 1
        %rotate 1
        %defstr %%before %1
        %define %%whole
        %define %%dword
        %define %%word
        %define %%byte
        %defstr %%after %1
        %undef %%whole
        %undef %%dword
        %undef %%word
        %undef %%byte
        %ifnidn %%before, %%after
            %assign found_readers found_readers | 1 << %%index
        %endif
        %assign %%index %%index + 1
    %endrep
%endmacro

; place_argument REGISTER, ARGUMENT: one move.
%macro place_argument 2.nolist
    %defstr %%text %2
    %substr %%first %%text 1
    %substr %%size %%text 1, 5
    %assign %%bits 64
    %ifidn %%size, "dword"
        %assign %%bits 32
    %elifidn %%size, "word "
        %assign %%bits 16
    %elifidn %%size, "byte "
        %assign %%bits 8
    %elifid %2
        %iftoken %2
            %ifdef bits_of_%2
                %assign %%bits bits_of_%2
            %endif
        %endif
    %endif

    %if %%first == '&'
        %substr %%text %%text 2, -1
        %deftok %%address %%text
        lea     %1, %%address
    %elif %%first == '"' || %%first == '`'
        lea_string %1, %2
    %elifidn %2, 0
        xor     dword_of_%1, dword_of_%1
    %elif %%bits == 64
        mov     %1, %2
    %elif %%bits == 32
        mov     dword_of_%1, %2
    %else
        movzx   dword_of_%1, %2
    %endif
%endmacro
