"""Serves a folder from memory on loopback, each reply after a delay. Prints its port, and ends with its input."""

import asyncio
import mimetypes
import sys
from pathlib import Path
from urllib.parse import unquote


def replies_for(folder):
    replies = {}
    for path in filter(Path.is_file, folder.rglob("*")):
        kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
        url = "/" + path.relative_to(folder).as_posix()
        replies[url] = reply("200 OK", kind, path.read_bytes())
        if path.name == "index.html":
            replies[url.removesuffix(path.name)] = replies[url]
    return replies


def reply(status, kind, body):
    return f"HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body


async def main(folder, delay):
    replies, missing = replies_for(folder), reply("404 Not Found", "text/plain", b"")

    async def answer(reader, writer):
        try:
            while True:
                target = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
                await asyncio.sleep(delay)
                writer.write(replies.get(unquote(target.partition("?")[0]), missing))
                await writer.drain()
        except asyncio.IncompleteReadError, ConnectionError:
            writer.close()

    server = await asyncio.start_server(answer, "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), float(sys.argv[2])))
