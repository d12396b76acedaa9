// Files and folders, on POSIX.
#include "support/os/file.h"

#include "support/base/limits.h"
#include "support/os/draft.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  READ_BYTES = 1 << 16,
  OPEN_FOLDERS = 16
};

static bool fail(Diagnostics *diagnostics, const char *action, const char *path) {
  diagnose_error(diagnostics, "io", NO_SPAN, "cannot %s %s: %m", action, path);
  return false;
}

static int open_input(const char *path) {
  return strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                : open(path, O_RDONLY | O_CLOEXEC);
}

// Appends up to `size` bytes, and returns as read does.
static ssize_t read_more(int descriptor, Buffer *into, size_t size) {
  const ssize_t got = TEMP_FAILURE_RETRY(read(descriptor, buffer_reserve(into, size), size));
  into->size += (size_t)MAX(got, 0);
  return got;
}

static bool fail_limit(Diagnostics *diagnostics, const char *what, size_t limit) {
  const bool whole = limit % MEBIBYTE == 0;
  diagnose_error(diagnostics, "limit", NO_SPAN, "%s is larger than the limit of %zu %s", what,
                 whole ? limit / MEBIBYTE : limit, whole ? "MiB" : "bytes");
  return false;
}

bool file_read(Arena *arena, const char *path, size_t limit, Text *bytes,
               Diagnostics *diagnostics) {
  const int descriptor = open_input(path);
  if (descriptor < 0)
    return fail(diagnostics, "read", path);
  struct stat status;
  const bool sized = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_size;
  const size_t expected = sized ? (size_t)status.st_size : 0;
  Buffer contents = {.arena = arena};
  ssize_t got = 1;
  while (got > 0 && MAX(expected, contents.size) <= limit && !(sized && contents.size >= expected))
    got = read_more(descriptor, &contents, sized ? expected - contents.size : READ_BYTES);
  const bool read_all = got >= 0 || fail(diagnostics, "read", path);
  close(descriptor);
  if (MAX(expected, contents.size) > limit)
    return fail_limit(diagnostics, path, limit);
  *bytes = buffer_text(&contents);
  return read_all;
}

bool file_map(Arena *arena, const char *path, MappedFile *file, Diagnostics *diagnostics) {
  *file = (MappedFile){};
  struct stat status;
  if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
      (size_t)status.st_size <= LIMIT_DOCUMENT_BYTES)
    return file_read(arena, path, LIMIT_SEARCH_BYTES, &file->bytes, diagnostics);
  const int descriptor = open_input(path);
  if (descriptor < 0)
    return fail(diagnostics, "read", path);
  const void *memory = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  const bool is_mapped = memory != MAP_FAILED || fail(diagnostics, "read", path);
  close(descriptor);
  if (is_mapped)
    *file = (MappedFile){{memory, (size_t)status.st_size}, true};
  return is_mapped;
}

void file_unmap(MappedFile *file) {
  if (file->is_mapped)
    munmap((void *)file->bytes.data, file->bytes.size);
  *file = (MappedFile){};
}

bool file_write(const char *path, Text bytes, Diagnostics *diagnostics) {
  Draft *draft = draft_open(path, DRAFT_SHARED, diagnostics);
  if (draft)
    draft_add(draft, bytes);
  return draft && draft_commit(draft, diagnostics);
}

bool file_exists(const char *path) {
  return access(path, F_OK) == 0;
}

bool file_is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_make(const char *path, Diagnostics *diagnostics) {
  if (file_is_folder(path))
    return true;
  const char *slash = strrchr(path, '/');
  if (slash && slash > path) {
    const Text parent = text_copy(diagnostics->arena, (Text){path, (size_t)(slash - path)});
    if (!folder_make(parent.data, diagnostics))
      return false;
  }
  return mkdir(path, S_IRWXU) == 0 || (errno == EEXIST && file_is_folder(path)) ||
         fail(diagnostics, "make the folder", path);
}

int folder_lock(const char *path, Diagnostics *diagnostics) {
  if (!folder_make(path, diagnostics))
    return -1;
  const int lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock >= 0 && TEMP_FAILURE_RETRY(flock(lock, LOCK_EX)) == 0)
    return lock;
  fail(diagnostics, "lock the folder", path);
  if (lock >= 0)
    close(lock);
  return -1;
}

void folder_unlock(int lock) {
  fsync(lock);
  // A child that was forked meanwhile shares the lock, so closing alone may not release it.
  flock(lock, LOCK_UN);
  close(lock);
}

static int is_visible(const struct dirent *entry) {
  return entry->d_name[0] != '.';
}

static int by_name(const struct dirent **a, const struct dirent **b) {
  return strcmp((*a)->d_name, (*b)->d_name);
}

bool folder_list(Arena *arena, const char *folder, Paths *paths, Diagnostics *diagnostics) {
  struct dirent **entries;
  const int count = scandir(folder, &entries, is_visible, by_name);
  if (count < 0)
    return fail(diagnostics, "read the folder", folder);
  const char *slash = text_ends_with(text_of(folder), "/") ? "" : "/";
  bool listed = true;
  for (int i = 0; i < count; i++) {
    const char *path = text_format(arena, "%s%s%s", folder, slash, entries[i]->d_name).data;
    const unsigned char type = entries[i]->d_type;
    struct stat status = {.st_mode = S_IFREG};
    if (type != DT_REG && stat(path, &status) != 0)
      status.st_mode = 0;
    if (S_ISREG(status.st_mode))
      vec_push(arena, paths, path);
    else if (S_ISDIR(status.st_mode) && type != DT_LNK)
      listed &= folder_list(arena, path, paths, diagnostics);
    free(entries[i]);
  }
  free(entries);
  return listed;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
  remove(path);
  return 0;
}

void folder_remove(const char *path) {
  nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

struct LineReader {
  int descriptor; // negative once `unread` is all that is left
  Buffer bytes;
  Text unread;
};

LineReader *lines_of_text(Text text) {
  LineReader *reader = heap_allocate(1, sizeof *reader);
  *reader = (LineReader){.descriptor = -1, .unread = text};
  return reader;
}

LineReader *lines_open(const char *path, Diagnostics *diagnostics) {
  const int descriptor = open_input(path);
  if (descriptor < 0) {
    fail(diagnostics, "read", path);
    return NULL;
  }
  LineReader *reader = lines_of_text((Text){});
  reader->descriptor = descriptor;
  return reader;
}

// Reads until a whole line is unread, or the input ends.
static bool fill_line(LineReader *reader, Diagnostics *diagnostics) {
  size_t searched = 0;
  while (reader->descriptor >= 0 && !text_contains(text_from(reader->unread, searched), "\n")) {
    searched = reader->unread.size;
    if (searched > LIMIT_DOCUMENT_BYTES)
      return fail_limit(diagnostics, "a line", LIMIT_DOCUMENT_BYTES);
    if (searched && reader->unread.data != reader->bytes.data)
      memmove(reader->bytes.data, reader->unread.data, searched);
    reader->bytes.size = searched;
    const ssize_t got = read_more(reader->descriptor, &reader->bytes, READ_BYTES);
    reader->unread = buffer_text(&reader->bytes);
    if (got < 0)
      return fail(diagnostics, "read", "the input");
    if (got == 0) {
      close(reader->descriptor);
      reader->descriptor = -1;
    }
  }
  return true;
}

bool lines_next(LineReader *reader, Text *line, Diagnostics *diagnostics) {
  if (!fill_line(reader, diagnostics) || !text_split(&reader->unread, '\n', line))
    return false;
  line->size -= text_ends_with(*line, "\r");
  return true;
}

void lines_close(LineReader *reader) {
  if (reader && reader->descriptor >= 0)
    close(reader->descriptor);
  if (reader)
    buffer_free(&reader->bytes);
  free(reader);
}
