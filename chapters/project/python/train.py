"""Trains the model on the book's prose, and writes weights.npy and training.json."""

import argparse
import hashlib
import json
import math
import time
from pathlib import Path

import corpus
import numpy
import torch
from network import CONTEXT, Network, shapes_of
from torch import Tensor
from torch.nn import functional

WIDTH, DEPTH = 128, 2
HELD_OUT = 20  # one paragraph in so many is never trained on
CHECKS = 20  # of the loss on those. The weights that did best there are kept
PEAK_RATE, WARM_UP, DECAY = 4e-3, 0.03, 0.1


def encoded(paragraphs: list[str], device: str) -> Tensor:
    codes = [corpus.ALPHABET.index(letter) for letter in "\n".join(paragraphs)]
    return torch.tensor(codes, device=device)


def untrained(device: str) -> Network:
    def first_values(name: str, shape: tuple[int, ...]) -> Tensor:
        if len(shape) == 2:
            return 0.04 * torch.randn(shape)
        return torch.ones(shape) if name.endswith("gain") else torch.zeros(shape)

    parts = {
        name: first_values(name, shape).to(device).requires_grad_()
        for name, shape in shapes_of(WIDTH, DEPTH).items()
    }
    return Network(parts, WIDTH, DEPTH)


def loss_on(network: Network, windows: Tensor, dropout: float = 0) -> Tensor:
    """The mean of -ln(the chance that the model gave to the true next character)."""
    scores = network.scores(network.rows(windows[:, :-1], dropout=dropout))
    return functional.cross_entropy(scores.flatten(0, 1), windows[:, 1:].flatten())


def train(
    network: Network, text: Tensor, held_out: Tensor, options: argparse.Namespace
) -> tuple[float, int, Tensor]:
    """The least loss on the held-out text, with its step and its weights."""
    steps, parts = options.steps, network.parts.values()
    groups = [
        {"params": [x for x in parts if x.dim() == 2], "weight_decay": DECAY},
        {"params": [x for x in parts if x.dim() == 1], "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    windows = text.unfold(0, CONTEXT + 1, 1)
    tests = held_out.unfold(0, CONTEXT + 1, CONTEXT)
    checks = []
    for step in range(1, steps + 1):
        falling = 0.51 + 0.49 * math.cos(math.pi * step / steps)
        for group in optimiser.param_groups:
            group["lr"] = PEAK_RATE * min(step / (WARM_UP * steps), falling)
        starts = torch.randint(len(windows), (options.batch,), device=text.device)
        loss = loss_on(network, windows[starts], options.dropout)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parts, 1.0)
        optimiser.step()
        if step * CHECKS % steps < CHECKS:
            with torch.no_grad():
                checks.append((loss_on(network, tests).item(), step, network.as_list()))
            said = f"step {step}: loss {loss.item():.3f}, held out {checks[-1][0]:.3f}"
            print(said, flush=True)
    return min(checks, key=lambda check: check[0])


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=5000)
    parser.add_argument("--batch", type=int, default=256, help="texts in a step")
    parser.add_argument("--dropout", type=float, default=0.1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "model")
    options = parser.parse_args()
    if options.steps < 1 or options.batch < 1 or not 0 <= options.dropout < 1:
        parser.error("steps and batch are at least 1, and dropout is from 0 to below 1")
    return options


def main() -> None:
    options = read_options()
    options.out.mkdir(parents=True, exist_ok=True)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.manual_seed(options.seed)
    if device == "cuda":
        torch.set_float32_matmul_precision("high")  # TF32 is exact enough to learn with
    paragraphs = corpus.paragraphs()
    text = encoded([p for i, p in enumerate(paragraphs) if i % HELD_OUT], device)
    held_out = encoded(paragraphs[::HELD_OUT], device)

    start = time.monotonic()
    loss, step, weights = train(untrained(device), text, held_out, options)
    if not math.isfinite(loss):
        raise SystemExit("error: the loss is not finite, so nothing was written")
    path = options.out / "weights.npy"
    numpy.save(path, weights.cpu().numpy())
    record = {
        "format": 1,
        "width": WIDTH,
        "depth": DEPTH,
        "weights": len(weights),
        "weights_sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
        "text_sha256": hashlib.sha256("\n".join(paragraphs).encode()).hexdigest(),
        "trained_characters": len(text),
        "held_out_characters": len(held_out),
        **{key: vars(options)[key] for key in ("steps", "batch", "dropout", "seed")},
        "kept_step": step,
        "held_out_loss": round(loss, 4),
        "seconds": round(time.monotonic() - start, 1),
        "device": torch.cuda.get_device_name() if device == "cuda" else "CPU",
        "pytorch": torch.__version__,
        "date": time.strftime("%Y-%m-%d", time.gmtime()),
    }
    (options.out / "training.json").write_text(json.dumps(record, indent=1) + "\n")
    print(f"The weights are {path}, with a held-out loss of {loss:.3f}.")


if __name__ == "__main__":
    main()
