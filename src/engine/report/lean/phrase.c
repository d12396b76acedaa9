// Terms, laws and claims in Lean's syntax.
#include "engine/report/lean/phrase.h"

#include "support/base/map.h"

#include <ctype.h>

static const struct {
  Symbol symbol;
  const char *name;
} usual_names[] = {
    {{MAGMA_SYMBOL, 2}, "op"}, {{"+", 2}, "add"},  {{"-", 2}, "sub"}, {{"\\", 2}, "ldiv"},
    {{"/", 2}, "rdiv"},        {{"'", 1}, "inv"},  {{"-", 1}, "neg"}, {{"0", 0}, "zero"},
    {{"1", 0}, "one"},         {{"e", 0}, "unit"},
};

static bool is_plain(char byte) {
  return isascii(byte) && isalnum((unsigned char)byte);
}

void lean_identifier(Buffer *out, Text text) {
  for (size_t i = 0; i < text.size; i++)
    if (is_plain(text.data[i]))
      buffer_add_byte(out, text.data[i]);
    else if (i == 0 || is_plain(text.data[i - 1]))
      buffer_add_byte(out, '_');
}

static const char *name_symbol(Arena *arena, const Signature *signature, size_t index, Map *taken) {
  const Symbol *symbol = &signature->items[index];
  if (signature_is_magma(signature))
    return "op";
  for (size_t i = 0; i < COUNT_OF(usual_names); i++)
    if (usual_names[i].symbol.arity == symbol->arity &&
        strcmp(usual_names[i].symbol.name, symbol->name) == 0)
      return usual_names[i].name;
  // No keyword, and no other name of ours, ends with a prime.
  Buffer name = {.arena = arena};
  if (!is_plain(symbol->name[0]) || isdigit((unsigned char)symbol->name[0]))
    buffer_add_byte(&name, 's');
  lean_identifier(&name, text_of(symbol->name));
  bool is_new;
  map_insert(arena, taken, buffer_text(&name), &is_new);
  buffer_add_byte(&name, '\'');
  if (!is_new)
    buffer_printf(&name, "%zu", index);
  return buffer_text(&name).data;
}

Lean lean_over(Arena *arena, Buffer *out, const Signature *signature) {
  const char **symbols = NEW_ARRAY(arena, const char *, signature->count);
  Map taken = {};
  for (size_t i = 0; i < signature->count; i++)
    symbols[i] = name_symbol(arena, signature, i, &taken);
  return (Lean){
      .arena = arena, .out = out, .signature = signature, .symbols = symbols, .point = "point"};
}

void lean_print(Lean *lean, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vprintf(lean->out, format, arguments);
  va_end(arguments);
}

void lean_variable(Lean *lean, uint32_t index) {
  static const char letters[] = "xyzwuv";
  if (index < strlen(letters))
    buffer_add_byte(lean->out, letters[index]);
  else
    lean_print(lean, "x%u", index);
}

void lean_variables(Lean *lean, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    buffer_add_byte(lean->out, ' ');
    lean_variable(lean, i);
  }
}

void lean_numbered(Lean *lean, const char *stem, size_t count) {
  for (size_t i = 1; i <= count; i++)
    lean_print(lean, " %s%zu", stem, i);
}

static void write_bare(Lean *lean, const Term *term) {
  if (term->is_variable) {
    lean_variable(lean, term->index);
  } else if (lean->infix) {
    lean_term(lean, term->arguments[0]);
    buffer_add_string(lean->out, " ◇ ");
    lean_term(lean, term->arguments[1]);
  } else {
    buffer_add_string(lean->out, lean->symbols[term->index]);
    for (uint32_t i = 0; i < term->arity; i++) {
      buffer_add_byte(lean->out, ' ');
      lean_term(lean, term->arguments[i]);
    }
  }
}

void lean_term(Lean *lean, const Term *term) {
  if (term->arity)
    buffer_add_byte(lean->out, '(');
  write_bare(lean, term);
  if (term->arity)
    buffer_add_byte(lean->out, ')');
}

void lean_equation(Lean *lean, Equation equation) {
  if (!equation.left) {
    lean_print(lean, "False");
    return;
  }
  write_bare(lean, equation.left);
  lean_print(lean, " = ");
  write_bare(lean, equation.right);
}

void lean_law(Lean *lean, const Law *law, const char *carrier) {
  if (law->variable_count) {
    lean_print(lean, "∀");
    lean_variables(lean, law->variable_count);
    lean_print(lean, " : %s, ", carrier);
  }
  for (uint32_t i = 0; i < law->premise_count; i++) {
    lean_equation(lean, law->premises[i]);
    lean_print(lean, " → ");
  }
  lean_equation(lean, law->conclusion);
}

void lean_operation_type(Lean *lean, uint32_t arity, const char *carrier) {
  for (uint32_t i = 0; i < arity; i++)
    lean_print(lean, "%s → ", carrier);
  lean_print(lean, "%s", carrier);
}

void lean_symbol_binders(Lean *lean) {
  for (size_t i = 0; i < lean->signature->count; i++) {
    lean_print(lean, " (%s : ", lean->symbols[i]);
    lean_operation_type(lean, lean->signature->items[i].arity, "G");
    lean_print(lean, ")");
  }
}

void lean_symbols(Lean *lean) {
  for (size_t i = 0; i < lean->signature->count; i++)
    lean_print(lean, " %s", lean->symbols[i]);
}

static void write_binders(Lean *lean, const Claim *claim) {
  lean_print(lean, "(G : Type) (point : G)");
  lean_symbol_binders(lean);
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    lean_print(lean, "\n    (h%zu : ", i + 1);
    lean_law(lean, &claim->hypotheses[i], "G");
    lean_print(lean, ")");
  }
}

void lean_begin_proof(Lean *lean, const Claim *claim, bool finite) {
  lean_print(lean, "theorem claim ");
  write_binders(lean, claim);
  if (finite)
    lean_print(lean, "\n    (finite : " LEAN_FINITE ")");
  lean_print(lean, " :\n    ");
  lean_law(lean, claim->goals, "G");
  lean_print(lean, " :=");
}

void lean_begin_refutation(Lean *lean, const Claim *claim) {
  lean_print(lean, "theorem claim : ¬ ∀ ");
  write_binders(lean, claim);
  lean_print(lean, ",\n    ");
  lean_law(lean, claim->goals, "G");
  lean_print(lean, " :=");
}

void lean_assume(Lean *lean, const Claim *claim) {
  lean_print(lean, "fun G point");
  lean_symbols(lean);
  lean_numbered(lean, "h", claim->hypothesis_count);
  lean_print(lean, " =>");
}

void lean_introduce(Lean *lean, const Law *law) {
  if (!law->variable_count && !law->premise_count)
    return;
  lean_print(lean, " fun");
  lean_variables(lean, law->variable_count);
  lean_numbered(lean, "p", law->premise_count);
  lean_print(lean, " =>");
}

void lean_begin_operation(Lean *lean, size_t symbol) {
  const uint32_t arity = lean->signature->items[symbol].arity;
  lean_print(lean, "noncomputable def %s", lean->symbols[symbol]);
  if (arity) {
    lean_print(lean, " (");
    lean_variable(lean, 0);
    for (uint32_t i = 1; i < arity; i++) {
      lean_print(lean, " ");
      lean_variable(lean, i);
    }
    lean_print(lean, " : Carrier)");
  }
  lean_print(lean, " : Carrier :=");
}

void lean_begin_holds(Lean *lean, const Claim *claim, size_t hypothesis) {
  lean_print(lean, "theorem holds%zu : ", hypothesis + 1);
  lean_law(lean, &claim->hypotheses[hypothesis], "Carrier");
  lean_print(lean, " :=");
}

void lean_begin_fails(Lean *lean, const Claim *claim) {
  lean_print(lean, "theorem fails : ¬ (");
  lean_law(lean, claim->goals, "Carrier");
  lean_print(lean, ") :=");
}

void lean_conclude_model(Lean *lean, const Claim *claim) {
  lean_begin_refutation(lean, claim);
  lean_print(lean, "\n  fun implies => fails (implies Carrier point");
  lean_symbols(lean);
  lean_numbered(lean, "holds", claim->hypothesis_count);
  lean_print(lean, ")\n");
}

void lean_conclude_at(Lean *lean, const Claim *claim, const int64_t *values) {
  lean_begin_fails(lean, claim);
  lean_print(lean, "\n  fun goal => absurd (goal");
  for (uint32_t i = 0; i < claim->goals->variable_count; i++)
    lean_print(lean, values[i] < 0 ? " (%lld)" : " %lld", (long long)values[i]);
  lean_print(lean, ") (by decide +kernel)\n");
  lean_conclude_model(lean, claim);
}
