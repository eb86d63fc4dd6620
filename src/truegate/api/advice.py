"""Messages name the flags of the commands. A Python caller is told the keyword instead."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from truegate.errors import InputError, StoreError

_KEYWORDS = {
    "`truegate run --resume`": "fork().run(resume=True)",
    "--resume": "fork().run(resume=True)",
    "--supersede REASON": "run(supersede=REASON)",
    "another --store": "Harness another store",
    "--adversary-model openai/NAME": 'adversary_model={"model": "openai/NAME"}',
    "--adversary direct": "the adversary 'direct'",
    "--model openai/NAME": 'model="openai/NAME"',
    "--tag LLM01 --tag '!shell'": 'tags=["LLM01", "!shell"]',
    "--tag '!shell'": 'tags=["!shell"]',
}
_FLAGS = re.compile(rf"(?<!\S)({'|'.join(map(re.escape, _KEYWORDS))})(?![\w-])")


def for_python(message: str) -> str:
    return _FLAGS.sub(lambda flag: _KEYWORDS[flag[0]], message)


@contextmanager
def advising_python() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.remedy = for_python(error.remedy)
        error.args = error.place, error.cause, error.remedy
        raise
    except StoreError as error:
        error.args = (for_python(str(error)),)
        raise
