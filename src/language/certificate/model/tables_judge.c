// Evaluates a law in finite tables under every assignment. The first few variables run through
// all their values side by side, one assignment to a lane; an odometer turns the rest.
#include "language/certificate/model/tables.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

enum {
  VECTOR_BYTES = 32,
  SHUFFLE_BYTES = 16, // one shuffle looks up in a table this long
  SHUFFLED_SIZE = 16, // up to this size, the place of a cell in a binary table fits a byte
  LOOKUPS_PER_TICK = 16,
};

typedef struct {
  const Judge *judge;
  const Tables *tables;
  uint32_t lanes;        // in use; what a vector computes beyond them is ignored
  uint32_t column_count; // the variables that differ from lane to lane
  const int64_t *values; // of the other variables
} Block;

#if defined(__x86_64__)
static bool has_vectors(void) {
  return __builtin_cpu_supports("avx2");
}

__attribute__((target("avx2"))) static void shuffle(const Block *block, const uint8_t *cells,
                                                    const uint8_t *left, const uint8_t *right,
                                                    uint8_t *out) {
  const uint32_t size = block->tables->size, cell_count = size * size;
  const __m256i factor = _mm256_set1_epi16((short)size);
  const __m256i slice_length = _mm256_set1_epi8(SHUFFLE_BYTES);
  // Adding this with saturation sets the top bit, and so shuffles in a zero, outside the slice.
  const __m256i outside = _mm256_set1_epi8(0x80 - SHUFFLE_BYTES);
  for (uint32_t lane = 0; lane < block->lanes; lane += VECTOR_BYTES) {
    const __m256i row = _mm256_loadu_si256((const __m256i *)(left + lane));
    const __m256i column = _mm256_loadu_si256((const __m256i *)(right + lane));
    // Two bytes are multiplied at once. A lane in use never carries into the next.
    __m256i place = _mm256_add_epi8(_mm256_mullo_epi16(row, factor), column);
    __m256i found = _mm256_setzero_si256();
    for (uint32_t start = 0; start < cell_count; start += SHUFFLE_BYTES) {
      const __m256i slice =
          _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(cells + start)));
      found = _mm256_or_si256(found, _mm256_shuffle_epi8(slice, _mm256_adds_epu8(place, outside)));
      place = _mm256_sub_epi8(place, slice_length);
    }
    _mm256_storeu_si256((__m256i *)(out + lane), found);
  }
}
#else
static bool has_vectors(void) {
  return false;
}
#endif

static const uint8_t *evaluate(const Block *block, const Term *term, uint8_t *out);

static void evaluate_binary(const Block *block, const Term *term, uint8_t *out) {
  uint8_t scratch[JUDGE_LANES];
  const uint8_t *left = evaluate(block, term->arguments[0], out);
  const uint8_t *right = evaluate(block, term->arguments[1], scratch);
#if defined(__x86_64__)
  if (term->index == block->judge->shuffled_symbol) {
    shuffle(block, block->judge->shuffled_cells, left, right, out);
    return;
  }
#endif
  const uint8_t *cells = block->tables->cells[term->index];
  const uint32_t size = block->tables->size, lanes = block->lanes;
  for (uint32_t lane = 0; lane < lanes; lane++)
    out[lane] = cells[left[lane] * size + right[lane]];
}

[[gnu::noinline]] static void evaluate_any(const Block *block, const Term *term, uint8_t *out) {
  uint32_t places[JUDGE_LANES] = {};
  for (uint32_t i = 0; i < term->arity; i++) {
    const uint8_t *argument = evaluate(block, term->arguments[i], out);
    for (uint32_t lane = 0; lane < block->lanes; lane++)
      places[lane] = places[lane] * block->tables->size + argument[lane];
  }
  for (uint32_t lane = 0; lane < block->lanes; lane++)
    out[lane] = block->tables->cells[term->index][places[lane]];
}

// The term's value in each lane, in `out` or in a column.
static const uint8_t *evaluate(const Block *block, const Term *term, uint8_t *out) {
  if (term->is_variable && term->index < block->column_count)
    return block->judge->columns[term->index];
  if (term->is_variable)
    memset(out, (int)block->values[term->index], block->lanes);
  else if (term->arity == 2)
    evaluate_binary(block, term, out);
  else
    evaluate_any(block, term, out);
  return out;
}

// The first lane in which the law fails, or `block->lanes`.
static uint32_t failing_lane(const Block *block, const Law *law) {
  uint8_t left_lanes[JUDGE_LANES], right_lanes[JUDGE_LANES], excused[JUDGE_LANES];
  memset(excused, 0, sizeof excused);
  for (uint32_t i = 0; i < law->premise_count; i++) {
    const uint8_t *left = evaluate(block, law->premises[i].left, left_lanes);
    const uint8_t *right = evaluate(block, law->premises[i].right, right_lanes);
    for (uint32_t lane = 0; lane < block->lanes; lane++)
      excused[lane] |= left[lane] != right[lane];
  }
  const uint8_t *left = NULL, *right = NULL;
  if (!law_is_denial(law)) {
    left = evaluate(block, law->conclusion.left, left_lanes);
    right = evaluate(block, law->conclusion.right, right_lanes);
    if (memcmp(left, right, block->lanes) == 0)
      return block->lanes;
  }
  uint32_t lane = 0;
  while (lane < block->lanes && (excused[lane] || (left && left[lane] == right[lane])))
    lane++;
  return lane;
}

// Column i holds digit i of the lane's number, in base `size`.
static void add_column(Judge *judge, uint32_t run) {
  uint8_t *column = judge->columns[judge->column_count++];
  const uint32_t period = run * judge->tables->size;
  for (uint32_t digit = 0; digit < judge->tables->size; digit++)
    memset(column + digit * run, (int)digit, run);
  for (uint32_t filled = period; filled < JUDGE_LANES; filled *= 2)
    memcpy(column + filled, column, MIN(filled, JUDGE_LANES - filled));
}

void judge_start(Judge *judge, const Signature *signature, const Tables *tables) {
  judge->tables = tables;
  judge->column_count = 0;
  judge->shuffled_symbol = SIZE_MAX;
  if (tables->size > SHUFFLED_SIZE || !has_vectors())
    return;
  for (size_t symbol = 0; symbol < signature->count; symbol++)
    if (signature->items[symbol].arity == 2) {
      judge->shuffled_symbol = symbol;
      memset(judge->shuffled_cells, 0, sizeof judge->shuffled_cells);
      memcpy(judge->shuffled_cells, tables->cells[symbol], tables->size * tables->size);
      return;
    }
}

bool judge_breaks(Judge *judge, const Law *law, Budget *budget, int64_t *values) {
  const uint32_t size = judge->tables->size, count = law->variable_count;
  Block block = {judge, judge->tables, .lanes = 1, .values = values};
  for (; block.column_count < MIN(count, JUDGE_COLUMNS) && block.lanes * size <= JUDGE_LANES;
       block.column_count++, block.lanes *= size)
    if (block.column_count == judge->column_count)
      add_column(judge, block.lanes);
  const uint32_t lookups =
      judge->shuffled_symbol == SIZE_MAX ? block.lanes : block.lanes * size / VECTOR_BYTES;
  const uint64_t ticks = law_size(law) * (LOOKUPS_PER_TICK + lookups) / (2 * LOOKUPS_PER_TICK) + 1;
  for (uint32_t i = 0; i < count; i++)
    values[i] = 0;
  while (budget_spend(budget, ticks)) {
    const uint32_t lane = failing_lane(&block, law);
    if (lane < block.lanes) {
      for (uint32_t i = 0; i < block.column_count; i++)
        values[i] = judge->columns[i][lane];
      return true;
    }
    uint32_t turned = block.column_count;
    while (turned < count && ++values[turned] == size)
      values[turned++] = 0;
    if (turned == count)
      break;
  }
  return false;
}
