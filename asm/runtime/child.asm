; Child processes. The program is found on PATH as a shell would find it, but no
; shell is involved.
;
; vfork copies no page tables, and the child shares our memory until it calls
; execve, so it can leave an error number there. The kernel kills the child when
; the thread that started it ends, however that happens.

%include "include/macros.inc"
%include "runtime/child.inc"
%include "runtime/process.inc"
%include "runtime/text.inc"

; What a shell exits with when it cannot run a program.
CANNOT_RUN equ 127

; Many programs take options from the environment, as xz does from XZ_OPT. So a child
; inherits only what it, or a script that wraps it, may need in order to start.
string  inherited, "PATH", 0, "LD_LIBRARY_PATH", 0, "HOME", 0

; child_start: start a program. The calling thread must outlive it.
;   in:    rdi = child*, with its arguments and streams
;   out:   rax = 0
;   fails: rax = -errno, which is -ENOENT if the program is not on PATH
proc child_start
    save    self=rdi
    frame   sigaction_size

    ; If our parent ignored SIGCHLD, the kernel would discard the child's status.
    mov     rdi, rsp
    xor     eax, eax
    mov     ecx, sigaction_size
    rep stosb
    mov     [self + child.failure], rax
    sys     SYS_rt_sigaction, SIGCHLD, rsp, 0, SIGSET_SIZE

    invoke  child_inherit, self
    sys     SYS_vfork
    test    rax, rax
    js      .done
    jz      .in_child
    mov     [self + child.id], eax
    mov     rax, [self + child.failure]
    test    rax, rax
    jz      .done
    invoke  child_wait, self
    mov     rax, [self + child.failure]
.done:
    restore
    ret

    ; The child runs on our stack, so it must not return.
.in_child:
    invoke  child_become, self
    mov     [self + child.failure], rax
    sys     SYS_exit_group, CANNOT_RUN
endproc

; child_inherit: make a child's environment.
;   in:    rdi = child*
;   out:   nothing
proc child_inherit
    save    entry, name, size

    lea     entry, [rdi + child.environment]
    lea     name, [inherited]
.next_name:
    invoke  text_length, name
    lea     size, [rax + 1]
    invoke  process_getenv, name
    test    rax, rax
    jz      .advance
    sub     rax, size                   ; from the value back to NAME=
    mov     [entry], rax
    add     entry, 8
.advance:
    add     name, size
    cmp     byte [name], 0
    jne     .next_name
    mov     qword [entry], 0
    restore
    ret
endproc

; child_become: in the child, set up its descriptors and run the program.
;   in:    rdi = child*
;   out:   does not return
;   fails: rax = -errno
proc child_become
    alias   self, r8

    ; If this is refused, the child still ends at its first write to a closed pipe.
    mov     self, rdi
    sys     SYS_prctl, PR_SET_PDEATHSIG, SIGKILL

    xor     esi, esi
.next_stream:
    sys     SYS_dup2, dword [self + child.streams + rsi * 4]
    test    rax, rax
    js      .failed
    inc     esi
    cmp     esi, STDERR_FILENO
    jbe     .next_stream
    mov     rdi, self
    jmp     child_search

.failed:
    ret
endproc

; child_search: in the child, try to run the program from each folder on PATH.
;   in:    rdi = child*
;   out:   does not return
;   fails: rax = -ENOENT, or the last -errno for a program that is there
proc child_search
    save    self=rdi, folder, size, failure

    mov     failure, -ENOENT
    invoke  process_getenv, "PATH"
    lea_string folder, "/usr/local/bin:/usr/bin:/bin"
    test    rax, rax
    cmovnz  folder, rax
.next_folder:
    invoke  text_length, folder
    invoke  text_find, rdi, rax, ':'
    mov     size, rax
    invoke  child_execute, self, folder, size
    cmp     rax, -ENOENT
    je      .advance
    cmp     rax, -ENOTDIR
    cmovne  failure, rax
.advance:
    lea     folder, [folder + size + 1]
    cmp     byte [folder - 1], 0
    jne     .next_folder
    mov     rax, failure
    restore
    ret
endproc

; child_execute: in the child, run the program from one folder.
;   in:    rdi = child*; rsi = the folder's name; rdx = its size, 0 for the current one
;   out:   does not return
;   fails: rax = -errno
proc child_execute
    alias   self,      r8
    alias   name_size, r9

    mov     self, rdi
    invoke  text_length, [self + child.arguments]
    lea     name_size, [rax + 1]
    lea     rcx, [rdx + name_size]
    mov     rax, -ENOENT
    cmp     rcx, PATH_MAX
    jae     .done

    lea     rdi, [self + child.path]
    mov     rcx, rdx
    jrcxz   .add_name
    rep movsb
    mov     al, '/'
    stosb
.add_name:
    mov     rsi, [self + child.arguments]
    mov     rcx, name_size
    rep movsb
    sys     SYS_execve, &[self + child.path], &[self + child.arguments], &[self + child.environment]
.done:
    ret
endproc

; child_wait: wait for a child to end.
;   in:    rdi = child*
;   out:   rax = its wait status: a signal in the low 7 bits, or else the exit status times 256
;   fails: rax = -errno
proc child_wait
    frame   4

    xor     eax, eax
    xchg    eax, [rdi + child.id]
    mov     edi, eax
    mov     rsi, rsp
    xor     edx, edx
    xor     r10d, r10d
.again:
    sys     SYS_wait4
    cmp     rax, -EINTR
    je      .again
    test    rax, rax
    js      .done
    mov     eax, [rsp]
.done:
    restore
    ret
endproc

; child_kill: end a child and wait for it, unless that has been done.
;   in:    rdi = child*
;   out:   nothing
proc child_kill
    alias   self, r8

    mov     self, rdi
    mov     edi, [self + child.id]
    test    edi, edi
    jz      .done
    sys     SYS_kill, rdi, SIGKILL
    mov     rdi, self
    test    rax, rax
    jz      child_wait
.done:
    ret
endproc
