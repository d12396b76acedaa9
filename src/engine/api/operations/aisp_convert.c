// lawbook aisp convert: prose or simple code as AISP.
#include "engine/api/operation.h"
#include "engine/authoring/convert.h"
#include "engine/world/aisp/model.h"
#include "engine/world/aisp/options.h"
#include "engine/world/answer.h"
#include "support/base/utf8.h"

#define INSTRUCTION                                                                                \
  "Translate the sentence into exactly one AISP 5.1 statement, in mathematical notation (∀ ∃ ∈ ⇒ " \
  "∧ ∨ ¬ ≜ ≤). Keep every negation, quantifier and number. Answer with the statement alone, or "   \
  "with NONE."

static bool ask_model(Call *call, Phrases phrases, Diagnostics *diagnostics) {
  ModelClient *client = call_model(call);
  VEC_EACH (phrase, phrases) {
    ModelReply reply;
    if (!client || phrase->statement.data)
      continue;
    if (!model_chat(client,
                    &(Prompt){call_text(call, "model"), TEXT(INSTRUCTION), phrase->sentence, 0,
                              (int64_t)call->seed},
                    &reply, diagnostics))
      return call_fail_with(call, diagnostics);
    phrase->is_by_model =
        !text_is(text_trim(reply.text), "NONE") &&
        statement_may_translate(&call->arena, text_trim(reply.text), phrase->sentence);
    phrase->statement = phrase->is_by_model ? text_trim(reply.text) : (Text){};
  }
  return client;
}

static void run(Call *call) {
  Arena *arena = &call->arena;
  const char *name = call->arguments.count ? call->arguments.items[0] : "-";
  const bool is_file = call_has_file(call, name) || !strpbrk(name, " (=");
  Answer answer = answer_new(arena, text_of(is_file ? name : "text"));
  Text text = text_of(name);
  if (is_file ? !call_read_text(call, arena, name, &text, &answer.diagnostics)
              : !utf8_accept(&text, &answer.diagnostics)) {
    call_fail_with(call, &answer.diagnostics);
    return;
  }
  const Phrases phrases = convert_phrases(arena, text);
  if ((call_has(call, "model") || call_has(call, "endpoint")) &&
      !ask_model(call, phrases, &answer.diagnostics))
    return;
  Json untranslated = json_array();
  VEC_EACH (phrase, phrases) {
    const Span place = {(size_t)(phrase->sentence.data - text.data), phrase->sentence.size};
    if (phrase->is_by_model)
      diagnose_warning(&answer.diagnostics, "by-model", place,
                       "a model translated this; check that it is faithful");
    if (phrase->statement.data)
      continue;
    diagnose_warning(&answer.diagnostics, "untranslated", place,
                     "no rule translates this faithfully, so it stays a comment");
    json_push(arena, &untranslated, json_text(phrase->sentence));
  }
  diagnostics_locate(&answer.diagnostics, answer.id.text.data, text, 1);
  buffer_add(&answer.text,
             convert_document(arena, phrases, aisp_name_of(arena, is_file ? name : ""),
                              aisp_today(arena)));
  answer.verdict = untranslated.count < phrases.count ? VERDICT_ACCEPTED : VERDICT_OPEN;
  answer_set(&answer, "text", json_text(text_copy(arena, buffer_text(&answer.text))));
  answer_set(&answer, "confidence", json_real(arena, convert_confidence(phrases)));
  answer_set(&answer, "untranslated", untranslated);
  answer_deliver(call, &answer);
  call_note(call, "%zu of %zu sentences translated; confidence %.2f",
            phrases.count - untranslated.count, phrases.count, convert_confidence(phrases));
}

const Operation aisp_convert_operation = {
    .about = {"aisp convert", "[FILE | 'TEXT']",
              "translate prose or simple code into AISP, and say what was left",
              "The confidence is the share of the text that the rules translated. With --endpoint "
              "and --model, a model is asked for the rest.",
              .served = true},
    .most_arguments = 1,
    .options = {model_options},
    .run = run,
};
