/* Reads any bytes as a score sheet. What is read must pass the audit, and be written so that it reads the
 * same. */
#include "tests/fuzz/fuzzer.h"

#include "engine/formats/archive/audit.h"
#include "engine/formats/score_sheet/score_sheet.h"

#include <limits.h>

static bool read_sheet(const GString *file, Archive *out, Fault *fault)
{
    Input input;
    input_open_memory(&input, file->str, file->len);
    bool read = score_sheet_read(&input, &(Scorekeeper){"game", "player"}, out, NULL, fault);
    input_close(&input);
    return read;
}

static void require_written_as_read(const Archive *archive)
{
    Audit audit;
    audit_archive(archive, &audit);
    REQUIRE(!audit.problem.code, fault_text(&audit.problem).text);
    g_autoptr(GString) first = g_string_new("");
    g_autoptr(GString) second = g_string_new("");
    Archive copy = {0};
    Fault fault = {0};
    REQUIRE(score_sheet_write(ENGLISH, archive, "", INT_MAX, first, &fault), fault_text(&fault).text);
    require_printable(first->str);
    REQUIRE(read_sheet(first, &copy, &fault), fault_text(&fault).text);
    REQUIRE(score_sheet_write(ENGLISH, &copy, "", INT_MAX, second, &fault), fault_text(&fault).text);
    REQUIRE(strcmp(first->str, second->str) == 0, second->str);
    archive_free(&copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) file = g_string_new("");
    Archive archive = {0};
    Fault fault = {0};
    g_string_append_len(file, (const char *)data, (gssize)size);
    if (read_sheet(file, &archive, &fault))
        require_written_as_read(&archive);
    else
        REQUIRE(fault.code == FAULT_INVALID_SHEET && fault.line > 0 && *fault_text(&fault).text,
                fault_text(&fault).text);
    require_printable(fault_text(&fault).text);
    archive_free(&archive);
    return 0;
}
