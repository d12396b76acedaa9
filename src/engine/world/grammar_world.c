// The world of bodies under a grammar.
#include "engine/world/attest.h"
#include "engine/world/grammar/bodies.h"
#include "engine/world/world.h"
#include "support/os/workers.h"
#include "verify/witness/bundle.h"

enum {
  PORTIONS_PER_JOB = 8,
  MOST_WARNED_LINES = 10
};

typedef struct {
  Call *call;
  CallGrammar grammar;
  Bodies bodies;
  Arena *scratches; // one for each worker
  void (*deliver)(void *context, Answer *answer);
  void *context;
  size_t answered;
  size_t passed, failed, warned; // lines of the file at hand
} Run;

typedef struct {
  Portion portion;
  Subject subject;
  size_t passed; // lines that conform, and have no answer of their own
} Item;

static const Exhibit *resolve_in_call(const void *call, Arena *arena, const Cid *cid) {
  return attest_resolve(call, arena, cid);
}

static const Exhibit *resolve_in_bundle(const void *bundle, Arena *, const Cid *cid) {
  return bundle_find(bundle, cid);
}

static const Exhibit *resolve_in_dossier(const void *dossier, Arena *, const Cid *cid) {
  return dossier_find(dossier, cid);
}

static void answer_body(const Run *run, Item *item, Text id, const GrammarBody *body, size_t line) {
  Call *call = run->call;
  Arena *arena = item->subject.arena;
  Answer *answer = subject_answer(&item->subject, id);
  Budget budget = grammar_budget(call, body->bytes.size);
  Conformance found = grammar_case_standing(run->grammar.compiled);
  const bool may_recall = found.conforms && (!item->portion.has_lines || attest_is_recording(call));
  if (!may_recall ||
      !attest_recall(call, grammar_claim(arena, run->grammar.compiled, body), answer))
    attest_ruling(call,
                  grammar_door(run->grammar.compiled, body, &budget, &found, &answer->diagnostics),
                  answer);
  if (found.pointer)
    answer_set(answer, "pointer", json_string(found.pointer));
  if (found.facts.count)
    answer_set(answer, "values", facts_json(arena, found.facts));
  VEC_EACH (diagnostic, answer->diagnostics.list)
    if (body->format == BODY_CBOR)
      diagnostic->span = NO_SPAN;
    else if (item->portion.has_lines && diagnostic->span.offset == NO_SPAN.offset)
      diagnostic->span = (Span){0, 1};
  diagnostics_locate(&answer->diagnostics, item->portion.path, body->bytes, line);
  buffer_printf(&answer->text, "%s: %s%s%s\n", id.data, verdict_name(answer->verdict),
                found.conforms ? "" : ": ", found.conforms ? "" : refusal_code(found.reason));
}

// A flood of lines is spared the claims, unless they are recorded.
static void check_lines(const Run *run, Item *item, GrammarBody body, Arena *scratch) {
  const Portion *portion = &item->portion;
  const bool is_recording = attest_is_recording(run->call);
  const Budget fresh = grammar_budget(run->call, PORTION_BYTES);
  Text rest = portion->lines;
  for (size_t line = portion->first_line; text_split(&rest, '\n', &body.bytes); line++) {
    if (!text_trim(body.bytes).size && (body.format == BODY_JSON || !body.bytes.size))
      continue;
    Diagnostics diagnostics = {.arena = scratch};
    Budget budget = fresh;
    const bool is_plain =
        !is_recording &&
        grammar_judge(run->grammar.compiled, &body, &budget, &diagnostics).conforms &&
        !diagnostics.list.count;
    arena_reset(scratch);
    if (is_plain && !run->call->json) {
      item->passed++;
      continue;
    }
    const Text id = text_format(item->subject.arena, "%s:%zu", portion->path, line);
    if (is_plain) {
      Answer *answer = subject_answer(&item->subject, id);
      answer->verdict = VERDICT_ACCEPTED;
      answer->basis = BASIS_VERIFIED;
    } else {
      answer_body(run, item, id, &body, line);
    }
  }
}

static const char *check_records(const Run *run, Item *item, GrammarBody body, Text file) {
  Arena *arena = item->subject.arena;
  Volumes volumes = {};
  const char *fault = bundle_split(arena, file, &volumes);
  for (size_t i = 0; !fault && i < volumes.count; i++) {
    const Bundle *bundle = bundle_read(arena, volumes.items[i], &fault);
    for (size_t j = 0; bundle && j < bundle->members.count; j++) {
      const Exhibit *member = bundle->members.items[j];
      if (text_equal(member->kind, body.kind))
        answer_body(run, item,
                    text_format(arena, "%s#%s", item->portion.path, cid_short(arena, &member->cid)),
                    &(GrammarBody){member->bytes, BODY_JSON, body.kind, resolve_in_bundle, bundle},
                    1);
    }
  }
  return fault || item->subject.answers.count
             ? fault
             : text_format(arena, "it holds no record of the kind %.*s; see --subject-kind",
                           TEXT_ARGS(body.kind))
                   .data;
}

static bool take(void *context, void *slot, Arena *arena) {
  return bodies_next(&((Run *)context)->bodies, arena, &((Item *)slot)->portion);
}

static void work(void *context, void *slot, Arena *arena, int worker) {
  const Run *run = context;
  Item *item = slot;
  Portion *portion = &item->portion;
  GrammarBody body = {
      .format = portion->format, run->grammar.subject_kind, resolve_in_call, run->call};
  const char *fault = NULL;
  item->subject = (Subject){run->call, .path = portion->path, .arena = arena};
  if (portion->has_lines)
    check_lines(run, item, body, &run->scratches[worker]);
  else if (call_read(run->call, arena, portion->path, &body.bytes, &portion->faults) &&
           portion->has_records)
    fault = check_records(run, item, body, body.bytes);
  else if (!portion->faults.list.count)
    answer_body(run, item, text_of(portion->path), &body, 1);
  if (fault)
    diagnose_error(&portion->faults, "bundle", NO_SPAN, "%s", fault);
  if (portion->faults.list.count)
    subject_fail(&item->subject, &portion->faults, (Text){});
}

// The first answer carries what was said of the grammar.
static void deliver_answer(Run *run, Answer *answer) {
  const Diagnostics *about_grammar = &run->grammar.diagnostics;
  if (run->answered++ == 0) {
    answer->diagnostics.list.count *=
        !diagnostics_error(about_grammar) || answer->verdict == VERDICT_ERROR;
    VEC_EACH (diagnostic, about_grammar->list)
      vec_push(answer->diagnostics.arena, &answer->diagnostics.list, *diagnostic);
  }
  run->deliver(run->context, answer);
}

static void deliver_item(void *context, void *slot, Arena *arena) {
  Run *run = context;
  Item *item = slot;
  const bool sums_up = item->portion.has_lines && !run->call->json;
  run->passed += item->passed;
  VEC_EACH (answer, item->subject.answers) {
    const bool is_accepted = answer->verdict == VERDICT_ACCEPTED;
    run->passed += is_accepted;
    run->failed += !is_accepted;
    if (!sums_up || !is_accepted)
      deliver_answer(run, answer);
    else if (answer->diagnostics.list.count && run->warned++ < MOST_WARNED_LINES)
      call_show(run->call, &answer->diagnostics);
  }
  if (!item->portion.is_last)
    return;
  Answer whole = answer_new(arena, text_of(item->portion.path));
  whole.verdict = run->passed ? VERDICT_ACCEPTED : VERDICT_ERROR;
  buffer_printf(&whole.text, "%s: %s: %zu line%s\n", item->portion.path,
                verdict_name(whole.verdict), run->passed, plural(run->passed));
  if (!run->passed)
    diagnose_error(&whole.diagnostics, "empty", NO_SPAN, "%s holds no line to check",
                   item->portion.path);
  if (sums_up && run->failed)
    call_note(run->call, "%s: %zu of %zu lines conform", item->portion.path, run->passed,
              run->passed + run->failed);
  else if (sums_up || !(run->passed + run->failed))
    deliver_answer(run, &whole);
  run->passed = run->failed = run->warned = 0;
}

static void check_grammar_itself(Run *run) {
  Call *call = run->call;
  const Conformance standing = grammar_case_standing(run->grammar.compiled);
  Answer answer = answer_new(&call->arena, text_of(call_text_at(call, "grammar", 0)));
  const bool is_undecided =
      standing.reason == REFUSAL_PARSER_UNSUPPORTED || standing.reason >= REFUSAL_TIMEOUT;
  answer.verdict = standing.conforms ? VERDICT_ACCEPTED
                   : is_undecided    ? VERDICT_OPEN
                                     : VERDICT_REJECTED;
  answer.basis = standing.conforms ? BASIS_VERIFIED : BASIS_ADVISORY;
  if (!standing.conforms)
    diagnose_error(&answer.diagnostics, refusal_code(standing.reason), NO_SPAN, "%s",
                   standing.message);
  buffer_printf(&answer.text, "%s: %s as a grammar\n", answer.id.text.data,
                verdict_name(answer.verdict));
  deliver_answer(run, &answer);
}

static void check_bodies(Run *run) {
  Call *call = run->call;
  run->bodies = bodies_open(call, &run->grammar);
  if (!run->bodies.paths.count) {
    call_fail(call, "found no file to check");
    return;
  }
  run->scratches = NEW_ARRAY(&call->arena, Arena, (size_t)call->jobs);
  pipeline_run(&(Pipeline){sizeof(Item), PORTIONS_PER_JOB * (size_t)call->jobs, run, take, work,
                           deliver_item},
               call->jobs);
  if (run->bodies.taken < run->bodies.paths.count)
    call_raise(call, LAWBOOK_OPEN);
  for (int i = 0; i < call->jobs; i++)
    arena_free(&run->scratches[i]);
}

static bool take_over(Call *call, void (*deliver)(void *context, Answer *answer), void *context) {
  Run run = {call, .deliver = deliver, .context = context};
  if (!call_has(call, "grammar")) {
    for (const Option *option = grammar_options; option->name; option++)
      if (call_has(call, option->name))
        return !call_fail(call, "--%s needs --grammar", option->name);
    return false;
  }
  if (!call_grammar(call, &run.grammar))
    return true;
  const char *reading = call_text(call, "as");
  const bool reads_text =
      reading && (strcmp(reading, "text") == 0 || strcmp(reading, "lines") == 0 ||
                  strcmp(reading, "bytes") == 0);
  if (reading && reads_text != grammar_kind_is_textual(run.grammar.kind))
    call_fail(call, "this kind of grammar cannot read its subjects --as %s", reading);
  else
    (call->arguments.count ? check_bodies : check_grammar_itself)(&run);
  grammar_case_close(run.grammar.compiled);
  return true;
}

static bool replay(Replay *replay) {
  const StatedClaim *stated = body_claim_state(replay->claim);
  const Exhibit *subject = body_claim_follow(replay->claim, "subjectBodyCid");
  if (!text_is(replay->kind, CLAIM_GRAMMAR) || !subject)
    return false;
  Budget budget = grammar_budget(replay->call, subject->bytes.size);
  budget.tick_limit = stated->policy->fuel ? stated->policy->fuel : budget.tick_limit;
  Budget compiling = budget;
  GrammarCase *grammar = grammar_case_restore(replay->arena, replay->claim, &replay->terms,
                                              &compiling, replay->diagnostics);
  if (!grammar)
    return false;
  GrammarBody body = {subject->bytes, BODY_BYTES,
                      exhibit_text(dossier_root(&stated->dossier), "subjectKind"),
                      resolve_in_dossier, &stated->dossier};
  while (body.format > BODY_JSON &&
         !text_is(exhibit_text(stated->verifier, "subjectFormat"), body_format_names[body.format]))
    body.format--;
  replay->ruling = grammar_door(grammar, &body, &budget, &(Conformance){}, replay->diagnostics);
  grammar_case_close(grammar);
  return true;
}

const World grammar_world = {
    .name = "grammar",
    .parses = "JSON, JSON Lines, YAML, CBOR and text, under --grammar",
    .routes = "JSON Schema, CDDL, PEG, ABNF and EBNF",
    .verifies = "conformance by the built-in parsers, and invariants by the ProofIR evaluator",
    .extensions = "",
    .options = {grammar_options},
    .take_over = take_over,
    .replay = replay,
};
