// Earley's algorithm over a transition network, with one character of lookahead.
//
// An item is a state and the call that it runs in. All callers of one procedure at one place share
// a call, so only calls outlive the place where they were made, and not whole sets of items.
#include "language/grammar/text/earley.h"

#include "support/base/random.h"

enum {
  FIRST_TABLE_SIZE = 64,
  HALF_WORD = 32
};

typedef struct {
  uint32_t state, call;
  const Derivation *last_child;
} Item;

typedef VEC(Item) Items;

// An item that goes on when a call returns. Lists of them end at index 0.
typedef struct {
  Item item;
  uint32_t next;
} Waiter;

typedef struct {
  uint32_t procedure, start;
  uint32_t waiters;
  uint32_t vetoed; // the round of its last veto
} Call;

#define VETOED_FOR_GOOD UINT32_MAX

// The call of a procedure that began in `round`, and whether it has already returned there.
typedef struct {
  uint32_t round, call;
  bool has_returned;
  const Derivation *last_child;
} FreshCall;

// Says that an item was seen in `round`.
typedef struct {
  uint32_t round, state, call;
} Sighting;

typedef struct {
  const Network *network;
  Matching *matching;
  Arena *arena;
  Parse parse;

  size_t at;
  uint32_t round;     // one for each place, so that nothing needs clearing between places
  uint32_t character; // at that place
  size_t lookahead;   // its bit
  bool explains;      // gather what could come here, and take nothing

  Items current, next, work, undecided;
  VEC(Call) calls;
  VEC(Waiter) waiters;
  FreshCall *fresh;   // for each procedure
  Sighting *by_state; // the first item of each state
  Sighting *table;    // and any further ones, hashed
  size_t table_size, table_count;
} Earley;

static Sighting *table_slot(const Earley *earley, uint32_t state, uint32_t call) {
  Random scrambler = {(uint64_t)state << HALF_WORD | call};
  const size_t mask = earley->table_size - 1;
  for (size_t i = random_next(&scrambler) & mask;; i = (i + 1) & mask) {
    Sighting *slot = &earley->table[i];
    if (slot->round != earley->round || (slot->state == state && slot->call == call))
      return slot;
  }
}

static void grow_table(Earley *earley) {
  const Sighting *old = earley->table;
  const size_t old_size = earley->table_size;
  earley->table_size = MAX(2 * old_size, FIRST_TABLE_SIZE);
  earley->table = NEW_ARRAY(earley->arena, Sighting, earley->table_size);
  for (size_t i = 0; i < old_size; i++)
    if (old[i].round == earley->round)
      *table_slot(earley, old[i].state, old[i].call) = old[i];
}

static bool is_new(Earley *earley, Item item) {
  Sighting *slot = &earley->by_state[item.state];
  if (slot->round == earley->round && slot->call != item.call) {
    if (2 * earley->table_count >= earley->table_size)
      grow_table(earley);
    slot = table_slot(earley, item.state, item.call);
    earley->table_count += slot->round != earley->round;
  }
  if (slot->round == earley->round)
    return false;
  *slot = (Sighting){earley->round, item.state, item.call};
  return true;
}

// Work is a stack, so the item added last has priority.
static inline void add(Earley *earley, uint32_t state, Item from) {
  const State *target = &earley->network->states.items[state];
  if (target->may_return || bits_has(target->first, earley->lookahead) || earley->explains)
    vec_push(earley->arena, &earley->work, (Item){state, from.call, from.last_child});
}

static void wake(Earley *earley, Item waiting, const Call *call, const Derivation *last_child) {
  if (earley->network->derives) {
    const Derivation node = {earley->network->procedures.items[call->procedure].rule, call->start,
                             earley->at, last_child, waiting.last_child};
    waiting.last_child = arena_copy(earley->arena, &node, sizeof node);
  }
  add(earley, waiting.state, waiting);
}

static void predict(Earley *earley, Item item, const State *state) {
  FreshCall *fresh = &earley->fresh[state->other];
  if (fresh->round != earley->round) {
    *fresh = (FreshCall){.round = earley->round, .call = (uint32_t)earley->calls.count};
    vec_push(earley->arena, &earley->calls,
             (Call){.procedure = state->other, .start = (uint32_t)earley->at});
    add(earley, earley->network->procedures.items[state->other].entry, (Item){.call = fresh->call});
  }
  Call *call = &earley->calls.items[fresh->call];
  item.state = state->next;
  vec_push(earley->arena, &earley->waiters, (Waiter){item, call->waiters});
  call->waiters = (uint32_t)earley->waiters.count - 1;
  if (fresh->has_returned)
    wake(earley, item, call, fresh->last_child);
}

static void complete(Earley *earley, Item item) {
  const Call *call = &earley->calls.items[item.call];
  FreshCall *fresh = &earley->fresh[call->procedure];
  if (fresh->round == earley->round && fresh->call == item.call) {
    fresh->has_returned = true;
    fresh->last_child = item.last_child;
  }
  for (uint32_t i = call->waiters; i && matching_spend(earley->matching, 1);
       i = earley->waiters.items[i].next)
    wake(earley, earley->waiters.items[i].item, call, item.last_child);
}

static void scan(Earley *earley, Item item, const State *state) {
  if (earley->explains)
    vec_push(earley->arena, &earley->parse.expected, state->set);
  else if (character_set_has(state->set, earley->character))
    vec_push(earley->arena, &earley->next, (Item){state->next, item.call, item.last_child});
}

static void process(Earley *earley, Item item) {
  const State *state = &earley->network->states.items[item.state];
  switch (state->kind) {
  case STATE_CHARACTER:
    scan(earley, item, state);
    break;
  case STATE_SPLIT:
    add(earley, state->other, item);
    add(earley, state->next, item);
    break;
  case STATE_CALL:
    predict(earley, item, state);
    break;
  case STATE_RETURN:
    complete(earley, item);
    break;
  case STATE_ACCEPT:
    earley->parse.could_end = true;
    earley->parse.derivation = item.last_child;
    break;
  case STATE_RETURN_UNLESS_VETOED:
    vec_push(earley->arena, &earley->undecided, item);
    break;
  case STATE_VETO:
  case STATE_VETO_ALL_LATER:
    earley->calls.items[item.call].vetoed =
        state->kind == STATE_VETO ? earley->round : VETOED_FOR_GOOD;
    break;
  }
}

static void drain(Earley *earley) {
  while (earley->work.count && matching_spend(earley->matching, 1)) {
    const Item item = vec_pop(&earley->work);
    if (is_new(earley, item))
      process(earley, item);
  }
}

// An exception may return once nothing that could still veto it is left to do.
static void decide_exceptions(Earley *earley) {
  const State *states = earley->network->states.items;
  while (earley->undecided.count && matching_spend(earley->matching, earley->undecided.count)) {
    Item *lowest = earley->undecided.items;
    VEC_EACH (item, earley->undecided)
      if (states[item->state].other < states[lowest->state].other)
        lowest = item;
    const Item item = *lowest;
    *lowest = vec_pop(&earley->undecided);
    if (earley->calls.items[item.call].vetoed < earley->round)
      complete(earley, item);
    drain(earley);
  }
}

// Leo's refinement: a call whose only caller has nothing left to do returns straight to that one's
// callers, which makes right recursion linear.
static void skip_tail_calls(Earley *earley, size_t first_call) {
  for (size_t i = first_call; i < earley->calls.count; i++) {
    Call *call = &earley->calls.items[i];
    const Waiter *only = &earley->waiters.items[call->waiters];
    if (!only->next && earley->network->states.items[only->item.state].kind == STATE_RETURN)
      call->waiters = earley->calls.items[only->item.call].waiters;
  }
}

// Follows the current items as far as they go at this place, and leaves in `next` those that took
// its character.
static void run_round(Earley *earley) {
  const size_t first_call = earley->calls.count;
  earley->round++;
  earley->table_count = earley->next.count = 0;
  earley->parse.could_end = false;
  VEC_EACH (item, earley->current) {
    if (earley->calls.items[item->call].vetoed != VETOED_FOR_GOOD)
      add(earley, item->state, *item);
    drain(earley);
  }
  decide_exceptions(earley);
  if (earley->calls.count == first_call && !earley->network->derives)
    return;
  if (!earley->network->derives)
    skip_tail_calls(earley, first_call);
  budget_hold(earley->matching->budget, earley->arena->bytes);
}

Parse earley_parse(const Network *network, Letters letters, Matching *matching, Arena *arena) {
  Earley earley = {.network = network, .matching = matching, .arena = arena};
  earley.fresh = NEW_ARRAY(arena, FreshCall, network->procedures.count);
  earley.by_state = NEW_ARRAY(arena, Sighting, network->states.count);
  vec_push(arena, &earley.calls, (Call){});
  vec_push(arena, &earley.waiters, (Waiter){});
  vec_push(arena, &earley.current, (Item){.state = network->entry});
  while (earley.at < letters.text.size) {
    size_t after = earley.at;
    earley.character = letters_next(letters, &after);
    earley.lookahead = MIN(earley.character, LOOKAHEAD_BEYOND_ASCII);
    run_round(&earley);
    if (earley.next.count == 0)
      break;
    const Items taken = earley.next;
    earley.next = earley.current;
    earley.current = taken;
    earley.at = after;
  }
  earley.explains = true;
  run_round(&earley);
  earley.parse.offset = earley.at;
  earley.parse.accepted = earley.at == letters.text.size && earley.parse.could_end;
  return earley.parse;
}
