// Reading the index of implications.
#include "remember/book/edge.h"

#include "remember/book/inside.h"

#define EDGES_WHERE(end)                                                                           \
  "SELECT hypothesis, mirrored_hypothesis, goal, mirrored_goal, key"                               \
  " FROM edges CROSS JOIN entries ON row = entry"                                                  \
  " WHERE " end " = ? AND conclusion = ? AND status = ?"

LawName law_name(Arena *scratch, const Signature *signature, const Law *law) {
  const Law mirrored = law_mirror(scratch, law);
  return (LawName){law_key(signature, law).low, law_key(signature, &mirrored).low};
}

static LawName name_at(Rows *rows, int column) {
  return (LawName){(uint64_t)rows_integer(rows, column), (uint64_t)rows_integer(rows, column + 1)};
}

bool book_edges(Book *book, uint64_t law, EdgeDirection direction, Conclusion conclusion,
                EdgeVisitor *visit, void *context, Diagnostics *diagnostics) {
  Store *reader = reader_take(book);
  if (!reader)
    return true;
  Rows *rows =
      store_query(reader, direction == EDGES_FROM ? EDGES_WHERE("hypothesis") : EDGES_WHERE("goal"),
                  WITH(AS_INTEGER(law), AS_INTEGER(conclusion), AS_INTEGER(ENTRY_ACCEPTED)));
  while (rows_next(reader, rows) &&
         visit(context, &(BookEdge){name_at(rows, 0),
                                    name_at(rows, 2),
                                    {.low = (uint64_t)rows_integer(rows, 4)}}))
    continue;
  rows_abandon(rows);
  return reader_return(book, reader, diagnostics);
}
