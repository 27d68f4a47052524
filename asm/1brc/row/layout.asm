; The layout of a file, as tables that the parsers look things up in.

%include "include/macros.inc"
%include "1brc/row/layout.inc"
%include "1brc/row/row.inc"

; layout_open: choose the format, and take the plan's notation.
;   in:    rdi = layout*, rsi = format_row*
proc layout_open
    alias   self,  r8
    alias   given, rdx                  ; provision*
    mov     self, rdi
    lea     given, [rsi + format_row.provisions]
    lea     rsi, [the_plan + plan.notation]
    mov     ecx, notation_size
    rep     movsb
    lea     rax, [layout_do_nothing]
    mov     ecx, (format.misfit - layout.format) / 8
    rep     stosq
    xor     eax, eax
    mov     ecx, (layout.name - format.misfit) / 8
    rep     stosq
    mov     [self + layout.line_pick], rax
.next_provision:
    mov     ecx, [given + provision.member]
    jrcxz   .done
    follow  rax, given + provision.value
    mov     [self + rcx], rax
    add     given, provision_size
    jmp     .next_provision
.done:
    ret
endproc

; layout_do_nothing: stand in for a routine that a format leaves out.
;   out:   eax = 0
proc layout_do_nothing
    xor     eax, eax
    ret
endproc

; layout_begin: choose the delimiter. No pick is bound, and no count of fields is expected.
;   in:    rdi = layout*, which is kept; esi = a byte, DELIMITER_NONE or DELIMITER_BLANKS
proc layout_begin
    alias   self,      r8
    alias   delimiter, rsi
    mov     self, rdi
    add     rdi, layout.delimiter
    xor     eax, eax
    mov     ecx, layout.positions - layout.delimiter
    rep     stosb
    mov     [self + layout.delimiter], delimiter.d
    mov     qword [self + layout.quotes], QUOTES_NONE
    mov     qword [self + layout.index_rules], FIELDS_NO_QUOTES
    mov     byte [self + layout.one_line], 1
    cmp     byte [the_plan + plan.comment], 0
    setne   [self + layout.needs_text_first]
    mov     dword [self + layout.bindings + binding.position], BINDINGS_END
    mov     qword [self + layout.free_text], BINDINGS_END

    lea     rdi, [self + layout.needles]
    mov     eax, delimiter.d
    mov     ecx, needles_size
    rep     stosb
    mov     byte [self + layout.classes + ' '], CLASS_BLANK
    mov     byte [self + layout.classes + TAB], CLASS_BLANK
    movzx   eax, delimiter.b
    mov     byte [self + layout.classes + rax], CLASS_DELIMITER
    mov     byte [self + layout.classes + LF], CLASS_LINE_END
    mov     byte [self + layout.classes + CR], CLASS_LINE_END

    cmp     byte [self + layout.marker], 0
    je      .watch_comment
    invoke  layout_watch, self, HEADER_MARKER, 1
.watch_comment:
    movzx   esi, byte [the_plan + plan.comment]
    test    esi, esi
    jz      .watch_mark
    invoke  layout_watch, self, rsi, 1
.watch_mark:
    pass    self, UTF8_MARK, UTF8_MARK_SIZE
    jmp     layout_watch
endproc

; layout_watch: send the rows with some start to format.split.
;   in:    rdi = layout*; rsi = the first 8 bytes; rdx = how many of them count, from 1; more than
;          8 are as 8
;   keeps: as layout_watch_bits
proc layout_watch
    mov     eax, 8
    sub     rax, rdx
    mov     ecx, 0
    cmova   ecx, eax
    shl     ecx, 3
    mov     rdx, -1
    shr     rdx, cl
    jmp     layout_watch_bits
endproc

; layout_watch_bits: the same for the rows whose first 8 bytes have some bits. The index compares
; every row with the latest watch, and finds the others by their first byte. So one whose first
; byte is common is best added last. Selection compares four bytes of each.
;   in:    rdi = layout*; rsi = the bytes; rdx = a mask of the bits that count
;   keeps: all but rax, rcx, rdx and rsi
proc layout_watch_bits
    alias   self, rdi
    and     rsi, rdx
    xchg    rsi, [self + layout.watched + watch.bytes]
    xchg    rdx, [self + layout.watched + watch.mask]
    imul    ecx, [self + layout.watch_count], watch_size
    cmp     ecx, MOST_WATCHED * watch_size
    je      .full
    inc     qword [self + layout.watch_count]
    jrcxz   .done
.store:
    mov     [self + layout.watched + rcx + watch.bytes], rsi
    mov     [self + layout.watched + rcx + watch.mask], rdx

    ; Count through the first byte's free bits.
    movzx   esi, sil
    mov     eax, esi
.next_byte:
    or      byte [self + layout.classes + rax], CLASS_WATCHED
    or      al, dl
    inc     al
    jz      .done
    mov     ecx, edx
    not     ecx
    and     al, cl
    or      al, sil
    jmp     .next_byte
.done:
    ret

    ; Two become one, of the bits that they share.
.full:
    sub     ecx, watch_size
    and     rdx, [self + layout.watched + rcx + watch.mask]
    mov     rax, [self + layout.watched + rcx + watch.bytes]
    xor     rax, rsi
    not     rax
    and     rdx, rax
    and     rsi, rdx
    jmp     .store
endproc

; layout_is_watched: compare a row's start with the watches.
;   in:    rdi = layout*, rsi = the start
;   out:   the zero flag, set if one matches
;   keeps: all but rax and rcx
;   reads: 8 bytes of the row
proc layout_is_watched
    imul    ecx, [rdi + layout.watch_count], watch_size
.next_watch:
    sub     ecx, watch_size
    jb      .done
    mov     rax, [rsi]
    and     rax, [rdi + layout.watched + rcx + watch.mask]
    cmp     rax, [rdi + layout.watched + rcx + watch.bytes]
    jne     .next_watch
.done:
    ret
endproc

; layout_finish: sort the positions into bindings, and find the counts of fields that need no check.
;   in: rdi = layout*, with .fields, .width, .has_header and the picks
proc layout_finish
    alias   self,     rdi
    alias   pick,     rsi
    alias   position, rdx
    alias   place,    rcx
    alias   needed,   r8                ; the fields that a row needs to fill every pick
    alias   ragged,   r9                ; not 0 if rows may have any number of fields

    movzx   ragged.d, byte [self + layout.is_ragged]
    mov     dword [self + layout.bindings + binding.position], BINDINGS_END
    mov     qword [self + layout.picks_from_end], 0
    mov     needed.d, 1
    xor     pick.d, pick.d
.next_pick:
    cmp     pick, [self + layout.pick_count]
    je      .sorted
    mov     position, [self + layout.positions + pick * 8]
    lea     rax, [position + 1]
    test    position, position
    js      .from_end
.placed:
    cmp     rax, needed
    cmova   needed, rax
    ; An insertion sort. BINDINGS_END is there already, so pick + 1 bindings are.
    lea     place, [pick + 1]
.shift:
    mov     rax, [self + layout.bindings + (place - 1) * binding_size]
    cmp     eax, position.d
    jbe     .insert
    mov     [self + layout.bindings + place * binding_size], rax
    dec     place
    jnz     .shift
.insert:
    mov     [self + layout.bindings + place * binding_size + binding.position], position.d
    mov     [self + layout.bindings + place * binding_size + binding.pick], pick.d
    inc     pick
    jmp     .next_pick

.sorted:
    mov     rax, [self + layout.fields]
    test    ragged.b, ragged.b
    cmovz   needed, rax
    jz      .bounded
    mov     eax, BINDINGS_END
.bounded:
    mov     rcx, needed
    cmp     byte [self + layout.counts_words], 0
    je      .counted
    mov     rax, [self + layout.width]
    cmp     rcx, rax
    cmovb   rcx, rax
.counted:
    mov     [self + layout.least_fields], rcx
    mov     [self + layout.most_fields], rax
    mov     eax, BINDINGS_END
    cmp     byte [self + layout.has_free_text], 0
    cmove   needed, rax
    cmp     qword [self + layout.picks_from_end], 0
    cmovne  needed, rax
    mov     [self + layout.free_text], needed
    ret

    ; Where all rows have the first row's columns, the last one is known in advance.
.from_end:
    mov     rax, position
    neg     rax
    test    ragged.b, ragged.b
    jnz     .left_to_each_row
    cmp     rax, [self + layout.fields]
    ja      .left_to_each_row
    add     position, [self + layout.fields]
    jmp     .placed
.left_to_each_row:
    inc     qword [self + layout.picks_from_end]
    jmp     .placed
endproc
