; 1brc-gen: write rows for the One Billion Row Challenge.
;
; Reading order: workloads (what is drawn), names and load (the stations), values
; (the tables), rows (the inner loop), blocks (the threads).

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/options.inc"
%include "runtime/process.inc"
%include "1brc-gen/blocks.inc"
%include "1brc-gen/rows.inc"
%include "1brc-gen/workloads.inc"

constant tool_name
    db      "1brc-gen", 0

options_begin options, \
    "Usage: 1brc-gen [OPTION]... ROWS", LF, \
    "Write ROWS random 'name;value' rows of the One Billion Row Challenge to", LF, \
    "standard output. ROWS is a number such as 1000, 1_000_000, 500K, 100M or 1B."
option 0, "seed", "N", main_set_seed, \
    "make the output repeatable (default: random)"
option 0, "workload", "NAME", main_set_workload, \
    "standard: 413 names, deviation 10 (the default)", LF, \
    "10k: 10,000 names up to 100 bytes, deviation 7", LF, \
    "uniform: 8,880 names, all values equally likely"
option 0, "stations", "FILE", main_set_stations, \
    "take names and means from 'name;mean' lines; the", LF, \
    "workload then sets only the distribution"
option 'j', "jobs", "N", main_set_jobs, \
    "use N threads; the output does not depend on it"
options_end "Example: 1brc-gen --seed=1 100M > measurements.txt"

variable main_workload, 4
variable main_jobs,     8
variable main_stations, 8

text_handler main_set_stations, main_stations
choice_handler main_set_workload, main_workload, WORKLOAD_NAMES
number_handler main_set_jobs, main_jobs, 1, MAX_JOBS

; main: read the command line, and write the rows.
;   in:    edi = argc; rsi = argv
;   out:   eax = 0
;   fails: with a message and exit status 1
proc main
    save    rows

    push    rdi
    push    rsi
    call    process_random
    invoke  rows_seed, rax
    pop     rdx
    pop     rsi
    invoke  options_parse, &[options], rsi, rdx
    cmp     rax, 1
    jb      .no_operand
    ja      .extra_operand
    invoke  main_read_rows, [rdx]
    mov     rows, rax

    invoke  workloads_prepare, dword [main_workload], [main_stations]
    invoke  blocks_run, rows, [main_jobs]
    xor     eax, eax
    restore
    ret

.no_operand:
    lea_string rdi, "missing operand: the number of rows"
    jmp     error_usage

.extra_operand:
    pass    "extra operand '%q'", [rdx + 8]
    jmp     error_usage
endproc

; main_read_rows: read ROWS: digits, with single underscores between them, and
; then perhaps K, M or B for a power of 1,000.
;   in:    rdi = string
;   out:   rax = the number
;   fails: with a usage error
proc main_read_rows
    alias   text,     rdi
    alias   cursor,   rsi
    alias   factor,   r8
    alias   suffixes, r9

    mov     cursor, text
    mov     factor.d, 10
    xor     eax, eax
.need_digit:
    movzx   ecx, byte [cursor]
    sub     ecx, '0'
    cmp     ecx, 9
    ja      .invalid
.next_digit:
    mul     factor
    jc      .too_large
    add     rax, rcx
    jc      .too_large
    inc     cursor
    movzx   ecx, byte [cursor]
    sub     ecx, '0'
    cmp     ecx, 9
    jbe     .next_digit

    movzx   ecx, byte [cursor]
    inc     cursor
    cmp     ecx, '_'
    je      .need_digit
    test    ecx, ecx
    jz      .done
    cmp     byte [cursor], 0
    jne     .invalid

    or      ecx, LOWER_CASE_BIT
    lea_string suffixes, "kmb"
    mov     factor.d, 1
.next_suffix:
    cmp     byte [suffixes], 0
    je      .invalid
    imul    factor, factor, 1000
    inc     suffixes
    cmp     cl, [suffixes - 1]
    jne     .next_suffix
    mul     factor
    jc      .too_large
.done:
    ret

.invalid:
    pass    "invalid number of rows '%q': expected one like 1000, 1_000_000, 100M or 1B", text
    jmp     error_usage

.too_large:
    pass    "invalid number of rows '%q': too large", text
    jmp     error_usage
endproc

; main_set_seed: handle --seed.
;   in:    rdi = value
;   out:   nothing
proc main_set_seed
    invoke  value_number, rdi, 0, -1
    mov     rdi, rax
    jmp     rows_seed
endproc
