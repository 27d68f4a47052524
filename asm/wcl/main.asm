; wcl: count lines, as wc -l does.
;
; Operands, or the names in a list (list.asm), become batches of items. A batch
; is counted in parallel and printed in order (batch.asm).

%include "include/macros.inc"
%include "input/options.inc"
%include "runtime/error.inc"
%include "runtime/memory.inc"
%include "runtime/output.inc"
%include "wcl/wcl.inc"

constant tool_name
    db      "wcl", 0

options_begin main_options, "Usage: wcl [OPTION]... [FILE]...", LF, \
    "  or:  wcl [OPTION]... --files0-from=F", LF, \
    "Count the newlines in each FILE, as wc -l does, with a total for several.", LF, \
    "With no FILE, or when FILE is -, read standard input."
option 'l', "lines", "", main_take_lines, "print the number of newlines (the default)"
option 'c', "bytes", "", main_take_bytes, "print the number of bytes"
option 0, "total", "WHEN", main_take_total, "print a total: auto, always, only or never"
option 0, "files0-from", "F", main_take_list, \
    "count the files named in F, each name ended", LF, "by a NUL; - is standard input"
option 'w', "words", "", main_refuse, ""
option 'm', "chars", "", main_refuse, ""
option 'L', "max-line-length", "", main_refuse, ""
input_options
options_end "For words, characters and line lengths, use wc."

variable request_counters, 1, 1
variable request_total, 1, 1
variable request_list, 8

text_handler main_take_list, request_list
flag_handler main_take_lines, request_counters, COUNT_LINES
flag_handler main_take_bytes, request_counters, COUNT_BYTES
choice_handler main_take_total, request_total, TOTAL_NAMES

; main: count the inputs that the command line names.
;   in:    edi = argc; rsi = argv
;   out:   eax = exit status
proc main
    save    count=edi, operands=rsi

    invoke  options_parse, &[main_options], count.d, operands
    mov     count, rax
    mov     operands, rdx
    cmp     byte [request_counters], 0
    jne     .chosen
    call    main_take_lines
.chosen:
    cmp     qword [request_list], 0
    jne     .from_list

    ; With no operand, the null pointer that ends argv becomes the name of one item,
    ; which stands for standard input.
    cmp     count, 1
    adc     count, 0
    imul    rdi, count, item_size
    call    memory_take
    mov     rdi, rax
    xor     ecx, ecx
.next_operand:
    mov     rdx, [operands + rcx * 8]
    mov     [rax + item.name], rdx
    add     rax, item_size
    inc     rcx
    cmp     rcx, count
    jb      .next_operand
    invoke  batch_run, rdi, count, 1
.finish:
    restore
    jmp     batch_finish

.from_list:
    test    count, count
    jnz     .extra_operand
    call    list_run
    jmp     .finish

.extra_operand:
    invoke  error_compose, "extra operand "
    invoke  quote_always, rdi, [operands]
    invoke  output_string, rdi, `\nfile operands cannot be combined with --files0-from`
    jmp     error_end_usage
endproc

; main_refuse: handle an option for a count that only wc makes.
;   in:    nothing
;   out:   does not return
proc main_refuse
    mov     rax, [options_current]
    mov     esi, [rax + option_row.letter]
    follow  rdx, rax + option_row.name
    mov     ecx, esi
    lea_string rdi, "-%c (--%s) is not supported; use 'wc -%c'"
    jmp     error_usage
endproc
