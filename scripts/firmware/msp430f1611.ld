/* Code, then tables, then the initial values of RAM. There is no start-up code: the loader fills RAM. */
MEMORY {
  RAM (rw) : ORIGIN = 0x1100, LENGTH = 0x2800
  FLASH (rx) : ORIGIN = 0x4000, LENGTH = 0xc000
}

SECTIONS {
  /* lld would fill gaps in code with instructions, which could not be told from the program's own. */
  .text : { *(.text .text.*) } > FLASH =0
  .rodata : { *(.rodata .rodata.*) } > FLASH
  .data : { *(.data .data.*) } > RAM AT> FLASH
  .bss : { *(.bss .bss.* COMMON) } > RAM AT> RAM
  /DISCARD/ : { *(.comment) }
}
