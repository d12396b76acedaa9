// What use has taught about pockets: confidence, Hebbian affinity, and the weights θ of fitness.
// None of it changes an id. Changes are queued, and each is atomic.
#pragma once

#include "remember/pocket/pocket.h"

#define VETO_THRESHOLD 0.7 // τ_v

// Books store these bytes. Zeroed, it is a pocket without a history.
typedef struct {
  double log_odds; // of its confidence
  double risk;
  int64_t uses;
  int64_t last_used; // in seconds since 1970
  uint32_t declares_risk;
  uint32_t is_quarantined;
} Membrane;

typedef enum {
  MEMBRANE_PUT,
  MEMBRANE_READ,
  MEMBRANE_SUCCEEDED,
  MEMBRANE_FAILED,
  MEMBRANE_RISK_DECLARED,
  MEMBRANE_QUARANTINED,
} MembraneEvent;

Membrane membrane_of(Book *book, PocketId id, Diagnostics *diagnostics);
Membrane membrane_read(Text stored);
void membrane_change(Book *book, PocketId id, MembraneEvent event, double risk);

// Notes that the pocket is still being read, at most once a day.
void membrane_touch(Book *book, PocketId id, const Membrane *membrane);

double membrane_confidence(const Membrane *membrane);
double membrane_risk(const Membrane *membrane, const PocketHeader *header);

void pocket_tag(Book *book, Arena *arena, PocketId id, Text tag);
Json pocket_tags(Book *book, PocketId id, Diagnostics *diagnostics);

// The affinity of B after A. False if the pair has no history.
bool affinity_of(Book *book, PocketId a, PocketId b, double *affinity, Diagnostics *diagnostics);
void affinity_learn(Book *book, PocketId a, PocketId b, bool succeeded);
void affinity_reset(Book *book, PocketId a, PocketId b);

typedef enum {
  FACTOR_SIMILARITY, // sim_H
  FACTOR_FIT,        // fit_L
  FACTOR_AFFINITY,   // aff_M
  FACTOR_COUNT,
} FitnessFactor;

// Books store these bytes.
typedef struct {
  double theta[FACTOR_COUNT];
  double lessons;
} FitnessWeights;

FitnessWeights fitness_weights(Book *book, Diagnostics *diagnostics);
double fitness_of(const FitnessWeights *weights, const double factors[FACTOR_COUNT]); // μ_f

// The guide's `refine`: one step down the gradient of the squared error, at a decaying rate.
void fitness_refine(FitnessWeights *weights, const double factors[FACTOR_COUNT], bool succeeded);
void fitness_learn(Book *book, const double factors[FACTOR_COUNT], bool succeeded);
