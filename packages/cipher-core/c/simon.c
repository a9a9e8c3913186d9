/*
 * SIMON with blocks of 64 and 128 bits. Names are those of "The SIMON and SPECK Families of Lightweight Block
 * Ciphers": words of n bits, m key words and T rounds. Words are little-endian, a block is y and then x, and the key
 * starts with k[0]. Round keys are one word a round.
 *
 * Trace: round i + 1 takes x and y of round i and the round key RK = k[i] to its own x and y.
 */
#include "core.h"

#define TRACE_STATE(round) (TRACE(round, "x", 0, x), TRACE(round, "y", 0, y))

/* The constant sequences, as the paper prints them. */
enum { Z_PERIOD = 62 };
TABLE(uint8_t, simon_z2) = {
    1, 0, 1, 0, 1, 1, 1, 1, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 1, 1, 0, 0,
    0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1, 0, 0, 1, 1};
TABLE(uint8_t, simon_z3) = {
    1, 1, 0, 1, 1, 0, 1, 1, 1, 0, 1, 0, 1, 1, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 1, 1, 1, 0, 0, 0, 0,
    0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 1, 0, 0, 1, 1, 0, 1, 0, 0, 0, 0, 1, 1, 1, 1};
TABLE(uint8_t, simon_z4) = {
    1, 1, 0, 1, 0, 0, 0, 1, 1, 1, 1, 0, 0, 1, 1, 0, 1, 0, 1, 1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0, 0,
    0, 0, 1, 0, 1, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 1, 1, 1, 0, 1, 1, 1, 1};

/* Each routine is a macro of n, so that 32-bit words do not pay for 64-bit arithmetic. */

#define ROUND_FUNCTION(n)                                                                           \
  static inline __attribute__((always_inline)) uint##n##_t f##n(uint##n##_t x, uint8_t round) {     \
    (void)round;                                                                                    \
    const uint##n##_t S1 = ROL##n(x, 1), S8 = ROL##n(x, 8), S2 = ROL##n(S1, 1);                     \
    TRACE(round, "rol", 1, S1);                                                                     \
    TRACE(round, "rol", 8, S8);                                                                     \
    TRACE(round, "rol", 2, S2);                                                                     \
    TRACE(round, "and", 0, S1 & S8);                                                                \
    TRACE(round, "f", 0, (S1 & S8) ^ S2);                                                           \
    return (S1 & S8) ^ S2;                                                                          \
  }

/* `k` points at k[i]. The paper's c, all ones but the low two bits, stands for the negation of k[i] and the xor with 3. */
#define KEY_SCHEDULE(n)                                                                             \
  static void key_schedule##n(const uint8_t *key, uint8_t *k, uint8_t m, uint8_t T,                 \
                              const uint8_t *z) {                                                   \
    for (uint8_t i = 0; i < m; i++) {                                                               \
      const uint##n##_t word = load##n##le(key + i * (n / 8));                                      \
      store##n##le(k + i * (n / 8), word);                                                          \
      TRACE(0, "k", i, word);                                                                       \
      TRACE(i + 1, "RK", 0, word);                                                                  \
    }                                                                                               \
    for (uint8_t i = 0; i < T - m; i++, k += n / 8) {                                               \
      const uint8_t bit = i < Z_PERIOD ? i : i - Z_PERIOD;                                          \
      const uint##n##_t c_xor_z = ~(uint##n##_t)3 ^ LOOKUP(z, bit);                                 \
      uint##n##_t t = load##n##le(k + (m - 1) * (n / 8));                                           \
      t = ROR##n(t, 3);                                                                             \
      TRACE(i + m + 1, "ror", 3, t);                                                                \
      if (m == 4) {                                                                                 \
        t ^= load##n##le(k + n / 8);                                                                \
        TRACE(i + m + 1, "t", 0, t);                                                                \
      }                                                                                             \
      const uint##n##_t word = load##n##le(k) ^ t ^ ROR##n(t, 1) ^ c_xor_z;                         \
      store##n##le(k + m * (n / 8), word);                                                          \
      TRACE(i + m + 1, "ror", 1, ROR##n(t, 1));                                                     \
      TRACE(i + m + 1, "constant", 0, c_xor_z);                                                     \
      TRACE(i + m + 1, "k", i % m, word);                                                           \
      TRACE(i + m + 1, "RK", 0, word);                                                              \
    }                                                                                               \
  }

#define ENCRYPT(n)                                                                                  \
  static void encrypt##n(uint8_t *block, const uint8_t *RK, uint8_t T) {                            \
    uint##n##_t y = load##n##le(block), x = load##n##le(block + n / 8);                             \
    TRACE_STATE(0);                                                                                 \
    for (uint8_t round = 1; round <= T; round++, RK += n / 8) {                                     \
      TRACE(round, "RK", 0, load##n##le(RK));                                                       \
      const uint##n##_t next = y ^ f##n(x, round) ^ load##n##le(RK);                                \
      y = x;                                                                                        \
      x = next;                                                                                     \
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
      const uint##n##_t earlier = x ^ f##n(y, round) ^ load##n##le(RK);                             \
      x = y;                                                                                        \
      y = earlier;                                                                                  \
      TRACE_STATE(round - 1);                                                                       \
    }                                                                                               \
    store##n##le(block, y);                                                                         \
    store##n##le(block + n / 8, x);                                                                 \
  }

ROUND_FUNCTION(32)
KEY_SCHEDULE(32)
ENCRYPT(32)
DECRYPT(32)

ROUND_FUNCTION(64)
KEY_SCHEDULE(64)
ENCRYPT(64)
DECRYPT(64)

void simon64_96_key_schedule(const uint8_t *key, uint8_t *RK) { key_schedule32(key, RK, 3, 42, simon_z2); }
void simon64_96_encrypt(uint8_t *block, const uint8_t *keys) { encrypt32(block, keys, 42); }
void simon64_96_decrypt(uint8_t *block, const uint8_t *keys) { decrypt32(block, keys, 42); }

void simon64_128_key_schedule(const uint8_t *key, uint8_t *RK) { key_schedule32(key, RK, 4, 44, simon_z3); }
void simon64_128_encrypt(uint8_t *block, const uint8_t *keys) { encrypt32(block, keys, 44); }
void simon64_128_decrypt(uint8_t *block, const uint8_t *keys) { decrypt32(block, keys, 44); }

void simon128_128_key_schedule(const uint8_t *key, uint8_t *RK) { key_schedule64(key, RK, 2, 68, simon_z2); }
void simon128_128_encrypt(uint8_t *block, const uint8_t *keys) { encrypt64(block, keys, 68); }
void simon128_128_decrypt(uint8_t *block, const uint8_t *keys) { decrypt64(block, keys, 68); }

void simon128_192_key_schedule(const uint8_t *key, uint8_t *RK) { key_schedule64(key, RK, 3, 69, simon_z3); }
void simon128_192_encrypt(uint8_t *block, const uint8_t *keys) { encrypt64(block, keys, 69); }
void simon128_192_decrypt(uint8_t *block, const uint8_t *keys) { decrypt64(block, keys, 69); }

void simon128_256_key_schedule(const uint8_t *key, uint8_t *RK) { key_schedule64(key, RK, 4, 72, simon_z4); }
void simon128_256_encrypt(uint8_t *block, const uint8_t *keys) { encrypt64(block, keys, 72); }
void simon128_256_decrypt(uint8_t *block, const uint8_t *keys) { decrypt64(block, keys, 72); }
