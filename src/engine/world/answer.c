// Answers as JSON and as text.
#include "engine/world/answer.h"

Answer answer_new(Arena *arena, Text id) {
  return (Answer){.id = json_text(id),
                  .diagnostics = {.arena = arena},
                  .details = json_object(),
                  .text = {.arena = arena}};
}

void answer_set(Answer *answer, const char *field, Json value) {
  json_set(answer->diagnostics.arena, &answer->details, field, value);
}

const char *verdict_name(Verdict verdict) {
  static const char *const names[] = {
      [VERDICT_OPEN] = "open",         [VERDICT_TRUE] = "true",         [VERDICT_FALSE] = "false",
      [VERDICT_ACCEPTED] = "accepted", [VERDICT_REJECTED] = "rejected", [VERDICT_ERROR] = "error",
  };
  return names[verdict];
}

lawbook_status verdict_status(Verdict verdict) {
  static const lawbook_status statuses[VERDICT_COUNT] = {
      [VERDICT_OPEN] = LAWBOOK_OPEN,
      [VERDICT_REJECTED] = LAWBOOK_REJECTED,
      [VERDICT_ERROR] = LAWBOOK_ERROR,
  };
  return statuses[verdict];
}

static Json place_to_json(Arena *arena, size_t place) {
  return place ? json_integer(arena, (int64_t)place) : (Json){};
}

Json diagnostics_to_json(Arena *arena, const Diagnostics *diagnostics) {
  Json list = json_array();
  VEC_EACH (diagnostic, diagnostics->list) {
    Json item = json_object();
    json_add(arena, &item, TEXT("severity"), json_string(severity_name(diagnostic->severity)));
    json_add(arena, &item, TEXT("code"), json_string(diagnostic->code));
    json_add(arena, &item, TEXT("message"), json_string(diagnostic->message));
    json_add(arena, &item, TEXT("line"), place_to_json(arena, diagnostic->line));
    json_add(arena, &item, TEXT("column"), place_to_json(arena, diagnostic->column));
    if (diagnostic->file && *diagnostic->file)
      json_add(arena, &item, TEXT("file"), json_string(diagnostic->file));
    if (diagnostic->hint)
      json_add(arena, &item, TEXT("hint"), json_string(diagnostic->hint));
    json_push(arena, &list, item);
  }
  return list;
}

Json answer_to_json(const Answer *answer) {
  static const char *const bases[] = {
      [BASIS_ADVISORY] = "advisory",
      [BASIS_VERIFIED] = "verified",
      [BASIS_REMEMBERED] = "remembered",
  };
  Arena *arena = answer->diagnostics.arena;
  Json json = json_object();
  json_add(arena, &json, TEXT("id"), answer->id);
  json_add(arena, &json, TEXT("verdict"), json_string(verdict_name(answer->verdict)));
  json_add(arena, &json, TEXT("boundary"), json_string(bases[answer->basis]));
  json_add(arena, &json, TEXT("terminal_form"), json_string(answer->terminal_form));
  json_add(arena, &json, TEXT("certificate"), json_string(answer->certificate));
  json_add(arena, &json, TEXT("diagnostics"), diagnostics_to_json(arena, &answer->diagnostics));
  for (uint32_t i = 0; i < answer->details.count; i++)
    json_add(arena, &json, answer->details.members[i].key, answer->details.members[i].value);
  return json;
}

void answer_write_json(Answer *answer) {
  const Json json = answer_to_json(answer);
  answer->text.size = 0;
  json_write(&answer->text, &json);
  buffer_add_byte(&answer->text, '\n');
}

void answer_deliver(Call *call, Answer *answer) {
  if (call->json)
    answer_write_json(answer);
  else
    call_show(call, &answer->diagnostics);
  call_print(call, buffer_text(&answer->text));
  call_raise(call, verdict_status(answer->verdict));
}
