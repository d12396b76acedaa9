// Process memory: the trials of a claim's latest search. It is history, and no evidence. A fixed
// number of places holds it, so a newer claim's record may take an older one's.
#pragma once

#include "propose/route/schedule.h"
#include "remember/book/known_models.h"
#include "remember/book/shelf.h"

#define EPISODE_SHELF "advice.episodes"

typedef struct {
  Attempt task; // the claim, the seed and the hints; its models are those below
  bool finite;
  ModelNames models;
  Events events;    // their turns have no place
  Text certificate; // the CID that the boundary promoted, or empty
  bool is_current;  // made by this version of the program, so that its ticks repeat
} EpisodeRecord;

Ticket memory_keep(Book *book, Arena *scratch, const EpisodeRecord *record);

// `families` ends with NULL. False if there is no record of the claim or of a variant.
bool memory_recall(Book *book, Arena *arena, const RouteFamily *const *families, const Claim *claim,
                   EpisodeRecord *record);

// The same for a value of the shelf.
bool memory_read(Arena *arena, const RouteFamily *const *families, Text stored,
                 EpisodeRecord *record);
