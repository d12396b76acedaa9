// lawbook aisp gate: the agent clause. A message passes, or is answered with a request for AISP.
#include "engine/api/operation.h"
#include "engine/authoring/edit.h"
#include "engine/world/aisp/batch.h"
#include "engine/world/aisp/inspect.h"
#include "engine/world/aisp/options.h"

enum {
  LEAST_COMPLETENESS = 90
};

static Text request_for_aisp(Arena *arena, const Diagnostics *faults) {
  Buffer out = {.arena = arena};
  size_t count = 0;
  buffer_printf(
      &out,
      "𝔸5.1.request@%s\nγ≔agent.gate\n⟦Ω:Request⟧{reject(message)∧request(AISP)}\n⟦Σ:Faults⟧{\n",
      aisp_today(arena));
  VEC_EACH (fault, faults->list) {
    if (fault->severity != SEVERITY_ERROR)
      continue;
    buffer_printf(&out, "fault_%zu≜⟨code≜\"%s\",line≜%zu,says≜", ++count, fault->code, fault->line);
    json_write_string(&out, text_of(fault->message));
    buffer_add_string(&out, "⟩\n");
  }
  buffer_printf(&out,
                "}\n⟦Γ:Needs⟧{pedantic(message);¬wrapped_english(message);φ(message)≥%d}\n⟦Λ:Next⟧{"
                "next≜resend(message)}\n",
                LEAST_COMPLETENESS);
  return aisp_format(arena, aisp_stamp(arena, buffer_text(&out)));
}

static void gate_file(Subject *subject) {
  Text text;
  if (aisp_read_text(subject, &text))
    return;
  // The whole message is one document: prose around it would not be gated.
  const Parsed parsed = parse_text(subject->arena, text);
  Answer *answer = subject_answer(subject, text_of(subject->path));
  answer->diagnostics = parsed.diagnostics;
  const AispValidation validation =
      aisp_validate(parsed.document, subject->prepared, &answer->diagnostics);
  if (validation.well_formed && validation.measure.completeness < LEAST_COMPLETENESS)
    diagnose_error(&answer->diagnostics, "completeness", NO_SPAN,
                   "φ is %d, and must be at least %d", validation.measure.completeness,
                   LEAST_COMPLETENESS);
  aisp_locate(parsed.document, subject->path, &answer->diagnostics);
  aisp_describe(answer, parsed.document, &validation);
  answer->verdict = diagnostics_error(&answer->diagnostics) ? VERDICT_REJECTED : VERDICT_ACCEPTED;
  const Text reply = answer->verdict == VERDICT_REJECTED
                         ? request_for_aisp(subject->arena, &answer->diagnostics)
                         : (Text){};
  answer_set(answer, "request", reply.data ? json_text(reply) : (Json){});
  buffer_add(&answer->text,
             reply.data ? reply : text_format(subject->arena, "%s: accepted\n", subject->path));
}

static void run(Call *call) {
  AispRules rules = {.pedantic = true, .true_evidence = true, .least_tier = AISP_SILVER};
  vec_push(&call->arena, &rules.denied, "wrapped-english");
  aisp_answer_files(call, gate_file, &rules);
}

const Operation aisp_gate_operation = {
    .about = {"aisp gate", "PATH...",
              "accept a message only if it is strict AISP, or else ask for that", .served = true,
              .is_linear = true},
    .most_arguments = ANY_NUMBER,
    .run = run,
};
