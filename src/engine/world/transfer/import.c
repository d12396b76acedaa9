// From a bundle to the book.
#include "engine/world/transfer/import.h"

#include "engine/world/answer.h"
#include "engine/world/bundle_file.h"
#include "engine/world/equations/recall.h"
#include "engine/world/session.h"
#include "engine/world/transfer/records.h"
#include "remember/book/review.h"
#include "remember/book/shelf.h"
#include "verify/boundary/kernel_door.h"
#include "verify/boundary/recall_door.h"
#include "verify/witness/bundle_walk.h"

enum {
  MOST_LISTED = 10
};

const Option import_options[] = {
    {"candidate", LAWBOOK_OPTION_FLAG, .help = "keep the entries for `lawbook review` to accept"},
    {},
};

typedef struct {
  Call *call;
  Book *book;
  Trust trust;
  Recall *recall;
  Answer *answer;
  size_t rechecked;
  size_t vouched;
  size_t refused;
  size_t untrusted; // witnesses and shelves
  Text untrusted_signer;
  bool left_out_witness;
} Import;

typedef struct {
  const Exhibit *witness;
  const Exhibit *note; // or NULL
  int64_t order;       // what an entry rests on comes before it
  const Evidence *evidence;
  const char *fault;
  const Exhibit *untrusted;
} Arrival;
typedef VEC(Arrival) Arrivals;

static int compare_arrivals(const void *a, const void *b) {
  const int64_t left = ((const Arrival *)a)->order, right = ((const Arrival *)b)->order;
  return (left > right) - (left < right);
}

static void admit(const Import *import, Arena *arena, const Dossier *dossier, Arrival *arrival) {
  if (dossier_has_certificate(dossier)) {
    Budget budget = recheck_budget();
    Check check = {arena, &budget, NULL};
    arrival->evidence = boundary_recheck(arena, &check, dossier);
    arrival->fault = check.fault;
  } else {
    arrival->untrusted = trust_gap(&import->trust, dossier);
    arrival->evidence = boundary_recall(arena, dossier, &import->trust, &arrival->fault);
  }
}

static const void *check_volume(void *context, const Bundle *bundle, Arena *arena) {
  Map notes = {};
  VEC_EACH (member, bundle->members) {
    Cid witness;
    if (text_is((*member)->kind, KIND_ENTRY_NOTE) && exhibit_cid(*member, "witness", &witness))
      map_insert(arena, &notes, KEY_OF(witness), NULL)->constant = *member;
  }
  Arrivals *arrivals = NEW(arena, Arrivals);
  VEC_EACH (member, bundle->members) {
    if (!exhibit_is_witness(*member))
      continue;
    const Dossier dossier = bundle_dossier(arena, bundle, *member);
    const MapValue *note = map_find(&notes, KEY_OF((*member)->cid));
    Arrival arrival = {*member, note ? note->constant : NULL,
                       .order = INT64_MIN + (int64_t)dossier.exhibits.count};
    if (note)
      json_as_integer(json_get(arrival.note->json, "row"), &arrival.order);
    admit(context, arena, &dossier, &arrival);
    vec_push(arena, arrivals, arrival);
  }
  vec_sort(arrivals, compare_arrivals);
  return arrivals;
}

static void keep(Import *import, Arena *arena, const Arrival *arrival) {
  const Json *note = arrival->note ? arrival->note->json : NULL,
             *derived = json_get(note, "derived");
  EntryStatus status;
  if (!entry_status_named(exhibit_text(arrival->note, "status"), &status))
    status = ENTRY_ACCEPTED;
  if (status == ENTRY_ACCEPTED && call_has(import->call, "candidate"))
    status = ENTRY_CANDIDATE;
  Cids sources = {};
  Cid source;
  for (size_t i = 0; cid_parse(json_as_text(json_at(json_get(note, "sources"), i)), &source); i++)
    vec_push(arena, &sources, source);
  const bool is_derived = json_is(derived, JSON_BOOLEAN) && derived->boolean;
  book_restore(import->book, arrival->evidence, status, is_derived, sources);
  const Certificate *certificate = evidence_certificate(arrival->evidence);
  if (certificate && !is_derived)
    recall_note(import->recall, arena, certificate);
  import->rechecked += certificate != NULL;
  import->vouched += certificate == NULL;
}

static void note_untrusted(Import *import, const PublicKey *signer) {
  if (!import->untrusted++)
    import->untrusted_signer = public_key_text(import->answer->diagnostics.arena, signer);
}

// What is on a shelf already stays as it is.
static void stock_shelf(Import *import, Arena *arena, const Exhibit *record) {
  if (!trust_covers(&import->trust, &record->seal->signer)) {
    note_untrusted(import, &record->seal->signer);
    return;
  }
  const char *shelf = text_copy(arena, exhibit_text(record, "shelf")).data;
  const Json *items = json_get(record->json, "items");
  for (size_t i = 0; i < json_length(items); i++) {
    Text key, value;
    if (base64_read(arena, json_as_text(json_at(json_at(items, i), 0)), &key) &&
        base64_read(arena, json_as_text(json_at(json_at(items, i), 1)), &value))
      shelf_put_if_absent(import->book, shelf, key, value);
  }
}

static void keep_volume(void *context, const Bundle *bundle, const void *result, Arena *arena) {
  Import *import = context;
  VEC_EACH (arrival, *(const Arrivals *)result) {
    import->left_out_witness |= !arrival->evidence;
    if (arrival->evidence)
      keep(import, arena, arrival);
    else if (arrival->untrusted)
      note_untrusted(import, &arrival->untrusted->seal->signer);
    else if (import->refused++ < MOST_LISTED)
      diagnose_error(&import->answer->diagnostics, "import", NO_SPAN, "%s was not kept: %s",
                     cid_short(arena, &arrival->witness->cid), arrival->fault);
  }
  VEC_EACH (member, bundle->members)
    if (text_is((*member)->kind, KIND_SHELF) && (*member)->json)
      stock_shelf(import, arena, *member);
}

static void conclude(Import *import, const char *name, const char *fault) {
  Answer *answer = import->answer;
  Arena *arena = answer->diagnostics.arena;
  if (fault)
    diagnose_error(&answer->diagnostics, "bundle", NO_SPAN, "%s", fault);
  if (import->untrusted)
    diagnose_warning(&answer->diagnostics, "untrusted", NO_SPAN,
                     "%zu part%s cannot be checked again here, and stayed out", import->untrusted,
                     plural(import->untrusted))
        ->hint =
        text_format(arena, "if you trust their signer, run `lawbook trust add %s` and import again",
                    import->untrusted_signer.data)
            .data;
  answer->verdict = !book_flush(import->book, &answer->diagnostics) ? VERDICT_ERROR
                    : fault || import->refused                      ? VERDICT_REJECTED
                    : import->left_out_witness                      ? VERDICT_OPEN
                                                                    : VERDICT_ACCEPTED;
  answer->basis = answer->verdict == VERDICT_ACCEPTED ? BASIS_VERIFIED : BASIS_ADVISORY;
  diagnostics_locate(&answer->diagnostics, name, (Text){}, 1);
  answer_set(answer, "rechecked", json_integer(arena, (int64_t)import->rechecked));
  answer_set(answer, "vouched", json_integer(arena, (int64_t)import->vouched));
  answer_set(answer, "refused", json_integer(arena, (int64_t)import->refused));
  answer_set(answer, "untrusted", json_integer(arena, (int64_t)import->untrusted));
  buffer_printf(&answer->text,
                "%s: %s: %zu rechecked, %zu on a trusted signer's word, %zu refused\n", name,
                verdict_name(answer->verdict), import->rechecked, import->vouched, import->refused);
}

void import_bundles(Call *call) {
  Book *book = session_book(call->session);
  if (!book_folder(book)) {
    call_fail(call, "import needs a book, and --no-book was given");
    return;
  }
  Recall *recall = recall_open(book);
  VEC_EACH (name, call->arguments) {
    Answer answer = answer_new(&call->arena, text_of(*name));
    Import import = {call, book, {.keyring = book_keyring(book)}, recall, .answer = &answer};
    MappedFile file;
    answer.verdict = VERDICT_ERROR;
    if (call_map(call, &call->arena, *name, &file, &answer.diagnostics)) {
      const BundleWalk walk = {call->jobs, &import, check_volume, keep_volume};
      conclude(&import, *name, bundle_walk(&call->arena, file.bytes, &walk));
      file_unmap(&file);
    }
    answer_deliver(call, &answer);
  }
  recall_close(recall);
}
