; The exact minimum, maximum, sum and count of one key, in integers of several
; 64-bit words, the least significant first.

%include "include/macros.inc"
%include "include/linux.inc"
%include "1brc/aggregate/stats.inc"

; compare_wide LOW, HIGH, ADDRESS: set the flags for `jl` and `jge` as
; HIGH:LOW minus the 128-bit number at ADDRESS does. Clobbers rax.
%macro compare_wide 3
    cmp     %1, [%3]
    mov     rax, %2
    sbb     rax, [%3 + 8]
%endmacro

; stats_clear: make the statistics of no rows, whose bounds any value replaces.
;   in:    rdi = stats*, which is kept
;   out:   nothing
proc stats_clear
    pxor    xmm0, xmm0
    movdqu  [rdi + stats.min], xmm0
    movdqu  [rdi + stats.max], xmm0
    movdqu  [rdi + stats.sum], xmm0
    movdqu  [rdi + stats.sum + 16], xmm0
    mov     byte [rdi + stats.min + 15], 0x7f
    mov     byte [rdi + stats.max + 15], 0x80
    ret
endproc

; stats_add: count one value.
;   in:    rdi = stats*; rsi, rdx = the low and high half of the value
;   out:   nothing; only rax is changed
proc stats_add
    alias   low,  rsi
    alias   high, rdx

    mov     rax, high
    sar     rax, 63
    add     [rdi + stats.sum], low
    adc     [rdi + stats.sum + 8], high
    adc     [rdi + stats.sum + 16], rax
    inc     qword [rdi + stats.count]

    compare_wide low, high, rdi + stats.min
    jl      .new_min
.check_max:
    ; The other way round, so that a column of one value takes no branch.
    cmp     [rdi + stats.max], low
    mov     rax, [rdi + stats.max + 8]
    sbb     rax, high
    jl      .new_max
    ret

.new_min:
    mov     [rdi + stats.min], low
    mov     [rdi + stats.min + 8], high
    jmp     .check_max
.new_max:
    mov     [rdi + stats.max], low
    mov     [rdi + stats.max + 8], high
    ret
endproc

; stats_merge: add the rows of one set of statistics to another.
;   in:    rdi = the stats* that grows, rsi = the other
;   out:   rax = 0
;   fails: -ERANGE, with nothing changed, if the count would pass 64 bits
proc stats_merge
    alias   total, rdi
    alias   part,  rsi
    alias   low,   rcx
    alias   high,  rdx

    mov     rax, [total + stats.count]
    add     rax, [part + stats.count]
    jc      .too_many
    mov     [total + stats.count], rax

    mov     rax, [part + stats.sum]
    add     [total + stats.sum], rax
    mov     rax, [part + stats.sum + 8]
    adc     [total + stats.sum + 8], rax
    mov     rax, [part + stats.sum + 16]
    adc     [total + stats.sum + 16], rax

    ; Either side is as likely to win, so a branch would be mispredicted.
    mov     low, [part + stats.min]
    mov     high, [part + stats.min + 8]
    compare_wide low, high, total + stats.min
    cmovge  low, [total + stats.min]
    cmovge  high, [total + stats.min + 8]
    mov     [total + stats.min], low
    mov     [total + stats.min + 8], high

    mov     low, [part + stats.max]
    mov     high, [part + stats.max + 8]
    compare_wide low, high, total + stats.max
    cmovl   low, [total + stats.max]
    cmovl   high, [total + stats.max + 8]
    mov     [total + stats.max], low
    mov     [total + stats.max + 8], high
    xor     eax, eax
    ret

.too_many:
    mov     rax, -ERANGE
    ret
endproc
