"""Opens the sockets that the server listens on."""

import errno
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from backroom.core.errors import BackroomError
from backroom.table.http.site import ANY_IPV4, ANY_IPV6


@contextmanager
def listening(host: str, port: int) -> Iterator[list[socket.socket]]:
    """The first socket is the one that was asked for. `::` takes IPv4 as well.

    That has a second socket. Through a shared one, a proxy at 127.0.0.1 would come from
    ::ffff:127.0.0.1, and would not be trusted.
    """
    with ExitStack() as stack:
        listeners = [stack.enter_context(_listen(host, port))]
        bound_address, bound_port, *_ = listeners[0].getsockname()
        if bound_address == ANY_IPV6:
            listeners.append(stack.enter_context(_listen(ANY_IPV4, bound_port)))
        yield listeners


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as fault:
        if isinstance(fault, OSError) and fault.errno == errno.EADDRINUSE:
            raise BackroomError(
                f"Port {port} is already in use. Stop what uses it, or choose another with --port."
            ) from None
        cause = str(getattr(fault, "strerror", fault)).partition(" (while")[0]
        raise BackroomError(f"Cannot listen on {host}, port {port}: {cause}.") from None
    # Connections inherit this. Without it each small reply waits for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
