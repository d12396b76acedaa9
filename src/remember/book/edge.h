// An index of the implications between single laws, for finding chains. An edge is a hint: the
// evidence is what book_recall gives for its key.
#pragma once

#include "remember/book/book.h"

// Each goal of an accepted certificate with one hypothesis, unless it was derived, is an edge.
// A law is named by the low half of its law_key.
typedef struct {
  uint64_t hypothesis;
  uint64_t goal;
  uint64_t mirrored_hypothesis;
  uint64_t mirrored_goal;
  Conclusion conclusion;
  ClaimKey key;
} BookEdge;

typedef enum {
  EDGES_FROM, // whose hypothesis is the law
  EDGES_TO,   // whose goal is the law
} EdgeDirection;

// Returns false to stop.
typedef bool EdgeVisitor(void *context, const BookEdge *edge);

// Visits the edges at a law that have this conclusion.
bool book_edges(Book *book, uint64_t law, EdgeDirection direction, Conclusion conclusion,
                EdgeVisitor *visit, void *context, Diagnostics *diagnostics);
