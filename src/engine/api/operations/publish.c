// lawbook publish: the record by which an extension protocol names its spec, grammar, parser and
// policy.
#include "engine/api/operation.h"
#include "engine/world/attest.h"
#include "engine/world/bundle_file.h"
#include "engine/world/grammar/brief.h"

static const Option options[] = {
    {"bundle", LAWBOOK_OPTION_TEXT, "FILE.proof",
     "also write the record, signed, with all that it names", .local = true},
    {},
};

// The claim about the spec itself holds all that the record names.
static void publish(Call *call, const CallGrammar *grammar, Text spec) {
  static const char *const fields[] = {"grammarCid",      "grammarKind",         "parserCid",
                                       "invariantSetCid", "invariantCheckerCid", "policyCid",
                                       "inputCids"};
  Arena *arena = &call->arena;
  const StatedClaim *claim = body_claim_state(
      grammar_claim(arena, grammar->compiled, &(GrammarBody){spec, .kind = grammar->subject_kind}));
  const Json *stated = dossier_root(&claim->dossier)->json;
  Json record = record_new(arena, "ExtensionRecord");
  json_set(arena, &record, "extensionSpecCid", *json_get(stated, "subjectBodyCid"));
  for (size_t i = 0; i < COUNT_OF(fields); i++)
    json_set(arena, &record, fields[i], *json_get(stated, fields[i]));
  Dossier dossier = claim->dossier;
  dossier.exhibits.items[0] = exhibit_record(arena, record, &(const char *){NULL});
  BundleFile *file =
      call_has(call, "bundle") ? bundle_file_open(call, call_text(call, "bundle")) : NULL;
  if (file) {
    bundle_file_add(file, &dossier);
    bundle_file_close(file, true);
  }
  call_printf(call, "%.*s\n", TEXT_ARGS(dossier_root(&dossier)->bytes));
}

static void run(Call *call) {
  CallGrammar grammar;
  Text spec;
  if (!call_has(call, "grammar"))
    call_fail(call, "name the extension's grammar with --grammar");
  else if (attest_begin(call) && call_grammar(call, &grammar)) {
    const Conformance standing = grammar_case_standing(grammar.compiled);
    if (!standing.conforms && !diagnostics_error(&grammar.diagnostics))
      call_fail(call, "%s", standing.message);
    else if (standing.conforms &&
             call_read(call, &call->arena, call->arguments.items[0], &spec, &grammar.diagnostics))
      publish(call, &grammar, spec);
    else
      call_fail_with(call, &grammar.diagnostics);
    grammar_case_close(grammar.compiled);
  }
}

const Operation publish_operation = {
    .about = {"publish", "SPEC --grammar FILE",
              .summary =
                  "print an extension's record: the CIDs of its spec, grammar, parser and policy"},
    .least_arguments = 1,
    .most_arguments = 1,
    .options = {options, grammar_options, trust_options},
    .run = run,
};
