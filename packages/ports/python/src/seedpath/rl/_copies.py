"""Transfers a running episode to a pickled or copied environment, or detects that this is not possible."""

import gymnasium
from gymnasium.core import ActType, ObsType
from gymnasium.utils import EzPickle

_SPACES = ("action_space", "observation_space")
# All the attributes that Gymnasium's own MuJoCo environments change during an episode. A subclass may change others.
_MUJOCO_STATE = ("model", "data", "_np_random", "_np_random_seed")


def _adapts_another(base: object) -> bool:
    """An adapter, such as Shimmy's for dm_control, is rebuilt around a copy of the environment that has the episode."""
    arguments = [*getattr(base, "_ezpickle_args", ()), *getattr(base, "_ezpickle_kwargs", {}).values()]
    return any(not isinstance(each, type) and hasattr(each, "reset") and hasattr(each, "step") for each in arguments)


def is_rebuilt_by_pickle(base: object) -> bool:
    """MuJoCo, Box2D and most of PettingZoo pickle only their constructor's arguments."""
    return getattr(type(base), "__setstate__", None) is EzPickle.__setstate__ and not _adapts_another(base)


def _generator_state(base: object) -> int | None:
    """The state of the `np_random` that Gymnasium made. A copy must have the same state to continue correctly."""
    state = getattr(getattr(getattr(base, "_np_random", None), "bit_generator", None), "state", {})
    return int(state["state"]["state"]) if state.get("bit_generator") == "PCG64" else None


def pack_episode(env: gymnasium.Env[ObsType, ActType]) -> dict[str, object]:
    """What to pickle beside an environment that is in mid-episode."""
    base = env.unwrapped
    packed: dict[str, object] = {name: getattr(env, name, None) for name in _SPACES}
    if type(base).__module__.startswith("gymnasium.envs.mujoco."):
        return {**packed, "mujoco": {name: getattr(base, name) for name in _MUJOCO_STATE}}
    return packed if _adapts_another(base) else {**packed, "generator": _generator_state(base)}


def unpack_episode(env: gymnasium.Env[ObsType, ActType], packed: dict[str, object]) -> bool:
    """Puts the packed state into the copy, and returns whether the copy will continue as the original would."""
    base = env.unwrapped
    for name in _SPACES:
        # A rebuilt environment has new spaces, which were never seeded.
        space, original = getattr(env, name, None), packed.get(name)
        if isinstance(space, gymnasium.Space) and type(original) is type(space):
            vars(space).update(vars(original))
    mujoco = packed.get("mujoco")
    if isinstance(mujoco, dict):
        vars(base).update(mujoco)
        vars(vars(base)["mujoco_renderer"]).update(model=mujoco["model"], data=mujoco["data"])
        return True
    now = _generator_state(base)
    return not is_rebuilt_by_pickle(base) and packed.get("generator", now) == now
