// Lean accepts what we write, and the theorems state what was asked.
#include "tests/support/lean_harness.h"

#include "engine/report/lean.h"
#include "language/certificate/chain.h"
#include "language/certificate/linear_kind.h"
#include "propose/route/route.h"
#include "tests/support/search_harness.h"
#include "verify/kernel/kernel.h"

static const Certificate *proof_of(const char *text) {
  return found_by("completion", text);
}

static const Certificate *table_against(const char *text) {
  return found_by("table", text);
}

#define GROUP "(x*y)*z = x*(y*z); 1*x = x; x'*x = 1"

TEST(proofs_are_accepted_in_every_signature) {
  const Certificate *const proofs[] = {
      proof_of("x = y*(x*y) => x = (y*x)*y"),
      proof_of("x = y => x*x = x*x"),
      proof_of(GROUP " => x*1 = x"),
      proof_of("theorem(x, fun(y), y) = x; fun(x) = x => theorem(x, x, x) = x"),
      proof_of("x*y = x*z -> y = z; x*(x*y) = x*y => x*y = y"),
      proof_of("x*y = y*x => x*y = z -> y*x = z"),
      proof_of("0 != 1; x = y => x*y = y"),
      proof_of("f(x) = 0; f(x) = 1 => 0 = 1"),
  };
  assert_lean_accepts(proofs, COUNT_OF(proofs));
}

// x ◇ y = (y1, x0) on pairs: the natural central groupoid.
static const Certificate *central_groupoid(void) {
  static const uint16_t matrices[] = {0, 1, 0, 0, 0, 0, 1, 0}, constant[] = {0, 0};
  static const AffineMap map = {matrices, constant};
  static const int64_t values[] = {0, 7};
  static const Assignment assignment = values;
  static const LinearBody body = {{6, 2, &map}, &assignment};
  const Claim claim = parse_claim("x = (y*x)*(x*z) => x*y = x*x");
  return checked(certificate_new(test_arena(), &linear_kind, claim, &body));
}

TEST(models_are_accepted_in_every_signature) {
  const Certificate *const models[] = {
      table_against("x*y = y*x => x*(y*z) = (x*y)*z"),
      table_against(GROUP " => x*y = y*x"),
      table_against("x*y = x*z -> y = z; 0 != 1 => y*x = z*x -> y = z"),
      table_against("m(x, x, y) = y => m(x, y, y) = x"),
      found_by("linear", "x = y*(x*y) => x = x*x"),
      found_by("linear", GROUP " => x*x = 1"),
      central_groupoid(),
  };
  assert_lean_accepts(models, COUNT_OF(models));
}

static const Certificate *chained(const CertificateKind *kind, const char *claim, ChainBody chain) {
  return checked(certificate_new(test_arena(), kind, parse_claim(claim),
                                 arena_copy(test_arena(), &chain, sizeof chain)));
}

TEST(chains_are_accepted_with_duals) {
  const Link links[] = {{proof_of("x*y = y => x = y*(z*x)"), true},
                        {proof_of("(y*x)*z = y => (x*x)*x = x"), false}};
  const Link refutation = {table_against("y = x*y => x*y = y*x"), true};
  const Link onward = {proof_of("x*y = z*w => y*x = x*y"), false};
  const Certificate *const chains[] = {
      chained(&chain_kind, "x = x*y => x = (x*x)*x", (ChainBody){.forward = {links, 2}}),
      chained(&counter_chain_kind, "x = (x*y)*z => x*y = z*w",
              (ChainBody){{links, 1}, refutation, {&onward, 1}}),
      chained(&counter_chain_kind, "x*y = x => x*y = y*x", (ChainBody){.refutation = refutation}),
  };
  assert_lean_accepts(chains, COUNT_OF(chains));
}

static void add(LeanFile *file, const char *id, const char *claim, const Certificate *certificate) {
  const Claim asked = parse_claim(claim);
  assert_null(lean_file_add(file, text_of(id), &asked, certificate));
}

TEST(theorems_state_the_claim_as_it_was_asked) {
  require_lean();
  LeanFile *file = lean_file_new();
  add(file, "a -/ b", "x*x = x; y*(x*y) = x => (x*y)*x = y",
      proof_of("x = y*(x*y); x = x*x => x = (y*x)*y"));
  add(file, "a b", "x*y = y => x*y = x", table_against("x = y*x => x = x*y"));
  const Claim other = parse_claim("x = y => x = x*x");
  assert_contains(lean_file_add(file, TEXT("c"), &other, proof_of("x = y => x*y = x")),
                  "another claim");
  const Text text = text_format(
      test_arena(),
      "%s\nexample (G : Type) [Magma G] (h : ∀ a : G, a ◇ a = a) (k : ∀ a b : G, a ◇ (b ◇ a) = b) :"
      " ∀ a b : G, (a ◇ b) ◇ a = b := problem_a_b G h k\n"
      "example : ∃ (G : Type) (_ : Magma G), (∀ a b : G, a ◇ b = b) ∧ ¬ ∀ a b : G, a ◇ b = a :="
      " problem_a_b'2\n",
      lean_file_text(file).data);
  lean_file_free(file);
  assert_lean_compiles(text, "problem_a_b problem_a_b'2");
}

static void assert_judge_accepts(const Certificate *certificate, const char *goal) {
  Text code;
  assert_null(lean_sair_code(test_arena(), &certificate->claim, certificate, &code));
  assert_true(text_starts_with(code, "import JudgeProblem\n"));
  const Text whole =
      text_format(test_arena(),
                  "class Magma (α : Type _) where op : α → α → α\n"
                  "infix:65 \" ◇ \" => Magma.op\n"
                  "def EquationLHS (G : Type _) [Magma G] := ∀ x y : G, x = y ◇ (x ◇ y)\n%s\n%s",
                  goal, strchr(code.data, '\n'));
  assert_lean_compiles(whole, "submission");
}

TEST(answers_for_the_judge_prove_its_goal) {
  assert_judge_accepts(proof_of("x = y*(x*y) => x = (y*x)*y"),
                       "def EquationRHS (G : Type _) [Magma G] := ∀ x y : G, x = (y ◇ x) ◇ y\n"
                       "def Goal := ∀ (G : Type) [Magma G], EquationLHS G → EquationRHS G");
  assert_judge_accepts(table_against("x = y*(x*y) => x = x*x"),
                       "def EquationRHS (G : Type _) [Magma G] := ∀ x : G, x = x ◇ x\n"
                       "def Goal := ∃ (G : Type) (_ : Magma G), EquationLHS G ∧ ¬ EquationRHS G");
}

TEST(the_judge_is_offered_only_magmas) {
  const Certificate *proof = proof_of(GROUP " => x*1 = x");
  Text code;
  assert_contains(lean_sair_code(test_arena(), &proof->claim, proof, &code), "magmas");
}
