"""Finds out whether a seed was sent. Only the raw request proves it, as a provider may ignore Inspect's setting."""

from inspect_ai.model import ModelCall, ModelOutput

from ..llm._calls.ticket import Outcome, Ticket
from ..llm._providers import find_provider
from ..llm._wire.fields import first_at
from ._chat import digest_of
from ._endpoints import row_that_served, sent_value
from ._notices import Notices

_CACHE_NOTE = "seedpath"


def _why_omitted(ticket: Ticket, model_name: str, raw: ModelCall | None) -> str:
    if raw is None:
        return f"Inspect keeps no raw request for {model_name}, so seedpath cannot confirm that its seeds are sent."
    cause = f"{model_name} gets no seeds"
    if ticket.provider.id == "openai-responses":
        return f"{cause}, because the Responses API takes none. Try -M responses_api=false."
    if ticket.provider.wire_field is None:
        return f"{cause}, because {ticket.provider.id} takes none."
    return f"{cause}, because Inspect's provider leaves them out of its requests."


def _delivery(ticket: Ticket, model_name: str, raw: ModelCall | None, notices: Notices) -> Outcome:
    request = raw.request if raw else {}
    row = ticket.provider = row_that_served(ticket.provider, request)
    sent = sent_value(request, row.wire_field, row.wire_alias)
    if not isinstance(sent, int) or isinstance(sent, bool):
        return Outcome("omitted")
    if sent != ticket.seed:
        cause = f"{model_name} sends the seed {sent} in place of the derived one, so its epochs may be copies."
        notices.warn(f"{cause} Remove it from the model's arguments or from another hook.", f"kept {model_name}")
        return Outcome("kept", sent)
    for field, value in row.requires.items():
        if sent_value(request, field) != value:
            notices.warn(f"{row.id} may drop the seeds of {model_name}. Set {field} to {value} in its arguments.")
    return Outcome("sent", sent)


def outcome_of(
    ticket: Ticket, model_name: str, output: ModelOutput | None, raw: ModelCall | None, notices: Notices
) -> Outcome:
    """`output` is None when the provider failed. It also corrects the ticket's row to the API that was used."""
    outcome = _delivery(ticket, model_name, raw, notices)
    if outcome.status == "omitted" and (raw or output):
        consequence = "Its replies will not repeat, and the call log says omitted."
        notices.warn(f"{_why_omitted(ticket, model_name, raw)} {consequence}")
    # Inspect turns some refused requests, such as one that is too long, into an output.
    if output is None or output.empty or (raw and raw.error):
        return outcome._replace(model=model_name)
    field = ticket.provider.fingerprint_field
    fingerprint = first_at(raw.response, [field]) if raw and field else None
    return outcome._replace(
        ok=True,
        model=output.model or model_name,
        fingerprint=fingerprint if isinstance(fingerprint, str) and fingerprint else None,
        reply_digest=digest_of(output),
    )


def note_for_cache(output: ModelOutput, ticket: Ticket, outcome: Outcome) -> None:
    """Inspect's cache keeps the output and not the request, so the output must say what was sent for it."""
    note = {"provider": ticket.provider.id, "sent_seed": outcome.sent_seed, "fingerprint": outcome.fingerprint}
    output.metadata = {**(output.metadata or {}), _CACHE_NOTE: note}


def outcome_from_cache(ticket: Ticket, model_name: str, output: ModelOutput, notices: Notices) -> Outcome:
    note = (output.metadata or {}).get(_CACHE_NOTE, {})
    ticket.provider = find_provider(note.get("provider", ticket.provider))
    sent = note.get("sent_seed")
    if sent != ticket.seed:
        notices.warn(f"Inspect's cache has replies of {model_name} that were not made with their derived seeds.")
    return Outcome(
        "omitted" if sent is None else "sent" if sent == ticket.seed else "kept",
        sent,
        ok=True,
        model=output.model or model_name,
        fingerprint=note.get("fingerprint"),
        reply_digest=digest_of(output),
        replayed=True,
    )
