// CaDiCaL's own C interface aborts when memory runs out. This one says so.
#include "propose/refute/finite/cadical_adapter.h"

#include <cadical.hpp>
#include <new>

struct SatSolver : CaDiCaL::Terminator {
  CaDiCaL::Solver solver;
  bool (*may_go_on)(void *context) = nullptr;
  void *context = nullptr;
  bool out_of_memory = false;

  bool terminate() override {
    return !may_go_on(context);
  }
};

SatSolver *sat_new(bool (*may_go_on)(void *context), void *context) {
  auto *solver = new SatSolver;
  solver->may_go_on = may_go_on;
  solver->context = context;
  solver->solver.set("quiet", 1);
  solver->solver.configure("sat");
  solver->solver.connect_terminator(solver);
  return solver;
}

void sat_free(SatSolver *solver) {
  // After an exception the solver is in no state to be taken apart.
  if (!solver->out_of_memory)
    delete solver;
}

void sat_add_clause(SatSolver *solver, const int *literals, size_t count) try {
  for (size_t i = 0; i <= count && !solver->out_of_memory; i++)
    solver->solver.add(i < count ? literals[i] : 0);
} catch (const std::bad_alloc &) {
  solver->out_of_memory = true;
}

SatResult sat_solve(SatSolver *solver, const int *assumptions, size_t count, int conflicts) try {
  if (solver->out_of_memory)
    return SAT_OUT_OF_MEMORY;
  for (size_t i = 0; i < count; i++)
    solver->solver.assume(assumptions[i]);
  solver->solver.limit("conflicts", conflicts);
  const int result = solver->solver.solve();
  return result == 10 ? SAT_SATISFIABLE : result == 20 ? SAT_UNSATISFIABLE : SAT_UNKNOWN;
} catch (const std::bad_alloc &) {
  solver->out_of_memory = true;
  return SAT_OUT_OF_MEMORY;
}

bool sat_is_true(SatSolver *solver, int literal) {
  return solver->solver.val(literal) > 0;
}

bool sat_is_to_blame(SatSolver *solver, int assumption) {
  return solver->solver.failed(assumption);
}
