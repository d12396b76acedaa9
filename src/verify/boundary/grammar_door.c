// States GCP's body-claims, and witnesses those that hold.
#include "verify/boundary/grammar_door.h"

#include "language/aisp/lower/theory.h"
#include "support/base/utf8.h"
#include "verify/boundary/door.h"

const char *const body_format_names[] = {"json", "yaml", "cbor", "text", "bytes"};

struct GrammarCase {
  Arena *arena;
  GrammarBrief brief;
  Grammar *compiled;
  const Invariants *invariants;
  Conformance standing;
  const Exhibit *source, *invariant_set;
  Exhibits others; // further sources, and the schemas that were referred to
  Json references; // their CIDs, by URI
  Json parser;
};

static Conformance refused(RefusalReason reason, const Diagnostics *diagnostics) {
  return (Conformance){.reason = reason, .message = diagnostics_error(diagnostics)->message};
}

static Conformance refused_by_parser(GrammarFault fault, const Diagnostics *diagnostics) {
  static const RefusalReason reasons[] = {[GRAMMAR_MISMATCH] = REFUSAL_GRAMMAR_REJECTED,
                                          [GRAMMAR_REFUSED] = REFUSAL_PARSER_REFUSED,
                                          [GRAMMAR_UNSUPPORTED] = REFUSAL_PARSER_UNSUPPORTED,
                                          [GRAMMAR_MISSING] = REFUSAL_MISSING_REFERENCE,
                                          [GRAMMAR_OUT_OF_FUEL] = REFUSAL_FUEL_EXHAUSTED,
                                          [GRAMMAR_OUT_OF_TIME] = REFUSAL_TIMEOUT};
  return refused(reasons[fault], diagnostics);
}

static Json include(GrammarCase *grammar, Text bytes) {
  vec_push(grammar->arena, &grammar->others, exhibit_artifact(grammar->arena, bytes));
  return cid_json(grammar->arena, &vec_last(&grammar->others)->cid);
}

static bool resolve_and_note(void *context, const char *uri, const char *beside,
                             GrammarSource *found) {
  GrammarCase *grammar = context;
  const GrammarOptions *options = &grammar->brief.options;
  if (!options->resolve || !options->resolve(options->resolve_context, uri, beside, found))
    return false;
  json_set(grammar->arena, &grammar->references, text_copy(grammar->arena, text_of(uri)).data,
           include(grammar, found->text));
  return true;
}

// Only what departs from the defaults is named, so that a policy can tell a plain parser.
static void describe_parser(GrammarCase *grammar) {
  Arena *arena = grammar->arena;
  const GrammarOptions *options = &grammar->brief.options;
  Json *parser = &grammar->parser, sources = json_array();
  *parser = verifier_description(
      arena, text_format(arena, "lawbook-%.*s", TEXT_ARGS(grammar->brief.kind)).data, TEXT("1"));
  for (size_t i = 1; i < options->source_count; i++)
    json_push(arena, &sources, include(grammar, options->sources[i].text));
  if (sources.count)
    json_set(arena, parser, "sources", sources);
  if (grammar->references.count)
    json_set(arena, parser, "references", grammar->references);
  if (options->start)
    json_set(arena, parser, "start", json_string(options->start));
  if (options->draft7)
    json_set(arena, parser, "dialect", json_string("draft7"));
  if (options->asserts_formats)
    json_set(arena, parser, "assertFormats", json_boolean(true));
  if (options->pedantic)
    json_set(arena, parser, "pedantic", json_boolean(true));
}

static const Invariants *read_invariants(Arena *arena, GrammarSource source,
                                         Diagnostics *diagnostics) {
  const Invariants *invariants = NULL;
  if (utf8_accept(&source.text, diagnostics)) {
    const Text start = text_trim(source.text);
    const bool is_json = text_starts_with(start, "{") || text_starts_with(start, "[");
    const Json *json = is_json ? json_read(arena, source.text, diagnostics) : NULL;
    invariants = json      ? invariants_from_json(arena, json, diagnostics)
                 : is_json ? NULL
                           : aisp_invariants(arena, source.text, diagnostics);
  }
  diagnostics_locate(diagnostics, source.name, source.text, 1);
  return invariants;
}

GrammarCase *grammar_case_open(Arena *arena, const GrammarBrief *brief, Budget *budget,
                               Diagnostics *diagnostics) {
  GrammarCase *grammar = NEW(arena, GrammarCase);
  *grammar =
      (GrammarCase){arena, *brief, .standing = {.conforms = true}, .references = json_object()};
  GrammarOptions options = brief->options;
  options.kind = grammar_kind_named(brief->kind);
  options.builds_trees = brief->invariants.text.data;
  options.resolve = resolve_and_note;
  options.resolve_context = grammar;
  const GrammarFault fault = grammar_compile(&options, budget, diagnostics, &grammar->compiled);
  if (fault)
    grammar->standing = refused_by_parser(fault, diagnostics);
  else if (options.builds_trees &&
           !(grammar->invariants = read_invariants(arena, brief->invariants, diagnostics)))
    grammar->standing = refused(REFUSAL_INVARIANT_CHECKER_UNSUPPORTED, diagnostics);
  grammar->source = exhibit_artifact(arena, options.sources->text);
  grammar->invariant_set =
      options.builds_trees ? exhibit_artifact(arena, brief->invariants.text) : NULL;
  describe_parser(grammar);
  Ruling refusal;
  if (!door_admits(grammar_claim(arena, grammar, &(GrammarBody){.kind = TEXT("")}), &refusal))
    grammar->standing = (Conformance){.reason = refusal.reason, .message = refusal.message};
  return grammar;
}

static bool recorded_source(BodyClaim *claim, const Json *name, GrammarSource *found) {
  Cid cid;
  const Exhibit *exhibit = cid_parse(json_as_text(name), &cid)
                               ? dossier_find(&body_claim_state(claim)->dossier, &cid)
                               : NULL;
  *found = (GrammarSource){"a recorded source", exhibit ? exhibit->bytes : (Text){}};
  return found->text.data;
}

static bool resolve_recorded(void *claim, const char *uri, const char *, GrammarSource *found) {
  return recorded_source(
      claim, json_get(json_get(body_claim_follow(claim, "parserCid")->json, "references"), uri),
      found);
}

GrammarCase *grammar_case_restore(Arena *arena, BodyClaim *claim, const ClaimTerms *terms,
                                  Budget *budget, Diagnostics *diagnostics) {
  const Exhibit *record = dossier_root(&body_claim_state(claim)->dossier),
                *parser = body_claim_follow(claim, "parserCid");
  const Json *others = json_get(parser ? parser->json : NULL, "sources");
  const size_t count = 1 + json_length(others);
  GrammarSource *sources = NEW_ARRAY(arena, GrammarSource, count);
  for (size_t i = 0; i < count; i++)
    if (!parser ||
        !recorded_source(claim, i ? json_at(others, i - 1) : json_get(record->json, "grammarCid"),
                         &sources[i]))
      return NULL;
  GrammarBrief brief = {exhibit_text(record, "grammarKind"),
                        {.sources = sources,
                         .source_count = count,
                         .start = exhibit_text(parser, "start").data,
                         .draft7 = json_get(parser->json, "dialect"),
                         .asserts_formats = json_get(parser->json, "assertFormats"),
                         .pedantic = json_get(parser->json, "pedantic"),
                         .resolve = resolve_recorded,
                         .resolve_context = claim},
                        .terms = terms};
  recorded_source(claim, json_get(record->json, "invariantSetCid"), &brief.invariants);
  return grammar_case_open(arena, &brief, budget, diagnostics);
}

void grammar_case_close(GrammarCase *grammar) {
  grammar_free(grammar->compiled);
}

Conformance grammar_case_standing(const GrammarCase *grammar) {
  return grammar->standing;
}

BodyClaim *grammar_claim(Arena *arena, const GrammarCase *grammar, const GrammarBody *body) {
  BodyClaim *claim = body_claim_new(arena, grammar->brief.terms, CLAIM_GRAMMAR, KIND_GRAMMAR_CLAIM);
  body_claim_artifact(claim, "subjectBodyCid", body->bytes);
  body_claim_set(claim, "subjectKind", json_text(body->kind));
  body_claim_input(claim, "grammarCid", grammar->source);
  body_claim_set(claim, "grammarKind", json_text(grammar->brief.kind));
  body_claim_record(claim, "parserCid", grammar->parser);
  VEC_EACH (other, grammar->others)
    body_claim_input(claim, NULL, *other);
  body_claim_set(claim, "invariantSetCid", (Json){});
  body_claim_set(claim, "invariantCheckerCid", (Json){});
  if (grammar->invariant_set) {
    body_claim_input(claim, "invariantSetCid", grammar->invariant_set);
    body_claim_record(claim, "invariantCheckerCid",
                      verifier_description(arena, "lawbook-proofir", TEXT("1")));
  }
  Json verifier = verifier_description(arena, "lawbook-gcp", TEXT("1"));
  json_set(arena, &verifier, "subjectFormat", json_string(body_format_names[body->format]));
  body_claim_verifier(claim, verifier);
  return claim;
}

typedef struct {
  Arena *arena;
  const GrammarBody *body;
  Exhibits *followed;
} Following;

// What is no JSON is its text.
static const Json *follow(void *context, Text name) {
  const Following *following = context;
  Arena *arena = following->arena;
  Cid cid;
  const Exhibit *exhibit = following->body->resolve && cid_parse(name, &cid)
                               ? following->body->resolve(following->body->context, arena, &cid)
                               : NULL;
  if (!exhibit || exhibit->form > EXHIBIT_ARTIFACT)
    return NULL;
  vec_push(arena, following->followed, exhibit_artifact(arena, exhibit->bytes));
  const Json *json = json_read(arena, exhibit->bytes, &(Diagnostics){.arena = arena}),
             text = json_text(exhibit->bytes);
  return json ? json : arena_copy(arena, &text, sizeof text);
}

Conformance grammar_judge(const GrammarCase *grammar, const GrammarBody *body, Budget *budget,
                          Diagnostics *diagnostics) {
  static const RefusalReason reasons[] = {
      [INVARIANTS_VIOLATED] = REFUSAL_INVARIANT_VIOLATED,
      [INVARIANTS_MISSING_REFERENCE] = REFUSAL_MISSING_REFERENCE,
      [INVARIANTS_UNSUPPORTED] = REFUSAL_INVARIANT_CHECKER_UNSUPPORTED};
  Conformance result = grammar->standing;
  if (!result.conforms)
    return result;
  const GrammarMatch match =
      grammar_match(grammar->compiled, body->bytes, body->format, budget, diagnostics);
  if (match.fault) {
    result = refused_by_parser(match.fault, diagnostics);
    result.pointer = match.pointer;
  }
  Following following = {diagnostics->arena, body, &result.followed};
  for (size_t i = 0; grammar->invariants && result.conforms && i < match.bodies.count; i++) {
    const InvariantsResult found =
        invariants_check(grammar->invariants, diagnostics->arena, &match.bodies.items[i],
                         (CidResolver){follow, &following}, budget);
    if (found.status != INVARIANTS_HOLD)
      result =
          (Conformance){false,
                        found.status == INVARIANTS_OUT_OF_FUEL ? refusal_of_budget(budget->state)
                                                               : reasons[found.status],
                        found.message.data,
                        NULL,
                        found.facts,
                        result.followed};
  }
  return result;
}

Ruling grammar_door(const GrammarCase *grammar, const GrammarBody *body, Budget *budget,
                    Conformance *conformance, Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  *conformance = grammar_judge(grammar, body, budget, diagnostics);
  BodyClaim *claim = grammar_claim(arena, grammar, body);
  VEC_EACH (followed, conformance->followed)
    body_claim_input(claim, NULL, *followed);
  if (!conformance->conforms)
    return ruling_refuse(claim, conformance->reason, "%s", conformance->message);
  Json findings = record_new(arena, "GrammarConformanceEvidence");
  json_set(arena, &findings, "claim",
           cid_json(arena, &dossier_root(&body_claim_state(claim)->dossier)->cid));
  return door_witness(claim, FORM_VERIFIED_PROOF, findings);
}
