// Finds a grammar's files, on disk or among those that ship.
#include "engine/world/grammar/brief.h"

#include "engine/world/attest.h"
#include "support/base/resource.h"

enum {
  BASE_SECONDS = 5,
  TICKS_PER_BYTE = 500
};

const Option grammar_options[] = {
    {"grammar", LAWBOOK_OPTION_INPUT, "FILE",
     "check data against this JSON Schema, CDDL, PEG, ABNF or EBNF, or one that ships",
     .repeats = true},
    {"invariants", LAWBOOK_OPTION_INPUT, "FILE",
     .help = "formulas over `body`, in ProofIR or AISP, that must hold too"},
    {"kind", LAWBOOK_OPTION_TEXT, "KIND",
     .help = "json-schema, cddl, peg, abnf or ebnf (default: by the grammar's extension)"},
    {"start", LAWBOOK_OPTION_TEXT, "RULE",
     .help = "the rule or subschema to start from (default: the first)"},
    {"dialect", LAWBOOK_OPTION_CHOICE, "2020-12|draft7", "of a schema that names none",
     .fallback = "2020-12"},
    {"assert-formats", LAWBOOK_OPTION_FLAG, .help = "let a schema's `format` decide"},
    {"resolve", LAWBOOK_OPTION_TEXT, "URI=DIR", "find the schemas below a URI in a folder",
     .repeats = true, .local = true},
    {"as", LAWBOOK_OPTION_CHOICE, "json|jsonl|yaml|cbor|text|lines|bytes",
     .help = "how to read the subjects (default: by extension)"},
    {"subject-kind", LAWBOOK_OPTION_TEXT, "NAME",
     .help = "the kind of body that a witness declares"},
    {},
};

Budget grammar_budget(const Call *call, size_t bytes) {
  return attest_budget(call, BASE_SECONDS * TICKS_PER_SECOND + TICKS_PER_BYTE * bytes, 0);
}

static bool read_source(Call *call, const char *name, GrammarSource *found) {
  found->name = name;
  return call_has_file(call, name) &&
         call_read(call, &call->arena, name, &found->text, &(Diagnostics){.arena = &call->arena});
}

static bool resolve(void *context, const char *uri, const char *beside, GrammarSource *found) {
  Call *call = context;
  const char *mapping;
  for (size_t i = 0; (mapping = call_text_at(call, "resolve", i)); i++) {
    const char *folder = strrchr(mapping, '=');
    const size_t length = (size_t)(folder - mapping);
    if (strncmp(uri, mapping, length) == 0 && !strstr(uri + length, "..") &&
        read_source(call,
                    uri[length] ? text_format(&call->arena, "%s/%s", folder + 1, uri + length).data
                                : folder + 1,
                    found))
      return true;
  }
  // What is read goes into the witness, so a schema cannot ask for just any file.
  const Text relative = text_of(beside);
  const char *first = call_text_at(call, "grammar", 0), *slash = strrchr(first, '/');
  const bool is_schema = text_ends_with(relative, ".json") || text_ends_with(relative, ".yaml") ||
                         text_ends_with(relative, ".yml");
  const char *path = beside ? text_format(&call->arena, "%.*s%s",
                                          slash ? (int)(slash + 1 - first) : 0, first, beside)
                                  .data
                            : NULL;
  return path &&
         read_source(call, is_schema ? path : text_format(&call->arena, "%s.json", path).data,
                     found);
}

static const char *shipped_name(const char *name) {
  static const char *const aliases[][2] = {{"gcp-claim", KIND_GRAMMAR_CLAIM},
                                           {"gcp-witness", KIND_WITNESS},
                                           {"gcp-refusal", KIND_GRAMMAR_REFUSAL}};
  for (size_t i = 0; i < COUNT_OF(aliases); i++)
    if (strcmp(name, aliases[i][0]) == 0)
      return aliases[i][1];
  return name;
}

static Text shipped(Call *call, const char *name, const char *extension) {
  return call_has_file(call, name)
             ? (Text){}
             : resource_named(
                   text_format(&call->arena, "%s.%s", shipped_name(name), extension).data);
}

static GrammarSource source_named(Call *call, const char *name, const char *extension,
                                  Diagnostics *diagnostics) {
  GrammarSource source = {name, shipped(call, name, extension)};
  if (!source.text.data)
    call_read(call, &call->arena, name, &source.text, diagnostics);
  return source;
}

static Text kind_of(const Call *call, const char *name) {
  const char *dot = strrchr(name, '.');
  if (call_has(call, "kind") || !dot || strchr(dot, '/'))
    return text_of(call_text(call, "kind"));
  const Text extension = text_of(dot + 1);
  return text_is(extension, "json") || text_is(extension, "yaml") || text_is(extension, "yml")
             ? TEXT("json-schema")
             : extension;
}

bool call_grammar(Call *call, CallGrammar *grammar) {
  Arena *arena = &call->arena;
  const char *first = call_text_at(call, "grammar", 0), *name;
  const bool is_shipped = shipped(call, first, "cddl").data;
  VEC(GrammarSource) sources = {};
  size_t bytes = 0;
  *grammar = (CallGrammar){.diagnostics = {.arena = arena}};
  for (size_t i = 0; (name = call_text_at(call, "resolve", i)); i++)
    if (!strchr(name, '='))
      return call_fail(call, "--resolve takes URI=DIR, not '%s'", name);
  for (size_t i = 0; (name = call_text_at(call, "grammar", i)); i++) {
    vec_push(arena, &sources, source_named(call, name, "cddl", &grammar->diagnostics));
    bytes += vec_last(&sources).text.size;
  }
  GrammarBrief brief = {is_shipped ? TEXT("cddl") : kind_of(call, first),
                        {.sources = sources.items,
                         .source_count = sources.count,
                         .start = call_text(call, "start"),
                         .draft7 = call_text_is(call, "dialect", "draft7"),
                         .asserts_formats = call_has(call, "assert-formats"),
                         .pedantic = call_has(call, "pedantic"),
                         .resolve = resolve,
                         .resolve_context = call},
                        .terms = attest_terms(call)};
  if (call_has(call, "invariants") || is_shipped)
    brief.invariants =
        source_named(call, call_has(call, "invariants") ? call_text(call, "invariants") : first,
                     "aisp", &grammar->diagnostics);
  if (diagnostics_error(&grammar->diagnostics))
    return call_fail_with(call, &grammar->diagnostics);
  if (!brief.kind.data)
    return call_fail(call, "cannot tell what kind of grammar %s is; say so with --kind", first);
  Budget budget = grammar_budget(call, bytes);
  grammar->compiled = grammar_case_open(arena, &brief, &budget, &grammar->diagnostics);
  grammar->kind = grammar_kind_named(brief.kind);
  grammar->subject_kind = text_of(call_has(call, "subject-kind") ? call_text(call, "subject-kind")
                                  : is_shipped                   ? shipped_name(first)
                                                                 : "Body");
  return true;
}
