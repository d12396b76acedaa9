// lawbook learn digest: a proof made short and readable, or the lemmas that recur in the book.
#include "engine/advice/motif.h"
#include "engine/api/operation.h"
#include "engine/world/advice_write.h"
#include "engine/world/equations/decider.h"
#include "engine/world/equations/proofs.h"
#include "engine/world/equations/statements.h"
#include "engine/world/session.h"
#include "language/algebra/notation.h"
#include "propose/prove/shorten.h"
#include "remember/book/shelf.h"
#include "support/os/workers.h"

#define DIGEST_SHELF "advice.digests"

static const Option options[] = {
    {"timeout", LAWBOOK_OPTION_NUMBER, "SECONDS",
     "for finding the proof, and again for shortening it", "5", .least = 0.001, .most = 1e9},
    {"top", LAWBOOK_OPTION_INTEGER, "N", "without a claim: how many motifs", "12", .least = 1,
     .most = 1000},
    {},
};

typedef struct {
  Call *call;
  const Certificate *original;
  Arena *arenas; // these two have one for each worker
  const Certificate **results;
} Shortening;

static void shorten(void *context, int worker) {
  const Shortening *it = context;
  Budget budget = call_budget(it->call, call_number(it->call, "timeout"));
  it->results[worker] = proof_shorten(&it->arenas[worker], it->original, &budget,
                                      it->call->seed * 1024 + (uint64_t)worker);
}

static bool is_better(Arena *arena, const Certificate *candidate, const Certificate *best) {
  return candidate && candidate->kind == &proof_kind && candidate->claim.goal_count == 1 &&
         claim_variant(arena, &candidate->claim, &best->claim) &&
         proof_inferences(candidate->body, 1) < proof_inferences(best->body, 1) &&
         certify(arena, candidate, &(Diagnostics){.arena = arena});
}

// Goes on from the digest that the book has, which is checked again like any proposal.
static const Certificate *digest_of(Call *call, const Certificate *best) {
  Arena *arena = &call->arena;
  Book *book = session_book(call->session);
  Diagnostics ignored = {.arena = arena};
  const ClaimKey key = claim_key(&best->claim, 0);
  Text stored;
  shelf_get(book, arena, DIGEST_SHELF, KEY_OF(key), &stored, &ignored);
  const Json *json = stored.size ? json_read(arena, stored, &ignored) : NULL;
  const Certificate *earlier = json ? certificate_from_json(arena, json, &ignored) : NULL;
  best = is_better(arena, earlier, best) ? earlier : best;

  Shortening shortening = {call, best, NEW_ARRAY(arena, Arena, (size_t)call->jobs),
                           NEW_ARRAY(arena, const Certificate *, (size_t)call->jobs)};
  workers_run(call->jobs, shorten, &shortening);
  for (int i = 0; i < call->jobs; i++) {
    if (is_better(arena, shortening.results[i], best))
      best = certificate_copy(arena, shortening.results[i]);
    arena_free(&shortening.arenas[i]);
  }
  Buffer out = {.arena = arena};
  const Json written = certificate_to_json(arena, best);
  json_write(&out, &written);
  shelf_put(book, DIGEST_SHELF, KEY_OF(key), buffer_text(&out));
  return best;
}

static void describe(const Certificate *original, const Certificate *digest, Answer *answer) {
  Arena *arena = answer->diagnostics.arena;
  const Proof *proof = digest->body;
  const size_t *citations = proof_citations(arena, proof), steps = proof_inferences(proof, 1);
  digest->kind->detail(arena, digest, &answer->details);
  answer_set(answer, "lemma_steps", json_integer(arena, (int64_t)steps));
  answer_set(answer, "lemma_steps_before",
             json_integer(arena, (int64_t)proof_inferences(original->body, 1)));
  claim_write(&answer->text, &digest->claim);
  buffer_printf(
      &answer->text,
      "\n  %zu lemma step%s, from %zu: %zu lemmas and %zu rewrites, checked by the kernel.\n\n",
      steps, plural(steps), proof_inferences(original->body, 1), proof->lemma_count,
      proof_step_count(proof, 1));
  digest->kind->describe(&answer->text, digest);
  Json bearing = json_array();
  for (size_t i = 0; i < proof->lemma_count; i++)
    if (citations[i] > 1) {
      const Text law = law_label(arena, digest->claim.signature, &proof->lemmas[i].law);
      buffer_printf(&answer->text, "%s    lemma %zu, cited %zu times: %s\n",
                    bearing.count ? "" : "\n  The load-bearing lemmas:\n", i + 1, citations[i],
                    law.data);
      json_push(arena, &bearing, json_text(law));
    }
  answer_set(answer, "load_bearing", bearing);
}

// A derived answer has no proof of its own, so the search is made without the book.
static const Certificate *rewrite_proof(Call *call, const Claim *claim, Answer *answer) {
  Decider *decider =
      decider_open(call, (DeciderSettings){call_number(call, "timeout"), .read_only = true,
                                           .ignores_entries = true});
  Decision *decision = decider_decide(decider, 0, claim, (Laws){}, &answer->diagnostics);
  const bool is_proved = decision->certificate && decision->certificate->kind == &proof_kind;
  const Certificate *proof =
      is_proved ? certificate_copy(&call->arena, decision->certificate) : NULL;
  answer->verdict = decision->verdict;
  answer->basis = decision->basis;
  decision_free(decision);
  decider_close(decider);
  return proof;
}

static void run(Call *call) {
  Problem problem;
  Motifs motifs = {.arena = &call->arena};
  if (!call->arguments.count && book_each_proof(call, motifs_observe, &motifs)) {
    const Json proposals =
        motifs_propose(session_book(call->session), &motifs, (size_t)call_integer(call, "top"));
    proposals_print(call, &proposals, "No lemma recurs in the book's proofs.");
  }
  if (!call->arguments.count || !call_problem(call, &problem))
    return;
  Answer answer = answer_new(&call->arena, problem.id.text);
  const Certificate *proof = rewrite_proof(call, &problem.claim, &answer);
  if (proof)
    describe(proof, digest_of(call, proof), &answer);
  else
    buffer_printf(&answer.text, "The claim is %s, so there is no proof to digest.\n",
                  verdict_name(answer.verdict));
  answer_deliver(call, &answer);
}

const Operation learn_digest_operation = {
    .about = {"learn digest", "[HYPOTHESIS... GOAL]",
              "shorten a proof, or find the lemmas that recur in the book's proofs",
              "A lemma step joins two equations into a third. Run again, it goes on from the "
              "shortest proof so far.",
              .served = true, .is_slow = true},
    .most_arguments = ANY_NUMBER,
    .options = {options},
    .run = run,
};
