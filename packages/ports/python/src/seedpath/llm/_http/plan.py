"""Decides what becomes of a request: it is seeded, refused, recorded without a seed, or passed on."""

import re
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..._errors import SeedingError
from ..._json_text import JsonObject
from .._apply_seed import find_seed_problem
from .._calls.ticket import Outcome, Ticket
from .._providers import Provider
from .._stores.request_key import SentRequest
from .._stores.slot import Slot
from .._wire.fields import first_at
from .._wire.replies import Expectation, expectation_of, first_text
from .exchange import Exchange
from .observe import SeededCall, note_fingerprint
from .outgoing import Outgoing, address_of, is_declared_as_text, is_signed, read_body, signs_our_headers
from .routes import (
    Route,
    looks_like_generation,
    names_other_job,
    protocol_of,
    protocol_of_other_path,
    wrong_endpoint,
)
from .seed_text import OnUnsupported, SeededText, seed_text
from .seeders import CallRequest
from .setup import Setup

# It is given the request's body. None means that the request is passed on, and its reply is not read.
Plan = Callable[[bytes], Exchange | None]

_NAME_THE_PATH = "Add its path with define_provider(provider, paths=[...])"
_MODEL_IN_PATH = re.compile(r"/models?/([^/]+)[:/][\w-]+$", re.ASCII)


def plan_for(setup: Setup, outgoing: Outgoing, is_in_memory: bool) -> Plan | None:
    """None for a request that is passed on without a look at its body."""
    seeder, folder = setup.seeder, setup.folder
    if seeder.is_per_call and signs_our_headers(outgoing):
        cause = "The request's AWS SigV4 signature covers a Seedpath- header, which is removed before sending."
        raise SeedingError("signed-request", f"{cause} Sign it in the inner transport.")
    if outgoing.method == "POST":
        if route := setup.route_at(outgoing.path):
            return partial(_plan_generation, setup, outgoing, route)
        matters = (folder or seeder.is_seeding) and not names_other_job(outgoing.path)
        # An upload can be of any size, so a body that is not yet in memory is read only when it is declared as text.
        if (matters or (folder and folder.takes_all_calls)) and (is_in_memory or is_declared_as_text(outgoing)):
            return partial(_plan_other, setup, outgoing)
    _warn_or_refuse(setup, outgoing, is_generation=False, is_recorded=False)
    return None


def _serving_row(setup: Setup, route: Route, body: JsonObject, seed: int | None) -> tuple[Provider, OnUnsupported]:
    """Chooses the row that serves a call, and what to do if that row cannot take the seed.

    The user chose the options for the row that they named. So a call that another row serves is never refused for
    lacking a seed. It is sent without one, and an error becomes a warning.
    """
    row = route.row
    is_excluded = route.kind != "foreign" and row.no_seed_beside and first_at(body, [row.no_seed_beside]) is not None
    if route.kind != "related" and not is_excluded:
        return setup.provider, setup.on_unsupported
    if is_excluded or setup.provider.wire_field is None or (seed is not None and find_seed_problem(row, seed, "")):
        row = replace(row, wire_field=None, wire_alias=None)
    return row, "warn" if setup.on_unsupported == "error" else setup.on_unsupported


def _plan_generation(setup: Setup, outgoing: Outgoing, route: Route, content: bytes) -> Exchange | None:
    given, seeder = read_body(content), setup.seeder
    refusal = wrong_endpoint(route, setup.provider) if route.kind == "foreign" and seeder.is_seeding else None
    if given is None:
        if not seeder.is_seeding and not setup.folder:
            return None
        cause = f"The body of the call to {outgoing.path} is not a JSON object in UTF-8"
        fix = "Send JSON, and compress it only in the inner transport."
        raise refusal or SeedingError("invalid-request-body", f"{cause}, so it cannot be seeded or recorded. {fix}")
    text, body = given
    address, protocol = address_of(outgoing, is_known=True), protocol_of(route, outgoing.path)
    # A call that will be refused has no serving row, so it is not counted when looking for calls that share a seed.
    serving = None if refusal else _serving_row(setup, route, body, None)[0]
    request = CallRequest(outgoing, address, protocol, body, serving)
    seed, ticket = seeder.begin(request)
    try:
        # The refusal is raised here and not earlier, so that the call gets a line in the call log.
        if refusal:
            raise refusal
        row, on_unsupported = _serving_row(setup, route, body, seed)
        seeded = seed_text(row, text, body, seed, on_unsupported, seeder.replaces)
        if seeded.text != text:
            if is_signed(outgoing):
                cause = f"The call to {outgoing.path} is signed with AWS SigV4, and a seed would break its signature."
                raise SeedingError(
                    "signed-request", f"{cause} Sign it in the inner transport, or seed it before it is signed."
                )
            content = seeded.text.encode()
        return Exchange(
            content,
            expectation_of(protocol, route.ending, body),
            _planned(row, request, seeded),
            row.fingerprint_field,
            ticket,
            _slot(setup, row, request, seed, seeded),
            partial(_observe, setup, request, ticket),
        )
    except BaseException:
        if ticket:
            ticket.end(Outcome("unsent"))
        raise


def _plan_other(setup: Setup, outgoing: Outgoing, content: bytes) -> Exchange | None:
    """A request to a path that the table lacks cannot be seeded. The user is warned if it looks like it should be."""
    given, path = read_body(content), outgoing.path
    is_generation = given is not None and looks_like_generation(path, given[1])
    is_recorded = given is not None and setup.folder is not None and setup.folder.takes_all_calls
    # A generation call that could not be seeded must still be logged. Otherwise the log would suggest that every call
    # was seeded.
    if given is None or not (is_recorded or (is_generation and setup.seeder.is_per_call)):
        _warn_or_refuse(setup, outgoing, is_generation, is_recorded)
        return None
    text, body = given
    request = CallRequest(outgoing, address_of(outgoing, is_known=False), protocol_of_other_path(path), body, None)
    # Equal texts have equal embeddings in every repetition, so such calls need no seed. Any other call may sample, so
    # it gets a seed that keeps its repetitions apart.
    seed, ticket = (None, None) if names_other_job(path) else setup.seeder.begin(request)
    try:
        _warn_or_refuse(setup, outgoing, is_generation, is_recorded)
        unseeded = SeededText(text, body, "unseeded" if seed is None else "omitted", seed)
        planned = _planned(setup.provider, request, unseeded)
        slot = _slot(setup, setup.provider, request, seed, unseeded) if is_recorded else None
        return Exchange(content, Expectation(request.protocol, False, 1), planned, None, ticket, slot, None)
    except BaseException:
        if ticket:
            ticket.end(Outcome("unsent"))
        raise


def _warn_or_refuse(setup: Setup, outgoing: Outgoing, is_generation: bool, is_recorded: bool) -> None:
    request, folder = f"{outgoing.method} {outgoing.path}", setup.folder
    escapes_replay = folder is not None and folder.is_offline and not is_recorded
    if is_generation and escapes_replay:
        cause = f"{request} looks like a generation call, but {setup.provider.id} has no such path"
        fix = f'{_NAME_THE_PATH}, or record with calls="all".'
        raise SeedingError("recording-missing", f"{cause}, so it has no recording. No call was made. {fix}")
    if is_generation and (not is_recorded or setup.seeder.is_seeding):
        fate = "and is recorded but not seeded" if is_recorded else "but is neither seeded nor recorded"
        message = f"looks like a generation call, {fate}. {_NAME_THE_PATH}."
    elif escapes_replay:
        message = 'reaches the server although this is a replay. calls="all" records every POST of a JSON object.'
    else:
        return
    warnings.warn(f"{request} {message}", stacklevel=2)


def _planned(row: Provider, request: CallRequest, seeded: SeededText) -> SeededCall:
    model = first_text([request.body], ["model"])
    if model is None and (in_path := _MODEL_IN_PATH.search(request.outgoing.path)):
        model = in_path[1]
    return SeededCall(row.id, seeded.seed, seeded.status, model, fingerprint=None, ok=False, replayed=False)


def _slot(setup: Setup, row: Provider, request: CallRequest, seed: int | None, seeded: SeededText) -> Slot | None:
    if setup.folder is None:
        return None
    # Identical calls may swap their seeds from run to run, so each must be able to find the other's recording.
    numbers_ids = setup.seeder.is_per_call and seed is not None
    sent = SentRequest(row.id, seed, seeded.status, request.protocol, request.address, seeded.body, numbers_ids)
    return Slot(setup.folder, sent)


def _observe(setup: Setup, request: CallRequest, ticket: Ticket | None, call: SeededCall) -> None:
    if setup.on_call:
        setup.on_call(call)
    setup.seeder.note(request, ticket, call)
    note_fingerprint(request.outgoing.server, call)
