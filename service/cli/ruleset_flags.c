#include "service/cli/ruleset_flags.h"

#include "base/text.h"
#include "engine/rulesets/catalogue.h"

#include <string.h>

const char *flag_ruleset(const Flag *flag, const char *text)
{
    static Buffer wanted;
    const Ruleset *ruleset = ruleset_find(text);
    *(const Ruleset **)flag->target = ruleset;
    for (int i = 0; !ruleset && RULESETS[i]; i++)
        buffer_printf(&wanted, "%s%s", i ? ", " : "one of ", RULESETS[i]->id);
    return wanted.bytes;
}

void ruleset_flags_choose(const char *command, Variant *variant, const char *setting)
{
    static Buffer allowed; /* outlives the call, which may end in an exit */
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
    for (const Option *const *option = ruleset->options; *option; option++)
        for (const char *const *value = (*option)->values; *value; value++)
            buffer_printf(&allowed, "%s%s=%s", allowed.size ? ", " : "", (*option)->name, *value);
    cli_misuse(command, "--option %s is unknown: %s has %s.", setting, ruleset->id,
               allowed.size ? allowed.bytes : "no options");
}
