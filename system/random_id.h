/* Unguessable names for things. */
#pragma once

#include "base/text.h"

/* Sixteen letters and digits: 95 bits. */
void random_id(char out[ID_SIZE]);
