#include "engine/rulesets/catalogue.h"

#include "engine/rulesets/common.h"

#include <string.h>

const Ruleset *const RULESETS[] = {
    &FOUR_SEASONS,
    &EL_MUNDO,
    &SEYS_DOS_Y_AS,
    &DOZE_CANES,
    &QUINZE_TABLAS,
    &DOBLET,
    &FALLAS,
    &EMPERADOR,
    &MEDIO_EMPERADOR,
    &PAREIA_DE_ENTRADA,
    &CAB_E_QUINAL,
    &TODAS_TABLAS,
    &LAQUET,
    &BUFFA_CORTESA,
    &BUFFA_DE_BALDRAC,
    &REENCONTRAT,
    &DIEZ_CASAS,
    &TABLAS_ASTRONOMICAS,
    NULL,
};

const Ruleset *ruleset_find(const char *id)
{
    for (int i = 0; RULESETS[i]; i++)
        if (strcmp(RULESETS[i]->id, id) == 0)
            return RULESETS[i];
    return NULL;
}
