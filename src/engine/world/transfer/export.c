// From the book to a bundle, or to Lean.
#include "engine/world/transfer/export.h"

#include "engine/report/lean.h"
#include "engine/world/bundle_file.h"
#include "engine/world/equations/decider.h"
#include "engine/world/equations/statements.h"
#include "engine/world/session.h"
#include "engine/world/transfer/records.h"
#include "remember/book/review.h"
#include "remember/book/shelf.h"
#include "remember/book/walk.h"
#include "support/base/limits.h"

const Option export_options[] = {
    {"output", LAWBOOK_OPTION_TEXT, "FILE.proof",
     "where the bundle goes (default: standard output)", .letter = 'o', .local = true},
    {"lean", LAWBOOK_OPTION_TEXT, "FILE", "write the certificates as one Lean file", .local = true},
    {"detach", LAWBOOK_OPTION_FLAG, .help = "leave out the bytes of the subjects"},
    {},
};

typedef struct {
  Call *call;
  Book *book;
  BundleFile *bundle; // or NULL
  LeanFile *lean;     // or NULL
  size_t count;
} Export;

static void add_record(Export *export, Arena *arena, Json record) {
  const char *fault;
  const Exhibit *exhibit = exhibit_record(arena, record, &fault);
  if (exhibit)
    bundle_file_add(export->bundle, &(Dossier){{&exhibit, 1, 1}});
  else
    call_fail(export->call, "a part of the book cannot be written: %s", fault);
}

static void add_dossier(Export *export, Arena *arena, const Dossier *dossier) {
  const Dossier written =
      call_has(export->call, "detach") ? dossier_detach(arena, dossier) : *dossier;
  bundle_file_add(export->bundle, &written);
}

static void add_theorems(Export *export, Arena *arena, const Evidence *evidence) {
  const Certificate *certificate = evidence_certificate(evidence);
  if (!certificate || certificate->kind->conclusion == CONCLUDES_OBSTRUCTED)
    return;
  const Text id = text_format(arena, "entry_%s", cid_short(arena, &evidence_record(evidence)->cid));
  for (size_t i = 0; i < certificate->claim.goal_count; i++) {
    const Certificate *single = certificate_narrow(arena, certificate, i);
    const char *fault = lean_file_add(export->lean, id, &single->claim, single);
    if (fault)
      call_note(export->call, "lawbook: warning: %s is not in the Lean file: %s", id.data, fault);
  }
}

// A note goes in the same volume as its witness, so it joins the dossier.
static Dossier with_note(Export *export, Arena *arena, const BookEntry *entry, Dossier dossier) {
  Cids sources = {};
  book_sources(export->book, arena, entry, &sources, &(Diagnostics){.arena = arena});
  Json note = record_new(arena, KIND_ENTRY_NOTE), list = json_array();
  VEC_EACH (source, sources)
    json_push(arena, &list, cid_json(arena, source));
  json_set(arena, &note, "witness", cid_json(arena, &entry->witness));
  json_set(arena, &note, "row", json_integer(arena, entry->row));
  json_set(arena, &note, "status", json_string(entry_status_name(entry->status)));
  json_set(arena, &note, "derived", json_boolean(entry->is_derived));
  json_set(arena, &note, "sources", list);
  const char *fault;
  vec_push(arena, &dossier.exhibits, exhibit_record(arena, note, &fault));
  return dossier;
}

static void report_damage(Export *export, Arena *arena, const BookEntry *entry, const char *fault) {
  Diagnostics diagnostics = {.arena = arena};
  diagnose_error(&diagnostics, "book", NO_SPAN, "the entry %s was left out: %s",
                 cid_short(arena, &entry->witness), fault);
  call_show(export->call, &diagnostics);
  call_raise(export->call, LAWBOOK_REJECTED);
}

static void add_entry(void *context, const BookEntry *entry, const void *, Arena *arena) {
  Export *export = context;
  const char *fault = NULL;
  const Dossier *dossier = entry_dossier(export->book, arena, entry, &fault);
  if (dossier && export->bundle) {
    const Dossier noted = entry->is_derived || entry->status != ENTRY_ACCEPTED
                              ? with_note(export, arena, entry, *dossier)
                              : *dossier;
    add_dossier(export, arena, &noted);
  }
  if (dossier && export->lean && entry->status == ENTRY_ACCEPTED) {
    const Evidence *evidence = entry_evidence(export->book, arena, entry, &fault);
    if (evidence)
      add_theorems(export, arena, evidence);
  }
  if (!dossier)
    report_damage(export, arena, entry, fault);
  export->count += dossier != NULL;
}

typedef struct {
  Export *export;
  const char *shelf;
  Arena arena;
  Json items;
} Crate;

static void ship(Crate *crate) {
  Json record = record_new(&crate->arena, KIND_SHELF);
  json_set(&crate->arena, &record, "shelf", json_string(crate->shelf));
  json_set(&crate->arena, &record, "items", crate->items);
  if (crate->items.count)
    add_record(crate->export, &crate->arena, record);
  arena_free(&crate->arena);
  crate->items = json_array();
}

static bool pack_item(void *context, Text key, Text value) {
  Crate *crate = context;
  Json pair = json_array();
  for (int i = 0; i < 2; i++) {
    Buffer encoded = {.arena = &crate->arena};
    base64_write(&encoded, i ? value : key);
    json_push(&crate->arena, &pair, json_text(buffer_text(&encoded)));
  }
  json_push(&crate->arena, &crate->items, pair);
  if (crate->arena.bytes > MEBIBYTE)
    ship(crate);
  return !atomic_load(&crate->export->call->cancelled);
}

static void add_everything(Export *export, Diagnostics *diagnostics) {
  Call *call = export->call;
  ShelfNames names = {};
  const BookWalk walk = {export->book, {.any_status = true}, 1, &call->cancelled,
                         export,       .deliver = add_entry};
  if (!book_walk(&walk, diagnostics) || !export->bundle ||
      !shelf_names(export->book, &call->arena, &names, diagnostics))
    return;
  VEC_EACH (name, names) {
    Crate crate = {export, *name, .items = json_array()};
    shelf_scan(export->book, *name, TEXT(""), pack_item, &crate, diagnostics);
    ship(&crate);
  }
}

static void add_claim(Export *export, const char *text, Diagnostics *diagnostics) {
  Call *call = export->call;
  Arena *arena = &call->arena;
  const Statement statement = {STATED_AS_LINE, "", text_of(text), .line = 1};
  const SigningKey *key = keyring_key(session_keyring(call->session), diagnostics);
  Problem problem;
  if (!key || !problem_read(arena, &statement, (Text){}, &problem, diagnostics))
    return;
  Decider *decider = decider_open(call, (DeciderSettings){.read_only = true});
  Decision *decision = decider_decide(decider, 0, &problem.claim, (Laws){}, diagnostics);
  if (!decision->evidence)
    diagnose_error(diagnostics, "unknown-entry", NO_SPAN, "the book does not settle %s", text);
  if (decision->evidence && export->bundle) {
    const Dossier dossier = evidence_sign(arena, decision->evidence, key);
    add_dossier(export, arena, &dossier);
  }
  if (decision->evidence && export->lean)
    add_theorems(export, arena, decision->evidence);
  export->count++;
  decision_free(decision);
  decider_close(decider);
}

static void add_named(Export *export, const char *name, Diagnostics *diagnostics) {
  BookEntry entry;
  if (text_contains(text_of(name), "=>") || text_contains(text_of(name), "⇒"))
    add_claim(export, name, diagnostics);
  else if (book_identify(export->book, diagnostics->arena, text_of(name), &entry, diagnostics))
    add_entry(export, &entry, NULL, diagnostics->arena);
}

// The bundle's path, from the option or from the last argument. NULL if only Lean is wanted.
static const char *take_path(Call *call) {
  if (call_has(call, "output"))
    return call_text(call, "output");
  if (!call->confined && call->arguments.count &&
      text_ends_with(text_of(vec_last(&call->arguments)), ".proof"))
    return vec_pop(&call->arguments);
  return call_has(call, "lean") ? NULL : "-";
}

void export_book(Call *call) {
  Diagnostics diagnostics = {.arena = &call->arena};
  const char *path = take_path(call);
  if (call->confined && !call->arguments.count) {
    call_fail(call, "the whole book is exported from the command line only; name an entry");
    return;
  }
  if (path && strcmp(path, "-") == 0 && call->sink.is_terminal) {
    call_fail(call, "a bundle is binary; name a FILE.proof for it");
    return;
  }
  Export export = {call, session_book(call->session),
                   .bundle = path ? bundle_file_open(call, path) : NULL};
  if (path && !export.bundle)
    return;
  export.lean = call_has(call, "lean") ? lean_file_new() : NULL;
  VEC_EACH (name, call->arguments)
    add_named(&export, *name, &diagnostics);
  if (!call->arguments.count)
    add_everything(&export, &diagnostics);
  if (atomic_load(&call->cancelled))
    diagnose_error(&diagnostics, "interrupted", NO_SPAN, "interrupted, so nothing was written");
  const bool is_whole = !diagnostics_error(&diagnostics) || call_fail_with(call, &diagnostics);
  if (export.bundle)
    bundle_file_close(export.bundle, is_whole);
  if (export.lean && is_whole)
    call_write(call, call_text(call, "lean"), lean_file_text(export.lean));
  if (export.lean)
    lean_file_free(export.lean);
  if (is_whole)
    call_note(call, "Exported %zu entr%s.", export.count, export.count == 1 ? "y" : "ies");
}
