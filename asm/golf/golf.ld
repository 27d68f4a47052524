/* An entry may choose where its code or its buffer lies, by defining
   text_address or bss_address: an address can double as a constant. */

ENTRY(_start)

SECTIONS {
    .text (DEFINED(text_address) ? text_address : 0x100000) : { *(.text) }
    .bss (DEFINED(bss_address) ? bss_address : .) : { *(.bss) }
}
