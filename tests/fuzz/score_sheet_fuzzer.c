/* Reads any bytes as a score sheet. What is read must pass the audit, and be written so that it reads the
 * same. */
#include "tests/fuzz/fuzzer.h"

#include "engine/formats/archive/audit.h"
#include "engine/formats/score_sheet/score_sheet.h"

#include <limits.h>

static bool read_sheet(const Buffer *file, Archive *out, Fault *fault)
{
    Input input = input_from_memory(file);
    bool read = score_sheet_read(&input, &(Scorekeeper){"game", "player"}, out, fault);
    input_close(&input);
    return read;
}

static void require_written_as_read(const Archive *archive)
{
    Audit audit;
    audit_archive(archive, &audit);
    REQUIRE(!audit.problem.code, audit.problem.detail);
    Buffer first = {0}, second = {0};
    Archive copy = {0};
    Fault fault = {0};
    REQUIRE(score_sheet_write(archive, "", INT_MAX, &first, &fault), fault.detail);
    require_printable(first.bytes);
    REQUIRE(read_sheet(&first, &copy, &fault), fault.detail);
    REQUIRE(score_sheet_write(&copy, "", INT_MAX, &second, &fault), fault.detail);
    REQUIRE(strcmp(first.bytes, second.bytes) == 0, second.bytes);
    archive_free(&copy);
    buffer_free(&second);
    buffer_free(&first);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer file = {0};
    Archive archive = {0};
    Fault fault = {0};
    buffer_add(&file, data, size);
    if (read_sheet(&file, &archive, &fault))
        require_written_as_read(&archive);
    else
        REQUIRE(fault.code == FAULT_INVALID_SHEET && fault.line > 0 && *fault.detail, fault.detail);
    require_printable(fault.detail);
    archive_free(&archive);
    buffer_free(&file);
    return 0;
}
