// Recording inferences, and turning those that a refutation rests on into a derivation.
#include "propose/refute/inference_log.h"

// What stands for the axiom in entries that are no step of a derivation.
#define ASSUMPTION UINT32_MAX
#define REWRITE (UINT32_MAX - 1)

#define UNNUMBERED UINT32_MAX

static LogEntry *entry_of(const InferenceLog *log, Fact fact) {
  return &log->entries.items[fact >> FACT_PLACE_BITS];
}

Inference log_step(InferenceLog *log, size_t axiom, const Fact *premises, size_t premise_count,
                   size_t atom_count) {
  LogEntry entry = {.axiom = (uint32_t)axiom,
                    .first = (uint32_t)log->numbers.count,
                    .number = UNNUMBERED,
                    .premise_count = (uint16_t)premise_count,
                    .atom_count = (uint8_t)atom_count};
  for (size_t i = 0; i < premise_count; i++) {
    entry.levels |= entry_of(log, premises[i])->levels;
    vec_push(log->arena, &log->numbers, premises[i]);
  }
  vec_push(log->arena, &log->entries, entry);
  return (Inference)log->entries.count - 1;
}

Inference log_assumption(InferenceLog *log, int level, size_t atom_count) {
  Inference assumption = log_step(log, ASSUMPTION, NULL, 0, atom_count);
  vec_last(&log->entries).levels = level < 0 ? 0 : UINT64_C(1) << level;
  return assumption;
}

Inference log_split(InferenceLog *log, size_t axiom, const Fact *premises, size_t premise_count,
                    int level, const ClosedCase *cases, size_t case_count) {
  Inference split = log_step(log, axiom, premises, premise_count, 0);
  LogEntry *entry = &vec_last(&log->entries);
  entry->case_count = (uint8_t)case_count;
  for (size_t i = 0; i < case_count; i++) {
    entry->levels |= log->entries.items[cases[i].refutation].levels & ~(UINT64_C(1) << level);
    vec_push(log->arena, &log->numbers, cases[i].assumption);
    vec_push(log->arena, &log->numbers, cases[i].refutation);
  }
  return split;
}

Fact log_rewrite(InferenceLog *log, Fact fact, Fact equality) {
  return fact_of(log_step(log, REWRITE, (Fact[]){fact, equality}, 2, 0), 0);
}

void log_truncate(InferenceLog *log, size_t count) {
  if (count == log->entries.count)
    return;
  log->numbers.count = log->entries.items[count].first;
  log->entries.count = count;
}

typedef struct {
  Arena *arena;
  InferenceLog *log;
  Derivation derivation;
  uint32_t fact_count;
  VEC(LogEntry *) numbered; // on the present branch
} Extraction;

static void give_number(Extraction *extraction, LogEntry *entry, uint32_t number) {
  entry->number = number;
  extraction->fact_count += entry->atom_count;
  vec_push(extraction->arena, &extraction->numbered, entry);
}

static void write_step(Extraction *extraction, const LogEntry *entry);

// The fact's number, after deriving it if this branch has not yet done so.
static uint32_t number_of(Extraction *extraction, Fact fact) {
  LogEntry *entry = entry_of(extraction->log, fact);
  if (entry->number == UNNUMBERED && entry->axiom == REWRITE) {
    const Fact *premises = &extraction->log->numbers.items[entry->first];
    number_of(extraction, premises[1]);
    give_number(extraction, entry, number_of(extraction, premises[0]));
  } else if (entry->number == UNNUMBERED) {
    write_step(extraction, entry);
    give_number(extraction, entry, extraction->fact_count);
  }
  return entry->number + fact % (1U << FACT_PLACE_BITS);
}

static void write_step(Extraction *extraction, const LogEntry *entry) {
  const Fact *premises = &extraction->log->numbers.items[entry->first];
  for (size_t i = 0; i < entry->premise_count; i++)
    number_of(extraction, premises[i]);
  vec_push(extraction->arena, &extraction->derivation, entry->axiom);
  for (size_t i = 0; i < entry->premise_count; i++)
    vec_push(extraction->arena, &extraction->derivation, number_of(extraction, premises[i]));
}

static void write_case(Extraction *extraction, ClosedCase closed) {
  InferenceLog *log = extraction->log;
  uint32_t fact_count = extraction->fact_count;
  size_t numbered = extraction->numbered.count;
  give_number(extraction, &log->entries.items[closed.assumption], fact_count);

  const LogEntry *refutation = &log->entries.items[closed.refutation];
  write_step(extraction, refutation);
  const Inference *cases = &log->numbers.items[refutation->first + refutation->premise_count];
  for (size_t i = 0; i < refutation->case_count; i++)
    write_case(extraction, (ClosedCase){cases[2 * i], cases[2 * i + 1]});

  while (extraction->numbered.count > numbered)
    vec_pop(&extraction->numbered)->number = UNNUMBERED;
  extraction->fact_count = fact_count;
}

Derivation log_extract(Arena *arena, InferenceLog *log, ClosedCase root) {
  Extraction extraction = {.arena = arena, .log = log};
  write_case(&extraction, root);
  return extraction.derivation;
}
