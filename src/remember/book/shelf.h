// Shelves hold the book's advisory data and caches: bytes under a key, on a shelf with a name such
// as "map.attempts". Nothing on a shelf is evidence. Export and import carry them along.
//
// Writes are queued and committed as entries are, and reads see only what is committed. Keys are
// ordered bytewise.
#pragma once

#include "remember/book/book.h"
#include "support/base/map.h"

enum {
  LONGEST_SHELF_KEY = 255
};

// Each copies what it is given.
Ticket shelf_put(Book *book, const char *shelf, Text key, Text value);
Ticket shelf_put_if_absent(Book *book, const char *shelf, Text key, Text value);
Ticket shelf_delete(Book *book, const char *shelf, Text key);
// Deletes every key that starts with `prefix`.
Ticket shelf_clear(Book *book, const char *shelf, Text prefix);

// The value, followed by a NUL; NULL data if there is none. False on an error.
bool shelf_get(Book *book, Arena *arena, const char *shelf, Text key, Text *value,
               Diagnostics *diagnostics);

// Returns false to stop. The bytes last until it returns, and may be unaligned.
typedef bool ShelfVisitor(void *context, Text key, Text value);

// Visits each key that starts with `prefix`, in order, in one snapshot.
bool shelf_scan(Book *book, const char *shelf, Text prefix, ShelfVisitor *visit, void *context,
                Diagnostics *diagnostics);
// Visits the values from this serial number on, in the order in which they were put. A new value's
// number is above those of all values that are still there.
typedef bool SerialVisitor(void *context, int64_t serial, Text key, Text value);
bool shelf_scan_since(Book *book, const char *shelf, int64_t serial, SerialVisitor *visit,
                      void *context, Diagnostics *diagnostics);

// Appends the names of the shelves that hold anything.
typedef VEC(const char *) ShelfNames;
bool shelf_names(Book *book, Arena *arena, ShelfNames *names, Diagnostics *diagnostics);

// Gives the new value for the old. NULL data is no value, either way. It runs on the writer's
// thread, and must not use the book.
typedef Text ShelfChange(void *context, Arena *arena, Text old);

// Reads, changes and writes one value with no other thread or process in between, and waits for
// the commit.
bool shelf_update(Book *book, const char *shelf, Text key, ShelfChange *change, void *context,
                  Diagnostics *diagnostics);

// The same without waiting. `change` is given a copy of the bytes of `context`.
Ticket shelf_change(Book *book, const char *shelf, Text key, ShelfChange *change, Text context);

// Copies a stored record of fixed size. False, and nothing is copied, if it has another size.
static inline bool shelf_value_read(Text stored, void *record, size_t size) {
  if (stored.size == size)
    memcpy(record, stored.data, size);
  return stored.size == size;
}
