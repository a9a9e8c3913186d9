/*
 * The tables of AES in counter mode, after "FACE-LIGHT: Fast AES-CTR Mode Encryption for Low-end Microcontrollers".
 * They are computed off the chip, so only the WASM is built from this file. src/ciphers/aes-face.ts describes them.
 *
 * Each function takes the standard's round keys and a counter block. Only the first three round keys matter, so one
 * function serves every key length.
 */
#include "aes.c"

enum { ENTRIES = 256 };

/* AddRoundKey, less the trace, which a whole table would overflow. */
static void add_key(uint8_t *s, const uint8_t *w, unsigned round) {
  for (unsigned i = 0; i < BLOCK_BYTES; i++) s[i] ^= w[BLOCK_BYTES * round + i];
}

/* Takes a counter block whose last `count` bytes are set to `value` as far as the SubBytes output of `round`. */
static void substituted(uint8_t *s, const uint8_t *counter, unsigned count, uint8_t value, const uint8_t *w,
                        unsigned round) {
  for (unsigned i = 0; i < BLOCK_BYTES; i++) s[i] = i < BLOCK_BYTES - count ? counter[i] : value;
  add_key(s, w, 0);
  SubBytes(s);
  for (unsigned done = 1; done < round; done++) {
    ShiftRows(s);
    MixColumns(s);
    add_key(s, w, done);
    SubBytes(s);
  }
}

/* What the bytes from `first` up to `end` of a SubBytes output add to their round's MixColumns, which is linear. */
static void mix_share(uint8_t *s, unsigned first, unsigned end) {
  for (unsigned i = 0; i < BLOCK_BYTES; i++) {
    if (i < first || i >= end) s[i] = 0;
  }
  ShiftRows(s);
  MixColumns(s);
}

/* A page for each state byte. Each counter byte reaches a column of its own, so all four can count at once. */
void fill_face_light_table(uint8_t *table, const uint8_t *w, const uint8_t *counter) {
  for (unsigned n = 0; n < ENTRIES; n++) {
    uint8_t s[BLOCK_BYTES];
    substituted(s, counter, 4, (uint8_t)n, w, 2);
    for (unsigned i = 0; i < BLOCK_BYTES; i++) table[ENTRIES * i + n] = s[i];
  }
}

void fill_extended_face_table(uint8_t *table, const uint8_t *w, const uint8_t *counter) {
  for (unsigned n = 0; n < ENTRIES; n++) substituted(table + BLOCK_BYTES * n, counter, 1, (uint8_t)n, w, 3);
}

/* FACE's rd2+: the share of the first column, which alone feels the last counter byte. */
void fill_face_table(uint8_t *table, const uint8_t *w, const uint8_t *counter) {
  for (unsigned n = 0; n < ENTRIES; n++, table += BLOCK_BYTES) {
    substituted(table, counter, 1, (uint8_t)n, w, 2);
    mix_share(table, 0, 4);
  }
}

/* FACE's rd2: the share of the other columns, and the round key. */
void fill_face_cache(uint8_t *table, const uint8_t *w, const uint8_t *counter) {
  substituted(table, counter, 0, 0, w, 2);
  mix_share(table, 4, BLOCK_BYTES);
  add_key(table, w, 2);
}
