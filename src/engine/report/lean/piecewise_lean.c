// A piecewise-linear countermodel: a walk by the theorem of Walk.lean, and a floor by `omega`.
#include "engine/report/lean/phrase.h"
#include "language/certificate/piecewise_kind.h"

#include <inttypes.h>

static void write_walk(Lean *lean, const Walk *walk) {
  const uint32_t classes = walk->patch + walk->period, longest = walk_longest_step(walk);
  lean_require(lean, "Walk.lean");
  lean_print(lean, "abbrev Carrier := Nat\ndef steps : Walk.Steps := ⟨%u, %u, %u, [", walk->patch,
             walk->period, longest);
  for (uint32_t x = 0; x < classes; x++) {
    for (uint32_t y = 0; y < classes; y++)
      lean_print(lean, "%s%d", y ? ", " : x ? ", [" : "[", walk->steps[x][y] + (int)longest);
    lean_print(lean, "]");
  }
  lean_print(lean, "]⟩\n");
  lean_begin_operation(lean, 0);
  lean_print(lean, " Walk.op steps %s\n", walk->mirrored ? "y x" : "x y");
}

static void encode(Lean *lean, const Term *term, bool mirrored) {
  if (term->is_variable) {
    lean_print(lean, " (.var %u)", term->index);
    return;
  }
  lean_print(lean, " (.node");
  encode(lean, term->arguments[mirrored], mirrored);
  encode(lean, term->arguments[!mirrored], mirrored);
  lean_print(lean, ")");
}

static void write_walk_holds(Lean *lean, const Walk *walk, const Law *law) {
  const int64_t horizon = walk_horizon(walk, law);
  lean_print(lean, "\n  have trial : ");
  for (uint32_t i = 0; i < law->variable_count; i++) {
    lean_print(lean, "∀ ");
    lean_variable(lean, i);
    lean_print(lean, " < %" PRId64 ", ", horizon + walk->period);
  }
  lean_equation(lean, law->conclusion);
  lean_print(lean, " := by decide +kernel\n ");
  lean_introduce(lean, law);
  lean_print(lean, " Walk.holds steps %" PRId64, horizon);
  encode(lean, law->conclusion.left, walk->mirrored);
  encode(lean, law->conclusion.right, walk->mirrored);
  lean_print(lean, " (List.getD [");
  for (uint32_t i = 0; i < law->variable_count; i++) {
    lean_print(lean, i ? ", " : "");
    lean_variable(lean, i);
  }
  lean_print(lean, "] · 0) (by decide) (trial");
  for (uint32_t i = 0; i < law->variable_count; i++) {
    lean_print(lean, " _ (Walk.near_lt steps %" PRId64 " ", horizon);
    lean_variable(lean, i);
    lean_print(lean, " (by decide))");
  }
  lean_print(lean, ")\n");
}

static void write_floor(Lean *lean, const Floor *floor) {
  lean_print(lean,
             "abbrev Carrier := Int\ndef formula (x y : Int) : Int := %d * x + %d * (y / %d)\n",
             floor->left, floor->right, floor->divisor);
  lean_begin_operation(lean, 0);
  lean_print(lean, " formula %s\n", floor->mirrored ? "y x" : "x y");
}

static void write_floor_holds(Lean *lean, const Law *law) {
  lean_print(lean, "\n  have trial : ");
  lean_law(lean, law, "Int");
  lean_print(lean, " := by intros; unfold op formula; omega\n  trial\n");
}

static bool write_piecewise(Lean *lean, const Certificate *certificate) {
  const PiecewiseBody *body = certificate->body;
  const Claim *claim = &certificate->claim;
  if (body->is_walk)
    write_walk(lean, &body->walk);
  else
    write_floor(lean, &body->floor);
  lean_print(lean, "def point : Carrier := 0\n");
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    lean_begin_holds(lean, claim, i);
    if (body->is_walk)
      write_walk_holds(lean, &body->walk, &claim->hypotheses[i]);
    else
      write_floor_holds(lean, &claim->hypotheses[i]);
  }
  lean_conclude_at(lean, claim, body->assignments[0]);
  return true;
}

const LeanWriter piecewise_lean = {&piecewise_kind, write_piecewise};
