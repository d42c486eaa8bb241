/* Sentences for people. The code has only their ids and arguments; messages/server/ has the words, and
 * scripts/check-messages.js holds the two together. */
#pragma once

#include "base/language.h"

#include <cjson/cJSON.h>
#include <glib.h>
#include <stdint.h>

/* Fills the placeholder {name}. One called `count` also chooses between singular and plural. */
typedef struct {
    const char *name;
    const char *text; /* null for a number */
    int64_t number;
} MessageArg;

/* It points to its arguments, so it lasts only as long as the block that made it. */
typedef struct {
    const char *id;
    const MessageArg *args; /* ends with {0} */
} Message;

/* clang-format off */
#define ARG_TEXT(name, text) {(name), (text)}
#define ARG_INT(name, number) {(name), NULL, (int64_t)(number)}
/* clang-format on */

/* The id, and then any arguments. */
#define MESSAGE(...) MESSAGE_WITH(__VA_ARGS__, {0})
#define MESSAGE_WITH(id, ...) ((Message){(id), (const MessageArg[]){__VA_ARGS__}})

/* {message_id, args}, with only the arguments that its sentence needs, and each text made printable. */
cJSON *message_to_json(Message message);

/* These append the sentence. In JSON, an argument may itself be a message. */
void message_write(const Language *language, Message message, GString *out);
void message_write_json(const Language *language, const cJSON *message, GString *out);

/* The same, for g_free. */
char *message_text(const Language *language, Message message);
