"""Which row of the provider table a request's path belongs to, and which protocol reads its reply."""

import re
from typing import Literal, NamedTuple

from ..._errors import SeedingError
from ..._json_text import JsonObject
from .._providers import Provider, read_table
from .._wire.fields import first_at
from .._wire.protocols import Protocol, protocol_table, protocols_by_id

# `own` is the transport's provider, `related` a row that it also serves, and `foreign` any other vendor's endpoint.
Kind = Literal["own", "related", "foreign"]


class Route(NamedTuple):
    # The entry of the row's `paths` that the path ends in.
    ending: str
    row: Provider
    kind: Kind


def routes_of(provider: Provider) -> list[Route]:
    """The longest ending comes first, so that `/chat/completions` is not taken for `/completions`."""
    rows = read_table().values()
    related = [row for row in rows if row.serves_any_vendor or row.id in provider.also_serves]
    # Rows that are served through another have paths such as `/conversations`, which other services use too.
    served = {served_id for row in rows for served_id in row.also_serves}
    groups: dict[Kind, list[Provider]] = {
        "own": [provider],
        "related": related,
        "foreign": [row for row in rows if row.id not in served],
    }
    by_ending: dict[str, Route] = {}
    for kind, group in groups.items():
        for row in group:
            for ending in row.paths:
                by_ending.setdefault(ending, Route(ending, row, kind))
    return sorted(by_ending.values(), key=lambda route: -len(route.ending))


def find_route(routes: list[Route], path: str) -> Route | None:
    """None for a path that is no known generation call."""
    path = path.removesuffix("/").replace("%3A", ":").replace("%3a", ":")
    for route in routes:
        if "*" not in route.ending:
            if path.endswith(route.ending):
                return route
        elif re.search("[^/]*".join(map(re.escape, route.ending.split("*"))) + "$", path):
            # Vertex counts Claude's tokens at the path of a model that is named `count-tokens`.
            return None if names_other_job(path) else route
    return None


def protocol_of(route: Route, path: str) -> Protocol:
    """One server may speak several protocols, so if the path belongs to another than the row's, the path decides."""
    protocols, ending = protocols_by_id(), route.ending
    named, native = protocols[route.row.protocol], protocols.get(route.row.id)
    if not named["paths"] or ending in named["paths"]:
        return named
    # A server may speak its own protocol at one path, and OpenAI's at the same path under /v1.
    if native and ending in native["paths"] and not path.endswith(f"/v1{ending}"):
        return native
    return next((protocol for protocol in protocols.values() if ending in protocol["paths"]), named)


def protocol_of_other_path(path: str) -> Protocol:
    """Most such paths have no record, and then any JSON without an error will do."""
    for protocol in protocols_by_id().values():
        if any(names_other_job(ending) and path.endswith(ending) for ending in protocol["paths"]):
            return protocol
    return protocols_by_id()["json"]


def names_other_job(path: str) -> bool:
    """Counting tokens and embedding take the same bodies as generating does, so only the path tells them apart."""
    job = "/".join(path.split("/")[-2:]).lower()
    return any(word in job for word in protocol_table()["generation_signs"]["other_jobs"])


def looks_like_generation(path: str, body: JsonObject) -> bool:
    signs = protocol_table()["generation_signs"]
    fields = signs["fields"] + (signs["beside_model"] if body.get("model") is not None else [])
    return not names_other_job(path) and first_at(body, fields) is not None


def wrong_endpoint(route: Route, provider: Provider) -> SeedingError:
    paths = ", ".join(provider.paths)
    cause = f"A call to {route.ending} went through a transport for {provider.id}, which serves {paths}"
    fix = f"Call one of those paths, or give the transport this call's provider, such as {route.row.id}."
    return SeedingError("wrong-endpoint", f"{cause}, so its seed would be lost. {fix}")
