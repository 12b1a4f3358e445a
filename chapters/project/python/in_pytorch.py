"""PyTorch's answer to the second or third milestone, for make bench.

Like a student's program, it reads a question from stdin and replies on the descriptor
that is named last. So the same examiner judges it, and it is timed in the same way.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable
from functools import partial

import torch
from exchange import Argument, read_calls, reply
from network import HEAD_SIZE, Network, causal
from torch import Tensor

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def forward(weights: Tensor, text: Tensor, scores: Tensor, *sizes: int) -> list[Tensor]:
    batch, length, width, depth = sizes
    network = Network.within(weights, width, depth)
    return [network.scores(network.rows(text.view(batch, length))).view_as(scores)]


def pick(scores: Tensor, dice: Tensor, temperature: float) -> tuple[Tensor, Tensor]:
    chances = torch.softmax(scores / temperature, dim=1)
    passed = torch.searchsorted(chances.cumsum(dim=1), dice[:, None], right=True)
    picks = passed.clamp_(max=scores.shape[1] - 1)
    return picks, chances.gather(1, picks)


def one_query(q: Tensor, keys: Tensor, values: Tensor) -> Tensor:
    """For a single query, two products take the GPU less time than fused attention."""
    return torch.softmax(q @ keys.mT * HEAD_SIZE**-0.5, dim=3) @ values


# As an operator it is left as it is. What the compiler makes of it is slower.
sealed = torch.library.custom_op("project::one_query", one_query, mutates_args=())
sealed.register_fake(lambda q, _keys, _values: q.new_empty(q.shape))


def advance(
    network: Network,
    cache: list[list[Tensor]],
    piece: Tensor,
    first: int,
    throws: Tensor,
    temperature: float,
) -> tuple[Tensor, Tensor]:
    end = first + piece.shape[1]
    places = torch.arange(first, end, device=piece.device)

    def attend(stage: int, q: Tensor, k: Tensor, v: Tensor) -> Tensor:
        keys, values = cache[stage]
        keys[:, :, places], values[:, :, places] = k, v
        if first == 0:
            return causal(stage, q, k, v)
        attention = sealed if torch.compiler.is_compiling() else one_query
        return attention(q, keys[:, :, :end], values[:, :, :end])

    rows = network.rows(piece, first, attend)
    return pick(network.scores(rows[:, -1]), throws, temperature)


def generate(
    step: Callable[..., tuple[Tensor, Tensor]],
    weights: Tensor,
    dice: Tensor,
    text: Tensor,
    _chances: Tensor,
    *numbers: float,
) -> list[Tensor]:
    batch, prompt, length, width, depth = map(int, numbers[:5])
    network = Network.within(weights, width, depth)
    shape = (batch, width // HEAD_SIZE, length, HEAD_SIZE)
    cache = [[weights.new_empty(shape) for _ in "kv"] for _ in range(depth)]

    # The whole prompt goes through at once, and then one character at a time.
    pieces, chances, first = [text.view(batch, length)[:, :prompt]], [], 0
    for throws in dice.view(-1, batch):
        go_on = step if first else advance
        picks, chance = go_on(network, cache, pieces[-1], first, throws, numbers[5])
        first += pieces[-1].shape[1]
        pieces.append(picks)
        chances.append(chance)
    return [torch.cat(pieces, dim=1).int(), torch.cat(chances)]


def program(task: str, compiled: bool) -> Callable[..., list[Tensor]]:
    if task == "generate":
        return partial(generate, torch.compile(advance) if compiled else advance)
    return torch.compile(forward) if compiled else forward


def as_graph(work: Callable[[], list[Tensor]]) -> Callable[[], list[Tensor]]:
    work()  # the libraries allocate in their first call, which a graph cannot hold
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        results = work()

    def replay() -> list[Tensor]:
        graph.replay()
        return results

    return replay


def on_device(argument: Argument) -> Tensor:
    dtype = torch.int32 if "int" in argument.type else torch.float32
    return torch.frombuffer(bytearray(argument.data), dtype=dtype).to(DEVICE)


def timed(work: Callable[[], list[Tensor]]) -> tuple[float, list[Tensor]]:
    wait = torch.cuda.synchronize if DEVICE == "cuda" else lambda: None
    wait()
    start = time.perf_counter()
    results = work()
    wait()
    return 1000 * (time.perf_counter() - start), results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=("forward", "generate"))
    parser.add_argument("mode", choices=("eager", "graph", "compiled"))
    parser.add_argument("descriptor", type=int)
    options = parser.parse_args()
    calls = read_calls(sys.stdin.buffer)
    arrays = [on_device(one) for one in calls[0] if not one.is_number()]
    numbers = [one.number() for one in calls[0] if one.is_number()]
    task = program(options.task, options.mode == "compiled")
    work: Callable[[], list[Tensor]] = partial(task, *arrays, *numbers)
    if options.mode != "eager":
        work = as_graph(work)
    with os.fdopen(options.descriptor, "wb") as file:
        for arguments in calls:
            for array, argument in zip(arrays, arguments, strict=False):
                array.copy_(on_device(argument))
            ms, results = timed(work)
            reply(file, ms, [result.cpu().numpy().tobytes() for result in results])


if __name__ == "__main__":
    with torch.inference_mode():
        main()
