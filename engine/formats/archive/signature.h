/* A server's word that it held a log under certain labels: Ed25519 over the RFC 8785 JSON of the archive's
 * details, its last hash and its names. */
#pragma once

#include "engine/formats/archive/archive.h"

/* A private key is the 32 bytes from which Ed25519 derives the pair. */
Digest signature_public_key(const Digest *private_key);

void archive_sign(Archive *archive, const Digest *private_key);

/* Whether it has a signature that fits its last hash and its labels: as they were written in its file, or as
 * Tablas keeps them and will write them. The chain is for the audit to check. */
typedef enum { LABELS_AS_WRITTEN, LABELS_AS_KEPT } Labels;
bool archive_signature_holds(const Archive *archive, Labels labels);
