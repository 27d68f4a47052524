; logfmt: lines of name=value, whose names are the columns.
;
; Much other text has an equals sign, such as a table's header or a list of URLs. So a file is
; taken unaided only for a question that asks for names, and only on good evidence.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/plan/interpret.inc"
%include "1brc/preview/lookahead.inc"
%include "1brc/formats/logfmt/logfmt.inc"

string logfmt_delimiters, "those of logfmt"

format_begin logfmt, logfmt_recognises
    provide_members
    provide open, logfmt_open
    provide walk, logfmt_walk
    provide word, logfmt_word
    provide fill, members_fill_logfmt
    provide delimiters, logfmt_delimiters
format_end

; What a line shows. A delimiter is a byte that parts the fields of tables.
struc evidence
    .walk:      resb walk_size
    .pairs:     resq 1
    .in_names:  resq 1      ; the delimiters there
    .in_values: resq 1      ; not 0 if a bare value has one, or the line a tab
endstruc

; logfmt_count_delimiters: count the delimiters in a text.
;   in:    rsi, rdx = its start and end
;   out:   rcx = their count
proc logfmt_count_delimiters
    xor     ecx, ecx
    jmp     .check_end
.next_byte:
    lodsb
    call    members_is_delimiter
    jne     .check_end
    inc     ecx
.check_end:
    cmp     rsi, rdx
    jb      .next_byte
    ret
endproc

; logfmt_weigh_pair: add a pair to the evidence.
;   in:    as walk.visit, of an evidence*
proc logfmt_weigh_pair
    inc     qword [rdi + evidence.pairs]
    test    ecx, FIELD_BARE
    jz      .name
    call    logfmt_count_delimiters
    or      [rdi + evidence.in_values], rcx
.name:
    lea     rsi, [rdi + walk.path]
    mov     rdx, [rdi + walk.size]
    add     rdx, rsi
    call    logfmt_count_delimiters
    add     [rdi + evidence.in_names], rcx
    ret
endproc

; What logfmt_weigh finds.
WEIGHT_NONE equ 0
WEIGHT_SOME equ 1       ; one pair, or several with delimiters in their values
WEIGHT_SURE equ 2

; logfmt_weigh: judge whether a line is logfmt.
;   in:    rdi, rsi = its start and end
;   out:   eax = a WEIGHT
proc logfmt_weigh
    save    start, limit=rsi
    frame   evidence_size
    xor     eax, eax
    mov     [rsp + evidence.pairs], rax
    mov     [rsp + evidence.in_names], rax
    call    row_pass_nuls
    mov     start, rax
    sub     rsi, rax
    invoke  text_find, start, rsi, TAB
    sub     rax, rsi
    mov     [rsp + evidence.in_values], rax
    invoke  walk_line, rsp, start, limit, &[logfmt_walk], &[logfmt_weigh_pair]
    or      rax, [rsp + evidence.in_names]
    mov     eax, WEIGHT_NONE
    jnz     .done
    cmp     qword [rsp + evidence.pairs], 1
    seta    al
    cmp     qword [rsp + evidence.in_values], 1
    adc     eax, 0
.done:
    restore
    ret
endproc

; logfmt_recognises: take a file whose line is surely logfmt. Where names are wanted, it is
; enough that this line may be, and any next one too.
;   in:    rdi = lookahead*
;   out:   eax = 1 or 0
proc logfmt_recognises
    save    file=rdi
    xor     eax, eax
    cmp     qword [file + lookahead.delimiter], DELIMITER_UNKNOWN
    jne     .done
    cmp     [file + layout.marker], rax
    jne     .done
    mov     rcx, [file + lookahead.cursor]
    cmp     byte [rcx], HEADER_MARKER   ; as in VCF's ##name=value
    je      .done
    call    members_are_asked
    test    eax, eax
    jz      .done
    invoke  lookahead_line, file
    call    logfmt_weigh
    cmp     eax, WEIGHT_SOME
    jne     .judged
    call    interpret_asks_names
    or      al, [the_plan + plan.describe]
    jz      .done
    invoke  members_second_line, file
    mov     eax, WEIGHT_SOME
    cmp     rdi, rsi
    je      .judged
    call    logfmt_weigh
.judged:
    test    eax, eax
    jz      .done
    invoke  members_take_file, file
.done:
    restore
    ret
endproc

; logfmt_open: begin the layout. Once the format was named, other words are passed.
;   in:    as format.open
proc logfmt_open
    cmp     qword [the_plan + plan.from], 0
    je      members_open
    lea     rax, [logfmt_walk_any]
    mov     [rdi + format.walk], rax
    jmp     members_open
endproc
