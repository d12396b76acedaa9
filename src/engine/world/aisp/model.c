// Nothing leaves the machine unless the user names an endpoint.
#include "engine/world/aisp/model.h"

const Option model_options[] = {
    {"endpoint", LAWBOOK_OPTION_TEXT, "URL",
     "an OpenAI-compatible server, such as http://localhost:8080/v1", .local = true},
    {"model", LAWBOOK_OPTION_TEXT, "NAME", "the model to ask there", .local = true},
    {"key-variable", LAWBOOK_OPTION_TEXT, "NAME", "the environment variable that holds its key",
     "LAWBOOK_API_KEY", .local = true},
    {"rate", LAWBOOK_OPTION_NUMBER, "N", "at most so many requests a minute", .most = 1e9,
     .local = true},
    {},
};

ModelClient *call_model(Call *call) {
  Diagnostics diagnostics = {.arena = &call->arena};
  const ModelSettings settings = {call_text(call, "endpoint"),
                                  getenv(call_text(call, "key-variable")),
                                  call_number(call, "rate"), &call->cancelled};
  if (!settings.endpoint || !call_has(call, "model")) {
    call_fail(call, "name the model with both --endpoint URL and --model NAME");
    return NULL;
  }
  ModelClient *client = model_client_open(&settings, &diagnostics);
  if (client)
    call_defer(call, model_client_close, client);
  else
    call_fail_with(call, &diagnostics);
  return client;
}
