"""The model in PyTorch, as plain functions of its weights."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from corpus import ALPHABET
from torch import Tensor
from torch.nn import functional

CONTEXT, HEAD_SIZE = 128, 32

# From a stage's number, and its queries, keys and values: [batch][heads][length][32].
Attention = Callable[[int, Tensor, Tensor, Tensor], Tensor]


def shapes_of(width: int, depth: int) -> dict[str, tuple[int, ...]]:
    """The parts, in the order of common/lab/transformer.hpp."""

    def norm(name: str) -> dict[str, tuple[int, ...]]:
        return {f"{name}.gain": (width,), f"{name}.bias": (width,)}

    def linear(name: str, inputs: int, outputs: int) -> dict[str, tuple[int, ...]]:
        return {f"{name}.weights": (inputs, outputs), f"{name}.bias": (outputs,)}

    shapes: dict[str, tuple[int, ...]] = {"characters": (len(ALPHABET), width)}
    shapes["positions"] = (CONTEXT, width)
    for stage in range(depth):
        shapes |= norm(f"{stage}.first_norm") | linear(f"{stage}.qkv", width, 3 * width)
        shapes |= linear(f"{stage}.mix", width, width) | norm(f"{stage}.second_norm")
        shapes |= linear(f"{stage}.up", width, 4 * width)
        shapes |= linear(f"{stage}.down", 4 * width, width)
    return shapes | norm("last_norm") | linear("out", width, len(ALPHABET))


def causal(_stage: int, q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    return functional.scaled_dot_product_attention(q, k, v, is_causal=True)


@dataclass
class Network:
    parts: dict[str, Tensor]
    width: int
    depth: int

    @staticmethod
    def within(weights: Tensor, width: int, depth: int) -> "Network":
        """Its parts are views of the one list."""
        shapes = shapes_of(width, depth)
        pieces = weights.split([torch.Size(shape).numel() for shape in shapes.values()])
        pairs = zip(shapes, pieces, strict=True)
        return Network({name: x.view(shapes[name]) for name, x in pairs}, width, depth)

    def as_list(self) -> Tensor:
        return torch.cat([part.detach().flatten() for part in self.parts.values()])

    def norm(self, name: str, x: Tensor) -> Tensor:
        gain, bias = self.parts[f"{name}.gain"], self.parts[f"{name}.bias"]
        return functional.layer_norm(x, (self.width,), gain, bias)

    def linear(self, name: str, x: Tensor) -> Tensor:
        weights, bias = self.parts[f"{name}.weights"], self.parts[f"{name}.bias"]
        return functional.linear(x, weights.T, bias)

    def rows(
        self,
        text: Tensor,
        first: int = 0,
        attend: Attention = causal,
        dropout: float = 0,
    ) -> Tensor:
        """After the last stage. The text begins at position `first`."""
        batch, length = text.shape
        drop = partial(functional.dropout, p=dropout, training=dropout > 0)
        x = functional.embedding(text, self.parts["characters"])
        x = drop(x + self.parts["positions"][first : first + length])
        for stage in range(self.depth):
            qkv = self.linear(f"{stage}.qkv", self.norm(f"{stage}.first_norm", x))
            q, k, v = qkv.view(batch, length, 3, -1, HEAD_SIZE).unbind(2)
            heads = attend(
                stage, q.transpose(1, 2), k.transpose(1, 2), v.transpose(1, 2)
            )
            x = x + drop(self.linear(f"{stage}.mix", heads.transpose(1, 2).flatten(2)))
            hidden = self.linear(f"{stage}.up", self.norm(f"{stage}.second_norm", x))
            x = x + drop(self.linear(f"{stage}.down", hidden.relu()))
        return x

    def scores(self, rows: Tensor) -> Tensor:
        return self.linear("out", self.norm("last_norm", rows))
