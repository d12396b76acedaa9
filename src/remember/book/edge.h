// An index of the implications between single laws, for finding chains. An edge is a hint: the
// evidence is what book_recall gives for its key.
#pragma once

#include "remember/book/book.h"

// A law and its dual, each by the low half of its law_key.
typedef struct {
  uint64_t plain;
  uint64_t mirrored;
} LawName;
LawName law_name(Arena *scratch, const Signature *signature, const Law *law);

// Each goal of an accepted certificate with one hypothesis, unless it was derived, is an edge.
typedef struct {
  LawName hypothesis;
  LawName goal;
  ClaimKey key; // its low half, which is all that book_recall uses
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
