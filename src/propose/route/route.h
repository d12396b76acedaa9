// A route is one way of looking for certificates. It keeps nothing between attempts: the same
// claim, seed and ticks give the same result, and a later attempt simply gets more ticks.
#pragma once

#include "language/certificate/certificate.h"
#include "support/base/budget.h"
#include "support/base/random.h"

typedef VEC(const Certificate *) Certificates;

typedef struct {
  // The goals are those still open. A certificate that settles any of them is progress.
  Claim claim;
  Budget *budget;
  uint64_t seed;
  // Holds the proposals, and may hold anything else. It is reset soon after the attempt.
  Arena *arena;

  // Advice, which may be empty. A proposal must stand without it.
  const Law *consequences; // short laws that the hypotheses are known to imply
  size_t consequence_count;
  const Law *hints; // lemmas that may be worth deriving
  size_t hint_count;
  const Certificate *const *models; // known models over the signature, of these hypotheses or not
  size_t model_count;

  Certificates proposals; // added by attempt_propose
} Attempt;

// Proposes a body that settles the goals with these places in the attempt's claim, in this order.
void attempt_propose(Attempt *attempt, const CertificateKind *kind, const void *body,
                     const size_t *goals, size_t goal_count);

typedef enum {
  ROUTE_UNFINISHED, // more ticks, or the goals that are left, may give more
  ROUTE_EXHAUSTED,  // no further attempt on these hypotheses and goals can give more
} RouteEnd;

// What a route looks for. An obstruction ends the routes that it rules out.
typedef enum {
  SEEKS_PROOF,
  SEEKS_FINITE_MODEL,
  SEEKS_INFINITE_MODEL,
  SEEKS_OBSTRUCTION,
} Seeks;

enum {
  ROUTE_SETTINGS = 8
};

// A number that shapes a route's search. Any value in its range is safe, so advice may tune it.
typedef struct {
  const char *name;
  int32_t least;
  int32_t most;
} RouteSetting;

typedef struct Route Route;
struct Route {
  const char *name; // such as "table-5"
  Seeks seeks;
  // Effort rises in rounds, each with 4 times the ticks of the last. The route joins in at
  // `first_round`, with `first_ticks`. Round 0 is for microseconds; a route that joins at round r
  // with its fair share has about 2000 * 4^r ticks.
  int first_round;
  uint64_t first_ticks;
  // Whether it can work on the claim at all; quick. NULL means always.
  bool (*applies)(const Route *route, const Claim *claim);
  // Searches until the budget ends or it has proposals that are worth projecting.
  RouteEnd (*run)(const Route *route, Attempt *attempt);
  int32_t settings[ROUTE_SETTINGS];
};

// The routes of one technique, defined by a file NAME_routes.c.
typedef struct {
  const char *name;
  const Route *routes;
  size_t route_count;
  RouteSetting settings[ROUTE_SETTINGS]; // what the routes' settings mean; unused ones are zero
} RouteFamily;

// An `applies` for routes that work on claims about magmas alone.
bool route_takes_magmas(const Route *route, const Claim *claim);

// The name of an agent's route is that of the route that it tunes, this mark, and its own name.
#define AGENT_MARK "@"

// `families` ends with NULL. NULL if none has such a route.
const Route *route_named(const RouteFamily *const *families, Text name, const RouteFamily **family);

// A copy with these settings, each brought into its range.
Route *route_tuned(Arena *arena, const RouteFamily *family, const Route *route,
                   const int32_t *settings);

// Draws about two of the settings anew.
void route_settings_mutate(const RouteFamily *family, int32_t *settings, Random *random);
