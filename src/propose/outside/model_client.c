// Requests through libcurl.
#include "propose/outside/model_client.h"

#include <curl/curl.h>
#include <unistd.h>

#include "support/base/limits.h"
#include "support/os/library.h"

enum {
  MOST_TRIES = 6,
  SECONDS_PER_REQUEST = 600,
  LONGEST_WAIT = 300,
  HTTP_OK = 200,
  HTTP_BUSY = 429,
  HTTP_SERVER_ERROR = 500,
};

struct ModelClient {
  struct {
    CURL *(*init)(void);
    CURLcode (*set)(CURL *, CURLoption, ...);
    CURLcode (*perform)(CURL *);
    CURLcode (*get)(CURL *, CURLINFO, ...);
    void (*cleanup)(CURL *);
    const char *(*describe)(CURLcode);
  } curl;
  CURL *handle;
  ModelSettings settings;
  double next_request;
};

ModelClient *model_client_open(const ModelSettings *settings, Diagnostics *diagnostics) {
  ModelClient *client = heap_allocate(1, sizeof *client);
  client->settings = *settings;
  if (!library_load("libcurl.so.4", "libcurl4",
                    "curl_easy_init curl_easy_setopt curl_easy_perform curl_easy_getinfo "
                    "curl_easy_cleanup curl_easy_strerror",
                    &client->curl, diagnostics)) {
    free(client);
    return NULL;
  }
  client->handle = client->curl.init();
  return client;
}

void model_client_close(void *client) {
  ModelClient *own = client;
  own->curl.cleanup(own->handle);
  free(own);
}

// NOLINTNEXTLINE(readability-non-const-parameter): libcurl's type
static size_t receive(char *bytes, size_t size, size_t count, void *body) {
  buffer_add(body, (Text){bytes, size * count});
  return ((Buffer *)body)->size > LIMIT_DOCUMENT_BYTES ? 0 : size * count;
}

static int is_cancelled(void *client, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return atomic_load(((ModelClient *)client)->settings.cancelled);
}

static void await_turn(ModelClient *client) {
  enum {
    NAP_MICROSECONDS = 20000
  };
  while (clock_seconds() < client->next_request && !atomic_load(client->settings.cancelled))
    usleep(NAP_MICROSECONDS);
  client->next_request =
      clock_seconds() + (client->settings.per_minute > 0 ? 60 / client->settings.per_minute : 0);
}

// Redirects are not followed, so the key goes to the named endpoint alone.
static CURLcode exchange(ModelClient *client, const char *url, Text request, Buffer *body) {
  struct curl_slist authorization = {
      (char *)text_format(body->arena, "Authorization: Bearer %s",
                          client->settings.key ? client->settings.key : "")
          .data,
      NULL};
  struct curl_slist headers = {(char *)"Content-Type: application/json",
                               client->settings.key ? &authorization : NULL};
  CURL *handle = client->handle;
  body->size = 0;
  client->curl.set(handle, CURLOPT_URL, url);
  client->curl.set(handle, CURLOPT_PROTOCOLS_STR, "http,https");
  client->curl.set(handle, CURLOPT_HTTPHEADER, &headers);
  client->curl.set(handle, CURLOPT_POSTFIELDS, request.data);
  client->curl.set(handle, CURLOPT_WRITEFUNCTION, receive);
  client->curl.set(handle, CURLOPT_WRITEDATA, body);
  client->curl.set(handle, CURLOPT_XFERINFOFUNCTION, is_cancelled);
  client->curl.set(handle, CURLOPT_XFERINFODATA, client);
  client->curl.set(handle, CURLOPT_NOPROGRESS, 0L);
  client->curl.set(handle, CURLOPT_NOSIGNAL, 1L);
  client->curl.set(handle, CURLOPT_TIMEOUT, (long)SECONDS_PER_REQUEST);
  await_turn(client);
  return atomic_load(client->settings.cancelled) ? CURLE_ABORTED_BY_CALLBACK
                                                 : client->curl.perform(handle);
}

static const Json *post(ModelClient *client, const char *path, Json request,
                        Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  const Text endpoint = text_of(client->settings.endpoint);
  const char *url =
      text_format(arena, "%.*s/%s", (int)endpoint.size - text_ends_with(endpoint, "/"),
                  endpoint.data, path)
          .data;
  Buffer written = {.arena = arena}, body = {.arena = arena};
  json_write(&written, &request);
  long status = 0;
  for (int tries = 0;
       tries < MOST_TRIES && (!tries || status == HTTP_BUSY || status >= HTTP_SERVER_ERROR);
       tries++) {
    const CURLcode code = exchange(client, url, buffer_text(&written), &body);
    curl_off_t asked = 0;
    if (code != CURLE_OK) {
      diagnose_error(diagnostics, "model", NO_SPAN, "%s: %s", url, client->curl.describe(code));
      return NULL;
    }
    client->curl.get(client->handle, CURLINFO_RESPONSE_CODE, &status);
    client->curl.get(client->handle, CURLINFO_RETRY_AFTER, &asked);
    if (status == HTTP_OK)
      return json_read(arena, buffer_text(&body), diagnostics);
    client->next_request = clock_seconds() + (double)MIN(asked ? asked : 1 << tries, LONGEST_WAIT);
  }
  diagnose_error(diagnostics, "model", NO_SPAN, "%s answered with HTTP status %ld", url, status);
  return NULL;
}

static void add_message(Arena *arena, Json *messages, const char *role, Text content) {
  Json message = json_object();
  json_set(arena, &message, "role", json_string(role));
  json_set(arena, &message, "content", json_text(content));
  if (content.size)
    json_push(arena, messages, message);
}

bool model_chat(ModelClient *client, const Prompt *prompt, ModelReply *reply,
                Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  Json request = json_object(), messages = json_array();
  add_message(arena, &messages, "system", prompt->system);
  add_message(arena, &messages, "user", prompt->user);
  json_set(arena, &request, "model", json_string(prompt->model));
  json_set(arena, &request, "messages", messages);
  json_set(arena, &request, "temperature", json_real(arena, prompt->temperature));
  json_set(arena, &request, "seed", json_integer(arena, prompt->seed));
  const Json *response = post(client, "chat/completions", request, diagnostics);
  *reply =
      (ModelReply){.text = json_as_text(json_get(
                       json_get(json_at(json_get(response, "choices"), 0), "message"), "content"))};
  json_as_integer(json_get(json_get(response, "usage"), "prompt_tokens"), &reply->prompt_tokens);
  if (response && !reply->text.data)
    diagnose_error(diagnostics, "model", NO_SPAN, "the endpoint's answer holds no message");
  return reply->text.data;
}

const Json *model_embed(ModelClient *client, const char *model, Text text,
                        Diagnostics *diagnostics) {
  Json request = json_object();
  json_set(diagnostics->arena, &request, "model", json_string(model));
  json_set(diagnostics->arena, &request, "input", json_text(text));
  const Json *response = post(client, "embeddings", request, diagnostics);
  const Json *vector = json_get(json_at(json_get(response, "data"), 0), "embedding");
  if (response && !json_length(vector))
    diagnose_error(diagnostics, "model", NO_SPAN, "the endpoint's answer holds no embedding");
  return json_length(vector) ? vector : NULL;
}
