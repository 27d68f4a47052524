; The line reader.
;
; It compares 64 bytes at a time with the delimiter and keeps the result as a
; bit mask, so a short line costs one bit scan and no search at all:
;
;   window   a b \n c \n d e ...
;   marks    0 0 1  0 1  0 0 ...   the lowest bit ends the line, and is then cleared
;
; A line is returned where it lies in the buffer. Only the unfinished line at the
; buffer's end is ever moved. Every read asks for the same size, so that no packet is
; cut short, and the buffer doubles when a long line leaves less room than that.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/io.inc"
%include "runtime/line.inc"
%include "runtime/memory.inc"

; The search reads this far, so as much is kept spare behind the buffer.
WINDOW equ 64

; line_open: prepare to read lines.
;   in:    rdi = reader*; esi = descriptor; rdx = bytes per read, above 0;
;          cl = delimiter
;   out:   rax = 0
;   fails: rax = -ENOMEM
proc line_open
    save    self=rdi

    mov     [self + line_reader.fd], esi
    mov     [self + line_reader.read_size], rdx
    add     rdx, rdx
    mov     [self + line_reader.capacity], rdx
    movzx   eax, cl
    imul    eax, eax, 0x01010101
    movd    xmm0, eax
    pshufd  xmm0, xmm0, 0
    movdqu  [self + line_reader.pattern], xmm0
    invoke  memory_try, &[rdx + WINDOW]
    test    rax, rax
    jz      .no_memory
    mov     [self + line_reader.buffer], rax
    mov     [self + line_reader.line], rax
    mov     [self + line_reader.end], rax
    mov     [self + line_reader.window], rax
    xor     eax, eax
    mov     [self + line_reader.marks], rax
    mov     [self + line_reader.reads], rax
    mov     [self + line_reader.at_end], al
    mov     [self + line_reader.unended], al
    mov     qword [self + line_reader.longest], -1
    restore
    ret

.no_memory:
    mov     rax, -ENOMEM
    restore
    ret
endproc

; line_close: free the buffer. The descriptor stays open.
;   in:    rdi = reader*
;   out:   nothing
proc line_close
    mov     rsi, [rdi + line_reader.capacity]
    add     rsi, WINDOW
    mov     rdi, [rdi + line_reader.buffer]
    jmp     memory_release
endproc

; next_line: return the next line, without its delimiter. The last may lack one.
;   in:    rdi = reader*
;   out:   rax = the line, or 0 after the last; rdx = its size. It is valid until
;          the next call, and it and the byte after it may be overwritten.
;          64 bytes are readable after it.
;   fails: rax = -errno
proc next_line
    alias   self,   rdi
    alias   marks,  rsi
    alias   window, r8
    alias   wanted, xmm4

    mov     marks, [self + line_reader.marks]
    mov     window, [self + line_reader.window]
    test    marks, marks
    jnz     .found
.next_window:
    add     window, WINDOW
.search_from_window:
    cmp     window, [self + line_reader.end]
    jae     .refill
    movdqu  wanted, [self + line_reader.pattern]
    %assign part 0
    %rep WINDOW / 16
        movdqu  xmm0, [window + part * 16]
        pcmpeqb xmm0, wanted
        %if part == 0
            pmovmskb marks.d, xmm0
        %else
            pmovmskb eax, xmm0
            shl     rax, part * 16
            or      marks, rax
        %endif
        %assign part part + 1
    %endrep
    jz      .next_window
    mov     [self + line_reader.window], window
.found:
    ; Old CPUs run tzcnt as bsf, which agrees with it when a bit is set.
    tzcnt   rdx, marks
    lea     rcx, [marks - 1]
    and     rcx, marks
    mov     [self + line_reader.marks], rcx
    add     rdx, window
    mov     rax, [self + line_reader.line]
    lea     rcx, [rdx + 1]
    mov     [self + line_reader.line], rcx
    sub     rdx, rax
    ret

.refill:
    push    self
    call    line_refill
    pop     self
    mov     window, rdx
    test    rax, rax
    jg      .search_from_window
    js      .done

    ; The input has ended; what is left is a line without a delimiter.
    mov     rdx, [self + line_reader.end]
    mov     [self + line_reader.window], rdx
    mov     rcx, [self + line_reader.line]
    mov     [self + line_reader.line], rdx
    sub     rdx, rcx
    jz      .done
    mov     byte [self + line_reader.unended], 1
    mov     rax, rcx
.done:
    ret
endproc

; line_refill: read more bytes behind the unfinished line.
;   in:    rdi = reader*
;   out:   rax = bytes read, 0 at the end; rdx = where they start. The WINDOW
;          bytes after them are no delimiters.
;   fails: rax = -errno
proc line_refill
    save    self=rdi

    xor     eax, eax
    cmp     [self + line_reader.at_end], al
    jne     .done
    mov     rcx, [self + line_reader.end]
    sub     rcx, [self + line_reader.line]
    cmp     rcx, [self + line_reader.longest]
    ja      .done
    call    line_make_room
    test    rax, rax
    js      .done

    invoke  io_read, dword [self + line_reader.fd], [self + line_reader.end], \
            [self + line_reader.read_size]
    inc     qword [self + line_reader.reads]
    test    rax, rax
    js      .done
    setz    [self + line_reader.at_end]

    mov     rdx, [self + line_reader.end]
    lea     rdi, [rdx + rax]
    mov     [self + line_reader.end], rdi
    mov     rsi, rax
    movzx   eax, byte [self + line_reader.pattern]
    not     eax
    mov     ecx, WINDOW
    rep stosb
    mov     rax, rsi
.done:
    restore
    ret
endproc

; line_make_room: move the unfinished line to the start of the buffer, or, if no
; read would fit behind it, into one of twice the size.
;   in:    rdi = reader*
;   out:   rax = 0
;   fails: rax = -ENOMEM
proc line_make_room
    save    self=rdi, kept, target

    mov     kept, [self + line_reader.end]
    sub     kept, [self + line_reader.line]
    mov     target, [self + line_reader.buffer]
    mov     rdi, [self + line_reader.capacity]
    mov     rax, [self + line_reader.read_size]
    add     rax, kept
    cmp     rax, rdi
    ja      .grow
    mov     rsi, [self + line_reader.line]
    cmp     rsi, target
    je      .placed
    mov     rdi, target
    mov     rcx, kept
    rep movsb
.placed:
    mov     [self + line_reader.line], target
    add     target, kept
    mov     [self + line_reader.end], target
    xor     eax, eax
    restore
    ret

.grow:
    invoke  memory_try, &[rdi * 2 + WINDOW]
    test    rax, rax
    jz      .no_memory
    mov     rsi, [self + line_reader.line]
    mov     target, rax
    mov     rdi, target
    mov     rcx, kept
    rep movsb
    invoke  line_close, self
    mov     [self + line_reader.buffer], target
    shl     qword [self + line_reader.capacity], 1
    jmp     .placed

.no_memory:
    mov     rax, -ENOMEM
    restore
    ret
endproc
