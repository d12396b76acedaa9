// Searching the tables of one size for countermodels.
#pragma once

#include "propose/route/route.h"

typedef enum {
  TABLES_UNFINISHED,
  TABLES_COMPLETE,  // each goal has a proposal, or no countermodel of this size
  TABLES_TOO_LARGE, // the size is past the limits of the search
} TablesEnd;

TablesEnd attempt_tables(Attempt *attempt, uint32_t size);
