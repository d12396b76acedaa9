// Requests: building one, checking it against its operation, and running it.
#include "engine/api/operation.h"
#include "support/os/workers.h"

const char *lawbook_version(void) {
  return LAWBOOK_VERSION;
}

static const char *keep(Call *call, const char *string) {
  return text_copy(&call->arena, text_of(string)).data;
}

lawbook_request *lawbook_request_new(const char *operation) {
  Call *call = heap_allocate(1, sizeof *call);
  call->operation = keep(call, operation);
  pthread_mutex_init(&call->lock, NULL);
  return call;
}

void lawbook_request_argument(lawbook_request *request, const char *argument) {
  vec_push(&request->arena, &request->arguments, keep(request, argument));
}

void lawbook_request_option(lawbook_request *request, const char *name, const char *value) {
  vec_push(&request->arena, &request->given,
           (GivenOption){keep(request, name), keep(request, value)});
}

void lawbook_request_file(lawbook_request *request, const char *name, const void *bytes,
                          size_t size) {
  Text *file = NEW(&request->arena, Text);
  *file = text_copy(&request->arena, (Text){bytes, size});
  map_insert(&request->arena, &request->files, text_of(name), NULL)->constant = file;
}

void lawbook_request_confine(lawbook_request *request) {
  request->confined = true;
}

void lawbook_request_allow_lean(lawbook_request *request) {
  request->may_run_lean = true;
}

void lawbook_request_peers(lawbook_request *request, const lawbook_peers *peers) {
  request->peers = *peers;
}

void lawbook_cancel(lawbook_request *request) {
  atomic_store(&request->cancelled, true);
}

const char *lawbook_request_output(lawbook_request *request, size_t *size) {
  if (size)
    *size = request->output.size;
  return buffer_text(&request->output).data;
}

const char *lawbook_request_error(const lawbook_request *request) {
  return request->error.data;
}

void lawbook_request_free(lawbook_request *request) {
  if (!request)
    return;
  pthread_mutex_destroy(&request->lock);
  buffer_free(&request->output);
  buffer_free(&request->error);
  arena_free(&request->arena);
  free(request);
}

static bool check_option(Call *call, const GivenOption *given) {
  const Option *option = NULL;
  VEC_EACH (known, call->options)
    if (!option && strcmp((*known)->name, given->name) == 0)
      option = *known;
  if (!option)
    return call_fail(call, "%s has no option --%s", call->operation, given->name);
  if (option->local && call->confined)
    return call_fail(call, "the option %s is for the command line only", option->name);
  char fault[256];
  return lawbook_option_takes(option, given->value, fault, sizeof fault) ||
         call_fail(call, "%s", fault);
}

static bool check_request(Call *call, const Operation *operation) {
  if (!operation)
    return call_fail(call, "there is no operation named '%s'", call->operation);
  if (call->confined && !operation->about.served)
    return call_fail(call, "%s is for the command line only", call->operation);
  for (const Option *option; (option = lawbook_option_at(&operation->about, call->options.count));)
    vec_push(&call->arena, &call->options, option);
  VEC_EACH (given, call->given)
    if (!check_option(call, given))
      return false;
  const size_t count = call->arguments.count;
  if (count < (size_t)operation->least_arguments || count > (size_t)operation->most_arguments)
    return call_fail(call, "usage: lawbook %s %s", call->operation,
                     operation->about.usage ? operation->about.usage : "");
  return true;
}

lawbook_status lawbook_run(lawbook_session *session, lawbook_request *request,
                           const lawbook_sink *sink) {
  const Operation *operation = operation_named(request->operation);
  request->session = session;
  if (sink)
    request->sink = *sink;
  if (check_request(request, operation)) {
    request->json = call_has(request, "json") || call_text_is(request, "format", "json");
    request->quiet = call_has(request, "quiet");
    request->seed = (uint64_t)call_integer(request, "seed");
    request->jobs =
        call_has(request, "jobs") ? (int)call_integer(request, "jobs") : workers_available();
    operation->run(request);
    VEC_EACH (deferred, request->deferred)
      deferred->release(deferred->resource);
    vec_free(&request->deferred);
  }
  return request->status;
}
