/*
 * HIGHT, after "HIGHT: A New Block Cipher Suitable for Low-Resource Device". Byte i in memory is P[i], C[i] or MK[i],
 * as in KISA's reference code; the paper prints the highest index first. Round keys are WK[0..7], then SK[0..127].
 *
 * Trace: the X of round 0 is the whitened plaintext, and round r takes SK[4r - 4..4r - 1] as its SK 0 to 3.
 */
#include "core.h"

enum { ROUNDS = 32, WHITENING_BYTES = 8 };

#define ROL8(x, n) ((uint8_t)((x) << (n) | (x) >> (8 - (n))))

#define TRACE_BYTES(round, step, bytes, count) \
  for (uint8_t i = 0; i < (count); i++) TRACE(round, step, i, (bytes)[i])

static uint8_t F0(uint8_t x) { return ROL8(x, 1) ^ ROL8(x, 2) ^ ROL8(x, 7); }
static uint8_t F1(uint8_t x) { return ROL8(x, 3) ^ ROL8(x, 4) ^ ROL8(x, 6); }

void hight_key_schedule(const uint8_t *MK, uint8_t *round_keys) {
  uint8_t *const WK = round_keys, *const SK = round_keys + WHITENING_BYTES;
  TRACE_BYTES(0, "MK", MK, 16);
  for (uint8_t i = 0; i < 4; i++) {
    WK[i] = MK[i + 12];
    WK[i + 4] = MK[i];
  }
  TRACE_BYTES(0, "WK", WK, 8);

  /* Subkey n = 16i + 8h + j takes byte (j - i) mod 8 of half h of the key. The constants come from a 7-bit LFSR. */
  uint8_t delta = 0x5a;
  for (uint8_t n = 0; n < 4 * ROUNDS; n++) {
    SK[n] = MK[(n & 8) | ((n - (n >> 4)) & 7)] + delta;
    TRACE(n / 4 + 1, "delta", n % 4, delta);
    TRACE(n / 4 + 1, "SK", n % 4, SK[n]);
    delta = (uint8_t)(delta >> 1 | ((delta ^ delta >> 3) & 1) << 6);
  }
}

/* What even byte 2j gives to its odd neighbour: F1 and xor for an even j, F0 and addition for an odd one. */
static uint8_t mix(uint8_t x, const uint8_t *SK, uint8_t j, uint8_t round) {
  const uint8_t f = j & 1 ? F0(x) : F1(x);
  const uint8_t mixed = (uint8_t)(j & 1 ? f + SK[j] : f ^ SK[j]);
  (void)round;
  TRACE(round, "SK", j, SK[j]);
  TRACE(round, "F", j, f);
  TRACE(round, "mix", j, mixed);
  return mixed;
}

/* `sign` is 1 to whiten, and -1 to undo it. */
static void whiten(uint8_t *X, const uint8_t *WK, int8_t sign) {
  X[0] += sign > 0 ? WK[0] : -WK[0];
  X[2] ^= WK[1];
  X[4] += sign > 0 ? WK[2] : -WK[2];
  X[6] ^= WK[3];
}

static void move_bytes_up(uint8_t *X) {
  const uint8_t last = X[7];
  for (uint8_t k = 7; k > 0; k--) X[k] = X[k - 1];
  X[0] = last;
}

static void move_bytes_down(uint8_t *X) {
  const uint8_t first = X[0];
  for (uint8_t k = 0; k < 7; k++) X[k] = X[k + 1];
  X[7] = first;
}

void hight_encrypt(uint8_t *X, const uint8_t *keys) {
  const uint8_t *SK = keys + WHITENING_BYTES;
  TRACE_BYTES(0, "WK", keys, 8);
  TRACE_BYTES(0, "P", X, 8);
  whiten(X, keys, 1);
  TRACE_BYTES(0, "X", X, 8);
  for (uint8_t round = 1; round <= ROUNDS; round++, SK += 4) {
    for (uint8_t j = 0; j < 4; j++) {
      const uint8_t mixed = mix(X[2 * j], SK, j, round);
      X[2 * j + 1] = (uint8_t)(j & 1 ? X[2 * j + 1] ^ mixed : X[2 * j + 1] + mixed);
    }
    move_bytes_up(X);
    TRACE_BYTES(round, "X", X, 8);
  }
  move_bytes_down(X);
  whiten(X, keys + 4, 1);
  TRACE_BYTES(0, "C", X, 8);
}

void hight_decrypt(uint8_t *X, const uint8_t *keys) {
  const uint8_t *SK = keys + WHITENING_BYTES + 4 * ROUNDS;
  TRACE_BYTES(0, "WK", keys, 8);
  TRACE_BYTES(0, "C", X, 8);
  whiten(X, keys + 4, -1);
  move_bytes_up(X);
  TRACE_BYTES(ROUNDS, "X", X, 8);
  for (uint8_t round = ROUNDS; round > 0; round--) {
    SK -= 4;
    move_bytes_down(X);
    for (uint8_t j = 0; j < 4; j++) {
      const uint8_t mixed = mix(X[2 * j], SK, j, round);
      X[2 * j + 1] = (uint8_t)(j & 1 ? X[2 * j + 1] ^ mixed : X[2 * j + 1] - mixed);
    }
    TRACE_BYTES(round - 1, "X", X, 8);
  }
  whiten(X, keys, -1);
  TRACE_BYTES(0, "P", X, 8);
}
