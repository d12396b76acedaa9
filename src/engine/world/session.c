// What the requests of one session share.
#include "engine/world/session.h"

struct lawbook_session {
  Arena arena;
  Keyring *keyring;
  Book *book;
};

lawbook_session *lawbook_open(const lawbook_settings *settings) {
  const lawbook_settings chosen = settings ? *settings : (lawbook_settings){};
  Session *session = heap_allocate(1, sizeof *session);
  Arena *arena = &session->arena;
  const char *folder = chosen.no_book ? NULL : keyring_home(arena, chosen.book);
  session->keyring = keyring_open(folder, chosen.key);
  session->book = book_open(folder, session->keyring);
  return session;
}

void lawbook_close(lawbook_session *session) {
  if (!session)
    return;
  book_close(session->book);
  keyring_close(session->keyring);
  arena_free(&session->arena);
  free(session);
}

Book *session_book(const Session *session) {
  return session->book;
}

Keyring *session_keyring(const Session *session) {
  return session->keyring;
}

const char *lawbook_book_folder(const lawbook_session *session) {
  return book_folder(session->book);
}

unsigned long long lawbook_book_revision(lawbook_session *session) {
  Arena scratch = {};
  const uint64_t revision = book_revision(session->book, &(Diagnostics){.arena = &scratch});
  arena_free(&scratch);
  return revision;
}
