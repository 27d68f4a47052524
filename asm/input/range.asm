; The start of a job's range. A line belongs to the range in which it begins,
; so ranges that tile a source yield every line once. The source is moved to the
; first such line here. file.asm and stream.asm stop at the range's end.

%include "include/macros.inc"
%include "input/run.inc"

STRIDE equ 64 * KIB

; range_enter: move a source to the first line of a job's range, and note its offsets.
;   in:    rdi = run*
;   out:   rax = 0, or 1 if the range is empty
;   fails: rax = a failure
proc range_enter
    save    self=rdi, input, first, limit

    mov     input, [self + run.source]
    mov     limit, INPUT_TO_THE_END
    mov     rax, [self + run.job]
    cmp     qword [rax + job.edges], EDGES_LINE
    jne     .entered
    mov     first, [rax + job.range_start]
    mov     rdx, [rax + job.range_end]
    cmp     rdx, limit
    cmovb   limit, rdx
    jb      .partial
    test    first, first
    jnz     .partial
.entered:
    mov     [self + run.range_end], limit
    mov     rdx, [input + source.position]
    mov     [self + run.begin], rdx
    xor     eax, eax
    cmp     rdx, limit
    setae   al
.done:
    restore
    ret

.partial:
    mov     rax, INPUT_RANGE_DECODED
    cmp     byte [input + source.is_utf16], 0
    jne     .done
    cmp     qword [input + source.unpacker], 0
    jne     .done
    mov     eax, 1
    cmp     first, limit
    jae     .done
    add     first, [input + source.origin]
    add     limit, [input + source.origin]
    cmp     first, [input + source.position]
    jbe     .entered

    ; Whether a line begins at an offset shows in the byte before it.
    invoke  range_pass_bytes, input, &[first - 1]
    test    rax, rax
    js      .done
    invoke  range_pass_line, input, limit, [self + run.job]
    test    rax, rax
    js      .done
    jmp     .entered
endproc

; range_pass_bytes: move a source forward to an offset, or to its end.
;   in:    rdi = source*; rsi = the offset
;   out:   rax = 0 or above
;   fails: rax = a failure
proc range_pass_bytes
    save    input=rdi, target=rsi

    cmp     rsi, [input + source.size]
    cmova   rsi, [input + source.size]
    cmp     rsi, [input + source.position]
    jbe     .read_on
    call    source_seek

    ; A stream cannot seek, and a file may hold more than its size said.
.read_on:
    mov     rax, target
    sub     rax, [input + source.position]
    jz      .done
    mov     esi, STRIDE
    cmp     rax, rsi
    cmovb   rsi, rax
    invoke  input_peek, input, rsi
    test    rax, rax
    jle     .done
    test    rdx, rdx
    jz      .done
    invoke  input_skip, input, rdx
    jmp     .read_on
.done:
    restore
    ret
endproc

; range_pass_line: move a source to its next edge, or its end, or beyond an offset.
;   in:    rdi = source*; rsi = the offset; rdx = job*
;   out:   rax = 0 or above
;   fails: rax = a failure
proc range_pass_line
    save    input=rdi, limit=rsi, task=rdx, bytes, size

.look:
    invoke  input_peek, input, PAGE_SIZE
    test    rax, rax
    js      .done
    mov     bytes, rax
    mov     size, rdx
    invoke  edges_next, bytes, &[bytes + size], task
    test    rax, rax
    jnz     .found
    cmp     size, PAGE_SIZE
    jb      .pass

    ; The last byte may be the CR of a CR LF, so it is looked at again.
    invoke  input_skip, input, &[size - 1]
    cmp     [input + source.position], limit
    jb      .look
    xor     size.d, size.d
    jmp     .pass

.found:
    sub     rax, bytes
    mov     size, rax
.pass:
    invoke  input_skip, input, size
    xor     eax, eax
.done:
    restore
    ret
endproc
