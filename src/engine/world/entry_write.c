// Writing entries.
#include "engine/world/entry_write.h"

#include "engine/world/answer.h"
#include "engine/world/session.h"
#include "language/algebra/notation.h"
#include "remember/book/review.h"
#include "verify/boundary/kernel_door.h"
#include "verify/witness/printable.h"

enum {
  MOST_LISTED_GOALS = 12
};

// The plain fields of a claim say what it is about.
static void write_record_fields(Buffer *out, Arena *arena, const Exhibit *record, const char *gap) {
  for (uint32_t i = 0; i < record->json->count; i++) {
    const JsonMember *member = &record->json->members[i];
    const Text value = json_as_text(&member->value);
    Cid cid;
    if (!value.data || text_is(member->key, "kind") || text_is(member->key, "schemaVersion") ||
        text_is(member->key, "policyCid"))
      continue;
    buffer_printf(out, "%s%s %s", gap, printable(arena, member->key),
                  cid_parse(value, &cid) ? cid_short(arena, &cid) : printable(arena, value));
  }
}

static Text summary_of(Book *book, Arena *arena, const BookEntry *entry) {
  const char *fault = NULL;
  const Dossier *dossier = entry_dossier(book, arena, entry, &fault);
  const Certificate *certificate = dossier && dossier_has_certificate(dossier)
                                       ? dossier_certificate(arena, dossier, &fault)
                                       : NULL;
  Buffer out = {.arena = arena};
  if (certificate) {
    buffer_printf(&out, "%s: ", conclusion_name(certificate->kind->conclusion));
    claim_write(&out, &certificate->claim);
    if (certificate->claim.goal_count > 1)
      buffer_printf(&out, " (and %zu more)", certificate->claim.goal_count - 1);
  } else if (fault || !dossier_claim(dossier)) {
    buffer_printf(&out, "damaged: %s", fault ? fault : "it lacks its claim");
  } else {
    buffer_add_string(&out, printable(arena, entry->claim_kind));
    write_record_fields(&out, arena, dossier_claim(dossier), ", ");
  }
  return buffer_text(&out);
}

void entry_print_line(Call *call, Arena *arena, const BookEntry *entry) {
  const Text summary = summary_of(session_book(call->session), arena, entry);
  if (!call->json) {
    call_printf(call, "%s  %-10s  %s\n", cid_short(arena, &entry->witness),
                entry_status_name(entry->status), summary.data);
    return;
  }
  Json json = json_object();
  json_set(arena, &json, "id", cid_json(arena, &entry->witness));
  json_set(arena, &json, "status", json_string(entry_status_name(entry->status)));
  json_set(arena, &json, "claim_kind", json_text(entry->claim_kind));
  json_set(arena, &json, "summary", json_text(summary));
  call_print_json(call, &json);
}

static void write_certificate(Buffer *out, Arena *arena, const Certificate *certificate) {
  const Claim *claim = &certificate->claim;
  for (size_t i = 0; i < MIN(claim->goal_count, MOST_LISTED_GOALS); i++) {
    const Claim single = claim_narrow(claim, i);
    buffer_printf(out, "  %-12s", i ? "" : conclusion_name(certificate->kind->conclusion));
    claim_write(out, &single);
    buffer_add_byte(out, '\n');
  }
  if (claim->goal_count > MOST_LISTED_GOALS)
    buffer_printf(out, "  %-12sand %zu more\n", "", claim->goal_count - MOST_LISTED_GOALS);
  buffer_add_string(out, claim->goal_count > 1 ? "\n  For the first goal:\n" : "\n");
  certificate->kind->describe(out, certificate_narrow(arena, certificate, 0));
}

static void write_history(Book *book, const BookEntry *entry, Answer *answer) {
  Arena *arena = answer->diagnostics.arena;
  Cids sources = {};
  Reviews reviews = {};
  Json source_list = json_array(), review_list = json_array();
  book_sources(book, arena, entry, &sources, &answer->diagnostics);
  book_reviews(book, arena, entry, &reviews, &answer->diagnostics);
  VEC_EACH (source, sources) {
    json_push(arena, &source_list, cid_json(arena, source));
    buffer_printf(&answer->text, "  %-12s%s\n", "Rests on", cid_short(arena, source));
  }
  VEC_EACH (review, reviews) {
    Json json = json_object();
    json_set(arena, &json, "status", json_string(entry_status_name(review->status)));
    json_set(arena, &json, "time", json_text(review->time));
    json_set(arena, &json, "note", json_text(review->note));
    json_push(arena, &review_list, json);
    buffer_printf(&answer->text, "  %-12s%s %s%s%s\n", "Review", printable(arena, review->time),
                  entry_status_name(review->status), review->note.size ? ": " : "",
                  printable(arena, review->note));
  }
  answer_set(answer, "sources", source_list);
  answer_set(answer, "reviews", review_list);
}

static void write_evidence(const Evidence *evidence, Answer *answer) {
  Arena *arena = answer->diagnostics.arena;
  const Dossier *dossier = evidence_dossier(evidence);
  const Exhibit *record = evidence_record(evidence);
  const Text signer = public_key_text(arena, &dossier_root(dossier)->seal->signer);
  Buffer *out = &answer->text;
  answer->terminal_form = terminal_form_name(evidence_form(evidence));
  answer->certificate = cid_text(arena, &record->cid).data;
  answer_set(answer, "signer", json_text(signer));
  answer_set(answer, "vouched", json_boolean(evidence_is_vouched(evidence)));
  answer_set(answer, "claim", *dossier_claim(dossier)->json);
  answer_set(answer, "record", *record->json);
  buffer_printf(out, "  %-12s%s %s\n  %-12s%s%s\n", "Evidence", answer->terminal_form,
                cid_short(arena, &record->cid), "Signed by", signer.data,
                evidence_is_vouched(evidence) ? ", on whose word it stands" : "");
  if (evidence_certificate(evidence)) {
    write_certificate(out, arena, evidence_certificate(evidence));
    return;
  }
  write_record_fields(out, arena, dossier_claim(dossier), "\n  ");
  write_record_fields(out, arena, record, "\n  ");
  buffer_add_byte(out, '\n');
}

void entry_print(Call *call, const BookEntry *entry) {
  Arena *arena = &call->arena;
  Book *book = session_book(call->session);
  Answer answer = answer_new(arena, cid_text(arena, &entry->witness));
  const char *fault;
  const Evidence *evidence = entry_evidence(book, arena, entry, &fault);
  if (evidence && entry->status == ENTRY_ACCEPTED) {
    answer.verdict = VERDICT_ACCEPTED;
    answer.basis = BASIS_REMEMBERED;
  }
  answer_set(&answer, "status", json_string(entry_status_name(entry->status)));
  answer_set(&answer, "claim_kind", json_text(entry->claim_kind));
  buffer_printf(&answer.text, "%s: %s%s (%s)\n", cid_short(arena, &entry->witness),
                entry_status_name(entry->status), evidence ? "" : ", but open",
                printable(arena, entry->claim_kind));
  write_history(book, entry, &answer);
  if (evidence)
    write_evidence(evidence, &answer);
  else
    diagnose_warning(&answer.diagnostics, "book", NO_SPAN, "it answers nothing: %s", fault);
  answer_deliver(call, &answer);
}
