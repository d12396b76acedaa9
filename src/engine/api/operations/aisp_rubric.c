// lawbook aisp rubric: scores texts by literal sets, or mines those sets.
#include "engine/api/operation.h"
#include "engine/authoring/rubric.h"
#include "engine/world/aisp/options.h"
#include "engine/world/aisp/reasoner.h"
#include "engine/world/answer.h"

static const Option options[] = {
    {"mine", LAWBOOK_OPTION_INPUT, "FILE.jsonl",
     .help =
         "print a rubric drawn from lines of {\"text\", \"label\": \"accepted\" or \"rejected\"}"},
    {"most", LAWBOOK_OPTION_INTEGER, "N", "phrases to mine for each label", "20", .least = 1,
     .most = 10000},
    {},
};

static void mine(Call *call, Diagnostics *diagnostics) {
  Arena *arena = &call->arena;
  const char *name = call_text(call, "mine");
  VEC(Example) examples = {};
  Text rest = {}, line;
  call_read_text(call, arena, name, &rest, diagnostics);
  for (size_t number = 1; !diagnostics->list.count && text_split(&rest, '\n', &line); number++) {
    const Json *example = text_trim(line).size ? json_read(arena, line, diagnostics) : NULL;
    const Text label = json_as_text(json_get(example, "label")),
               text = json_as_text(json_get(example, "text"));
    if (text.data && (text_is(label, "accepted") || text_is(label, "rejected")))
      vec_push(arena, &examples, (Example){text, text_is(label, "accepted")});
    else if (example)
      diagnose_error(diagnostics, "example", (Span){0, 1},
                     "an example has a `text`, and the `label` accepted or rejected");
    diagnostics_locate(diagnostics, name, line, number);
  }
  if (diagnostics->list.count)
    return;
  Answer answer = answer_new(arena, text_of(name));
  const Text rubric = rubric_mine(arena, examples.items, examples.count,
                                  (size_t)call_integer(call, "most"), aisp_today(arena));
  answer.verdict = VERDICT_ACCEPTED;
  answer_set(&answer, "text", json_text(rubric));
  buffer_add(&answer.text, rubric);
  answer_deliver(call, &answer);
}

static void describe(Answer *answer) {
  const Json *matches = json_get(&answer->details, "matches");
  buffer_printf(&answer->text, "%s: %s, score ", answer->id.text.data,
                verdict_name(answer->verdict));
  json_write(&answer->text, json_get(&answer->details, "score"));
  for (const JsonMember *set = matches->members; set < matches->members + matches->count; set++) {
    buffer_printf(&answer->text, "\n  %.*s (%u):", TEXT_ARGS(set->key), set->value.count);
    for (size_t i = 0; i < set->value.count; i++) {
      buffer_add_byte(&answer->text, ' ');
      json_write(&answer->text, json_get(&set->value.items[i], "phrase"));
    }
  }
  buffer_add_byte(&answer->text, '\n');
}

static void score(Call *call, Diagnostics *diagnostics) {
  const AispDocument *document =
      call_read_document(call, &call->arena, call->arguments.items[0], diagnostics);
  const Rubric *rubric = document ? rubric_read(&call->arena, document, diagnostics) : NULL;
  Arena arena = {};
  if (document)
    aisp_locate(document, call->arguments.items[0], diagnostics);
  for (size_t i = 1; rubric && i < call->arguments.count; i++, arena_reset(&arena)) {
    Answer answer = answer_new(&arena, text_of(call->arguments.items[i]));
    Text text;
    answer.verdict = VERDICT_ERROR;
    if (call_read_text(call, &arena, call->arguments.items[i], &text, &answer.diagnostics)) {
      answer.details = rubric_score(&arena, rubric, text);
      const Json *pass = json_get(&answer.details, "pass");
      answer.verdict =
          pass->kind == JSON_NULL || pass->boolean ? VERDICT_ACCEPTED : VERDICT_REJECTED;
      describe(&answer);
    }
    answer_deliver(call, &answer);
  }
  arena_free(&arena);
}

static void run(Call *call) {
  Diagnostics diagnostics = {.arena = &call->arena};
  if (call_has(call, "mine") ? call->arguments.count != 0 : call->arguments.count < 2)
    call_fail(call, "usage: lawbook aisp rubric RUBRIC TEXT... | --mine FILE.jsonl");
  else
    (call_has(call, "mine") ? mine : score)(call, &diagnostics);
  if (diagnostics_error(&diagnostics))
    call_fail_with(call, &diagnostics);
}

const Operation aisp_rubric_operation = {
    .about = {"aisp rubric", "RUBRIC TEXT... | --mine FILE.jsonl",
              "score texts by sets of literal phrases", .served = true},
    .most_arguments = ANY_NUMBER,
    .options = {options},
    .run = run,
};
