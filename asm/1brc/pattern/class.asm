; Making a class. Its characters are collected as ranges, so that (?i) can add their other cases.
; Those of \w, [:alpha:] and the like go straight into a set, since they stay ASCII.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/pattern/syntax.inc"

ASCII_SIZE equ BYTE_SET_SIZE / 2

variable class_ascii, ASCII_SIZE, 16
variable class_draft, class_size        ; what class_add was given
variable class_greatest, 4, 4           ; of those
variable class_has_all_wide, 1, 1

struc named
    .name: resb 8                       ; a string
    .size: resq 1
    .set:  resb ASCII_SIZE
endstruc

; list_named NAME, FIRST, LAST...: a class of these ranges.
%macro list_named 3-*
    %strlen %%size %1
    dq      %1, %%size
    %assign %%low 0
    %assign %%high 0
    %rep    %0 / 2
        %assign %%member %2
        %rep    %3 - %2 + 1
            %if %%member < 64
                %assign %%low %%low | 1 << %%member
            %else
                %assign %%high %%high | 1 << %%member - 64
            %endif
            %assign %%member %%member + 1
        %endrep
        %rotate 2
    %endrep
    dq      %%low, %%high
%endmacro

; From .first to .last, every .stride characters, one has another case at .distance.
struc case_pairs
    .first:    resd 1
    .last:     resd 1
    .stride:   resd 1
    .distance: resd 1
endstruc

section .rodata
align 16, db 0
class_names:
    list_named "alpha", 'A', 'Z', 'a', 'z'
    list_named "lower", 'a', 'z'
    list_named "upper", 'A', 'Z'
class_caseless:
    list_named "alnum", '0', '9', 'A', 'Z', 'a', 'z'
    list_named "ascii", 0, 0x7f
    list_named "blank", TAB, TAB, ' ', ' '
    list_named "cntrl", 0, 0x1f, 0x7f, 0x7f
    list_named "digit", '0', '9'
    list_named "graph", '!', '~'
    list_named "print", ' ', '~'
    list_named "punct", '!', '/', ':', '@', '[', '`', '{', '~'
    list_named "space", TAB, CR, ' ', ' '
    list_named "word", '0', '9', 'A', 'Z', '_', '_', 'a', 'z'
    list_named "xdigit", '0', '9', 'A', 'F', 'a', 'f'
    dq      0

class_cases:
%include "1brc/pattern/case_pairs.inc"
    dd      -1

; class_begin: start a class that has no member.
proc class_begin
    pxor    xmm0, xmm0
    movdqa  [class_ascii], xmm0
    movdqu  [class_draft + class.firsts], xmm0
    mov     rax, [the_parser + parser.ranges]
    mov     [class_draft + class.ranges], rax
    mov     [class_draft + class.ranges_end], rax
    mov     dword [class_greatest], 0
    mov     byte [class_has_all_wide], 0
    ret
endproc

; class_add: add a range of characters.
;   in:    edi = the first; esi = the last
proc class_add
    cmp     esi, [class_greatest]
    jbe     .next_ascii
    mov     [class_greatest], esi
.next_ascii:
    cmp     edi, FIRST_WIDE
    jae     .wide
    bts     [class_draft + class.firsts], edi
    inc     edi
    cmp     edi, esi
    jbe     .next_ascii
    ret

    ; Folding adds characters one by one, which often continue the last range.
.wide:
    mov     rax, [class_draft + class.ranges_end]
    cmp     rax, [class_draft + class.ranges]
    je      .append
    lea     ecx, [rdi - 1]
    cmp     ecx, [rax - range_size + range.last]
    jne     .append
    mov     [rax - range_size + range.last], esi
    ret
.append:
    mov     [rax + range.first], edi
    mov     [rax + range.last], esi
    add     qword [class_draft + class.ranges_end], range_size
    ret
endproc

; class_add_named: add a class such as alpha. Under (?i), lower and upper are alpha.
;   in:    rdi, rsi = its name and the size of that; edx = 1 for its opposite, else 0
;   out:   eax = 1, or 0 if there is none of that name
proc class_add_named
    save    name=rdi, size=rsi, opposite=edx, known
    lea     known, [class_names - named_size]
.next_name:
    add     known, named_size
    xor     eax, eax
    cmp     [known + named.name], al
    je      .done
    invoke  text_compare, name, size, &[known + named.name], [known + named.size]
    jne     .next_name
    cmp     byte [the_parser + parser.ignores_case], 0
    je      .add
    lea     rax, [class_caseless]
    cmp     known, rax
    jae     .add
    lea     known, [class_names]
.add:
    or      [class_has_all_wide], opposite.b
    neg     opposite
    %assign at 0
    %rep    ASCII_SIZE / 8
        mov     rax, [known + named.set + at]
        xor     rax, opposite
        or      [class_ascii + at], rax
        %assign at at + 8
    %endrep
    mov     eax, 1
.done:
    restore
    ret
endproc

; class_fold: under (?i), add the other cases of the characters that class_add was given.
;   out:   eax = 1 if there were any, else 0
proc class_fold
    save    pairs, lesser, greatest, has_grown
    xor     has_grown.d, has_grown.d
    cmp     byte [the_parser + parser.ignores_case], 0
    je      .done
    mov     greatest.d, [class_greatest]
    lea     pairs, [class_cases - case_pairs_size]
.next_pairs:
    add     pairs, case_pairs_size
    mov     lesser.d, [pairs + case_pairs.first]
    cmp     lesser.d, greatest.d
    ja      .done
.next_pair:
    mov     edx, lesser.d
    add     edx, [pairs + case_pairs.distance]
    invoke  class_has, &[class_draft], lesser.d
    sbb     ecx, ecx
    invoke  class_has, rdi, edx
    cmovc   edx, lesser.d
    adc     ecx, 0
    jz      .advance                    ; it has both, or neither
    invoke  class_add, edx, edx
    mov     has_grown.d, 1
.advance:
    add     lesser.d, [pairs + case_pairs.stride]
    cmp     lesser.d, [pairs + case_pairs.last]
    jbe     .next_pair
    jmp     .next_pairs
.done:
    mov     eax, has_grown.d
    restore
    ret
endproc

; class_finish: make the class.
;   in:    edi = 1 for the opposite of what was added, else 0
;   out:   rax = class*
;   fails: with a message, without memory
proc class_finish
    alias   members, xmm0
    alias   others,  xmm1
    save    opposite=edi, size, has_all
    movzx   has_all.d, byte [class_has_all_wide]
    mov     size, [class_draft + class.ranges_end]
    sub     size, [class_draft + class.ranges]
    lea     rax, [has_all - 1]
    and     size, rax
    invoke  heap_take, &[size + class_size]
    lea     rdi, [rax + class_size]
    mov     [rax + class.ranges], rdi
    mov     rsi, [class_draft + class.ranges]
    mov     rcx, size
    rep     movsb
    mov     [rax + class.ranges_end], rdi
    xor     has_all.d, opposite.d
    mov     [rax + class.is_negated], has_all

    movdqu  members, [class_draft + class.firsts]
    por     members, [class_ascii]
    pcmpeqb others, others
    test    opposite.d, opposite.d
    jz      .has_ascii
    pxor    members, others
.has_ascii:
    movdqu  [rax + class.firsts + ASCII_SIZE], others
    movdqu  [rax + class.stops + ASCII_SIZE], others
    movdqu  [rax + class.pauses + ASCII_SIZE], others
    pxor    others, members
    movdqu  [rax + class.pauses], others
    movdqu  [rax + class.firsts], members
    movdqu  [rax + class.stops], others

    ; Without ranges, the characters beyond ASCII are all members, or none is.
    test    size, size
    jnz     .done
    imul    has_all.d, class.stops - class.firsts
    pxor    members, members
    movdqu  [rax + class.firsts + has_all + ASCII_SIZE], members
.done:
    restore
    ret
endproc
