// A chart is all that is known among a set of laws: the projection of checked certificates, and the
// models among them. Many threads may use one.
#pragma once

#include "engine/report/relation.h"
#include "engine/world/call.h"
#include "remember/book/known_models.h"
#include "remember/book/projection.h"

typedef struct {
  const LawSet *set;
  Book *book;

  pthread_mutex_t lock; // guards the rest
  Projection projection;
  uint64_t *unfinished; // the laws that may still have an open goal
  uint64_t **infinite;  // for each law, NULL or the goals that no finite model of it breaks
  KnownModels models;   // only grows, and a copy stays valid
  ModelNames names;     // by the projection's tags
  Map surveyed;
  size_t changes;
  Arena arena;
} Chart;

void chart_start(Chart *chart, const LawSet *set, Book *book);
void chart_free(Chart *chart);

// Projects what the evidence says about the chart's laws, which may be nothing.
void chart_learn(Chart *chart, Arena *scratch, const Evidence *evidence);
// Learns every accepted entry of the book, and shows each that is about the chart's signature to
// `visit`, which may be NULL. A failure fails the call.
typedef void EvidenceVisitor(void *context, const Evidence *evidence);
bool chart_load(Chart *chart, Call *call, EvidenceVisitor *visit, void *context);

// Parts of a proposal about the chart's laws that together add all that it would. They leave out
// each goal that is settled, or that follows from another.
typedef VEC(const Certificate *) Parts;
Parts chart_news(Chart *chart, Arena *arena, const Certificate *proposal);

// For when no thread is learning: completes the projection, which the result borrows.
Relation chart_relation(Chart *chart);
// Notes in the book which models refute something for each law, so that `decide` finds them soon.
void chart_note_models(const Chart *chart);
