/* Sends each input to the real API as a few requests, parted by lines of "---". A request is its method
 * and path, its headers, an empty line and its body. The framing is added here, so that the server never
 * waits for more. These stand for what an input cannot know:
 *
 *   $A, $B  Ana's and Bo's Authorization headers    $G  the game last created, at first an active one
 *   $O      the operator's                          $T  the tournament last created
 *   $P      Bo's id                                 $W  a waiting game
 *   $K      the id of Ana's token                   $I  its invite code
 */
#include "tests/fuzz/fuzzer.h"

#include "base/json.h"
#include "base/json_reader.h"
#include "tests/fuzz/request_server.h"

#include <string.h>

enum { MAX_REQUESTS = 12, LONGEST_HEAD = 2048 };

typedef struct {
    const char *at, *end;
} Span;

/* Gives what stands before `separator`, or all there is, and leaves in `rest` what follows it. */
static Span cut(Span *rest, const char *separator)
{
    const char *found = memmem(rest->at, (size_t)(rest->end - rest->at), separator, strlen(separator));
    Span first = {rest->at, found ? found : rest->end};
    rest->at = found ? found + strlen(separator) : rest->end;
    return first;
}

static void add_expanded(GString *out, Span text, const Scene *scene)
{
    static const char letters[] = "ABOPKGWIT";
    const char *const values[] = {scene->ana_token.text, scene->bo_token.text,  OPERATOR_TOKEN,
                                  scene->bo.id,          scene->ana_token.id,   scene->active.id,
                                  scene->waiting.id,     scene->waiting.invite, scene->tournament};
    while (text.at < text.end) {
        Span plain = cut(&text, "$");
        g_string_append_len(out, plain.at, plain.end - plain.at);
        const char *letter = text.at < text.end && *text.at ? strchr(letters, *text.at) : NULL;
        if (letter) {
            g_string_append_printf(out, "%s%s", strchr("ABO", *letter) ? "Authorization: Bearer " : "",
                                   values[letter - letters]);
            text.at++;
        } else if (plain.end < text.at) {
            g_string_append(out, "$");
        }
    }
}

/* A line that libmicrohttpd would split, fold or cut short is left out: its parser is not under test. */
static bool add_line(GString *out, Span line, const Scene *scene)
{
    size_t size = (size_t)(line.end - line.at);
    if (!size || *line.at == ' ' || *line.at == '\t' || memchr(line.at, '\r', size) ||
        memchr(line.at, '\0', size))
        return false;
    add_expanded(out, line, scene);
    return true;
}

static bool frame(Span text, const Scene *scene, GString *request)
{
    Span head = cut(&text, "\n\n"), first = cut(&head, "\n");
    if (head.end - first.at > LONGEST_HEAD || !memchr(first.at, ' ', (size_t)(first.end - first.at)) ||
        !add_line(request, first, scene))
        return false;
    g_autoptr(GString) body = g_string_new("");
    add_expanded(body, text, scene);
    g_string_append_printf(
        request, " HTTP/1.1\r\nHost: tablas.test\r\nConnection: close\r\nContent-Length: %zu\r\n", body->len);
    while (head.at < head.end)
        if (add_line(request, cut(&head, "\n"), scene))
            g_string_append(request, "\r\n");
    g_string_append(request, "\r\n");
    if (body->len)
        g_string_append_len(request, body->str, (gssize)body->len);
    return true;
}

static void require_valid_answer(const char *answer, const Scene *scene)
{
    REQUIRE(strncmp(answer, "HTTP/1.1 ", strlen("HTTP/1.1 ")) == 0, answer);
    REQUIRE(answer[strlen("HTTP/1.1 ")] != '5', answer);
    const char *body = strstr(answer, "\r\n\r\n");
    REQUIRE(body, answer);
    body += strlen("\r\n\r\n");
    if (*body && memmem(answer, (size_t)(body - answer), "json\r\n", strlen("json\r\n"))) {
        Fault fault = {0};
        cJSON *json = json_parse(body, strlen(body), &fault);
        REQUIRE(json, answer);
        cJSON_Delete(json);
    }
    char secret[DIGEST_HEX_SIZE];
    digest_to_hex(&scene->waiting.secret, secret);
    REQUIRE(!strstr(answer, secret) || strstr(answer, "finished") || strstr(answer, "text/plain"), answer);
}

static void note_created(const char *answer, const char *header, char id[ID_SIZE])
{
    const char *found = strstr(answer, header);
    if (found)
        text_copy(id, strcspn(found + strlen(header), "\r") + 1, found + strlen(header));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Scene scene;
    server_set_scene(&scene);
    Span input = {(const char *)data, (const char *)data + size};
    for (int count = 0; count < MAX_REQUESTS && input.at < input.end; count++) {
        g_autoptr(GString) request = g_string_new("");
        g_autoptr(GString) answer = g_string_new("");
        if (frame(cut(&input, "\n---\n"), &scene, request)) {
            server_exchange(request, answer);
            require_valid_answer(answer->str, &scene);
            note_created(answer->str, "\r\nLocation: /v1/games/", scene.active.id);
            note_created(answer->str, "\r\nLocation: /v1/tournaments/", scene.tournament);
        }
    }
    server_require_sound_games(&scene);
    return 0;
}
