/*
 * NOEKEON, after "NESSIE Proposal: NOEKEON", in its direct-key and indirect-key modes. Words are big-endian. The round
 * keys are the working key k, and then decryption's k', each laid out as a key is.
 *
 * Trace: the a of round 0 is the input, and rounds count up in either direction. Round 17 is the closing Theta.
 */
#include "core.h"

enum { ROUNDS = 16, KEY_BYTES = 16, INVERSE_KEY_ROUND = ROUNDS + 2 };

#define TRACE_WORDS(round, step, a) \
  for (uint8_t j = 0; j < 4; j++) TRACE(round, step, j, (a)[j])

TABLE(uint8_t, RC) = {0x80, 0x1b, 0x36, 0x6c, 0xd8, 0xab, 0x4d, 0x9a, 0x2f,
                      0x5e, 0xbc, 0x63, 0xc6, 0x97, 0x35, 0x6a, 0xd4};

static void load_words(uint32_t *a, const uint8_t *bytes) {
  for (uint8_t i = 0; i < 4; i++) a[i] = load32be(bytes + 4 * i);
}

static void store_words(uint8_t *bytes, const uint32_t *a) {
  for (uint8_t i = 0; i < 4; i++) store32be(bytes + 4 * i, a[i]);
}

static uint32_t M(uint32_t t) { return t ^ ROL32(t, 8) ^ ROR32(t, 8); }

/* No `k` stands for the null vector. */
static void Theta(const uint32_t *k, uint32_t *a, uint8_t round) {
  (void)round;
  uint32_t m = M(a[0] ^ a[2]);
  a[1] ^= m;
  a[3] ^= m;
  TRACE_WORDS(round, "mixed", a);
  if (k) {
    for (uint8_t j = 0; j < 4; j++) a[j] ^= k[j];
    TRACE_WORDS(round, "keyed", a);
  }
  m = M(a[1] ^ a[3]);
  a[0] ^= m;
  a[2] ^= m;
  TRACE_WORDS(round, "Theta", a);
}

static void Pi1(uint32_t *a) {
  a[1] = ROL32(a[1], 1);
  a[2] = ROL32(a[2], 5);
  a[3] = ROL32(a[3], 2);
}

static void Pi2(uint32_t *a) {
  a[1] = ROR32(a[1], 1);
  a[2] = ROR32(a[2], 5);
  a[3] = ROR32(a[3], 2);
}

static void nonlinear_step(uint32_t *a) {
  a[1] ^= ~(a[3] | a[2]);
  a[0] ^= a[2] & a[1];
}

static void Gamma(uint32_t *a) {
  nonlinear_step(a);
  const uint32_t a3 = a[3];
  a[3] = a[0];
  a[0] = a3;
  a[2] ^= a[0] ^ a[1] ^ a[3];
  nonlinear_step(a);
}

static void add_constant(uint32_t *a, uint8_t index, uint8_t round) {
  (void)round;
  a[0] ^= LOOKUP(RC, index);
  TRACE_WORDS(round, "with RC", a);
}

/* Decryption differs only in its key, and in taking the constants backwards and after Theta. */
static void run_rounds(const uint32_t *k, uint32_t *a, uint8_t decrypting) {
  TRACE_WORDS(0, "a", a);
  for (uint8_t round = 1; round <= ROUNDS + 1; round++) {
    if (!decrypting) add_constant(a, round - 1, round);
    Theta(k, a, round);
    if (decrypting) add_constant(a, ROUNDS + 1 - round, round);
    if (round <= ROUNDS) {
      Pi1(a);
      TRACE_WORDS(round, "Pi1", a);
      Gamma(a);
      TRACE_WORDS(round, "Gamma", a);
      Pi2(a);
    }
    TRACE_WORDS(round, "a", a);
  }
}

static void crypt_block(uint8_t *block, const uint8_t *key, uint8_t decrypting) {
  uint32_t a[4], k[4];
  load_words(k, key);
  TRACE_WORDS(0, decrypting ? "k'" : "k", k);
  load_words(a, block);
  run_rounds(k, a, decrypting);
  store_words(block, a);
}

/* Turns k into k' on the way. */
static void store_decryption_key(uint8_t *round_keys, uint32_t *k) {
  TRACE_WORDS(0, "k", k);
  Theta(0, k, INVERSE_KEY_ROUND);
  TRACE_WORDS(0, "k'", k);
  store_words(round_keys + KEY_BYTES, k);
}

void noekeon_direct_key_schedule(const uint8_t *key, uint8_t *round_keys) {
  uint32_t k[4];
  load_words(k, key);
  TRACE_WORDS(0, "a", k);
  store_decryption_key(round_keys, k);
  for (uint8_t i = 0; i < KEY_BYTES; i++) round_keys[i] = key[i];
}

void noekeon_indirect_key_schedule(const uint8_t *key, uint8_t *round_keys) {
  uint32_t k[4];
  load_words(k, key);
  run_rounds(0, k, 0);
  store_words(round_keys, k);
  store_decryption_key(round_keys, k);
}

/* The modes differ only in their key schedules. GCC would make one mode call the other, and so misstate its size. */
#ifdef __clang__
#define DISTINCT
#else
#define DISTINCT __attribute__((no_icf))
#endif

DISTINCT void noekeon_direct_encrypt(uint8_t *block, const uint8_t *keys) { crypt_block(block, keys, 0); }
DISTINCT void noekeon_direct_decrypt(uint8_t *block, const uint8_t *keys) { crypt_block(block, keys + KEY_BYTES, 1); }
DISTINCT void noekeon_indirect_encrypt(uint8_t *block, const uint8_t *keys) { crypt_block(block, keys, 0); }
DISTINCT void noekeon_indirect_decrypt(uint8_t *block, const uint8_t *keys) { crypt_block(block, keys + KEY_BYTES, 1); }
