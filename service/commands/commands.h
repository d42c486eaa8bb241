/* The subcommands. Each gets its own name as argv[0], and returns the exit status. */
#pragma once

typedef int Subcommand(int argc, char **argv);

Subcommand serve_command;
Subcommand admin_command;
Subcommand verify_command;
Subcommand replay_command;
Subcommand analyse_command;
Subcommand export_command;
Subcommand import_command;
Subcommand key_command;
Subcommand backup_command;
Subcommand rebuild_command;
Subcommand salvage_command;
Subcommand simulate_command;
Subcommand train_command;
