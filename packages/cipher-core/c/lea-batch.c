/*
 * LEA-128 on four blocks at once, as in "LEA: A 128-Bit Block Cipher for Fast Encryption on Common Processors": a
 * vector holds the same word of four blocks. It runs any span of rounds with any rotation amounts, and counts how
 * often random inputs follow a trail. Without WebAssembly SIMD the same code takes the four lanes one after another,
 * and gives the same counts.
 */
#include <stdbool.h>

#include "core.h"

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("clang loop unroll(full)")

enum { ROUNDS = 24, STREAMS = 4, MOST_BLOCKS = 4096 };

#ifdef __wasm_simd128__
enum { LANES = 4 };
typedef uint32_t lanes __attribute__((vector_size(16), may_alias));

INLINE lanes splat(uint32_t word) { return (lanes){word, word, word, word}; }

INLINE lanes is_zero(lanes x) { return -(lanes)(x == 0); }

INLINE lanes parity(lanes x) {
  UNROLLED for (int shift = 16; shift > 0; shift /= 2) x ^= x >> shift;
  return x & 1;
}

INLINE uint32_t total(lanes x) { return x[0] + x[1] + x[2] + x[3]; }

/* Turns four blocks into four words of each, and back. */
INLINE void transpose(lanes *to, const lanes *from) {
  const lanes low01 = __builtin_shufflevector(from[0], from[1], 0, 4, 1, 5);
  const lanes high01 = __builtin_shufflevector(from[0], from[1], 2, 6, 3, 7);
  const lanes low23 = __builtin_shufflevector(from[2], from[3], 0, 4, 1, 5);
  const lanes high23 = __builtin_shufflevector(from[2], from[3], 2, 6, 3, 7);
  to[0] = __builtin_shufflevector(low01, low23, 0, 1, 4, 5);
  to[1] = __builtin_shufflevector(low01, low23, 2, 3, 6, 7);
  to[2] = __builtin_shufflevector(high01, high23, 0, 1, 4, 5);
  to[3] = __builtin_shufflevector(high01, high23, 2, 3, 6, 7);
}
#else
enum { LANES = 1 };
typedef uint32_t lanes;

INLINE lanes splat(uint32_t word) { return word; }
INLINE lanes is_zero(lanes x) { return x == 0; }
INLINE lanes parity(lanes x) { return __builtin_parity(x); }
INLINE uint32_t total(lanes x) { return x; }

INLINE void transpose(lanes *to, const lanes *from) { UNROLLED for (int j = 0; j < 4; j++) to[j] = from[j]; }
#endif

/* What the host writes and reads. src/lea-batch.ts has this layout. */
static struct {
  uint32_t key[4], input[4], output[4], known[4];
  uint32_t random[4][STREAMS];
  uint32_t round_keys[ROUNDS][6];
  uint32_t blocks[MOST_BLOCKS][4];
} shared __attribute__((aligned(16)));

/* A round key has four different words: RK = (T[0], T[1], T[2], T[1], T[3], T[1]). */
static lanes T[ROUNDS][4];

static struct span {
  unsigned from, to;
  bool own_rotations;
} chosen;

/* Volatile, so that it is read inside the loop: clang 14 shifts lane by lane once it has hoisted an amount. */
static volatile unsigned rotation[3];

void lea128_key_schedule(const uint8_t *key, uint8_t *round_keys);
void lea128_encrypt(uint8_t *block, const uint8_t *keys);

void *shared_memory(void) { return &shared; }

/* Takes the key, the rounds from `from` up to `to`, and section 3's left rotations (a, b, c). */
void set_up(unsigned from, unsigned to, unsigned a, unsigned b, unsigned c) {
  chosen = (struct span){from, to, a == 9 && b == 27 && c == 29};
  rotation[0] = a, rotation[1] = b, rotation[2] = c;
  lea128_key_schedule((const uint8_t *)shared.key, (uint8_t *)shared.round_keys);
  for (int i = 0; i < ROUNDS; i++)
    for (int j = 0; j < 4; j++) T[i][j] = splat(shared.round_keys[i][j == 3 ? 4 : j]);
}

INLINE lanes rol(lanes x, unsigned n) { return x << (n & 31) | x >> (-n & 31); }

INLINE void one_round(lanes *X, const lanes *key, unsigned a, unsigned b, unsigned c) {
  const lanes X0 = X[0];
  X[0] = rol((X[0] ^ key[0]) + (X[1] ^ key[1]), a);
  X[1] = rol((X[1] ^ key[2]) + (X[2] ^ key[1]), b);
  X[2] = rol((X[2] ^ key[3]) + (X[3] ^ key[1]), c);
  X[3] = X0;
}

/* Two states at a time, since a pair needs that and they share the loads of the key. */
INLINE void run_span(lanes *X, lanes *Y, struct span span) {
  for (unsigned i = span.from; i < span.to; i++) {
    const lanes key[4] = {T[i][0], T[i][1], T[i][2], T[i][3]};
    const bool own = span.own_rotations;
    const unsigned a = own ? 9 : rotation[0], b = own ? 27 : rotation[1], c = own ? 29 : rotation[2];
    one_round(X, key, a, b, c);
    one_round(Y, key, a, b, c);
  }
}

/* A vector shifts faster by a constant, so LEA's own amounts get their own copy of each loop. */
#define SPECIALISED(loop, count) \
  (chosen.own_rotations ? loop(count, (struct span){chosen.from, chosen.to, true}) \
                        : loop(count, (struct span){chosen.from, chosen.to, false}))

/* Chris Doty-Humphrey's generator sfc32, a stream in each lane. */
INLINE void draw_block(lanes *X, lanes *state) {
  UNROLLED for (int j = 0; j < 4; j++) {
    X[j] = state[0] + state[1] + state[3];
    state[3] += 1;
    state[0] = state[1] ^ state[1] >> 9;
    state[1] = state[2] + (state[2] << 3);
    state[2] = rol(state[2], 21) + X[j];
  }
}

INLINE lanes follows_difference(lanes *random, struct span span) {
  lanes X[4], Y[4], wrong = splat(0);
  draw_block(X, random);
  UNROLLED for (int j = 0; j < 4; j++) Y[j] = X[j] ^ shared.input[j];
  run_span(X, Y, span);
  UNROLLED for (int j = 0; j < 4; j++) wrong |= (X[j] ^ Y[j] ^ shared.output[j]) & shared.known[j];
  return is_zero(wrong);
}

INLINE lanes masked(const lanes *X, const uint32_t *mask) {
  return (X[0] & mask[0]) ^ (X[1] & mask[1]) ^ (X[2] & mask[2]) ^ (X[3] & mask[3]);
}

INLINE lanes odd_parities(lanes *random, struct span span) {
  lanes X[4], Y[4];
  draw_block(X, random);
  draw_block(Y, random);
  const lanes x = masked(X, shared.input), y = masked(Y, shared.input);
  run_span(X, Y, span);
  return parity(x ^ masked(X, shared.output)) + parity(y ^ masked(Y, shared.output));
}

/* Adds up `draws` trials from each stream, and leaves the streams where the next call goes on. */
INLINE uint32_t tally(lanes (*trial)(lanes *, struct span), unsigned draws, struct span span) {
  lanes hits = splat(0);
  for (int stream = 0; stream < STREAMS; stream += LANES) {
    lanes random[4];
    UNROLLED for (int j = 0; j < 4; j++) random[j] = *(lanes *)&shared.random[j][stream];
    for (unsigned draw = 0; draw < draws; draw++) hits += trial(random, span);
    UNROLLED for (int j = 0; j < 4; j++) *(lanes *)&shared.random[j][stream] = random[j];
  }
  return total(hits);
}

INLINE uint32_t pair_loop(unsigned pairs, struct span span) { return tally(follows_difference, pairs / STREAMS, span); }

INLINE uint32_t parity_loop(unsigned blocks, struct span span) { return tally(odd_parities, blocks / STREAMS / 2, span); }

INLINE void block_loop(unsigned blocks, struct span span) {
  for (unsigned block = 0; block < blocks; block += 2 * LANES) {
    lanes *const memory = (lanes *)shared.blocks[block], X[4], Y[4];
    transpose(X, memory);
    transpose(Y, memory + 4);
    run_span(X, Y, span);
    transpose(memory, X);
    transpose(memory + 4, Y);
  }
}

/* How many random pairs that differ by `input` come to differ by `output` in the `known` bits. */
uint32_t count_pairs(unsigned pairs) { return SPECIALISED(pair_loop, pairs); }

/* For how many random blocks the bits under the masks `input` and `output` have odd parity. */
uint32_t count_odd(unsigned blocks) { return SPECIALISED(parity_loop, blocks); }

void encrypt_blocks(unsigned blocks) { SPECIALISED(block_loop, blocks); }

/* All 24 rounds by lea.c, without its trace hook: the speed to beat. */
void encrypt_by_core(unsigned blocks) {
  for (unsigned block = 0; block < blocks; block++)
    lea128_encrypt((uint8_t *)shared.blocks[block], (const uint8_t *)shared.round_keys);
}
