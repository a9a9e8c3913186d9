/*
 * SEA(96, 8), after "SEA: A Scalable Encryption Algorithm for Small Embedded Applications". Bytes 0 to 5 of a block or
 * key are the words of its right half, and bytes 6 to 11 those of its left. Round keys are K[1] to K[93].
 *
 * No published vector is known. The byte order, the 93 rounds and reading K[47] after the exchange are choices, so this
 * may differ from the designers' code.
 *
 * Trace: a half is one little-endian number. Decryption numbers its rounds upward too, since K[i] = K[94 - i].
 */
#include "core.h"

enum { ROUNDS = 93, WORDS = 6, MIDDLE = ROUNDS / 2 };

#define TRACE_HALF(round, step, x) \
  TRACE(round, step, 0, load32le(x) | (uint64_t)((x)[4] | (x)[5] << 8) << 32)

/* The 3-bit box 0, 5, 6, 7, 4, 3, 1, 2, on eight bit positions at once. */
static void substitute(uint8_t *x) {
  for (uint8_t i = 0; i < WORDS; i += 3, x += 3) {
    x[0] ^= x[1] & x[2];
    x[1] ^= x[0] & x[2];
    x[2] ^= x[0] | x[1];
  }
}

static void rotate_bits(uint8_t *x) {
  for (uint8_t i = 0; i < WORDS; i += 3, x += 3) {
    x[0] = (uint8_t)(x[0] >> 1 | x[0] << 7);
    x[2] = (uint8_t)(x[2] << 1 | x[2] >> 7);
  }
}

static void rotate_words_up(uint8_t *x) {
  const uint8_t last = x[WORDS - 1];
  for (uint8_t i = WORDS - 1; i > 0; i--) x[i] = x[i - 1];
  x[0] = last;
}

static void rotate_words_down(uint8_t *x) {
  const uint8_t first = x[0];
  for (uint8_t i = 0; i < WORDS - 1; i++) x[i] = x[i + 1];
  x[WORDS - 1] = first;
}

static void xor_into(uint8_t *x, const uint8_t *y) {
  for (uint8_t i = 0; i < WORDS; i++) x[i] ^= y[i];
}

static void copy(uint8_t *to, const uint8_t *from) {
  for (uint8_t i = 0; i < WORDS; i++) to[i] = from[i];
}

static void exchange(uint8_t *x, uint8_t *y) {
  for (uint8_t i = 0; i < WORDS; i++) {
    const uint8_t word = x[i];
    x[i] = y[i];
    y[i] = word;
  }
}

/* g = B(S(x + y)), where no carry passes between words. */
static void G(uint8_t *g, const uint8_t *x, const uint8_t *y, uint8_t round) {
  (void)round;
  for (uint8_t i = 0; i < WORDS; i++) g[i] = x[i] + y[i];
  TRACE_HALF(round, "sum", g);
  substitute(g);
  TRACE_HALF(round, "S", g);
  rotate_bits(g);
  TRACE_HALF(round, "B", g);
}

void sea96_8_key_schedule(const uint8_t *key, uint8_t *K) {
  uint8_t KR[WORDS], KL[WORDS], g[WORDS], C[WORDS];
  copy(KR, key);
  copy(KL, key + WORDS);
  TRACE_HALF(0, "KL", KL);
  TRACE_HALF(0, "KR", KR);
  copy(K, KR);
  TRACE_HALF(1, "K", K);
  for (uint8_t i = 1; i < ROUNDS; i++) {
    const uint8_t constant = i <= MIDDLE ? i : ROUNDS - i;
    for (uint8_t j = 0; j < WORDS; j++) C[j] = j == 0 ? constant : 0;
    TRACE_HALF(i, "C", C);
    G(g, KR, C, i);
    rotate_words_up(g);
    TRACE_HALF(i, "W", g);
    xor_into(KL, g);
    /* The exchange in the middle cancels the step's own, and the schedule then retraces its steps. */
    if (i != MIDDLE) exchange(KL, KR);
    TRACE_HALF(i, "KL", KL);
    TRACE_HALF(i, "KR", KR);
    K += WORDS;
    copy(K, i <= MIDDLE ? KR : KL);
    TRACE_HALF(i + 1, "K", K);
  }
}

static void run_rounds(uint8_t *block, const uint8_t *K, uint8_t decrypting) {
  uint8_t *const R = block, *const L = block + WORDS, g[WORDS];
  TRACE_HALF(0, "L", L);
  TRACE_HALF(0, "R", R);
  for (uint8_t i = 1; i <= ROUNDS; i++, K += WORDS) {
    TRACE_HALF(i, "K", K);
    G(g, R, K, i);
    if (decrypting) {
      xor_into(L, g);
      TRACE_HALF(i, "mix", L);
      rotate_words_down(L);
    } else {
      rotate_words_up(L);
      TRACE_HALF(i, "W", L);
      xor_into(L, g);
    }
    /* The exchange after the last round cancels that round's own. */
    if (i < ROUNDS) exchange(L, R);
    TRACE_HALF(i, "L", L);
    TRACE_HALF(i, "R", R);
  }
}

void sea96_8_encrypt(uint8_t *block, const uint8_t *keys) { run_rounds(block, keys, 0); }

void sea96_8_decrypt(uint8_t *block, const uint8_t *keys) { run_rounds(block, keys, 1); }
