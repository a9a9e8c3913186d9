/*
 * Addition of 32-bit words under Boolean masks, with no conversion to arithmetic ones: the carries are worked out on
 * the shares. The method is known under the title "Addition with Blinded Operands". Here it runs a byte at a time, and
 * the carry between bytes stays masked, in the flag too.
 *
 * A word x is held as a share x' and a mask, with x = x' ^ mask. With p = x ^ y, a byte's carries u solve
 *
 *     u = 2 (x ^ (p & (x ^ c)) ^ (p & u))          c is the carry from the byte below, in bit 0
 *
 * and each pass through that formula settles one more bit. CARRIES holds u ^ 2 gamma, for a random byte gamma. OMEGA
 * holds gamma and every term that does not change between passes, and products of shares are only ever added to it.
 *
 * Bit 7 of gamma masks the carry out. Odd and even bytes have a gamma each, since a byte whose carry in was masked by
 * its own gamma would give sums that are not uniform.
 *
 * The operands' masks must be independent of each other and of both gammas.
 */

#define OMEGA r20
#define CARRIES r21
#define PRODUCT r22
#define FACTOR r23
#define TEMP r24
#define CARRY r25
#define ZERO CARRY      /* between additions */

#include "fast.inc"

/* Each word's mask lies in the four registers after its share. */
.set SUM, 0
.set SUM_MASK, 4
.set OTHER, 8
.set OTHER_MASK, 12

/* Two registers each, for even and odd bytes. A shifted gamma is twice that gamma, over bit 7 of the other one. */
.set GAMMA, 16
.set SHIFTED_GAMMA, 18

/* Takes two random bytes from Z. */
.macro load_gammas
    ld      GAMMA, Z+
    ld      GAMMA + 1, Z+
    movw    SHIFTED_GAMMA, GAMMA
    lsl     SHIFTED_GAMMA
    rol     SHIFTED_GAMMA + 1
    clr     ZERO
    adc     SHIFTED_GAMMA, ZERO
.endm

/* OMEGA ^= factor & p, one share of p at a time. Spoils `factor` and `spare`. */
.macro add_products factor, spare, first, second
    mov     \spare, \factor
    and     \spare, \first
    eor     OMEGA, \spare
    and     \factor, \second
    eor     OMEGA, \factor
.endm

.macro settle_carry share, mask
    mov     PRODUCT, CARRIES
    and     PRODUCT, \share
    eor     PRODUCT, OMEGA
    and     CARRIES, \mask
    eor     CARRIES, PRODUCT
    lsl     CARRIES
.endm

/* x is a byte of OTHER plus its key, and y a byte of SUM. */
.macro add_masked_byte i
    ld      TEMP, X+
    eor     TEMP, OTHER + \i
    mov     OMEGA, GAMMA + (\i & 1)
    eor     OMEGA, TEMP
    eor     OMEGA, OTHER_MASK + \i
    eor     SUM + \i, TEMP                      /* the shares of p */
    eor     SUM_MASK + \i, OTHER_MASK + \i

    eor     TEMP, CARRY                         /* the shares of x ^ c ^ 2 gamma */
    mov     FACTOR, OTHER_MASK + \i
    eor     FACTOR, SHIFTED_GAMMA + (\i & 1)
    /* A spare each: if one product replaced the other in a register, the bits that flip would tell of x ^ c. */
    add_products TEMP, PRODUCT, SUM+\i, SUM_MASK+\i
    add_products FACTOR, CARRIES, SUM_MASK+\i, SUM+\i

    mov     CARRIES, OMEGA                      /* its bit 0 is settled already, which saves a pass */
    lsl     CARRIES
  .rept 7 - (\i / 3)                            /* nothing takes the top byte's carry */
    settle_carry SUM+\i, SUM_MASK+\i
  .endr

    eor     SUM + \i, CARRIES
    eor     SUM + \i, CARRY
    eor     SUM_MASK + \i, SHIFTED_GAMMA + (\i & 1)
    clr     CARRY
  .if \i < 3
    rol     CARRY
  .endif
.endm

/* SUM += OTHER ^ the key word at X. Keeps OTHER. */
subroutine lea_masked_add
    mov     CARRY, SHIFTED_GAMMA                /* no carry, masked */
    andi    CARRY, 1
  .irp i, 0, 1, 2, 3
    add_masked_byte \i
  .endr
end_function lea_masked_add
