/*
 * KATAN and KTANTAN, after "KATAN and KTANTAN - A Family of Small and Efficient Hardware-Oriented Block Ciphers".
 * Bit i of the block or key is bit i mod 8 of byte i / 8. L2 is the low end of the block, and L1 the rest.
 *
 * The two families differ only in their round keys, which are 64 bytes: ka and kb of each round in turn, from bit 0 up.
 * The last four bits are what two more rounds would take.
 *
 * A round is one, two or three steps. No tap is near enough to either end of its register for a step to read what
 * another of its round has made, so they are taken together: fa and fb have a bit for each, the first step's on top.
 *
 * Trace: round r, counted from 1, takes L1 and L2 of round r - 1 to its own. RK is a byte of the round keys.
 */
#include "core.h"

enum { ROUNDS = 254, KEY_BYTES = 10, ROUND_KEY_BYTES = 64, REGISTER_BYTES = 5 };

/* The taps. x1 and y1 are the top bits of L1 and L2, and so give their lengths. */
typedef struct {
  uint8_t steps, x1, x2, x3, x4, x5, y1, y2, y3, y4, y5, y6;
} Size;

#define SIZE_32 ((Size){1, 12, 7, 8, 5, 3, 18, 7, 12, 10, 8, 3})
#define SIZE_48 ((Size){2, 18, 12, 15, 7, 6, 28, 19, 21, 13, 15, 6})
#define SIZE_64 ((Size){3, 24, 15, 20, 11, 9, 38, 25, 33, 21, 14, 9})

/* Registers are arrays of bytes, since the chips shift wide integers slowly. Inlining makes every index a constant. */
#define INLINE static inline __attribute__((always_inline))
#define EACH_BYTE_UP(statement) statement(0) statement(1) statement(2) statement(3) statement(4)
#define EACH_BYTE_DOWN(statement) statement(4) statement(3) statement(2) statement(1) statement(0)

#ifdef ROUNDSCOPE_TRACE
static void trace_register(uint8_t round, const char *name, const uint8_t *L) {
  TRACE(round, name, 0, load32le(L) | (uint64_t)L[4] << 32);
}
#define TRACE_STATE(round) (trace_register(round, "L1", L1), trace_register(round, "L2", L2))
#else
#define TRACE_STATE(round) ((void)0)
#endif

/* avr-gcc keeps a byte's shift to 8 bits only where the count is written out. Otherwise it loops over 16. */
INLINE uint8_t up(uint8_t byte, uint8_t count) {
  if (count & 4) byte <<= 4;
  if (count & 2) byte <<= 2;
  if (count & 1) byte <<= 1;
  return byte;
}

INLINE uint8_t down(uint8_t byte, uint8_t count) {
  if (count & 4) byte >>= 4;
  if (count & 2) byte >>= 2;
  if (count & 1) byte >>= 1;
  return byte;
}

INLINE int has_byte(uint8_t top, uint8_t index) { return index <= top / 8; }

INLINE uint8_t low_bits(uint8_t byte, uint8_t count) { return count < 8 ? byte & ((1 << count) - 1) : byte; }

/* `count` bits from bit `first` up, with whatever follows them above. */
INLINE uint8_t bits_at(const uint8_t *bytes, uint8_t first, uint8_t count) {
  const uint8_t low = down(bytes[first / 8], first % 8);
  return first % 8 + count > 8 ? low | up(bytes[first / 8 + 1], 8 - first % 8) : low;
}

/* The round counter T is an LFSR whose top bit is IR. */
INLINE uint8_t next_T(uint8_t T) { return (uint8_t)(T << 1 | ((T >> 7 ^ T >> 6 ^ T >> 4 ^ T >> 2) & 1)); }
INLINE uint8_t previous_T(uint8_t T) { return (uint8_t)(T >> 1 | (T ^ T >> 7 ^ T >> 5 ^ T >> 3) << 7); }

enum { FIRST_T = 0xff, LAST_T = 0x7f };

/* What a tap reads in each step of a round. */
#define TAP(L, position) bits_at(L, position + 1 - size.steps, size.steps)
#define IN_EVERY_STEP(bit) ((uint8_t)-(bit))

INLINE uint8_t feedback_a(Size size, const uint8_t *L1, uint8_t IR, uint8_t ka) {
  return low_bits(TAP(L1, size.x1) ^ TAP(L1, size.x2) ^ (TAP(L1, size.x3) & TAP(L1, size.x4)) ^
                      (TAP(L1, size.x5) & IN_EVERY_STEP(IR)) ^ IN_EVERY_STEP(ka),
                  size.steps);
}

INLINE uint8_t feedback_b(Size size, const uint8_t *L2, uint8_t kb) {
  return low_bits(TAP(L2, size.y1) ^ TAP(L2, size.y2) ^ (TAP(L2, size.y3) & TAP(L2, size.y4)) ^
                      (TAP(L2, size.y5) & TAP(L2, size.y6)) ^ IN_EVERY_STEP(kb),
                  size.steps);
}

/* Moves a register whose top bit is `top` up, and lets `entering` in below. */
INLINE void shift_up(uint8_t *L, uint8_t top, uint8_t steps, uint8_t entering) {
#define SHIFT_UP(i) \
  if (has_byte(top, i)) L[i] = up(L[i], steps) | (i > 0 ? down(L[i - (i > 0)], 8 - steps) : entering);
  EACH_BYTE_DOWN(SHIFT_UP)
  L[top / 8] = low_bits(L[top / 8], top % 8 + 1);
}

/* Moves a register down, which leaves its top bits zero. */
INLINE void shift_down(uint8_t *L, uint8_t top, uint8_t steps) {
#define SHIFT_DOWN(i) \
  if (has_byte(top, i)) L[i] = bits_at(L, 8 * i + steps, has_byte(top, i + 1) ? 8 : 0);
  EACH_BYTE_UP(SHIFT_DOWN)
}

INLINE void set_top(uint8_t *L, uint8_t top, uint8_t steps, uint8_t bits) {
  const uint8_t first = top + 1 - steps;
  L[first / 8] |= up(bits, first % 8);
  if (first / 8 < top / 8) L[top / 8] |= down(bits, 8 - first % 8);
}

INLINE void load(Size size, uint8_t *L1, uint8_t *L2, const uint8_t *block) {
#define LOAD(i) \
  L2[i] = has_byte(size.y1, i) ? low_bits(block[i], size.y1 + 1 - 8 * i) : 0; \
  L1[i] = has_byte(size.x1, i) ? bits_at(block, size.y1 + 1 + 8 * i, has_byte(size.x1, i + 1) ? 8 : 0) : 0;
  EACH_BYTE_UP(LOAD)
  /* clang would leave the start of L1 above L2 for the first shift to drop, and so never hold the input's L2. */
  const volatile uint8_t top = L2[size.y1 / 8];
  L2[size.y1 / 8] = top;
}

/* L1 starts in the middle of the byte in which L2 ends. */
INLINE void store(Size size, uint8_t *block, const uint8_t *L1, const uint8_t *L2) {
  const uint8_t shared = size.y1 / 8, room = 7 - size.y1 % 8;
#define STORE(i) \
  if (i < shared) block[i] = L2[i]; \
  if (has_byte(size.x1, i + 1)) block[shared + 1 + i] = bits_at(L1, room + 8 * i, 8);
  EACH_BYTE_UP(STORE)
  block[shared] = L2[shared] | (uint8_t)(L1[0] << (8 - room));
}

#define TRACE_ROUND(round) \
  (TRACE(round, "IR", 0, IR), TRACE(round, "ka", 0, ka), TRACE(round, "kb", 0, kb), TRACE(round, "fa", 0, fa), \
   TRACE(round, "fb", 0, fb))

INLINE void encrypt(Size size, uint8_t *block, const uint8_t *RK) {
  uint8_t L1[REGISTER_BYTES], L2[REGISTER_BYTES], T = FIRST_T, key_bits = 0;
  load(size, L1, L2, block);
  TRACE_STATE(0);
  for (uint8_t r = 0; r < ROUNDS; r++, key_bits >>= 2) {
    if (r % 4 == 0) {
      key_bits = *RK++;
      TRACE(0, "RK", r / 4, key_bits);
    }
    T = next_T(T);
    const uint8_t IR = T >> 7, ka = key_bits & 1, kb = key_bits >> 1 & 1;
    const uint8_t fa = feedback_a(size, L1, IR, ka), fb = feedback_b(size, L2, kb);
    shift_up(L1, size.x1, size.steps, fb);
    shift_up(L2, size.y1, size.steps, fa);
    TRACE_ROUND(r + 1);
    TRACE_STATE(r + 1);
  }
  store(size, block, L1, L2);
}

/* With a register's top bits at zero, its feedback differs from the real one by just those bits. */
INLINE void decrypt(Size size, uint8_t *block, const uint8_t *keys) {
  const uint8_t *RK = keys + ROUND_KEY_BYTES - 1;
  uint8_t L1[REGISTER_BYTES], L2[REGISTER_BYTES], T = LAST_T, key_bits = (uint8_t)(*RK << 4);
  TRACE(0, "RK", ROUND_KEY_BYTES - 1, *RK);
  load(size, L1, L2, block);
  TRACE_STATE(ROUNDS);
  for (uint8_t r = ROUNDS; r > 0; r--, key_bits <<= 2, T = previous_T(T)) {
    if (r % 4 == 0) {
      key_bits = *--RK;
      TRACE(0, "RK", r / 4 - 1, key_bits);
    }
    const uint8_t IR = T >> 7, ka = key_bits >> 6 & 1, kb = key_bits >> 7;
    const uint8_t fa = low_bits(L2[0], size.steps), fb = low_bits(L1[0], size.steps);
    shift_down(L1, size.x1, size.steps);
    shift_down(L2, size.y1, size.steps);
    set_top(L1, size.x1, size.steps, fa ^ feedback_a(size, L1, IR, ka));
    set_top(L2, size.y1, size.steps, fb ^ feedback_b(size, L2, kb));
    TRACE_ROUND(r);
    TRACE_STATE(r - 1);
  }
  store(size, block, L1, L2);
}

/* k[i] = k[i - 80] ^ k[i - 61] ^ k[i - 50] ^ k[i - 13], eight bits at a time. K is the LFSR: the last 80 bits. */
static void katan_schedule(const uint8_t *key, uint8_t *RK) {
  for (uint8_t n = 0; n < KEY_BYTES; n++) {
    RK[n] = key[n];
    TRACE(0, "RK", n, RK[n]);
  }
  for (uint8_t n = KEY_BYTES, *K = RK; n < ROUND_KEY_BYTES; n++, K++) {
    K[KEY_BYTES] = K[0] ^ bits_at(K, 80 - 61, 8) ^ bits_at(K, 80 - 50, 8) ^ bits_at(K, 80 - 13, 8);
    TRACE(0, "RK", n, RK[n]);
    for (uint8_t i = 0; i < KEY_BYTES; i++) TRACE(n, "K", i, K[i + 1]);
  }
}

/* a[j]: the bit of the key's 16-bit word j that T's high half chooses. */
static uint8_t a(const uint8_t *key, uint8_t T, uint8_t j) { return key[2 * j + (T >> 7)] >> (T >> 4 & 7) & 1; }

static void ktantan_schedule(const uint8_t *key, uint8_t *RK) {
  uint8_t T = FIRST_T;
  for (uint8_t i = 0; i < KEY_BYTES; i++) TRACE(0, "K", i, key[i]);
  for (uint8_t n = 0; n < ROUND_KEY_BYTES; n++) {
    uint8_t bits = 0;
    for (uint8_t r = 0; r < 4; r++) {
      T = next_T(T);
      const uint8_t T3T2 = T >> 2 & 3, T1T0 = T & 3;
      const uint8_t ka = a(key, T, T3T2 == 0 ? 0 : 1 + T1T0), kb = a(key, T, T3T2 == 1 ? 4 : 3 - T1T0);
      bits = (uint8_t)(bits >> 2 | ka << 6 | kb << 7);
    }
    RK[n] = bits;
    TRACE(0, "RK", n, bits);
  }
}

void katan32_key_schedule(const uint8_t *key, uint8_t *RK) { katan_schedule(key, RK); }
void katan32_encrypt(uint8_t *block, const uint8_t *RK) { encrypt(SIZE_32, block, RK); }
void katan32_decrypt(uint8_t *block, const uint8_t *RK) { decrypt(SIZE_32, block, RK); }

void katan48_key_schedule(const uint8_t *key, uint8_t *RK) { katan_schedule(key, RK); }
void katan48_encrypt(uint8_t *block, const uint8_t *RK) { encrypt(SIZE_48, block, RK); }
void katan48_decrypt(uint8_t *block, const uint8_t *RK) { decrypt(SIZE_48, block, RK); }

void katan64_key_schedule(const uint8_t *key, uint8_t *RK) { katan_schedule(key, RK); }
void katan64_encrypt(uint8_t *block, const uint8_t *RK) { encrypt(SIZE_64, block, RK); }
void katan64_decrypt(uint8_t *block, const uint8_t *RK) { decrypt(SIZE_64, block, RK); }

void ktantan32_key_schedule(const uint8_t *key, uint8_t *RK) { ktantan_schedule(key, RK); }
void ktantan32_encrypt(uint8_t *block, const uint8_t *RK) { katan32_encrypt(block, RK); }
void ktantan32_decrypt(uint8_t *block, const uint8_t *RK) { katan32_decrypt(block, RK); }

void ktantan48_key_schedule(const uint8_t *key, uint8_t *RK) { ktantan_schedule(key, RK); }
void ktantan48_encrypt(uint8_t *block, const uint8_t *RK) { katan48_encrypt(block, RK); }
void ktantan48_decrypt(uint8_t *block, const uint8_t *RK) { katan48_decrypt(block, RK); }

void ktantan64_key_schedule(const uint8_t *key, uint8_t *RK) { ktantan_schedule(key, RK); }
void ktantan64_encrypt(uint8_t *block, const uint8_t *RK) { katan64_encrypt(block, RK); }
void ktantan64_decrypt(uint8_t *block, const uint8_t *RK) { katan64_decrypt(block, RK); }
