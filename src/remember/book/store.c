// SQLite: opening a book's file, its format, and statements.
#include "remember/book/store.h"

#include "support/base/resource.h"
#include "support/os/file.h"
#include "support/os/path.h"

#include <sqlite3.h>
#include <unistd.h>

#define FILE_NAME "book.sqlite"

enum {
  FORMAT_VERSION = 1,
  APPLICATION_ID = 0x4c617762, // "Lawb"
  BUSY_MILLISECONDS = 60000,
};

struct Store {
  sqlite3 *database;
  Arena arena;
  const char *path;
  Map statements; // by the address of their SQL
  const char *fault;
};

static bool succeeds(Store *store, int code) {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
    return true;
  const int cause = sqlite3_system_errno(store->database);
  const bool has_cause = cause && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN);
  if (!store->fault)
    store->fault =
        text_format(&store->arena, "%s: %s%s%s", store->path, sqlite3_errmsg(store->database),
                    has_cause ? ": " : "", has_cause ? strerror(cause) : "")
            .data;
  return false;
}

static void execute(Store *store, const char *script) {
  if (!store->fault)
    succeeds(store, sqlite3_exec(store->database, script, NULL, NULL, NULL));
}

static void connect_to(Store *store, const char *name, int flags) {
  const int code = sqlite3_open_v2(name, &store->database, flags | SQLITE_OPEN_NOMUTEX, NULL);
  if (succeeds(store, code))
    sqlite3_busy_timeout(store->database, BUSY_MILLISECONDS);
}

// The file takes its name only when it is whole, so that no reader meets half a book.
static void create(Store *store, const char *folder) {
  Diagnostics diagnostics = {.arena = &store->arena};
  const int lock = folder_lock(folder, &diagnostics);
  if (lock < 0) {
    store->fault = diagnostics_error(&diagnostics)->message;
    return;
  }
  if (!file_exists(store->path)) {
    connect_to(store, ":memory:", SQLITE_OPEN_READWRITE);
    execute(store, resource_named("book.sql").data);
    execute(store, text_format(&store->arena, "PRAGMA application_id=%d; PRAGMA user_version=%d",
                               APPLICATION_ID, FORMAT_VERSION)
                       .data);
    sqlite3_int64 size = 0;
    unsigned char *image = sqlite3_serialize(store->database, "main", &size, 0);
    // The file format's write and read versions, where 2 means WAL mode.
    enum {
      VERSIONS_AT = 18
    };
    if (image && !store->fault) {
      memset(image + VERSIONS_AT, 2, 2);
      if (!file_write(store->path, (Text){(char *)image, (size_t)size}, &diagnostics))
        store->fault = diagnostics_error(&diagnostics)->message;
    }
    sqlite3_free(image);
    sqlite3_close(store->database);
    store->database = NULL;
  }
  folder_unlock(lock);
}

// WAL mode needs files beside the book. Where they can be neither made nor found, nobody writes.
static const char *name_for_reading(Store *store, const char *folder) {
  const char *log = text_format(&store->arena, "%s-wal", store->path).data;
  Buffer uri = {.arena = &store->arena};
  buffer_add_string(&uri, "file:");
  for (const char *at = store->path; *at; at++)
    buffer_printf(&uri, "%%%02X", (unsigned char)*at);
  if (access(folder, W_OK) != 0 && !file_exists(log))
    buffer_add_string(&uri, "?immutable=1");
  return buffer_text(&uri).data;
}

static void check_format(Store *store) {
  const int64_t application = store_run(store, "PRAGMA application_id", NULL);
  const int64_t version = store_run(store, "PRAGMA user_version", NULL);
  if (store->fault)
    return;
  if (application != APPLICATION_ID)
    store->fault = text_format(&store->arena, "%s is not a book", store->path).data;
  else if (version != FORMAT_VERSION)
    store->fault = text_format(&store->arena, "%s has format %lld, which needs a newer Lawbook",
                               store->path, (long long)version)
                       .data;
}

Store *store_open(const char *folder, StoreAccess access) {
  Store *store = heap_allocate(1, sizeof *store);
  store->path = path_join(&store->arena, folder, FILE_NAME);
  if (!file_exists(store->path)) {
    if (access == STORE_READS) {
      store_close(store);
      return NULL;
    }
    create(store, folder);
  }
  // A reader may write too, because the last connection to close folds the log into the file.
  if (!store->fault)
    connect_to(store, name_for_reading(store, folder), SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI);
  check_format(store);
  if (access == STORE_WRITES)
    execute(store, "PRAGMA synchronous=FULL; PRAGMA cache_size=-32000;"
                   "PRAGMA wal_autocheckpoint=8000");
  return store;
}

void store_close(Store *store) {
  if (!store)
    return;
  for (size_t i = 0; i < store->statements.capacity; i++)
    if (store->statements.slots[i].key.data)
      sqlite3_finalize(store->statements.slots[i].value.pointer);
  sqlite3_close(store->database);
  arena_free(&store->arena);
  free(store);
}

const char *store_fault(const Store *store) {
  return store->fault;
}

static int bind(Rows *rows, int place, const Parameter *parameter) {
  const Text text = parameter->text;
  if (parameter->type == PARAMETER_INTEGER)
    return sqlite3_bind_int64(rows, place, parameter->integer);
  if (parameter->type == PARAMETER_STRING)
    return sqlite3_bind_text64(rows, place, text.data, text.size, SQLITE_STATIC, SQLITE_UTF8);
  return sqlite3_bind_blob64(rows, place, text.data ? text.data : "", text.size, SQLITE_STATIC);
}

Rows *store_query(Store *store, const char *sql, const Parameter *parameters) {
  if (store->fault)
    return NULL;
  MapValue *known = map_insert(&store->arena, &store->statements, KEY_OF(sql), NULL);
  Rows *rows = known->pointer;
  if (!rows)
    succeeds(store,
             sqlite3_prepare_v3(store->database, sql, -1, SQLITE_PREPARE_PERSISTENT, &rows, NULL));
  known->pointer = rows;
  for (int i = 0; rows && parameters && parameters[i].type != PARAMETER_END; i++)
    succeeds(store, bind(rows, i + 1, &parameters[i]));
  return rows;
}

bool rows_next(Store *store, Rows *rows) {
  const int code = store->fault ? SQLITE_DONE : sqlite3_step(rows);
  if (succeeds(store, code) && code == SQLITE_ROW)
    return true;
  rows_abandon(rows);
  return false;
}

void rows_abandon(Rows *rows) {
  sqlite3_reset(rows);
}

int64_t rows_integer(Rows *rows, int column) {
  return sqlite3_column_int64(rows, column);
}

Text rows_bytes(Rows *rows, int column) {
  const char *data = sqlite3_column_blob(rows, column);
  return (Text){data ? data : "", (size_t)sqlite3_column_bytes(rows, column)};
}

int64_t store_run(Store *store, const char *sql, const Parameter *parameters) {
  Rows *rows = store_query(store, sql, parameters);
  const int64_t first = rows_next(store, rows) ? rows_integer(rows, 0) : 0;
  rows_abandon(rows);
  return first;
}

int64_t store_last_row(const Store *store) {
  return sqlite3_last_insert_rowid(store->database);
}
