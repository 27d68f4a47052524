; Columns that are chosen by number may be in another order in a later file. So the titles
; of each header are kept, and compared with those of the first header.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "1brc/plan/name.inc"
%include "1brc/preview/lookahead.inc"
%include "1brc/detect/detect.inc"

variable column_order_first, MAX_PICKS * title_size
variable column_order_first_file, 8       ; its name; 0 before the first header

; column_order_keep: keep the start of each pick's title.
;   in: rdi = lookahead*, with the picks of its header filled
proc column_order_keep
    save    file=rdi, pick

    mov     pick, [the_plan + plan.pick_count]
    mov     [file + lookahead.title_count], pick
.next_pick:
    dec     pick
    js      .done
    imul    eax, pick.d, field_size
    mov     rdi, [file + lookahead.first + row.picks + rax + field.start]
    mov     rsi, [file + lookahead.first + row.picks + rax + field.end]
    sub     rsi, rdi
    call    name_trim
    mov     ecx, title_size - title.text
    cmp     rdx, rcx
    cmovb   ecx, edx
    imul    edi, pick.d, title_size
    lea     rdi, [file + lookahead.titles + rdi + title.text]
    mov     [rdi - title.text + title.size], rcx
    mov     rsi, rax
    rep movsb
    jmp     .next_pick
.done:
    restore
    ret
endproc

; column_order_check: give notice if a file's titles are not those of the first header.
; Files must come here in the order of the operands, one at a time.
;   in: rdi = lookahead*
proc column_order_check
    save    file=rdi, pick, here, there

    lea     here, [file + lookahead.titles - title_size]
    lea     there, [column_order_first - title_size]
    mov     pick, -1
    cmp     qword [column_order_first_file], 0
    je      .first
.next_pick:
    inc     pick
    cmp     pick, [file + lookahead.title_count]
    je      .done
    add     here, title_size
    add     there, title_size
    invoke  name_matches, &[here + title.text], [here + title.size], &[there + title.text], \
            [there + title.size]
    test    eax, eax
    jnz     .next_pick

    call    error_begin
    lea_string rsi, "%q: taking '%Q' for the column that is '%Q' in %q"
    mov     rdx, [file + layout.name]
    invoke  format_print, rdi, rsi, rdx, &[here + title.text], [here + title.size], \
            &[there + title.text], [there + title.size], [column_order_first_file]
    invoke  output_string, rdi, " (a column that is given by name is found in each file)"
    call    error_end
.done:
    restore
    ret

.first:
    imul    ecx, [file + lookahead.title_count], title_size
    test    ecx, ecx
    jz      .done
    lea     rdi, [column_order_first]
    lea     rsi, [file + lookahead.titles]
    rep movsb
    mov     rax, [file + layout.name]
    mov     [column_order_first_file], rax
    jmp     .done
endproc
