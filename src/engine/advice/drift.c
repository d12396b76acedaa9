// Going through process memory, proposals and agents.
#include "engine/advice/drift.h"

#include "engine/advice/agent.h"
#include "engine/advice/memory.h"
#include "engine/advice/proposal.h"
#include "language/algebra/notation.h"

typedef struct {
  Book *book;
  const RouteFamily *const *families;
  Diagnostics *diagnostics;
  Arena scratch;
} Inspection;

static const char *episode_drift(Inspection *inspection, const EpisodeRecord *record) {
  bool was_proposed = false;
  VEC_EACH (event, record->events)
    was_proposed |= event->outcome == TRIAL_PROPOSED;
  Cid cid;
  if (!record->certificate.size)
    return NULL;
  if (!was_proposed && record->is_current)
    return "ends in a certificate, though every trial missed";
  if (!cid_parse(record->certificate, &cid) ||
      !book_exhibit(inspection->book, &inspection->scratch, &cid,
                    &(Diagnostics){.arena = &inspection->scratch}))
    return "claims a certificate that the book does not hold";
  return NULL;
}

static bool inspect_episode(void *context, Text, Text value) {
  Inspection *inspection = context;
  EpisodeRecord record;
  arena_reset(&inspection->scratch);
  const char *drift = memory_read(&inspection->scratch, inspection->families, value, &record)
                          ? episode_drift(inspection, &record)
                          : NULL;
  if (drift) {
    Buffer claim = {.arena = &inspection->scratch};
    claim_write(&claim, &record.task.claim);
    diagnose_error(inspection->diagnostics, "drift", NO_SPAN, "the episode of %s %s",
                   buffer_text(&claim).data, drift);
  }
  return true;
}

size_t drift_check(Book *book, const RouteFamily *const *families, Diagnostics *diagnostics) {
  const size_t before = diagnostics->list.count;
  Inspection inspection = {book, families, .diagnostics = diagnostics};
  shelf_scan(book, EPISODE_SHELF, TEXT(""), inspect_episode, &inspection, diagnostics);
  arena_free(&inspection.scratch);

  const Json proposals = proposals_all(book, diagnostics);
  for (size_t i = 0; i < proposals.count; i++) {
    const Json *proposal = &proposals.items[i];
    if (!text_is(json_as_text(json_get(proposal, "boundary")), "advisory") ||
        json_get(proposal, "terminal_form"))
      diagnose_error(diagnostics, "drift", NO_SPAN, "the proposal %s claims to be more than advice",
                     json_as_text(json_get(proposal, "id")).data);
  }

  const Agents agents = agents_read(book, diagnostics);
  VEC_EACH (agent, agents)
    if (agent->state == AGENT_ALIVE ? agent->died != 0 : agent->last_acted > agent->died)
      diagnose_error(diagnostics, "drift", NO_SPAN, "the agent %s lives on after its death",
                     agent->name);
  return diagnostics->list.count - before;
}
