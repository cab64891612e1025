"""Reduces records and output files to the facts that a release guarantees.

Facts omit the wording of messages, measurements, and which step a hint selects.
"""
# Fields whose values are locked. Every other field has only its type locked.
VALUE_FIELDS = {"source", "page", "grid", "line", "status", "givens", "entries", "solution",
                "verdict", "mistakes", "conflicts", "symbols", "count", "valid", "complete",
                "candidates", "finding", "grids", "error"}
# Locked since 1.1.0, under the key "values", because the facts of 1.0.0 hold the types of some.
NESTED_VALUE_FIELDS = {"size", "rules", "box", "regions", "cages", "part", "borders", "walls",
                       "sums", "flaw", "notes", "caption", "number", "label", "corrected", "member",
                       "severity", "repair"}
SUMMARY_FIELDS = ("page", "grid", "status", "givens", "entries", "size", "rules", "finding")
FILE_SIGNATURES = {b"\xff\xd8\xff": "JPEG", b"\x89PNG": "PNG", b"%PDF": "PDF"}


def list_types(value, path=""):
    """Yields the path and the type name of every value that is nested in `value`."""
    if path:
        yield path, type(value).__name__
    if isinstance(value, dict):
        for key, child in value.items():
            yield from list_types(child, f"{path}.{key}")
    elif isinstance(value, list):
        for child in value:
            yield from list_types(child, path + "[]")


def select_fields(record, names):
    return {name: value for name, value in record.items() if name in names}


def describe_record(record):
    """Returns the type of every field of `record`, and the values that are locked."""
    types = {}
    for path, name in sorted(set(list_types(record))):
        types[path] = f"{types[path]} or {name}" if path in types else name
    return {**types, **select_fields(record, VALUE_FIELDS),
            "values": select_fields(record, NESTED_VALUE_FIELDS)}


def summarize_record(record):
    """Returns the fields that show which grid was selected and how it was edited."""
    return select_fields(record, SUMMARY_FIELDS)


def detect_file_type(content):
    return next((name for signature, name in FILE_SIGNATURES.items()
                 if content.startswith(signature)), "other")
