// What the book knows among the laws that a call names, for the commands that only read it.
#pragma once

#include "engine/map/chart.h"
#include "engine/world/call.h"

// Among the laws of --laws or --order, else those of order 4. Its projection is complete, and it
// lasts as long as the call. NULL after failing the call.
Chart *call_chart(Call *call);

typedef struct {
  uint32_t hypothesis, goal;
} LawPair;

typedef VEC(LawPair) LawPairs;

// Up to `most` open pairs between leaders, drawn evenly by the call's seed.
LawPairs chart_open_pairs(const Chart *chart, Call *call, size_t most);
