// lawbook aisp bind: the state of each hand-off in a pipeline of contracts.
#include "engine/api/operation.h"
#include "engine/world/aisp/reasoner.h"
#include "engine/world/attest.h"
#include "verify/boundary/aisp_door.h"
#include "verify/witness/printable.h"

static const char *const state_names[] = {"crash", "null", "adapt", "zero-cost"};

static const Option options[] = {
    {"post", LAWBOOK_OPTION_TEXT, "NAME", "the definition that an upstream guarantees",
     .fallback = "Post"},
    {"pre", LAWBOOK_OPTION_TEXT, "NAME", "the definition that a downstream requires",
     .fallback = "Pre"},
    {"proposer", LAWBOOK_OPTION_TEXT, "COMMAND", "a program that may offer an adapter for state 2",
     .local = true},
    {},
};

static void describe_missing(Answer *answer, const HopBinding *binding, const char *const *names) {
  Arena *arena = answer->diagnostics.arena;
  Json missing = json_object();
  for (size_t side = 0; side < COUNT_OF(binding->missing); side++) {
    Json clauses = json_array();
    Buffer skeleton = {.arena = arena};
    VEC_EACH (name, binding->missing[side]) {
      json_push(arena, &clauses, json_text(*name));
      buffer_printf(&skeleton, "      %.*s≜%s\n", TEXT_ARGS(*name),
                    text_is(*name, "Type")   ? "In→Out"
                    : text_is(*name, "Sock") ? "{channel}"
                                             : "⊤");
    }
    json_set(arena, &missing, side ? "downstream" : "upstream", clauses);
    if (skeleton.size)
      buffer_printf(&answer->text, "  %s needs:\n    ⟦Σ:Contract⟧{\n%s    }\n", names[side],
                    buffer_text(&skeleton).data);
  }
  answer_set(answer, "missing", missing);
}

static void describe(Answer *answer, const HopBinding *binding, const char *const *names) {
  Arena *arena = answer->diagnostics.arena;
  Json droppable = json_array();
  buffer_printf(&answer->text, "%s: %d (%s): %s\n", answer->id.text.data, binding->state,
                state_names[binding->state], binding->reason);
  if (binding->by)
    buffer_printf(&answer->text, "  proved by %s\n", binding->by);
  if (binding->counterexample.count)
    buffer_printf(&answer->text, "  %s: %s\n",
                  binding->is_unknown ? "it may fail at" : "counterexample",
                  facts_text(arena, binding->counterexample).data);
  VEC_EACH (check, binding->droppable) {
    json_push(arena, &droppable, json_text(*check));
    buffer_printf(&answer->text, "  may drop: %s\n", printable(arena, *check));
  }
  answer_set(answer, "state", json_integer(arena, binding->state));
  answer_set(answer, "stateName", json_string(state_names[binding->state]));
  answer_set(answer, "explanation", json_string(binding->reason));
  answer_set(answer, "by", json_string(binding->by));
  answer_set(answer, "counterexample",
             binding->counterexample.count && !binding->is_unknown
                 ? facts_json(arena, binding->counterexample)
                 : (Json){});
  answer_set(answer, "droppable", droppable);
  describe_missing(answer, binding, names);
}

static Json source_json(const AispDocument *document) {
  return json_text(aisp_span_text(document, document->span));
}

// An adapter is only a proposal: it is bound on both sides like any other contract.
static void ask_for_adapter(Call *call, const Hop *hop, const HopBinding *binding, Answer *answer) {
  Arena *arena = &call->arena;
  Diagnostics faults = {.arena = arena};
  Json question = json_object();
  json_set(arena, &question, "task", json_string("adapter"));
  json_set(arena, &question, "upstream", source_json(hop->upstream));
  json_set(arena, &question, "downstream", source_json(hop->downstream));
  json_set(arena, &question, "reason", json_string(binding->reason));
  json_set(arena, &question, "counterexample", facts_json(arena, binding->counterexample));
  const AispDocument *adapter = call_propose_document(call, &question, &faults);
  if (!adapter) {
    diagnose_warning(&answer->diagnostics, "adapter", NO_SPAN, "no adapter was offered: %s",
                     diagnostics_error(&faults)->message);
    return;
  }
  const Hop hops[] = {{hop->upstream, adapter, hop->post, TEXT("Pre")},
                      {adapter, hop->downstream, TEXT("Post"), hop->pre}};
  Reasoner reasoner = call_reasoner(call, arena);
  const BindingState into = aisp_bind(&reasoner, &hops[0]).state,
                     onward = aisp_bind(&reasoner, &hops[1]).state;
  const bool fits = into == BINDING_ZERO_COST && onward == BINDING_ZERO_COST;
  answer_set(answer, "adapter", fits ? source_json(adapter) : (Json){});
  buffer_printf(&answer->text, "  the offered adapter binds with %d and %d%s\n%.*s", into, onward,
                fits ? ":" : ", and is dropped",
                TEXT_ARGS(fits ? source_json(adapter).text : (Text){}));
}

static void bind_hop(Call *call, const Hop *hop, const char *const *names) {
  Arena *arena = &call->arena;
  Answer answer = answer_new(arena, text_format(arena, "%s → %s", names[0], names[1]));
  Reasoner reasoner = call_reasoner(call, arena);
  HopBinding binding;
  const Ruling ruling = binding_door(&reasoner, attest_terms(call), hop, &binding);
  attest_ruling(call, ruling, &answer);
  if (!binding.by) // the text says why
    answer.diagnostics.list.count = call->json ? answer.diagnostics.list.count : 0;
  if (ruling.evidence && binding.state == BINDING_CRASH)
    answer.verdict = VERDICT_REJECTED;
  describe(&answer, &binding, names);
  if (binding.state == BINDING_ADAPT && call_has(call, "proposer"))
    ask_for_adapter(call, hop, &binding, &answer);
  answer_deliver(call, &answer);
}

static void run(Call *call) {
  const AispDocument **contracts = call_read_documents(call);
  if (!contracts || !attest_begin(call))
    return;
  for (size_t i = 0; i + 1 < call->arguments.count; i++)
    bind_hop(call,
             &(Hop){contracts[i], contracts[i + 1], text_of(call_text(call, "post")),
                    text_of(call_text(call, "pre"))},
             &call->arguments.items[i]);
  attest_end(call);
}

const Operation aisp_bind_operation = {
    .about =
        {"aisp bind", "CONTRACT CONTRACT...", "give each hand-off of a pipeline its state, 0 to 3",
         "A contract is an AISP document that defines Pre, Post, Type, Sock and Logic. State 0: "
         "the Logics contradict each other. 1: no socket in common. 2: an adapter is needed, or "
         "nothing could be proved. 3: Post is proved to give Pre, whose checks may be dropped.",
         .served = true},
    .least_arguments = 2,
    .most_arguments = ANY_NUMBER,
    .options = {options, attest_options, trust_options},
    .run = run,
};
