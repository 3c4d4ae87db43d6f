"""Tests against real RL libraries. They run in the environment `rl`, from packages/ports/test/python-rl.test.ts."""

import os

import pytest
from seedpath import DefaultSeedGenerator

# Nothing is rendered, so no display or graphics library is needed.
os.environ.update(MUJOCO_GL="disable", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")


@pytest.fixture
def run():
    return DefaultSeedGenerator(42).for_task("t").for_repetition(0)
