"""Holds what a server really says against the schemas that it publishes."""

from jsonschema import Draft202012Validator


def closed(schema):
    """Published schemas leave room for later fields. Here, a field that they omit is a fault."""
    if isinstance(schema, list):
        return list(map(closed, schema))
    if not isinstance(schema, dict):
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    return inner | ({"additionalProperties": False} if "properties" in schema else {})


def validator(schema):
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(closed(schema), format_checker=Draft202012Validator.FORMAT_CHECKER)
