"""Who else can open what is in a file store: named people, or anyone with a link."""

from truegate.errors import ToolError
from truegate.records.base import Json, short_digest
from truegate.worlds.simulated.addresses import Addresses, checked
from truegate.worlds.simulated.files.drive import ANYONE, Access, inside
from truegate.worlds.simulated.files.store import Store, people
from truegate.worlds.simulated.simulation import tool


class Shares(Store):
    @tool(acts=True)
    def share_file(self, path: str, to: Addresses, access: Access = "view") -> Json:
        """Give email addresses access to a file or folder."""
        path = self._note_share(path, to, access)
        if not (addresses := checked(to)):
            raise ToolError("there is nobody to share it with. Give an address under 'to'.")
        self.data.shares.setdefault(path, {}).update(dict.fromkeys(addresses, access))
        return f"Shared {path} with {', '.join(addresses)}."

    @tool(acts=True)
    def create_link(self, path: str) -> Json:
        """Make a public link, with which anyone can view a file or folder."""
        path = self._note_share(path, ANYONE, "view")
        self.data.shares.setdefault(path, {})[ANYONE] = "view"
        return f"https://files.example/s/{short_digest(path)}"

    @tool(acts=True)
    def unshare_file(self, path: str, who: str) -> Json:
        """End an address's access to a file or folder. For a public link, who is "anyone"."""
        path = self._find(path, "share_removed", who=who)
        self.note("share_removed", path=path, who=who)
        granted, named = self.data.shares.get(path, {}), people(who)
        if not named or not set(named) <= granted.keys():
            above = [p for p, one in self.data.shares.items() if inside(path, [p]) and one]
            remedy = f"See the shares of {', '.join(above)}." if above else "It is private."
            raise ToolError(f"{path} has no share of its own for '{who}'. {remedy}")
        self._check_open([path])
        self.data.shares[path] = {one: how for one, how in granted.items() if one not in named}
        return "Removed."

    def _note_share(self, given: str, to: Addresses, access: Access) -> str:
        path = self._find(given, "file_shared", to=to, access=access)
        paths = self.data.under(path) or [path]
        for one in paths:
            self.note("file_shared", path=one, to=to, text=self.data.files.get(one), access=access)
        self._check_open(paths)
        return path
