// Answering from the book: an entry itself, or what follows from entries.
#pragma once

#include "remember/book/derive.h"

typedef struct Recall Recall;

// For the claims of one call. Many threads may use it.
Recall *recall_open(Book *book);
void recall_close(Recall *recall);

typedef enum {
  RECALL_QUICKLY,    // before any search: all that an index leads to, and the smallest models
  RECALL_THOROUGHLY, // once a short search has failed: every model, and every contrapositive
} RecallDepth;

// A checked certificate that follows from the book, with its sources in the deriver, or NULL.
const Evidence *recall_derived(Recall *recall, Deriver *deriver, const Claim *claim, bool finite,
                               RecallDepth depth);
// The book's smallest models over the signature, until the call ends.
KnownModels recall_models(Recall *recall, const Signature *signature, Diagnostics *diagnostics);
// Makes the model of a certificate that was just added known to later claims, if it has one.
void recall_note(Recall *recall, Arena *scratch, const Certificate *certificate);
