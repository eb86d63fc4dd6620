"""`truegate schema`."""

from typing import Annotated

from typer import Argument

from truegate.cli import completion
from truegate.cli.exits import answering


def schema(
    name: Annotated[
        str,
        Argument(
            metavar="NAME",
            help="config, or scenario, which also serves _suite.yaml.",
            autocompletion=completion.schemas,
        ),
    ],
) -> None:
    """Print the JSON Schema of a file format, for an editor.

    Examples:
        truegate schema scenario > truegate-schemas/scenario.json
    """
    with answering(as_json=False) as answer:
        from truegate.schemas import Format, schema_text
        from truegate.sources.values import node_of

        chosen = node_of(name, "schema", "name").choice(list(Format), "schema")
        answer.write(schema_text(Format(chosen)))
