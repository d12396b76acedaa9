// lawbook agents biography: an agent's life, in plain words.
#include "engine/api/operation.h"
#include "engine/world/equations/roster.h"
#include "verify/witness/printable.h"

static void tell_basins(Buffer *out, const Agent *agent) {
  const PrivateRecord *record = &agent->record;
  Basin favourite = 0;
  for (Basin basin = 0; basin < BASIN_COUNT; basin++) {
    favourite = record->taste[basin] > record->taste[favourite] ? basin : favourite;
    if (!agent_is_wounded(agent, basin))
      continue;
    buffer_add_string(out, "A wound keeps it from claims where ");
    basin_write(out, basin);
    buffer_add_string(out, ".\n");
  }
  if (record->taste[favourite] <= 0)
    return;
  buffer_printf(out, "Its taste is strongest (%.2f) where ", record->taste[favourite]);
  basin_write(out, favourite);
  buffer_add_string(out, ".\n");
}

static void tell_private_record(Buffer *out, const Agent *agent) {
  static const char *const verbs[DEED_KINDS] = {[DEED_CERTIFICATE] = "settled",
                                                [DEED_OBSTRUCTION] = "found an obstruction to",
                                                [DEED_HELD_BACK] = "held back from",
                                                [DEED_MISS] = "missed",
                                                [DEED_INVALID] = "was refused on"};
  buffer_printf(out,
                "Its boldness is %.2f, so it stakes %.2f times the usual on a claim; its curiosity "
                "is %.2f.\n",
                agent->record.boldness, agent_stake(agent), agent->record.curiosity);
  tell_basins(out, agent);
  for (size_t i = REMEMBERED_DEEDS; i-- > 0;) {
    const Deed *deed = &agent->record.deeds[i];
    if (deed->epoch)
      buffer_printf(out, "In epoch %u it %s %s.\n", deed->epoch, verbs[deed->kind],
                    printable(out->arena, text_of(deed->claim)));
  }
}

static void run(Call *call) {
  static const char *const fates[] = {
      [AGENT_SEALED] = "sealed", [AGENT_SUMMARISED] = "summed up", [AGENT_BURNED] = "burned"};
  Agents agents;
  const Agent *agent = call_agents(call, &agents) ? call_agent(call, agents) : NULL;
  if (!agent)
    return;
  Buffer story = {.arena = &call->arena};
  if (*agent->parent)
    buffer_printf(&story, "%s was born to %s in epoch %u.\n", agent->name, agent->parent,
                  agent->born);
  else
    buffer_printf(&story, "%s is a founder.\n", agent->name);
  if (agent->state != AGENT_BURNED)
    buffer_printf(&story, "It settled %u claim%s, missed %u, and held back from %u.\n",
                  agent->totals[DEED_CERTIFICATE], plural(agent->totals[DEED_CERTIFICATE]),
                  agent->totals[DEED_MISS], agent->totals[DEED_HELD_BACK]);
  if (agent->state == AGENT_ALIVE)
    tell_private_record(&story, agent);
  else
    buffer_printf(
        &story,
        "It died in epoch %u. Its private record is %s, and its certificates stay in the book.\n",
        agent->died, fates[agent->state]);
  Advice advice = agent_advice(call, agent);
  advice_set(&advice, "narrative", json_text(buffer_text(&story)));
  buffer_printf(&advice.text, "\n%s", story.data);
  advice_print(&advice);
}

const Operation agents_biography_operation = {
    .about = {"agents biography", "NAME", "tell an agent's life", .served = true},
    .least_arguments = 1,
    .most_arguments = 1,
    .run = run,
};
