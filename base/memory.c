#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void out_of_memory(void)
{
    static const char line[] =
        "{\"level\":\"error\",\"event\":\"out_of_memory\",\"detail\":\"Tablas has run out of memory, and "
        "stops. Nothing acknowledged is lost. Give it more, or lower --max-waiters.\"}\n";
    alarm(1); /* in case nobody reads standard error */
    fputs(line, stderr);
    abort();
}

void *allocated(void *memory)
{
    if (!memory)
        out_of_memory();
    return memory;
}

/* In what Tablas uses of GLib, the only fatal errors are failures to allocate. */
static void report_glib_error(const char *domain, GLogLevelFlags level, const char *text, void *context)
{
    (void)domain, (void)level, (void)text, (void)context;
    out_of_memory();
}

void memory_report_glib_failures(void)
{
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, report_glib_error, NULL);
}
