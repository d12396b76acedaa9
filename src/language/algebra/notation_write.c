// Writing terms and laws, with every inner operation in brackets.
#include "language/algebra/notation.h"

Binding symbol_binding(Text name) {
  static const char *const products[] = {MAGMA_SYMBOL, "\\", "/", "·", "∘",
                                         "×",          "⊗",  "^", "∧", "@"};
  static const char *const sums[] = {"+", "-", "⊕", "∨"};
  for (size_t i = 0; i < COUNT_OF(products); i++)
    if (text_is(name, products[i]))
      return BINDS_AS_PRODUCT;
  for (size_t i = 0; i < COUNT_OF(sums); i++)
    if (text_is(name, sums[i]))
      return BINDS_AS_SUM;
  return BINDS_NOT_INFIX;
}

void variable_write(Buffer *out, const Signature *signature, uint32_t index) {
  static const char letters[] = "xyzwuv";
  const size_t start = out->size;
  const bool lettered = index < sizeof letters - 1;
  buffer_add_byte(out, letters[lettered ? index : 0]);
  if (!lettered)
    buffer_add_integer(out, index);
  while (signature_find(signature, text_from(buffer_text(out), start), 0) != SIZE_MAX)
    buffer_add_byte(out, '_');
}

typedef struct {
  Buffer *out;
  const Signature *signature;
  const char *const *names;
} Writer;

static void write_term(const Writer *writer, const Term *term, bool is_operand) {
  Buffer *out = writer->out;
  if (term->is_variable) {
    if (writer->names)
      buffer_add_string(out, writer->names[term->index]);
    else
      variable_write(out, writer->signature, term->index);
    return;
  }
  const Text name = text_of(writer->signature->items[term->index].name);
  if (term->arity == 2 && symbol_binding(name) != BINDS_NOT_INFIX) {
    buffer_add_string(out, is_operand ? "(" : "");
    write_term(writer, term->arguments[0], true);
    buffer_add_byte(out, ' ');
    buffer_add(out, name);
    buffer_add_byte(out, ' ');
    write_term(writer, term->arguments[1], true);
    buffer_add_string(out, is_operand ? ")" : "");
  } else if (term->arity == 1 && text_is(name, "'")) {
    write_term(writer, term->arguments[0], true);
    buffer_add(out, name);
  } else {
    buffer_add(out, name);
    for (uint32_t i = 0; i < term->arity; i++) {
      buffer_add_string(out, i ? ", " : "(");
      write_term(writer, term->arguments[i], false);
    }
    buffer_add_string(out, term->arity ? ")" : "");
  }
}

void term_write(Buffer *out, const Signature *signature, const char *const *names,
                const Term *term) {
  write_term(&(Writer){out, signature, names}, term, false);
}

static void write_equation(const Writer *writer, Equation equation, const char *relation) {
  write_term(writer, equation.left, false);
  buffer_add_string(writer->out, relation);
  write_term(writer, equation.right, false);
}

void law_write(Buffer *out, const Signature *signature, const Law *law) {
  const Writer writer = {out, signature, law->variable_names};
  if (law_is_denial(law) && law->premise_count == 1) {
    write_equation(&writer, law->premises[0], " != ");
    return;
  }
  for (uint32_t i = 0; i < law->premise_count; i++) {
    write_equation(&writer, law->premises[i], " = ");
    buffer_add_string(out, i + 1 < law->premise_count ? " & " : " -> ");
  }
  if (law_is_denial(law))
    buffer_add_string(out, "false");
  else
    write_equation(&writer, law->conclusion, " = ");
}

Text law_text(Arena *arena, const Signature *signature, const Law *law) {
  Buffer out = {.arena = arena};
  law_write(&out, signature, law);
  return buffer_text(&out);
}

void claim_write(Buffer *out, const Claim *claim) {
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    law_write(out, claim->signature, &claim->hypotheses[i]);
    buffer_add_string(out, i + 1 < claim->hypothesis_count ? "; " : " ");
  }
  buffer_add_string(out, "=> ");
  law_write(out, claim->signature, claim->goals);
}
