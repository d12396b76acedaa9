// Grammars of characters: PEG, ABNF and EBNF.
#pragma once

#include "language/grammar/text/parse.h"

typedef struct TextGrammar TextGrammar;

// Each returns NULL after failing the compilation.
const TextGrammar *text_grammar_compile(Compilation *compilation);
// ABNF that starts with a bare element, as CDDL's .abnf control holds it.
const TextGrammar *text_grammar_embed(Compilation *compilation, const GrammarSource *source);

// Explains a rejection. Sets `*tree` on success, if the grammar builds trees.
bool text_grammar_match(const TextGrammar *grammar, Matching *matching, Letters letters,
                        Json *tree);
// Says nothing of a rejection.
bool text_grammar_accepts(const TextGrammar *grammar, Matching *matching, Letters letters);
