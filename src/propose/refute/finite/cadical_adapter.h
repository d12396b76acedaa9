// CaDiCaL from C. Literals are numbered as in DIMACS.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SatSolver SatSolver;

typedef enum {
  SAT_UNKNOWN,
  SAT_SATISFIABLE,
  SAT_UNSATISFIABLE,
  SAT_OUT_OF_MEMORY, // and the solver does nothing from then on
} SatResult;

// The solver calls `may_go_on` now and then while it searches.
SatSolver *sat_new(bool (*may_go_on)(void *context), void *context);
void sat_free(SatSolver *solver);
void sat_add_clause(SatSolver *solver, const int *literals, size_t count);
SatResult sat_solve(SatSolver *solver, const int *assumptions, size_t count, int conflicts);
// After a satisfiable search, and after an unsatisfiable one.
bool sat_is_true(SatSolver *solver, int literal);
bool sat_is_to_blame(SatSolver *solver, int assumption);

#ifdef __cplusplus
}
#endif
