// Shelves, as rows of one table.
#include "remember/book/shelf.h"

#include "remember/book/inside.h"

typedef struct {
  Text shelf;
  Text key;
  Text value; // NULL data deletes
  ShelfChange *change;
  void *context;
  size_t context_size; // if it is to be copied
} Shelving;

// Every key with the prefix sorts before the result.
static Text past_prefix(Arena *arena, Text prefix) {
  Buffer bound = {.arena = arena};
  buffer_add(&bound, prefix);
  buffer_add_repeated(&bound, '\xff', LONGEST_SHELF_KEY + 1);
  return buffer_text(&bound);
}

static Text read_value(Store *store, Arena *arena, Text shelf, Text key) {
  Text value = {};
  Rows *rows = store_query(store, "SELECT value FROM shelves WHERE shelf = ? AND key = ?",
                           WITH(AS_STRING(shelf), AS_BYTES(key)));
  while (rows_next(store, rows))
    value = text_copy(arena, rows_bytes(rows, 0));
  return value;
}

static void apply_put(Store *store, Arena *arena, void *data) {
  Shelving *it = data;
  if (it->change)
    it->value = it->change(it->context, arena, read_value(store, arena, it->shelf, it->key));
  if (it->value.data)
    store_run(store, "INSERT OR REPLACE INTO shelves VALUES (?,?,?)",
              WITH(AS_STRING(it->shelf), AS_BYTES(it->key), AS_BYTES(it->value)));
  else
    store_run(store, "DELETE FROM shelves WHERE shelf = ? AND key = ?",
              WITH(AS_STRING(it->shelf), AS_BYTES(it->key)));
}

static void apply_put_if_absent(Store *store, Arena *arena, void *data) {
  const Shelving *it = data;
  if (!read_value(store, arena, it->shelf, it->key).data)
    apply_put(store, arena, data);
}

static void apply_clear(Store *store, Arena *arena, void *data) {
  const Shelving *it = data;
  store_run(store, "DELETE FROM shelves WHERE shelf = ? AND key BETWEEN ? AND ?",
            WITH(AS_STRING(it->shelf), AS_BYTES(it->key), AS_BYTES(past_prefix(arena, it->key))));
}

static Ticket shelve(Book *book, void (*apply)(Store *, Arena *, void *), Shelving shelving) {
  if (!book->folder)
    return 0;
  Write write = {.apply = apply};
  shelving.shelf = text_copy(&write.arena, shelving.shelf);
  shelving.key = text_copy(&write.arena, shelving.key);
  if (shelving.value.data)
    shelving.value = text_copy(&write.arena, shelving.value);
  if (shelving.context_size)
    shelving.context = arena_copy(&write.arena, shelving.context, shelving.context_size);
  write.data = arena_copy(&write.arena, &shelving, sizeof shelving);
  return scribe_queue(book->scribe, write);
}

Ticket shelf_put(Book *book, const char *shelf, Text key, Text value) {
  return shelve(book, apply_put,
                (Shelving){text_of(shelf), key, .value = value.data ? value : TEXT("")});
}

Ticket shelf_put_if_absent(Book *book, const char *shelf, Text key, Text value) {
  return shelve(book, apply_put_if_absent,
                (Shelving){text_of(shelf), key, .value = value.data ? value : TEXT("")});
}

Ticket shelf_delete(Book *book, const char *shelf, Text key) {
  return shelve(book, apply_put, (Shelving){text_of(shelf), .key = key});
}

Ticket shelf_clear(Book *book, const char *shelf, Text prefix) {
  return shelve(book, apply_clear, (Shelving){text_of(shelf), .key = prefix});
}

bool shelf_update(Book *book, const char *shelf, Text key, ShelfChange *change, void *context,
                  Diagnostics *diagnostics) {
  const Shelving shelving = {text_of(shelf), key, .change = change, .context = context};
  return book_wait(book, shelve(book, apply_put, shelving), diagnostics);
}

Ticket shelf_change(Book *book, const char *shelf, Text key, ShelfChange *change, Text context) {
  return shelve(book, apply_put,
                (Shelving){text_of(shelf), key, .change = change, .context = (void *)context.data,
                           .context_size = context.size});
}

bool shelf_get(Book *book, Arena *arena, const char *shelf, Text key, Text *value,
               Diagnostics *diagnostics) {
  Store *reader = reader_take(book);
  *value = reader ? read_value(reader, arena, text_of(shelf), key) : (Text){};
  return !reader || reader_return(book, reader, diagnostics);
}

bool shelf_scan(Book *book, const char *shelf, Text prefix, ShelfVisitor *visit, void *context,
                Diagnostics *diagnostics) {
  Store *reader = reader_take(book);
  if (!reader)
    return true;
  Arena scratch = {};
  Rows *rows = store_query(
      reader, "SELECT key, value FROM shelves WHERE shelf = ? AND key BETWEEN ? AND ? ORDER BY key",
      WITH(AS_STRING(text_of(shelf)), AS_BYTES(prefix), AS_BYTES(past_prefix(&scratch, prefix))));
  while (rows_next(reader, rows) && visit(context, rows_bytes(rows, 0), rows_bytes(rows, 1)))
    continue;
  rows_abandon(rows);
  arena_free(&scratch);
  return reader_return(book, reader, diagnostics);
}

bool shelf_scan_since(Book *book, const char *shelf, int64_t serial, SerialVisitor *visit,
                      void *context, Diagnostics *diagnostics) {
  Store *reader = reader_take(book);
  if (!reader)
    return true;
  Rows *rows = store_query(
      reader,
      "SELECT rowid, key, value FROM shelves WHERE rowid >= ? AND +shelf = ? ORDER BY rowid",
      WITH(AS_INTEGER(serial), AS_STRING(text_of(shelf))));
  while (rows_next(reader, rows) &&
         visit(context, rows_integer(rows, 0), rows_bytes(rows, 1), rows_bytes(rows, 2)))
    continue;
  rows_abandon(rows);
  return reader_return(book, reader, diagnostics);
}

bool shelf_names(Book *book, Arena *arena, ShelfNames *names, Diagnostics *diagnostics) {
  Store *reader = reader_take(book);
  if (!reader)
    return true;
  Rows *rows = store_query(reader, "SELECT DISTINCT shelf FROM shelves", NULL);
  while (rows_next(reader, rows))
    vec_push(arena, names, text_copy(arena, rows_bytes(rows, 0)).data);
  return reader_return(book, reader, diagnostics);
}
