// lawbook models: the finite models of some axioms.
#include "engine/api/operation.h"
#include "engine/world/answer.h"
#include "engine/world/equations/theories.h"
#include "engine/world/equations/trial.h"
#include "language/certificate/table_kind.h"
#include "propose/refute/finite/board.h"
#include "propose/refute/finite/canonical.h"
#include "propose/refute/finite/table_search.h"

static const Option options[] = {
    {"size", LAWBOOK_OPTION_TEXT, "A..B", "the sizes to search, or just one", .fallback = "2..12"},
    {"all", LAWBOOK_OPTION_FLAG, .help = "list every model, up to isomorphism"},
    {"count", LAWBOOK_OPTION_FLAG, .help = "only count those"},
    {"format", LAWBOOK_OPTION_CHOICE, "text|json|gap", "how to print a model", .fallback = "text"},
    {"constants", LAWBOOK_OPTION_TEXT, "NAMES", .help = "names that are constants, not variables"},
    {"timeout", LAWBOOK_OPTION_NUMBER, "SECONDS", "for the whole search", "60", .most = 1e9},
    {},
};

typedef struct {
  Call *call;
  TheoryProblem axioms;
  Signature shown; // without Skolem functions
  Budget budget;
  bool lists_all;
  size_t total;
} Census;

static void write_gap(Census *census, Answer *answer, const Tables *tables) {
  Arena *arena = answer->diagnostics.arena;
  Json operations = json_array();
  for (uint32_t symbol = 0; symbol < census->shown.count; symbol++)
    json_push(arena, &operations, table_to_json(arena, &census->shown, tables, symbol, 1));
  buffer_add_string(&answer->text, "Add(models, ");
  json_write(&answer->text, operations.count == 1 ? operations.items : &operations);
  buffer_add_string(&answer->text, ");\n");
}

// A model is a countermodel to falsity, so the kernel can check it as one.
static bool offer(Census *census, Arena *arena, const Tables *tables, size_t number) {
  Call *call = census->call;
  Answer answer = answer_new(arena, text_format(arena, "%u.%zu", tables->size, number));
  const Assignment nothing = NEW(arena, int64_t);
  const Evidence *evidence = certify(
      arena,
      certificate_new(arena, &table_kind, census->axioms.claim, &(TableBody){*tables, &nothing}),
      &answer.diagnostics);
  if (!evidence)
    return call_fail_with(call, &answer.diagnostics);
  if (call_has(call, "count"))
    return true;
  answer.verdict = VERDICT_ACCEPTED;
  answer.basis = BASIS_VERIFIED;
  answer.terminal_form = terminal_form_name(evidence_form(evidence));
  answer.certificate = cid_text(arena, &evidence_record(evidence)->cid).data;
  if (call->json) {
    tables_detail(arena, &census->shown, tables, &answer.details);
  } else if (call_text_is(call, "format", "gap")) {
    write_gap(census, &answer, tables);
  } else {
    buffer_printf(&answer.text, "Model %zu of size %u:\n", number, tables->size);
    tables_write(&answer.text, &census->shown, tables);
  }
  answer_deliver(call, &answer);
  return true;
}

// False unless the size was searched to its end.
static bool search_size(Census *census, Arena *arena, uint32_t size) {
  const Claim *claim = &census->axioms.claim;
  const Theory theory = theory_of(arena, claim, NULL, 0);
  if (!tables_fit(claim->signature, size) || table_search_cost(&theory, size) == UINT64_MAX) {
    call_note(census->call, "size %u: past the limit on the laws' instances", size);
    return false;
  }
  TableSearch *search = table_search_new(arena, &census->budget, &theory, size, 0);
  Arena scratch = {};
  Map forms = {};
  TableStep step;
  for (bool goes_on = true; goes_on && (step = table_search_next(search, UINT64_MAX)) == STEP_FOUND;
       arena_reset(&scratch)) {
    const Tables *tables = table_search_tables(search);
    const Text form = census->lists_all
                          ? canonical_form(&scratch, claim->signature, census->shown.count, tables,
                                           &census->budget)
                          : TEXT("any");
    bool is_new = budget_hold(&census->budget, arena->bytes) && budget_look(&census->budget);
    if (is_new)
      map_insert(arena, &forms, form, &is_new);
    goes_on = (!is_new || offer(census, &scratch, tables, forms.count)) && census->lists_all;
  }
  arena_free(&scratch);
  census->total += forms.count;
  const bool is_whole = census->budget.state == BUDGET_LEFT;
  if (call_has(census->call, "count"))
    call_printf(census->call,
                census->call->json ? "{\"size\":%u,\"count\":%zu,\"complete\":%s}\n"
                                   : "size %u: %zu%s\n",
                size, forms.count,
                census->call->json ? is_whole ? "true" : "false"
                : is_whole         ? ""
                                   : " so far");
  else if (census->lists_all || !forms.count)
    call_note(census->call, "size %u: %zu model%s%s", size, forms.count, plural(forms.count),
              is_whole ? "" : " so far");
  return is_whole;
}

static bool read_sizes(Call *call, int64_t *least, int64_t *most) {
  const Text sizes = text_of(call_text(call, "size"));
  const size_t dots = text_find(sizes, "..");
  return (text_to_integer(text_slice(sizes, 0, dots), least) &&
          text_to_integer(dots < sizes.size ? text_from(sizes, dots + 2) : sizes, most) &&
          1 <= *least && *least <= *most && *most <= LARGEST_BOARD_SIZE) ||
         call_fail(call, "--size takes N or A..B, from 1 to %d, not '%s'", LARGEST_BOARD_SIZE,
                   sizes.data);
}

static void run(Call *call) {
  Census census = {call, .budget = call_budget(call, call_number(call, "timeout")),
                   .lists_all = call_has(call, "all") || call_has(call, "count")};
  Diagnostics diagnostics = {.arena = &call->arena};
  int64_t least = 0, most = 0;
  if (!read_sizes(call, &least, &most) ||
      !(call_read_axioms(call, call->arguments.items, call->arguments.count, &census.axioms,
                         &diagnostics) ||
        call_fail_with(call, &diagnostics)))
    return;
  census.shown = *census.axioms.claim.signature;
  census.shown.count = census.axioms.own_symbols;
  if (call_text_is(call, "format", "gap") && !call->json)
    call_print(call, TEXT("models := [];\n"));
  bool is_whole = true;
  for (int64_t size = least;
       size <= most && (census.lists_all || !census.total) && budget_look(&census.budget); size++) {
    Arena arena = {};
    is_whole &= search_size(&census, &arena, (uint32_t)size);
    arena_free(&arena);
  }
  if (census.budget.state != BUDGET_LEFT)
    call_note(call, "The search was ended by %s.", budget_limit_name(census.budget.state));
  if (census.lists_all ? !is_whole || census.budget.state != BUDGET_LEFT : !census.total)
    call_raise(call, LAWBOOK_OPEN);
}

const Operation models_operation = {
    .about = {"models", "AXIOM... | FILE", "find a finite model of some axioms, or all of them",
              "A file holds a law on each line, or is TPTP or Mace4 input. The kernel checks every "
              "model that is printed.",
              .served = true, .is_slow = true},
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = {options},
    .run = run,
};
