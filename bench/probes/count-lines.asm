; count-lines WIDTH METHOD CHUNK THREADS <FILE: `wc -l`, one improvement at a time.
;
; WIDTH is the bytes compared at once: 1, 32 (AVX2) or 64 (AVX-512). METHOD is
; one of those below; CHUNK is the size of its reads. Each thread takes an equal
; part of the file, a whole number of huge pages.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/cpu.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/memory.inc"
%include "runtime/output.inc"
%include "runtime/process.inc"
%include "probes/linux.inc"
%include "probes/probe.inc"

METHOD_READ     equ 1
METHOD_MAP      equ 2
METHOD_POPULATE equ 3   ; map, with MAP_POPULATE
METHOD_COLLAPSE equ 4   ; map, and MADV_COLLAPSE, which changes the file's pages for good

struc setting
    .width:   resq 1
    .method:  resq 1
    .chunk:   resq 1
    .threads: resq 1
endstruc

variable ladder_setting, setting_size
variable ladder_status, stat_size
variable ladder_kernel, 8

constant tool_name
    db      "count-lines", 0

constant ladder_kernels, 4
    offsets ladder_count_bytes, ladder_count_avx2, ladder_count_avx512

; main: count the lines of standard input.
;   in:    edi = argc; rsi = argv
;   out:   eax = 0
proc main
    invoke  probe_arguments, rdi, rsi, setting_size / 8, "WIDTH METHOD CHUNK THREADS", \
            &[ladder_setting]
    call    ladder_choose_kernel
    sys     SYS_fstat, STDIN_FILENO, &[ladder_status]
    invoke  probe_check, rax, "standard input"

    invoke  probe_parallel, &[ladder_count_part], [ladder_setting + setting.threads]
    invoke  format_print, &[output_stdout], `%u\n`, rax
    xor     eax, eax
    ret
endproc

; ladder_choose_kernel: find the kernel for WIDTH.
;   in:    nothing
;   out:   ladder_kernel is set
;   fails: prints a message and exits
proc ladder_choose_kernel
    call    cpu_tier
    ; The widths 1, 32 and 64 give the numbers of the three tiers.
    mov     rcx, [ladder_setting + setting.width]
    shr     rcx, 5
    cmp     rcx, rax
    ja      .too_wide
    offset_at rax, ladder_kernels, rcx
    mov     [ladder_kernel], rax
    ret

.too_wide:
    invoke  error_fatal, "this CPU has no vectors of %u bytes", [ladder_setting + setting.width]
endproc

; ladder_count_part: count the lines in one thread's part.
;   in:    rdi = the thread's index
;   out:   rax = the count
proc ladder_count_part
    mov     rsi, [ladder_status + stat.st_size]
    mov     rax, rsi
    xor     edx, edx
    div     qword [ladder_setting + setting.threads]
    or      rax, HUGE_PAGE_SIZE - 1
    inc     rax
    imul    rdi, rax
    sub     rsi, rdi
    jbe     .nothing_left
    cmp     rsi, rax
    cmova   rsi, rax
    cmp     qword [ladder_setting + setting.method], METHOD_READ
    je      ladder_read
    jmp     ladder_map

.nothing_left:
    xor     eax, eax
    ret
endproc

; ladder_read: count lines through a buffer.
;   in:    rdi = file offset; rsi = bytes, above 0
;   out:   rax = the count
;   fails: prints a message and exits
proc ladder_read
    save    offset=rdi, left=rsi, buffer, total

    invoke  memory_take, [ladder_setting + setting.chunk]
    mov     buffer, rax
    xor     total.d, total.d
.next_chunk:
    mov     edi, STDIN_FILENO
    mov     rsi, buffer
    mov     rdx, [ladder_setting + setting.chunk]
    cmp     rdx, left
    cmova   rdx, left
    sys     SYS_pread64, rdi, rsi, rdx, offset
    invoke  probe_check, rax, "pread"
    test    rax, rax
    jz      .done
    add     offset, rax
    sub     left, rax
    invoke  [ladder_kernel], buffer, rax, 0
    add     total, rax
    jmp     .next_chunk
.done:
    mov     rax, total
    restore
    ret
endproc

; ladder_map: count lines where they lie in the page cache.
;   in:    rdi = file offset, of a huge page; rsi = bytes, above 0
;   out:   rax = the count
;   fails: prints a message and exits
proc ladder_map
    save    offset, bytes, pages

    ; A huge page can be mapped only at an address that is a multiple of its size.
    mov     offset, rdi
    mov     bytes, rsi
    invoke  memory_take, &[bytes + HUGE_PAGE_SIZE]
    lea     rdi, [rax + HUGE_PAGE_SIZE - 1]
    and     rdi, -HUGE_PAGE_SIZE
    mov     rsi, bytes
    mov     edx, PROT_READ
    mov     r10d, MAP_SHARED | MAP_FIXED
    cmp     qword [ladder_setting + setting.method], METHOD_POPULATE
    jne     .map
    or      r10d, MAP_POPULATE
.map:
    sys     SYS_mmap, rdi, rsi, rdx, r10, STDIN_FILENO, offset
    invoke  probe_check, rax, "mmap"
    mov     pages, rax

    cmp     qword [ladder_setting + setting.method], METHOD_COLLAPSE
    jne     .count
    mov     rdi, pages
    mov     rsi, bytes
    and     rsi, -HUGE_PAGE_SIZE
    sys     SYS_madvise, rdi, rsi, MADV_COLLAPSE
    invoke  probe_check, rax, "MADV_COLLAPSE"
.count:
    pass    pages, bytes, 0
    restore
    jmp     [ladder_kernel]
endproc

; ladder_count_bytes: count newlines one byte at a time.
;   in:    rdi = bytes; rsi = how many; rdx = the count so far
;   out:   rax = the new count
proc ladder_count_bytes
    alias   cursor, rdi
    alias   limit,  rsi
    alias   total,  rdx

    add     limit, cursor
    xor     eax, eax
    jmp     .check_left
    align   32
.next_byte:
    cmp     byte [cursor], LF
    sete    al
    add     total, rax
    inc     cursor
.check_left:
    cmp     cursor, limit
    jb      .next_byte
    mov     rax, total
    ret
endproc

; count_vectors WIDTH, MASK_MACRO: the body of the two functions below. MASK_MACRO
; sets a bit in rax for each newline at rdi. Leaves less than a vector over.
%macro count_vectors 2
    jmp     .check_left
    align   32
.next_vector:
    %2
    popcnt  rax, rax
    add     rdx, rax
    add     rdi, %1
.check_left:
    sub     rsi, %1
    jae     .next_vector
    add     rsi, %1
    vzeroupper
%endmacro

%macro mask_avx2 0
    vpcmpeqb ymm1, ymm0, [rdi]
    vpmovmskb eax, ymm1
%endmacro

%macro mask_avx512 0
    vpcmpeqb k1, zmm0, [rdi]
    kmovq   rax, k1
%endmacro

; ladder_count_avx2: count newlines 32 bytes at a time.
;   in:    as ladder_count_bytes
;   out:   rax = the new count
proc ladder_count_avx2
    mov     eax, LF
    vmovd   xmm0, eax
    vpbroadcastb ymm0, xmm0
    count_vectors 32, mask_avx2
    jmp     ladder_count_bytes
endproc

; ladder_count_avx512: count newlines 64 bytes at a time.
;   in:    as ladder_count_bytes
;   out:   rax = the new count
proc ladder_count_avx512
    mov     eax, LF
    vpbroadcastb zmm0, eax
    count_vectors 64, mask_avx512
    jmp     ladder_count_bytes
endproc
