// CDDL's literals: reading them, and computing with them.
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <sodium.h>

#include "language/grammar/cddl/node.h"
#include "support/base/utf8.h"
#include "support/json/cbor.h"

bool cddl_read_count(Scanner *scanner, uint64_t *count) {
  const unsigned base = scan_literal(scanner, "0x")   ? HEXADECIMAL
                        : scan_literal(scanner, "0b") ? BINARY
                                                      : DECIMAL;
  return scan_number(scanner, base, count);
}

static Json integer_value(Text digits) {
  return (Json){.kind = JSON_NUMBER, .cbor = CBOR_ITEM_INTEGER, .text = digits};
}

static bool read_number(Arena *arena, Scanner *scanner, Json *value) {
  const size_t start = scanner->at;
  const bool is_negative = scan_literal(scanner, "-"), is_hex = scan_sees(scanner, "0x");
  uint64_t whole;
  if (scan_peek(scanner) != '0' || !isalpha(scan_ahead(scanner, 1)))
    *value = integer_value((scan_while(scanner, isdigit), scan_since(scanner, start)));
  else if (cddl_read_count(scanner, &whole))
    *value = integer_value(text_format(arena, "%s%" PRIu64, is_negative ? "-" : "", whole));
  else
    return false;
  const size_t end = scanner->at;
  int (*const is_digit)(int) = is_hex ? isxdigit : isdigit;
  if (scan_peek(scanner) == '.' && is_digit(scan_ahead(scanner, 1)) && scan_byte(scanner))
    scan_while(scanner, is_digit);
  const size_t sign = scan_ahead(scanner, 1) == '-' || scan_ahead(scanner, 1) == '+';
  if (tolower(scan_peek(scanner)) == (is_hex ? 'p' : 'e') &&
      isdigit(scan_ahead(scanner, 1 + sign))) {
    scanner->at += 1 + sign;
    scan_while(scanner, isdigit);
  }
  if (scanner->at > end)
    *value =
        cbor_float_value(arena, strtod(text_copy(arena, scan_since(scanner, start)).data, NULL));
  return true;
}

static bool read_quoted(Scanner *scanner, Buffer *out) {
  static const char escapes[] = "bfnrt", meanings[] = "\b\f\n\r\t";
  const int quote = scan_byte(scanner);
  for (int byte; (byte = scan_byte(scanner)) != quote;) {
    uint32_t character;
    const bool is_escape = byte == '\\';
    if (is_escape)
      byte = scan_byte(scanner);
    if (byte <= 0 || (is_escape && byte == 'u' && !scan_unicode_escape(scanner, &character)))
      return false;
    if (is_escape && byte == 'u')
      utf8_add(out, (int32_t)character);
    else if (is_escape && strchr(escapes, byte))
      buffer_add_byte(out, meanings[strchr(escapes, byte) - escapes]);
    else if (byte != '\r' || scan_peek(scanner) != '\n')
      buffer_add_byte(out, (char)byte);
  }
  return true;
}

// Hexadecimal or base64, which may hold white space and comments.
static bool decode(Arena *arena, bool is_hex, Text *text) {
  Buffer digits = {.arena = arena};
  for (Scanner scanner = scanner_over(*text); scan_peek(&scanner) != SCAN_END;) {
    const int byte = scan_byte(&scanner);
    if (byte == ';')
      scan_line(&scanner);
    else if (!isspace(byte) && byte != '=')
      buffer_add_byte(&digits, (char)(byte == '-' ? '+' : byte == '_' ? '/' : byte));
  }
  const Text all = buffer_text(&digits);
  unsigned char *bytes = arena_reserve(arena, all.size);
  text->data = (const char *)bytes;
  return 0 == (is_hex ? sodium_hex2bin(bytes, all.size, all.data, all.size, NULL, &text->size, NULL)
                      : sodium_base642bin(bytes, all.size, all.data, all.size, NULL, &text->size,
                                          NULL, sodium_base64_VARIANT_ORIGINAL_NO_PADDING));
}

bool cddl_read_literal(Compilation *compilation, const GrammarSource *source, Scanner *scanner,
                       Json *value) {
  Arena *arena = compilation->arena;
  const Place place = {source, scanner->at};
  if (isdigit(scan_ahead(scanner, scan_peek(scanner) == '-')))
    return read_number(arena, scanner, value) || compile_expected(compilation, place, "a number");
  const bool is_hex = scan_sees(scanner, "h'"), is_encoded = is_hex || scan_sees(scanner, "b64'");
  if (is_encoded)
    scan_while(scanner, isalnum);
  const int quote = scan_peek(scanner);
  if (quote != '"' && quote != '\'')
    return false;
  Buffer content = {.arena = arena};
  if (!read_quoted(scanner, &content))
    return compile_expected(compilation, place, "a string that ends, with valid escapes");
  Text text = buffer_text(&content);
  if (is_encoded && !decode(arena, is_hex, &text))
    return compile_expected(compilation, place, is_hex ? "pairs of hexadecimal digits" : "base64");
  *value = quote == '"' ? json_text(text) : cbor_bytes_value(arena, text);
  return true;
}

Text cddl_string_bytes(Arena *arena, const Json *value) {
  if (value->cbor == CBOR_ITEM_BYTES)
    return cbor_bytes_content(arena, value);
  return value->cbor == CBOR_ITEM_NONE ? json_as_text(value) : (Text){};
}

static size_t indent_of(Text line) {
  size_t indent = 0;
  while (indent < line.size && line.data[indent] == ' ')
    indent++;
  return indent;
}

static void add_dedented(Buffer *out, Text text) {
  size_t common = SIZE_MAX;
  for (Text rest = text, line; text_split(&rest, '\n', &line);)
    if (indent_of(line) < line.size)
      common = MIN(common, indent_of(line));
  for (Text rest = text, line; text_split(&rest, '\n', &line);) {
    buffer_add(out, text_from(line, common));
    if (line.data + line.size < text.data + text.size)
      buffer_add_byte(out, '\n');
  }
}

static bool add_numbers(Arena *arena, const Json *left, const Json *right, Json *sum) {
  double a, b;
  int64_t whole, other;
  if (!json_as_real(left, &a) || !json_as_real(right, &b))
    return false;
  if (left->cbor == CBOR_ITEM_FLOAT) {
    *sum = cbor_float_value(arena, a + b);
    return true;
  }
  const Text floored =
      right->cbor == CBOR_ITEM_FLOAT ? text_format(arena, "%.0f", floor(b)) : right->text;
  if (!text_to_integer(left->text, &whole) || !text_to_integer(floored, &other) ||
      ckd_add(&whole, whole, other))
    return false;
  *sum = integer_value(json_integer(arena, whole).text);
  return true;
}

bool cddl_compute(Arena *arena, Control control, const Json *left, const Json *right,
                  Json *result) {
  if (control == CONTROL_PLUS)
    return add_numbers(arena, left, right, result);
  const Text first = cddl_string_bytes(arena, left), second = cddl_string_bytes(arena, right);
  if (!first.data || !second.data || first.size + second.size > LIMIT_DOCUMENT_BYTES)
    return false;
  Buffer joined = {.arena = arena};
  void (*const add)(Buffer *, Text) = control == CONTROL_DET ? add_dedented : buffer_add;
  add(&joined, first);
  add(&joined, second);
  const Text text = buffer_text(&joined);
  *result = left->cbor == CBOR_ITEM_BYTES ? cbor_bytes_value(arena, text) : json_text(text);
  return left->cbor == CBOR_ITEM_BYTES || utf8_valid_prefix(text) == text.size;
}
