// Lends the equational engine to AISP's reasoning, and reads the documents that it is about.
#include "engine/world/aisp/reasoner.h"

#include "engine/world/attest.h"
#include "engine/world/equations/decider.h"
#include "language/aisp/read.h"
#include "language/aisp/validate.h"
#include "propose/outside/proposer.h"
#include "support/base/utf8.h"

enum {
  SECONDS_PER_DOCUMENT = 30
};

static const Certificate *propose(void *call, Arena *arena, const Claim *claim, double seconds) {
  Arena scratch = {};
  Decider *decider = decider_open(call, (DeciderSettings){seconds, .read_only = true});
  Decision *decision =
      decider_decide(decider, 0, claim, (Laws){}, &(Diagnostics){.arena = &scratch});
  const Certificate *certificate =
      decision->evidence ? certificate_copy(arena, decision->certificate) : NULL;
  decision_free(decision);
  decider_close(decider);
  arena_free(&scratch);
  return certificate;
}

Reasoner call_reasoner(Call *call, Arena *arena) {
  return (Reasoner){
      arena, solver_find(arena),
      attest_budget(call, SECONDS_PER_DOCUMENT * TICKS_PER_SECOND, SECONDS_PER_DOCUMENT), propose,
      call};
}

const AispDocument *aisp_read_one(Arena *arena, const char *name, Text text, bool is_fragment,
                                  Diagnostics *diagnostics) {
  const AispFile file = aisp_read(arena, name, text, is_fragment);
  if (file.readings.count != 1) {
    diagnose_error(diagnostics, "document", NO_SPAN,
                   "%s holds %zu AISP documents, and one is needed", name, file.readings.count);
    return NULL;
  }
  AispReading *reading = file.readings.items;
  const bool is_well_formed =
      aisp_validate(reading->document, &(AispRules){.fragment = is_fragment}, &reading->diagnostics)
          .well_formed;
  aisp_locate(reading->document, name, &reading->diagnostics);
  VEC_EACH (diagnostic, reading->diagnostics.list)
    if (!is_well_formed && diagnostic->severity == SEVERITY_ERROR)
      vec_push(diagnostics->arena, &diagnostics->list, *diagnostic);
  return is_well_formed ? reading->document : NULL;
}

const AispDocument *call_read_document(const Call *call, Arena *arena, const char *name,
                                       Diagnostics *diagnostics) {
  Text text = {};
  if (call_read_text(call, arena, name, &text, diagnostics))
    return aisp_read_one(arena, name, text, false, diagnostics);
  diagnostics_locate(diagnostics, name, text, 1);
  return NULL;
}

const AispDocument **call_read_documents(Call *call) {
  Diagnostics diagnostics = {.arena = &call->arena};
  const AispDocument **documents =
      NEW_ARRAY(&call->arena, const AispDocument *, call->arguments.count);
  for (size_t i = 0; i < call->arguments.count; i++)
    documents[i] = call_read_document(call, &call->arena, call->arguments.items[i], &diagnostics);
  return !diagnostics_error(&diagnostics) || call_fail_with(call, &diagnostics) ? documents : NULL;
}

const AispDocument *call_propose_document(const Call *call, const Json *question,
                                          Diagnostics *diagnostics) {
  constexpr double patience = 120;
  Arena *arena = diagnostics->arena;
  const Proposer *proposer = proposer_open(arena, call_text(call, "proposer"), diagnostics);
  const Budget budget = call_budget(call, patience);
  Text reply;
  if (!proposer || !proposer_ask(arena, proposer, question, &budget, &reply, diagnostics) ||
      !utf8_accept(&reply, diagnostics))
    return NULL;
  return aisp_read_one(arena, "the proposal", reply, false, diagnostics);
}
