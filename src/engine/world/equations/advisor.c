// The table of route families, and advice applied to it.
#include "engine/world/equations/advisor.h"

#include "engine/advice/agent.h"
#include "engine/advice/habit.h"
#include "engine/advice/proposal.h"
#include "engine/world/session.h"
#include "language/algebra/codec.h"

#define ROW(family) extern const RouteFamily family;
#include "route_families.inc"
#undef ROW

const RouteFamily *const route_families[] = {
#define ROW(family) &(family),
#include "route_families.inc"
#undef ROW
    NULL,
};

struct Advisor {
  Call *call;
  Book *book;
  pthread_mutex_t lock; // guards the rest
  Arena arena;
  bool is_loaded;
  Schedule fixed;
  Json accepted;
  const Schedule *by_basin[BASIN_COUNT];
  Telemetry telemetry;
  size_t concluded;
};

Routes built_in_routes(Arena *arena) {
  Routes routes = {};
  for (const RouteFamily *const *family = route_families; *family; family++)
    for (size_t i = 0; i < (*family)->route_count; i++)
      vec_push(arena, &routes, &(*family)->routes[i]);
  return routes;
}

Advisor *advisor_open(Call *call) {
  Advisor *advisor = heap_allocate(1, sizeof *advisor);
  Book *book = session_book(call->session);
  *advisor = (Advisor){call, book, PTHREAD_MUTEX_INITIALIZER, .telemetry = {.book = book}};
  return advisor;
}

void advisor_close(Advisor *advisor) {
  telemetry_flush(&advisor->telemetry);
  arena_free(&advisor->arena);
  free(advisor);
}

bool advisor_knows_routes(Call *call) {
  const RouteFamily *family;
  for (Text rest = text_of(call_text(call, "routes")), name; text_split(&rest, ',', &name);)
    if (!route_named(route_families, text_slice(name, 0, text_find(name, AGENT_MARK)), &family)) {
      const Routes routes = built_in_routes(&call->arena);
      Buffer names = {.arena = &call->arena};
      VEC_EACH (route, routes)
        buffer_printf(&names, " %s", (*route)->name);
      return call_fail(call, "there is no route '%.*s'; there are:%s", TEXT_ARGS(name),
                       buffer_text(&names).data);
    }
  return true;
}

// Those whose names are in the list, which has commas between them. All, if it is empty.
static Routes routes_among(Arena *arena, Routes routes, Text names) {
  Routes chosen = {};
  VEC_EACH (route, routes)
    for (Text rest = names, name; text_split(&rest, ',', &name);)
      if (text_is(name, (*route)->name))
        vec_push(arena, &chosen, *route);
  return names.size ? chosen : routes;
}

// The ranks of one map must agree on their schedule, and only one of them has the book.
static bool stands_alone(const Advisor *advisor) {
  return advisor->call->peers.count <= 1;
}

static void load(Advisor *advisor) {
  if (advisor->is_loaded)
    return;
  Arena *arena = &advisor->arena;
  Diagnostics ignored = {.arena = arena};
  Routes routes = built_in_routes(arena);
  if (stands_alone(advisor)) {
    const Routes legacy =
        agents_legacy(arena, route_families, agents_read(advisor->book, &ignored));
    VEC_EACH (route, legacy)
      vec_push(arena, &routes, *route);
    advisor->accepted = proposals_accepted(advisor->book, &ignored);
  }
  advisor->fixed = schedule_fixed(
      arena, routes_among(arena, routes, text_of(call_text(advisor->call, "routes"))));
  advisor->is_loaded = true;
}

TiltKind advisor_tilt(const Advisor *advisor) {
  if (!stands_alone(advisor) || call_text_is(advisor->call, "schedule", "fixed"))
    return TILT_FIXED;
  return call_text_is(advisor->call, "schedule", "spectral") ? TILT_SPECTRAL : TILT_LITE;
}

static const Schedule *plan(Advisor *advisor, Basin basin) {
  Arena *arena = &advisor->arena, scratch = {};
  Turns turns = {};
  habits_open(&scratch, &advisor->accepted, &advisor->fixed, basin, &turns);
  const Tilt tilt = tilt_of(advisor->book, &scratch, &advisor->fixed, basin, advisor_tilt(advisor));
  Schedule schedule = advisor->fixed;
  if (turns.count || tilt.count) {
    for (size_t i = 0; i < schedule.turns.count; i++)
      vec_push(&scratch, &turns, tilt.count ? tilt.items[i].turn : schedule.turns.items[i]);
    schedule = schedule_reordered(arena, &advisor->fixed, turns);
  }
  arena_free(&scratch);
  return arena_copy(arena, &schedule, sizeof schedule);
}

const Schedule *advisor_fixed(Advisor *advisor) {
  pthread_mutex_lock(&advisor->lock);
  load(advisor);
  pthread_mutex_unlock(&advisor->lock);
  return &advisor->fixed;
}

const Schedule *advisor_schedule(Advisor *advisor, Basin basin) {
  pthread_mutex_lock(&advisor->lock);
  load(advisor);
  if (!advisor->by_basin[basin])
    advisor->by_basin[basin] = plan(advisor, basin);
  const Schedule *schedule = advisor->by_basin[basin];
  pthread_mutex_unlock(&advisor->lock);
  return schedule;
}

void advisor_hint(Advisor *advisor, Arena *arena, const Signature *signature, Laws *hints) {
  advisor_fixed(advisor);
  Law motif;
  for (size_t i = 0; signature_is_magma(signature) && i < json_length(&advisor->accepted); i++)
    if (law_from_json(arena, signature, json_get(json_at(&advisor->accepted, i), "motif"),
                      &motif) &&
        law_is_equation(&motif))
      vec_push(arena, hints, motif);
}

void advisor_note(Advisor *advisor, Basin basin, const Event *previous, const Event *event,
                  size_t direct, size_t projected) {
  pthread_mutex_lock(&advisor->lock);
  if (event->outcome != TRIAL_INTERRUPTED && book_folder(advisor->book))
    telemetry_note(&advisor->telemetry, basin, previous, event, direct, projected);
  pthread_mutex_unlock(&advisor->lock);
}

void advisor_conclude(Advisor *advisor) {
  pthread_mutex_lock(&advisor->lock);
  if (advisor->concluded++ == 0)
    telemetry_flush(&advisor->telemetry);
  pthread_mutex_unlock(&advisor->lock);
}
