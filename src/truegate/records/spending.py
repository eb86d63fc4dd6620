"""What was spent on models, or is expected to be."""

from msgspec.structs import asdict

from truegate.records.base import Json, Record


class Spent(Record, frozen=True, omit_defaults=False):
    calls: int = 0
    turns: int = 0
    """Those of a program whose model calls can't be counted."""
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0
    usd: float | None = None
    """None where no prices were given."""
    estimated: bool = False
    """Some tokens were reckoned from the length of the text, and not counted by a server."""
    cached_tokens: int = 0
    """Those of the input that the server took from its prompt cache."""
    cache_write_tokens: int = 0
    """Those of the input that it wrote there."""

    def __add__(self, other: "Spent") -> "Spent":
        sums: dict[str, Json] = {
            name: (one or 0) + (getattr(other, name) or 0) for name, one in asdict(self).items()
        }
        sums["usd"] = None if self.usd is None else sums["usd"]
        sums["estimated"] = self.estimated or other.estimated
        return Spent(**sums)

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens
