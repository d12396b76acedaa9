// Messages go out without waiting, and are freed in order as the others take them.
#include "front/mpi/ranks.h"

#include "support/base/vec.h"

#include <mpi.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  char *bytes;
  MPI_Request *requests; // one for each rank
} Sending;

typedef struct {
  int rank;
  int count;
  VEC(Sending) sendings;
  size_t delivered;
  char *received;
} Ranks;

static void release_delivered(Ranks *ranks) {
  for (int is_done; ranks->delivered < ranks->sendings.count; ranks->delivered++) {
    const Sending *sending = &ranks->sendings.items[ranks->delivered];
    MPI_Testall(ranks->count, sending->requests, &is_done, MPI_STATUSES_IGNORE);
    if (!is_done)
      return;
    free(sending->bytes);
    free(sending->requests);
  }
  ranks->delivered = ranks->sendings.count = 0;
}

static void send_to_all(void *context, const void *bytes, size_t size) {
  Ranks *ranks = context;
  const Sending sending = {memcpy(heap_allocate(size, 1), bytes, size),
                           heap_allocate((size_t)ranks->count, sizeof(MPI_Request))};
  for (int rank = 0; rank < ranks->count; rank++)
    MPI_Isend(sending.bytes, (int)size, MPI_BYTE, rank == ranks->rank ? MPI_PROC_NULL : rank, 0,
              MPI_COMM_WORLD, &sending.requests[rank]);
  vec_push(NULL, &ranks->sendings, sending);
}

static const void *receive(void *context, size_t *size) {
  Ranks *ranks = context;
  release_delivered(ranks);
  int has_arrived, count;
  MPI_Status status;
  MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_arrived, &status);
  if (!has_arrived)
    return NULL;
  MPI_Get_count(&status, MPI_BYTE, &count);
  *size = (size_t)count;
  ranks->received = heap_resize(ranks->received, *size + 1, 1);
  MPI_Recv(ranks->received, count, MPI_BYTE, status.MPI_SOURCE, 0, MPI_COMM_WORLD, &status);
  return ranks->received;
}

lawbook_peers ranks_join(void) {
  Ranks *ranks = heap_allocate(1, sizeof *ranks);
  int provided;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &ranks->rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks->count);
  return (lawbook_peers){ranks, ranks->rank, ranks->count, send_to_all, receive};
}

void ranks_leave(const lawbook_peers *peers, bool has_failed) {
  Ranks *ranks = peers->context;
  if (has_failed)
    MPI_Abort(MPI_COMM_WORLD, LAWBOOK_ERROR);
  for (size_t size; ranks->sendings.count;)
    receive(ranks, &size);
  MPI_Finalize();
  vec_free(&ranks->sendings);
  free(ranks->received);
  free(ranks);
}
