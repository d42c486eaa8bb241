#include "service/background/batch.h"

int batch_run(const Round *round, const ListPlace *due, int count, CommandChooser *choose)
{
    StoredGame games[BATCH_GAMES];
    Fault faults[BATCH_GAMES];
    int loaded = 0, done = 0;
    for (int i = 0; i < count; i++)
        loaded += games_load(round->db, due[i].game, &games[loaded], &faults[loaded]);
    if (!round_end_reading(round))
        return 0;
    NumberedCommand commands[BATCH_GAMES];
    Write writes[BATCH_GAMES];
    for (int i = 0; i < loaded; i++) {
        commands[i].game = games[i].number;
        choose(&games[i].game, &commands[i].command, round->state);
        commands[i].command.expected_version = games[i].game.version;
        writes[i] = (Write){.run = commands_run, .context = &commands[i], .fault = &faults[i]};
    }
    store_write_all(round->store, writes, loaded);
    for (int i = 0; i < loaded; i++)
        done += !faults[i].code;
    return done;
}
