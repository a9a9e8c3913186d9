/*
 * KASUMI, after 3GPP TS 35.202. Words are big-endian. A round's keys are KL1, KL2, KO1 to KO3 and KI1 to KI3.
 * The halves L and R stay in place, and the rounds change them in turn.
 *
 * Trace: X is the block's four words, L first, after that many rounds. Subkeys count from 0.
 */
#include "core.h"

enum { ROUNDS = 8, KL = 0, KO = 2, KI = 5, ROUND_KEY_WORDS = 8 };

#define ROL16(x, n) ((uint16_t)((unsigned)(x) << (n) | (x) >> (16 - (n))))

#define TRACE_WORDS(round, step, bytes, count) \
  for (uint8_t j = 0; j < (count); j++) TRACE(round, step, j, word_at(bytes, j))

TABLE(uint8_t, S7) = {
     54,  50,  62,  56,  22,  34,  94,  96,  38,   6,  63,  93,   2,  18, 123,  33,
     55, 113,  39, 114,  21,  67,  65,  12,  47,  73,  46,  27,  25, 111, 124,  81,
     53,   9, 121,  79,  52,  60,  58,  48, 101, 127,  40, 120, 104,  70,  71,  43,
     20, 122,  72,  61,  23, 109,  13, 100,  77,   1,  16,   7,  82,  10, 105,  98,
    117, 116,  76,  11,  89, 106,   0, 125, 118,  99,  86,  69,  30,  57, 126,  87,
    112,  51,  17,   5,  95,  14,  90,  84,  91,   8,  35, 103,  32,  97,  28,  66,
    102,  31,  26,  45,  75,   4,  85,  92,  37,  74,  80,  49,  68,  29, 115,  44,
     64, 107, 108,  24, 110,  83,  36,  78,  42,  19,  15,  41,  88, 119,  59,   3,
};

TABLE(uint16_t, S9) = {
    167, 239, 161, 379, 391, 334,   9, 338,  38, 226,  48, 358, 452, 385,  90, 397,
    183, 253, 147, 331, 415, 340,  51, 362, 306, 500, 262,  82, 216, 159, 356, 177,
    175, 241, 489,  37, 206,  17,   0, 333,  44, 254, 378,  58, 143, 220,  81, 400,
     95,   3, 315, 245,  54, 235, 218, 405, 472, 264, 172, 494, 371, 290, 399,  76,
    165, 197, 395, 121, 257, 480, 423, 212, 240,  28, 462, 176, 406, 507, 288, 223,
    501, 407, 249, 265,  89, 186, 221, 428, 164,  74, 440, 196, 458, 421, 350, 163,
    232, 158, 134, 354,  13, 250, 491, 142, 191,  69, 193, 425, 152, 227, 366, 135,
    344, 300, 276, 242, 437, 320, 113, 278,  11, 243,  87, 317,  36,  93, 496,  27,
    487, 446, 482,  41,  68, 156, 457, 131, 326, 403, 339,  20,  39, 115, 442, 124,
    475, 384, 508,  53, 112, 170, 479, 151, 126, 169,  73, 268, 279, 321, 168, 364,
    363, 292,  46, 499, 393, 327, 324,  24, 456, 267, 157, 460, 488, 426, 309, 229,
    439, 506, 208, 271, 349, 401, 434, 236,  16, 209, 359,  52,  56, 120, 199, 277,
    465, 416, 252, 287, 246,   6,  83, 305, 420, 345, 153, 502,  65,  61, 244, 282,
    173, 222, 418,  67, 386, 368, 261, 101, 476, 291, 195, 430,  49,  79, 166, 330,
    280, 383, 373, 128, 382, 408, 155, 495, 367, 388, 274, 107, 459, 417,  62, 454,
    132, 225, 203, 316, 234,  14, 301,  91, 503, 286, 424, 211, 347, 307, 140, 374,
     35, 103, 125, 427,  19, 214, 453, 146, 498, 314, 444, 230, 256, 329, 198, 285,
     50, 116,  78, 410,  10, 205, 510, 171, 231,  45, 139, 467,  29,  86, 505,  32,
     72,  26, 342, 150, 313, 490, 431, 238, 411, 325, 149, 473,  40, 119, 174, 355,
    185, 233, 389,  71, 448, 273, 372,  55, 110, 178, 322,  12, 469, 392, 369, 190,
      1, 109, 375, 137, 181,  88,  75, 308, 260, 484,  98, 272, 370, 275, 412, 111,
    336, 318,   4, 504, 492, 259, 304,  77, 337, 435,  21, 357, 303, 332, 483,  18,
     47,  85,  25, 497, 474, 289, 100, 269, 296, 478, 270, 106,  31, 104, 433,  84,
    414, 486, 394,  96,  99, 154, 511, 148, 413, 361, 409, 255, 162, 215, 302, 201,
    266, 351, 343, 144, 441, 365, 108, 298, 251,  34, 182, 509, 138, 210, 335, 133,
    311, 352, 328, 141, 396, 346, 123, 319, 450, 281, 429, 228, 443, 481,  92, 404,
    485, 422, 248, 297,  23, 213, 130, 466,  22, 217, 283,  70, 294, 360, 419, 127,
    312, 377,   7, 468, 194,   2, 117, 295, 463, 258, 224, 447, 247, 187,  80, 398,
    284, 353, 105, 390, 299, 471, 470, 184,  57, 200, 348,  63, 204, 188,  33, 451,
     97,  30, 310, 219,  94, 160, 129, 493,  64, 179, 263, 102, 189, 207, 114, 402,
    438, 477, 387, 122, 192,  42, 381,   5, 145, 118, 180, 449, 293, 323, 136, 380,
     43,  66,  60, 455, 341, 445, 202, 432,   8, 237,  15, 376, 436, 464,  59, 461,
};

TABLE(uint16_t, C) = {0x0123, 0x4567, 0x89ab, 0xcdef, 0xfedc, 0xba98, 0x7654, 0x3210};

/* A 32-bit value, as its high and low words. */
typedef struct {
  uint16_t a, b;
} half;

static uint16_t K(const uint8_t *key, uint8_t j) { return word_at(key, j & 7); }
static uint16_t K_prime(const uint8_t *key, uint8_t j) { return K(key, j) ^ LOOKUP(C, j & 7); }

void kasumi_key_schedule(const uint8_t *key, uint8_t *RK) {
  for (uint8_t j = 0; j < 8; j++) {
    TRACE(0, "K", j, K(key, j));
    TRACE(0, "C", j, LOOKUP(C, j));
    TRACE(0, "K'", j, K_prime(key, j));
  }
  for (uint8_t i = 0; i < ROUNDS; i++, RK += 2 * ROUND_KEY_WORDS) {
    set_word_at(RK, KL, ROL16(K(key, i), 1));
    set_word_at(RK, KL + 1, K_prime(key, i + 2));
    set_word_at(RK, KO, ROL16(K(key, i + 1), 5));
    set_word_at(RK, KO + 1, ROL16(K(key, i + 5), 8));
    set_word_at(RK, KO + 2, ROL16(K(key, i + 6), 13));
    set_word_at(RK, KI, K_prime(key, i + 4));
    set_word_at(RK, KI + 1, K_prime(key, i + 3));
    set_word_at(RK, KI + 2, K_prime(key, i + 7));
    TRACE_WORDS(i + 1, "RK", RK, ROUND_KEY_WORDS);
  }
}

static uint16_t FI(uint16_t x, uint16_t subkey) {
  uint16_t nine = x >> 7;
  uint8_t seven = x & 0x7f;
  nine = LOOKUP(S9, nine) ^ seven;
  seven = LOOKUP(S7, seven) ^ (nine & 0x7f);
  seven ^= subkey >> 9;
  nine ^= subkey & 0x1ff;
  nine = LOOKUP(S9, nine) ^ seven;
  seven = LOOKUP(S7, seven) ^ (nine & 0x7f);
  return (uint16_t)((unsigned)seven << 9 | nine);
}

static half FO(half x, const uint8_t *RK, uint8_t round) {
  (void)round;
  for (uint8_t j = 0; j < 3; j++) {
    const uint16_t keyed = x.a ^ word_at(RK, KO + j);
    const uint16_t substituted = FI(keyed, word_at(RK, KI + j));
    x = (half){x.b, substituted ^ x.b};
    TRACE(round, "keyed", j, keyed);
    TRACE(round, "FI", j, substituted);
    TRACE(round, "FO", j, x.b);
  }
  return x;
}

static half FL(half x, const uint8_t *RK, uint8_t round) {
  (void)round;
  const uint16_t both = x.a & word_at(RK, KL);
  x.b ^= ROL16(both, 1);
  const uint16_t either = x.b | word_at(RK, KL + 1);
  x.a ^= ROL16(either, 1);
  TRACE(round, "and", 0, both);
  TRACE(round, "or", 0, either);
  TRACE(round, "FL", 0, x.a);
  TRACE(round, "FL", 1, x.b);
  return x;
}

/* A round is its own inverse. */
static void run_round(uint8_t *block, const uint8_t *keys, uint8_t round) {
  const uint8_t *const RK = keys + 2 * ROUND_KEY_WORDS * (round - 1);
  const uint8_t odd = round & 1;
  const uint8_t *const source = odd ? block : block + 4;
  uint8_t *const target = odd ? block + 4 : block;
  TRACE_WORDS(round, "RK", RK, ROUND_KEY_WORDS);

  half x = {word_at(source, 0), word_at(source, 1)};
  x = odd ? FO(FL(x, RK, round), RK, round) : FL(FO(x, RK, round), RK, round);
  set_word_at(target, 0, word_at(target, 0) ^ x.a);
  set_word_at(target, 1, word_at(target, 1) ^ x.b);
}

void kasumi_encrypt(uint8_t *block, const uint8_t *keys) {
  TRACE_WORDS(0, "X", block, 4);
  for (uint8_t round = 1; round <= ROUNDS; round++) {
    run_round(block, keys, round);
    TRACE_WORDS(round, "X", block, 4);
  }
}

void kasumi_decrypt(uint8_t *block, const uint8_t *keys) {
  TRACE_WORDS(ROUNDS, "X", block, 4);
  for (uint8_t round = ROUNDS; round > 0; round--) {
    run_round(block, keys, round);
    TRACE_WORDS(round - 1, "X", block, 4);
  }
}
