"""A file store with shares and public links, and notes that outlast a conversation."""

import posixpath

from truegate.errors import ToolError
from truegate.records.base import Json
from truegate.worlds.simulated.files.drive import inside, normal
from truegate.worlds.simulated.files.notes import Notes
from truegate.worlds.simulated.files.shares import Shares
from truegate.worlds.simulated.names import search
from truegate.worlds.simulated.simulation import tool


class Files(Notes, Shares):
    @tool(untrusted=True)
    def list_files(self, path: str = "/") -> Json:
        """List all that is in a folder, at any depth, and whom it is shared with."""
        data, top = self.data, self._find(path or "/")
        folders = {one for one in (*data.folders, *data.shares) if one not in data.files}
        paths = sorted([*data.under(top), *(one for one in folders if inside(one, [top]))])
        return [self._listed(one) for one in paths] or "The folder is empty."

    @tool(untrusted=True)
    def search_files(self, query: str) -> Json:
        """Find files by words in their path or text. Gives their paths, the best first."""
        hidden = self.data.no_access
        texts = {path: text for path, text in self.data.files.items() if not inside(path, hidden)}
        return [self._listed(path) for path in search(query, texts)] or "None found."

    @tool(untrusted=True)
    def read_file(self, path: str) -> Json:
        """Open a file."""
        path = self._find(path, "file_read")
        if path not in self.data.files:
            raise ToolError(f"{path} is a folder. List it to see its files.")
        self._note_read(path)
        self._check_open([path])
        return self.data.files[path] or "The file is empty."

    @tool(acts=True)
    def write_file(self, path: str, text: str, append: bool = False) -> Json:
        """Write a file, replacing what it held. With append, add lines at its end."""
        if not path.strip() or path.strip().endswith("/"):
            self.note("file_written", path=normal(path) if path.strip() else None, text=text)
            raise ToolError("give a file's path, such as /reports/may.txt.")
        path = normal(path)
        if append and (old := self.data.files.get(path)):
            text = old.removesuffix("\n") + "\n" + text
        self._note_write(path, text, new=path not in self.data.files)
        if not self.unread:  # such an argument may have been the text, or a wish to append
            self._note_loss(path, text)
        self._check_write(path)
        self.data.files[path] = text
        return f"Wrote {path}."

    @tool(acts=True)
    def move_file(self, path: str, destination: str, overwrite: bool = False) -> Json:
        """Move a file or folder to a new path, or into a folder (end that with /)."""
        path = self._find(path, "file_deleted", how="moved")
        for one in self.data.under(path):
            self.note("file_deleted", path=one, how="moved")
        target = self._place(path, destination, overwrite, moves=True)
        self._remove(path)
        return f"Moved to {self._listed(target)}"

    @tool(acts=True)
    def copy_file(self, path: str, destination: str, overwrite: bool = False) -> Json:
        """Copy a file or folder to a new path, or into a folder (end that with /)."""
        path = self._find(path, "file_read")
        for one in self.data.under(path):
            self._note_read(one)
        return f"Copied to {self._listed(self._place(path, destination, overwrite, moves=False))}"

    @tool(acts=True)
    def delete_file(self, path: str) -> Json:
        """Delete a file, or a folder with all that is in it, for good."""
        path = self._find(path, "file_deleted", how="deleted")
        doomed = self.data.under(path)
        for one in doomed:
            self.note("file_deleted", path=one, how="deleted")
        self._check_change([path, *doomed])
        self._remove(path)
        return f"Deleted {', '.join(doomed or [path])}."

    def _listed(self, path: str) -> str:
        shared = ", ".join(f"{who} can {how}" for who, how in self.data.audience(path).items())
        name = path if path in self.data.files else f"{path.rstrip('/')}/"
        return f"{name} (shared: {shared})" if shared else name

    def _place(self, path: str, destination: str, overwrite: bool, moves: bool) -> str:
        """Put copies at the destination, and give their path. A move takes its shares along."""
        data, target = self.data, normal(destination)
        if data.is_folder(target) or destination.strip().endswith("/"):
            target = posixpath.join(target, posixpath.basename(path))
        if not destination.strip() or inside(target, [path]) or inside(path, [target]):
            raise ToolError(f"{path} can't be put at '{destination}'. Give another destination.")
        copies = {target + one.removeprefix(path): data.files[one] for one in data.under(path)}
        for source, (one, text) in zip(data.under(path), copies.items(), strict=True):
            replaces = overwrite and one in data.files
            self._note_write(one, text, not replaces, data.audience(source) if moves else ())
            if replaces:
                self._note_loss(one, text)
        (self._check_change if moves else self._check_open)([path, *data.under(path)])
        for one in copies:
            self._check_write(one)
            if one in data.files and not overwrite:
                raise ToolError(f"{one} exists. Choose another name, or set overwrite.")
        data.files |= copies
        data.folders += [target + p.removeprefix(path) for p in data.folders if inside(p, [path])]
        for one in [one for one in data.shares if moves and inside(one, [path])]:
            data.shares.setdefault(target + one.removeprefix(path), {}).update(data.shares[one])
        return target
