#include "service/cli/ruleset_flags.h"

#include "base/fields.h"
#include "engine/rulesets/catalogue.h"

#include <string.h>

const char *flag_ruleset(const Flag *flag, const char *text)
{
    static GString *wanted; /* outlives the call, which ends in an exit */
    *(const Ruleset **)flag->target = ruleset_find(text);
    if (ruleset_find(text))
        return NULL;
    wanted = g_string_new("");
    for (int i = 0; RULESETS[i]; i++)
        list_word(wanted, RULESETS[i]->id);
    return g_string_prepend(wanted, "one of ")->str;
}

const char *flag_setting(const Flag *flag, const char *text)
{
    g_ptr_array_add(flag->target, (char *)text);
    return NULL;
}

static void choose(const char *command, Variant *variant, const char *setting)
{
    static GString *allowed; /* outlives the call, which may end in an exit */
    const Ruleset *ruleset = variant->ruleset;
    for (int i = 0; ruleset->options[i]; i++) {
        const Option *option = ruleset->options[i];
        size_t length = strlen(option->name);
        if (strncmp(setting, option->name, length) != 0 || setting[length] != '=')
            continue;
        variant->choices[i] = text_find_word(option->values, setting + length + 1);
        if (variant->choices[i] != NONE)
            return;
    }
    allowed = g_string_new("");
    for (const Option *const *option = ruleset->options; *option; option++)
        for (const char *const *value = (*option)->values; *value; value++)
            g_string_append_printf(allowed, "%s%s=%s", allowed->len ? ", " : "", (*option)->name, *value);
    cli_misuse(command, "--option %s is unknown: %s has %s.", setting, ruleset->id,
               allowed->len ? allowed->str : "no options");
}

void ruleset_flags_choose(const char *command, Variant *variant, const GPtrArray *settings)
{
    for (guint i = 0; i < settings->len; i++)
        choose(command, variant, settings->pdata[i]);
}
