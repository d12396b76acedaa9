// lawbook show: what the book holds, in all or on one entry, claim or law.
#include "engine/api/operation.h"

#include "engine/map/chosen_laws.h"
#include "engine/map/neighbourhood.h"
#include "engine/world/answer.h"
#include "engine/world/entry_write.h"
#include "engine/world/equations/batch.h"
#include "engine/world/session.h"

// No law's number is longer, and no entry is named by fewer digits.
enum {
  LONGEST_LAW_NUMBER = 9
};

static const Option options[] = {
    {"format", LAWBOOK_OPTION_CHOICE, "text|json", "how to answer", .fallback = "text"},
    {},
};

static void show_counts(Call *call) {
  Answer answer = answer_new(&call->arena, TEXT("book"));
  size_t counts[ENTRY_STATUSES];
  if (!book_count(session_book(call->session), counts, &answer.diagnostics)) {
    call_fail_with(call, &answer.diagnostics);
    return;
  }
  answer.verdict = VERDICT_ACCEPTED;
  answer.basis = BASIS_REMEMBERED;
  for (int status = 0; status < ENTRY_STATUSES; status++) {
    const char *name = entry_status_name((EntryStatus)status);
    answer_set(&answer, name, json_integer(&call->arena, (int64_t)counts[status]));
    buffer_printf(&answer.text, "%9zu %s\n", counts[status], name);
  }
  answer_deliver(call, &answer);
}

static void show_entry(Call *call, Text name) {
  Diagnostics diagnostics = {.arena = &call->arena};
  BookEntry entry;
  if (book_identify(session_book(call->session), &call->arena, name, &entry, &diagnostics))
    entry_print(call, &entry);
  else
    call_fail_with(call, &diagnostics);
}

static void run(Call *call) {
  const Text first = text_of(call->arguments.count ? call->arguments.items[0] : NULL);
  int64_t number;
  if (call->arguments.count == 0)
    show_counts(call);
  else if (call->arguments.count > 1 || text_contains(first, "=>") || text_contains(first, "⇒"))
    recall_batch(call);
  else if (text_contains(first, "=") || (law_number_read(first, &number) &&
                                         (first.size <= LONGEST_LAW_NUMBER || *first.data == 'E')))
    show_law(call, first);
  else
    show_entry(call, first);
}

const Operation show_operation = {
    .about = {"show", "[ID | LAW | HYPOTHESIS... GOAL]",
              "print an entry, a claim or a law's neighbours",
              "An ID is a CID or its first digits. A law is shown among those of order 4, or of "
              "--order or --laws. With no argument, it counts the entries. It never searches.",
              .served = true},
    .most_arguments = ANY_NUMBER,
    .options = {law_set_options, options},
    .run = run,
};
