// The terms under which a call checks, and the recording of its rulings.
#include "engine/world/attest.h"

#include "engine/world/bundle_file.h"
#include "engine/world/session.h"
#include "verify/witness/memento.h"

const Option trust_options[] = {
    {"policy", LAWBOOK_OPTION_INPUT, "FILE", .help = "what to accept, and within which limits"},
    {"signer", LAWBOOK_OPTION_TEXT, "KEY", "trust this public key for this call", .repeats = true,
     .local = true},
    {"subject", LAWBOOK_OPTION_INPUT, "FILE", "a body that was left out of a bundle",
     .repeats = true},
    {},
};

const Option attest_options[] = {
    {"witness", LAWBOOK_OPTION_TEXT, "FILE.proof", "write the signed witnesses and refusals",
     .local = true},
    {"remember", LAWBOOK_OPTION_FLAG, .help = "keep what is accepted in the book"},
    {"detach", LAWBOOK_OPTION_FLAG, .help = "leave the subject's bytes out of what is written"},
    {"requires", LAWBOOK_OPTION_INPUT, "FILE.proof", "witnesses that the new claims rely on",
     .repeats = true},
    {},
};

struct Attest {
  ClaimTerms terms;
  CoreRequest core;
  const SigningKey *key; // while there is a file
  BundleFile *file;
  bool remembers;
  bool detaches;
  atomic_bool has_written;
};

static bool read_trust(Call *call, CoreRequest *core, Diagnostics *diagnostics) {
  Arena *arena = &call->arena;
  const char *name = call_text(call, "policy");
  Text bytes = {};
  if (name && call_read_text(call, arena, name, &bytes, diagnostics))
    core->trust.policy = policy_read(arena, bytes, diagnostics);
  if (name)
    diagnostics_locate(diagnostics, name, bytes, 1);
  for (size_t i = 0; (name = call_text_at(call, "signer", i)); i++)
    trust_give(arena, &core->trust, name, diagnostics);
  for (size_t i = 0; (name = call_text_at(call, "subject", i)); i++)
    if (call_read(call, arena, name, &bytes, diagnostics))
      vec_push(arena, &core->subjects, exhibit_artifact(arena, bytes));
  return !diagnostics_error(diagnostics);
}

// A required bundle stays in memory, since every new claim carries its witnesses along.
static const char *require_volume(Call *call, Text volume) {
  Arena *arena = &call->arena;
  const char *fault = NULL;
  const Bundle *bundle = bundle_read(arena, volume, &fault);
  if (!bundle)
    return fault;
  const Exhibits roots = bundle_roots(arena, bundle);
  VEC_EACH (root, roots) {
    const Dossier dossier = bundle_dossier(arena, bundle, *root);
    const Exhibit *untrusted = trust_gap(attest_trust(call), &dossier);
    if (exhibit_is_refusal(*root))
      return "it holds a refusal, which cannot stand in the place of a witness";
    if (untrusted)
      return text_format(arena, "its signer is not trusted; if you know the key, add --signer %s",
                         public_key_text(arena, &untrusted->seal->signer).data)
          .data;
    vec_push(arena, &call->attest->terms.required, dossier);
  }
  return NULL;
}

static bool require_file(Call *call, const char *name) {
  Diagnostics diagnostics = {.arena = &call->arena};
  const size_t before = call->attest->terms.required.count;
  Text bytes;
  Volumes volumes = {};
  if (!call_read(call, &call->arena, name, &bytes, &diagnostics))
    return call_fail_with(call, &diagnostics);
  const char *fault = bundle_split(&call->arena, bytes, &volumes);
  for (size_t i = 0; i < volumes.count && !fault; i++)
    fault = require_volume(call, volumes.items[i]);
  if (!fault && call->attest->terms.required.count > before)
    return true;
  diagnose_error(&diagnostics, "requires", NO_SPAN, "%s cannot be required: %s", name,
                 fault ? fault : "it holds no witness");
  call_show(call, &diagnostics);
  call_raise(call, LAWBOOK_REJECTED);
  return false;
}

bool attest_begin(Call *call) {
  Diagnostics diagnostics = {.arena = &call->arena};
  Keyring *keyring = session_keyring(call->session);
  Attest *attest = call->attest = NEW(&call->arena, Attest);
  *attest = (Attest){.core = {.trust = {.keyring = keyring}, .jobs = call->jobs},
                     .remembers = call_has(call, "remember"),
                     .detaches = call_has(call, "detach")};
  if (!read_trust(call, &attest->core, &diagnostics))
    return call_fail_with(call, &diagnostics);
  if (call->confined && attest->core.trust.policy && attest->remembers)
    return call_fail(call, "a request that brings its own policy cannot be remembered");
  if (attest->remembers && !book_folder(session_book(call->session)))
    return call_fail(call, "--remember needs a book, and --no-book was given");
  const Policy *policy = attest->core.trust.policy;
  attest->terms.policy = policy ? policy : policy_default(&call->arena);
  const char *name;
  for (size_t i = 0; (name = call_text_at(call, "requires", i)); i++)
    if (!require_file(call, name))
      return false;
  if (!call_has(call, "witness"))
    return true;
  attest->file = bundle_file_open(call, call_text(call, "witness"));
  attest->key = attest->file ? keyring_key(keyring, &diagnostics) : NULL;
  return attest->file;
}

void attest_end(Call *call) {
  Attest *attest = call->attest;
  if (attest->file)
    bundle_file_close(attest->file, atomic_load(&attest->has_written));
  if (attest->file && !attest->has_written && call->status != LAWBOOK_ERROR)
    call_note(call, "lawbook: warning: there was no ruling to write to %s",
              call_text(call, "witness"));
  attest->file = NULL;
}

const ClaimTerms *attest_terms(const Call *call) {
  return &call->attest->terms;
}

const Trust *attest_trust(const Call *call) {
  return &call->attest->core.trust;
}

const CoreRequest *attest_core_request(const Call *call) {
  return &call->attest->core;
}

bool attest_is_recording(const Call *call) {
  return call->attest->file || call->attest->remembers;
}

Budget attest_budget(const Call *call, uint64_t fuel, double seconds) {
  const Policy *policy = call->attest->terms.policy;
  Budget budget = call_budget(call, policy->seconds > 0 ? policy->seconds : seconds);
  budget.tick_limit = policy->fuel ? policy->fuel : fuel;
  return budget;
}

static void write_dossier(Attest *attest, Arena *arena, Dossier dossier) {
  if (attest->detaches)
    dossier = dossier_detach(arena, &dossier);
  bundle_file_add(attest->file, &dossier);
  atomic_store(&attest->has_written, true);
}

static void accept(Call *call, const Evidence *evidence, Basis basis, Answer *answer) {
  Arena *arena = answer->diagnostics.arena;
  answer->verdict = VERDICT_ACCEPTED;
  answer->basis = basis;
  answer->terminal_form = terminal_form_name(evidence_form(evidence));
  answer->certificate = cid_text(arena, &evidence_record(evidence)->cid).data;
  answer_set(answer, "witness", cid_json(arena, &dossier_root(evidence_dossier(evidence))->cid));
  if (evidence_is_vouched(evidence))
    answer_set(answer, "vouched", json_boolean(true));
  if (call->attest->file)
    write_dossier(call->attest, arena, evidence_sign(arena, evidence, call->attest->key));
}

const Evidence *attest_recall(Call *call, BodyClaim *claim, Answer *answer) {
  const StatedClaim *stated = body_claim_state(claim);
  // A stranger's policy names no signers for our book.
  const Evidence *evidence =
      stated->fault
          ? NULL
          : book_recall_claim(session_book(call->session), answer->diagnostics.arena,
                              &dossier_root(&stated->dossier)->cid,
                              call->confined ? NULL : attest_trust(call), &answer->diagnostics);
  if (evidence)
    accept(call, evidence, BASIS_REMEMBERED, answer);
  return evidence;
}

static void refuse(Call *call, Ruling ruling, Answer *answer) {
  Attest *attest = call->attest;
  Arena *arena = answer->diagnostics.arena;
  const char *code = refusal_code(ruling.reason);
  answer->verdict = refusal_rejects(ruling.reason) ? VERDICT_REJECTED : VERDICT_OPEN;
  answer_set(answer, "reason", json_string(code));
  if (!diagnostics_error(&answer->diagnostics))
    diagnose_error(&answer->diagnostics, code, NO_SPAN, "%s", ruling.message);
  if (!attest->file || ruling.claim->fault)
    return;
  const Dossier dossier = refusal_dossier(ruling.claim, ruling.reason, ruling.message);
  write_dossier(
      attest, arena,
      dossier_replace(arena, &dossier, memento_seal(arena, dossier_root(&dossier), attest->key)));
}

static void record(Call *call, Ruling ruling, Answer *answer,
                   Ticket (*keep)(Book *, const Evidence *)) {
  if (!ruling.evidence) {
    refuse(call, ruling, answer);
    return;
  }
  accept(call, ruling.evidence, BASIS_VERIFIED, answer);
  if (!call->attest->remembers)
    return;
  Book *book = session_book(call->session);
  const Evidence *kept = call->attest->detaches
                             ? evidence_detach(answer->diagnostics.arena, ruling.evidence)
                             : ruling.evidence;
  if (!book_wait(book, keep(book, kept), &answer->diagnostics))
    call_raise(call, LAWBOOK_ERROR);
}

void attest_ruling(Call *call, Ruling ruling, Answer *answer) {
  record(call, ruling, answer, book_add);
}

void attest_offer(Call *call, Ruling ruling, Answer *answer) {
  record(call, ruling, answer, book_offer);
}

const Exhibit *attest_resolve(const Call *call, Arena *arena, const Cid *cid) {
  VEC_EACH (dossier, call->attest->terms.required) {
    const Exhibit *exhibit = dossier_find(dossier, cid);
    if (exhibit && exhibit->form != EXHIBIT_DETACHED)
      return exhibit;
  }
  return book_exhibit(session_book(call->session), arena, cid, &(Diagnostics){.arena = arena});
}
