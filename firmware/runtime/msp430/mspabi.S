/*
 * The routines of the MSP430 EABI that clang calls from the ciphers' C, since it comes with no library of them.
 * They are short loops, as suits -Os, and weak, so that a program's own take their place.
 *
 * SPDX-License-Identifier: MIT
 */
.macro routine name
  .section .text.\name, "ax", @progbits
  .balign 2
  .weak \name
  .type \name, @function
\name:
.endm

.macro end_routine name
  ret
  .size \name, . - \name
.endm

/* r13:r12 <<= r14. The count is a byte to clang, so its high half is not trusted. */
routine __mspabi_slll
  jmp 2f
1:
  rla r12
  rlc r13
2:
  dec.b r14
  jc 1b
end_routine __mspabi_slll

/* r13:r12 >>= r14, unsigned. */
routine __mspabi_srll
  jmp 2f
1:
  clrc
  rrc r13
  rrc r12
2:
  dec.b r14
  jc 1b
end_routine __mspabi_srll

/* r12 *= r13, without the multiplier, which is a peripheral and is not simulated. */
routine __mspabi_mpyi
  mov r12, r14
  clr r12
1:
  clrc
  rrc r13
  jnc 2f
  add r14, r12
2:
  rla r14
  tst r13
  jnz 1b
end_routine __mspabi_mpyi

/* r12 %= r13, unsigned, by long division. A remainder is never more than the bits read so far, so it fits. */
routine __mspabi_remu
  mov r12, r14
  clr r12
  mov #16, r15
1:
  rla r14
  rlc r12
  cmp r13, r12
  jlo 2f
  sub r13, r12
2:
  dec r15
  jnz 1b
end_routine __mspabi_remu
