"""A browser as the server sees it, and a stand-in on loopback for its maker's push service."""

import json
import os
import queue
import re
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.server import NO_TLS, PATIENCE


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def public_key_from(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Device:
    """It has a cookie jar, and no script storage. `cookie` is the secret from an earlier visit."""

    def __init__(self, server, cookie=None):
        self.server = server
        self.cookie = cookie
        self.exchange()

    def request(self, method, path="", **body):
        headers = {} if self.cookie is None else {"Cookie": f"backroom-device={self.cookie}"}
        url = f"{self.server.url}/api/device{path}"
        reply = httpx.request(
            method,
            url,
            json=body,
            headers=headers,
            trust_env=False,
            verify=NO_TLS,
            timeout=PATIENCE,
        )
        self.cookie = reply.cookies.get("backroom-device", self.cookie)
        return reply

    def exchange(self, **changes):
        reply = self.request("POST", **changes)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def hold(self, table, seat, **more):
        kept = {"table": table.id, "token": table.tokens[seat], "seat": seat, "is_held": True}
        self.exchange(seats=[kept | {"changed_at": time.time() * 1000} | more])
        return self

    def held(self):
        """Tokens by table and seat."""
        seats = self.exchange()["seats"]
        return {(it["table"], it["seat"]): it["token"] for it in seats if it["is_held"]}

    def subscribe(self, service):
        key = self.server.http.get("/api/device/push").json()["key"]
        mailbox = service.new_mailbox(key)
        reply = self.request("PUT", "/push", **mailbox.subscription(), server_key=key)
        assert reply.status_code == 200, reply.text
        return mailbox

    def look_at(self, table, seat):
        reply = self.request("POST", f"/seen/{table.id}", tokens=[table.tokens[seat]])
        assert reply.status_code == 200, reply.text


@dataclass
class Delivery:
    headers: dict
    body: bytes


class Mailbox:
    """One subscription. It opens messages by the RFCs, with none of the sender's code."""

    def __init__(self, endpoint, server_key):
        self.endpoint = endpoint
        self.server_key = server_key
        self.deliveries = queue.Queue()
        self.answers = []
        """The status and headers for the next deliveries. After those, it accepts them."""
        self.is_answering = threading.Event()
        self.is_answering.set()
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )

    def subscription(self):
        keys = {"p256dh": encoded(self._point), "auth": encoded(self._auth)}
        return {"endpoint": self.endpoint, "keys": keys}

    def next_notice(self):
        return json.loads(self._decrypted(self.next_delivery().body))

    def next_delivery(self):
        delivery = self.deliveries.get(timeout=PATIENCE)
        assert delivery.headers["content-encoding"] == "aes128gcm"
        assert int(delivery.headers["ttl"]) > 0
        self._check_signature(delivery.headers["authorization"])
        return delivery

    def _check_signature(self, authorization):
        """RFC 8292."""
        token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", authorization).groups()
        assert key == self.server_key
        signed, _, signature = token.rpartition(".")
        r, s = decoded(signature)[:32], decoded(signature)[32:]
        public_key_from(decoded(key)).verify(
            encode_dss_signature(int.from_bytes(r), int.from_bytes(s)),
            signed.encode(),
            ec.ECDSA(SHA256()),
        )
        claims = json.loads(decoded(signed.partition(".")[2]))
        assert claims["aud"] == self.endpoint.rpartition("/")[0]
        assert claims["sub"].startswith("https://")
        assert 0 < claims["exp"] - time.time() < 24 * 3600

    def _decrypted(self, body):
        """RFC 8291."""
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), public_key_from(sender))
        info = b"WebPush: info\0" + self._point + sender
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.mailboxes = {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def new_mailbox(self, server_key):
        path = f"/{encoded(os.urandom(12))}"
        self.mailboxes[path] = Mailbox(self.url + path, server_key)
        return self.mailboxes[path]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mailbox = self.server.mailboxes[self.path]
        body = self.rfile.read(int(self.headers["content-length"]))
        status, headers = mailbox.answers.pop(0) if mailbox.answers else (201, {})
        mailbox.deliveries.put(Delivery({k.lower(): v for k, v in self.headers.items()}, body))
        mailbox.is_answering.wait(PATIENCE)
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
