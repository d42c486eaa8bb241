/* What `tablas simulate` writes on standard output. */
#pragma once

#include "engine/bots/simulation/simulation.h"

void simulate_report_table(const Simulation *simulation, const Tally *tally, double cpu_seconds);
void simulate_report_json(const Simulation *simulation, const Tally *tally, double cpu_seconds);
