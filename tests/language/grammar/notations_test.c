// CDDL, ABNF, EBNF and PEG.
#include "support/os/file.h"
#include "tests/support/harness.h"

typedef struct {
  const char *grammar, *accepted, *rejected;
} Case;

static void run_cases(const char *grammar_file, const char *body_file, const Case *cases,
                      size_t count) {
  for (const Case *it = cases; it < cases + count; it++) {
    const char *grammar = scratch_file(grammar_file, it->grammar);
    assert_status(LAWBOOK("check", scratch_file(body_file, it->accepted), "--grammar", grammar), 0);
    assert_status(LAWBOOK("check", scratch_file(body_file, it->rejected), "--grammar", grammar), 1);
  }
}

TEST(cddl_has_groups_generics_sockets_cuts_and_controls) {
  static const Case cases[] = {
      {"person = {age: uint, name: tstr, ? employer: tstr}", "{\"name\": \"A\", \"age\": 3}",
       "{\"name\": \"A\", \"age\": -3}"},
      {"people = [* person]\nperson = (name: tstr, age: uint)", "[\"a\", 1, \"b\", 2]",
       "[\"a\", 1, \"b\"]"},
      {"a = [2*3 int]", "[1, 2]", "[1, 2, 3, 4]"},
      {"a = {(x: int // y: tstr), z: bool}", "{\"y\": \"\", \"z\": true}",
       "{\"x\": 1, \"y\": \"\", \"z\": true}"},
      {"a = message<\"sleep\", 1..100>\nmessage<t, v> = {type: t, value: v}",
       "{\"type\": \"sleep\", \"value\": 5}", "{\"type\": \"sleep\", \"value\": 0}"},
      {"a = {* $$more}\n$$more //= (x: int)\n$$more //= (y: int)", "{\"y\": 1}", "{\"z\": 1}"},
      {"a = $colour\n$colour /= \"red\"\n$colour /= \"blue\"", "\"blue\"", "\"green\""},
      {"a = {? \"k\" ^ => int, * tstr => any}", "{\"j\": \"x\"}", "{\"k\": \"x\"}"},
      {"a = {? \"k\" => int, * tstr => tstr}", "{\"k\": \"x\"}", "{\"k\": null}"},
      {"a = &colours\ncolours = (black: 0, red: 1)", "1", "2"},
      {"a = [~b, tstr]\nb = [int, int]", "[1, 2, \"\"]", "[[1, 2], \"\"]"},
      {"a = tstr .size (1..3)", "\"abc\"", "\"abcd\""},
      {"a = uint .size 1", "255", "256"},
      {"a = tstr .regexp \"[a-z]+@[a-z]+\"", "\"a@b\"", "\"a@b!\""},
      {"a = (number .gt 0) .default 1", "0.5", "0"},
      {"a = uint .bits flags\nflags = &(r: 2, w: 1)", "6", "1"},
      {"a = 0...10", "9", "10"},
      {"a = 1 .plus 2", "3", "1"},
      {"a = \"foo\" .cat \"bar\"", "\"foobar\"", "\"foo\""},
      {"a = text .abnf 'year\nyear = 4%x30-39\n'", "\"2027\"", "\"27\""},
  };
  run_cases("grammar.cddl", "body.json", cases, COUNT_OF(cases));
}

TEST(cddl_sees_the_tags_and_bytes_of_cbor) {
  static const Case cases[] = {
      {"a = #6.32(tstr)", "\xd8\x20\x61x", "\xd8\x21\x61x"},
      {"a = {1: bstr .cbor uint}", "\xa1\x01\x41\x05", "\xa1\x01\x41\x20"}};
  run_cases("grammar.cddl", "body.cbor", cases, COUNT_OF(cases));
}

TEST(sugars_grammar_loads) {
  assert_status(LAWBOOK("check", "--grammar", data_path("sugar/grammar/sugar-ir.cddl")), 0);
}

TEST(abnf_and_ebnf_are_general_context_free_grammars) {
  static const Case abnf[] = {
      {"sum = sum \"+\" sum / 1*DIGIT\n", "1+22+3", "1++3"},
      {"a = (\"x\" / \"xy\") \"z\"\n", "XYZ", "xy"},
      {"a = *\"x\" \"x\"\n", "xxx", ""},
      {"a = %s\"Ab\" [%d33]\na =/ 2*3%x30-31\n", "010", "ab"},
      {"a = *(*\"x\")\n", "xx", "y"},
      {"octet = DIGIT\n  / %x31-39 DIGIT ; 10-99\n  / \"1\" 2DIGIT\n  / \"2\" %x30-34 DIGIT / "
       "\"25\" %x30-35\r\n",
       "255", "256"},
  };
  static const Case ebnf[] = {
      {"list ::= list ',' name | name\nname ::= [a-z]+ - 'nil'", "a,nile", "a,nil"},
      {"a ::= [^#x20-#x2F]* /* anything else */ \"!\"?", "héllo!", "a b"},
  };
  run_cases("grammar.abnf", "body.txt", abnf, COUNT_OF(abnf));
  run_cases("grammar.ebnf", "body.txt", ebnf, COUNT_OF(ebnf));
}

TEST(a_peg_chooses_in_order_and_looks_ahead) {
  static const Case cases[] = {
      {"A <- ('x' / 'xy') 'z'", "xz", "xyz"},
      {"S <- &(A 'c') 'a'+ B !.\nA <- 'a' A? 'b'\nB <- 'b' B? 'c'", "aabbcc", "aabbc"},
  };
  run_cases("grammar.peg", "body.txt", cases, COUNT_OF(cases));
  const Run loop = LAWBOOK("check", "--grammar", scratch_file("loop.peg", "A <- ('x'?)*"));
  assert_int_not_equal(loop.status, 0);
}

TEST(a_rejected_text_is_located) {
  const Run run = LAWBOOK("check", scratch_file("body.txt", "1\n2\nx\n"), "--grammar",
                          scratch_file("lines.abnf", "a = *(DIGIT LF)\n"));
  assert_contains(run.err, "body.txt:3:1");
  assert_contains(run.err, "expected");
}
