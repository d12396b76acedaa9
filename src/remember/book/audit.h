// The audit trusts nothing that is stored: it runs the kernel on every certificate, and checks
// every signature, checksum and index row.
#pragma once

#include "remember/book/book.h"

typedef struct {
  int64_t row;       // 0 for the book as a whole
  const char *entry; // the witness's first digits, or NULL
  const char *fault;
} Finding;

typedef struct {
  size_t entries;
  size_t certificates; // rechecked by the kernel
  size_t vouched;      // on the word of a trusted signer
  size_t untrusted; // whole, but signed by someone who is not trusted now, so they answer nothing
  VEC(Finding) findings;
} Audit;

// The findings live in the arena of the diagnostics.
bool book_audit(Book *book, int jobs, const atomic_bool *cancelled, Audit *audit,
                Diagnostics *diagnostics);
