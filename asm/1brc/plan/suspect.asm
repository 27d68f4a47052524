; Bare texts that look as if they were meant otherwise. They are compared as they stand, and
; row/unmatched.asm refuses those that match no row.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/plan/groups.inc"
%include "1brc/plan/suspect.inc"

; suspect_judge: set a test's .suspect.
;   in:    rdi = condition*; rsi = the first file's heading*, or 0
;   fails: with a usage error, if fields would be ordered by the name of a column
proc suspect_judge
    save    self=rdi, first=rsi, text, size, named
    mov     text, [self + condition.text]
    mov     size, [self + condition.text_size]
    cmp     byte [self + condition.is_quoted], 0
    jne     .done
    cmp     qword [self + condition.pattern], 0
    jne     .done
    cmp     byte [self + condition.bound], BOUND_NUMBER
    je      .number
    ja      .done
    invoke  suspect_find_group, text, size
    test    rax, rax
    jz      .no_group
    cmp     rax, [self + term.group]
    jne     .column
    jmp     .no_column
.no_group:
    test    first, first
    jz      .no_column
    cmp     byte [first + heading.has_names], 0
    je      .no_column
    invoke  heading_find_name, text, size, first
    mov     named, rax
    cmp     edx, LOCATED_TWICE
    jb      .no_column
    je      .column

    ; Nobody compares a column with itself, but city!=city drops the headers of joined files.
    invoke  term_locate, self, first
    cmp     edx, LOCATED_FIELD
    jne     .column
    cmp     rax, named
    je      .no_column
.column:
    mov     eax, SUSPECT_COLUMN
    test    byte [self + condition.outcomes], ORDERING
    jz      .store
    lea_string rdi, "%s: '%q' names a column: write $%q for that column, or put it in quotes ", \
                    "for the text"
    invoke  error_usage, rdi, [self + condition.option], text, text

    ; 1,2 is a number, unless it is a list.
.number:
    mov     al, [the_plan + plan.decimal_comma]
    or      al, [the_plan + plan.thousands]
    jnz     .done
.no_column:
    test    byte [self + condition.outcomes], ORDERING
    jnz     .done
    invoke  suspect_pattern, text, size
    test    eax, eax
    mov     eax, SUSPECT_PATTERN
    jnz     .store
    invoke  suspect_next_item, text
    cmp     byte [rax], 0
    je      .done
    mov     eax, SUSPECT_LIST
.store:
    mov     [self + condition.suspect], al
.done:
    restore
    ret
endproc

; suspect_find_group: find the group of -e that a text names.
;   in:    rdi = a string, which is padded; rsi = its size
;   out:   rax = its term.group, or 0
;   fails: as groups_find
proc suspect_find_group
    save    size=rsi
    frame   term_size
    mov     rax, [groups_compiled]
    test    rax, rax
    jz      .done
    mov     rsi, rdi
    invoke  term_read, rsp, rsi, size
    dec     eax                         ; only a name gives 1
    mov     eax, 0
    jnz     .done
    cmp     size, [rsp + term.base_size]
    jne     .done
    invoke  groups_find, rsp
    mov     rax, [rsp + term.group]
.done:
    restore
    ret
endproc

; suspect_next_item: find the end of a list's first item: a comma, " or ", or the list's end.
;   in:    rdi = a string, which is padded
;   out:   rax = that place; rdx = the next item
proc suspect_next_item
    lea     rax, [rdi - 1]
.next_byte:
    inc     rax
    lea     rdx, [rax + 1]
    mov     ecx, [rax]
    test    cl, cl
    jz      .done
    cmp     cl, ','
    je      .done
    or      ecx, LOWER_CASE_BIT * 0x010100
    cmp     ecx, " or "
    jne     .next_byte
    lea     rdx, [rax + 4]
.done:
    ret
endproc

; suspect_pattern: tell whether a text looks like a pattern.
;   in:    rdi = a string, which is padded; rsi = its size
;   out:   eax = PATTERN_NONE; PATTERN_REGULAR if it starts with ^, ends with $, or has a |, a .*
;          .+ or \., a class like [0-9], or \d, \s or \w before no letter; else PATTERN_WILD if it
;          has a *, starts or ends with %, or is digits and then x, like 5xx
proc suspect_pattern
    alias   text,  rdi
    alias   size,  rsi
    alias   found, rax
    alias   index, r8
    xor     found.d, found.d
    test    size, size
    jz      .done
    cmp     byte [text], '^'
    je      .regular
    cmp     byte [text + size - 1], '$'
    je      .regular
    mov     edx, PATTERN_WILD
    cmp     byte [text], '%'
    cmove   found.d, edx
    cmp     byte [text + size - 1], '%'
    cmove   found.d, edx
    xor     index.d, index.d
.next_byte:
    mov     ecx, [text + index]
    cmp     cl, '*'
    cmove   found.d, edx
    cmp     cl, '|'
    je      .regular
    %macro regular_pairs 1-*
        %rep %0
            cmp     cx, %1
            je      .regular
            %rotate 1
        %endrep
    %endmacro
    regular_pairs ".*", ".+", "\."
    movzx   r9d, byte [text + index + 2]
    or      r9d, LOWER_CASE_BIT
    sub     r9d, 'a'
    cmp     r9d, 'z' - 'a'
    jbe     .no_class
    regular_pairs "\d", "\s", "\w"
.no_class:
    and     ecx, 0x00ff00ff
    cmp     ecx, '[' | '-' << 16
    je      .regular
    inc     index
    cmp     index, size
    jb      .next_byte

.drop_x:
    movzx   ecx, byte [text + index - 1]
    or      ecx, LOWER_CASE_BIT
    cmp     ecx, 'x'
    jne     .before_x
    dec     index
    jnz     .drop_x
    ret
.before_x:
    cmp     index, size
    je      .done
.drop_digit:
    movzx   ecx, byte [text + index - 1]
    sub     ecx, '0'
    cmp     ecx, 9
    ja      .done
    dec     index
    jnz     .drop_digit
    mov     found.d, edx
.done:
    ret

.regular:
    mov     found.d, PATTERN_REGULAR
    ret
endproc
