// lawbook mcp: the Model Context Protocol, as lines of JSON-RPC on standard input and output.
#include <pthread.h>

#include "front/server/front.h"
#include "front/server/jobs.h"
#include "front/server/message.h"
#include "support/base/resource.h"
#include "support/os/file.h"

enum {
  PARSE_ERROR = -32700,
  INVALID_REQUEST = -32600,
  METHOD_NOT_FOUND = -32601,
  INVALID_PARAMETERS = -32602,
};

static const char *const versions[] = {"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};

static const lawbook_option options[] = {
    {"enable-lean", LAWBOOK_OPTION_FLAG,
     .help = "check Lean files, which runs their code in the sandbox"},
    {},
};

typedef struct ToolCall ToolCall;

typedef struct {
  Jobs *jobs;
  const Json *catalogue;
  pthread_mutex_t lock; // guards the calls
  VEC(ToolCall *) calls;
} Mcp;

struct ToolCall {
  Mcp *mcp;
  Buffer id; // as JSON
  Job job;
  bool is_cancelled;
};

// One call of stdio, which keeps the lines of different threads apart.
static void send_line(Text id, const char *field, Buffer *value) {
  printf("{\"jsonrpc\":\"2.0\",\"id\":%.*s,\"%s\":%s}\n", TEXT_ARGS(id), field,
         buffer_text(value).data);
  fflush(stdout);
  buffer_free(value);
}

static void send_result(Text id, Json result) {
  Buffer out = {};
  json_write(&out, &result);
  send_line(id, "result", &out);
}

static void send_error(Text id, int code, const char *message) {
  Buffer out = {};
  buffer_printf(&out, "{\"code\":%d,\"message\":", code);
  json_write_string(&out, text_of(message));
  buffer_add_byte(&out, '}');
  send_line(id, "error", &out);
}

static void send_tool_result(Text id, const Job *job) {
  Buffer reply = {}, out = {};
  message_reply(&reply, job);
  buffer_add_string(&out, "{\"content\":[{\"type\":\"text\",\"text\":");
  json_write_string(&out, buffer_text(&reply));
  buffer_printf(&out, "}],\"structuredContent\":%s,\"isError\":%s}", reply.data,
                job->status == LAWBOOK_ERROR ? "true" : "false");
  buffer_free(&reply);
  send_line(id, "result", &out);
}

static void finish_call(Job *job) {
  ToolCall *call = job->context;
  Mcp *mcp = call->mcp;
  pthread_mutex_lock(&mcp->lock);
  size_t place = 0;
  while (mcp->calls.items[place] != call)
    place++;
  mcp->calls.items[place] = vec_pop(&mcp->calls);
  pthread_mutex_unlock(&mcp->lock);
  if (!call->is_cancelled)
    send_tool_result(buffer_text(&call->id), job);
  job_clear(job);
  buffer_free(&call->id);
  free(call);
}

static void call_tool(Mcp *mcp, Arena *arena, Text id, const Json *parameters) {
  const lawbook_operation *operation =
      served_operation(json_as_text(json_get(parameters, "name")), '_');
  if (!operation || !json_get(json_get(mcp->catalogue, "tools"), operation->name)) {
    send_error(id, INVALID_PARAMETERS, "there is no such tool");
    return;
  }
  const Json *arguments = json_get(parameters, "arguments"), none = json_object();
  Job job;
  const char *fault = message_read(arena, operation, arguments ? arguments : &none, &job);
  if (fault || !jobs_admit(mcp->jobs)) {
    send_tool_result(id, &(Job){.status = LAWBOOK_ERROR,
                                .error = fault ? fault : "too many calls are under way"});
    job_clear(&job);
    return;
  }
  ToolCall *call = heap_allocate(1, sizeof *call);
  *call = (ToolCall){mcp, .job = job};
  call->job.finished = finish_call;
  call->job.context = call;
  buffer_add(&call->id, id);
  pthread_mutex_lock(&mcp->lock);
  vec_push(NULL, &mcp->calls, call);
  pthread_mutex_unlock(&mcp->lock);
  jobs_submit(mcp->jobs, &call->job);
}

static Text written(Arena *arena, const Json *value) {
  Buffer out = {.arena = arena};
  json_write(&out, value ? value : &(Json){});
  return buffer_text(&out);
}

static void cancel_call(Mcp *mcp, Text id) {
  pthread_mutex_lock(&mcp->lock);
  VEC_EACH (call, mcp->calls)
    if (text_equal(buffer_text(&(*call)->id), id)) {
      (*call)->is_cancelled = true;
      lawbook_cancel((*call)->job.request);
    }
  pthread_mutex_unlock(&mcp->lock);
}

static Json greeting(const Mcp *mcp, Arena *arena, const Json *parameters) {
  const char *version = versions[0];
  for (size_t i = 0; i < COUNT_OF(versions); i++)
    if (text_is(json_as_text(json_get(parameters, "protocolVersion")), versions[i]))
      version = versions[i];
  Json result = json_object(), capabilities = json_object(), server = json_object();
  json_set(arena, &capabilities, "tools", json_object());
  json_set(arena, &server, "name", json_string("lawbook"));
  json_set(arena, &server, "version", json_string(lawbook_version()));
  json_set(arena, &result, "protocolVersion", json_string(version));
  json_set(arena, &result, "capabilities", capabilities);
  json_set(arena, &result, "serverInfo", server);
  json_set(arena, &result, "instructions", *json_get(mcp->catalogue, "instructions"));
  return result;
}

static Json tool_list(const Mcp *mcp, Arena *arena) {
  const Json *described = json_get(mcp->catalogue, "tools");
  Json tools = json_array(), result = json_object();
  for (size_t i = 0; i < described->count; i++) {
    const lawbook_operation *operation = served_operation(described->members[i].key, ' ');
    Json tool = json_object();
    json_set(arena, &tool, "name", json_text(operation_spelled(arena, operation, '_')));
    json_set(arena, &tool, "description", described->members[i].value);
    json_set(arena, &tool, "inputSchema", message_schema(arena, operation));
    json_push(arena, &tools, tool);
  }
  json_set(arena, &result, "tools", tools);
  return result;
}

static void handle(Mcp *mcp, Arena *arena, Text line) {
  Diagnostics diagnostics = {.arena = arena};
  const Json *message = json_read(arena, line, &diagnostics),
             *parameters = json_get(message, "params");
  const Text id = written(arena, json_get(message, "id")),
             method = json_as_text(json_get(message, "method"));
  if (!message) {
    send_error(id, PARSE_ERROR, diagnostics_error(&diagnostics)->message);
  } else if (!method.data) {
    send_error(id, INVALID_REQUEST, "a message is an object with a method");
  } else if (!json_get(message, "id")) {
    if (text_is(method, "notifications/cancelled"))
      cancel_call(mcp, written(arena, json_get(parameters, "requestId")));
  } else if (text_is(method, "initialize")) {
    send_result(id, greeting(mcp, arena, parameters));
  } else if (text_is(method, "ping")) {
    send_result(id, json_object());
  } else if (text_is(method, "tools/list")) {
    send_result(id, tool_list(mcp, arena));
  } else if (text_is(method, "tools/call")) {
    call_tool(mcp, arena, id, parameters);
  } else {
    send_error(id, METHOD_NOT_FOUND, "there is no such method");
  }
}

static lawbook_status run(lawbook_session *session, FrontOptions given) {
  Arena arena = {}, scratch = {};
  Diagnostics diagnostics = {.arena = &arena};
  const JobLimits limits = {
      .most_jobs = 1024, .most_seconds = 3600, .allows_lean = front_option(given, "enable-lean")};
  Mcp mcp = {jobs_start(session, limits),
             json_read(&arena, resource_named("tools.json"), &diagnostics),
             .lock = PTHREAD_MUTEX_INITIALIZER};
  LineReader *input = lines_open("-", &diagnostics);
  for (Text line; input && lines_next(input, &line, &diagnostics); arena_reset(&scratch))
    if (text_trim(line).size)
      handle(&mcp, &scratch, line);
  const Diagnostic *error = diagnostics_error(&diagnostics);
  if (error)
    send_error(TEXT("null"), PARSE_ERROR, error->message);
  jobs_drain(mcp.jobs, false);
  jobs_free(mcp.jobs);
  lines_close(input);
  vec_free(&mcp.calls);
  arena_free(&scratch);
  arena_free(&arena);
  return error ? LAWBOOK_ERROR : LAWBOOK_SETTLED;
}

const Front mcp_front = {
    {"mcp", .summary = "offer Lawbook's tools to an AI agent, over standard input and output"},
    options,
    run,
};
