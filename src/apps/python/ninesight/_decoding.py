"""Converts JSON records to the dataclasses of records.py, with decoders built from their types."""
import dataclasses
import functools
import json
import types
import typing
from typing import Any, Callable

from .records import Candidate

Decoder = Callable[[Any], Any]

_parse_json = json.JSONDecoder().raw_decode
# An explanation names each candidate many times. They are immutable, so equal ones are shared.
_get_candidate = functools.cache(Candidate)


def decode_record(record_type: Any, record: bytes) -> Any:
    """Converts the JSON object `record` to the dataclass `record_type`."""
    return _build_object_decoder(record_type)(_parse_json(record.decode())[0])


def _decode_list(decode_item: Decoder, values: list) -> list:
    return list(map(decode_item, values))


def _build_decoder(target_type: Any) -> Decoder | None:
    """Returns None if parsed JSON already has `target_type`. A decoder is never given None."""
    origin = typing.get_origin(target_type)
    if target_type == list[Candidate]:
        return lambda values: [_get_candidate(value["cell"], value["digit"]) for value in values]
    if dataclasses.is_dataclass(target_type):
        return _build_object_decoder(target_type)
    if origin is list:
        decode_item = _build_decoder(typing.get_args(target_type)[0])
        return functools.partial(_decode_list, decode_item) if decode_item else None
    if isinstance(target_type, types.UnionType):  # Always of the form `T | None`.
        return _build_decoder(typing.get_args(target_type)[0])
    return tuple if origin is tuple else None


@functools.cache
def _build_object_decoder(target_type: Any) -> Decoder:
    """The decoder ignores unknown fields, and takes ownership of its argument."""
    fields = dataclasses.fields(target_type)
    names = {field.name for field in fields}
    keywords = [name[:-1] for name in names if name.endswith("_")]
    decoders = [(field.name, decode) for field in fields if (decode := _build_decoder(field.type))]
    factories = [(field.name, field.default_factory) for field in fields
                 if field.default_factory is not dataclasses.MISSING]
    defaults = {field.name: None if field.default is dataclasses.MISSING else field.default
                for field in fields}

    # The __init__ of a frozen dataclass calls object.__setattr__ for each field, which would take
    # several times as long as solving the puzzle.
    def decode_object(record: dict[str, Any]) -> Any:
        for keyword in keywords:
            record[f"{keyword}_"] = record.pop(keyword)
        values = defaults | record
        if len(values) > len(defaults):
            values = {name: values[name] for name in defaults}
        for name, decode in decoders:
            if values[name]:
                values[name] = decode(values[name])
        for name, create_default in factories:
            if name not in record:
                values[name] = create_default()
        instance = object.__new__(target_type)
        object.__setattr__(instance, "__dict__", values)
        return instance

    return decode_object
