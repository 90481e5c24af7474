"""The temporary files of one request: its large body, and its large reply."""

import asyncio
import shutil
import tempfile
from pathlib import Path

from starlette.types import Scope

from backroom.table.bodies import writing_scratch

_KEY = "backroom.files"


class RequestFiles:
    """They are in a folder of their own, so a worker that answers too late can leave none."""

    def __init__(self, scope: Scope, scratch: Path) -> None:
        self._scratch = scratch
        self._folder: Path | None = None
        scope[_KEY] = self

    @staticmethod
    def of(scope: Scope) -> "RequestFiles":
        files: RequestFiles = scope[_KEY]
        return files

    def body(self) -> Path:
        return self._made_folder() / "body"

    def reply(self) -> Path:
        return self._made_folder() / "reply"

    async def delete(self) -> None:
        if self._folder is not None:
            await asyncio.to_thread(shutil.rmtree, self._folder, ignore_errors=True)

    def _made_folder(self) -> Path:
        if self._folder is None:
            with writing_scratch():
                self._folder = Path(tempfile.mkdtemp(prefix="request-", dir=self._scratch))
        return self._folder
