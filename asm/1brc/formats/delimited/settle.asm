; The rules for the rows below a header, which --as-is turns off: what becomes of a row that
; repeats it, and whether the first of them is a second header.

%include "include/macros.inc"
%include "1brc/formats/delimited/evidence.inc"
%include "1brc/formats/delimited/delimited.inc"

WATCH_BYTES equ 8
SEP_WORD    equ "sep="
SPELT       equ field_size      ; in the frame of settle_respell

; delimited_settle: choose the rules.
;   in:    as format.settle
proc delimited_settle
    save    file=rdi
    frame   preview_size
    cmp     byte [the_plan + plan.as_is], 0
    jne     .done
    mov     byte [file + layout.may_have_total], 1
    cmp     qword [file + layout.sep], 0
    je      .header
    mov     byte [file + layout.repeat], REPEAT_SEP
    invoke  settle_watch_word, file, SEP_WORD, 4
.header:
    cmp     byte [file + layout.has_header], 0
    je      .done
    cmp     byte [file + layout.marker], 0
    jne     .done
    invoke  settle_choose_repeat, file
    mov     [file + layout.repeat], al
    invoke  settle_watch_titles, file
    invoke  settle_watch_header, file
    invoke  preview_begin, rsp, file, [file + lookahead.cursor], 1
    invoke  preview_walk, rsp, &[settle_judge_second], file
.done:
    restore
    ret
endproc

; settle_choose_repeat: a row that is like the header is no data, unless that has only numbers
; and they are not years.
;   in:  rdi = lookahead*
;   out: eax = a REPEAT
proc settle_choose_repeat
    frame   evidence_size
    invoke  evidence_begin, rsp, rdi, &[rdi + lookahead.first]
    test    dword [rsp + evidence.kinds], ~(KIND_NUMBER | KIND_MISSING)
    jnz     .dropped
    mov     eax, [rsp + evidence.numbers]
    cmp     eax, [rsp + evidence.years]
    mov     eax, REPEAT_REFUSED
    jne     .done
.dropped:
    mov     eax, REPEAT_DROPPED
.done:
    restore
    ret
endproc

; settle_watch_word: watch a start in either letter case, as far as one bit tells that.
;   in:    as layout_watch
proc settle_watch_word
    call    layout_watch
    mov     rax, 0xc0c0c0c0c0c0c0c0     ; a letter, or a byte of UTF-8, has one of these
    and     rax, [rdi + layout.watched + watch.bytes]
    lea     rcx, [rax + rax]
    or      rax, rcx
    shr     rax, 2
    mov     rcx, LOWER_CASE_BIT * 0x0101010101010101
    and     rax, rcx
    not     rax
    and     [rdi + layout.watched + watch.bytes], rax
    and     [rdi + layout.watched + watch.mask], rax
    ret
endproc

; settle_watch_titles: watch for a header that starts with another title. To look at every row that
; starts like one would slow most files down. So this watches the bits that the first bytes of all
; titles share, only if no line of the preview has those, or one there is such a header.
;   in: rdi = lookahead*
proc settle_watch_titles
    save    file=rdi, cursor, limit, first, shared, is_common
    frame   field_size
    cmp     byte [file + layout.repeat], REPEAT_DROPPED
    jne     .done
    cmp     qword [file + layout.width], 1
    je      .done
    mov     cursor, [file + layout.header_start]
    mov     limit, [file + layout.header_end]
    movzx   first.d, byte [cursor]
    mov     shared.d, 0xff
.next_title:
    movzx   eax, byte [cursor]
    xor     eax, first.d
    not     eax
    and     shared.d, eax
    invoke  split_field, cursor, limit, rsp, file
    lea     cursor, [rax + 1]
    cmp     cursor, limit
    jb      .next_title

    ; Two more watches are to come.
    xor     is_common.d, is_common.d
    cmp     qword [file + layout.watch_count], MOST_WATCHED - 2
    setae   is_common.b
    invoke  preview_limit, file
    mov     limit, rax
    mov     cursor, [file + lookahead.cursor]
    jmp     .check_end
.next_line:
    invoke  row_pass_marks, cursor, limit
    mov     cursor, rdi
    movzx   eax, byte [cursor]
    xor     eax, first.d
    test    eax, shared.d
    jnz     .advance
    mov     is_common.b, 1
    invoke  repeat_is_shuffled, cursor, limit, file
    test    eax, eax
    jnz     .watch
.advance:
    invoke  search_line_end, cursor, limit
    lea     cursor, [rax + 1]
.check_end:
    cmp     cursor, limit
    jb      .next_line
    test    is_common.d, is_common.d
    jnz     .done
.watch:
    invoke  layout_watch_bits, file, first, shared
.done:
    restore
    ret
endproc

; settle_watch_header: watch the header's start in two spellings, with quotes and without.
; The one that begins as the first row of data does is added last.
;   in: rdi = lookahead*
proc settle_watch_header
    save    file=rdi, start, size, other, other_size
    frame   field_size

    ; Another copy may lack the blanks and empty fields at the end.
    mov     start, [file + layout.header_start]
    mov     size, [file + layout.header_end]
    sub     size, start
.shorten:
    movzx   eax, byte [start + size - 1]
    test    byte [file + layout.classes + rax], CLASS_BLANK | CLASS_DELIMITER
    jz      .trimmed
    dec     size
    jnz     .shorten
    jmp     .done
.trimmed:
    ; The other titles may be in any order.
    invoke  split_field, start, &[start + size], rsp, file
    sub     rax, start
    jz      .has_size
    cmp     rax, size
    lea     rax, [rax + 1]
    cmovb   size, rax
.has_size:
    invoke  settle_respell, start, size, file
    mov     other, rax
    mov     other_size, rdx
    test    other_size, other_size
    jz      .watch_last
    mov     start, [start]
    mov     rax, [file + lookahead.cursor]
    cmp     byte [rax], QUOTE
    sete    al
    cmp     start.b, QUOTE
    sete    cl
    cmp     al, cl
    je      .watch_both
    xchg    start, other
    xchg    size, other_size
.watch_both:
    invoke  settle_watch_word, file, other, other_size
    invoke  settle_watch_word, file, start, size
.done:
    restore
    ret

.watch_last:
    invoke  settle_watch_word, file, [start], size
    jmp     .done
endproc

; settle_respell: spell the start of a header without its quotes, or else its first title in some.
;   in:  rdi = the header, rsi = its size, rdx = layout*
;   out: rax = up to WATCH_BYTES bytes, rdx = their count; 0 where quotes are text
proc settle_respell
    save    count
    frame   field_size + 2 * WATCH_BYTES

    xor     count.d, count.d
    cmp     qword [rdx + layout.quotes], QUOTES_NONE
    je      .done
    cmp     byte [rdi], QUOTE
    jne     .quote
.next_byte:
    mov     al, [rdi]
    inc     rdi
    mov     [rsp + SPELT + count], al
    cmp     al, QUOTE
    je      .advance
    inc     count
    cmp     count, WATCH_BYTES
    je      .done
.advance:
    dec     rsi
    jnz     .next_byte
.done:
    mov     rax, [rsp + SPELT]
    mov     rdx, count
    restore
    ret

.quote:
    invoke  split_bare_field, rdi, &[rdi + rsi], rsp, rdx
    mov     rdi, [rsp + field.start]
    mov     count, [rsp + field.end]
    sub     count, rdi
    mov     eax, WATCH_BYTES
    cmp     count, rax
    cmova   count, rax
    mov     rax, [rdi]
    mov     byte [rsp + SPELT], QUOTE
    mov     [rsp + SPELT + 1], rax
    mov     byte [rsp + SPELT + 1 + count], QUOTE
    add     count, 2
    jmp     .done
endproc

; settle_judge_second: raise a doubt if the first row below the header is one too. A word in
; one column of numbers is not enough, since that may be a damaged value.
;   in:  rdi = preview*, rsi = lookahead*
;   out: eax = 0
proc settle_judge_second
    save    walk=rdi, file=rsi
    frame   evidence_size

    cmp     qword [walk + preview.problem], 0
    jne     .done
    invoke  evidence_gather, rsp, file, &[walk + preview.row]
    invoke  verdict_conclude, rsp
    mov     ecx, [rsp + evidence.numbers]
    cmp     eax, VERDICT_DOUBT
    jb      .done
    ja      .unlike_the_rest
    ; Years, unless most numbers below them have four digits too.
    jrcxz   .done
    cmp     ecx, [rsp + evidence.years]
    jne     .done
    imul    eax, [rsp + evidence.under_alike], 2
    cmp     eax, [rsp + evidence.under]
    jae     .lacks_first
.unlike_the_rest:
    add     ecx, [rsp + evidence.titles]
    add     ecx, [rsp + evidence.labels]
    sub     ecx, [rsp + evidence.weak_titles]
    cmp     ecx, 1
    ja      .doubt
.lacks_first:
    cmp     qword [rsp + evidence.fields + head_field.size], 0
    jne     .done
    test    dword [rsp + evidence.fields + head_field.below], BELOW_KINDS
    jz      .done
.doubt:
    mov     qword [file + lookahead.doubt], PROBLEM_SECOND_HEADER
    invoke  preview_pass_to, file, [walk + preview.row + row.start]
.done:
    xor     eax, eax
    restore
    ret
endproc
