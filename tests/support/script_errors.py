"""A server whose pages note their own script errors, since WebKit's driver reports none."""

from unittest.mock import patch

import uvicorn
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.responses import Response

from backroom.cli import main
from tests.support.server import ServerProcess

TAKE_ERRORS = """const { errors = "" } = sessionStorage;
delete sessionStorage.errors;
return errors.split("\\n").filter(Boolean);"""
"""A script that gives the errors of every page that the tab has shown since it last ran."""
FAULTY_SCRIPTS = {
    "thrown": "throw new Error('thrown')",
    "rejected": "Promise.reject(new Error('rejected'))",
    "style-src": "document.body.setAttribute('style', 'color: red')",
}
"""Each is served as /NAME.js, and causes an error that has its name in it."""
_NOTE_ERRORS = """{
  const note = (error) => { sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\\n`; };
  const failedFile = ({ target }) => `cannot load ${target.src ?? target.href}`;
  addEventListener("error", (event) => note(event.message ?? failedFile(event)), { capture: true });
  addEventListener("unhandledrejection", (event) => note(event.reason));
  addEventListener("securitypolicyviolation", (event) => note(event.effectiveDirective));
}"""
_SCRIPTS = {
    f"/{name}.js": script for name, script in (FAULTY_SCRIPTS | {"errors": _NOTE_ERRORS}).items()
}


async def _add_the_script(request, call_next):
    if script := _SCRIPTS.get(request.url.path):
        return Response(script, media_type="text/javascript")
    reply = await call_next(request)
    if not reply.headers.get("content-type", "").startswith("text/html"):
        return reply
    page = b"".join([part async for part in reply.body_iterator])
    page = page.replace(b"<head>", b'<head><script src="/errors.js"></script>', 1)
    reply.headers["content-length"] = str(len(page))
    return Response(page, reply.status_code, reply.headers)


class ServerNotingErrors(ServerProcess):
    module = __name__


def _serve():
    load = uvicorn.Config.load

    def load_with_the_script(config):
        config.app = BaseHTTPMiddleware(config.app, _add_the_script)
        load(config)

    with patch.object(uvicorn.Config, "load", load_with_the_script):
        main()


if __name__ == "__main__":
    _serve()
