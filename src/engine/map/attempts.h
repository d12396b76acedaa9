// How far each route has been tried on each law of a set, so that no run repeats a failed attempt.
// It is advice: a wrong record can only leave a pair open.
#pragma once

#include "engine/world/equations/trial.h"
#include "language/algebra/law_set.h"
#include "remember/book/book.h"

typedef struct {
  const LawSet *set;
  const Schedule *schedule;
  Book *book;
  uint64_t revision; // of the book: a rejected entry reopens pairs that no attempt has seen
  uint8_t *rounds;   // for each route and then each law, how many were tried
} Attempts;

Attempts attempts_load(Arena *arena, Book *book, const LawSet *set, const Schedule *schedule);
void attempts_save(const Attempts *attempts);

bool attempts_cover(const Attempts *attempts, const Turn *turn, uint32_t law);
// With `is_spent`, no later round is worth a trial.
void attempts_note(Attempts *attempts, const Turn *turn, uint32_t law, bool is_spent);

// The record as bytes, and adding another record of the same set and schedule to it.
Text attempts_bytes(const Attempts *attempts);
void attempts_merge(Attempts *attempts, Text bytes);
