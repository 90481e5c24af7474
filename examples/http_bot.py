"""Plays a seat at random, over HTTP: python examples/http_bot.py TABLE_LINK SEAT

Open a table with a seat for "Friend, by link", and give this its link. Seats count from 0.
"""

import json
import random
import sys
import time
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

SECONDS_BETWEEN_LOOKS = 0.2
DECISION_HAS_GONE = 409


def call(url: str, body: object = None, token: str | None = None) -> Any:
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, data, headers)) as reply:
        return json.load(reply)


def play(link: str, seat: str) -> None:
    url = link.replace("/tables/", "/api/tables/")
    token = call(f"{url}/seats/{seat}", {"name": "HTTP bot"})["token"]
    while (table := call(url, token=token))["outcome"] is None:
        if (decision := table["decision"]) is None:
            time.sleep(SECONDS_BETWEEN_LOOKS)
            continue
        move = {"decision": decision["id"], "action": random.choice(decision["actions"])["id"]}
        try:
            call(f"{url}/moves", move, token)
        except HTTPError as refusal:
            if refusal.code != DECISION_HAS_GONE:
                raise
    print(table["outcome"]["reason"])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        play(*sys.argv[1:])
    except HTTPError as refusal:
        sys.exit(f"The server refused: {refusal.read().decode()}")
    except (URLError, ValueError) as fault:
        sys.exit(f"Cannot reach the table: {fault}")
