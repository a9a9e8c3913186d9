/*
 * LEA-128, LEA-192 and LEA-256. Names and section numbers are those of "LEA: A 128-Bit Block Cipher for Fast
 * Encryption on Common Processors". Round keys are six little-endian words a round.
 *
 * Trace: round i + 1 takes the state X of round i and the round key RK to its own X.
 */
#include "core.h"

enum { ROUND_KEY_BYTES = 24 };

#define TRACE_STATE(round) \
  (TRACE(round, "X", 0, X0), TRACE(round, "X", 1, X1), TRACE(round, "X", 2, X2), TRACE(round, "X", 3, X3))

/* Section 2.3. */
TABLE(uint32_t, lea_delta) = {0xc3efe9db, 0x44626b02, 0x79e27c8a, 0x78df30ec,
                              0x715ea49e, 0xc785da0a, 0xe04ef22a, 0xe5c40957};
TABLE(uint8_t, lea_rotation) = {1, 3, 6, 11, 13, 17};

static void key_schedule(const uint8_t *key, uint8_t *round_keys, uint8_t words, uint8_t rounds) {
  const uint8_t updates = words == 4 ? 4 : 6;
  uint32_t T[8];
  for (uint8_t j = 0; j < words; j++) {
    T[j] = load32le(key + 4 * j);
    TRACE(0, "T", j, T[j]);
  }

  /* `t` runs round T, which makes it j for the two shorter keys and 6i + j mod 8 for the longest. */
  for (uint8_t i = 0, t = 0; i < rounds; i++, round_keys += ROUND_KEY_BYTES) {
    uint32_t delta = LOOKUP(lea_delta, i % words);
    delta = ROL32(delta, i);
    for (uint8_t j = 0; j < updates; j++) {
      const uint8_t rotation = LOOKUP(lea_rotation, j);
      const uint32_t sum = T[t] + delta;
      T[t] = ROL32(sum, rotation);
      TRACE(i + 1, "delta", j, delta);
      TRACE(i + 1, "sum", j, sum);
      TRACE(i + 1, "T", t, T[t]);
      store32le(round_keys + 4 * j, T[t]);
      delta = ROL32(delta, 1);
      if (++t == words) t = 0;
    }
    if (words == 4) {
      /* RK = (T[0], T[1], T[2], T[1], T[3], T[1]) */
      store32le(round_keys + 12, T[1]);
      store32le(round_keys + 16, T[3]);
      store32le(round_keys + 20, T[1]);
    }
    for (uint8_t j = 0; j < 6; j++) TRACE(i + 1, "RK", j, load32le(round_keys + 4 * j));
  }
}

/* x xor RK[j] */
static inline uint32_t keyed(uint32_t x, const uint8_t *RK, uint8_t j, uint8_t round) {
  (void)round;
  TRACE(round, "RK", j, load32le(RK + 4 * j));
  return x ^ load32le(RK + 4 * j);
}

/* Section 2.4: (left xor RK[2j]) + (right xor RK[2j + 1]). */
static inline uint32_t mix(uint32_t left, uint32_t right, const uint8_t *RK, uint8_t j, uint8_t round) {
  left = keyed(left, RK, 2 * j, round);
  right = keyed(right, RK, 2 * j + 1, round);
  TRACE(round, "xor", 2 * j, left);
  TRACE(round, "xor", 2 * j + 1, right);
  TRACE(round, "sum", j, (uint32_t)(left + right));
  return left + right;
}

/* Finds mix's `right` from its `left` and its result. */
static inline uint32_t unmix(uint32_t left, uint32_t sum, const uint8_t *RK, uint8_t j, uint8_t round) {
  left = keyed(left, RK, 2 * j, round);
  TRACE(round, "sum", j, sum);
  TRACE(round, "xor", 2 * j, left);
  TRACE(round, "xor", 2 * j + 1, (uint32_t)(sum - left));
  return keyed(sum - left, RK, 2 * j + 1, round);
}

static inline void store_block(uint8_t *block, uint32_t X0, uint32_t X1, uint32_t X2, uint32_t X3) {
  store32le(block, X0);
  store32le(block + 4, X1);
  store32le(block + 8, X2);
  store32le(block + 12, X3);
}

static void encrypt(uint8_t *block, const uint8_t *RK, uint8_t rounds) {
  uint32_t X0 = load32le(block), X1 = load32le(block + 4), X2 = load32le(block + 8), X3 = load32le(block + 12);
  TRACE_STATE(0);
  for (uint8_t round = 1; round <= rounds; round++, RK += ROUND_KEY_BYTES) {
    const uint32_t sum0 = mix(X0, X1, RK, 0, round);
    const uint32_t sum1 = mix(X1, X2, RK, 1, round);
    const uint32_t sum2 = mix(X2, X3, RK, 2, round);
    X3 = X0;
    X0 = ROL32(sum0, 9);
    X1 = ROR32(sum1, 5);
    X2 = ROR32(sum2, 3);
    TRACE_STATE(round);
  }
  store_block(block, X0, X1, X2, X3);
}

static void decrypt(uint8_t *block, const uint8_t *RK, uint8_t rounds) {
  uint32_t X0 = load32le(block), X1 = load32le(block + 4), X2 = load32le(block + 8), X3 = load32le(block + 12);
  TRACE_STATE(rounds);
  RK += rounds * ROUND_KEY_BYTES;
  for (uint8_t round = rounds; round > 0; round--) {
    const uint32_t sum0 = ROR32(X0, 9), sum1 = ROL32(X1, 5), sum2 = ROL32(X2, 3);
    RK -= ROUND_KEY_BYTES;
    X0 = X3;
    X1 = unmix(X0, sum0, RK, 0, round);
    X2 = unmix(X1, sum1, RK, 1, round);
    X3 = unmix(X2, sum2, RK, 2, round);
    TRACE_STATE(round - 1);
  }
  store_block(block, X0, X1, X2, X3);
}

void lea128_key_schedule(const uint8_t *key, uint8_t *round_keys) { key_schedule(key, round_keys, 4, 24); }
void lea128_encrypt(uint8_t *block, const uint8_t *keys) { encrypt(block, keys, 24); }
void lea128_decrypt(uint8_t *block, const uint8_t *keys) { decrypt(block, keys, 24); }

void lea192_key_schedule(const uint8_t *key, uint8_t *round_keys) { key_schedule(key, round_keys, 6, 28); }
void lea192_encrypt(uint8_t *block, const uint8_t *keys) { encrypt(block, keys, 28); }
void lea192_decrypt(uint8_t *block, const uint8_t *keys) { decrypt(block, keys, 28); }

void lea256_key_schedule(const uint8_t *key, uint8_t *round_keys) { key_schedule(key, round_keys, 8, 32); }
void lea256_encrypt(uint8_t *block, const uint8_t *keys) { encrypt(block, keys, 32); }
void lea256_decrypt(uint8_t *block, const uint8_t *keys) { decrypt(block, keys, 32); }
