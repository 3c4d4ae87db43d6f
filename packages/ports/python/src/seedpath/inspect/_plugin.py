"""The module that Inspect's entry point loads, whether or not anyone wants seeds.

Inspect only warns when an entry point fails to load. So all that could fail, such as an import that another version of
Inspect lacks, waits for `enabled`, which is the one method of a hook whose errors stop the run.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from inspect_ai.hooks import Hooks, hooks

from ._variable import SEED_VARIABLE, check_no_proxy, global_seed

if TYPE_CHECKING:
    from inspect_ai.hooks import BeforeModelGenerate, RunEnd, SampleAttemptEnd, TaskEnd, TaskStart


@hooks(name="seeds", description=f"A seed for each sample, epoch and call, from {SEED_VARIABLE}")
class Seeds(Hooks):
    def enabled(self) -> bool:
        if SEED_VARIABLE not in os.environ:
            return False
        global_seed()
        check_no_proxy()
        from ._interception import install

        install()
        return True

    async def on_task_start(self, data: TaskStart) -> None:
        from ._runs import start_task

        start_task(data.spec)

    async def on_before_model_generate(self, data: BeforeModelGenerate) -> None:
        from ._interception import seed_request

        seed_request(data)

    async def on_sample_attempt_end(self, data: SampleAttemptEnd) -> None:
        from ._runs import end_attempt

        end_attempt(data)

    async def on_task_end(self, data: TaskEnd) -> None:
        from ._runs import end_task

        await end_task(data.eval_id, data.log)

    async def on_run_end(self, data: RunEnd) -> None:
        from ._runs import end_run

        end_run()
