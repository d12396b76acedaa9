// The file of quantised signals, and the scan over it.
#include "remember/pocket/index.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/base/limits.h"
#include "support/os/path.h"
#include "support/os/workers.h"

#define INDEX_FILE "pockets.index"

enum {
  ROWS_IN_A_SHARE = 2048,
  PROBE_SCALE = 16000, // a sum of products then stays within 32 bits
};

typedef struct {
  alignas(SIGNAL_ALIGNMENT) PocketId id;
  int64_t serial; // on the shelf of headers
  uint64_t checksum;
  uint64_t maker;
  float step;
  alignas(SIGNAL_ALIGNMENT) int8_t semantic[SEMANTIC_SIZE];
} IndexRow;

struct PocketIndex {
  const IndexRow *rows;
  size_t count;
};

typedef struct {
  int file;
  size_t count;
  IndexRow last;
  bool agrees; // the file's last row is still the book's
  bool failed;
  Buffer pending;
  Arena scratch;
} CatchUp;

static void write_pending(CatchUp *it) {
  const off_t end = (off_t)(it->count * sizeof(IndexRow));
  it->failed |= it->pending.size && pwrite(it->file, it->pending.data, it->pending.size, end) !=
                                        (ssize_t)it->pending.size;
  it->count += it->pending.size / sizeof(IndexRow);
  it->pending.size = 0;
}

static void quantise(IndexRow *row, const float *semantic) {
  for (size_t i = 0; i < SEMANTIC_SIZE; i++)
    row->step = fmaxf(row->step, fabsf(semantic[i]) / INT8_MAX);
  for (size_t i = 0; row->step > 0 && i < SEMANTIC_SIZE; i++)
    row->semantic[i] = (int8_t)lrintf(semantic[i] / row->step);
}

static bool add_row(void *context, int64_t serial, Text key, Text value) {
  CatchUp *it = context;
  IndexRow row = {.serial = serial, .checksum = text_hash(value) ^ text_hash(key)};
  if (!it->agrees) {
    it->agrees = serial == it->last.serial && row.checksum == it->last.checksum;
    return it->agrees;
  }
  arena_reset(&it->scratch);
  const PocketHeader *header = pocket_header_read(&it->scratch, value);
  if (header && shelf_value_read(key, &row.id, sizeof row.id)) {
    row.maker = header->maker;
    quantise(&row, header->signal.semantic);
    buffer_add(&it->pending, KEY_OF(row));
  }
  if (it->pending.size >= MEBIBYTE)
    write_pending(it);
  return !it->failed;
}

// Maps the file once it has a row for each header. False if it is stale or cannot be written.
static bool catch_up(Book *book, int file, PocketIndex *index, Diagnostics *diagnostics) {
  struct stat status;
  if (file < 0)
    return false;
  CatchUp it = {file, .failed = flock(file, LOCK_EX) != 0 || fstat(file, &status) != 0};
  it.count = it.failed ? 0 : (size_t)status.st_size / sizeof(IndexRow);
  it.agrees = it.count == 0;
  it.failed |= it.count && pread(file, &it.last, sizeof it.last,
                                 (off_t)((it.count - 1) * sizeof it.last)) != sizeof it.last;
  it.failed |= !it.failed &&
               !shelf_scan_since(book, HEADER_SHELF, it.last.serial, add_row, &it, diagnostics);
  write_pending(&it);
  bool is_ready = it.agrees && !it.failed;
  if (is_ready && it.count) {
    const void *rows = mmap(NULL, it.count * sizeof(IndexRow), PROT_READ, MAP_SHARED, file, 0);
    is_ready = rows != MAP_FAILED;
    *index = (PocketIndex){rows, it.count};
  }
  flock(file, LOCK_UN); // the mapping would keep it
  close(file);
  buffer_free(&it.pending);
  arena_free(&it.scratch);
  return is_ready;
}

void pocket_index_drop(Book *book, Arena *arena) {
  if (book_folder(book))
    unlink(path_join(arena, book_folder(book), INDEX_FILE));
}

static int open_file(Book *book, Arena *arena) {
  return book_folder(book) ? open(path_join(arena, book_folder(book), INDEX_FILE),
                                  O_RDWR | O_CREAT | O_CLOEXEC, 0600)
                           : -1;
}

PocketIndex *pocket_index_open(Book *book, Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  PocketIndex *index = NEW(arena, PocketIndex);
  if (catch_up(book, open_file(book, arena), index, diagnostics))
    return index;
  pocket_index_drop(book, arena);
  // A book that cannot be written to is indexed in memory.
  if (catch_up(book, open_file(book, arena), index, diagnostics) ||
      catch_up(book, memfd_create(INDEX_FILE, MFD_CLOEXEC), index, diagnostics))
    return index;
  diagnose_error(diagnostics, "pocket", NO_SPAN, "cannot index the pockets: %s", strerror(errno));
  return NULL;
}

void pocket_index_close(void *index) {
  const PocketIndex *it = index;
  if (it->count)
    munmap((void *)it->rows, it->count * sizeof(IndexRow));
}

size_t pocket_index_size(const PocketIndex *index) {
  return index->count;
}

typedef struct {
  float score;
  size_t row;
} Hit;

// The best hits so far, with room for as many again. Only one above the bar can still matter.
typedef struct {
  alignas(SIGNAL_ALIGNMENT) Hit *hits;
  size_t count;
  float bar;
} ShortList;

typedef struct {
  const PocketIndex *index;
  uint64_t maker;
  int16_t *probes;
  size_t probe_count, limit;
  ShortList *lists; // for each worker, one for each probe
} Scan;

static int compare_hits(const void *a, const void *b) {
  const Hit *left = a, *right = b;
  if (left->score != right->score)
    return left->score < right->score ? 1 : -1;
  return (left->row > right->row) - (left->row < right->row);
}

static void cut(ShortList *list, size_t limit) {
  qsort(list->hits, list->count, sizeof(Hit), compare_hits);
  list->count = MIN(list->count, limit);
  list->bar = list->count == limit ? list->hits[limit - 1].score : 0;
}

static void admit(ShortList *list, size_t limit, Hit hit) {
  list->hits[list->count++] = hit;
  if (list->count == 2 * limit)
    cut(list, limit);
}

VECTORISED static void scan_share(void *context, size_t share, int worker) {
  const Scan *scan = context;
  ShortList *lists = scan->lists + (size_t)worker * scan->probe_count;
  const size_t end = MIN(scan->index->count, (share + 1) * ROWS_IN_A_SHARE);
  for (size_t at = share * ROWS_IN_A_SHARE; at < end; at++) {
    const IndexRow *row = &scan->index->rows[at];
    for (size_t ahead = 0; at + 4 < end && ahead < sizeof *row; ahead += SIGNAL_ALIGNMENT)
      __builtin_prefetch((const char *)(row + 4) + ahead);
    for (size_t p = 0; row->maker == scan->maker && p < scan->probe_count; p++) {
      const int16_t *probe = scan->probes + p * SEMANTIC_SIZE;
      int32_t dot = 0;
      for (size_t i = 0; i < SEMANTIC_SIZE; i++)
        dot += row->semantic[i] * probe[i];
      const float score = (float)dot * row->step;
      if (score > lists[p].bar)
        admit(&lists[p], scan->limit, (Hit){score, at});
    }
  }
}

void pocket_index_scan(const PocketIndex *index, Arena *arena, uint64_t maker, Probe *probes,
                       size_t count, size_t limit, int jobs) {
  const size_t shares = (index->count + ROWS_IN_A_SHARE - 1) / ROWS_IN_A_SHARE;
  const size_t workers = MAX(1, MIN((size_t)jobs, shares));
  Scan scan = {index, maker, .probe_count = count, .limit = limit};
  scan.probes =
      arena_allocate_aligned(arena, count * SEMANTIC_SIZE * sizeof(int16_t), SIGNAL_ALIGNMENT);
  scan.lists = arena_allocate_aligned(arena, workers * count * sizeof(ShortList), SIGNAL_ALIGNMENT);
  for (size_t i = 0; i < count * SEMANTIC_SIZE; i++)
    scan.probes[i] =
        (int16_t)lrintf(probes[i / SEMANTIC_SIZE].semantic[i % SEMANTIC_SIZE] * PROBE_SCALE);
  for (size_t i = 0; i < workers * count; i++)
    scan.lists[i].hits = NEW_ARRAY(arena, Hit, 2 * limit);
  workers_for_each((int)workers, shares, scan_share, &scan);

  for (size_t i = count; i < workers * count; i++)
    for (size_t j = 0; j < scan.lists[i].count; j++)
      admit(&scan.lists[i % count], limit, scan.lists[i].hits[j]);
  for (size_t p = 0; p < count; p++) {
    cut(&scan.lists[p], limit);
    for (size_t j = 0; j < scan.lists[p].count; j++)
      vec_push(arena, &probes[p].nearest, index->rows[scan.lists[p].hits[j].row].id);
  }
}
