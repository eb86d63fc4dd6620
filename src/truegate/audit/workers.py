"""Many small files are judged on all cores. What comes of them stays in their order."""

import os
import signal
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from itertools import chain, islice
from threading import Thread
from typing import TYPE_CHECKING

from truegate.audit.judging import Audited, all_audited
from truegate.audit.log_files import Kind, LogFile
from truegate.audit.logs import Found
from truegate.audit.rules import Rules
from truegate.audit.totals import Basis, basis_of
from truegate.cores import cores
from truegate.limits import MIB

if TYPE_CHECKING:
    from concurrent.futures import Future

_BATCH_BYTES, _BATCH_FILES = MIB, 100
_GROUP = 100
"""So many entries are read, and then judged together."""
_MOST_ENTRIES = 10_000
"""Of one file in a worker, which holds them all. A small file can unpack to any number."""
_MOST_WORKERS = 16
"""One process prints for all of them, and keeps no more busy."""

Judged = tuple[Audited, Basis | None]
_Batch = list[LogFile]
_Outcome = list[list[Judged] | None]


def judged(files: Iterable[LogFile], rules: Rules) -> Generator[Judged, None, None]:
    """The first batch is judged here, so that a small audit starts no process."""
    batches, workers = _batches(files), min(cores(), _MOST_WORKERS)
    for batch in batches if workers < 2 else islice(batches, 1):
        yield from _here(batch, rules)
    if (second := next(batches, None)) is not None:
        yield from _on_workers(chain([second], batches), rules, workers)


def _on_workers(batches: Iterator[_Batch], rules: Rules, workers: int) -> Iterator[Judged]:
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_follow_the_parent)
    waiting: deque[tuple[_Batch, Future[_Outcome] | None]] = deque()
    try:
        for batch in batches:
            is_shared = _is_small(batch[0])
            waiting.append((batch, pool.submit(_of_batch, batch, rules) if is_shared else None))
            if len(waiting) > 2 * workers:
                yield from _collected(*waiting.popleft(), rules)
        while waiting:
            yield from _collected(*waiting.popleft(), rules)
    finally:
        pool.shutdown(cancel_futures=True)


def _collected(batch: _Batch, future: "Future[_Outcome] | None", rules: Rules) -> Iterator[Judged]:
    for file, found in zip(batch, future.result() if future else [None], strict=True):
        if found is None:
            yield from _here([file], rules)
        else:
            file.has_traces = bool(found)
            yield from found


def _batches(files: Iterable[LogFile]) -> Iterator[_Batch]:
    """A large file or a pipe stands alone, and is streamed."""
    batch: _Batch = []
    size = 0
    for file in files:
        if batch and (size > _BATCH_BYTES or len(batch) == _BATCH_FILES or not _is_small(file)):
            yield batch
            batch, size = [], 0
        if _is_small(file):
            batch.append(file)
            size += file.size
        else:
            yield [file]
    if batch:
        yield batch


def _is_small(file: LogFile) -> bool:
    return file.kind is not Kind.PIPE and file.size <= _BATCH_BYTES


def _of_batch(batch: _Batch, rules: Rules) -> _Outcome:
    by_file: dict[str, list[Judged]] = {file.path: [] for file in batch}
    for group in _groups(batch, _MOST_ENTRIES):
        for (path, _, _), one in zip(group, _of_group(group, rules), strict=True):
            by_file[path].append(one)
    each = (by_file[file.path] for file in batch)
    return [found if len(found) < _MOST_ENTRIES else None for found in each]


def _here(batch: _Batch, rules: Rules) -> Iterator[Judged]:
    for group in _groups(batch):
        yield from _of_group(group, rules)


def _groups(batch: _Batch, most_of_a_file: int | None = None) -> Iterator[list[Found]]:
    """An entry of unknown size ends its group, so that no two such are read ahead."""
    group: list[Found] = []
    for file in batch:
        for index, entry in enumerate(islice(file.entries(), most_of_a_file)):
            group.append((file.path, index, entry))
            if len(group) == _GROUP or not (file.is_plain_json and _is_small(file)):
                yield group
                group = []
    yield group


def _of_group(group: list[Found], rules: Rules) -> Iterator[Judged]:
    bases = [basis_of(entry.trace, rules) for _, _, entry in group]
    return zip(all_audited(group, rules), bases, strict=True)


def _follow_the_parent() -> None:
    """Ctrl-C is for the parent to answer. If that is killed, nobody else would end a worker."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
