// lawbook learn structures: the structure registry.
#include "engine/api/operation.h"
#include "engine/world/advice_write.h"
#include "engine/world/equations/structures.h"

static void write_words(Buffer *out, Json words) {
  for (size_t i = 0; i < words.count; i++)
    buffer_printf(out, "%s%.*s", i ? ", " : "", TEXT_ARGS(words.items[i].text));
}

static int by_size(const void *a, const void *b) {
  const Structure *left = a, *right = b;
  return left->size != right->size ? (left->size < right->size ? -1 : 1)
                                   : text_compare(left->entry, right->entry);
}

static void run(Call *call) {
  Structures structures = {};
  if (!structures_of_book(call, &structures))
    return;
  vec_sort(&structures, by_size);
  VEC_EACH (structure, structures) {
    const bool is_finite = structure->size != UINT32_MAX;
    const Json transfers = structure_transfers(&call->arena, structure);
    Advice advice = advice_new(call, structure->entry);
    advice_set(&advice, "size", is_finite ? json_integer(&call->arena, structure->size) : (Json){});
    advice_set(&advice, "types", structure->types);
    advice_set(&advice, "transfers", transfers);
    buffer_printf(&advice.text, "%s  %8s  ", structure->entry.data,
                  is_finite ? text_format(&call->arena, "size %u", structure->size).data
                            : "infinite");
    write_words(&advice.text, structure->types);
    buffer_add_string(&advice.text, "; is tried on ");
    write_words(&advice.text, transfers);
    buffer_add_byte(&advice.text, '\n');
    advice_print(&advice);
  }
  call_note(call, "%zu model%s.", structures.count, plural(structures.count));
}

const Operation learn_structures_operation = {
    .about = {"learn structures", NULL,
              "say what each of the book's models is, and what may use it", .served = true,
              .is_slow = true},
    .run = run,
};
