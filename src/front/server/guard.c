// The checks that keep other users, and pages in the user's browser, away from the server.
#include "front/server/guard.h"

#include <sodium.h>
#include <unistd.h>

#include "support/base/limits.h"
#include "support/os/draft.h"
#include "support/os/file.h"
#include "support/os/path.h"

enum {
  TOKEN_BYTES = 32,
  SHORTEST_TOKEN = 16,
};

static Text new_token(Arena *arena) {
  uint8_t random[TOKEN_BYTES];
  randombytes_buf(random, sizeof random);
  char *digits = NEW_ARRAY(arena, char, 2 * TOKEN_BYTES + 1);
  return text_of(sodium_bin2hex(digits, 2 * TOKEN_BYTES + 1, random, sizeof random));
}

static void read_token_file(Guard *guard, const char *folder, Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  const char *path = path_join(arena, folder, TOKEN_FILE);
  const int lock = folder_lock(folder, diagnostics);
  if (lock < 0)
    return;
  Draft *draft = file_exists(path) ? NULL : draft_open(path, DRAFT_PRIVATE, diagnostics);
  if (draft) {
    draft_add(draft, text_format(arena, "%s\n", new_token(arena).data));
    draft_commit(draft, diagnostics);
  }
  folder_unlock(lock);
  file_read(arena, path, MEBIBYTE, &guard->token, diagnostics);
}

bool guard_load_token(Guard *guard, const char *folder, Diagnostics *diagnostics) {
  guard->token = text_of(getenv("LAWBOOK_TOKEN"));
  if (!guard->token.data && folder)
    read_token_file(guard, folder, diagnostics);
  else if (!guard->token.data)
    guard->token = new_token(diagnostics->arena);
  guard->token = text_trim(guard->token);
  if (!diagnostics_error(diagnostics) && guard->token.size < SHORTEST_TOKEN)
    diagnose_error(diagnostics, "token", NO_SPAN, "the token has fewer than %d characters",
                   SHORTEST_TOKEN);
  return !diagnostics_error(diagnostics);
}

static bool names_host(const char *host, const char *name) {
  const size_t size = strlen(name);
  if (strncasecmp(host, name, size) != 0)
    return false;
  const char *port = host + size;
  return !*port || (*port == ':' && !port[1 + strspn(port + 1, "0123456789")]);
}

bool guard_knows_host(const Guard *guard, const char *host) {
  if (!host)
    return false;
  VEC_EACH (name, guard->hosts)
    if (names_host(host, *name))
      return true;
  return names_host(host, "127.0.0.1") || names_host(host, "localhost") ||
         names_host(host, "[::1]");
}

bool guard_is_same_origin(const char *origin, const char *host) {
  const char *authority = origin ? strstr(origin, "://") : NULL;
  return !origin || (authority && strcasecmp(authority + strlen("://"), host) == 0);
}

bool guard_accepts_token(const Guard *guard, const char *authorization) {
  const char scheme[] = "Bearer ";
  if (!authorization || strncasecmp(authorization, scheme, strlen(scheme)) != 0)
    return false;
  const Text token = text_trim(text_of(authorization + strlen(scheme)));
  return token.size == guard->token.size &&
         sodium_memcmp(token.data, guard->token.data, token.size) == 0;
}
