#include "api/http/access.h"

#include "db/people/tokens.h"

#include <string.h>
#include <strings.h>

bool access_check(Request *request)
{
    static const char scheme[] = "Bearer ";
    if (!(request->route->traits & NEEDS_TOKEN))
        return true;
    const char *header = request->headers.authorization;
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0)
        return fail(&request->fault, FAULT_UNKNOWN_PLAYER,
                    "Send the header `Authorization: Bearer TOKEN`. POST /v1/players gives a token.");
    const char *token = header + strlen(scheme);
    request->token = tokens_authenticate(request_db(request), token + strspn(token, " "), request->player);
    return request->token || fail(&request->fault, FAULT_UNKNOWN_PLAYER,
                                  "This token is unknown or revoked. Use another of yours.");
}
