// Expressions in mathematical notation, for messages.
#include "language/logic/expr.h"

enum {
  SHOWN_BYTES = 300
};

// From loosest to tightest.
typedef enum {
  BINDS_NOTHING,
  BINDS_IMPLICATION,
  BINDS_OR,
  BINDS_AND,
  BINDS_COMPARISON,
  BINDS_SUM,
  BINDS_PRODUCT,
  BINDS_TIGHTLY,
} Binding;

static const struct {
  const char *glyph;
  Binding binding;
} INFIX[OP_COUNT] = {
    [OP_IMPLIES] = {" ⇒ ", BINDS_IMPLICATION},
    [OP_OR] = {" ∨ ", BINDS_OR},
    [OP_AND] = {" ∧ ", BINDS_AND},
    [OP_EQUAL] = {" = ", BINDS_COMPARISON},
    [OP_NOT_EQUAL] = {" ≠ ", BINDS_COMPARISON},
    [OP_LESS] = {" < ", BINDS_COMPARISON},
    [OP_AT_MOST] = {" ≤ ", BINDS_COMPARISON},
    [OP_GREATER] = {" > ", BINDS_COMPARISON},
    [OP_AT_LEAST] = {" ≥ ", BINDS_COMPARISON},
    [OP_MEMBER] = {" ∈ ", BINDS_COMPARISON},
    [OP_SUBSET] = {" ⊆ ", BINDS_COMPARISON},
    [OP_ADD] = {" + ", BINDS_SUM},
    [OP_SUBTRACT] = {" - ", BINDS_SUM},
    [OP_UNION] = {" ∪ ", BINDS_SUM},
    [OP_DIFFERENCE] = {" ∖ ", BINDS_SUM},
    [OP_CONCATENATE] = {" ⧺ ", BINDS_SUM},
    [OP_RANGE] = {"..", BINDS_SUM},
    [OP_MULTIPLY] = {"·", BINDS_PRODUCT},
    [OP_DIVIDE] = {"/", BINDS_PRODUCT},
    [OP_REMAINDER] = {" mod ", BINDS_PRODUCT},
    [OP_INTERSECTION] = {" ∩ ", BINDS_PRODUCT},
};

static void write_expr(Buffer *out, const Expr *expr, Binding context);

static void write_arguments(Buffer *out, const Expr *expr, const char *open, const char *between,
                            const char *close, Binding context) {
  buffer_add_string(out, open);
  for (size_t i = 0; i < expr->count; i++) {
    buffer_add_string(out, i ? between : "");
    if (out->size > SHOWN_BYTES) {
      buffer_add_string(out, "…");
      break;
    }
    write_expr(out, expr->args[i], context);
  }
  buffer_add_string(out, close);
}

static void write_prefix(Buffer *out, const Expr *expr) {
  const Expr *key = expr->count == 2 ? expr->args[1] : NULL;
  if (expr->op == OP_NOT || expr->op == OP_NEGATE) {
    write_arguments(out, expr, expr->op == OP_NOT ? "¬" : "-", "", "", BINDS_TIGHTLY);
  } else if (expr->op == OP_SIZE) {
    write_arguments(out, expr, "|", "", "|", BINDS_NOTHING);
  } else if (expr->op == OP_SET) {
    write_arguments(out, expr, "{", ", ", "}", BINDS_NOTHING);
  } else if (expr->op == OP_LIST) {
    write_arguments(out, expr, "[", ", ", "]", BINDS_NOTHING);
  } else if (expr->op == OP_FIELD && key && key->value.kind == VALUE_STRING) {
    write_expr(out, expr->args[0], BINDS_TIGHTLY);
    buffer_printf(out, ".%.*s", TEXT_ARGS(key->value.text));
  } else if (expr->op == OP_FIELD || expr->op == OP_AT) {
    write_arguments(out, expr, "", "[", "]", BINDS_TIGHTLY);
  } else {
    buffer_add_string(out, PRIMITIVES[expr->op].name);
    write_arguments(out, expr, "(", ", ", ")", BINDS_NOTHING);
  }
}

static void write_binder(Buffer *out, const Expr *binder) {
  static const char *const GLYPHS[] = {[EXPR_FOR_ALL] = "∀",
                                       [EXPR_EXISTS] = "∃",
                                       [EXPR_EXISTS_UNIQUE] = "∃!",
                                       [EXPR_LAMBDA] = "λ",
                                       [EXPR_LET] = "let "};
  buffer_add_string(out, GLYPHS[binder->kind]);
  buffer_add(out, expr_shown_name(binder->name));
  write_arguments(out, binder, binder->kind == EXPR_LET ? " = " : ": ", " in ", "", BINDS_NOTHING);
}

static void write_expr(Buffer *out, const Expr *expr, Binding context) {
  bool infix = expr->kind == EXPR_PRIMITIVE && INFIX[expr->op].glyph && expr->count > 1;
  Binding binding = infix ? INFIX[expr->op].binding : BINDS_TIGHTLY;
  bool bracketed = (expr_is_binder(expr) ? BINDS_NOTHING : binding) < context;
  buffer_add_string(out, bracketed ? "(" : "");
  if (infix) {
    write_arguments(out, expr, "", INFIX[expr->op].glyph, "", binding + 1);
  } else if (expr->kind == EXPR_PRIMITIVE) {
    write_prefix(out, expr);
  } else if (expr->kind == EXPR_CONSTANT) {
    value_write(out, expr->value);
  } else if (expr->kind == EXPR_SYMBOL) {
    buffer_add(out, expr_shown_name(expr->name));
    if (expr->count > 0)
      write_arguments(out, expr, "(", ", ", ")", BINDS_NOTHING);
  } else {
    write_binder(out, expr);
  }
  buffer_add_string(out, bracketed ? ")" : "");
}

Text expr_text(Arena *arena, const Expr *expr) {
  Buffer out = {.arena = arena};
  write_expr(&out, expr, BINDS_NOTHING);
  return buffer_text(&out);
}

Text expr_shown_name(Text name) {
  size_t mark = text_find(name, NAME_SUFFIX_MARK);
  return mark > 0 ? text_slice(name, 0, mark) : name;
}
