// Replies that came straight from the book, kept for the next client who asks the same. They last
// until a review changes the book's revision. Many threads may share them.
#pragma once

#include <pthread.h>

#include "support/base/buffer.h"

enum {
  RECENT_PLACES = 8192
};

typedef struct {
  uint64_t revision;
  size_t request_size;
  Buffer bytes; // the request, then the reply
} RecentReply;

// Start from zero, with the lock initialised.
typedef struct {
  pthread_mutex_t lock;
  RecentReply places[RECENT_PLACES];
} Recent;

// Appends the reply, if there is one.
bool recent_find(Recent *recent, uint64_t revision, Text request, Buffer *reply);
void recent_keep(Recent *recent, uint64_t revision, Text request, Text reply);
void recent_free(Recent *recent);
