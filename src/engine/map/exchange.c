// A message is one byte for its kind, and then a certificate as JSON or a record of attempts.
#include "engine/map/exchange.h"

#include <unistd.h>

typedef enum {
  MESSAGE_CERTIFICATE = 'c',
  MESSAGE_START = 's',
  MESSAGE_FINISH = 'f',
} MessageKind;

enum {
  IDLE_MICROSECONDS = 500
};

static void post(Exchange *exchange, MessageKind kind, Text body) {
  const lawbook_peers *peers = &exchange->call->peers;
  Buffer message = {};
  buffer_add_byte(&message, (char)kind);
  buffer_add(&message, body);
  pthread_mutex_lock(&exchange->lock);
  peers->send(peers->context, message.data, message.size);
  pthread_mutex_unlock(&exchange->lock);
  buffer_free(&message);
}

static bool has_peers(const Exchange *exchange) {
  return exchange->call->peers.count > 1;
}

void exchange_send(void *exchange, const Evidence *evidence) {
  if (!has_peers(exchange))
    return;
  Buffer json = {};
  json_write(&json, evidence_record(evidence)->json);
  post(exchange, MESSAGE_CERTIFICATE, buffer_text(&json));
  buffer_free(&json);
}

static void take_certificate(const Exchange *exchange, Arena *arena, Text body) {
  Diagnostics diagnostics = {.arena = arena};
  const Json *json = json_read(arena, body, &diagnostics);
  const Certificate *certificate = json ? certificate_from_json(arena, json, &diagnostics) : NULL;
  const Evidence *evidence = certificate ? certify(arena, certificate, &diagnostics) : NULL;
  if (evidence)
    exchange->take(exchange->context, evidence);
  call_show(exchange->call, &diagnostics);
}

static bool receive(Exchange *exchange, Arena *arena) {
  const lawbook_peers *peers = &exchange->call->peers;
  size_t size;
  pthread_mutex_lock(&exchange->lock);
  const char *bytes = peers->receive(peers->context, &size);
  const Text message = bytes ? text_copy(arena, (Text){bytes, size}) : TEXT("");
  exchange->has_started |= *message.data == MESSAGE_START;
  exchange->finished += *message.data == MESSAGE_FINISH;
  pthread_mutex_unlock(&exchange->lock);

  if (*message.data == MESSAGE_CERTIFICATE) {
    take_certificate(exchange, arena, text_from(message, 1));
  } else if (message.size) {
    pthread_mutex_lock(exchange->attempts_lock);
    attempts_merge(exchange->attempts, text_from(message, 1));
    pthread_mutex_unlock(exchange->attempts_lock);
  }
  return bytes;
}

void exchange_poll(Exchange *exchange) {
  Arena arena = {};
  while (has_peers(exchange) && receive(exchange, &arena))
    arena_reset(&arena);
  arena_free(&arena);
}

static bool wait_for_more(Exchange *exchange) {
  usleep(IDLE_MICROSECONDS);
  exchange_poll(exchange);
  return !atomic_load(&exchange->call->cancelled);
}

void exchange_start(Exchange *exchange) {
  if (!has_peers(exchange))
    return;
  if (exchange->call->peers.rank == 0)
    post(exchange, MESSAGE_START, attempts_bytes(exchange->attempts));
  else
    while (!exchange->has_started && wait_for_more(exchange))
      continue;
}

void exchange_finish(Exchange *exchange) {
  if (!has_peers(exchange))
    return;
  post(exchange, MESSAGE_FINISH, attempts_bytes(exchange->attempts));
  while (exchange->finished + 1 < exchange->call->peers.count && wait_for_more(exchange))
    continue;
}
