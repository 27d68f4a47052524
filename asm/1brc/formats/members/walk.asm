; Walking over a line's members: the path of the one at hand, and handing it to the visitor.

%include "include/macros.inc"
%include "1brc/row/layout.inc"
%include "1brc/formats/members/members.inc"

VECTOR equ 16

; walk_line: check a line, and visit its members.
;   in:    rdi = walk*, with .layout; rsi, rdx = start and end; rcx = format.walk; r8 = walk.visit
;   out:   rax = a string that says what is wrong, or 0
;   reads: a vector past the end
proc walk_line
    mov     [rdi + walk.visit], r8
    mov     [rdi + walk.limit], rdx
    pxor    xmm0, xmm0
    %assign at walk.reason
    %rep    (walk.path - walk.reason) / VECTOR
        movdqu  [rdi + at], xmm0
        %assign at at + VECTOR
    %endrep
    %if at != walk.path
        %error walk_line clears whole vectors
    %endif
    jmp     rcx
endproc

; walk_probe: only check a line.
;   in:    rdi, rsi = start and end; rdx = format.walk
;   out:   as walk_line
proc walk_probe
    frame   walk_size
    mov     rcx, rdx
    mov     rdx, rsi
    mov     rsi, rdi
    invoke  walk_line, rsp, rsi, rdx, rcx, &[layout_do_nothing]
    restore
    ret
endproc

; walk_name: make a name the last part of the path.
;   in:    rdi = walk*; rsi, rdx = its start and end; ecx = FIELD_ESCAPED or 0
;   reads: a vector past the end
proc walk_name
    alias   self,   rdi
    alias   size,   r8
    alias   target, r9
    mov     target, [self + walk.prefix]
    mov     size, rdx
    sub     size, rsi
    test    ecx, ecx
    jnz     .escaped
    lea     rax, [target + size]
    cmp     rax, LONGEST_PATH
    ja      .too_long
    mov     [self + walk.size], rax
    add     target, self
    xor     eax, eax
.next_vector:
    movdqu  xmm0, [rsi + rax]
    movdqu  [target + walk.path + rax], xmm0
    add     eax, VECTOR
    cmp     rax, size
    jb      .next_vector
    ret

.escaped:
    cmp     size, LONGEST_PATH * ESCAPE_GROWTH
    ja      .too_long
    push    self
    add     target, self
    invoke  members_unescape, rsi, rdx, &[target + walk.path]
    pop     self
    add     rax, [self + walk.prefix]
    cmp     rax, LONGEST_PATH
    jbe     .has_size
.too_long:
    mov     eax, LONGEST_PATH + 1
.has_size:
    mov     [self + walk.size], rax
    ret
endproc

; walk_visit: show a value to the visitor, if its path can be a column.
;   in:    as walk.visit
proc walk_visit
    cmp     qword [rdi + walk.size], LONGEST_PATH
    ja      .done
    jmp     [rdi + walk.visit]
.done:
    ret
endproc
