/*
 * DES, after FIPS 46-3, and three variants. DESX takes the key k, k1, k2, and xors k1 into the plaintext and k2 into
 * the ciphertext. DESL ("New Lightweight DES Variants") has one S-box for all eight, and no IP. DESXL does both.
 *
 * Bits count from 1, the top bit of byte 0. Round keys are K1 to K16, each as eight bytes that hold one S-box's six
 * bits, and then k1 and k2 where the cipher has them.
 *
 * Trace: L and R are numbered by the rounds done, and everything else by the round key in use.
 */
#include "core.h"

enum { ROUNDS = 16, BOXES = 8, BOX_ENTRIES = 64, K1_OFFSET = ROUNDS * BOXES, K2_OFFSET = K1_OFFSET + 8 };

enum direction { ENCRYPT, DECRYPT };

/* A selection table lists the input bit that each output bit copies. */
TABLE(uint8_t, IP) = {
  58, 50, 42, 34, 26, 18, 10,  2, 60, 52, 44, 36, 28, 20, 12,  4,
  62, 54, 46, 38, 30, 22, 14,  6, 64, 56, 48, 40, 32, 24, 16,  8,
  57, 49, 41, 33, 25, 17,  9,  1, 59, 51, 43, 35, 27, 19, 11,  3,
  61, 53, 45, 37, 29, 21, 13,  5, 63, 55, 47, 39, 31, 23, 15,  7,
};

TABLE(uint8_t, IP_INVERSE) = {
  40,  8, 48, 16, 56, 24, 64, 32, 39,  7, 47, 15, 55, 23, 63, 31,
  38,  6, 46, 14, 54, 22, 62, 30, 37,  5, 45, 13, 53, 21, 61, 29,
  36,  4, 44, 12, 52, 20, 60, 28, 35,  3, 43, 11, 51, 19, 59, 27,
  34,  2, 42, 10, 50, 18, 58, 26, 33,  1, 41,  9, 49, 17, 57, 25,
};

TABLE(uint8_t, P) = {
  16,  7, 20, 21, 29, 12, 28, 17,  1, 15, 23, 26,  5, 18, 31, 10,
   2,  8, 24, 14, 32, 27,  3,  9, 19, 13, 30,  6, 22, 11,  4, 25,
};

TABLE(uint8_t, PC_1) = {
  57, 49, 41, 33, 25, 17,  9,  1, 58, 50, 42, 34, 26, 18,
  10,  2, 59, 51, 43, 35, 27, 19, 11,  3, 60, 52, 44, 36,
  63, 55, 47, 39, 31, 23, 15,  7, 62, 54, 46, 38, 30, 22,
  14,  6, 61, 53, 45, 37, 29, 21, 13,  5, 28, 20, 12,  4,
};

TABLE(uint8_t, PC_2) = {
  14, 17, 11, 24,  1,  5,  3, 28, 15,  6, 21, 10,
  23, 19, 12,  4, 26,  8, 16,  7, 27, 20, 13,  2,
  41, 52, 31, 37, 47, 55, 30, 40, 51, 45, 33, 48,
  44, 49, 39, 56, 34, 53, 46, 42, 50, 36, 29, 32,
};

TABLE(uint8_t, LEFT_SHIFTS) = {
   1,  1,  2,  2,  2,  2,  2,  2,  1,  2,  2,  2,  2,  2,  2,  1,
};

TABLE(uint8_t, S) = {
  /* S1 */
  14,  4, 13,  1,  2, 15, 11,  8,  3, 10,  6, 12,  5,  9,  0,  7,
   0, 15,  7,  4, 14,  2, 13,  1, 10,  6, 12, 11,  9,  5,  3,  8,
   4,  1, 14,  8, 13,  6,  2, 11, 15, 12,  9,  7,  3, 10,  5,  0,
  15, 12,  8,  2,  4,  9,  1,  7,  5, 11,  3, 14, 10,  0,  6, 13,
  /* S2 */
  15,  1,  8, 14,  6, 11,  3,  4,  9,  7,  2, 13, 12,  0,  5, 10,
   3, 13,  4,  7, 15,  2,  8, 14, 12,  0,  1, 10,  6,  9, 11,  5,
   0, 14,  7, 11, 10,  4, 13,  1,  5,  8, 12,  6,  9,  3,  2, 15,
  13,  8, 10,  1,  3, 15,  4,  2, 11,  6,  7, 12,  0,  5, 14,  9,
  /* S3 */
  10,  0,  9, 14,  6,  3, 15,  5,  1, 13, 12,  7, 11,  4,  2,  8,
  13,  7,  0,  9,  3,  4,  6, 10,  2,  8,  5, 14, 12, 11, 15,  1,
  13,  6,  4,  9,  8, 15,  3,  0, 11,  1,  2, 12,  5, 10, 14,  7,
   1, 10, 13,  0,  6,  9,  8,  7,  4, 15, 14,  3, 11,  5,  2, 12,
  /* S4 */
   7, 13, 14,  3,  0,  6,  9, 10,  1,  2,  8,  5, 11, 12,  4, 15,
  13,  8, 11,  5,  6, 15,  0,  3,  4,  7,  2, 12,  1, 10, 14,  9,
  10,  6,  9,  0, 12, 11,  7, 13, 15,  1,  3, 14,  5,  2,  8,  4,
   3, 15,  0,  6, 10,  1, 13,  8,  9,  4,  5, 11, 12,  7,  2, 14,
  /* S5 */
   2, 12,  4,  1,  7, 10, 11,  6,  8,  5,  3, 15, 13,  0, 14,  9,
  14, 11,  2, 12,  4,  7, 13,  1,  5,  0, 15, 10,  3,  9,  8,  6,
   4,  2,  1, 11, 10, 13,  7,  8, 15,  9, 12,  5,  6,  3,  0, 14,
  11,  8, 12,  7,  1, 14,  2, 13,  6, 15,  0,  9, 10,  4,  5,  3,
  /* S6 */
  12,  1, 10, 15,  9,  2,  6,  8,  0, 13,  3,  4, 14,  7,  5, 11,
  10, 15,  4,  2,  7, 12,  9,  5,  6,  1, 13, 14,  0, 11,  3,  8,
   9, 14, 15,  5,  2,  8, 12,  3,  7,  0,  4, 10,  1, 13, 11,  6,
   4,  3,  2, 12,  9,  5, 15, 10, 11, 14,  1,  7,  6,  0,  8, 13,
  /* S7 */
   4, 11,  2, 14, 15,  0,  8, 13,  3, 12,  9,  7,  5, 10,  6,  1,
  13,  0, 11,  7,  4,  9,  1, 10, 14,  3,  5, 12,  2, 15,  8,  6,
   1,  4, 11, 13, 12,  3,  7, 14, 10, 15,  6,  8,  0,  5,  9,  2,
   6, 11, 13,  8,  1,  4, 10,  7,  9,  5,  0, 15, 14,  2,  3, 12,
  /* S8 */
  13,  2,  8,  4,  6, 15, 11,  1, 10,  9,  3, 14,  5,  0, 12,  7,
   1, 15, 13,  8, 10,  3,  7,  4, 12,  5,  6, 11,  0, 14,  9,  2,
   7, 11,  4,  1,  9, 12, 14,  2,  0,  6, 10, 13, 15,  3,  5,  8,
   2,  1, 14,  7,  4, 10,  8, 13, 15, 12,  9,  0,  3,  5,  6, 11,
};

TABLE(uint8_t, S_DESL) = {
  14,  5,  7,  2, 11,  8,  1, 15,  0, 10,  9,  4,  6, 13, 12,  3,
   5,  0,  8, 15, 14,  3,  2, 12, 11,  7,  6,  9, 13,  4,  1, 10,
   4,  9,  2, 14,  8,  7, 13,  0, 10, 12, 15,  1,  5, 11,  3,  6,
   9,  6, 15,  5,  3,  8,  4, 11,  7,  1, 12,  2,  0, 14, 10, 13,
};

/* Bit n of a string is BIT_MASKS[n % 8] of its byte. Neither chip shifts by a variable count in one step. */
TABLE(uint8_t, BIT_MASKS) = {0x01, 0x80, 0x40, 0x20, 0x10, 0x08, 0x04, 0x02};

#define TRACE_HALVES(round, step, bytes) \
  (TRACE(round, step, 0, load32be(bytes)), TRACE(round, step, 1, load32be((bytes) + 4)))

/* Fills `count` bytes with `width` selected bits each. */
static void select_bits(uint8_t *output, const uint8_t *input, const uint8_t *table, uint8_t count, uint8_t width) {
  while (count--) {
    uint8_t byte = 0;
    for (uint8_t left = width; left > 0; left--, table++) {
      const uint8_t n = LOOKUP(table, 0);
      const uint8_t bit = input[(uint8_t)(n - 1) >> 3] & LOOKUP(BIT_MASKS, n & 7);
      /* Only zero has a clear top bit when negated. A comparison could compile to a branch on the secret. */
      byte = (uint8_t)(byte << 1 | (uint8_t)-bit >> 7);
    }
    *output++ = byte;
  }
}

static void copy_block(uint8_t *to, const uint8_t *from) {
  store32le(to, load32le(from));
  store32le(to + 4, load32le(from + 4));
}

#define LOW_28_BITS UINT32_C(0xfffffff)

static uint32_t rotate_half(uint32_t half, uint8_t count) {
  while (count--) half = (half << 1 & LOW_28_BITS) | (uint8_t)(half >> 24) >> 3;
  return half;
}

static void KS(const uint8_t *key, uint8_t *K) {
  uint8_t CD[7];
  select_bits(CD, key, PC_1, 7, 8);
  uint32_t C = load32be(CD) >> 4, D = load32be(CD + 3) & LOW_28_BITS;
  TRACE_HALVES(0, "k", key);
  TRACE(0, "CD", 0, C);
  TRACE(0, "CD", 1, D);
  for (uint8_t n = 1; n <= ROUNDS; n++, K += BOXES) {
    C = rotate_half(C, LOOKUP(LEFT_SHIFTS, n - 1));
    D = rotate_half(D, LOOKUP(LEFT_SHIFTS, n - 1));
    store32be(CD + 3, D);
    store32be(CD, C << 4 | CD[3]);
    select_bits(K, CD, PC_2, BOXES, 6);
    TRACE(n, "CD", 0, C);
    TRACE(n, "CD", 1, D);
    for (uint8_t j = 0; j < BOXES; j++) TRACE(n, "K", j, K[j]);
  }
}

static void KS_with_whitening(const uint8_t *key, uint8_t *keys) {
  KS(key, keys);
  copy_block(keys + K1_OFFSET, key + 8);
  copy_block(keys + K2_OFFSET, key + 16);
  TRACE_HALVES(0, "k1", key + 8);
  TRACE_HALVES(0, "k2", key + 16);
}

/* Takes group j of E through its S-box. The outer bits choose the row, and the middle four the column. */
static uint8_t substitute(uint8_t E, const uint8_t *K, const uint8_t *box, uint8_t n, uint8_t j) {
  const uint8_t B = E ^ K[j];
  const uint8_t entry = LOOKUP(box, (B & 0x20) | (B & 1) << 4 | (B >> 1 & 0xf));
  (void)n;
  TRACE(n, "E", j, E);
  TRACE(n, "K", j, K[j]);
  TRACE(n, "B", j, B);
  TRACE(n, "S", j, entry);
  return entry;
}

/* Each S-box lies `stride` entries after the last, so a stride of 0 uses one for all. */
static void f(uint8_t *output, const uint8_t *R, const uint8_t *keys, uint8_t n, const uint8_t *box, uint8_t stride) {
  const uint8_t *const K = keys + BOXES * (n - 1);
  uint8_t joined[4];
  for (uint8_t i = 0; i < 4; i++, box += 2 * stride) {
    /* A group of E is a nibble of R between its two neighbouring bits. */
    const uint8_t high = (uint8_t)((R[(i + 3) & 3] & 1) << 5 | R[i] >> 3);
    const uint8_t low = (uint8_t)((R[i] & 0x1f) << 1 | R[(i + 1) & 3] >> 7);
    joined[i] = (uint8_t)(substitute(high, K, box, n, 2 * i) << 4);
    joined[i] |= substitute(low, K, box + stride, n, 2 * i + 1);
  }
  select_bits(output, joined, P, 4, 8);
  TRACE(n, "f", 0, load32be(output));
}

/* Turns L0 R0 into the preoutput, R16 L16. */
static void rounds(uint8_t *block, const uint8_t *keys, enum direction direction, const uint8_t *box, uint8_t stride) {
  uint8_t *const L = block, *const R = block + 4;
  TRACE_HALVES(0, "LR", block);
  for (uint8_t done = 1; done <= ROUNDS; done++) {
    uint8_t mask[4];
    f(mask, R, keys, direction == ENCRYPT ? done : ROUNDS + 1 - done, box, stride);
    const uint32_t next = load32le(L) ^ load32le(mask);
    store32le(L, load32le(R));
    store32le(R, next);
    TRACE_HALVES(done, "LR", block);
  }
  const uint32_t last = load32le(L);
  store32le(L, load32le(R));
  store32le(R, last);
}

static void DES(uint8_t *block, const uint8_t *keys, enum direction direction) {
  uint8_t permuted[8];
  TRACE_HALVES(0, "input", block);
  select_bits(permuted, block, IP, 8, 8);
  rounds(permuted, keys, direction, S, BOX_ENTRIES);
  select_bits(block, permuted, IP_INVERSE, 8, 8);
  TRACE_HALVES(0, "output", block);
}

static void DESL(uint8_t *block, const uint8_t *keys, enum direction direction) {
  rounds(block, keys, direction, S_DESL, 0);
  TRACE_HALVES(0, "output", block);
}

static void whiten(uint8_t *block, const uint8_t *key) {
  for (uint8_t i = 0; i < 8; i++) block[i] ^= key[i];
}

static void whiten_input(uint8_t *block, const uint8_t *keys, enum direction direction) {
  TRACE_HALVES(0, "k1", keys + K1_OFFSET);
  TRACE_HALVES(0, "k2", keys + K2_OFFSET);
  TRACE_HALVES(0, "outer input", block);
  whiten(block, keys + (direction == ENCRYPT ? K1_OFFSET : K2_OFFSET));
}

static void whiten_output(uint8_t *block, const uint8_t *keys, enum direction direction) {
  whiten(block, keys + (direction == ENCRYPT ? K2_OFFSET : K1_OFFSET));
  TRACE_HALVES(0, "outer output", block);
}

static void DESX(uint8_t *block, const uint8_t *keys, enum direction direction) {
  whiten_input(block, keys, direction);
  DES(block, keys, direction);
  whiten_output(block, keys, direction);
}

static void DESXL(uint8_t *block, const uint8_t *keys, enum direction direction) {
  whiten_input(block, keys, direction);
  DESL(block, keys, direction);
  whiten_output(block, keys, direction);
}

void des_key_schedule(const uint8_t *key, uint8_t *keys) { KS(key, keys); }
void des_encrypt(uint8_t *block, const uint8_t *keys) { DES(block, keys, ENCRYPT); }
void des_decrypt(uint8_t *block, const uint8_t *keys) { DES(block, keys, DECRYPT); }

void desl_key_schedule(const uint8_t *key, uint8_t *keys) { KS(key, keys); }
void desl_encrypt(uint8_t *block, const uint8_t *keys) { DESL(block, keys, ENCRYPT); }
void desl_decrypt(uint8_t *block, const uint8_t *keys) { DESL(block, keys, DECRYPT); }

void desx_key_schedule(const uint8_t *key, uint8_t *keys) { KS_with_whitening(key, keys); }
void desx_encrypt(uint8_t *block, const uint8_t *keys) { DESX(block, keys, ENCRYPT); }
void desx_decrypt(uint8_t *block, const uint8_t *keys) { DESX(block, keys, DECRYPT); }

void desxl_key_schedule(const uint8_t *key, uint8_t *keys) { KS_with_whitening(key, keys); }
void desxl_encrypt(uint8_t *block, const uint8_t *keys) { DESXL(block, keys, ENCRYPT); }
void desxl_decrypt(uint8_t *block, const uint8_t *keys) { DESXL(block, keys, DECRYPT); }
