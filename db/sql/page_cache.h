/* SQLite's own page cache, wrapped so as to list the pages that are pinned. Those include every page that the
 * present transaction has changed. */
#pragma once

typedef struct sqlite3_pcache PageCache;
struct sqlite3;

/* For the whole process, before any other use of SQLite. */
void page_cache_install(void);

/* The cache of a connection's main database, or null. Valid until it closes or changes page size. */
PageCache *page_cache_of(struct sqlite3 *sqlite);

/* Null unless that page is pinned. Page 1 is, throughout a transaction. */
const unsigned char *page_cache_find_pinned(const PageCache *cache, unsigned number);

void page_cache_visit_pinned(PageCache *cache, void (*visit)(unsigned char *page, int page_size));
