"""Follows each model call from its start to its end.

A hook can set a seed, but it cannot refuse a call. Nor does it learn what was sent, because Inspect drops the raw
requests from its events after the first few of a sample. So two public methods are wrapped, but only when seeding is
turned on. `Model.generate` covers a whole call with its retries. A provider's `generate` covers one try, and returns
the raw request.
"""

import os
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from contextvars import ContextVar
from functools import cache, wraps
from typing import Concatenate, ParamSpec

from inspect_ai.hooks import BeforeModelGenerate
from inspect_ai.log._samples import active_model_event_call, sample_active
from inspect_ai.model import Model, ModelAPI, ModelCall, ModelOutput
from inspect_ai.util import LimitExceededError

from ._call import Call
from ._notices import Notices
from ._runs import failing_the_run
from ._variable import SEED_VARIABLE

_Arguments = ParamSpec("_Arguments")
_Reply = ModelOutput | tuple[ModelOutput | Exception, ModelCall]

_current: ContextVar[Call | None] = ContextVar("seedpath_call", default=None)
_notices = Notices()


def _watching_tries(
    generate: Callable[Concatenate[ModelAPI, _Arguments], Awaitable[_Reply]],
) -> Callable[Concatenate[ModelAPI, _Arguments], Coroutine[None, None, _Reply]]:
    @wraps(generate)
    async def watched(api: ModelAPI, /, *args: _Arguments.args, **keywords: _Arguments.kwargs) -> _Reply:
        call = _current.get()
        if call is None or call.model.api is not api:
            return await generate(api, *args, **keywords)
        ticket = call.seeded_ticket()
        # A provider may call its base class, which may be wrapped too.
        token = _current.set(None)
        try:
            reply = await generate(api, *args, **keywords)
        except BaseException:
            call.after_sending(ticket, None, active_model_event_call())
            raise
        finally:
            _current.reset(token)
        output, raw = reply if isinstance(reply, tuple) else (reply, active_model_event_call())
        call.after_sending(ticket, output if isinstance(output, ModelOutput) else None, raw)
        return reply

    return watched


@cache
def _watch_provider(provider: type[ModelAPI]) -> None:
    provider.generate = _watching_tries(provider.generate)  # type: ignore[method-assign, assignment]


def _watching_calls(
    generate: Callable[Concatenate[Model, _Arguments], Awaitable[ModelOutput]],
) -> Callable[Concatenate[Model, _Arguments], Coroutine[None, None, ModelOutput]]:
    @wraps(generate)
    async def watched(model: Model, /, *args: _Arguments.args, **keywords: _Arguments.kwargs) -> ModelOutput:
        sample = sample_active()
        # A notebook may have removed the variable since an earlier run.
        if sample is None or SEED_VARIABLE not in os.environ:
            return await generate(model, *args, **keywords)
        _watch_provider(type(model.api))
        call = Call(model, sample)
        token = _current.set(call)
        try:
            output = await generate(model, *args, **keywords)
            call.finish(output)
            return output
        finally:
            _current.reset(token)
            call.abandon()

    return watched


@cache
def install() -> None:
    Model.generate = _watching_calls(Model.generate)  # type: ignore[method-assign, assignment]


def seed_request(request: BeforeModelGenerate) -> None:
    """The hook runs before Inspect looks in its cache, so the seed is a part of the cache's key."""
    if call := _current.get():
        # The error is kept, and raised again where Inspect does not swallow it.
        with suppress(Exception):
            call.begin_try(request)
    elif sample_active() is None:
        _notices.warn("A model was called outside a running sample, as by inspect score. Such calls get no seeds.")
    else:
        cause = f"A call to {request.model_name} bypassed seedpath, so it would have no seed."
        # Inspect lets only this kind of error out of a hook. With any other, it would send the request.
        with failing_the_run():
            message = f"{cause} Set {SEED_VARIABLE} before the task is loaded."
            raise LimitExceededError("custom", value=1, limit=0, message=message)
