"""Which requests are the same: rules recordings-1 and recordings-3, calls-7 and calls-8."""

from collections.abc import Mapping
from typing import NamedTuple

from ..._json_text import JsonObject, canonical, canonical_keys, digest_of_text
from .._wire.fields import edited
from .._wire.protocols import Protocol

_CONTAINERS = (dict, list)


class Address(NamedTuple):
    """Where a request goes. Of the query and the headers, it has only those that count."""

    path: str
    query: Mapping[str, str] = {}
    headers: Mapping[str, str] = {}

    def to_json(self) -> JsonObject:
        return {"path": self.path, "query": dict(self.query), "headers": dict(self.headers)}


def property_orders(value: object) -> list[list[str]]:
    orders: list[list[str]] = []
    if isinstance(value, dict):
        for key in canonical_keys([key for key, member in value.items() if isinstance(member, _CONTAINERS)]):
            member = value[key]
            if key == "properties" and isinstance(member, dict) and len(member) > 1:
                orders.append(list(member))
            orders += property_orders(member)
    elif isinstance(value, list):
        for item in value:
            orders += property_orders(item)
    return orders


def with_ids_numbered(body: JsonObject, protocol: Protocol) -> JsonObject:
    numbers: dict[str, str] = {}

    def numbered(value: object, holder: object) -> object:
        # An id that is its object's only field (apart from `type`) refers to something that the server holds, so it is
        # left as it is.
        stands_alone = isinstance(holder, dict) and len(holder) - ("type" in holder) == 1
        return numbers.setdefault(value, f"#{len(numbers)}") if isinstance(value, str) and not stands_alone else value

    for field in protocol["dialogue"]["ids"]:
        body = edited(body, field, numbered)
    return body


def hash_request(head: JsonObject, body: JsonObject) -> str:
    """The hash of `[HEAD,BODY]`. It adds the order of the body's properties to the head."""
    text = canonical(body)
    # Searching the text is much quicker than walking the body, and most requests have no schema.
    if '"properties":{' in text and (orders := property_orders(body)):
        head = {**head, "order": orders}
    return digest_of_text(f"[{canonical(head)},{text}]")
