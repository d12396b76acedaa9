// Walks simdjson's On-Demand iterator, and reports what it meets.
#include "support/json/simdjson_adapter.h"

#include <simdjson.h>

namespace {

namespace od = simdjson::ondemand;

constexpr size_t kept_bytes = 1 << 20; // a thread keeps buffers up to this size for its next text
constexpr size_t deepest = 1100;       // past our own limit, which is reported first

struct Stopped {};

// A raw token runs up to the next one.
std::string_view trimmed(std::string_view token) {
  while (token.ends_with(' ') || token.ends_with('\n') || token.ends_with('\t') ||
         token.ends_with('\r'))
    token.remove_suffix(1);
  return token;
}

struct Walk {
  const char *start; // of the value, inside the brackets that we put around it
  void *context;

  void report(SimdjsonEvent event, std::string_view text, const char *place) const {
    if (!simdjson_event(context, event, text.data(), text.size(), size_t(place - start)))
      throw Stopped{};
  }

  void visit(od::value value) const {
    const std::string_view token = value.raw_json_token();
    switch (od::json_type(value.type())) {
    case od::json_type::null:
      return report(SIMDJSON_EVENT_NULL, trimmed(token), token.data());
    case od::json_type::boolean:
      return report(SIMDJSON_EVENT_BOOLEAN, trimmed(token), token.data());
    case od::json_type::number:
      return report(SIMDJSON_EVENT_NUMBER, trimmed(token), token.data());
    case od::json_type::string:
      return report(SIMDJSON_EVENT_STRING, value.get_string(), token.data());
    case od::json_type::array:
      report(SIMDJSON_EVENT_ARRAY, {}, token.data());
      for (od::value item : value.get_array())
        visit(item);
      break;
    default:
      report(SIMDJSON_EVENT_OBJECT, {}, token.data());
      for (od::field field : value.get_object()) {
        report(SIMDJSON_EVENT_KEY, field.unescaped_key(), token.data());
        visit(field.value());
      }
    }
    report(SIMDJSON_EVENT_CLOSE, {}, token.data());
  }
};

struct Reader {
  od::parser parser;
  std::string padded;

  // The text is read as the only item of an array, so that a scalar needs no path of its own.
  void read(std::string_view text, void *context) {
    padded.assign(1, '[').append(text).append(1, ']');
    const size_t size = padded.size();
    padded.append(simdjson::SIMDJSON_PADDING, ' ');
    const Walk walk{padded.data() + 1, context};
    od::document document;
    simdjson::error_code error = simdjson::SUCCESS;
    if (parser.capacity() < size)
      error = parser.allocate(size, deepest);
    if (!error)
      error = parser.iterate(padded.data(), size, padded.size()).get(document);
    if (error)
      return walk.report(SIMDJSON_EVENT_ERROR, simdjson::error_message(error), padded.data());
    const char *place = walk.start + text.size();
    try {
      size_t values = 0;
      for (od::value value : document.get_array()) {
        if (values++)
          walk.report(SIMDJSON_EVENT_ERROR, "more follows the value",
                      value.raw_json_token().data());
        walk.visit(value);
      }
      if (!document.current_location().get(place) || values == 0)
        walk.report(SIMDJSON_EVENT_ERROR, "expected exactly one value", place);
    } catch (const simdjson::simdjson_error &failure) {
      const bool located = !document.current_location().get(place);
      walk.report(SIMDJSON_EVENT_ERROR, failure.what(), located ? place : padded.data());
    }
  }
};

} // namespace

void simdjson_walk(const char *text, size_t size, void *context) {
  thread_local Reader kept;
  try {
    Reader passing;
    (size <= kept_bytes ? kept : passing).read({text, size}, context);
  } catch (const Stopped &) {
    // The receiver knows why.
  }
}
