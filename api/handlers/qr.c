/* A link as a QR code, for the web client to put on a big screen or on paper. */
#include "api/request/route.h"

#include <qrencode.h>
#include <string.h>

enum { LONGEST_LINK = 300, QUIET_ZONE = 4 };

static bool get_qr_code(Request *request)
{
    const char *link = "";
    const Field query[] = {{"link", read_string, &link, true}, {0}};
    if (!request_read_query(request, query))
        return false;
    if (strlen(link) > LONGEST_LINK || !strstr(link, "/tournaments/"))
        return fail_field(&request->fault, "link", MESSAGE("field_not_tournament_link"));
    QRcode *code = allocated(QRcode_encodeString8bit(link, 0, QR_ECLEVEL_M));
    GString *svg = request->answer.body;
    int size = code->width + 2 * QUIET_ZONE;
    g_string_append_printf(
        svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" shape-rendering=\"crispEdges\">"
        "<path fill=\"#fff\" d=\"M0 0h%dv%dH0z\"/><path d=\"",
        size, size, size, size);
    for (int i = 0; i < code->width * code->width; i++)
        if (code->data[i] & 1)
            g_string_append_printf(svg, "M%d %dh1v1h-1z", QUIET_ZONE + i % code->width,
                                   QUIET_ZONE + i / code->width);
    g_string_append(svg, "\"/></svg>\n");
    QRcode_free(code);
    return answer_tagged(request, "image/svg+xml");
}

const Route QR_ROUTES[] = {
    {"GET", "/web/qr.svg", get_qr_code, READS_QUERY, POOL_QUICK},
    {0},
};
