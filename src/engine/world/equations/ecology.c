// Choosing, attempting, learning, dying and inheriting.
#include "engine/world/equations/ecology.h"

#include "engine/world/equations/advisor.h"
#include "engine/world/equations/episode.h"
#include "engine/world/equations/recall.h"
#include "engine/world/session.h"
#include "language/algebra/law_set.h"
#include "support/base/utf8.h"
#include "support/os/workers.h"

#define COST_OF_HOLDING_BACK 1.0

enum {
  CLAIMS_CONSIDERED = 8,
  CONTESTANTS = 3,
};

typedef struct {
  size_t agent, claim;
  bool holds_back;
  Trial trial;
  Arena arena;
  const Evidence *evidence;
} Venture;

typedef struct {
  Ecology *ecology;
  Random random;
  uint32_t epoch;
  Recall *recall;
  Arena arena;
  Map tried; // pairs of an agent and a claim
  VEC(Venture) ventures;
} Habitat;

static bool is_new_to(Habitat *habitat, size_t agent, const Claim *claim, bool marks) {
  const uint64_t pair[] = {agent, claim_key(claim, 0).low};
  const bool is_new = !map_find(&habitat->tried, KEY_OF(pair));
  if (marks)
    map_insert(&habitat->arena, &habitat->tried, KEY_OF(pair), NULL);
  return is_new;
}

// Of a few claims, the agent takes the one most to its taste. It holds back if none is open to it.
static Venture choose(Habitat *habitat, size_t place) {
  const Ecology *ecology = habitat->ecology;
  const Agent *agent = &ecology->agents.items[place];
  Venture venture = {place, .holds_back = true};
  const Route *route = agent_route(&venture.arena, route_families, agent);
  double best = 0;
  for (int i = 0; i < CLAIMS_CONSIDERED; i++) {
    const size_t at = random_below(&habitat->random, (uint32_t)ecology->open.count);
    const Claim *claim = &ecology->open.items[at];
    const bool is_open_to_it = route && route_applies(route, claim) &&
                               !agent_is_wounded(agent, claim_basin(claim)) &&
                               is_new_to(habitat, place, claim, false);
    const double appetite = is_open_to_it ? agent_appetite(agent, claim_basin(claim)) *
                                                (1 + random_unit(&habitat->random))
                                          : 0;
    if (appetite > best || i == 0) {
      best = appetite;
      venture.claim = at;
      venture.holds_back = !is_open_to_it;
    }
  }
  const Claim *claim = &ecology->open.items[venture.claim];
  is_new_to(habitat, place, claim, !venture.holds_back);
  venture.trial = (Trial){{route, .ticks = (uint64_t)((double)ecology->stake * agent_stake(agent))},
                          .attempt = {*claim, .seed = ecology->call->seed}};
  return venture;
}

static void attempt(void *context, size_t index, int) {
  const Habitat *habitat = context;
  Venture *venture = &habitat->ventures.items[index];
  if (venture->holds_back)
    return;
  venture->trial.attempt.arena = &venture->arena;
  trial_run(&venture->trial, &habitat->ecology->budget);
  if (venture->trial.attempt.proposals.count)
    venture->evidence = certify(&venture->arena, venture->trial.attempt.proposals.items[0],
                                &(Diagnostics){.arena = &venture->arena});
}

static Deed deed_of(const Habitat *habitat, Venture *venture) {
  const Claim *claim = &venture->trial.attempt.claim;
  Deed deed = {habitat->epoch, .kind = DEED_MISS};
  if (venture->evidence)
    deed.kind = certificate_answers(evidence_certificate(venture->evidence), false)
                    ? DEED_CERTIFICATE
                    : DEED_OBSTRUCTION;
  else if (venture->holds_back || venture->trial.outcome == TRIAL_PROPOSED)
    deed.kind = venture->holds_back ? DEED_HELD_BACK : DEED_INVALID;
  Buffer name = {.arena = &venture->arena};
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    law_write_name(&name, claim->signature, &claim->hypotheses[i]);
    buffer_add_string(&name, i + 1 < claim->hypothesis_count ? "; " : " => ");
  }
  law_write_name(&name, claim->signature, claim->goals);
  const Text kept = text_slice(buffer_text(&name), 0, sizeof deed.claim - 1);
  memcpy(deed.claim, kept.data, utf8_valid_prefix(kept));
  return deed;
}

static void settle_up(Habitat *habitat, Venture *venture) {
  Ecology *ecology = habitat->ecology;
  Agent *agent = &ecology->agents.items[venture->agent];
  Claim *claim = &ecology->open.items[venture->claim];
  const Deed deed = deed_of(habitat, venture);
  if (venture->evidence && claim->goal_count) {
    book_add(session_book(ecology->call->session), venture->evidence);
    recall_note(habitat->recall, &venture->arena, evidence_certificate(venture->evidence));
  }
  if (deed.kind == DEED_CERTIFICATE && claim->goal_count) {
    claim->goal_count = 0;
    ecology->settled++;
    ecology->settled_by_children += agent->generation > 0;
  }
  // Even a trial that ends at once takes a turn, or a useless policy would live for ever.
  const double cost = venture->holds_back
                          ? COST_OF_HOLDING_BACK
                          : MAX((double)venture->trial.ticks / (double)ecology->stake, 1);
  if (venture->trial.outcome != TRIAL_INTERRUPTED)
    agent_experience(agent, claim_basin(&venture->trial.attempt.claim), deed, cost, ecology->death);
  ecology->deaths += agent->state != AGENT_ALIVE;
  arena_free(&venture->arena);
}

// The richest of a few living agents has each child. If all have died, the founders' line begins
// anew.
static void repopulate(Habitat *habitat) {
  Ecology *ecology = habitat->ecology;
  Arena *arena = &ecology->call->arena;
  VEC(size_t) living = {};
  for (size_t i = 0; i < ecology->agents.count; i++)
    if (ecology->agents.items[i].state == AGENT_ALIVE)
      vec_push(NULL, &living, i);
  for (size_t count = living.count; count < ecology->population; count++) {
    Agent *parent = NULL;
    for (int i = 0; living.count && i < CONTESTANTS; i++) {
      Agent *other =
          &ecology->agents
               .items[living.items[random_below(&habitat->random, (uint32_t)living.count)]];
      parent = !parent || other->budget > parent->budget ? other : parent;
    }
    Agent ancestor;
    if (!parent || random_below(&habitat->random, 8) == 0) {
      const Agents founders = agents_found(&habitat->arena, route_families);
      ancestor = founders.items[random_below(&habitat->random, (uint32_t)founders.count)];
      parent = &ancestor;
    }
    vec_push(arena, &ecology->agents,
             agent_child(route_families, parent, habitat->epoch, ecology->agents.count,
                         &habitat->random));
    ecology->births++;
  }
  vec_free(&living);
}

static void run_epoch(Habitat *habitat) {
  Ecology *ecology = habitat->ecology;
  repopulate(habitat);
  habitat->ventures.count = 0;
  for (size_t i = 0; i < ecology->agents.count; i++)
    if (ecology->agents.items[i].state == AGENT_ALIVE)
      vec_push(&habitat->arena, &habitat->ventures, choose(habitat, i));
  workers_for_each(ecology->call->jobs, habitat->ventures.count, attempt, habitat);
  VEC_EACH (venture, habitat->ventures)
    settle_up(habitat, venture);
  VEC_EACH (venture, habitat->ventures)
    agent_save(session_book(ecology->call->session), &ecology->agents.items[venture->agent]);
  for (size_t i = ecology->open.count; i-- > 0;)
    if (!ecology->open.items[i].goal_count)
      ecology->open.items[i] = vec_pop(&ecology->open);
}

void ecology_run(Ecology *ecology, size_t epochs) {
  Habitat habitat = {ecology, .recall = recall_open(session_book(ecology->call->session))};
  VEC_EACH (agent, ecology->agents)
    habitat.epoch = MAX(habitat.epoch, agent->last_acted);
  habitat.random.state = ecology->call->seed << 32 | habitat.epoch;
  for (size_t i = 0; i < epochs && ecology->open.count && budget_look(&ecology->budget); i++) {
    habitat.epoch++;
    run_epoch(&habitat);
    if (!habitat.ventures.count)
      break;
    call_progress(ecology->call, (double)i / (double)epochs, "%zu settled, %zu open",
                  ecology->settled, ecology->open.count);
  }
  recall_close(habitat.recall);
  arena_free(&habitat.arena);
}
