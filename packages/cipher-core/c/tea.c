/*
 * TEA, after "TEA, a Tiny Encryption Algorithm". The block is the big-endian words y and z, and the key is k[0..3].
 * There is no key schedule to speak of: the round keys are those four words, little-endian.
 *
 * Trace: a round is one of the 64 Feistel rounds, so each of the paper's 32 cycles is two.
 */
#include "core.h"

enum { ROUNDS = 64 };

#define DELTA UINT32_C(0x9e3779b9)

void tea_key_schedule(const uint8_t *key, uint8_t *k) {
  for (uint8_t i = 0; i < 16; i++) k[i] = key[i ^ 3];
  for (uint8_t j = 0; j < 4; j++) TRACE(0, "k", j, load32le(k + 4 * j));
}

/* What one half of the block gives to the other. Odd rounds take k[0] and k[1], and even rounds k[2] and k[3]. */
static uint32_t F(uint32_t half, uint32_t sum, const uint8_t *k, uint8_t round) {
  if (round % 2 == 0) k += 8;
  const uint32_t left = (half << 4) + load32le(k), middle = half + sum, right = (half >> 5) + load32le(k + 4);
  TRACE(round, "sum", 0, sum);
  TRACE(round, "shift", 0, half << 4);
  TRACE(round, "shift", 1, half >> 5);
  TRACE(round, "term", 0, left);
  TRACE(round, "term", 1, right);
  TRACE(round, "term", 2, middle);
  TRACE(round, "F", 0, left ^ middle ^ right);
  return left ^ middle ^ right;
}

#define TRACE_INPUT(round) \
  for (uint8_t j = 0; j < 4; j++) TRACE(0, "k", j, load32le(k + 4 * j)); \
  TRACE(round, "y", 0, y); \
  TRACE(round, "z", 0, z)

void tea_encrypt(uint8_t *block, const uint8_t *k) {
  uint32_t y = load32be(block), z = load32be(block + 4), sum = 0;
  TRACE_INPUT(0);
  for (uint8_t round = 1; round <= ROUNDS; round += 2) {
    sum += DELTA;
    y += F(z, sum, k, round);
    TRACE(round, "y", 0, y);
    z += F(y, sum, k, round + 1);
    TRACE(round + 1, "z", 0, z);
  }
  store32be(block, y);
  store32be(block + 4, z);
}

void tea_decrypt(uint8_t *block, const uint8_t *k) {
  uint32_t y = load32be(block), z = load32be(block + 4), sum = DELTA * (ROUNDS / 2);
  TRACE_INPUT(ROUNDS);
  for (uint8_t round = ROUNDS; round > 0; round -= 2) {
    z -= F(y, sum, k, round);
    TRACE(round - 1, "z", 0, z);
    y -= F(z, sum, k, round - 1);
    TRACE(round - 2, "y", 0, y);
    sum -= DELTA;
  }
  store32be(block, y);
  store32be(block + 4, z);
}
