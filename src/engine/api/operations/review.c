// lawbook review: lists entries, and changes which of them answer.
#include "remember/book/review.h"

#include "engine/advice/proposal.h"
#include "engine/api/operation.h"
#include "engine/world/advice_write.h"
#include "engine/world/entry_write.h"
#include "engine/world/session.h"
#include "remember/book/walk.h"

#define USAGE "[list | accept | reject | supersede | mark | reopen] [ID...]"

static const char *const actions[ENTRY_STATUSES] = {
    [ENTRY_CANDIDATE] = "reopen", [ENTRY_REVIEWED] = "mark",        [ENTRY_ACCEPTED] = "accept",
    [ENTRY_REJECTED] = "reject",  [ENTRY_SUPERSEDED] = "supersede",
};

static bool is_wanted(const Call *call, EntryStatus status) {
  const char *wanted = call_text(call, "status");
  return wanted ? strcmp(wanted, "all") == 0 || strcmp(wanted, entry_status_name(status)) == 0
                : status < ENTRY_ACCEPTED;
}

static void list_entry(void *context, const BookEntry *entry, const void *, Arena *arena) {
  Call *call = context;
  if (is_wanted(call, entry->status))
    entry_print_line(call, arena, entry);
}

static void list(Call *call, Book *book, Diagnostics *diagnostics) {
  const Json proposals = proposals_all(book, diagnostics);
  EntryStatus status;
  for (size_t i = 0; i < proposals.count; i++)
    if (entry_status_named(json_as_text(json_get(&proposals.items[i], "status")), &status) &&
        is_wanted(call, status))
      proposal_print(call, &proposals.items[i]);
  size_t counts[ENTRY_STATUSES];
  const BookWalk walk = {book, {.any_status = true}, 1, &call->cancelled, call, NULL, list_entry};
  if (book_walk(&walk, diagnostics) && book_count(book, counts, diagnostics))
    call_note(call, "%zu candidate, %zu reviewed, %zu accepted, %zu rejected, %zu superseded",
              counts[ENTRY_CANDIDATE], counts[ENTRY_REVIEWED], counts[ENTRY_ACCEPTED],
              counts[ENTRY_REJECTED], counts[ENTRY_SUPERSEDED]);
}

static void change(Call *call, BookEntry entry, EntryStatus status, Diagnostics *diagnostics) {
  Book *book = session_book(call->session);
  size_t reopened = 0;
  if (entry.status != status &&
      !book_review(book, &entry, status, text_of(call_text(call, "note")), &reopened, diagnostics))
    return;
  if (book_identify(book, &call->arena, cid_text(&call->arena, &entry.witness), &entry,
                    diagnostics))
    entry_print_line(call, &call->arena, &entry);
  if (reopened)
    call_note(call, "Reopened %zu that rested on it.", reopened);
}

static void change_named(Call *call, Book *book, EntryStatus status, Diagnostics *diagnostics) {
  BookEntries entries = {};
  for (size_t i = 1; i < call->arguments.count; i++) {
    BookEntry entry;
    const Text name = text_of(call->arguments.items[i]);
    if (proposal_id_is_meant(name))
      proposal_print(call, proposal_review(book, name, status, diagnostics));
    else if (book_identify(book, &call->arena, name, &entry, diagnostics))
      vec_push(&call->arena, &entries, entry);
  }
  if (call_has(call, "all"))
    book_list(book, &call->arena, &(EntryFilter){.any_status = true}, &entries, diagnostics);
  VEC_EACH (entry, entries)
    if (!call_has(call, "all") || is_wanted(call, entry->status))
      change(call, *entry, status, diagnostics);
}

static void run(Call *call) {
  Diagnostics diagnostics = {.arena = &call->arena};
  Book *book = session_book(call->session);
  const size_t count = call->arguments.count;
  const char *action = count ? call->arguments.items[0] : "list";
  size_t status = 0;
  while (status < ENTRY_STATUSES && strcmp(actions[status], action) != 0)
    status++;
  if (strcmp(action, "list") == 0 && count <= 1)
    list(call, book, &diagnostics);
  else if (status < ENTRY_STATUSES && (count > 1) != call_has(call, "all"))
    change_named(call, book, (EntryStatus)status, &diagnostics);
  else
    call_fail(call, "usage: lawbook review " USAGE);
  if (diagnostics_error(&diagnostics))
    call_fail_with(call, &diagnostics);
}

static const Option options[] = {
    {"status", LAWBOOK_OPTION_CHOICE, "candidate|reviewed|accepted|rejected|superseded|all",
     .help = "which entries to list (default: those that wait)"},
    {"all", LAWBOOK_OPTION_FLAG, .help = "in place of IDs: every entry that would be listed"},
    {"note", LAWBOOK_OPTION_TEXT, "TEXT", .help = "why; kept with the entry"},
    {},
};

const Operation review_operation = {
    .about = {"review", USAGE, "list the entries that wait, and accept or reject them",
              .description = "Only accepted entries answer. Rejecting one reopens all that rested "
                             "on it. Accepting one checks it again, so review makes nothing true. "
                             "An accepted proposal of `learn` only steers searches."},
    .most_arguments = ANY_NUMBER,
    .options = {options},
    .run = run,
};
