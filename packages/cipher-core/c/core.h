/* What every cipher core shares: the trace hook, tables in flash, and byte order. */
#ifndef ROUNDSCOPE_CORE_H
#define ROUNDSCOPE_CORE_H

#include <stdint.h>

/* Reports a named value of the specification. Outside Roundscope's own reference build it compiles to nothing. */
#ifdef ROUNDSCOPE_TRACE
void trace(unsigned round, const char *step, unsigned word, uint64_t value);
#define TRACE(round, step, word, value) trace(round, step, word, value)
#else
#define TRACE(round, step, word, value) ((void)0)
#endif

/* An AVR would otherwise copy every constant table to its scarce SRAM. */
#ifdef __AVR__
#include <avr/pgmspace.h>
#define TABLE(type, name) static const type name[] __attribute__((section(".progmem.data." #name)))
#define LOOKUP(table, index) \
  (sizeof *(table) == 1   ? pgm_read_byte(&(table)[index]) \
   : sizeof *(table) == 2 ? pgm_read_word(&(table)[index]) \
                          : pgm_read_dword(&(table)[index]))
#else
#define TABLE(type, name) static const type name[]
#define LOOKUP(table, index) ((table)[index])
#endif

#define ROL32(x, n) ((uint32_t)((x) << (n) | (x) >> (-(n) & 31)))
#define ROR32(x, n) ((uint32_t)((x) >> (n) | (x) << (-(n) & 31)))
#define ROL64(x, n) ((uint64_t)((x) << (n) | (x) >> (-(n) & 63)))
#define ROR64(x, n) ((uint64_t)((x) >> (n) | (x) << (-(n) & 63)))

/* Both chips and WASM are little-endian, so a word is its bytes as they lie, at any alignment. */
#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "These cores need a little-endian target."
#endif
typedef struct __attribute__((packed, may_alias)) {
  uint32_t value;
} unaligned32;

static inline uint32_t load32le(const uint8_t *bytes) { return ((const unaligned32 *)bytes)->value; }

static inline void store32le(uint8_t *bytes, uint32_t word) { ((unaligned32 *)bytes)->value = word; }

static inline uint32_t load32be(const uint8_t *bytes) { return __builtin_bswap32(load32le(bytes)); }

static inline void store32be(uint8_t *bytes, uint32_t word) { store32le(bytes, __builtin_bswap32(word)); }

typedef struct __attribute__((packed, may_alias)) {
  uint64_t value;
} unaligned64;

static inline uint64_t load64le(const uint8_t *bytes) { return ((const unaligned64 *)bytes)->value; }

static inline void store64le(uint8_t *bytes, uint64_t word) { ((unaligned64 *)bytes)->value = word; }

/* Word number `index` of an array of big-endian 16-bit words. */
static inline uint16_t word_at(const uint8_t *bytes, uint8_t index) {
  return (uint16_t)((unsigned)bytes[2 * index] << 8 | bytes[2 * index + 1]);
}

static inline void set_word_at(uint8_t *bytes, uint8_t index, uint16_t word) {
  bytes[2 * index] = (uint8_t)(word >> 8);
  bytes[2 * index + 1] = (uint8_t)word;
}

#endif
