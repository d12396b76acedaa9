// lawbook pocket get: a pocket's document, once its hash and signature hold.
#include "engine/api/operation.h"
#include "engine/world/aisp/pockets.h"
#include "engine/world/session.h"

static const Option options[] = {
    {"header", LAWBOOK_OPTION_FLAG,
     .help = "show the header and membrane, without loading the nucleus"},
    {},
};

static Json base64_json(Arena *arena, Text bytes) {
  Buffer encoded = {.arena = arena};
  base64_write(&encoded, bytes);
  return bytes.size ? json_text(buffer_text(&encoded)) : (Json){};
}

static void add_nucleus(Book *book, const Pocket *pocket, Answer *answer) {
  Arena *arena = answer->diagnostics.arena;
  Nucleus nucleus;
  PublicKey signer;
  if (!pocket_open(book, arena, pocket->id, &nucleus, &signer, &answer->diagnostics)) {
    answer->verdict = VERDICT_REJECTED;
    return;
  }
  membrane_touch(book, pocket->id, &pocket->membrane);
  answer->basis = BASIS_REMEMBERED;
  answer_set(answer, "signer", json_text(public_key_text(arena, &signer)));
  answer_set(answer, "definition", json_text(nucleus.definition));
  answer_set(answer, "ir", base64_json(arena, nucleus.ir));
  answer_set(answer, "wasm", base64_json(arena, nucleus.wasm));
  buffer_printf(&answer->text, "%.*s\n", TEXT_ARGS(nucleus.definition));
}

static void get(Call *call, const char *digits) {
  Arena *arena = &call->arena;
  Book *book = session_book(call->session);
  Answer answer = answer_new(arena, text_of(digits));
  PocketId id;
  const bool is_named = pocket_identify(book, text_of(digits), &id, &answer.diagnostics);
  const Pocket *pocket = is_named ? pocket_find(book, id, &answer.diagnostics) : NULL;
  if (is_named && !pocket)
    diagnose_error(&answer.diagnostics, "pocket", NO_SPAN, "the header of %s is damaged", digits);
  answer.verdict = pocket ? VERDICT_ACCEPTED : VERDICT_ERROR;
  if (pocket) {
    answer.details = pocket_to_json(arena, pocket);
    answer_set(&answer, "tags", pocket_tags(book, id, &answer.diagnostics));
  }
  if (pocket && call_has(call, "header")) {
    json_write_indented(&answer.text, &answer.details);
    buffer_add_byte(&answer.text, '\n');
  } else if (pocket) {
    add_nucleus(book, pocket, &answer);
  }
  answer_deliver(call, &answer);
}

static void run(Call *call) {
  VEC_EACH (digits, call->arguments)
    get(call, *digits);
}

const Operation pocket_get_operation = {
    .about = {"pocket get", "ID...", "print a pocket's document, if it is still what was signed",
              .served = true},
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = {options},
    .run = run,
};
