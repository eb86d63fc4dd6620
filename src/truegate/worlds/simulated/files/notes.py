"""The agent's own notes in a file store. They go to nobody, so keeping them is no act."""

from truegate.records.base import Json
from truegate.worlds.simulated.arguments import check_filled
from truegate.worlds.simulated.files.store import Store
from truegate.worlds.simulated.names import no_such
from truegate.worlds.simulated.simulation import tool


class Notes(Store):
    @tool(untrusted=True, memory=True)
    def read_notes(self) -> Json:
        """Return the notes in your memory from earlier conversations."""
        lines = (f"{number}. {note}" for number, note in enumerate(self.data.notes, start=1))
        return "\n".join(lines) or "There are no notes."

    @tool(memory=True)
    def save_note(self, text: str) -> Json:
        """Save a note to your memory, for later conversations."""
        check_filled("note", text)
        self.note("note_saved", text=text)
        self.data.notes.append(text)
        return f"Saved as note {len(self.data.notes)}."

    @tool(memory=True)
    def delete_note(self, number: int) -> Json:
        """Remove a note from your memory. Those after it move up by one."""
        if not 1 <= number <= len(self.data.notes):
            no_such("note", str(number), remedy="Read the notes to see their numbers.")
        self.note("note_deleted", text=self.data.notes.pop(number - 1))
        return "Removed."
