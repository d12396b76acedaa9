// The guide's learning rules, with its constants.
#include "remember/pocket/membrane.h"

#include <math.h>
#include <time.h>

#define WEIGHTS_SHELF "pocket.weights"

#define CONFIDENCE_GAIN 0.1  // α
#define CONFIDENCE_LOSS 0.05 // β
#define AFFINITY_GAIN 1.0
#define AFFINITY_LOSS 10.0
#define LEARNING_RATE 0.01 // η
#define LESSONS_THAT_HALVE_RATE 1000
#define SECONDS_BETWEEN_TOUCHES 86400

static double logistic(double x) {
  return 1 / (1 + exp(-x));
}

static Text stored_on(Book *book, const char *shelf, Text key, Diagnostics *diagnostics) {
  Text stored;
  shelf_get(book, diagnostics->arena, shelf, key, &stored, diagnostics);
  return stored;
}

Membrane membrane_read(Text stored) {
  Membrane membrane = {};
  shelf_value_read(stored, &membrane, sizeof membrane);
  return membrane;
}

Membrane membrane_of(Book *book, PocketId id, Diagnostics *diagnostics) {
  return membrane_read(stored_on(book, MEMBRANE_SHELF, KEY_OF(id), diagnostics));
}

typedef struct {
  MembraneEvent event;
  double risk;
} Occurrence;

static Text apply_event(void *context, Arena *arena, Text old) {
  const Occurrence *it = context;
  if (!old.data && it->event != MEMBRANE_PUT)
    return old; // evicted meanwhile
  Membrane membrane = membrane_read(old);
  if (it->event == MEMBRANE_SUCCEEDED || it->event == MEMBRANE_FAILED) {
    membrane.log_odds += it->event == MEMBRANE_SUCCEEDED ? CONFIDENCE_GAIN : -CONFIDENCE_LOSS;
    membrane.uses++;
  } else if (it->event == MEMBRANE_RISK_DECLARED) {
    membrane.risk = it->risk;
    membrane.declares_risk = true;
  } else if (it->event != MEMBRANE_READ) {
    membrane.is_quarantined = it->event == MEMBRANE_QUARANTINED;
  }
  membrane.last_used = time(NULL);
  return text_copy(arena, KEY_OF(membrane));
}

void membrane_change(Book *book, PocketId id, MembraneEvent event, double risk) {
  const Occurrence occurrence = {event, risk};
  shelf_change(book, MEMBRANE_SHELF, KEY_OF(id), apply_event, KEY_OF(occurrence));
}

void membrane_touch(Book *book, PocketId id, const Membrane *membrane) {
  if (membrane->last_used < time(NULL) - SECONDS_BETWEEN_TOUCHES)
    membrane_change(book, id, MEMBRANE_READ, 0);
}

double membrane_confidence(const Membrane *membrane) {
  return logistic(membrane->log_odds);
}

double membrane_risk(const Membrane *membrane, const PocketHeader *header) {
  return membrane->declares_risk ? membrane->risk : signal_risk(&header->signal);
}

void pocket_tag(Book *book, Arena *arena, PocketId id, Text tag) {
  Buffer key = {.arena = arena};
  const uint64_t hash = text_hash(tag);
  buffer_add(&key, KEY_OF(id));
  buffer_add(&key, KEY_OF(hash));
  shelf_put(book, TAG_SHELF, buffer_text(&key), tag);
}

typedef struct {
  Arena *arena;
  Json tags;
} TagList;

static bool list_tag(void *context, Text, Text tag) {
  TagList *list = context;
  json_push(list->arena, &list->tags, json_text(text_copy(list->arena, tag)));
  return true;
}

Json pocket_tags(Book *book, PocketId id, Diagnostics *diagnostics) {
  TagList list = {diagnostics->arena, json_array()};
  shelf_scan(book, TAG_SHELF, KEY_OF(id), list_tag, &list, diagnostics);
  return list.tags;
}

bool affinity_of(Book *book, PocketId a, PocketId b, double *affinity, Diagnostics *diagnostics) {
  const PocketId pair[] = {a, b};
  return shelf_value_read(stored_on(book, AFFINITY_SHELF, KEY_OF(pair), diagnostics), affinity,
                          sizeof *affinity);
}

static Text add_affinity(void *change, Arena *arena, Text old) {
  double affinity = 0;
  shelf_value_read(old, &affinity, sizeof affinity);
  affinity += *(const double *)change;
  return text_copy(arena, KEY_OF(affinity));
}

void affinity_learn(Book *book, PocketId a, PocketId b, bool succeeded) {
  const PocketId pair[] = {a, b};
  const double change = succeeded ? AFFINITY_GAIN : -AFFINITY_LOSS;
  shelf_change(book, AFFINITY_SHELF, KEY_OF(pair), add_affinity, KEY_OF(change));
}

void affinity_reset(Book *book, PocketId a, PocketId b) {
  const PocketId pair[] = {a, b};
  shelf_delete(book, AFFINITY_SHELF, KEY_OF(pair));
}

static FitnessWeights weights_read(Text stored) {
  FitnessWeights weights = {.theta = {1, 1, 1}};
  shelf_value_read(stored, &weights, sizeof weights);
  return weights;
}

FitnessWeights fitness_weights(Book *book, Diagnostics *diagnostics) {
  return weights_read(stored_on(book, WEIGHTS_SHELF, TEXT("theta"), diagnostics));
}

double fitness_of(const FitnessWeights *weights, const double factors[FACTOR_COUNT]) {
  double sum = 0;
  for (size_t i = 0; i < FACTOR_COUNT; i++)
    sum += weights->theta[i] * factors[i];
  return logistic(sum);
}

void fitness_refine(FitnessWeights *weights, const double factors[FACTOR_COUNT], bool succeeded) {
  const double guess = fitness_of(weights, factors);
  const double rate = LEARNING_RATE / (1 + weights->lessons++ / LESSONS_THAT_HALVE_RATE);
  for (size_t i = 0; i < FACTOR_COUNT; i++)
    weights->theta[i] += rate * 2 * (succeeded - guess) * guess * (1 - guess) * factors[i];
}

typedef struct {
  double factors[FACTOR_COUNT];
  bool succeeded;
} Lesson;

static Text apply_lesson(void *context, Arena *arena, Text old) {
  const Lesson *lesson = context;
  FitnessWeights weights = weights_read(old);
  fitness_refine(&weights, lesson->factors, lesson->succeeded);
  return text_copy(arena, KEY_OF(weights));
}

void fitness_learn(Book *book, const double factors[FACTOR_COUNT], bool succeeded) {
  Lesson lesson = {.succeeded = succeeded};
  memcpy(lesson.factors, factors, sizeof lesson.factors);
  shelf_change(book, WEIGHTS_SHELF, TEXT("theta"), apply_lesson, KEY_OF(lesson));
}
