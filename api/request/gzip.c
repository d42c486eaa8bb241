#include "api/request/gzip.h"

#include "api/request/answer.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { GZIP_WINDOW = MAX_WBITS + 16, MEMORY_LEVEL = 8 };

/* "gzip;q=0" names it only to refuse it. */
bool accepts_gzip(const Request *request)
{
    const char *list = request->headers.accept_encoding, *gzip = list ? strcasestr(list, "gzip") : NULL;
    const char *weight = gzip ? gzip + strcspn(gzip, ",=") : NULL;
    return weight && (*weight != '=' || strtod(weight + 1, NULL) > 0);
}

bool answer_encoded(Request *request, const char *content_type)
{
    if (!answer_tagged(request, content_type))
        return false;
    answer_header(request, "Vary", "Accept-Encoding");
    if (accepts_gzip(request))
        answer_header(request, "Content-Encoding", "gzip");
    return true;
}

/* With room for the worst case, zlib can fail only for lack of memory. */
static void compress_text(GString *text)
{
    z_stream stream = {.next_in = (Bytef *)text->str, .avail_in = (uInt)text->len};
    int outcome =
        deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    g_assert(outcome == Z_OK);
    stream.avail_out = (uInt)deflateBound(&stream, text->len);
    g_autofree Bytef *packed = stream.next_out = g_malloc(stream.avail_out);
    outcome = deflate(&stream, Z_FINISH);
    g_assert(outcome == Z_STREAM_END);
    g_string_append_len(g_string_truncate(text, 0), (const char *)packed, (gssize)stream.total_out);
    deflateEnd(&stream);
}

bool answer_compressed(Request *request, const char *content_type)
{
    if (accepts_gzip(request))
        compress_text(request->answer.body);
    return answer_encoded(request, content_type);
}
