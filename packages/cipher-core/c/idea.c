/*
 * IDEA, after "On the Design and Security of Block Ciphers". Words are big-endian. The round keys are encryption's 52
 * subkeys Z, and then decryption's 52 subkeys D, so that one routine serves both directions.
 *
 * Trace: the X of round 0 is the input, and round 9 is the output transformation. Subkeys count from 0.
 */
#include "core.h"

enum { ROUNDS = 8, SUBKEYS = 6 * ROUNDS + 4 };

#define TRACE_WORDS(round, step, words) \
  for (uint8_t j = 0; j < sizeof(words) / sizeof *(words); j++) TRACE(round, step, j, (words)[j])

/*
 * The product modulo 2^16 + 1, in which the word 0 stands for 2^16. One less than each operand fits in 16 bits, and one
 * less than their product in 32, so 0 needs no branch. As 2^16 = -1, the high half is taken from the low one.
 */
static uint16_t multiply(uint16_t a, uint16_t b) {
  a--;
  b--;
  const uint32_t product = (uint32_t)a * b + a + b;
  const uint16_t low = (uint16_t)product, high = (uint16_t)(product >> 16);
  const uint16_t difference = low - high;
  const uint16_t borrow = (uint16_t)((~low & high) | (~(low ^ high) & difference)) >> 15;
  return difference + borrow + 1;
}

/* x^(2^16 - 1), by Fermat's little theorem, which unlike Euclid's algorithm takes the same steps for every x. */
static uint16_t inverse(uint16_t x) {
  for (uint8_t ones = 1; ones < 16; ones *= 2) {
    uint16_t shifted = x;
    for (uint8_t i = 0; i < ones; i++) shifted = multiply(shifted, shifted);
    x = multiply(shifted, x);
  }
  return x;
}

void idea_key_schedule(const uint8_t *key, uint8_t *round_keys) {
  uint8_t *const Z = round_keys, *const D = round_keys + 2 * SUBKEYS;

  /* Each eight subkeys are the eight before, rotated left by 25 bits: a word and 9 bits. */
  for (uint8_t n = 0; n < SUBKEYS; n++) {
    uint16_t subkey;
    if (n < 8) {
      subkey = word_at(key, n);
      TRACE(0, "K", n, subkey);
    } else {
      const uint8_t *const before = Z + 2 * ((n & ~7) - 8);
      subkey = (uint16_t)(word_at(before, (n + 1) & 7) << 9 | word_at(before, (n + 2) & 7) >> 7);
    }
    set_word_at(Z, n, subkey);
    TRACE(0, "Z", n, subkey);
  }

  /* Between the first and last rounds, the two added subkeys change places, as the words that they meet have. */
  for (uint8_t first = 0; first < SUBKEYS; first += 6) {
    const uint8_t undone = 6 * ROUNDS - first, crossed = first > 0 && undone > 0;
    set_word_at(D, first, inverse(word_at(Z, undone)));
    set_word_at(D, first + 1, -word_at(Z, undone + 1 + crossed));
    set_word_at(D, first + 2, -word_at(Z, undone + 2 - crossed));
    set_word_at(D, first + 3, inverse(word_at(Z, undone + 3)));
    if (undone == 0) break;
    set_word_at(D, first + 4, word_at(Z, undone - 2));
    set_word_at(D, first + 5, word_at(Z, undone - 1));
  }
  for (uint8_t n = 0; n < SUBKEYS; n++) TRACE(0, "D", n, word_at(D, n));
}

static void crypt_block(uint8_t *block, const uint8_t *Z) {
  uint16_t X[4];
  for (uint8_t j = 0; j < 4; j++) X[j] = word_at(block, j);
  TRACE_WORDS(0, "X", X);

  for (uint8_t round = 1; round <= ROUNDS; round++, Z += 12) {
    const uint16_t Y[4] = {multiply(X[0], word_at(Z, 0)), X[1] + word_at(Z, 1), X[2] + word_at(Z, 2),
                           multiply(X[3], word_at(Z, 3))};
    TRACE_WORDS(round, "Y", Y);

    /* The multiplication-addition (MA) structure. */
    const uint16_t p = multiply(Y[0] ^ Y[2], word_at(Z, 4));
    const uint16_t s = (Y[1] ^ Y[3]) + p;
    const uint16_t q = multiply(s, word_at(Z, 5));
    const uint16_t t = p + q;
    TRACE(round, "xor", 0, Y[0] ^ Y[2]);
    TRACE(round, "xor", 1, Y[1] ^ Y[3]);
    TRACE(round, "p", 0, p);
    TRACE(round, "s", 0, s);
    TRACE(round, "q", 0, q);
    TRACE(round, "t", 0, t);

    X[0] = Y[0] ^ q;
    X[1] = Y[2] ^ q;
    X[2] = Y[1] ^ t;
    X[3] = Y[3] ^ t;
    TRACE_WORDS(round, "X", X);
  }

  /* The output transformation undoes the last round's exchange of the middle words. */
  set_word_at(block, 0, multiply(X[0], word_at(Z, 0)));
  set_word_at(block, 1, X[2] + word_at(Z, 1));
  set_word_at(block, 2, X[1] + word_at(Z, 2));
  set_word_at(block, 3, multiply(X[3], word_at(Z, 3)));
  for (uint8_t j = 0; j < 4; j++) TRACE(ROUNDS + 1, "X", j, word_at(block, j));
}

void idea_encrypt(uint8_t *block, const uint8_t *keys) {
  for (uint8_t n = 0; n < SUBKEYS; n++) TRACE(0, "Z", n, word_at(keys, n));
  crypt_block(block, keys);
}

void idea_decrypt(uint8_t *block, const uint8_t *keys) {
  const uint8_t *const D = keys + 2 * SUBKEYS;
  for (uint8_t n = 0; n < SUBKEYS; n++) TRACE(0, "D", n, word_at(D, n));
  crypt_block(block, D);
}
