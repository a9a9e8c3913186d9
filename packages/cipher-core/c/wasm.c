/* Linked into every family's WASM: memory for a call's arguments, and the far end of the trace hook. */
#include "core.h"

enum { MOST_RECORDS = 16384 };

/* src/core.ts reads this layout. */
struct record {
  uint64_t value;
  const char *step;
  uint16_t round, word;
};

static struct record records[MOST_RECORDS];
static unsigned recorded;
static uint8_t scratch[8192] __attribute__((aligned(16)));

void trace(unsigned round, const char *step, unsigned word, uint64_t value) {
  if (recorded == MOST_RECORDS) __builtin_trap();
  records[recorded++] = (struct record){value, step, (uint16_t)round, (uint16_t)word};
}

uint8_t *scratch_memory(void) { return scratch; }

const struct record *trace_records(void) { return records; }

/* Returns how many records there are, and starts afresh. */
unsigned trace_take(void) {
  const unsigned count = recorded;
  recorded = 0;
  return count;
}
