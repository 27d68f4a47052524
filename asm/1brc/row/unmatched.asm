; Tests whose text matched no row. Where the text or the rows suggest that it was meant
; otherwise, 0 would be a believable and wrong answer, so the run is refused. That is a fact,
; since a partial leaves it to the merge. For any other text 0 is right, and there is a notice.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/text.inc"
%include "1brc/plan/title.inc"
%include "1brc/row/bad_row.inc"
%include "1brc/row/facts.inc"
%include "1brc/row/unmatched.inc"

SAMPLES equ 3

variable unmatched_samples, MAX_PICKS * SAMPLES * excerpt_size ; the unused ones are empty
variable unmatched_tests, MAX_TESTS * 8                        ; condition*
variable unmatched_count, 8

; In a fact's title, this stands before a test that is a value. No test starts with it.
%define VALUE_MARK "="

string  unmatched_column,   "it may stand for the column of that name"
string  unmatched_list,     "it looks like a list"
string  unmatched_pattern,  "it looks like a pattern"
string  unmatched_encoding, "some rows are not UTF-8, and may spell it otherwise ", \
                            "(iconv -f ENCODING -t UTF-8 converts them; --as-is takes them as they are)"
string  unmatched_time,     "no row has a time that can be compared with it ", \
                            "(the manual lists the forms; a text in quotes is compared as it stands)"

section .rodata
align 4, db 0
unmatched_reasons:                      ; for each fact from FACT_COLUMN on
    offsets unmatched_column, unmatched_list, unmatched_pattern, unmatched_encoding, unmatched_time

; unmatched_sample: keep a value of a pick, if it is new and there is room.
;   in:    rdi = the pick; rsi = the text; rdx = its size, above 0
proc unmatched_sample
    save    kept, text=rsi, size=rdx, left
    imul    edi, SAMPLES * excerpt_size
    lea     kept, [unmatched_samples - excerpt_size]
    add     kept, rdi
    mov     left.d, SAMPLES
.next_sample:
    dec     left.d
    js      .done
    add     kept, excerpt_size
    mov     rax, [kept + excerpt.size]
    test    rax, rax
    jz      .keep
    cmp     rax, size
    jne     .next_sample
    mov     esi, EXCERPT_SIZE
    cmp     rsi, size
    cmova   rsi, size
    invoke  text_compare, text, rsi, &[kept + excerpt.text], rsi
    jne     .next_sample
    jmp     .done
.keep:
    invoke  bad_row_keep, kept, text, rdx, &[text + size]
.done:
    restore
    ret
endproc

; unmatched_add: list a test for the notice. That no number or time differs from a bound is no news.
;   in:    rdi = condition*
proc unmatched_add
    cmp     byte [rdi + condition.bound], BOUND_TEXT
    je      .add
    cmp     byte [rdi + condition.is_negated], 0
    jne     .done
.add:
    mov     rax, [unmatched_count]
    inc     qword [unmatched_count]
    lea     rcx, [unmatched_tests]
    mov     [rcx + rax * 8], rdi
.done:
    ret
endproc

; unmatched_spell: put a test together: any VALUE_MARK, its column, its operator and what was typed
; on the right.
;   in:    rdi = condition*
;   out:   rax = a padded string; rdx = its size
;   fails: with a message, without memory
proc unmatched_spell
    save    check=rdi, text, size
    element rax, tests, condition, [the_plan + plan.where_count]
    xor     esi, esi
    cmp     check, rax
    setae   sil
    invoke  title_join, VALUE_MARK, rsi, [check + term.name], [check + term.name_size]
    mov     text, rax
    mov     size, rdx
    invoke  text_length, [check + condition.operator]
    invoke  title_join, text, size, rdi, rax
    pass    rax, rdx, [check + condition.typed], [check + condition.typed_size]
    restore
    jmp     title_join
endproc

; unmatched_note: add a fact, under the test's spelling.
;   in:    rdi = condition*; rsi = the FACT; edx = 1 if the test found what it looked for, else 0
;   fails: with a message, without memory
proc unmatched_note
    save    fact=rsi, matched=edx
    call    unmatched_spell
    invoke  facts_find, rax, rdx
    pass    rax, fact, 0, matched
    restore
    jmp     facts_add
endproc

; unmatched_excuse: let every test that has a fact count as one that found what it looked for.
proc unmatched_excuse
    lea     rax, [facts_first - facts.next]
.next_test:
    mov     rax, [rax + facts.next]
    test    rax, rax
    jz      .done
    mov     ecx, FACT_COLUMN
.next_fact:
    bt      [rax + facts.known], rcx
    jnc     .advance
    or      qword [rax + facts.most + rcx * 8], 1
.advance:
    inc     ecx
    cmp     ecx, FACT_TIME
    jbe     .next_fact
    jmp     .next_test
.done:
    ret
endproc

; unmatched_report: end the run, or give the notices.
;   fails: with a message
proc unmatched_report
    save    noted, fact, index
    lea     noted, [facts_first - facts.next]
.next_test:
    mov     noted, [noted + facts.next]
    test    noted, noted
    jz      .notices
    mov     fact.d, FACT_COLUMN - 1
.next_fact:
    inc     fact
    cmp     fact, FACT_TIME
    ja      .next_test
    bt      [noted + facts.known], fact
    jnc     .next_fact
    cmp     qword [noted + facts.most + fact * 8], 0
    jne     .next_fact
    cmp     fact, FACT_ENCODING
    jne     .refuse
    cmp     byte [the_plan + plan.as_is], 0
    jne     .next_fact
.refuse:
    invoke  unmatched_refuse, [noted + facts.title], fact

.notices:
    xor     index.d, index.d
    jmp     .check_end
.next_notice:
    lea     rax, [unmatched_tests]
    invoke  unmatched_notice, [rax + index * 8]
    inc     index
.check_end:
    cmp     index, [unmatched_count]
    jb      .next_notice
    restore
    ret
endproc

; unmatched_begin: begin a message about a test.
;   in:    rdi = its spelling
;   out:   rdi = output*; rax = the spelling without any VALUE_MARK
proc unmatched_begin
    save    spelling=rdi
    call    error_begin
    lea_string rdx, "-w"
    cmp     byte [spelling], VALUE_MARK
    jne     .print
    lea_string rdx, "the test"
    inc     spelling
.print:
    invoke  format_print, rdi, "%s '%q': the text matches no row", rdx, spelling
    mov     rax, spelling
    restore
    ret
endproc

; unmatched_refuse: print why a test is refused, and exit.
;   in:    rdi = its spelling; rsi = the FACT
proc unmatched_refuse
    save    title=rdi, fact=rsi, spelling
    call    unmatched_begin
    mov     spelling, rax
    offset_at rcx, unmatched_reasons - FACT_COLUMN * 4, fact
    invoke  format_print, rdi, ", and %s", rcx
    cmp     fact, FACT_PATTERN
    ja      .end
    lea_string rsi, "; if so, write -w '"
    lea_string rax, "; if so, write '"
    cmp     spelling, title
    cmovne  rsi, rax
    call    format_print
    invoke  meant_print, rdi, spelling, fact
    invoke  format_print, rdi, "', and if not, put the text in quotes"
.end:
    call    error_end
    call    error_exit
endproc

; unmatched_notice: say that a test's text matched no row, and show some that the column has.
;   in:    rdi = condition*
proc unmatched_notice
    save    check=rdi, sample, left
    call    unmatched_spell
    invoke  unmatched_begin, rax
    imul    eax, [check + term.pick], SAMPLES * excerpt_size
    lea     sample, [unmatched_samples]
    add     sample, rax
    mov     left.d, SAMPLES
    lea_string rsi, "; the column has values such as "
.next_sample:
    cmp     qword [sample + excerpt.size], 0
    je      .end
    call    format_print
    invoke  bad_row_excerpt, rdi, &[sample + excerpt.text], [sample + excerpt.size]
    lea_string rsi, ", "
    add     sample, excerpt_size
    dec     left.d
    jnz     .next_sample
.end:
    restore
    jmp     error_end
endproc
