"""One `Model.generate` in a sample. Each try that Inspect makes at it has a ticket, and so a line in the log."""

from inspect_ai.hooks import BeforeModelGenerate
from inspect_ai.log._samples import ActiveSample
from inspect_ai.model import GenerateConfig, Model, ModelCall, ModelOutput

from .._errors import SeedingError
from ..llm._calls.ticket import Outcome, Ticket
from ._outcomes import note_for_cache, outcome_from_cache, outcome_of
from ._runs import failing_the_run, raise_earlier_failure, task_run


def _remove_own_seed(config: GenerateConfig) -> bool:
    """Removes the config's seed, and returns whether it had one. Each call has its own copy of the config."""
    in_extra_body = config.extra_body.pop("seed", None) if config.extra_body else None
    had_one = config.seed is not None or in_extra_body is not None
    config.seed, config.extra_body = None, config.extra_body or None
    return had_one


class Call:
    def __init__(self, model: Model, sample: ActiveSample) -> None:
        self.model, self._sample = model, sample
        self._run = task_run(sample.eval_id)
        self._request: BeforeModelGenerate | None = None
        self._ticket: Ticket | None = None
        self._was_sent = False

    def begin_try(self, request: BeforeModelGenerate) -> Ticket:
        with failing_the_run():
            self.abandon()
            self._was_sent = False
            # On a retry, the seed in the config is ours.
            if _remove_own_seed(request.config) and self._request is None:
                cause = (
                    "The seed from --seed or from a config is replaced, since a fixed seed makes every epoch a copy."
                )
                self._run.notices.warn(cause)
            self._request = request
            self._ticket = self._run.attempt_of(self._sample).begin_call(request, self.model.role)
            request.config.seed = self._ticket.seed
            return self._ticket

    def seeded_ticket(self) -> Ticket:
        """Returns the ticket of this try, or raises.

        A hook cannot refuse a call, so this check runs before the provider is called or a cached reply is used.
        """
        raise_earlier_failure()
        if self._request is None:
            with failing_the_run():
                cause = "Inspect did not show this call to seedpath's hook, so it would have no seed."
                raise SeedingError("seed-unsupported", f"{cause} This version of Inspect may not be supported.")
        # Inspect sends a request that waited for a person's approval again, without calling its hooks.
        return self._ticket or self.begin_try(self._request)

    def after_sending(self, ticket: Ticket, output: ModelOutput | None, raw: ModelCall | None) -> None:
        with failing_the_run():
            outcome = outcome_of(ticket, str(self.model), output, raw, self._run.notices)
            if output and self._request and self._request.cache:
                note_for_cache(output, ticket, outcome)
            self._ticket, self._was_sent = None, True
            ticket.end(outcome)

    def finish(self, output: ModelOutput) -> None:
        """An output for a try that never reached the provider is from Inspect's cache."""
        if self._was_sent:
            return
        ticket, self._ticket = self.seeded_ticket(), None
        with failing_the_run():
            ticket.end(outcome_from_cache(ticket, str(self.model), output, self._run.notices))

    def abandon(self) -> None:
        """Frees the seed of a try that Inspect did not make, as when a limit is reached. The try is not logged."""
        ticket, self._ticket = self._ticket, None
        if ticket:
            ticket.write_line = None
            ticket.end(Outcome("unsent"))
