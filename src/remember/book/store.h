// One connection to a book's SQLite file. Private to this folder; one thread uses it at a time.
//
// The first failure is kept, and what follows it does nothing, so a caller runs its statements in a
// row and looks at store_fault once.
#pragma once

#include "support/base/map.h"

typedef struct Store Store;
typedef struct sqlite3_stmt Rows;

typedef enum {
  STORE_READS,
  STORE_WRITES, // and makes the book if there is none
} StoreAccess;

// NULL only for a reader of a book that has not been made yet.
Store *store_open(const char *folder, StoreAccess access);
void store_close(Store *store);
const char *store_fault(const Store *store); // or NULL

typedef struct {
  enum {
    PARAMETER_END,
    PARAMETER_INTEGER,
    PARAMETER_BYTES,
    PARAMETER_STRING, // SQL's NULL, for NULL data
  } type;
  int64_t integer;
  Text text;
} Parameter;

#define AS_INTEGER(value) ((Parameter){PARAMETER_INTEGER, .integer = (int64_t)(value)})
#define AS_BYTES(value) ((Parameter){PARAMETER_BYTES, .text = (value)})
#define AS_STRING(value) ((Parameter){PARAMETER_STRING, .text = (value)})
#define WITH(...) ((const Parameter[]){__VA_ARGS__, {}})

// `sql` is a literal, which is compiled once. `parameters` may be NULL; their bytes are borrowed
// until the rows end. Call rows_next until it is false, or else rows_abandon.
Rows *store_query(Store *store, const char *sql, const Parameter *parameters);
bool rows_next(Store *store, Rows *rows);
void rows_abandon(Rows *rows);
int64_t rows_integer(Rows *rows, int column);
Text rows_bytes(Rows *rows, int column); // until the next row; the data is never NULL

// Runs a statement, and gives the first column of its first row, or 0.
int64_t store_run(Store *store, const char *sql, const Parameter *parameters);
int64_t store_last_row(const Store *store); // that was inserted
