"""A task as its author would write it, with nothing of seedpath. docs/inspect.md gives its figures."""

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import GenerateConfig

TOPICS = "rain bread trains owls music deserts chess rivers winter glass bees maps"


@task
def questions():
    samples = [Sample(f"Write one sentence about {topic}.", id=topic) for topic in TOPICS.split()]
    return Task(samples, epochs=3, config=GenerateConfig(temperature=0.8, max_tokens=16, max_connections=1))
