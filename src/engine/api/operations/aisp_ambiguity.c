// lawbook aisp ambiguity: measures how often a model reads a message otherwise than was meant.
#include "engine/api/operation.h"
#include "engine/authoring/ambiguity.h"
#include "engine/world/aisp/model.h"
#include "engine/world/answer.h"
#include "engine/world/session.h"
#include "remember/book/shelf.h"

#define SHELF "ambiguity.replies"

static const Option options[] = {
    {"judge", LAWBOOK_OPTION_TEXT, "NAME",
     "a model that judges; give up to three (default: --model)", .repeats = true},
    {"samples", LAWBOOK_OPTION_INTEGER, "N", "completions of each prompt", "32", .least = 1,
     .most = 100000},
    {"hops", LAWBOOK_OPTION_INTEGER, "N", "the length of the pipeline over which it compounds",
     "10", .least = 1, .most = 100000},
    {},
};

typedef struct {
  Call *call;
  ModelClient *client;
  size_t asked, recalled;
} Asker;

// Each reply is kept in the book before it is used, so a run that was stopped goes on from there.
static bool ask(void *context, const Prompt *prompt, ModelReply *reply, Diagnostics *diagnostics) {
  Asker *asker = context;
  Arena *arena = diagnostics->arena;
  Book *book = session_book(asker->call->session);
  const Cid key = cid_of(text_format(
      arena, "%s\n%s\n%lld\n%.*s\n%.*s", call_text(asker->call, "endpoint"), prompt->model,
      (long long)prompt->seed, TEXT_ARGS(prompt->system), TEXT_ARGS(prompt->user)));
  Text kept, tokens;
  call_progress(asker->call, -1, "%zu replies", asker->asked + asker->recalled);
  if (!shelf_get(book, arena, SHELF, KEY_OF(key), &kept, diagnostics))
    return false;
  if (text_split(&kept, '\n', &tokens) && text_to_integer(tokens, &reply->prompt_tokens)) {
    reply->text = text_copy(arena, kept);
    return ++asker->recalled;
  }
  asker->asked++;
  return model_chat(asker->client, prompt, reply, diagnostics) &&
         book_wait(book,
                   shelf_put(book, SHELF, KEY_OF(key),
                             text_format(arena, "%lld\n%s", (long long)reply->prompt_tokens,
                                         reply->text.data)),
                   diagnostics);
}

static void describe(Buffer *out, const Json *regimes) {
  for (size_t i = 0; i < regimes->count; i++) {
    const Json *summary = &regimes->members[i].value;
    buffer_printf(out, "%.*s\n", TEXT_ARGS(regimes->members[i].key));
    for (const JsonMember *figure = summary->members; figure < summary->members + summary->count;
         figure++) {
      buffer_printf(out, "  %-19.*s", TEXT_ARGS(figure->key));
      json_write(out, &figure->value);
      buffer_add_byte(out, '\n');
    }
  }
}

static void run(Call *call) {
  const char *name = call->arguments.items[0];
  Answer answer = answer_new(&call->arena, text_of(name));
  Asker asker = {call, .client = call_model(call)};
  AmbiguityStudy study = {call_text(call, "model"),
                          {},
                          call_integer(call, "samples"),
                          call_integer(call, "hops"),
                          (int64_t)call->seed,
                          ask,
                          &asker};
  for (size_t i = 0; i < JUDGE_COUNT; i++)
    study.judges[i] = call_text_at(call, "judge", i) ? call_text_at(call, "judge", i)
                      : i                            ? study.judges[0]
                                                     : study.model;
  Text text = {};
  Json regimes;
  const Json *suite =
      asker.client && call_read_text(call, &call->arena, name, &text, &answer.diagnostics)
          ? json_read(&call->arena, text, &answer.diagnostics)
          : NULL;
  diagnostics_locate(&answer.diagnostics, name, text, 1);
  if (!suite || !ambiguity_measure(&study, suite, &regimes, &answer.diagnostics)) {
    call_fail_with(call, &answer.diagnostics);
    return;
  }
  answer.verdict = VERDICT_ACCEPTED;
  answer_set(&answer, "model", json_string(study.model));
  answer_set(&answer, "regimes", regimes);
  describe(&answer.text, &regimes);
  answer_deliver(call, &answer);
  call_note(call, "Model-labelled: %zu replies asked for, %zu from an earlier run.", asker.asked,
            asker.recalled);
}

const Operation aisp_ambiguity_operation = {
    .about = {"aisp ambiguity", "SUITE.json",
              .summary = "measure how often a model misreads prose, a schema and AISP"},
    .least_arguments = 1,
    .most_arguments = 1,
    .options = {options, model_options},
    .run = run,
};
