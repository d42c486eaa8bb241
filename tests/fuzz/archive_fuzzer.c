/* Reads any bytes as a file of archives, and does with each what verify, replay and import do. */
#include "tests/fuzz/fuzzer.h"

#include "engine/formats/archive/audit.h"
#include "engine/formats/archive/drawing.h"
#include "engine/formats/archive/reader.h"
#include "engine/formats/record/chain.h"
#include "engine/formats/record/snapshot.h"
#include "engine/formats/score_sheet/score_sheet.h"

#include <string.h>

/* As a careful forger would, so that an edit is judged by the rules and not by the chain. */
static void rechain(Archive *archive)
{
    Archive forged = {.names = archive_names_to_json(archive),
                      .details = archive->details,
                      .signature = archive->signature,
                      .unreadable = archive->unreadable};
    Digest previous = {0};
    for (int i = 0; i < archive->event_count; i++) {
        Event event = archive_event(archive, i);
        event.seq = i + 1;
        previous = event.hash = chain_hash(&previous, &event);
        archive_add_event(&forged, &event);
    }
    archive_free(archive);
    *archive = forged;
}

static void require_snapshot_keeps(const Game *game)
{
    Snapshot first, second;
    Game restored;
    snapshot_write(game, &first);
    REQUIRE(snapshot_read(first.bytes, first.size, &restored), "a snapshot cannot be read back");
    snapshot_write(&restored, &second);
    REQUIRE(first.size == second.size && memcmp(first.bytes, second.bytes, first.size) == 0,
            "a snapshot changes when it is read back");
}

static void require_shown_up_to(const Archive *archive, int seq)
{
    g_autoptr(GString) text = g_string_new("");
    Game game;
    Fault fault = {0};
    REQUIRE(score_sheet_write(ENGLISH, archive, "", seq, text, &fault), fault_text(&fault).text);
    REQUIRE(archive_replay(archive, seq, &game, &fault), fault_text(&fault).text);
    drawing_write(&game, text);
    require_printable(text->str);
    require_snapshot_keeps(&game);
}

static void require_export_keeps(const Archive *archive)
{
    g_autoptr(GString) file = g_string_new("");
    Archive copy = {0};
    Fault fault = {0};
    archive_write(archive, file);
    REQUIRE(archive_read(file->str, file->len, &copy, &fault), fault_text(&fault).text);
    Audit audit;
    audit_archive(&copy, &audit);
    REQUIRE(!audit.problem.code && audit.events == archive->event_count, fault_text(&audit.problem).text);
    archive_free(&copy);
}

static void examine(Archive *archive)
{
    Audit audit;
    /* One length in eight keeps the hashes that it came with, so that a broken chain is seen too. */
    if (archive->event_count % 8 != 7)
        rechain(archive);
    audit_archive(archive, &audit);
    cJSON_Delete(audit_to_json(&audit));
    require_printable(fault_text(&audit.problem).text);
    int valid = audit.problem.code ? audit.problem.seq - 1 : audit.events;
    if (valid > 0)
        require_shown_up_to(archive, valid);
    if (audit_require_finished(&audit))
        require_export_keeps(archive);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) file = g_string_new("");
    ArchiveReader reader;
    Fault fault = {0};
    g_string_append_len(file, (const char *)data, (gssize)size);
    Input input;
    input_open_memory(&input, file->str, file->len);
    bool opened = archive_reader_open(&reader, &input, &fault);
    while (opened && archive_reader_has_more(&reader)) {
        Archive archive = {0};
        if (archive_reader_next(&reader, &archive, &fault))
            examine(&archive);
        require_printable(fault_text(&fault).text);
        archive_free(&archive);
    }
    require_printable(fault_text(&fault).text);
    input_close(&input);
    return 0;
}
