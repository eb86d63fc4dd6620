"""`truegate schema`."""

import pytest
from jsonschema.validators import validator_for

from support import in_process


@pytest.mark.parametrize(("name", "key"), [("config", "agent"), ("scenario", "goals")])
def test_a_schema_is_all_that_is_printed(project, name, key):
    schema = in_process.truegate(project, "schema", name).json
    validator_for(schema).check_schema(schema)
    assert key in schema["properties"]


def test_a_schema_that_does_not_exist_gets_a_suggestion(project):
    result = in_process.truegate(project, "schema", "scenarios")
    in_process.assert_refused(project, result, "schema", "Did you mean 'scenario'?")
