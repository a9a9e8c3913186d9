/*
 * SPECK with blocks of 64 and 128 bits. Names are those of "The SIMON and SPECK Families of Lightweight Block
 * Ciphers": words of n bits, m key words and T rounds. Words are little-endian, a block is y and then x, and the key
 * starts with k[0]. Round keys are one word a round.
 *
 * Trace: round i + 1 takes x and y of round i and the round key RK = k[i] to its own x and y.
 */
#include "core.h"

#define TRACE_STATE(round) (TRACE(round, "x", 0, x), TRACE(round, "y", 0, y))

#define ADD32(a, b) ((a) + (b))
#define SUBTRACT32(a, b) ((a) - (b))

#ifdef __MSP430__
/* clang finds the carry between the halves of a 64-bit sum with a branch, whose timing would leak the data. */
static inline uint64_t add_without_branch(uint64_t a, uint64_t b) {
  const uint32_t a0 = a, b0 = b, low = a0 + b0;
  const uint16_t carries = ((a0 & b0) | ((a0 | b0) & ~low)) >> 16;
  const uint32_t high = (uint32_t)(a >> 32) + (uint32_t)(b >> 32) + (carries >> 15);
  return (uint64_t)high << 32 | low;
}
#define ADD64(a, b) add_without_branch(a, b)
#define SUBTRACT64(a, b) (~add_without_branch(~(a), b))
#else
#define ADD64 ADD32
#define SUBTRACT64 SUBTRACT32
#endif

/* Each routine is a macro of n, so that 32-bit words do not pay for 64-bit arithmetic. */

/* The round function with i for its key. l holds only the m - 1 words that are still to be used. */
#define KEY_SCHEDULE(n)                                                                             \
  static void key_schedule##n(const uint8_t *key, uint8_t *RK, uint8_t m, uint8_t T) {              \
    uint##n##_t k = load##n##le(key), l[3];                                                         \
    TRACE(0, "k", 0, k);                                                                            \
    for (uint8_t j = 0; j < m - 1; j++) {                                                           \
      l[j] = load##n##le(key + (j + 1) * (n / 8));                                                  \
      TRACE(0, "l", j, l[j]);                                                                       \
    }                                                                                               \
    store##n##le(RK, k);                                                                            \
    TRACE(1, "RK", 0, k);                                                                           \
    for (uint8_t i = 0, j = 0; i < T - 1; i++) {                                                    \
      TRACE(i + 2, "i", 0, i);                                                                      \
      TRACE(i + 2, "ror", 0, ROR##n(l[j], 8));                                                      \
      TRACE(i + 2, "sum", 0, ROR##n(l[j], 8) + k);                                                  \
      TRACE(i + 2, "rol", 0, ROL##n(k, 3));                                                         \
      l[j] = ADD##n(ROR##n(l[j], 8), k) ^ i;                                                        \
      k = ROL##n(k, 3) ^ l[j];                                                                      \
      store##n##le(RK += n / 8, k);                                                                 \
      TRACE(i + 2, "l", j, l[j]);                                                                   \
      TRACE(i + 2, "k", 0, k);                                                                      \
      TRACE(i + 2, "RK", 0, k);                                                                     \
      if (++j == m - 1) j = 0;                                                                      \
    }                                                                                               \
  }

#define ENCRYPT(n)                                                                                  \
  static void encrypt##n(uint8_t *block, const uint8_t *RK, uint8_t T) {                            \
    uint##n##_t y = load##n##le(block), x = load##n##le(block + n / 8);                             \
    TRACE_STATE(0);                                                                                 \
    for (uint8_t round = 1; round <= T; round++, RK += n / 8) {                                     \
      TRACE(round, "RK", 0, load##n##le(RK));                                                       \
      TRACE(round, "ror", 0, ROR##n(x, 8));                                                         \
      TRACE(round, "sum", 0, ROR##n(x, 8) + y);                                                     \
      TRACE(round, "rol", 0, ROL##n(y, 3));                                                         \
      x = ADD##n(ROR##n(x, 8), y) ^ load##n##le(RK);                                                \
      y = ROL##n(y, 3) ^ x;                                                                         \
      TRACE_STATE(round);                                                                           \
    }                                                                                               \
    store##n##le(block, y);                                                                         \
    store##n##le(block + n / 8, x);                                                                 \
  }

#define DECRYPT(n)                                                                                  \
  static void decrypt##n(uint8_t *block, const uint8_t *RK, uint8_t T) {                            \
    uint##n##_t y = load##n##le(block), x = load##n##le(block + n / 8);                             \
    TRACE_STATE(T);                                                                                 \
    RK += T * (n / 8);                                                                              \
    for (uint8_t round = T; round > 0; round--) {                                                   \
      RK -= n / 8;                                                                                  \
      TRACE(round, "RK", 0, load##n##le(RK));                                                       \
      y ^= x;                                                                                       \
      x ^= load##n##le(RK);                                                                         \
      TRACE(round, "rol", 0, y);                                                                    \
      TRACE(round, "sum", 0, x);                                                                    \
      y = ROR##n(y, 3);                                                                             \
      x = SUBTRACT##n(x, y);                                                                        \
      TRACE(round, "ror", 0, x);                                                                    \
      x = ROL##n(x, 8);                                                                             \
      TRACE_STATE(round - 1);                                                                       \
    }                                                                                               \
    store##n##le(block, y);                                                                         \
    store##n##le(block + n / 8, x);                                                                 \
  }

KEY_SCHEDULE(32)
ENCRYPT(32)
DECRYPT(32)

KEY_SCHEDULE(64)
ENCRYPT(64)
DECRYPT(64)

void speck64_96_key_schedule(const uint8_t *key, uint8_t *RK) { key_schedule32(key, RK, 3, 26); }
void speck64_96_encrypt(uint8_t *block, const uint8_t *keys) { encrypt32(block, keys, 26); }
void speck64_96_decrypt(uint8_t *block, const uint8_t *keys) { decrypt32(block, keys, 26); }

void speck64_128_key_schedule(const uint8_t *key, uint8_t *RK) { key_schedule32(key, RK, 4, 27); }
void speck64_128_encrypt(uint8_t *block, const uint8_t *keys) { encrypt32(block, keys, 27); }
void speck64_128_decrypt(uint8_t *block, const uint8_t *keys) { decrypt32(block, keys, 27); }

void speck128_128_key_schedule(const uint8_t *key, uint8_t *RK) { key_schedule64(key, RK, 2, 32); }
void speck128_128_encrypt(uint8_t *block, const uint8_t *keys) { encrypt64(block, keys, 32); }
void speck128_128_decrypt(uint8_t *block, const uint8_t *keys) { decrypt64(block, keys, 32); }

void speck128_192_key_schedule(const uint8_t *key, uint8_t *RK) { key_schedule64(key, RK, 3, 33); }
void speck128_192_encrypt(uint8_t *block, const uint8_t *keys) { encrypt64(block, keys, 33); }
void speck128_192_decrypt(uint8_t *block, const uint8_t *keys) { decrypt64(block, keys, 33); }

void speck128_256_key_schedule(const uint8_t *key, uint8_t *RK) { key_schedule64(key, RK, 4, 34); }
void speck128_256_encrypt(uint8_t *block, const uint8_t *keys) { encrypt64(block, keys, 34); }
void speck128_256_decrypt(uint8_t *block, const uint8_t *keys) { decrypt64(block, keys, 34); }
