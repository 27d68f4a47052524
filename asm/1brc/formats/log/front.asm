; The words before a line's stamp:
;
;   [vhost] host[, proxy ...] ident [user]
;
; The user may hold spaces, so the count of words does not tell whether a virtual host is there.

%include "include/macros.inc"
%include "simd/search.inc"
%include "runtime/text.inc"
%include "1brc/formats/log/log.inc"

; With fewer before the stamp, only the user can be left out, and only after the ident -.
LEAST_SPACES equ 3

constant log_spaces, 16
    times needles_size db ' '

; front_next_word: pass any spaces, and the word after them.
;   in:    rdi = cursor; rsi = the front's end, after a space
;   out:   rax, rdi = the word's start and end; both are rsi if there is none
;   keeps: rsi, and r8 to r11
proc front_next_word
    dec     rdi
.next_space:
    inc     rdi
    cmp     rdi, rsi
    je      .found
    cmp     byte [rdi], ' '
    je      .next_space
.found:
    invoke  search_stop, rdi, rsi, &[log_spaces]
    xchg    rax, rdi
    ret
endproc

; front_is_address: tell whether a word looks like an IP address, or begins a list.
;   in:    rax, rdi = its start and end
;   out:   the zero flag, clear if so
;   keeps: all but rax, rcx and rdx
proc front_is_address
    xor     edx, edx                    ; the marks
    cmp     byte [rdi - 1], ','
    je      .mark
.next_byte:
    movzx   ecx, byte [rax]
    inc     rax
    cmp     ecx, '.'
    je      .count
    cmp     ecx, ':'
    je      .count
    cmp     ecx, ','
    je      .advance
    sub     ecx, '0'
    cmp     ecx, 9
    jbe     .advance
    add     ecx, '0'
    or      ecx, LOWER_CASE_BIT
    sub     ecx, 'a'
    cmp     ecx, 'f' - 'a'
    jbe     .advance
    xor     edx, edx
    ret
.count:
    inc     edx
.advance:
    cmp     rax, rdi
    jb      .next_byte
    test    edx, edx
    ret

.mark:
    inc     edx
    ret
endproc

; front_has_vhost: tell whether the first word is a virtual host. There must be room for a
; user after the third, and then the second must be the client or the third the ident.
;   in:    rdi = start; rsi = the front's end, after a space
;   out:   eax = 1 or 0
;   keeps: rsi
proc front_has_vhost
    save    first=rdi, first_end, second, second_end, third

    call    front_next_word
    mov     first_end, rdi
    cmp     byte [rdi - 1], ','
    je      .no
    call    front_next_word
    mov     second, rax
    mov     second_end, rdi
    call    front_next_word
    mov     third, rax
    inc     rdi
    cmp     rdi, rsi
    jae     .no
    call    front_next_word
    mov     r8, rax                     ; the user
    mov     rax, second
    mov     rdi, second_end
    call    front_is_address
    jnz     .yes
    cmp     r8, rsi
    je      .no
    cmp     word [third], "- "
    jne     .no

    ; The client may be unknown, but a user may also start with a dash.
    cmp     word [second], "- "
    jne     .yes
    mov     rax, first
    mov     rdi, first_end
    call    front_is_address
    jnz     .no
.yes:
    mov     eax, 1
    restore
    ret
.no:
    xor     eax, eax
    restore
    ret
endproc

; log_split_front: fill in the virtual host, the host, the ident and the user.
;   in:    rdi = start; rsi = end, after a space; rdx = log_line*
;   out:   eax = 1, or 0 if this is no log's front
;   reads: SEARCH_PADDING past the end
proc log_split_front
    save    line=rdx, start=rdi, limit=rsi, host

    cmp     byte [start], ' '
    je      .other
    call    front_has_vhost
    mov     rdi, start
    test    eax, eax
    jz      .has_vhost
    call    front_next_word
.has_vhost:
    set_field line + log_line.vhost, start, rdi

    call    front_next_word
    mov     host, rax
    push    rdi
    sub     rdi, host
    mov     rsi, rdi
    invoke  text_find, host, rsi, ','
    add     rax, host
    set_field line + COLUMN(LOG_HOST), host, rax
    pop     rdi
    mov     rsi, limit
.next_address:
    mov     r8b, [rdi - 1]
    call    front_next_word
    cmp     r8b, ','
    je      .next_address
    set_field line + COLUMN(LOG_IDENT), rax, rdi

    call    front_next_word
.trim:
    cmp     rsi, rax
    je      .trimmed
    cmp     byte [rsi - 1], ' '
    jne     .trimmed
    dec     rsi
    jmp     .trim
.trimmed:
    set_field line + COLUMN(LOG_USER), rax, rsi

    mov     rdi, start
    mov     rsi, limit
    mov     r8d, LEAST_SPACES
.next_space:
    invoke  search_stop, rdi, rsi, &[log_spaces]
    cmp     rax, limit
    je      .few_spaces
    lea     rdi, [rax + 1]
    dec     r8d
    jnz     .next_space
.fits:
    mov     eax, 1
    restore
    ret

.few_spaces:
    cmp     r8d, 1
    jne     .other
    cmp     word [limit - 3], " -"
    je      .fits
.other:
    xor     eax, eax
    restore
    ret
endproc
