// Proposals as JSON. The accepted ones are also on a shelf of their own, which searches read.
#include "engine/advice/proposal.h"

#define ID_PREFIX "p-"

static Text written(Arena *arena, const Json *proposal) {
  Buffer out = {.arena = arena};
  json_write(&out, proposal);
  return buffer_text(&out);
}

static const Json *proposal_read(Arena *arena, Text stored) {
  const Json *json = stored.size ? json_read(arena, stored, &(Diagnostics){.arena = arena}) : NULL;
  const bool is_whole =
      json_as_text(json_get(json, "id")).data && json_as_text(json_get(json, "kind")).data &&
      json_as_text(json_get(json, "summary")).data && json_as_text(json_get(json, "status")).data;
  return is_whole ? json : NULL;
}

static const Json *proposal_named(Book *book, Text id, Diagnostics *diagnostics) {
  Text stored;
  shelf_get(book, diagnostics->arena, PROPOSAL_SHELF, id, &stored, diagnostics);
  return proposal_read(diagnostics->arena, stored);
}

Json proposal_offer(Book *book, Arena *arena, const char *kind, Text identity, Text summary,
                    Json fields) {
  const Text id =
      text_format(arena, ID_PREFIX "%010llx",
                  (unsigned long long)(text_hash(identity) ^ text_hash(text_of(kind))) >> 24);
  const Json *known = proposal_named(book, id, &(Diagnostics){.arena = arena});
  Json proposal = json_object();
  json_set(arena, &proposal, "id", json_text(id));
  json_set(arena, &proposal, "boundary", json_string("advisory"));
  json_set(arena, &proposal, "kind", json_string(kind));
  json_set(arena, &proposal, "status",
           known ? *json_get(known, "status") : json_string(entry_status_name(ENTRY_CANDIDATE)));
  json_set(arena, &proposal, "summary", json_text(summary));
  for (size_t i = 0; i < fields.count; i++)
    json_add(arena, &proposal, fields.members[i].key, fields.members[i].value);
  if (!known)
    shelf_put_if_absent(book, PROPOSAL_SHELF, id, written(arena, &proposal));
  return proposal;
}

bool proposal_id_is_meant(Text name) {
  return text_starts_with(name, ID_PREFIX);
}

typedef struct {
  Arena *arena;
  Json list;
} Gathering;

static bool gather(void *context, Text, Text value) {
  Gathering *gathering = context;
  const Json *proposal = proposal_read(gathering->arena, value);
  if (proposal)
    json_push(gathering->arena, &gathering->list, *proposal);
  return true;
}

static Json proposals_on(Book *book, const char *shelf, Diagnostics *diagnostics) {
  Gathering gathering = {diagnostics->arena, json_array()};
  shelf_scan(book, shelf, TEXT(""), gather, &gathering, diagnostics);
  return gathering.list;
}

Json proposals_all(Book *book, Diagnostics *diagnostics) {
  return proposals_on(book, PROPOSAL_SHELF, diagnostics);
}

Json proposals_accepted(Book *book, Diagnostics *diagnostics) {
  return proposals_on(book, ACCEPTED_SHELF, diagnostics);
}

const Json *proposal_review(Book *book, Text id, EntryStatus status, Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  const Json *known = proposal_named(book, id, diagnostics);
  if (!known) {
    diagnose_error(diagnostics, "unknown-entry", NO_SPAN, "there is no proposal %.*s",
                   TEXT_ARGS(id));
    return NULL;
  }
  Json *proposal = arena_copy(arena, known, sizeof *known);
  json_set(arena, proposal, "status", json_string(entry_status_name(status)));
  shelf_put(book, PROPOSAL_SHELF, id, written(arena, proposal));
  if (status == ENTRY_ACCEPTED)
    shelf_put(book, ACCEPTED_SHELF, id, written(arena, proposal));
  else
    shelf_delete(book, ACCEPTED_SHELF, id);
  return book_flush(book, diagnostics) ? proposal : NULL;
}
