; The CPU quota of the process's control groups, as containers set it.
;
; Each line of /proc/self/cgroup reads ID:CONTROLLERS:PATH. Version 2 lists no
; controllers and keeps "QUOTA PERIOD" in cpu.max; version 1 lists "cpu" and has
; a file for each number. A group is bound by all its ancestors too. Whatever
; cannot be read counts as no quota.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/cpu.inc"
%include "runtime/io.inc"
%include "runtime/line.inc"
%include "runtime/number.inc"
%include "runtime/text.inc"

NO_QUOTA equ -1

%define VERSION_2_ROOT "/sys/fs/cgroup"
%define VERSION_1_ROOT "/sys/fs/cgroup/cpu"

; Room for a root before a group's path, and for a file's name after it.
AFFIX_ROOM equ 32

struc group
    .text: resb 64          ; the file read last
    .size: resq 1           ; of the path
    .path: resb AFFIX_ROOM + PATH_MAX + AFFIX_ROOM
endstruc

; quota_cpus: find the tightest quota.
;   in:    nothing
;   out:   rax = CPUs that it allows, rounded up, or NO_QUOTA
proc quota_cpus
    save    least, list
    frame   line_reader_size

    mov     least, NO_QUOTA
    invoke  io_open, "/proc/self/cgroup"
    mov     list, rax
    test    rax, rax
    js      .done
    invoke  line_open, rsp, list.d, PAGE_SIZE / 2, LF
    test    rax, rax
    js      .close

.next_line:
    invoke  next_line, rsp
    test    rax, rax
    jle     .end_of_list
    invoke  quota_of_line, rax, rdx
    cmp     rax, least
    cmovb   least, rax
    jmp     .next_line

.end_of_list:
    invoke  line_close, rsp
.close:
    invoke  io_close, list.d
.done:
    mov     rax, least
    restore
    ret
endproc

; quota_of_line: find the quota that one line of /proc/self/cgroup leads to. It overwrites the line.
;   in:    rdi = the line; rsi = its size
;   out:   rax = CPUs, or NO_QUOTA
proc quota_of_line
    alias   path, rdi
    alias   controllers, r8             ; the colon before them
    alias   left, rax                   ; their bytes

    cmp     rsi, PATH_MAX
    ja      .no_quota
    invoke  text_find, rdi, rsi, ':'
    lea     controllers, [rdi + rax]
    sub     rsi, rax
    jz      .no_quota
    invoke  text_find, &[controllers + 1], &[rsi - 1], ':'
    sub     rsi, left
    jz      .no_quota
    pass    &[rdi + left + 1], &[rsi - 1], VERSION_2_ROOT, &[quota_of_version_2]
    test    left, left
    jz      quota_of_ancestry

    ; With commas in place of both colons, "cpu" looks the same anywhere in the list.
    mov     byte [controllers], ','
    mov     byte [path - 1], ','
    pass    path, rsi, VERSION_1_ROOT, &[quota_of_version_1]
.next_byte:
    inc     controllers
    cmp     dword [controllers], "cpu,"
    jne     .advance
    cmp     byte [controllers - 1], ','
    je      quota_of_ancestry
.advance:
    dec     left
    jnz     .next_byte
.no_quota:
    mov     rax, NO_QUOTA
    ret
endproc

; quota_of_ancestry: find the tightest quota of a group and its ancestors.
;   in:    rdi = the group's path; rsi = its size; rdx = the hierarchy's root;
;          rcx = the routine that reads one group
;   out:   rax = CPUs, or NO_QUOTA
proc quota_of_ancestry
    save    least, reader=rcx, root_size
    frame   group_size

    mov     r8, rdi
    mov     r9, rsi
    invoke  text_length, rdx
    mov     root_size, rax
    lea     rdi, [rsp + group.path]
    mov     rsi, rdx
    mov     rcx, root_size
    rep movsb
    mov     rsi, r8
    mov     rcx, r9
    rep movsb

    ; The root group's path is "/". Drop that slash, or the root would be read twice.
    cmp     r9, 1
    cmove   r9, rcx
    add     r9, root_size
    mov     [rsp + group.size], r9

    mov     least, NO_QUOTA
.next_group:
    invoke  reader, rsp
    cmp     rax, least
    cmovb   least, rax
    mov     rax, [rsp + group.size]
.shorten:
    dec     rax
    cmp     rax, root_size
    jb      .done
    cmp     byte [rsp + group.path + rax], '/'
    jne     .shorten
    mov     [rsp + group.size], rax
    jmp     .next_group
.done:
    mov     rax, least
    restore
    ret
endproc

; quota_of_version_2: read one group's cpu.max.
;   in:    rdi = group*
;   out:   rax = CPUs, or NO_QUOTA
proc quota_of_version_2
    invoke  quota_read, rdi, "/cpu.max"
    test    rdx, rdx
    jz      quota_divide
    push    rax
    invoke  number_read, &[rdx + 1]
    pop     rdi
    jmp     quota_divide
endproc

; quota_of_version_1: read one group's quota and period.
;   in:    rdi = group*
;   out:   rax = CPUs, or NO_QUOTA
proc quota_of_version_1
    save    rdi
    invoke  quota_read, rdi, "/cpu.cfs_quota_us"
    restore
    test    rdx, rdx
    jz      quota_divide
    push    rax
    invoke  quota_read, rdi, "/cpu.cfs_period_us"
    pop     rdi
    jmp     quota_divide
endproc

; quota_divide: turn a quota into CPUs.
;   in:    rdi = quota; rax = period; rdx = 0 if either could not be read
;   out:   rax = CPUs, at least 1, or NO_QUOTA
proc quota_divide
    alias   period, rcx

    mov     period, rax
    mov     rax, NO_QUOTA
    test    rdx, rdx
    jz      .done
    jrcxz   .done
    lea     rax, [rdi + period - 1]
    xor     edx, edx
    div     period
    cmp     rax, 1
    adc     rax, 0
.done:
    ret
endproc

; quota_read: read the number at the start of one of a group's files.
;   in:    rdi = group*; rsi = the file's name, with a slash in front
;   out:   rax = the number; rdx = what follows it in group.text
;   fails: rdx = 0, also for "max" and "-1", which mean no quota
proc quota_read
    save    self=rdi, file

    invoke  text_length, rsi
    lea     rcx, [rax + 1]
    mov     rdi, [self + group.size]
    lea     rdi, [self + group.path + rdi]
    rep movsb

    lea     rdi, [self + group.text]
    mov     ecx, group.size - group.text
    xor     eax, eax
    rep stosb
    invoke  io_open, &[self + group.path]
    mov     file, rax
    test    rax, rax
    js      .parse
    invoke  io_read, file.d, &[self + group.text], group.size - group.text - 2
    invoke  io_close, file.d
.parse:
    lea     rdi, [self + group.text]
    restore
    jmp     number_read
endproc
