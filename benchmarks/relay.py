"""The yardstick for `load`: bare FastAPI, which passes a posted body on to a table's sockets."""

import socket
from collections import defaultdict

import uvicorn
from fastapi import FastAPI, Request, Response, WebSocket

app = FastAPI()
sockets: dict[str, list[WebSocket]] = defaultdict(list)


@app.post("/api/tables/{table_id}/moves")
async def relay(table_id: str, request: Request) -> Response:
    body = await request.body()
    for each in sockets[table_id]:
        await each.send_text(body.decode())
    return Response(body)


@app.websocket("/api/tables/{table_id}/updates")
async def watch(table_id: str, websocket: WebSocket) -> None:
    await websocket.accept()
    sockets[table_id].append(websocket)
    await websocket.send_text('{"moves":0}')
    async for _ in websocket.iter_text():
        pass


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(listener.getsockname()[1], flush=True)
    config = uvicorn.Config(app, log_level="warning", ws_per_message_deflate=False)
    uvicorn.Server(config).run(sockets=[listener])
