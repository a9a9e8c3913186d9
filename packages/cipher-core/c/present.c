/*
 * PRESENT-80, after "PRESENT: An Ultra-Lightweight Block Cipher". Bytes are big-endian, as the paper prints them. The
 * state is four 16-bit words X and the key register five words k, the most significant first. Round keys are K1 to K32,
 * eight bytes each in the block's order.
 *
 * Trace: round i takes the X of round i - 1 and the round key K of round i to its own X. The ciphertext is C.
 */
#include "core.h"

enum { ROUNDS = 31, WORDS = 4, KEY_WORDS = 5, BLOCK_BYTES = 8 };

#define TRACE_WORDS(round, step, words, count) \
  for (uint8_t w = 0; w < (count); w++) TRACE(round, step, w, (words)[w])

TABLE(uint8_t, present_S) = {0xc, 0x5, 0x6, 0xb, 0x9, 0x0, 0xa, 0xd, 0x3, 0xe, 0xf, 0x8, 0x4, 0x7, 0x1, 0x2};
TABLE(uint8_t, present_inverse_S) = {0x5, 0xe, 0xf, 0x8, 0xc, 0x1, 0x2, 0xd, 0xb, 0x4, 0x6, 0x3, 0x0, 0x7, 0x9, 0xa};

#define INLINE static inline __attribute__((always_inline))

INLINE uint16_t load_word(const uint8_t *bytes) { return (uint16_t)((uint16_t)bytes[0] << 8 | bytes[1]); }

static void load_words(uint16_t *words, const uint8_t *bytes, uint8_t count) {
  for (; count > 0; count--, bytes += 2) *words++ = load_word(bytes);
}

static void store_words(uint8_t *bytes, const uint16_t *words) {
  for (uint8_t w = 0; w < WORDS; w++) {
    *bytes++ = (uint8_t)(words[w] >> 8);
    *bytes++ = (uint8_t)words[w];
  }
}

void present80_key_schedule(const uint8_t *key, uint8_t *K) {
  uint16_t k[KEY_WORDS];
  load_words(k, key, KEY_WORDS);
  for (uint8_t i = 1;; i++, K += BLOCK_BYTES) {
    store_words(K, k);
    TRACE_WORDS(i, "K", k, KEY_WORDS);
    if (i > ROUNDS) return;

    /* Left by 61 is right by one word and three bits. */
    const uint16_t k3 = k[3], k4 = k[4];
    k[4] = (uint16_t)(k[2] << 13 | k3 >> 3);
    k[3] = (uint16_t)(k[1] << 13 | k[2] >> 3);
    k[2] = (uint16_t)(k[0] << 13 | k[1] >> 3);
    k[1] = (uint16_t)(k4 << 13 | k[0] >> 3);
    k[0] = (uint16_t)(k3 << 13 | k4 >> 3);
    TRACE_WORDS(i + 1, "rotated", k, KEY_WORDS);

    k[0] = (uint16_t)((uint16_t)LOOKUP(present_S, k[0] >> 12) << 12 | (k[0] & 0x0fff));

    /* The round counter goes into bits 19 to 15, which lie in two words. */
    const uint16_t counter[] = {i >> 1, (uint16_t)((uint16_t)i << 15)};
    TRACE_WORDS(i + 1, "counter", counter, 2);
    k[3] ^= counter[0];
    k[4] ^= counter[1];
  }
}

static void addRoundKey(uint16_t *X, const uint8_t *K, uint8_t round) {
  (void)round;
  for (uint8_t w = 0; w < WORDS; w++, K += 2) {
    TRACE(round, "K", w, load_word(K));
    X[w] ^= load_word(K);
  }
}

/* Nibbles are substituted alike wherever they lie, so the order of a word's bytes does not matter. */
static void sBoxLayer(uint16_t *X, const uint8_t *S) {
  uint8_t *const bytes = (uint8_t *)X;
  for (uint8_t i = 0; i < BLOCK_BYTES; i++) {
    const uint8_t high = bytes[i] >> 4, low = bytes[i] & 15;
    bytes[i] = (uint8_t)((uint8_t)(LOOKUP(S, high) << 4) | LOOKUP(S, low));
  }
}

/* Exchanges the bits of `high` that are in `mask` with those of `low` that lie `distance` places above them. */
INLINE void exchange(uint16_t *high, uint16_t *low, uint8_t distance, uint16_t mask) {
  const uint16_t difference = (*high ^ *low >> distance) & mask;
  *high ^= difference;
  *low ^= (uint16_t)(difference << distance);
}

/* Sees the words as the rows of a 4 x 4 matrix of nibbles. */
static void transpose_nibbles(uint16_t *X) {
  exchange(&X[0], &X[2], 8, 0x00ff);
  exchange(&X[1], &X[3], 8, 0x00ff);
  exchange(&X[0], &X[1], 4, 0x0f0f);
  exchange(&X[2], &X[3], 4, 0x0f0f);
}

/* Sees each column of nibbles as a 4 x 4 matrix of bits. */
static void transpose_bits(uint16_t *X) {
  exchange(&X[0], &X[2], 2, 0x3333);
  exchange(&X[1], &X[3], 2, 0x3333);
  exchange(&X[0], &X[1], 1, 0x5555);
  exchange(&X[2], &X[3], 1, 0x5555);
}

/* Bit b of nibble n moves to place 16b + n. Two transpositions do that without a loop over the 64 bits. */
static void pLayer(uint16_t *X) {
  transpose_nibbles(X);
  transpose_bits(X);
}

static void inverse_pLayer(uint16_t *X) {
  transpose_bits(X);
  transpose_nibbles(X);
}

void present80_encrypt(uint8_t *block, const uint8_t *K) {
  uint16_t X[WORDS];
  load_words(X, block, WORDS);
  TRACE_WORDS(0, "X", X, WORDS);
  for (uint8_t i = 1; i <= ROUNDS; i++, K += BLOCK_BYTES) {
    addRoundKey(X, K, i);
    TRACE_WORDS(i, "A", X, WORDS);
    sBoxLayer(X, present_S);
    TRACE_WORDS(i, "S", X, WORDS);
    pLayer(X);
    TRACE_WORDS(i, "X", X, WORDS);
  }
  addRoundKey(X, K, ROUNDS + 1);
  TRACE_WORDS(0, "C", X, WORDS);
  store_words(block, X);
}

void present80_decrypt(uint8_t *block, const uint8_t *K) {
  uint16_t X[WORDS];
  load_words(X, block, WORDS);
  TRACE_WORDS(0, "C", X, WORDS);
  K += ROUNDS * BLOCK_BYTES;
  addRoundKey(X, K, ROUNDS + 1);
  TRACE_WORDS(ROUNDS, "X", X, WORDS);
  for (uint8_t i = ROUNDS; i > 0; i--) {
    inverse_pLayer(X);
    TRACE_WORDS(i, "S", X, WORDS);
    sBoxLayer(X, present_inverse_S);
    TRACE_WORDS(i, "A", X, WORDS);
    K -= BLOCK_BYTES;
    addRoundKey(X, K, i);
    TRACE_WORDS(i - 1, "X", X, WORDS);
  }
  store_words(block, X);
}
