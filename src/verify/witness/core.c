// Judging the roots of a bundle, and reporting on them.
#include "verify/witness/core.h"

#include "verify/witness/bundle_walk.h"
#include "verify/witness/memento.h"
#include "verify/witness/printable.h"

enum {
  MOST_LISTED_ROOTS = 20
};

typedef struct {
  const CoreRequest *request;
  Arena *arena;
  CoreVerdict verdict;
  const char *reason; // for the verdict
  Text signer;        // of the first volume
  size_t members;
  size_t roots;
  size_t subjects_used;
  Json listed;
  Buffer lines;
} Verifier;

const char *core_verdict_name(CoreVerdict verdict) {
  return verdict == CORE_ACCEPTED ? "accepted" : verdict == CORE_OPEN ? "open" : "rejected";
}

static void object(Verifier *verifier, CoreVerdict verdict, const char *reason) {
  if (verdict <= verifier->verdict)
    return;
  verifier->verdict = verdict;
  verifier->reason = text_copy(verifier->arena, text_of(reason)).data;
}

Dossier dossier_attach(Arena *arena, const Dossier *dossier, Exhibits subjects) {
  Dossier attached = *dossier;
  VEC_EACH (subject, subjects) {
    const Exhibit *present = dossier_find(dossier, &(*subject)->cid);
    if (present && present->form == EXHIBIT_DETACHED)
      attached = dossier_replace(arena, &attached, *subject);
  }
  return attached;
}

static void require_trust(Verifier *verifier, Arena *scratch, const PublicKey *signer) {
  if (trust_covers(&verifier->request->trust, signer))
    return;
  const char *key = public_key_text(scratch, signer).data;
  object(verifier, CORE_REJECTED,
         text_format(scratch,
                     "it is authentic, but its signer is not trusted; if you know the key,"
                     " add --signer %s",
                     key)
             .data);
}

static void judge_subject(Verifier *verifier, Arena *scratch, const Dossier *dossier) {
  const Exhibits given = verifier->request->subjects;
  Cid subject;
  bool is_given = false;
  VEC_EACH (artifact, given)
    is_given |= exhibit_cid(dossier_claim(dossier), "subjectBodyCid", &subject) &&
                cid_equal(&subject, &(*artifact)->cid);
  const Dossier attached = dossier_attach(scratch, dossier, given);
  const Exhibit *missing = dossier_detached(&attached);
  verifier->subjects_used += is_given;
  if (missing)
    object(verifier, CORE_OPEN,
           text_format(scratch, "the subject %s was left out; name it with --subject FILE",
                       cid_short(scratch, &missing->cid))
               .data);
}

static void list_field(Verifier *verifier, Json *root, const char *key, Text value) {
  if (value.data)
    json_set(verifier->arena, root, key, json_text(text_copy(verifier->arena, value)));
}

static void list_root(Verifier *verifier, const Dossier *dossier) {
  Arena *arena = verifier->arena;
  const Exhibit *ruling = dossier_root(dossier), *claim = dossier_claim(dossier);
  const bool is_trusted = !trust_gap(&verifier->request->trust, dossier);
  const Text signer = public_key_text(arena, &ruling->seal->signer);
  const Text kind = exhibit_text(ruling, "claimKind"), code = exhibit_text(ruling, "reasonCode");
  Json root = json_object();
  json_set(arena, &root, "cid", cid_json(arena, &ruling->cid));
  list_field(verifier, &root, "kind", ruling->kind);
  list_field(verifier, &root, "claim_kind", kind);
  list_field(verifier, &root, "reason_code", code);
  list_field(verifier, &root, "message", exhibit_text(ruling, "message"));
  list_field(verifier, &root, "signer", signer);
  json_set(arena, &root, "trusted", json_boolean(is_trusted));
  json_set(arena, &root, "claim", *json_read(arena, claim->bytes, &(Diagnostics){.arena = arena}));
  json_push(arena, &verifier->listed, root);
  buffer_printf(&verifier->lines, "  %s %s (%s)\n    signed by %s, %s\n",
                exhibit_is_witness(ruling) ? "witness" : "refusal", cid_short(arena, &ruling->cid),
                printable(arena, code.data ? code : kind), signer.data,
                is_trusted ? "trusted" : "not trusted");
  Cid subject;
  if (exhibit_cid(claim, "subjectBodyCid", &subject))
    buffer_printf(&verifier->lines, "    about the subject %s\n", cid_short(arena, &subject));
}

static void judge_root(Verifier *verifier, Arena *scratch, const Dossier *dossier) {
  const Trust *trust = &verifier->request->trust;
  const Exhibit *root = dossier_root(dossier), *untrusted = trust_gap(trust, dossier);
  if (exhibit_is_refusal(root))
    object(verifier, CORE_REJECTED,
           text_format(scratch, "it is a refusal, not a witness: %s",
                       printable(scratch, exhibit_text(root, "message")))
               .data);
  if (untrusted)
    require_trust(verifier, scratch, &untrusted->seal->signer);
  const char *objection =
      trust->policy ? policy_objection(scratch, trust->policy, dossier, dossier_claim(dossier),
                                       dossier_follow(dossier, root, "verifierCid"))
                    : NULL;
  if (objection)
    object(verifier, CORE_REJECTED, objection);
  judge_subject(verifier, scratch, dossier);
  if (verifier->roots++ < MOST_LISTED_ROOTS)
    list_root(verifier, dossier);
}

static void judge_volume(void *context, const Bundle *bundle, const void *, Arena *scratch) {
  Verifier *verifier = context;
  if (!verifier->signer.data)
    verifier->signer = public_key_text(verifier->arena, &bundle->signer);
  verifier->members += bundle->members.count;
  const Exhibits roots = bundle_roots(scratch, bundle);
  if (!roots.count)
    require_trust(verifier, scratch, &bundle->signer);
  VEC_EACH (root, roots) {
    const Dossier dossier = bundle_dossier(scratch, bundle, *root);
    judge_root(verifier, scratch, &dossier);
  }
}

static const char *judge_memento(Verifier *verifier, Text bytes) {
  const char *fault;
  const Exhibit *exhibit = memento_read(verifier->arena, bytes, NULL, &fault);
  if (!exhibit)
    return fault;
  verifier->signer = public_key_text(verifier->arena, &exhibit->seal->signer);
  verifier->members = 1;
  require_trust(verifier, verifier->arena, &exhibit->seal->signer);
  return exhibit_is_ruling(exhibit) ? "its references are missing; verify its whole bundle" : NULL;
}

// A name in the shape of a CID must be the right one.
static const char *name_fault(Arena *arena, const char *path, Text bytes) {
  const char *slash = strrchr(path, '/');
  Text name = text_of(slash ? slash + 1 : path);
  name = text_slice(name, 0, text_find(name, ".proof"));
  Cid named;
  if (!cid_parse(name, &named) &&
      !cid_parse(text_format(arena, CID_SCHEME "%.*s", TEXT_ARGS(name)), &named))
    return NULL;
  const Cid actual = cid_of(bytes);
  return cid_equal(&named, &actual) ? NULL : "its name is a CID, but not that of its bytes";
}

static CoreReport report_of(Verifier *verifier, const char *name) {
  Arena *arena = verifier->arena;
  CoreReport report = {verifier->verdict, json_object(), {.arena = arena}};
  json_set(arena, &report.details, "reason", json_string(verifier->reason));
  json_set(arena, &report.details, "signer", json_string(verifier->signer.data));
  json_set(arena, &report.details, "members", json_integer(arena, (int64_t)verifier->members));
  json_set(arena, &report.details, "root_count", json_integer(arena, (int64_t)verifier->roots));
  json_set(arena, &report.details, "roots", verifier->listed);
  buffer_printf(&report.text, "%s: %s%s%s\n", printable(arena, text_of(name)),
                core_verdict_name(report.verdict), verifier->reason ? ": " : "",
                printable(arena, text_of(verifier->reason)));
  buffer_add(&report.text, buffer_text(&verifier->lines));
  if (verifier->roots > MOST_LISTED_ROOTS)
    buffer_printf(&report.text, "  and %zu more\n", verifier->roots - MOST_LISTED_ROOTS);
  else if (!verifier->roots && verifier->signer.data)
    buffer_printf(&report.text, "  no witness; %zu memento%s, signed by %s\n", verifier->members,
                  plural(verifier->members), verifier->signer.data);
  return report;
}

CoreReport core_verify(Arena *arena, const CoreRequest *request, const char *name, Text bytes) {
  const Verifier fresh = {request, arena, .listed = json_array(), .lines = {.arena = arena}};
  Verifier verifier = fresh;
  const char *fault = name_fault(arena, name, bytes);
  if (!fault)
    fault = text_starts_with(text_trim(bytes), "{")
                ? judge_memento(&verifier, bytes)
                : bundle_walk(arena, bytes,
                              &(BundleWalk){request->jobs, &verifier, .deliver = judge_volume});
  if (fault) {
    verifier = fresh;
    object(&verifier, CORE_REJECTED, fault);
  } else if (request->subjects.count && !verifier.subjects_used) {
    object(&verifier, CORE_REJECTED, "it is not about the subject that was given");
  }
  return report_of(&verifier, name);
}
