; The job that reads a file's rows: each chunk goes to the fastest way that suits it.

%include "include/macros.inc"
%include "simd/search.inc"
%include "input/input.inc"
%include "1brc/parse/chunk_boundary.inc"
%include "1brc/parse/split.inc"
%include "1brc/parse/strict.inc"
%include "1brc/fields/block.inc"
%include "1brc/challenge/challenge.inc"
%include "1brc/scan.inc"

; What the challenge's scanner can keep of a value.
CHALLENGE_STATES equ 1 << AGGREGATE_COUNT | 1 << AGGREGATE_SUM | 1 << AGGREGATE_MIN | 1 << AGGREGATE_MAX

; scan_prepare: set up a file's scan, and the job that runs it.
;   in:  rdi = scan*; rsi = job*; rdx = the file's layout*, finished; rcx = its findings*
proc scan_prepare
    alias   task,  rsi
    alias   rules, rdx

    mov     [task + job.argument], rdi
    mov     [rdi + scan.layout], rules
    mov     [rdi + scan.findings], rcx
    add     rdi, scan.stop
    xor     eax, eax
    mov     ecx, scan_size - scan.stop
    rep stosb
    lea     rax, [scan_chunk]
    mov     [task + job.routine], rax
    lea     rax, [scan_cut]
    mov     [task + job.cut], rax
    mov     rax, [the_plan + plan.range_start]
    mov     [task + job.range_start], rax
    mov     rax, [the_plan + plan.range_end]
    mov     [task + job.range_end], rax

    ; Only where a quoted field may hold a line break is a line's end not always a row's.
    mov     qword [task + job.edges], EDGES_LINE
    cmp     qword [rules + layout.quotes], QUOTES_NONE
    je      .done
    cmp     byte [rules + layout.one_line], 0
    jne     .done
    mov     qword [task + job.edges], EDGES_CUT
.done:
    ret
endproc

; scan_cut: the job's cut.
;   in:  rdi, rsi = start and end of the bytes at hand; rdx = scan*
;   out: rax = the end of the last whole row
proc scan_cut
    mov     rdx, [rdx + scan.layout]
    jmp     boundary_rows
endproc

; scan_chunk: the job's routine.
;   in:    rdi, rsi = start and end of a chunk; edx = the worker's number; rcx = scan*
;   out:   rax = its line ends; edx = 1 if it has a row that ends the run, else 0
;   fails: with a message, without memory
proc scan_chunk
    save    self, start=rdi, limit=rsi, shared=rcx, lines

    invoke  worker_get, edx
    mov     self, rax
    mov     [self + worker.chunk_end], limit
    mov     rax, [shared + scan.findings]
    mov     [self + worker.findings], rax
    mov     rax, [shared + scan.layout]
    mov     [self + worker.layout], rax

    invoke  scan_rows, self, start, limit
    mov     lines, rax
    invoke  block_run, self
    cmp     byte [the_plan + plan.strict], 0
    je      .publish
    cmp     qword [self + worker.groups + map.count], 0
    je      .publish
    invoke  block_count_names, self
.publish:
    invoke  notes_publish, self, shared, start
    mov     edx, eax
    mov     rax, lines
    restore
    ret
endproc

; scan_rows: take a chunk's rows, by the challenge's scanner if it can.
;   in:  rdi = worker*; rsi, rdx = the chunk's start and end
;   out: rax = the line ends passed
proc scan_rows
    save    self=rdi, start=rsi, limit=rdx

    invoke  scan_suits_scanner, [self + worker.layout]
    jne     .general
    cmp     byte [the_plan + plan.strict], 0
    jne     .scanner
    invoke  scan_is_mixed, start, limit
    test    eax, eax
    jnz     .general
.scanner:
    invoke  challenge_scan, self, start, limit
    test    rax, rax
    js      .general
    restore
    ret

.general:
    mov     rdi, self
    mov     rsi, start
    mov     rdx, limit
    restore
    cmp     byte [the_plan + plan.strict], 0
    jne     rows_take_all
    jmp     split_chunk
endproc

; scan_suits_scanner: tell whether a file has the challenge's dialect, no option changes
; what a value of tenths means, and the plan asks no more than the count, sum, least and
; greatest of each name's values.
;   in:  rdi = layout*
;   out: the zero flag, set if so
proc scan_suits_scanner
    alias   differences, rax

    movzx   differences.d, byte [rdi + layout.challenge]
    dec     differences
    or      differences.b, [rdi + layout.thousands]
    %macro expect 2
        mov     rcx, [%1]
        xor     rcx, %2
        or      differences, rcx
    %endmacro
    expect  rdi + layout.missing_count, 0
    expect  the_plan + plan.first_key, 1
    expect  the_plan + plan.key_count, 1
    expect  the_plan + plan.slot_count, 2
    %assign slot 0
    %rep 2
        expect  rdi + layout.bindings + slot * binding_size + binding.position, 1 - slot
        expect  rdi + layout.bindings + slot * binding_size + binding.from, 0
        expect  rdi + layout.bindings + slot * binding_size + binding.to, -1
        %assign slot slot + 1
    %endrep
    mov     rcx, [the_plan + plan.columns + column.needs]
    and     rcx, ~CHALLENGE_STATES
    or      differences, rcx
    ret
endproc

; A chunk with this many other rows among its first is not for the challenge's scanner.
SAMPLE_ROWS  equ 8
MANY_MISFITS equ 3

; scan_is_mixed: tell whether many rows at a chunk's start are not the challenge's.
;   in:    rdi = start, rsi = end
;   out:   eax = 1 or 0
;   reads: SEARCH_PADDING past the end
proc scan_is_mixed
    save    cursor=rdi, limit=rsi, left, misfits

    mov     left.d, SAMPLE_ROWS
    xor     misfits.d, misfits.d
.next_row:
    invoke  search_line_end, cursor, limit
    mov     rdx, rax
    invoke  split_next_line, rax, rsi
    mov     rdi, cursor
    mov     cursor, rax
    cmp     byte [cursor - 1], LF
    jne     .misfit
    invoke  strict_name_end, rdi, rdx
    test    rax, rax
    jnz     .advance
.misfit:
    inc     misfits.d
.advance:
    cmp     cursor, limit
    je      .done
    dec     left.d
    jnz     .next_row
.done:
    xor     eax, eax
    cmp     misfits.d, MANY_MISFITS
    setae   al
    restore
    ret
endproc
