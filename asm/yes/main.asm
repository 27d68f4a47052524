; yes: repeat a line until something stops it.
;
; Most runs answer a few prompts and end, so the first MiB goes out in plain writes,
; which need no set-up and have no side effects. After that, the type of the output
; decides which faster method takes over:
;
;   a pipe                  pipe.asm      pass references to pages, and copy nothing
;   a file on 4 KiB tmpfs   collapse.asm  write into huge pages all the same
;   a file on ext4          reserve.asm   allocate blocks ahead of the writes
;   any other file, a       step.asm      write 2 MiB at a time
;   device or a socket
;   a terminal              none: a large write would lock out its other writers
;
; A method returns only when one of its system calls fails. stream.asm records how
; much has been written, so a plainer method can continue at the next byte.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/io.inc"
%include "runtime/options.inc"
%include "runtime/process.inc"
%include "yes/collapse.inc"
%include "yes/pipe.inc"
%include "yes/reserve.inc"
%include "yes/step.inc"
%include "yes/stream.inc"

; More than fits in a pipe that nobody reads, unless root has enlarged it.
LONG_STREAM equ 1 * MIB

constant tool_name
    db      "yes", 0

options_begin main_options, \
    "Usage: yes [STRING]...", LF, \
    "Write a line of the STRINGs, or y, again and again until stopped."
options_end \
    "The STRINGs are joined by single spaces. Put -- before one that starts with -."

; main: write the line that the operands make, for ever.
;   in:    edi = argc; rsi = argv
;   out:   does not return
proc main
    alias   written, rbx

    invoke  options_parse, &[main_options], edi, rsi
    invoke  stream_open, rdx

    xor     written.d, written.d
.while_short:
    call    stream_write_lines
    add     written, rax
    cmp     written, LONG_STREAM
    jbe     .while_short

    call    main_write_fast
.after_refusal:
    call    stream_write_lines
    jmp     .after_refusal
endproc

; main_write_fast: continue with the fast methods that suit standard output.
;   in:    nothing
;   out:   returns only if there is none, or all have failed
proc main_write_fast
    frame   stat_size

    sys     SYS_fstat, STDOUT_FILENO, rsp
    test    rax, rax
    js      .done
    mov     eax, [rsp + stat.st_mode]
    and     eax, S_IFMT
    cmp     eax, S_IFIFO
    je      .pipe
    cmp     eax, S_IFREG
    jne     .device_or_socket

    invoke  main_write_file, [rsp + stat.st_blksize]
.steps:
    call    step_write_forever
.done:
    restore
    ret

.device_or_socket:
    call    io_is_terminal
    test    eax, eax
    jz      .steps
    jmp     .done

    ; A pipe falls back to plain writes, because large ones are slower there.
.pipe:
    call    pipe_write_forever
    jmp     .done
endproc

; main_write_file: continue with the method for the output's file system.
;   in:    rdi = the file's st_blksize
;   out:   returns only if there is none, or it has failed
proc main_write_file
    alias   block_size, rdx
    frame   statfs_size

    mov     block_size, rdi
    sys     SYS_fstatfs, STDOUT_FILENO, rsp
    test    rax, rax
    mov     rax, [rsp + statfs.f_type]
    restore
    js      .none

    cmp     rax, EXT4_SUPER_MAGIC
    je      reserve_write_forever
    cmp     rax, TMPFS_MAGIC
    jne     .none
    ; A tmpfs that already allocates huge pages reports their size as st_blksize.
    cmp     block_size, HUGE_PAGE_SIZE
    jb      collapse_write_forever
.none:
    ret
endproc
