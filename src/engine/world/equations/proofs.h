// Going through the rewrite proofs that the book holds about magmas.
#pragma once

#include "engine/world/call.h"
#include "language/certificate/proof.h"

// The certificate lasts until it returns.
typedef void ProofVisitor(void *context, const Certificate *certificate, const Proof *proof);

// False after failing the call.
bool book_each_proof(Call *call, ProofVisitor *visit, void *context);
