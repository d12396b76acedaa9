// Looking into dossiers, and the rules that make one hold together.
#include "verify/witness/dossier.h"

#include "support/base/map.h"
#include "verify/witness/printable.h"

const Exhibit *dossier_find(const Dossier *dossier, const Cid *cid) {
  VEC_EACH (exhibit, dossier->exhibits)
    if (cid_equal(&(*exhibit)->cid, cid))
      return *exhibit;
  return NULL;
}

const Exhibit *dossier_follow(const Dossier *dossier, const Exhibit *record, const char *field) {
  Cid cid;
  return exhibit_cid(record, field, &cid) ? dossier_find(dossier, &cid) : NULL;
}

const Exhibit *dossier_claim(const Dossier *dossier) {
  return dossier_follow(dossier, dossier_root(dossier), "claimBodyCid");
}

const Exhibit *dossier_evidence(const Dossier *dossier) {
  return dossier_follow(dossier, dossier_root(dossier), "evidenceRootCid");
}

bool exhibit_tells_more(const Exhibit *a, const Exhibit *b) {
  static const int rank[] = {
      [EXHIBIT_DETACHED] = 0, [EXHIBIT_ARTIFACT] = 1, [EXHIBIT_FOREIGN] = 1, [EXHIBIT_RECORD] = 2};
  return rank[a->form] > rank[b->form];
}

void exhibits_include(Arena *arena, Exhibits *exhibits, const Exhibit *exhibit) {
  VEC_EACH (present, *exhibits) {
    if (!cid_equal(&(*present)->cid, &exhibit->cid))
      continue;
    if (exhibit_tells_more(exhibit, *present))
      *present = exhibit;
    return;
  }
  vec_push(arena, exhibits, exhibit);
}

Dossier dossier_replace(Arena *arena, const Dossier *dossier, const Exhibit *exhibit) {
  Dossier changed = {};
  VEC_EACH (old, dossier->exhibits)
    vec_push(arena, &changed.exhibits, cid_equal(&(*old)->cid, &exhibit->cid) ? exhibit : *old);
  return changed;
}

Dossier dossier_detach(Arena *arena, const Dossier *dossier) {
  const Exhibit *subject = dossier_follow(dossier, dossier_claim(dossier), "subjectBodyCid");
  if (!subject || subject->form != EXHIBIT_ARTIFACT)
    return *dossier;
  return dossier_replace(arena, dossier, exhibit_detached(arena, &subject->cid));
}

const Exhibit *dossier_detached(const Dossier *dossier) {
  VEC_EACH (exhibit, dossier->exhibits)
    if ((*exhibit)->form == EXHIBIT_DETACHED)
      return *exhibit;
  return NULL;
}

// The rules

typedef struct {
  Arena *arena;
  Map by_cid;
  Map subjects; // the CIDs that may be detached
} Inspection;

static const Exhibit *named(const Inspection *inspection, const Exhibit *record,
                            const char *field) {
  Cid cid;
  const MapValue *found =
      exhibit_cid(record, field, &cid) ? map_find(&inspection->by_cid, KEY_OF(cid)) : NULL;
  return found ? found->constant : NULL;
}

static bool names_record(const Inspection *inspection, const Exhibit *record, const char *field) {
  const Exhibit *exhibit = named(inspection, record, field);
  return exhibit && exhibit->form == EXHIBIT_RECORD;
}

// What a record names in a field such as `grammarCid` must be among its inputs, or it could dangle.
static const char *unlisted_reference(Arena *arena, const Exhibit *record) {
  for (uint32_t i = 0; i < record->json->count; i++) {
    const JsonMember *member = &record->json->members[i];
    Cid cid;
    if (text_ends_with(member->key, "Cid") && member->value.kind != JSON_NULL &&
        !(cid_parse(json_as_text(&member->value), &cid) && exhibit_has_input(record, &cid)))
      return text_format(arena, "a record's %s is not among its inputCids",
                         printable(arena, member->key))
          .data;
  }
  return NULL;
}

static const char *witness_fault(const Inspection *inspection, const Exhibit *witness,
                                 const Exhibit *claim) {
  const Json *result = json_get(witness->json, "result");
  if (!json_is(result, JSON_BOOLEAN) || !result->boolean)
    return "a witness's result is not true";
  if (!exhibit_text(witness, "claimKind").size || !names_record(inspection, witness, "policyCid") ||
      !names_record(inspection, witness, "verifierCid") ||
      !names_record(inspection, witness, "evidenceRootCid"))
    return "a witness lacks its claimKind, policy, verifier or evidence";
  if (!text_equal(exhibit_text(witness, "policyCid"), exhibit_text(claim, "policyCid")))
    return "a witness and its claim name different policies";
  return NULL;
}

static const char *ruling_fault(Inspection *inspection, const Exhibit *ruling) {
  if (!text_is(exhibit_text(ruling, "schemaVersion"), "1"))
    return "a witness or refusal has a schemaVersion other than 1";
  if (!names_record(inspection, ruling, "claimBodyCid"))
    return "a witness or refusal lacks its claim";
  const Exhibit *claim = named(inspection, ruling, "claimBodyCid");
  Cid subject;
  if (exhibit_cid(claim, "subjectBodyCid", &subject))
    map_insert(inspection->arena, &inspection->subjects, KEY_OF(subject), NULL);
  const char *fault = unlisted_reference(inspection->arena, ruling);
  if (!fault)
    fault = unlisted_reference(inspection->arena, claim);
  return fault || exhibit_is_refusal(ruling) ? fault : witness_fault(inspection, ruling, claim);
}

static const char *exhibit_fault(Inspection *inspection, const Exhibit *exhibit) {
  Arena *arena = inspection->arena;
  for (size_t i = 0; i < exhibit->input_count; i++) {
    const MapValue *input = map_find(&inspection->by_cid, KEY_OF(exhibit->inputs[i]));
    if (!input)
      return text_format(arena, "the reference %s is missing",
                         cid_short(arena, &exhibit->inputs[i]))
          .data;
    if (exhibit_is_refusal(input->constant))
      return "a refusal stands where a witness is required";
  }
  return exhibit_is_ruling(exhibit) ? ruling_fault(inspection, exhibit) : NULL;
}

// No cycle needs looking for: a record's CID is a hash of the CIDs of its inputs.
const char *dossier_fault(Arena *arena, const Dossier *dossier) {
  Inspection inspection = {.arena = arena};
  VEC_EACH (exhibit, dossier->exhibits)
    map_insert(arena, &inspection.by_cid, KEY_OF((*exhibit)->cid), NULL)->constant = *exhibit;
  VEC_EACH (exhibit, dossier->exhibits) {
    const char *fault = exhibit_fault(&inspection, *exhibit);
    if (fault)
      return fault;
  }
  VEC_EACH (exhibit, dossier->exhibits)
    if ((*exhibit)->form == EXHIBIT_DETACHED &&
        !map_find(&inspection.subjects, KEY_OF((*exhibit)->cid)))
      return "something other than a subject was left out";
  return NULL;
}

Dossier dossier_under(Arena *arena, const Dossier *dossier, const Exhibit *root) {
  Dossier part = {};
  vec_push(arena, &part.exhibits, root);
  for (size_t i = 0; i < part.exhibits.count; i++)
    for (size_t j = 0; j < part.exhibits.items[i]->input_count; j++) {
      const Exhibit *input = dossier_find(dossier, &part.exhibits.items[i]->inputs[j]);
      if (input)
        exhibits_include(arena, &part.exhibits, input);
    }
  return part;
}
