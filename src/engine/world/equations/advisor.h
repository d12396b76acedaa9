// The schedules of a call: the routes, the survivors' strategies, H-tilt and habits. It also
// gathers the telemetry from which later calls learn. Many threads may use one.
#pragma once

#include "engine/advice/tilt.h"
#include "engine/world/call.h"
#include "language/algebra/numbering.h"

// The families of routes, then NULL.
extern const RouteFamily *const route_families[];

Routes built_in_routes(Arena *arena);

typedef struct Advisor Advisor;

// It follows --schedule and --routes, and reads nothing before it is asked.
Advisor *advisor_open(Call *call);
void advisor_close(Advisor *advisor);

// The same routes in every basin, and the same schedule for as long as the advisor lasts.
const Schedule *advisor_schedule(Advisor *advisor, Basin basin);
const Schedule *advisor_fixed(Advisor *advisor);
TiltKind advisor_tilt(const Advisor *advisor);

// Appends the accepted motifs over the signature, as hints for the prover.
void advisor_hint(Advisor *advisor, Arena *arena, const Signature *signature, Laws *hints);

// `previous` is the trial before it on the same claim, or NULL.
void advisor_note(Advisor *advisor, Basin basin, const Event *previous, const Event *event,
                  size_t direct, size_t projected);

// Ends a claim. The first claim's telemetry shares the commit of its answer; the rest's is
// gathered.
void advisor_conclude(Advisor *advisor);

// False after failing the call, if --routes names one that does not exist.
bool advisor_knows_routes(Call *call);
