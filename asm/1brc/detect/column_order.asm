; Columns that are chosen by number may be in another order in a later file. So the titles
; of each header are kept, and compared with those of the first header.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "1brc/plan/name.inc"
%include "1brc/detect/lookahead.inc"
%include "1brc/detect/detect.inc"

variable column_order_first, MAX_SLOTS * title_size
variable column_order_first_file, 8       ; its name; 0 before the first header

; column_order_keep: keep the start of each slot's title.
;   in: rdi = lookahead*, with the slots of its header filled
proc column_order_keep
    alias   file, rbx
    alias   slot, rbp
    save    file, slot

    mov     file, rdi
    mov     slot, [the_plan + plan.slot_count]
    mov     [file + lookahead.title_count], slot
.next_slot:
    dec     slot
    js      .done
    imul    eax, slot.d, field_size
    mov     rdi, [file + lookahead.first + row.slots + rax + field.start]
    mov     rsi, [file + lookahead.first + row.slots + rax + field.end]
    sub     rsi, rdi
    call    name_trim
    mov     ecx, title_size - title.text
    cmp     rdx, rcx
    cmovb   ecx, edx
    imul    edi, slot.d, title_size
    lea     rdi, [file + lookahead.titles + rdi + title.text]
    mov     [rdi - title.text + title.size], rcx
    mov     rsi, rax
    rep movsb
    jmp     .next_slot
.done:
    restore
    ret
endproc

; column_order_check: give notice if a file's titles are not those of the first header.
; Files must come here in the order of the operands, one at a time.
;   in: rdi = lookahead*
proc column_order_check
    alias   file,   rbx
    alias   slot,   rbp
    alias   here,   r12
    alias   there,  r13
    save    file, slot, here, there

    mov     file, rdi
    lea     here, [file + lookahead.titles - title_size]
    lea     there, [column_order_first - title_size]
    mov     slot, -1
    cmp     qword [column_order_first_file], 0
    je      .first
.next_slot:
    inc     slot
    cmp     slot, [file + lookahead.title_count]
    je      .done
    add     here, title_size
    add     there, title_size
    lea     rdi, [here + title.text]
    mov     rsi, [here + title.size]
    lea     rdx, [there + title.text]
    mov     rcx, [there + title.size]
    call    name_matches
    test    eax, eax
    jnz     .next_slot

    call    error_begin
    lea_string rsi, "%q: taking '%Q' for the column that is '%Q' in %q"
    mov     rdx, [file + layout.name]
    lea     rcx, [here + title.text]
    mov     r8, [here + title.size]
    lea     r9, [there + title.text]
    mov     r10, [there + title.size]
    mov     r11, [column_order_first_file]
    call    format_print
    lea_string rsi, " (a column that is given by name is found in each file)"
    call    output_string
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
