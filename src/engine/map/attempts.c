// The shelf of attempts: one value for each set of laws, revision of the book and route.
#include "engine/map/attempts.h"

#include "remember/book/shelf.h"

#define SHELF "map.attempts"

static Text shelf_key(Arena *arena, const Attempts *attempts, size_t route) {
  Buffer key = {.arena = arena};
  buffer_add(&key, KEY_OF(attempts->set->fingerprint));
  buffer_printf(&key, "%llu %s", (unsigned long long)attempts->revision,
                attempts->schedule->routes.items[route]->name);
  return buffer_text(&key);
}

static uint8_t *rounds_of(const Attempts *attempts, size_t route) {
  return attempts->rounds + route * attempts->set->count;
}

Attempts attempts_load(Arena *arena, Book *book, const LawSet *set, const Schedule *schedule) {
  Diagnostics ignored = {.arena = arena};
  const Attempts attempts = {set, schedule, book, book_revision(book, &ignored),
                             NEW_ARRAY(arena, uint8_t, schedule->routes.count * set->count)};
  for (size_t route = 0; route < schedule->routes.count; route++) {
    Text bytes = {};
    shelf_get(book, arena, SHELF, shelf_key(arena, &attempts, route), &bytes, &ignored);
    if (bytes.data && bytes.size == set->count)
      memcpy(rounds_of(&attempts, route), bytes.data, bytes.size);
  }
  return attempts;
}

void attempts_save(const Attempts *attempts) {
  Arena scratch = {};
  for (size_t route = 0; route < attempts->schedule->routes.count; route++)
    shelf_put(attempts->book, SHELF, shelf_key(&scratch, attempts, route),
              (Text){(const char *)rounds_of(attempts, route), attempts->set->count});
  arena_free(&scratch);
}

bool attempts_cover(const Attempts *attempts, const Turn *turn, uint32_t law) {
  return rounds_of(attempts, turn->place)[law] > turn->round;
}

void attempts_note(Attempts *attempts, const Turn *turn, uint32_t law, bool is_spent) {
  uint8_t *rounds = &rounds_of(attempts, turn->place)[law];
  *rounds = is_spent ? UINT8_MAX : MAX(*rounds, (uint8_t)(turn->round + 1));
}

Text attempts_bytes(const Attempts *attempts) {
  return (Text){(const char *)attempts->rounds,
                attempts->schedule->routes.count * attempts->set->count};
}

void attempts_merge(Attempts *attempts, Text bytes) {
  if (bytes.size != attempts_bytes(attempts).size)
    return;
  for (size_t i = 0; i < bytes.size; i++)
    attempts->rounds[i] = MAX(attempts->rounds[i], (uint8_t)bytes.data[i]);
}
