// Between JSON and the library's requests.
#include "front/server/message.h"

#include <sodium.h>

#include "support/base/utf8.h"

Text operation_spelled(Arena *arena, const lawbook_operation *operation, char separator) {
  const Text name = text_copy(arena, text_of(operation->name));
  char *space = strchr((char *)name.data, ' ');
  if (space)
    *space = separator;
  return name;
}

const lawbook_operation *served_operation(Text name, char separator) {
  const lawbook_operation *operation;
  for (size_t i = 0; (operation = lawbook_operation_at(i)); i++) {
    bool is_same = operation->served && strlen(operation->name) == name.size;
    for (size_t at = 0; is_same && at < name.size; at++)
      is_same = name.data[at] == (operation->name[at] == ' ' ? separator : operation->name[at]);
    if (is_same)
      break;
  }
  return operation;
}

// NULL unless it is a string without a NUL, or a number.
static const char *word_of(Arena *arena, const Json *value) {
  const bool is_word = value->kind == JSON_STRING || value->kind == JSON_NUMBER;
  return is_word && !memchr(value->text.data, 0, value->text.size)
             ? text_copy(arena, value->text).data
             : NULL;
}

static bool add_option(Arena *arena, lawbook_request *request, const char *name,
                       const Json *value) {
  if (value->kind == JSON_ARRAY) {
    bool are_words = true;
    for (size_t i = 0; i < value->count; i++)
      are_words &=
          value->items[i].kind != JSON_ARRAY && add_option(arena, request, name, &value->items[i]);
    return are_words;
  }
  const char *word = word_of(arena, value);
  if (word && strcmp(name, "arguments") == 0)
    lawbook_request_argument(request, word);
  else if (word || json_is_true(value))
    lawbook_request_option(request, name, word);
  return word || value->kind == JSON_BOOLEAN || value->kind == JSON_NULL;
}

static bool add_file(Arena *arena, lawbook_request *request, const JsonMember *file) {
  const Text encoded = json_as_text(json_get(&file->value, "base64"));
  Text bytes = json_as_text(&file->value);
  if (encoded.data) {
    uint8_t *decoded = arena_reserve(arena, encoded.size);
    bytes.data = sodium_base642bin(decoded, encoded.size, encoded.data, encoded.size, "\r\n",
                                   &bytes.size, NULL, sodium_base64_VARIANT_ORIGINAL) == 0
                     ? (const char *)decoded
                     : NULL;
  }
  if (bytes.data)
    lawbook_request_file(request, text_copy(arena, file->key).data, bytes.data, bytes.size);
  return bytes.data;
}

static bool is_named_by_option(const Json *body, Text file) {
  for (size_t i = 0; i < body->count; i++)
    if (text_equal(json_as_text(&body->members[i].value), file))
      return true;
  return false;
}

static const char *fill(Arena *arena, lawbook_request *request, const Json *body) {
  const Json *files = json_get(body, "files");
  if (body->kind != JSON_OBJECT || (files && files->kind != JSON_OBJECT))
    return "the request is an object, and so are its `files`";
  for (size_t i = 0; i < body->count; i++) {
    const JsonMember *member = &body->members[i];
    const char *name = text_copy(arena, member->key).data;
    if (&member->value != files && !add_option(arena, request, name, &member->value))
      return text_format(arena, "`%s` takes strings or numbers", name).data;
  }
  for (size_t i = 0; files && i < files->count; i++) {
    const Text name = text_copy(arena, files->members[i].key);
    if (!add_file(arena, request, &files->members[i]))
      return text_format(arena, "the file `%s` is neither text nor {\"base64\": TEXT}", name.data)
          .data;
    if (!json_get(body, "arguments") && !is_named_by_option(body, name))
      lawbook_request_argument(request, name.data);
  }
  return NULL;
}

const char *message_read(Arena *arena, const lawbook_operation *operation, const Json *body,
                         Job *job) {
  const Text format = json_as_text(json_get(body, "format"));
  *job = (Job){operation, lawbook_request_new(operation->name),
               .answers_in_json = !format.data || text_is(format, "json")};
  lawbook_request_confine(job->request);
  if (!format.data)
    lawbook_request_option(job->request, "json", NULL);
  return fill(arena, job->request, body);
}

static Json typed(Arena *arena, const char *type, const char *description) {
  Json schema = json_object();
  json_set(arena, &schema, "type", json_string(type));
  if (description)
    json_set(arena, &schema, "description", json_string(description));
  return schema;
}

static Json list_of(Arena *arena, Json items, const char *description) {
  Json schema = typed(arena, "array", description);
  json_set(arena, &schema, "items", items);
  return schema;
}

static Json option_schema(Arena *arena, const lawbook_option *option) {
  static const char *const types[] = {
      [LAWBOOK_OPTION_FLAG] = "boolean",    [LAWBOOK_OPTION_TEXT] = "string",
      [LAWBOOK_OPTION_INTEGER] = "integer", [LAWBOOK_OPTION_NUMBER] = "number",
      [LAWBOOK_OPTION_CHOICE] = "string",   [LAWBOOK_OPTION_INPUT] = "string",
  };
  Buffer help = {.arena = arena};
  buffer_add_string(&help, option->help);
  if (option->type == LAWBOOK_OPTION_INPUT)
    buffer_add_string(&help, " (the name of one of `files`)");
  if (option->fallback && strcmp(option->name, "format") != 0)
    buffer_printf(&help, " (default: %s)", option->fallback);
  if (option->repeats)
    return list_of(arena, typed(arena, types[option->type], NULL), buffer_text(&help).data);
  Json schema = typed(arena, types[option->type], buffer_text(&help).data);
  if (option->type == LAWBOOK_OPTION_CHOICE) {
    Json choices = json_array();
    for (Text rest = text_of(option->value_name), choice; text_split(&rest, '|', &choice);)
      json_push(arena, &choices, json_text(choice));
    json_set(arena, &schema, "enum", choices);
  }
  if (option->least != option->most) {
    json_set(arena, &schema, "minimum", json_real(arena, option->least));
    json_set(arena, &schema, "maximum", json_real(arena, option->most));
  }
  return schema;
}

Json message_schema(Arena *arena, const lawbook_operation *operation) {
  Json schema = typed(arena, "object", NULL), properties = json_object();
  if (operation->usage)
    json_set(arena, &properties, "arguments",
             list_of(arena, typed(arena, "string", NULL),
                     text_format(arena,
                                 "%s. A file is named by its key in `files`. Left out, the "
                                 "arguments are the files.",
                                 operation->usage)
                         .data));
  json_set(arena, &properties, "files",
           typed(arena, "object",
                 "The text of each file by its name, or {\"base64\": TEXT} for bytes."));
  const lawbook_option *option;
  for (size_t i = 0; (option = lawbook_option_at(operation, i)); i++)
    if (!option->local && strcmp(option->name, "json") != 0 && strcmp(option->name, "quiet") != 0)
      json_set(arena, &properties, option->name, option_schema(arena, option));
  json_set(arena, &schema, "properties", properties);
  json_set(arena, &schema, "additionalProperties", json_boolean(false));
  return schema;
}

static Text output_of(const Job *job) {
  return (Text){job->output.data, job->output.size};
}

// A view of a map, or a bundle, takes the place of the answers.
static bool holds_answers(const Job *job) {
  const Text output = output_of(job);
  return !output.size ||
         (job->answers_in_json && text_starts_with(output, "{\"") && text_ends_with(output, "}\n"));
}

bool message_is_binary(const Job *job) {
  return !job->error && !holds_answers(job) && utf8_valid_prefix(output_of(job)) < job->output.size;
}

const char *message_boundary(const Job *job) {
  const Text output = output_of(job);
  if (job->error || !holds_answers(job) || text_contains(output, "\"boundary\":\"advisory\""))
    return "advisory";
  if (text_contains(output, "\"boundary\":\"remembered\""))
    return "remembered";
  return text_contains(output, "\"boundary\":\"verified\"") ? "verified" : "advisory";
}

void message_reply(Buffer *out, const Job *job) {
  static const char *const statuses[] = {[LAWBOOK_SETTLED] = "settled",
                                         [LAWBOOK_REJECTED] = "rejected",
                                         [LAWBOOK_ERROR] = "error",
                                         [LAWBOOK_OPEN] = "open"};
  buffer_printf(out, "{\"status\":\"%s\",\"boundary\":\"%s\",\"answers\":[", statuses[job->status],
                message_boundary(job));
  for (Text rest = output_of(job), line; holds_answers(job) && text_split(&rest, '\n', &line);) {
    buffer_add(out, line);
    buffer_add_string(out, rest.size ? "," : "");
  }
  buffer_add_byte(out, ']');
  if (!holds_answers(job)) {
    buffer_add_string(out, ",\"text\":");
    json_write_string(out, output_of(job));
  }
  if (job->error) {
    buffer_add_string(out, ",\"error\":");
    json_write_string(out, text_of(job->error));
  }
  buffer_add_byte(out, '}');
}

void message_refusal(Buffer *out, const char *reason) {
  message_reply(out, &(Job){.status = LAWBOOK_ERROR, .error = reason});
}
