/*
 * mCrypton, after "mCrypton - A Lightweight Block Cipher for Security of Low-Cost RFID Tags and Sensors". The state is
 * a 4x4 array of nibbles. Each row is a big-endian 16-bit word with column 0 on top, and so is each word of the key.
 * Round keys are K[0] to K[12], laid out like blocks.
 *
 * No published vector is known, and public implementations disagree. This follows the majority of three, which puts
 * all four nibbles of U[0] through S0 in the key schedule, so it may differ from the designers' code.
 *
 * Trace: a value is a row. The output transformation is round 13.
 */
#include "core.h"

enum { ROUNDS = 12, OUTPUT = ROUNDS + 1, BLOCK_BYTES = 8, MOST_KEY_WORDS = 8 };

#define ROL16(x, n) ((uint16_t)((x) << (n) | (x) >> (16 - (n))))

#define TRACE_WORDS(round, step, words, count) \
  for (uint8_t w = 0; w < (count); w++) TRACE(round, step, w, (words)[w])

/* S0 to S3. S2 undoes S0, and S3 undoes S1. */
TABLE(uint8_t, S) = {
    4,  15, 3,  8,  13, 10, 12, 0,  11, 5,  7, 14, 2, 6, 1,  9,
    1,  12, 7,  10, 6,  13, 5,  3,  15, 11, 2, 0,  8, 4, 9,  14,
    7,  14, 12, 2,  0,  9,  13, 10, 3,  15, 5, 8,  6, 4, 11, 1,
    11, 0,  10, 7,  13, 6,  4,  2,  12, 14, 3, 9,  1, 5, 15, 8,
};

/* Nibble j of M[n] is the mask m((n + j) mod 4), where m0 to m3 are e, d, b and 7. */
TABLE(uint16_t, M) = {0xedb7, 0xdb7e, 0xb7ed, 0x7edb};

static uint16_t load16be(const uint8_t *bytes) { return (uint16_t)((uint16_t)bytes[0] << 8 | bytes[1]); }

static void load_words(uint16_t *words, const uint8_t *bytes, uint8_t count) {
  for (uint8_t i = 0; i < count; i++) words[i] = load16be(bytes + 2 * i);
}

static void store_rows(uint8_t *bytes, const uint16_t *A) {
  for (uint8_t i = 0; i < 4; i++) {
    *bytes++ = (uint8_t)(A[i] >> 8);
    *bytes++ = (uint8_t)A[i];
  }
}

/* Puts nibble j through the box numbered `box + j * stride`, modulo 4. */
static uint16_t substitute(uint16_t word, uint8_t box, uint8_t stride) {
  for (uint8_t j = 0; j < 4; j++, box += stride) {
    const uint8_t entry = (uint8_t)((box & 3) << 4 | word >> 12);
    word = (uint16_t)(word << 4 | LOOKUP(S, entry));
  }
  return word;
}

/* Nonlinear substitution. `first` is 0, or 2 for the inverse. */
static void gamma_step(uint16_t *A, uint8_t first) {
  for (uint8_t i = 0; i < 4; i++) A[i] = substitute(A[i], first + i, 1);
}

/* Column-wise bit permutation, which is its own inverse. */
static void pi_step(uint16_t *A) {
  const uint16_t old[4] = {A[0], A[1], A[2], A[3]};
  for (uint8_t i = 0; i < 4; i++) {
    uint16_t row = 0;
    for (uint8_t k = 0; k < 4; k++) row ^= old[k] & LOOKUP(M, (i + k) & 3);
    A[i] = row;
  }
}

/* Column-to-row transposition. */
static void tau_step(uint16_t *A) {
  uint16_t old[4] = {A[0], A[1], A[2], A[3]};
  for (uint8_t i = 0; i < 4; i++) {
    uint16_t row = 0;
    for (uint8_t k = 0; k < 4; k++) {
      row = (uint16_t)(row << 4 | old[k] >> 12);
      old[k] = (uint16_t)(old[k] << 4);
    }
    A[i] = row;
  }
}

/* Key addition. */
static void sigma_step(uint16_t *A, const uint8_t *keys, uint8_t round) {
  for (uint8_t i = 0; i < 4; i++) {
    const uint16_t K = load16be(keys + BLOCK_BYTES * round + 2 * i);
    TRACE(round, "K", i, K);
    A[i] ^= K;
  }
  TRACE_WORDS(round, "sigma", A, 4);
}

/* The output transformation, which is its own inverse. */
static void phi_step(uint16_t *A) {
  tau_step(A);
  TRACE_WORDS(OUTPUT, "tau", A, 4);
  pi_step(A);
  TRACE_WORDS(OUTPUT, "pi", A, 4);
  tau_step(A);
  TRACE_WORDS(OUTPUT, "phi", A, 4);
}

static void encrypt(uint8_t *block, const uint8_t *keys) {
  uint16_t A[4];
  load_words(A, block, 4);
  TRACE_WORDS(0, "input", A, 4);
  sigma_step(A, keys, 0);
  for (uint8_t round = 1; round <= ROUNDS; round++) {
    gamma_step(A, 0);
    TRACE_WORDS(round, "gamma", A, 4);
    pi_step(A);
    TRACE_WORDS(round, "pi", A, 4);
    tau_step(A);
    TRACE_WORDS(round, "tau", A, 4);
    sigma_step(A, keys, round);
  }
  phi_step(A);
  store_rows(block, A);
}

static void decrypt(uint8_t *block, const uint8_t *keys) {
  uint16_t A[4];
  load_words(A, block, 4);
  TRACE_WORDS(0, "input", A, 4);
  phi_step(A);
  for (uint8_t round = ROUNDS; round > 0; round--) {
    sigma_step(A, keys, round);
    tau_step(A);
    TRACE_WORDS(round, "tau", A, 4);
    pi_step(A);
    TRACE_WORDS(round, "pi", A, 4);
    gamma_step(A, 2);
    TRACE_WORDS(round, "gamma", A, 4);
  }
  sigma_step(A, keys, 0);
  store_rows(block, A);
}

/* Each key size has its own way to move the key register on, from U to V. */
typedef void key_update(uint16_t *V, const uint16_t *U);

static void update64(uint16_t *V, const uint16_t *U) {
  V[0] = U[1], V[1] = U[2], V[2] = U[3], V[3] = ROL16(U[0], 3);
}

static void update96(uint16_t *V, const uint16_t *U) {
  V[0] = U[5], V[1] = ROL16(U[0], 3), V[2] = U[1], V[3] = U[2], V[4] = ROL16(U[3], 8), V[5] = U[4];
}

static void update128(uint16_t *V, const uint16_t *U) {
  V[0] = U[5], V[1] = U[6], V[2] = U[7], V[3] = ROL16(U[0], 3);
  V[4] = U[1], V[5] = U[2], V[6] = U[3], V[7] = ROL16(U[4], 8);
}

static void key_schedule(const uint8_t *key, uint8_t *round_keys, uint8_t words, key_update *update) {
  uint16_t U[MOST_KEY_WORDS], V[MOST_KEY_WORDS], K[4];
  /* The powers of x modulo x^4 + x + 1, in every nibble. */
  uint16_t C = 0x1111;
  load_words(U, key, words);
  TRACE_WORDS(0, "U", U, words);
  for (uint8_t round = 0; round <= ROUNDS; round++) {
    const uint16_t substituted = substitute(U[0], 0, 0), T = substituted ^ C;
    TRACE(round, "S", 0, substituted);
    TRACE(round, "C", 0, C);
    TRACE(round, "T", 0, T);
    K[0] = U[1] ^ (T & 0xf000);
    K[1] = U[2] ^ (T & 0x0f00);
    K[2] = U[3] ^ (T & 0x00f0);
    K[3] = U[words > 4 ? 4 : 0] ^ (T & 0x000f);
    TRACE_WORDS(round, "K", K, 4);
    store_rows(round_keys + BLOCK_BYTES * round, K);
    if (round == ROUNDS) break;

    update(V, U);
    for (uint8_t i = 0; i < words; i++) U[i] = V[i];
    TRACE_WORDS(round + 1, "U", U, words);
    C = (uint16_t)((C & 0x7777) << 1 ^ (C & 8 ? 0x3333 : 0));
  }
}

void mcrypton64_key_schedule(const uint8_t *key, uint8_t *keys) { key_schedule(key, keys, 4, update64); }
void mcrypton64_encrypt(uint8_t *block, const uint8_t *keys) { encrypt(block, keys); }
void mcrypton64_decrypt(uint8_t *block, const uint8_t *keys) { decrypt(block, keys); }

void mcrypton96_key_schedule(const uint8_t *key, uint8_t *keys) { key_schedule(key, keys, 6, update96); }
void mcrypton96_encrypt(uint8_t *block, const uint8_t *keys) { encrypt(block, keys); }
void mcrypton96_decrypt(uint8_t *block, const uint8_t *keys) { decrypt(block, keys); }

void mcrypton128_key_schedule(const uint8_t *key, uint8_t *keys) { key_schedule(key, keys, 8, update128); }
void mcrypton128_encrypt(uint8_t *block, const uint8_t *keys) { encrypt(block, keys); }
void mcrypton128_decrypt(uint8_t *block, const uint8_t *keys) { decrypt(block, keys); }
