// A running request's options, files and output.
#include "engine/world/call.h"

#include "support/base/limits.h"
#include "support/base/utf8.h"

#define SECONDS_BETWEEN_PROGRESS 0.1

const char *call_text_at(const Call *call, const char *option, size_t index) {
  VEC_EACH (given, call->given)
    if (strcmp(given->name, option) == 0 && index-- == 0)
      return given->value;
  return NULL;
}

bool call_has(const Call *call, const char *option) {
  return call_text_at(call, option, 0) != NULL;
}

const char *call_text(const Call *call, const char *option) {
  for (size_t i = call->given.count; i-- > 0;)
    if (strcmp(call->given.items[i].name, option) == 0)
      return call->given.items[i].value;
  VEC_EACH (known, call->options)
    if (strcmp((*known)->name, option) == 0)
      return (*known)->fallback;
  return NULL;
}

bool call_text_is(const Call *call, const char *option, const char *value) {
  return text_is(text_of(call_text(call, option)), value);
}

int64_t call_integer(const Call *call, const char *option) {
  int64_t value;
  return text_to_integer(text_of(call_text(call, option)), &value) ? value : 0;
}

double call_number(const Call *call, const char *option) {
  const char *text = call_text(call, option);
  return text ? strtod(text, NULL) : 0;
}

Budget call_budget(const Call *call, double seconds) {
  return (Budget){.deadline = seconds > 0 ? clock_seconds() + seconds : 0,
                  .memory_limit = LIMIT_SEARCH_BYTES,
                  .cancelled = &call->cancelled};
}

static const Text *own_file(const Call *call, const char *name) {
  const MapValue *found = map_find(&call->files, text_of(name));
  return found ? found->constant : NULL;
}

static bool may_use_disk(const Call *call, const char *name, Diagnostics *diagnostics) {
  if (call->confined)
    diagnose_error(diagnostics, "io", NO_SPAN, "the request has no file named %s", name);
  return !call->confined;
}

bool call_has_file(const Call *call, const char *name) {
  return own_file(call, name) || (!call->confined && (strcmp(name, "-") == 0 || file_exists(name)));
}

bool call_read(const Call *call, Arena *arena, const char *name, Text *bytes,
               Diagnostics *diagnostics) {
  const Text *own = own_file(call, name);
  if (own)
    *bytes = *own;
  return own || (may_use_disk(call, name, diagnostics) &&
                 file_read(arena, name, LIMIT_DOCUMENT_BYTES, bytes, diagnostics));
}

bool call_read_text(const Call *call, Arena *arena, const char *name, Text *text,
                    Diagnostics *diagnostics) {
  if (!call_read(call, arena, name, text, diagnostics))
    return false;
  if (utf8_accept(text, diagnostics))
    return true;
  diagnostics_locate(diagnostics, name, *text, 1);
  return false;
}

LineReader *call_lines(const Call *call, const char *name, Diagnostics *diagnostics) {
  const Text *own = own_file(call, name);
  if (own)
    return lines_of_text(*own);
  return may_use_disk(call, name, diagnostics) ? lines_open(name, diagnostics) : NULL;
}

bool call_write(Call *call, const char *path, Text bytes) {
  if (strcmp(path, "-") == 0) {
    call_print(call, bytes);
    return true;
  }
  if (call->confined)
    return call_fail(call, "a request may not write a file");
  Arena scratch = {};
  Diagnostics diagnostics = {.arena = &scratch};
  const bool written = file_write(path, bytes, &diagnostics) || call_fail_with(call, &diagnostics);
  arena_free(&scratch);
  return written;
}

void call_print(Call *call, Text text) {
  if (text.size == 0)
    return;
  pthread_mutex_lock(&call->lock);
  if (call->sink.output)
    call->sink.output(call->sink.context, text.data, text.size);
  else
    buffer_add(&call->output, text);
  pthread_mutex_unlock(&call->lock);
}

// Formats the arguments after `format` into `buffer`.
#define FORMAT_INTO(buffer, format)                                                                \
  do {                                                                                             \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    buffer_vprintf(buffer, format, arguments);                                                     \
    va_end(arguments);                                                                             \
  } while (0)

void call_printf(Call *call, const char *format, ...) {
  Buffer out = {};
  FORMAT_INTO(&out, format);
  call_print(call, buffer_text(&out));
  buffer_free(&out);
}

void call_print_json(Call *call, const Json *value) {
  Buffer out = {};
  json_write(&out, value);
  buffer_add_byte(&out, '\n');
  call_print(call, buffer_text(&out));
  buffer_free(&out);
}

static void send_and_free(Call *call, Buffer *lines) {
  pthread_mutex_lock(&call->lock);
  if (call->sink.message && lines->size)
    call->sink.message(call->sink.context, lines->data, lines->size);
  pthread_mutex_unlock(&call->lock);
  buffer_free(lines);
}

void call_note(Call *call, const char *format, ...) {
  if (call->quiet)
    return;
  Buffer line = {};
  FORMAT_INTO(&line, format);
  buffer_add_byte(&line, '\n');
  send_and_free(call, &line);
}

void call_show(Call *call, const Diagnostics *diagnostics) {
  Buffer lines = {};
  VEC_EACH (diagnostic, diagnostics->list)
    if (!call->quiet || diagnostic->severity == SEVERITY_ERROR)
      diagnostic_write(&lines, diagnostic, call->sink.colour);
  send_and_free(call, &lines);
}

void call_progress(Call *call, double fraction, const char *format, ...) {
  if (!call->sink.progress || call->quiet)
    return;
  const double now = clock_seconds();
  pthread_mutex_lock(&call->lock);
  // The first report only starts the clock, so that quick work shows no bar.
  if (now >= call->next_progress) {
    Buffer note = {};
    FORMAT_INTO(&note, format);
    if (call->next_progress > 0)
      call->sink.progress(call->sink.context, fraction, buffer_text(&note).data);
    call->next_progress = now + SECONDS_BETWEEN_PROGRESS;
    buffer_free(&note);
  }
  pthread_mutex_unlock(&call->lock);
}

void call_raise(Call *call, lawbook_status status) {
  static const int rank[] = {
      [LAWBOOK_SETTLED] = 0, [LAWBOOK_OPEN] = 1, [LAWBOOK_REJECTED] = 2, [LAWBOOK_ERROR] = 3};
  pthread_mutex_lock(&call->lock);
  if (rank[status] > rank[call->status])
    call->status = status;
  pthread_mutex_unlock(&call->lock);
}

static bool record_failure(Call *call, const char *message) {
  call_raise(call, LAWBOOK_ERROR);
  pthread_mutex_lock(&call->lock);
  if (call->error.size == 0) {
    buffer_add_string(&call->error, message);
    buffer_text(&call->error);
  }
  pthread_mutex_unlock(&call->lock);
  return false;
}

bool call_fail(Call *call, const char *format, ...) {
  Buffer message = {}, line = {};
  FORMAT_INTO(&message, format);
  buffer_printf(&line, "lawbook: error: %s\n", buffer_text(&message).data);
  send_and_free(call, &line);
  record_failure(call, message.data);
  buffer_free(&message);
  return false;
}

bool call_fail_with(Call *call, const Diagnostics *diagnostics) {
  const Diagnostic *error = diagnostics_error(diagnostics);
  call_show(call, diagnostics);
  return record_failure(call, error ? error->message : "the request failed");
}

void call_defer(Call *call, void (*release)(void *resource), void *resource) {
  pthread_mutex_lock(&call->lock);
  vec_push(NULL, &call->deferred, (Deferred){release, resource});
  pthread_mutex_unlock(&call->lock);
}
