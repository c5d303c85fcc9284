"""Joins the outputs that pass into and out of instances through a func_instance_io_proxy."""

from collections.abc import Iterator

from nutmaze.vmf.model import PROXY, Entity, Instance, Map
from nutmaze.vmf.outputs import Output

_PREFIX = "instance:"


def proxied(text: str) -> tuple[str, str] | None:
    """The name and the input or output in `instance:name;Input`."""
    if not text.lower().startswith(_PREFIX):
        return None
    name, _, rest = text[len(_PREFIX) :].partition(";")
    return name, rest


def join_proxies(whole: Map) -> None:
    """An output that no proxy passes on stays as it is written, and so leads nowhere."""
    for entity, instance in whole.instances.items():  # outer instances come first
        for output in entity.outputs:
            _lead_out(instance, output)
    for entity in whole.entities if whole.instances else ():
        entity.outputs = [each for output in entity.outputs for each in _lead_in(whole, output)]


def _proxies(instance: Instance) -> list[Entity]:
    return [entity for entity in instance.entities if entity.classname == PROXY]


def _lead_out(instance: Instance, output: Output) -> None:
    """Gives an output of a func_instance to the entity inside that fires it."""
    if (inner := proxied(output.event)) is None:
        return
    name, event = inner
    proxies = {proxy.name.lower() for proxy in _proxies(instance)}
    for sender in instance.named(name):
        for relay in sender.outputs:
            if relay.event.lower() == event.lower() and relay.target.lower() in proxies:
                sender.outputs.append(
                    output._replace(event=event, delay=output.delay + relay.delay)
                )
                break


def _lead_in(whole: Map, output: Output) -> list[Output]:
    if (inner := proxied(output.input)) is None:
        return [output]
    instances = filter(None, map(whole.instances.get, whole.named(output.target)))
    relays = [relay for instance in instances for relay in _relays(instance, *inner)]
    joined = (
        output._replace(
            target=relay.target,
            input=relay.input,
            parameter=relay.parameter or output.parameter,
            delay=output.delay + relay.delay,
        )
        for relay in dict.fromkeys(relays)
    )
    return [each for step in joined for each in _lead_in(whole, step)] or [output]


def _relays(instance: Instance, name: str, input: str) -> Iterator[Output]:
    wanted = (instance.fixup.name(name).lower(), input.lower())
    for proxy in _proxies(instance):
        yield from (o for o in proxy.outputs if (o.target.lower(), o.input.lower()) == wanted)
