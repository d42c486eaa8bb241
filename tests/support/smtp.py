"""A real SMTP server on loopback. It prints its port, and then each message as Python's own parser reads it.
Given a certificate and its key, it offers STARTTLS and asks for a password."""
import asyncio
import email.policy
import json
import ssl
import sys

from aiosmtpd.smtp import SMTP, AuthResult


class Handler:
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 No such user here"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        defects = [defect for part in [*message.walk(), *message.values()] for defect in part.defects]
        parsed = {
            "to": envelope.rcpt_tos,
            "headers": {name.lower(): str(value) for name, value in message.items()},
            "text": message.get_body(("plain",)).get_content(),
            "defects": [repr(defect) for defect in defects],
            "raw": envelope.content.decode("latin-1"),
        }
        print(json.dumps(parsed), flush=True)
        return "250 OK"


def check_password(server, session, envelope, mechanism, given):
    return AuthResult(success=given.password == b"s3cret@", handled=False)


async def serve():
    options = {}
    if len(sys.argv) > 1:
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(*sys.argv[1:])
        options = {"tls_context": context, "auth_required": True, "authenticator": check_password}
    loop = asyncio.get_running_loop()
    server = await loop.create_server(lambda: SMTP(Handler(), hostname="localhost", **options), "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


asyncio.run(serve())
