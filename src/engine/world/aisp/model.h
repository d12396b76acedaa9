// The model that a call names.
#pragma once

#include "engine/world/call.h"
#include "propose/outside/model_client.h"

// --endpoint, --model, --key-variable and --rate.
extern const Option model_options[];

// It lasts as long as the call. NULL after failing the call.
ModelClient *call_model(Call *call);
