// States claims about Lean modules, and judges the auditor's findings under the policy.
#include "verify/boundary/lean_door.h"

#include "support/base/resource.h"
#include "verify/boundary/door.h"

struct LeanCase {
  Arena *arena;
  LeanWorkshop *workshop;
  const LeanModule *module;
  const char *revision;
  const Exhibit *source;
  const Exhibit *statement; // or NULL
  const Exhibit *imports;   // NULL if a name cannot be recorded
  Exhibits compiled;        // the sources of the imports that are compiled here
  Json verifier;
  Map findings; // by name, once Lean has run
};

static Json hash_of(Arena *arena, Text bytes) {
  const Cid cid = cid_of(bytes);
  return cid_json(arena, &cid);
}

static Json hash_of_built(Arena *arena, const LeanModule *module, const char *ending) {
  Arena scratch = {};
  const char *path = text_format(&scratch, "%s/%s%s", module->built, module->stem, ending).data;
  const Text bytes = lean_project_file(&scratch, path, ending);
  const Json hash = bytes.data ? hash_of(arena, bytes) : (Json){};
  arena_free(&scratch);
  return hash;
}

static Json describe_import(LeanCase *lean, const LeanModule *import) {
  static const char *const origins[] = {
      [ORIGIN_SOURCE] = "source", [ORIGIN_BUILD] = "build", [ORIGIN_PACKAGE] = "package"};
  Arena *arena = lean->arena;
  Json entry = json_object();
  json_set(arena, &entry, "module", json_string(import->name));
  json_set(arena, &entry, "origin", json_string(origins[import->origin]));
  if (import->origin != ORIGIN_PACKAGE)
    json_set(arena, &entry, "source", hash_of(arena, import->source));
  if (import->origin == ORIGIN_SOURCE)
    vec_push(arena, &lean->compiled, exhibit_artifact(arena, import->source));
  else // Lake's trace changes with anything that the module was built from
    json_set(arena, &entry, "trace", hash_of_built(arena, import, ".trace"));
  if (import->origin == ORIGIN_PACKAGE)
    json_set(arena, &entry, "compiled", hash_of_built(arena, import, ".olean"));
  return entry;
}

static const Exhibit *describe_imports(LeanCase *lean) {
  Arena *arena = lean->arena;
  Json record = record_new(arena, "LeanImports"), modules = json_array(), packages = json_object();
  for (const LeanModule *module = lean->module; module; module = module->statement) {
    const LeanModules closure = lean_module_closure(arena, module);
    VEC_EACH (import, closure)
      json_push(arena, &modules, describe_import(lean, *import));
  }
  VEC_EACH (package, lean->module->project->packages)
    json_set(arena, &packages, package->name, json_string(package->revision));
  json_set(arena, &record, "modules", modules);
  json_set(arena, &record, "packages", packages);
  return exhibit_record(arena, record, &(const char *){NULL});
}

static Json describe_verifier(const LeanCase *lean) {
  Arena *arena = lean->arena;
  const LeanToolchain *toolchain = lean->module->toolchain;
  Json verifier =
      verifier_description(arena, "lean", toolchain ? toolchain->version : TEXT("none"));
  Json command = json_array();
  const Paths words = lean_compile_command(arena, lean->module);
  VEC_EACH (word, words)
    json_push(arena, &command, json_string(*word));
  json_set(arena, &verifier, "command", command);
  json_set(arena, &verifier, "auditor", hash_of(arena, resource_named("Audit.lean")));
  json_set(arena, &verifier, "sandboxed",
           json_boolean(lean_workshop_settings(lean->workshop)->sandboxed));
  return verifier;
}

LeanCase *lean_case_new(Arena *arena, LeanWorkshop *workshop, const LeanModule *module,
                        const char *revision) {
  LeanCase *lean = NEW(arena, LeanCase);
  *lean = (LeanCase){arena, workshop, module, revision,
                     .source = exhibit_artifact(arena, module->source)};
  if (module->statement)
    lean->statement = exhibit_artifact(arena, module->statement->source);
  lean->imports = describe_imports(lean);
  lean->verifier = describe_verifier(lean);
  return lean;
}

LeanCase *lean_case_restore(Arena *arena, LeanWorkshop *workshop, BodyClaim *claim,
                            const char *revision) {
  const Dossier *dossier = &body_claim_state(claim)->dossier;
  const Exhibit *source = body_claim_follow(claim, "subjectBodyCid");
  const Exhibit *statement = body_claim_follow(claim, "statementCid");
  const Exhibit *imports = body_claim_follow(claim, "importsCid");
  if (!source || !imports || source->form == EXHIBIT_DETACHED)
    return NULL;
  const Json *modules = json_get(imports->json, "modules");
  for (size_t i = 0; i < json_length(modules); i++) {
    const Json *entry = json_at(modules, i);
    Cid cid;
    const Exhibit *text = cid_parse(json_as_text(json_get(entry, "source")), &cid)
                              ? dossier_find(dossier, &cid)
                              : NULL;
    if (text)
      lean_workshop_give(workshop, json_as_text(json_get(entry, "module")), text->bytes);
  }
  const char *name = text_copy(arena, exhibit_text(dossier_root(dossier), "module")).data;
  const LeanModule *module =
      lean_workshop_load(workshop, &(LeanSource){source->bytes, .name = name},
                         statement ? &(LeanSource){.text = statement->bytes} : NULL);
  return lean_case_new(arena, workshop, module, revision);
}

BodyClaim *lean_case_claim(const LeanCase *lean, const ClaimTerms *terms, Text declaration) {
  BodyClaim *claim =
      declaration.size
          ? body_claim_new(lean->arena, terms, CLAIM_LEAN_THEOREM, "LeanTheoremBodyClaim")
          : body_claim_new(lean->arena, terms, CLAIM_LEAN_MODULE, "LeanModuleBodyClaim");
  body_claim_input(claim, "subjectBodyCid", lean->source);
  body_claim_set(claim, "module", json_string(lean->module->name));
  if (declaration.size)
    body_claim_set(claim, "declaration", json_text(declaration));
  if (lean->statement)
    body_claim_input(claim, "statementCid", lean->statement);
  if (lean->imports)
    body_claim_input(claim, "importsCid", lean->imports);
  VEC_EACH (source, lean->compiled)
    body_claim_input(claim, NULL, *source);
  body_claim_verifier(claim, lean->verifier);
  return claim;
}

const LeanReport *lean_case_report(const LeanCase *lean) {
  return lean_workshop_audit(lean->workshop, lean->module);
}

static void object_to_axiom(Diagnostics *found, Text name, Text axiom) {
  if (text_is(axiom, "sorryAx"))
    diagnose_error(found, "lean-sorry", NO_SPAN, "'%.*s' rests on sorry (the axiom sorryAx)",
                   TEXT_ARGS(name));
  else if (text_contains(axiom, "._native.") || text_starts_with(axiom, "Lean.ofReduce") ||
           text_is(axiom, "Lean.trustCompiler"))
    diagnose_error(found, "lean-native", NO_SPAN,
                   "'%.*s' trusts compiled code, as native_decide does, through the axiom %.*s",
                   TEXT_ARGS(name), TEXT_ARGS(axiom))
        ->hint = "`decide +kernel` has the kernel compute it";
  else
    diagnose_error(found, "lean-axiom", NO_SPAN,
                   "'%.*s' rests on the axiom %.*s, which the policy does not allow",
                   TEXT_ARGS(name), TEXT_ARGS(axiom));
}

static size_t place_of(const Json *finding, const char *field) {
  int64_t place;
  return json_as_integer(json_get(finding, field), &place) ? (size_t)place : 0;
}

const Diagnostic *lean_objection(Arena *arena, const Policy *policy, const Json *finding) {
  Diagnostics found = {.arena = arena};
  const Json *fault = json_get(finding, "fault"), *axioms = json_get(finding, "axioms");
  if (json_is(fault, JSON_OBJECT))
    diagnose_error(&found, json_as_text(json_get(fault, "code")).data, NO_SPAN, "%.*s",
                   TEXT_ARGS(json_as_text(json_get(fault, "message"))));
  for (size_t i = 0; !found.list.count && i < json_length(axioms); i++)
    if (!policy_accepts_axiom(policy, json_as_text(json_at(axioms, i))))
      object_to_axiom(&found, json_as_text(json_get(finding, "name")),
                      json_as_text(json_at(axioms, i)));
  VEC_EACH (objection, found.list) {
    objection->line = place_of(finding, "line");
    objection->column = place_of(finding, "column");
  }
  return found.list.items;
}

static bool names(BodyClaim *claim, const char *field, const Exhibit *exhibit) {
  const Exhibit *named = body_claim_follow(claim, field);
  return named && exhibit ? cid_equal(&named->cid, &exhibit->cid) : !named && !exhibit;
}

static bool is_about(const LeanCase *lean, BodyClaim *claim) {
  const StatedClaim *stated = body_claim_state(claim);
  const Exhibit *verifier = exhibit_record(lean->arena, lean->verifier, &(const char *){NULL});
  return verifier && cid_equal(&verifier->cid, &stated->verifier->cid) && lean->imports &&
         names(claim, "importsCid", lean->imports) &&
         names(claim, "subjectBodyCid", lean->source) &&
         names(claim, "statementCid", lean->statement) &&
         text_is(exhibit_text(dossier_root(&stated->dossier), "module"), lean->module->name);
}

static Ruling witness(const LeanCase *lean, BodyClaim *claim, const char *field, Json found) {
  Json record = record_new(lean->arena, "LeanAudit");
  const Exhibit *about = dossier_root(&body_claim_state(claim)->dossier);
  json_set(lean->arena, &record, "claim", cid_json(lean->arena, &about->cid));
  json_set(lean->arena, &record, field, found);
  json_set(lean->arena, &record, "revision", json_string(lean->revision));
  return door_witness(claim, FORM_VERIFIED_PROOF, record);
}

static Ruling judge_declaration(LeanCase *lean, BodyClaim *claim, const Json *findings) {
  const StatedClaim *stated = body_claim_state(claim);
  if (lean->findings.count == 0)
    for (size_t i = 0; i < json_length(findings); i++)
      map_insert(lean->arena, &lean->findings, json_as_text(json_get(json_at(findings, i), "name")),
                 NULL)
          ->constant = json_at(findings, i);
  const Text name = exhibit_text(dossier_root(&stated->dossier), "declaration");
  const MapValue *found = map_find(&lean->findings, name);
  if (!found)
    return ruling_refuse(claim, REFUSAL_VERIFIER_REJECTED, "%s does not declare '%.*s'",
                         lean->module->name, TEXT_ARGS(name));
  const Diagnostic *objection = lean_objection(lean->arena, stated->policy, found->constant);
  if (objection)
    return ruling_refuse(claim, REFUSAL_VERIFIER_REJECTED, "%s", objection->message);
  return witness(lean, claim, "declaration", *(const Json *)found->constant);
}

static Ruling judge_module(const LeanCase *lean, BodyClaim *claim, const LeanReport *report) {
  Json declared = json_array();
  for (size_t i = 0; i < json_length(report->findings); i++) {
    const Json *finding = json_at(report->findings, i);
    const Diagnostic *objection =
        lean_objection(lean->arena, body_claim_state(claim)->policy, finding);
    if (objection)
      return ruling_refuse(claim, REFUSAL_VERIFIER_REJECTED, "%s", objection->message);
    json_push(lean->arena, &declared, *json_get(finding, "name"));
  }
  // An `example` leaves no declaration behind, so only Lean's warning tells of its sorry.
  if (!lean->statement && report->diagnostics.list.count)
    return ruling_refuse(claim, REFUSAL_VERIFIER_REJECTED, "the file uses sorry");
  if (lean->statement && declared.count == 0)
    return ruling_refuse(claim, REFUSAL_VERIFIER_UNDECIDED, "the statement asks for no theorem");
  return witness(lean, claim, "declarations", declared);
}

Ruling lean_door(LeanCase *lean, BodyClaim *claim) {
  static const RefusalReason reasons[] = {[LEAN_FAULTY] = REFUSAL_VERIFIER_REJECTED,
                                          [LEAN_UNDECIDED] = REFUSAL_VERIFIER_UNDECIDED,
                                          [LEAN_TIMED_OUT] = REFUSAL_TIMEOUT,
                                          [LEAN_BAD_STATEMENT] = REFUSAL_VERIFIER_UNDECIDED};
  Ruling refusal;
  if (!door_admits(claim, &refusal))
    return refusal;
  if (!is_about(lean, claim))
    return ruling_refuse(claim, REFUSAL_VERIFIER_UNDECIDED,
                         "the claim names a toolchain or imports that are not at hand");
  const LeanReport *report = lean_case_report(lean);
  if (report->outcome != LEAN_AUDITED)
    return ruling_refuse(claim, reasons[report->outcome], "%s",
                         diagnostics_error(&report->diagnostics)->message);
  return text_is(body_claim_state(claim)->kind, CLAIM_LEAN_MODULE)
             ? judge_module(lean, claim, report)
             : judge_declaration(lean, claim, report->findings);
}
