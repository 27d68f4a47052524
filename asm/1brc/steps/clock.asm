; Reading one cell as a time.

%include "include/macros.inc"
%include "1brc/row/row.inc"
%include "1brc/steps/clock.inc"

; clock_open: get ready for a column.
;   in:    rdi = clock*; rsi = worker*; rdx = a column of texts
proc clock_open
    alias   self,   rsi
    alias   column, rdx
    alias   pick,   rcx
    alias   layout, r8
    mov     [rdi + clock.worker], self
    mov     [rdi + clock.column], column
    cells_of rax, column
    mov     [rdi + clock.texts], rax
    pick_of pick, column
    mov     [rdi + clock.pick], pick
    mov     layout, [self + worker.layout]
    mov     al, [layout + layout.shown + pick]
    and     al, SHOWN_ORDER
    or      al, [the_plan + plan.dates]
    mov     [rdi + clock.dates], al
    mov     byte [rdi + clock.kind], TIME_NONE
    mov     byte [rdi + clock.zones], ZONES_CLOCKS

    ; A part of a time has no offset behind it.
    mov     qword [rdi + clock.hidden], 0
    cmp     column, pick
    jne     .done
    test    byte [layout + layout.shown + pick], SHOWN_HIDDEN
    jz      .done
    mov     qword [rdi + clock.hidden], HIDDEN_OFFSET_SIZE
.done:
    ret
endproc

; clock_is_missing: tell whether a cell is a missing value.
;   in:    rdi = clock*; rsi = the row
;   out:   eax = 1 or 0
proc clock_is_missing
    mov     rax, [rdi + clock.texts]
    mov     rdx, [rdi + clock.worker]
    mov     rdx, [rdx + worker.layout]
    text_of rdi, rsi, rax, rsi
    mov     eax, 1
    test    esi, esi
    jz      .done
    movzx   eax, byte [rdi]
    movzx   eax, byte [rdx + notation.may_be_missing + rax]
    add     rsi, rdi
    test    eax, eax
    jnz     number_is_missing
.done:
    ret
endproc

; clock_parse: read a cell's time as it is written.
;   in:    rdi = clock*; rsi = the row
;   out:   eax = PROBLEM_MISSING, or as time_parse
proc clock_parse
    save    self=rdi, index=rsi, text, limit
    call    clock_is_missing
    test    eax, eax
    jnz     .done
    mov     rax, [self + clock.texts]
    text_of text, limit, rax, index
    add     limit, [self + clock.hidden]
    add     limit, text
    invoke  time_parse, text, limit, byte [self + clock.dates], self
    cmp     eax, PROBLEM_NOT_A_TIME
    je      .done
    cmp     dword [self + moment.offset], OFFSET_NAMED
    je      .named
.done:
    restore
    ret

.named:
    push    rax
    mov     edi, [self + moment.zone]
    invoke  clock_region, &[text + rdi], limit
    mov     [self + clock.region], eax
    pop     rax
    jmp     .done
endproc

; clock_region: find what a zone's name shares with that of its summer time: the letters before a last
; T, ST or DT. So PST and PDT give P, and CET and CEST give CE.
;   in:    rdi = the name, of three capitals or more; rsi = the end of its text
;   out:   eax = the last four of those letters, the first of them highest
proc clock_region
    xor     eax, eax
.next_letter:
    movzx   ecx, byte [rdi]
    lea     edx, [rcx - 'A']
    cmp     edx, 'Z' - 'A'
    ja      .has_name
    shl     rax, 8
    or      rax, rcx
    inc     rdi
    cmp     rdi, rsi
    jb      .next_letter
.has_name:
    cmp     al, 'T'
    jne     .done
    shr     rax, 8
    cmp     al, 'S'
    je      .season
    cmp     al, 'D'
    jne     .done
.season:
    shr     rax, 8
.done:
    ret
endproc

; widen SPREAD, EAST, WEST: raise the two halves of the spread at an address. Clobbers both values.
%macro widen 3
    cmp     %2, [%1 + spread.east]
    cmovb   %2, [%1 + spread.east]
    mov     [%1 + spread.east], %2
    cmp     %3, [%1 + spread.west]
    cmovb   %3, [%1 + spread.west]
    mov     [%1 + spread.west], %3
%endmacro

; clock_note_region: note that a column has times of some region.
;   in:    rdi = clock*; esi = the region
;   keeps: rax and rdi
proc clock_note_region
    mov     rcx, [rdi + clock.pick]
    mov     rdx, [rdi + clock.worker]
    lea     rdx, [rdx + worker.regions + rcx * spread_size]
    mov     ecx, esi
    not     ecx
    widen   rdx, esi, ecx
    ret
endproc

%if PROBLEM_MISSING != 1
    %error clock_parse hands on the result of clock_is_missing
%endif

; clock_convert: move the time at hand to the zone of --zone, or else treat it as clock.zones
; says. An offset is noted because the clocks of zones that are far apart do not mix.
;   in:    rdi = clock*, which is kept
;   out:   eax = 0, PROBLEM_NO_ZONE or PROBLEM_NAMED_ZONE
proc clock_convert
    alias   offset, rdx
    movsxd  offset, dword [rdi + moment.offset]
    xor     eax, eax
    mov     [rdi + clock.shift], rax
    cmp     [the_plan + plan.zone_name], rax
    jne     .converted
    mov     ecx, PROBLEM_NO_ZONE
    cmp     byte [rdi + clock.zones], ZONES_INSTANTS
    jb      .as_written
    ja      .unwanted
    cmp     offset, OFFSET_NONE
    cmove   eax, ecx
.converted:
    mov     ecx, PROBLEM_NAMED_ZONE
    cmp     offset, OFFSET_NAMED
    cmove   eax, ecx
    jge     .done
    neg     offset
    add     offset, [the_plan + plan.zone]
    mov     [rdi + clock.shift], offset
    add     [rdi + moment.seconds], offset
.done:
    ret

.unwanted:
    cmp     offset, OFFSET_NAMED
    cmovle  eax, ecx
    ret
.as_written:
    cmp     offset, OFFSET_NAMED
    jg      .done
    jl      .note
    ; Britain's summer time goes with GMT, which is an offset.
    mov     esi, [rdi + clock.region]
    cmp     esi, 'B'
    jne     clock_note_region
    mov     offset.d, HOUR
.note:
    mov     rcx, [rdi + clock.pick]
    mov     rsi, [rdi + clock.worker]
    lea     rsi, [rsi + worker.offsets + rcx * spread_size]
    lea     ecx, [DAY + offset]
    neg     offset.d
    add     offset.d, DAY
    widen   rsi, ecx, offset.d
    ret
endproc

; clock_read: read a cell's time, as the question needs it.
;   in:    rdi = clock*; rsi = the row
;   out:   eax = a PROBLEM or 0. With PROBLEM_EITHER_ORDER the moment has the day first
proc clock_read
    save    self=rdi, problem
    call    clock_parse
    mov     problem.d, eax
    cmp     eax, PROBLEM_EITHER_ORDER
    je      .is_time
    test    eax, eax
    jnz     .done
.is_time:
    mov     eax, PROBLEM_OTHER_KIND
    mov     cl, [self + clock.kind]
    cmp     cl, TIME_NONE
    je      .convert
    cmp     cl, [self + moment.kind]
    jne     .done
.convert:
    invoke  clock_convert, self
    test    eax, eax
    cmovz   eax, problem.d
.done:
    restore
    ret
endproc
