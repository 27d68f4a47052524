; Dividing a list of files between two ways of using the threads.
;
; A large file, or a stream, is read by all threads together. A small file is not
; worth dividing, and a compressed one comes no faster than one thread unpacks it,
; so where several of those stand together, each thread takes whole files.
;
;   big.csv   a.csv  b.gz  c.csv   -   d.csv
;   all       one thread each      all all

%include "include/macros.inc"
%include "input/queue.inc"
%include "input/unpack.inc"
%include "runtime/io.inc"
%include "runtime/memory.inc"

; The largest plain file that one thread takes, and the largest that it reads as a stream.
LARGEST_SHARED equ 8 * MIB
LARGEST_SMALL  equ MIB

; In file_list.sizes, for a file that all threads read together.
NOT_SHARED equ -1

; Paths that a thread examines at a time, and that repay starting it.
SURVEY_STEP  equ 32
SURVEY_SHARE equ 256

variable files_list, 8
variable files_surveyed, 8

; files_read: run a list's routines on each of its files.
;   in:    rdi = file_list*
;   out:   nothing
;   fails: with the message and exit of the first file that fails
proc files_read
    save    list=rdi, sizes, first, limit

    mov     [files_list], list
    imul    rdi, [list + file_list.count], 8
    call    memory_take
    mov     sizes, rax
    mov     [list + file_list.sizes], sizes
    mov     rax, [list + file_list.count]
    cmp     rax, 1
    je      .surveyed
    cmp     qword [list + file_list.one_by_one], 0
    jne     .surveyed
    xor     edx, edx
    mov     ecx, SURVEY_SHARE
    div     rcx
    invoke  pool_share, &[files_survey], rax
.surveyed:
    xor     limit.d, limit.d
.next_group:
    mov     first, limit
.extend:
    inc     limit
    cmp     limit, [list + file_list.count]
    je      .read
    cmp     qword [list + file_list.one_by_one], 0
    jne     .read
    cmp     qword [sizes + first * 8], NOT_SHARED
    je      .read
    cmp     qword [sizes + limit * 8], NOT_SHARED
    jne     .extend
.read:
    invoke  queue_run, list, first, limit
    cmp     limit, [list + file_list.count]
    jb      .next_group
    restore
    ret
endproc

; files_survey: fill in the list's sizes, together with other threads.
;   in:    nothing
;   out:   nothing
proc files_survey
    save    list, index

    mov     list, [files_list]
.next_step:
    mov     index.d, SURVEY_STEP
    lock xadd [files_surveyed], index
.next_path:
    cmp     index, [list + file_list.count]
    jae     .done
    mov     rax, [list + file_list.paths]
    invoke  files_examine, [rax + index * 8]
    mov     rdx, [list + file_list.sizes]
    mov     [rdx + index * 8], rax
    inc     index
    test    index.d, SURVEY_STEP - 1
    jnz     .next_path
    jmp     .next_step
.done:
    restore
    ret
endproc

; files_examine: decide how a file is read. Whatever fails here fails again, and
; is reported, when the file's turn comes.
;   in:    rdi = path, or "-"
;   out:   rax = NOT_SHARED; or else the size of a small file, and 0 for any other
proc files_examine
    call    io_regular_size
    cmp     rax, LARGEST_SMALL          ; or it has failed, with NOT_SHARED
    jle     .done
    cmp     rax, LARGEST_SHARED
    jbe     .shared
    call    files_find_compression
    test    rax, rax
    mov     rax, NOT_SHARED
    jle     .done
.shared:
    xor     eax, eax
.done:
    ret
endproc

; files_find_compression: look at the signature of a regular file.
;   in:    rdi = path
;   out:   rax = compression*, or 0 if it has none; -errno if it cannot be read
proc files_find_compression
    save    size
    frame   MOST_SIGNATURE

    call    io_open
    test    rax, rax
    js      .done
    sys     SYS_pread64, eax, rsp, MOST_SIGNATURE, 0
    mov     size, rax
    call    io_close
    mov     rax, size
    test    rax, rax
    js      .done
    invoke  compression_find, rsp, size
.done:
    restore
    ret
endproc
