// Reading policies, and applying them.
#include "verify/witness/policy.h"

#include "support/base/utf8.h"
#include "verify/witness/printable.h"

#define MILLISECONDS_PER_SECOND 1000.0

typedef enum {
  FIELD_TEXT,
  FIELD_COUNT,
  FIELD_NAMES,
  FIELD_CIDS,
  FIELD_KEYS
} FieldType;

static const struct {
  const char *name;
  FieldType type;
} fields[] = {
    {"kind", FIELD_TEXT},          {"schemaVersion", FIELD_TEXT}, {"name", FIELD_TEXT},
    {"description", FIELD_TEXT},   {"grammarKinds", FIELD_NAMES}, {"parsers", FIELD_NAMES},
    {"checkers", FIELD_NAMES},     {"leanAxioms", FIELD_NAMES},   {"grammars", FIELD_CIDS},
    {"invariantSets", FIELD_CIDS}, {"signers", FIELD_KEYS},       {"fuel", FIELD_COUNT},
    {"timeoutMs", FIELD_COUNT},
};

static const char *const type_names[] = {
    [FIELD_TEXT] = "a string",
    [FIELD_COUNT] = "a whole number above 0",
    [FIELD_NAMES] = "a list of strings",
    [FIELD_CIDS] = "a list of CIDs, as `lawbook cid FILE` prints them",
    [FIELD_KEYS] = "a list of public keys, as `lawbook key` prints them",
};

static bool item_fits(FieldType type, Text item) {
  Cid cid;
  PublicKey key;
  if (type == FIELD_CIDS)
    return cid_parse(item, &cid);
  return type == FIELD_KEYS ? public_key_parse(item, &key) : item.data != NULL;
}

static bool value_fits(FieldType type, const Json *value) {
  int64_t count;
  if (type == FIELD_TEXT)
    return json_is(value, JSON_STRING);
  if (type == FIELD_COUNT)
    return json_as_integer(value, &count) && count > 0;
  for (size_t i = 0; i < json_length(value); i++)
    if (!item_fits(type, json_as_text(json_at(value, i))))
      return false;
  return json_is(value, JSON_ARRAY);
}

static bool check_member(const JsonMember *member, Diagnostics *diagnostics) {
  const Span place = {member->value.offset, 1};
  for (size_t i = 0; i < COUNT_OF(fields); i++) {
    if (!text_is(member->key, fields[i].name))
      continue;
    if (value_fits(fields[i].type, &member->value))
      return true;
    diagnose_error(diagnostics, "policy", place, "a policy's %s is %s", fields[i].name,
                   type_names[fields[i].type]);
    return false;
  }
  Buffer known = {.arena = diagnostics->arena};
  for (size_t i = 0; i < COUNT_OF(fields); i++)
    buffer_printf(&known, "%s %s", i ? "," : "the fields are", fields[i].name);
  diagnose_error(diagnostics, "policy", place, "a policy has no field named %s",
                 printable(diagnostics->arena, member->key))
      ->hint = buffer_text(&known).data;
  return false;
}

static const Policy *policy_of(Arena *arena, const Exhibit *record) {
  int64_t fuel = 0, milliseconds = 0;
  json_as_integer(json_get(record->json, "fuel"), &fuel);
  json_as_integer(json_get(record->json, "timeoutMs"), &milliseconds);
  const Policy policy = {record, (uint64_t)fuel, (double)milliseconds / MILLISECONDS_PER_SECOND};
  return arena_copy(arena, &policy, sizeof policy);
}

const Policy *policy_default(Arena *arena) {
  const char *fault;
  return policy_of(arena, exhibit_record(arena, record_new(arena, KIND_POLICY), &fault));
}

const Policy *policy_from_json(Arena *arena, const Json *json, Diagnostics *diagnostics) {
  Json whole = record_new(arena, KIND_POLICY);
  const char *fault = "a policy is a JSON object of kind " KIND_POLICY " and schemaVersion 1";
  for (uint32_t i = 0; json_is(json, JSON_OBJECT) && i < json->count; i++) {
    if (!check_member(&json->members[i], diagnostics))
      return NULL;
    json_set(arena, &whole, text_copy(arena, json->members[i].key).data, json->members[i].value);
  }
  const Exhibit *record = json_is(json, JSON_OBJECT) ? exhibit_record(arena, whole, &fault) : NULL;
  if (record && text_is(record->kind, KIND_POLICY) &&
      text_is(exhibit_text(record, "schemaVersion"), "1"))
    return policy_of(arena, record);
  diagnose_error(diagnostics, "policy", NO_SPAN, "%s", fault);
  return NULL;
}

const Policy *policy_read(Arena *arena, Text text, Diagnostics *diagnostics) {
  const Json *json = utf8_accept(&text, diagnostics) ? json_read(arena, text, diagnostics) : NULL;
  return json ? policy_from_json(arena, json, diagnostics) : NULL;
}

static const Json *list_of(const Policy *policy, const char *field) {
  return json_get(policy ? policy->record->json : NULL, field);
}

static bool lists(const Json *list, Text item) {
  for (size_t i = 0; item.data && i < json_length(list); i++)
    if (text_equal(json_as_text(json_at(list, i)), item))
      return true;
  return false;
}

// A list that the policy does not have accepts anything.
static bool accepts(const Policy *policy, const char *field, Text item) {
  return !list_of(policy, field) || lists(list_of(policy, field), item);
}

bool policy_accepts_axiom(const Policy *policy, Text axiom) {
  if (list_of(policy, "leanAxioms"))
    return accepts(policy, "leanAxioms", axiom);
  return text_is(axiom, "propext") || text_is(axiom, "Classical.choice") ||
         text_is(axiom, "Quot.sound");
}

static const char *objection_to_tool(Arena *arena, const Policy *policy, const char *field,
                                     const Exhibit *tool) {
  const Text name = exhibit_text(tool, "name");
  if (accepts(policy, field, name) || (tool && accepts(policy, field, cid_text(arena, &tool->cid))))
    return NULL;
  return text_format(arena, "the policy's %s do not include %s", field,
                     name.data ? printable(arena, name) : "the one that was used")
      .data;
}

static bool widens_grammar(const Exhibit *parser) {
  const Json *json = parser ? parser->json : NULL;
  return json_get(json, "start") || json_get(json, "dialect") || json_get(json, "sources") ||
         json_get(json, "references");
}

const char *policy_objection(Arena *arena, const Policy *policy, const Dossier *dossier,
                             const Exhibit *claim, const Exhibit *verifier) {
  if (!text_is(claim->kind, KIND_GRAMMAR_CLAIM))
    return objection_to_tool(arena, policy, "checkers", verifier);
  const Text kind = exhibit_text(claim, "grammarKind");
  const Text invariants = exhibit_text(claim, "invariantSetCid");
  if (!accepts(policy, "grammarKinds", kind))
    return text_format(arena, "the policy's grammarKinds do not include %s", printable(arena, kind))
        .data;
  if (!accepts(policy, "grammars", exhibit_text(claim, "grammarCid")))
    return "the policy pins another grammar";
  if (!accepts(policy, "invariantSets", invariants))
    return invariants.data ? "the policy pins other invariants"
                           : "the policy pins invariants, and none were checked";
  const Exhibit *parser = dossier_follow(dossier, claim, "parserCid");
  if (list_of(policy, "grammars") && widens_grammar(parser) &&
      !lists(list_of(policy, "parsers"), cid_text(arena, &parser->cid)))
    return text_format(arena,
                       "the policy pins the grammar, so its parsers must list %s, which has "
                       "another start, dialect or further sources",
                       cid_text(arena, &parser->cid).data)
        .data;
  const char *objection = objection_to_tool(arena, policy, "parsers", parser);
  if (objection || !invariants.data)
    return objection;
  return objection_to_tool(arena, policy, "checkers",
                           dossier_follow(dossier, claim, "invariantCheckerCid"));
}

static bool has_signer(const Signers *signers, const PublicKey *key) {
  VEC_EACH (signer, *signers)
    if (public_key_equal(&signer->key, key))
      return true;
  return false;
}

bool trust_covers(const Trust *trust, const PublicKey *key) {
  const Json *listed = list_of(trust->policy, "signers");
  if (has_signer(&trust->given, key) || (!listed && keyring_owns(trust->keyring, key)))
    return true;
  Arena scratch = {};
  Signers kept = {};
  // A line that cannot be read trusts nobody; `lawbook trust list` reports it.
  if (!listed)
    keyring_signers(trust->keyring, &scratch, &kept, &(Diagnostics){.arena = &scratch});
  const bool covers = has_signer(&kept, key) || lists(listed, public_key_text(&scratch, key));
  arena_free(&scratch);
  return covers;
}

const Exhibit *trust_gap(const Trust *trust, const Dossier *dossier) {
  VEC_EACH (exhibit, dossier->exhibits) {
    const Seal *seal = (*exhibit)->seal;
    if (exhibit_is_ruling(*exhibit) && !(seal && trust_covers(trust, &seal->signer)))
      return *exhibit;
  }
  return NULL;
}

bool trust_give(Arena *arena, Trust *trust, const char *key, Diagnostics *diagnostics) {
  Signer signer = {};
  if (!signer_key_read(key, &signer.key, diagnostics))
    return false;
  vec_push(arena, &trust->given, signer);
  return true;
}
