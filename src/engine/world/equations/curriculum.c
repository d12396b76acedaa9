// Carrying a stage's result over to the target.
#include "engine/world/equations/curriculum.h"

#include "engine/advice/continuation.h"
#include "language/certificate/proof.h"
#include "verify/kernel/kernel.h"

static void add_hint(Arena *arena, Attempt *task, const Law *hint) {
  Law *hints = NEW_ARRAY(arena, Law, task->hint_count + 1);
  for (size_t i = 0; i < task->hint_count; i++)
    hints[i] = task->hints[i];
  hints[task->hint_count++] = *hint;
  task->hints = hints;
}

static const Certificate *carried_over(Episode *target, const Action *action,
                                       const Certificate *found) {
  Arena *arena = target->diagnostics->arena;
  Budget budget = {.tick_limit = TICKS_PER_SECOND};
  if (action->kind == ACTION_DUAL)
    return certificate_mirror(arena, found);
  if (found->kind->conclusion == CONCLUDES_FALSE)
    return kernel_retarget(&(Check){arena, &budget, NULL}, found, &target->task.claim);
  const Proof *proof =
      found->kind == &proof_kind && action->kind == ACTION_WEAKER_GOAL ? found->body : NULL;
  for (size_t i = 0; proof && i < proof->lemma_count; i++)
    if (law_is_equation(&proof->lemmas[i].law))
      add_hint(arena, &target->task, &proof->lemmas[i].law);
  return NULL;
}

static void run_stage(Episode *target, const Action *action, int last_round) {
  static const Route by_curriculum = {.name = "curriculum"};
  Arena *arena = target->diagnostics->arena, scratch = {};
  Episode stage = {.task = {.claim = action->claim,
                            .seed = target->task.seed,
                            .models = target->task.models,
                            .model_count = target->task.model_count},
                   .finite = target->finite,
                   .budget = target->budget,
                   .cores = target->cores,
                   .diagnostics = target->diagnostics,
                   .scratch = &scratch};
  episode_start(&stage);
  episode_schedule(&stage, target->schedule);
  const Certificate *found = episode_run(&stage, last_round)
                                 ? certificate_copy(arena, evidence_certificate(stage.answer))
                                 : NULL;
  target->ticks += stage.ticks;
  episode_free(&stage);
  arena_free(&scratch);
  const Certificate *candidate = found ? carried_over(target, action, found) : NULL;
  const Evidence *evidence = candidate ? certify(arena, candidate, target->diagnostics) : NULL;
  if (evidence) {
    episode_learn(target, evidence);
    target->decisive = (Turn){.route = &by_curriculum};
  }
}

void curriculum_run(Episode *target, int last_round) {
  const Curriculum curriculum = curriculum_for(target->diagnostics->arena, &target->task.claim);
  VEC_EACH (action, curriculum)
    if (!target->answer)
      run_stage(target, action, last_round);
}
