; The parts of a line, for kernel.inc. A part that is not ordinary goes to .odd.

; check_stamp: set `spaces` and `mark`. A [ of a later line is noticed by check_outcome.
%macro check_stamp 0
    mask_of rcx, WEBLOG_WINDOW, start, all_brackets
    mask_of spaces, WEBLOG_WINDOW, start, all_spaces
    test    rcx, rcx
    jz      .odd
    tzcnt   mark, rcx
    lea     mark, [start + mark - 1]

    ; Keep the spaces below the [, and see that two can be taken away.
    lea     rax, [rcx - 1]
    xor     rax, rcx
    and     spaces, rax
    lea     rcx, [spaces - 1]
    and     rcx, spaces
    lea     rax, [rcx - 1]
    test    rcx, rax
    jz      .odd

    mask_fitting rcx, WEBLOG_WINDOW, mark, self + weblog.stamp + stamp.pattern
    inc     rcx
    jnz     .odd
    cmp     [self + weblog.stamp + stamp.is_usual], ecx
    je      %%checked
    mov     eax, [mark + USUAL_MONTH]
    month_place ecx, eax
    lea     rdx, [weblog_months]
    cmp     eax, [rdx + rcx * month_size + month.name]
    jne     .odd
    cmp     byte [mark + USUAL_ZONE], ','   ; which lies between + and -
    je      .odd
%%checked:
%endmacro

; check_outcome: list the status and the bytes. Sets `close` to the request's closing quote,
; and `after` to the tail's start.
%macro check_outcome 0
    mov     close, [self + weblog.stamp + stamp.length]
    add     close, mark
    cmp     close, end
    ja      .odd
    advance_to close, end, all_quotes, 2
    cmp     byte [close - 1], BACKSLASH
    je      .odd
    mask_fitting rcx, HALF_WINDOW, close, weblog_outcome
    not     rcx
    tzcnt   rcx, rcx

    ; A dash ends the match, and then counts as one more digit.
    lea     rax, [close + OUTCOME_BYTES]
    lea     rdx, [rcx + 1]
    lea     after, [weblog_no_bytes]
    cmp     byte [rax], '-'
    cmove   rcx, rdx
    cmove   rax, after
    lea     after, [close + rcx]
    sub     ecx, OUTCOME_BYTES
    jle     .odd
    cmp     after, end
    je      %%ended
    cmp     byte [after], ' '
    jne     .odd
%%ended:
    mov     [STARTS(LOG_BYTES)], rax
    mov     [SIZES(LOG_BYTES)], ecx
    lea     rax, [close + OUTCOME_STATUS]
    mov     [STARTS(LOG_STATUS)], rax
    mov     dword [SIZES(LOG_STATUS)], STATUS_SIZE
%endmacro

; list_stamp: list the time and the zone.
%macro list_stamp 0
    lea     rax, [mark + STAMP_TIME]
    mov     edx, [self + weblog.stamp + stamp.time_size]
    mov     [STARTS(LOG_TIME)], rax
    mov     [SIZES(LOG_TIME)], edx
    mov     rax, [self + weblog.stamp + stamp.zone]
    add     rax, mark
    mov     edx, [self + weblog.stamp + stamp.zone_size]
    mov     [STARTS(LOG_ZONE)], rax
    mov     [SIZES(LOG_ZONE)], edx
%endmacro

; list_front: list the words before the stamp. The last of `spaces` is at `mark`.
%macro list_front 0
    lea     rax, [spaces + spaces]
    test    rax, spaces
    jnz     .odd
    mask_of rcx, WEBLOG_WINDOW, start, all_commas
    lowest_bit rcx
    add     rcx, start
    cmp     rcx, mark
    jb      .odd

    take_space first
    take_space last
    take_space rcx
    test    spaces, spaces
    jnz     %%four_words
    put     LIST_VHOST, start, start
    put     LOG_HOST, start, first
    jmp     %%has_host
%%four_words:
    lea     rax, [spaces - 1]
    test    rax, spaces
    jnz     .odd
    cmp     word [first + 1], "- "
    je      .odd
    cmp     word [last + 1], "- "
    jne     .odd
    put     LIST_VHOST, start, first
    put     LOG_HOST, first + 1, last
    mov     first, last
    mov     last, rcx
%%has_host:
    put     LOG_IDENT, first + 1, last
    put     LOG_USER, last + 1, mark
%endmacro

; list_request: list its words. `first` and `last` are its first and its last space.
%macro list_request 0
    alias   request,  mark      ; neither is needed any more
    alias   path_end, spaces
    add     request, [self + weblog.stamp + stamp.length]
    movzx   eax, byte [request]
    or      eax, LOWER_CASE_BIT
    sub     eax, 'a'
    cmp     eax, 'z' - 'a'
    ja      .odd
    mask_of first, HALF_WINDOW, request, all_spaces
    bsf     first.d, first.d
    jz      .odd
    mask_of last, HALF_WINDOW, close - HALF_WINDOW, all_spaces
    bsr     last.d, last.d
    jz      .odd
    cmp     last.d, HALF_WINDOW - 1
    je      .odd
    add     first, request
    lea     last, [close - HALF_WINDOW + last]
    lea     path_end, [first + 1]
    cmp     path_end, last
    jae     .odd
    advance_to path_end, last, all_questions, 1
    put     LOG_METHOD, request, first
    put     LOG_PATH, first + 1, path_end
    cmp     path_end, last
    adc     path_end, 0
    put     LOG_QUERY, path_end, last
    put     LOG_PROTOCOL, last + 1, close
%endmacro

; The tail makes no line odd, so its quotes are found in loops of their own. Instructions that
; wait for a probe fill the processor's queue, and the fewer they are, the more lines overlap.
; Both loops count `row` down.

; list_referers: list those that are plain, and start the agent after each; any other at 0.
%macro list_referers 0
    jmp     %%listed
%%previous_row:
    mov     first, [STARTS(LIST_TAIL)]
    mov     end.d, [SIZES(LIST_TAIL)]
    add     end, first
    mov     qword [STARTS(LOG_AGENT)], 0
    cmp     word [first], ' "'
    jne     %%listed
    add     first, 2
    mov     last, first
    advance_to last, end, all_quotes, 1
    mov     eax, [last - 1]
    cmp     al, BACKSLASH
    je      %%listed
    shr     eax, 8
    cmp     eax, '" "'
    jne     %%listed
    lea     rax, [last + 3]
    mov     [STARTS(LOG_AGENT)], rax
    sub     last, first
    mov     [STARTS(LOG_REFERER)], first
    mov     [SIZES(LOG_REFERER)], last.d
%%listed:
    dec     row
    jns     %%previous_row
%endmacro

; list_agents: end those that are plain, and list what follows each.
%macro list_agents 0
    jmp     %%listed
%%previous_row:
    mov     end.d, [SIZES(LIST_TAIL)]
    add     end, [STARTS(LIST_TAIL)]
    mov     qword [STARTS(LIST_FURTHER)], 0
    mov     last, [STARTS(LOG_AGENT)]
    test    last, last
    jz      %%listed
    advance_to last, end, all_quotes, 2
    cmp     byte [last - 1], BACKSLASH
    je      %%listed
    lea     after, [last + 1]
    sub     end, after                  ; the size of what follows
    jb      %%listed
    je      %%plain
    cmp     byte [after], ' '
    jne     %%listed
%%plain:
    sub     last, [STARTS(LOG_AGENT)]
    mov     [SIZES(LOG_AGENT)], last.d
    mov     [STARTS(LIST_FURTHER)], after
    mov     [SIZES(LIST_FURTHER)], end.d
%%listed:
    dec     row
    jns     %%previous_row
%endmacro
