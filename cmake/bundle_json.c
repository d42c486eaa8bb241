/* A build step: `bundle_json OUT PART...` joins JSON objects into one, keeping their order. CMake's own
 * JSON commands would sort every key. */
#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static cJSON *read_part(const char *path)
{
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t size = 0;
    cJSON *part =
        file && getdelim(&text, &size, '\0', file) > 0 ? cJSON_ParseWithOpts(text, NULL, true) : NULL;
    if (!part)
        fprintf(stderr, "%s: error: cannot be read as JSON\n", path);
    if (file)
        fclose(file);
    free(text);
    return part;
}

/* Objects of one name are joined in their turn. Any other value may stand in only one part. */
static bool join(cJSON *whole, const cJSON *part, const char *path)
{
    bool joined = true;
    for (const cJSON *item = part->child; item; item = item->next) {
        cJSON *same = cJSON_GetObjectItemCaseSensitive(whole, item->string);
        if (!same) {
            joined &= (bool)cJSON_AddItemToObject(whole, item->string, cJSON_Duplicate(item, true));
        } else if (cJSON_IsObject(same) && cJSON_IsObject(item)) {
            joined &= join(same, item, path);
        } else {
            fprintf(stderr, "%s: error: \"%s\" is already given by another part\n", path, item->string);
            joined = false;
        }
    }
    return joined;
}

int main(int argc, char **argv)
{
    cJSON *whole = cJSON_CreateObject();
    bool sound = argc > 2;
    for (int i = 2; sound && i < argc; i++) {
        cJSON *part = read_part(argv[i]);
        sound = part && join(whole, part, argv[i]);
        cJSON_Delete(part);
    }
    char *text = sound ? cJSON_Print(whole) : NULL;
    FILE *out = text ? fopen(argv[1], "w") : NULL;
    bool written = out && fprintf(out, "%s\n", text) > 0;
    written = out && fclose(out) == 0 && written;
    cJSON_free(text);
    cJSON_Delete(whole);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
