// Each request has one place, which the latest takes.
#include "front/server/recent.h"

enum {
  LARGEST_KEPT = 4000
};

static RecentReply *place_of(Recent *recent, Text request) {
  return &recent->places[text_hash(request) % RECENT_PLACES];
}

bool recent_find(Recent *recent, uint64_t revision, Text request, Buffer *reply) {
  const RecentReply *place = place_of(recent, request);
  pthread_mutex_lock(&recent->lock);
  const Text bytes = {place->bytes.data, place->bytes.size};
  const bool is_found = bytes.size && place->revision == revision &&
                        text_equal(text_slice(bytes, 0, place->request_size), request);
  if (is_found)
    buffer_add(reply, text_from(bytes, request.size));
  pthread_mutex_unlock(&recent->lock);
  return is_found;
}

void recent_keep(Recent *recent, uint64_t revision, Text request, Text reply) {
  if (request.size + reply.size > LARGEST_KEPT)
    return;
  RecentReply *place = place_of(recent, request);
  pthread_mutex_lock(&recent->lock);
  place->revision = revision;
  place->request_size = request.size;
  place->bytes.size = 0;
  buffer_add(&place->bytes, request);
  buffer_add(&place->bytes, reply);
  pthread_mutex_unlock(&recent->lock);
}

void recent_free(Recent *recent) {
  for (size_t i = 0; i < RECENT_PLACES; i++)
    buffer_free(&recent->places[i].bytes);
}
