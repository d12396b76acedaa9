// The writer that proofs and finite proofs share.
#pragma once

#include "engine/report/lean/writer.h"
#include "language/certificate/proof.h"

bool lean_write_proof(Lean *lean, const Certificate *certificate);
