"""Running requests against the class file, so that no reply tells of a change that is not yet on disk."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context, copy_context
from typing import Any, NamedTuple, TypeVar

from saddlepoint.web.pool import Busy

Result = TypeVar("Result")


class _Step(NamedTuple):
    action: Callable[[], Any]
    context: Context
    reply: asyncio.Future[Any]


class Transactions:
    """Steps that arrive during one commit share the next, so a slow disk costs one wait and not one each."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db, self._waiting = db, list[_Step]()
        self._draining: asyncio.Task[None] | None = None
        self._disk = ThreadPoolExecutor(1)

    async def run(self, action: Callable[[], Result]) -> Result:
        """A step that raises changes nothing."""
        reply: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Step(action, copy_context(), reply))
        if not self._draining or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await reply

    def close(self) -> None:
        self._disk.shutdown()
        self._db.close()

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                outcomes = await self._committed(batch)
            except sqlite3.Error as error:
                with suppress(sqlite3.Error):
                    self._db.rollback()
                refusal = f"the class file cannot be written ({error}), so this was not saved."
                outcomes = [Busy(refusal) for _ in batch]
            for step, outcome in zip(batch, outcomes, strict=True):
                if not step.reply.cancelled():
                    (step.reply.set_exception if isinstance(outcome, Exception) else step.reply.set_result)(
                        outcome
                    )

    async def _committed(self, batch: list[_Step]) -> list[Any]:
        changes = self._db.total_changes
        self._db.execute("BEGIN")
        outcomes = list(map(self._outcome, batch))
        if self._db.total_changes == changes:
            self._db.commit()
        else:
            await asyncio.get_running_loop().run_in_executor(self._disk, self._db.commit)
        return outcomes

    def _outcome(self, step: _Step) -> Any:
        self._db.execute("SAVEPOINT step")
        try:
            outcome = step.context.run(step.action)
        except sqlite3.OperationalError:
            raise
        except Exception as error:
            self._db.execute("ROLLBACK TO step")
            outcome = error
        self._db.execute("RELEASE step")
        return outcome
