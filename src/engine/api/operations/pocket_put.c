// lawbook pocket put: signs documents, and keeps them.
#include "engine/api/operation.h"
#include "engine/world/aisp/model.h"
#include "engine/world/aisp/pockets.h"
#include "engine/world/session.h"
#include "language/aisp/read.h"
#include "remember/pocket/index.h"

static const Option options[] = {
    {"risk", LAWBOOK_OPTION_NUMBER, "R", "from 0 to 1 (default: estimated from V_S)", .most = 1},
    {"tag", LAWBOOK_OPTION_TEXT, "TEXT", "a label", .repeats = true},
    {"refers", LAWBOOK_OPTION_TEXT, "ID", "a pocket that must stay as long as this one",
     .repeats = true},
    {"ir", LAWBOOK_OPTION_INPUT, "FILE", .help = "bytes to sign with it, which are never run"},
    {"wasm", LAWBOOK_OPTION_INPUT, "FILE", .help = "the same"},
    {},
};

typedef struct {
  SignalSource source;
  Nucleus attachments;
  PocketIds referred;
  Buffer results; // held back until the commit
} Putting;

static void add_to_membrane(const Putting *putting, Arena *arena, PocketId id) {
  const Call *call = putting->source.call;
  Book *book = session_book(call->session);
  if (call_has(call, "risk"))
    membrane_change(book, id, MEMBRANE_RISK_DECLARED, call_number(call, "risk"));
  const char *tag;
  for (size_t i = 0; (tag = call_text_at(call, "tag", i)); i++)
    pocket_tag(book, arena, id, text_of(tag));
  VEC_EACH (referred, putting->referred)
    pocket_refer(book, id, *referred);
}

static void hold_back(Putting *putting, Answer *answer) {
  Call *call = putting->source.call;
  if (call->json)
    answer_write_json(answer);
  else if (diagnostics_error(&answer->diagnostics))
    call_show(call, &answer->diagnostics);
  buffer_add(&putting->results, buffer_text(&answer->text));
  call_raise(call, verdict_status(answer->verdict));
}

static void put_document(Putting *putting, Arena *arena, const char *path,
                         const AispReading *reading) {
  Answer answer = answer_new(arena, text_of(path));
  VEC_EACH (fault, reading->diagnostics.list)
    vec_push(arena, &answer.diagnostics.list, *fault);
  PocketId id;
  answer.verdict = VERDICT_REJECTED;
  if (pocket_keep(&putting->source, reading->document, putting->attachments, &id,
                  &answer.diagnostics)) {
    add_to_membrane(putting, arena, id);
    answer.verdict = VERDICT_ACCEPTED;
    answer_set(&answer, "pocket", json_text(pocket_id_text(arena, id)));
    buffer_printf(&answer.text, "%s\n", pocket_id_text(arena, id).data);
  }
  aisp_locate(reading->document, path, &answer.diagnostics);
  hold_back(putting, &answer);
}

static void put_file(Putting *putting, const char *path) {
  const Call *call = putting->source.call;
  Arena arena = {}, scratch = {};
  Answer failure = answer_new(&arena, text_of(path));
  Text text;
  const bool is_read = call_read_text(call, &arena, path, &text, &failure.diagnostics);
  const AispFile file = is_read ? aisp_read(&arena, path, text, false) : (AispFile){};
  if (is_read && !file.readings.count)
    diagnose_error(&failure.diagnostics, "header-missing", NO_SPAN, "%s holds no AISP document",
                   path);
  if (!file.readings.count) {
    failure.verdict = is_read ? VERDICT_REJECTED : VERDICT_ERROR;
    hold_back(putting, &failure);
  }
  for (size_t i = 0; i < file.readings.count && !atomic_load(&call->cancelled); i++) {
    put_document(putting, &scratch, path, &file.readings.items[i]);
    arena_reset(&scratch);
  }
  arena_free(&scratch);
  arena_free(&arena);
}

static void read_extras(Call *call, Putting *putting, Diagnostics *diagnostics) {
  if (call_has(call, "ir"))
    call_read(call, &call->arena, call_text(call, "ir"), &putting->attachments.ir, diagnostics);
  if (call_has(call, "wasm"))
    call_read(call, &call->arena, call_text(call, "wasm"), &putting->attachments.wasm, diagnostics);
  const char *digits;
  PocketId id;
  for (size_t i = 0; (digits = call_text_at(call, "refers", i)); i++)
    if (pocket_identify(session_book(call->session), text_of(digits), &id, diagnostics))
      vec_push(&call->arena, &putting->referred, id);
}

static void run(Call *call) {
  Diagnostics diagnostics = {.arena = &call->arena};
  Putting putting = {.results = {.arena = &call->arena}};
  if (!signal_source_open(call, &putting.source))
    return;
  read_extras(call, &putting, &diagnostics);
  for (size_t i = 0; i < call->arguments.count && !diagnostics_error(&diagnostics); i++)
    put_file(&putting, call->arguments.items[i]);
  if (diagnostics_error(&diagnostics) || !book_flush(session_book(call->session), &diagnostics))
    call_fail_with(call, &diagnostics);
  else
    call_print(call, buffer_text(&putting.results));
}

const Operation pocket_put_operation = {
    .about = {"pocket put", "FILE...", "sign each valid AISP document, keep it, and print its id",
              .served = true},
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = {options, signal_options, model_options},
    .run = run,
};
