// What the requests of one session share.
#include "engine/world/call.h"

struct lawbook_session {
  Arena arena;
  lawbook_settings settings;
};

static const char *copy(Arena *arena, const char *string) {
  return string ? text_copy(arena, text_of(string)).data : NULL;
}

lawbook_session *lawbook_open(const lawbook_settings *settings) {
  Session *session = heap_allocate(1, sizeof *session);
  if (settings)
    session->settings = (lawbook_settings){copy(&session->arena, settings->book), settings->no_book,
                                           copy(&session->arena, settings->key)};
  return session;
}

void lawbook_close(lawbook_session *session) {
  if (session)
    arena_free(&session->arena);
  free(session);
}
