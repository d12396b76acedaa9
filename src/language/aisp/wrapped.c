// F_wrap: English wrapped in AISP's brackets, where a set should list literal members.
#include "language/aisp/lexer.h"
#include "language/aisp/lint.h"

#include <strings.h>

enum {
  WORDS_IN_A_DESCRIPTION = 3
};

static const char *const describing_openings[] = {
    "any ", "anything ", "words ", "phrases ", "terms ", "mentions of ", "something ", "things ",
};
static const char *const describing_phrases[] = {
    " such as ",  "e.g.",        " etc.",         ", etc",        " or similar",  " and similar",
    " and so on", "words like ", "phrases like ", "variants of ", "synonyms of ", "synonyms for ",
};

static bool is_description(Text member) {
  for (size_t i = 0; i < COUNT_OF(describing_openings); i++) {
    const size_t size = strlen(describing_openings[i]);
    if (member.size > size && strncasecmp(member.data, describing_openings[i], size) == 0)
      return true;
  }
  for (size_t i = 0; i < COUNT_OF(describing_phrases); i++)
    if (text_contains(member, describing_phrases[i]))
      return true;
  return text_is(member, "etc") || text_is(member, "etc.");
}

const char *aisp_wrapped_english_in(Text member) {
  if (text_contains(member, "...") || text_contains(member, "…"))
    return "an ellipsis";
  static const char *const marks[] = {"|", "*", "?", "\\w", "\\d", "\\b", "\\s", "[a-z", "[0-9"};
  for (size_t i = 0; i < COUNT_OF(marks); i++)
    if (text_contains(member, marks[i]))
      return "a regex character";
  return is_description(member) ? "a description" : NULL;
}

static void report(Diagnostics *diagnostics, AispSpan span, const char *fault) {
  diagnose_warning(diagnostics, "wrapped-english", aisp_place(span),
                   "this set holds %s, and not only literal members", fault)
      ->hint = "list each member; `lawbook aisp rubric --mine` draws them from examples";
}

static void check_node(const AispNode *node, Diagnostics *diagnostics) {
  for (uint32_t i = 0; i < node->count; i++) {
    const AispNode *child = node->children[i];
    const char *fault = NULL;
    if (node->kind == AISP_SET && child->kind == AISP_STRING)
      fault = aisp_wrapped_english_in(aisp_string_value(diagnostics->arena, child));
    else if (node->kind == AISP_SET && child->kind == AISP_NAME && text_is(child->text, "etc"))
      fault = "a description";
    if (fault)
      report(diagnostics, child->span, fault);
    else
      check_node(child, diagnostics);
  }
}

// name≜{words that sound formal} and name≜{"a",…} do not parse, so their tokens are read.
static void check_opaque_set(const AispDocument *document, const AispStatement *statement,
                             Diagnostics *diagnostics) {
  AispLexer lexer = aisp_lexer(document->source, statement->span);
  AispToken token;
  for (int name_sign_and_bracket = 0; name_sign_and_bracket < 3; name_sign_and_bracket++)
    aisp_next_token(&lexer, &token);
  if (token.bracket != AISP_BRACKET_BRACE)
    return;
  const char *fault = NULL;
  for (int words = 0; !fault && token.kind != AISP_TOKEN_END;) {
    aisp_next_token(&lexer, &token);
    const Text text = aisp_span_text(document, token.span);
    words = token.kind == AISP_TOKEN_NAME ? words + 1 : 0;
    if (words == WORDS_IN_A_DESCRIPTION)
      fault = "a description";
    else if (token.kind == AISP_TOKEN_STRING)
      fault = aisp_wrapped_english_in(text_slice(text, 1, text.size - 1));
    else if (text_is(text, "…") ||
             (token.op == AISP_OP_RANGE &&
              text_starts_with(text_from(document->source, token.span.start), "...")))
      fault = "an ellipsis";
  }
  if (fault)
    report(diagnostics, token.span, fault);
}

void aisp_check_wrapped_english(const AispDocument *document, Diagnostics *diagnostics) {
  AISP_EACH_BLOCK (block, document) {
    AISP_EACH_STATEMENT (statement, block) {
      const Text text = aisp_span_text(document, statement->span);
      if (!memchr(text.data, '{', text.size))
        continue;
      if (statement->node->kind == AISP_OPAQUE && statement->name.size)
        check_opaque_set(document, statement, diagnostics);
      else
        check_node(statement->node, diagnostics);
    }
  }
}
