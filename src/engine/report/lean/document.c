// The table of writers, and the gathering of their work.
#include "engine/report/lean/document.h"

#include "engine/report/lean/phrase.h"
#include "support/base/resource.h"

#define ROW(writer) extern const LeanWriter writer;
#include "lean_writers.inc"
#undef ROW

static const LeanWriter *const writers[] = {
#define ROW(writer) &(writer),
#include "lean_writers.inc" // NOLINT(readability-duplicate-include)
#undef ROW
};

bool lean_refuse(Lean *lean, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  lean->document->fault = text_vformat(lean->arena, format, arguments).data;
  va_end(arguments);
  return false;
}

static void add_namespace(LeanDocument *document, const char *name, Text body) {
  buffer_printf(&document->text, "\nnamespace %s\n", name);
  buffer_add(&document->text, text_trim(body));
  buffer_printf(&document->text, "\nend %s\n", name);
}

void lean_require(Lean *lean, const char *resource) {
  LeanDocument *document = lean->document;
  bool is_new;
  map_insert(document->arena, &document->libraries, text_of(resource), &is_new);
  if (is_new)
    add_namespace(document, document->space, resource_named(resource));
}

static bool write_certificate(Lean *lean, const Certificate *certificate) {
  for (size_t i = 0; i < COUNT_OF(writers); i++)
    if (writers[i]->kind == certificate->kind)
      return writers[i]->write(lean, certificate);
  return lean_refuse(lean, "a certificate of the kind '%s' has no form in Lean",
                     certificate->kind->name);
}

const char *lean_include(Lean *lean, const Certificate *certificate) {
  LeanDocument *document = lean->document;
  Buffer key = {.arena = lean->arena}, body = {.arena = lean->arena};
  const Json json = certificate_to_json(lean->arena, certificate);
  json_write(&key, &json);
  const MapValue *known = map_find(&document->certificates, buffer_text(&key));
  if (known)
    return known->constant;
  Lean inner = lean_over(lean->arena, &body, certificate->claim.signature);
  inner.document = document;
  if (!write_certificate(&inner, certificate))
    return NULL;
  const char *space = text_format(lean->arena, "%s.certificate%zu", document->space,
                                  document->certificates.count + 1)
                          .data;
  add_namespace(document, space, buffer_text(&body));
  const char *name = text_format(document->arena, "%s.claim", space).data;
  map_insert(document->arena, &document->certificates, buffer_text(&key), NULL)->constant = name;
  return name;
}
