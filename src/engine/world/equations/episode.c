// The episode loop.
#include "engine/world/equations/episode.h"

#include "language/certificate/chain.h"
#include "language/certificate/proof.h"
#include "support/os/workers.h"

// Before this round, a trial is over sooner than a thread starts.
enum {
  FIRST_PARALLEL_ROUND = 4
};

bool certificate_answers(const Certificate *certificate, bool finite) {
  const CertificateKind *kind = certificate->kind;
  if (!finite)
    return kind->conclusion != CONCLUDES_OBSTRUCTED;
  if (kind == &counter_chain_kind)
    kind = ((const ChainBody *)certificate->body)->refutation.certificate->kind;
  return kind->conclusion == CONCLUDES_TRUE || kind == &finite_proof_kind ||
         kind->form == FORM_FINITE_COUNTERMODEL;
}

static void end_route_if(Episode *episode, size_t place, bool ends) {
  if (ends)
    episode->next_round[place] = LAST_ROUND + 1;
}

void episode_start(Episode *episode) {
  episode->budget.superseded = &episode->is_answered;
  pthread_mutex_init(&episode->lock, NULL);
}

static void heed(Episode *episode, const Evidence *obstruction) {
  for (size_t i = 0; episode->schedule && i < episode->schedule->routes.count; i++)
    end_route_if(episode, i,
                 obstruction_ends_route(evidence_certificate(obstruction),
                                        episode->schedule->routes.items[i]));
}

void episode_schedule(Episode *episode, const Schedule *schedule) {
  episode->schedule = schedule;
  episode->next_round = NEW_ARRAY(episode->diagnostics->arena, uint8_t, schedule->routes.count);
  for (size_t i = 0; i < schedule->routes.count; i++)
    end_route_if(episode, i,
                 episode->finite && schedule->routes.items[i]->seeks == SEEKS_INFINITE_MODEL);
  VEC_EACH (obstruction, episode->obstructions)
    heed(episode, *obstruction);
}

void episode_learn(Episode *episode, const Evidence *evidence) {
  const Certificate *certificate = evidence_certificate(evidence);
  if (certificate_answers(certificate, episode->finite)) {
    if (!atomic_exchange(&episode->is_answered, true))
      episode->answer = evidence;
  } else if (certificate->kind->conclusion == CONCLUDES_OBSTRUCTED) {
    vec_push(episode->diagnostics->arena, &episode->obstructions, evidence);
    heed(episode, evidence);
  }
}

void episode_resume(Episode *episode, Events earlier) {
  VEC_EACH (event, earlier) {
    const size_t place = schedule_place(episode->schedule, text_of(event->turn.route->name));
    if (place == SIZE_MAX || (event->outcome != TRIAL_MISSED && event->outcome != TRIAL_EXHAUSTED))
      continue;
    episode->next_round[place] = (uint8_t)MAX(episode->next_round[place], event->turn.round + 1);
    end_route_if(episode, place, event->outcome == TRIAL_EXHAUSTED);
    vec_push(episode->diagnostics->arena, &episode->events, *event);
  }
  episode->resumed_events = episode->events.count;
}

// The next turn that is worth a trial, unless it is past the last round.
static bool peek_turn(Episode *episode, Turn *turn) {
  if (episode->answer || !budget_look(&episode->budget))
    return false;
  for (; episode->cursor < episode->schedule->turns.count; episode->cursor++) {
    *turn = episode->schedule->turns.items[episode->cursor];
    const uint8_t *next_round = &episode->next_round[turn->place];
    if (turn->round >= *next_round && turn->round > episode->last_round)
      return false;
    end_route_if(episode, turn->place,
                 turn->round >= *next_round && !route_applies(turn->route, &episode->task.claim));
    if (turn->round >= *next_round)
      return true;
  }
  return false;
}

// How many cores the episode should take up, or give back if negative.
static int spare_cores(const Episode *episode, const Turn *next) {
  const int spare = episode->cores->count - atomic_load(&episode->cores->busy);
  return next->round < FIRST_PARALLEL_ROUND ? 0 : MAX(spare, 1 - episode->lanes);
}

static bool take_turn(Episode *episode, Turn *turn) {
  if (!peek_turn(episode, turn) || (episode->must_regroup |= spare_cores(episode, turn) != 0))
    return false;
  episode->cursor++;
  episode->next_round[turn->place] = (uint8_t)(turn->round + 1);
  return true;
}

// Says whether anything in the trial's arena must be kept.
static bool absorb(Episode *episode, Trial *trial) {
  bool accepted = false;
  VEC_EACH (proposal, trial->attempt.proposals) {
    if (episode->answer)
      break;
    const Evidence *evidence = certify(trial->attempt.arena, *proposal, episode->diagnostics);
    if (evidence)
      episode_learn(episode, evidence);
    else
      trial->outcome = TRIAL_REFUSED;
    accepted |= evidence != NULL;
    episode->decisive = trial->turn;
  }
  end_route_if(episode, trial->turn.place,
               trial->route_is_spent || trial->outcome == TRIAL_REFUSED);
  episode->ran_out_of_memory |= trial->outcome == TRIAL_OUT_OF_MEMORY;
  episode->ticks += trial->ticks;
  vec_push(episode->diagnostics->arena, &episode->events,
           (Event){trial->turn, trial->ticks, trial->outcome});
  return accepted;
}

static void run_lane(void *context, int lane) {
  Episode *episode = context;
  Arena own = {};
  Arena *arena = lane == 0 ? episode->scratch : &own;
  pthread_mutex_lock(&episode->lock);
  for (Turn turn; take_turn(episode, &turn);) {
    const Budget budget = episode->budget;
    pthread_mutex_unlock(&episode->lock);
    Trial trial = {turn, .attempt = episode->task};
    trial.attempt.arena = arena;
    trial_run(&trial, &budget);
    pthread_mutex_lock(&episode->lock);
    if (absorb(episode, &trial)) {
      vec_push(episode->diagnostics->arena, &episode->kept, *arena);
      *arena = (Arena){};
    }
    arena_reset(arena);
  }
  pthread_mutex_unlock(&episode->lock);
  arena_free(&own);
}

bool episode_run(Episode *episode, int last_round) {
  episode->last_round = last_round;
  for (Turn turn; peek_turn(episode, &turn);) {
    episode->lanes = 1;
    episode->must_regroup = false;
    const int borrowed = spare_cores(episode, &turn);
    episode->lanes += borrowed;
    atomic_fetch_add(&episode->cores->busy, borrowed);
    workers_run(episode->lanes, run_lane, episode);
    atomic_fetch_sub(&episode->cores->busy, borrowed);
  }
  return episode->answer;
}

const char *episode_limit(const Episode *episode) {
  if (episode->budget.state != BUDGET_LEFT)
    return budget_limit_name(episode->budget.state);
  return episode->ran_out_of_memory ? budget_limit_name(BUDGET_OUT_OF_MEMORY) : NULL;
}

void episode_free(Episode *episode) {
  if (episode->kept.count && !episode->scratch->chunk)
    *episode->scratch = vec_pop(&episode->kept);
  arena_reset(episode->scratch);
  VEC_EACH (arena, episode->kept)
    arena_free(arena);
  pthread_mutex_destroy(&episode->lock);
}
