; The Bochs guest's whole firmware: from reset into Linux's 64-bit entry point.
;
; The runner has already placed the kernel and the initial file system in memory,
; and defines where: KERNEL_START, KERNEL_ENTRY, INITRD_START, INITRD_SIZE,
; MEMORY_SIZE and COMMAND_LINE. What is left to do is described in the kernel's
; Documentation/arch/x86/boot.rst: map memory one to one, and fill in boot_params.

ROM_START       equ 0xf0000     ; the ROM's second address, below 1 MiB
ROM_SIZE        equ 0x10000
RESET_VECTOR    equ 0xfff0
BOCHS_BLOCK     equ 0x20000
PAGE_SIZE       equ 0x1000
HUGE_PAGE_SIZE  equ 0x200000
LOW_MEMORY_END  equ 0x9f000
HIGH_MEMORY     equ 0x100000

; Places in low memory, which starts out as zeros.
PAGE_LEVEL_4    equ 0x10000
PAGE_LEVEL_3    equ 0x11000
PAGE_LEVEL_2    equ 0x12000
BOOT_PARAMS     equ 0x13000

PAGE_WRITABLE   equ 0x03        ; and present
PAGE_HUGE       equ 0x80
CR0_PE          equ 1 << 0
CR0_ET          equ 1 << 4
CR0_PG          equ 1 << 31
CR4_PAE         equ 1 << 5
MSR_EFER        equ 0xc0000080
EFER_LME        equ 1 << 8
E820_RAM        equ 1
UNKNOWN_LOADER  equ 0xff

struc boot_params
                     resb 0x1e8
    .e820_entries:   resb 0x202 - 0x1e8
    .header:         resb 0x206 - 0x202
    .version:        resb 0x210 - 0x206
    .type_of_loader: resb 0x218 - 0x210
    .ramdisk_image:  resd 1
    .ramdisk_size:   resb 0x228 - 0x21c
    .cmd_line_ptr:   resb 0x2d0 - 0x228
    .e820_table:
endstruc

org ROM_START

bits 16
real_mode:
    o32 lgdt [cs:descriptor_table_pointer - $$]
    mov     eax, CR0_PE | CR0_ET
    mov     cr0, eax
    jmp     dword code_32 - descriptors:protected_mode

bits 32
protected_mode:
    mov     eax, data - descriptors
    mov     ds, eax
    mov     es, eax
    mov     ss, eax

    ; Bochs 2.7 reads the image into one stretch of its own memory, but gives guest
    ; blocks their places there in the order of first use. So use these first, in order.
    mov     esi, KERNEL_START
.claim_block:
    mov     al, [esi]
    add     esi, BOCHS_BLOCK
    cmp     esi, INITRD_START + INITRD_SIZE
    jb      .claim_block

    mov     byte [BOOT_PARAMS + boot_params.e820_entries], 2
    mov     dword [BOOT_PARAMS + boot_params.header], "HdrS"
    mov     word [BOOT_PARAMS + boot_params.version], 0x020c
    mov     byte [BOOT_PARAMS + boot_params.type_of_loader], UNKNOWN_LOADER
    mov     dword [BOOT_PARAMS + boot_params.ramdisk_image], INITRD_START
    mov     dword [BOOT_PARAMS + boot_params.ramdisk_size], INITRD_SIZE
    mov     dword [BOOT_PARAMS + boot_params.cmd_line_ptr], command_line
    mov     esi, memory_map
    mov     edi, BOOT_PARAMS + boot_params.e820_table
    mov     ecx, memory_map.end - memory_map
    rep movsb

    mov     dword [PAGE_LEVEL_4], PAGE_LEVEL_3 | PAGE_WRITABLE
    mov     dword [PAGE_LEVEL_3], PAGE_LEVEL_2 | PAGE_WRITABLE
    mov     edi, PAGE_LEVEL_2
    mov     eax, PAGE_HUGE | PAGE_WRITABLE
.map_page:
    mov     [edi], eax
    add     eax, HUGE_PAGE_SIZE
    add     edi, 8
    cmp     edi, PAGE_LEVEL_2 + PAGE_SIZE
    jb      .map_page

    mov     eax, PAGE_LEVEL_4
    mov     cr3, eax
    mov     eax, CR4_PAE
    mov     cr4, eax
    mov     ecx, MSR_EFER
    rdmsr
    or      eax, EFER_LME
    wrmsr
    mov     eax, CR0_PG | CR0_PE | CR0_ET
    mov     cr0, eax
    mov     esi, BOOT_PARAMS
    jmp     code_64 - descriptors:KERNEL_ENTRY

; Linux expects its code segment third and its data segment fourth.
align 8
descriptors: dq 0
code_32:     dq 0x00cf9b000000ffff
code_64:     dq 0x00af9b000000ffff
data:        dq 0x00cf93000000ffff
descriptor_table_pointer:
    dw      $ - descriptors - 1
    dd      descriptors

%macro usable_memory 2
    dq      %1, %2 - %1
    dd      E820_RAM
%endmacro

memory_map:
    usable_memory 0, LOW_MEMORY_END
    usable_memory HIGH_MEMORY, MEMORY_SIZE
.end:

command_line:
    db      COMMAND_LINE, 0

bits 16
    times RESET_VECTOR - ($ - $$) db 0
    jmp     ROM_START >> 4:real_mode - $$
    times ROM_SIZE - ($ - $$) db 0
