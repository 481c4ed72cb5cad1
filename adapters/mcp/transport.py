"""The protocol over standard input and output, with a limit on a line, which the library reads whole."""

import sys
from collections.abc import AsyncIterator
from io import TextIOWrapper
from typing import Any, cast

from anyio import AsyncFile, to_thread
from mcp.server import MCPServer
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage
from mcp.types import INVALID_REQUEST, ErrorData, JSONRPCError

from domain.core.engine import Refusal
from services.api.input_lines import lines_in


class StdioServer(MCPServer[Any]):
    async def run_stdio_async(self) -> None:
        async def requests() -> AsyncIterator[str]:
            lines = lines_in(TextIOWrapper(sys.stdin.buffer, "utf-8", errors="replace"))
            while line := await to_thread.run_sync(next, lines, "", abandon_on_cancel=True):
                if isinstance(line, Refusal):
                    error = ErrorData(code=INVALID_REQUEST, message=line.text)
                    await replies.send(SessionMessage(JSONRPCError(jsonrpc="2.0", id=None, error=error)))
                else:
                    yield line

        async with stdio_server(cast(AsyncFile[str], requests())) as (messages, replies):
            server = self._lowlevel_server
            await server.run(messages, replies, server.create_initialization_options())
