"""Fits a network's weights to the latest examples, by gradient descent with Adam."""

import numpy as np

from p2pcards.bots.expert.network import ONE, UNITS

_OUTPUT = np.repeat(np.float32([0.1, -0.1]), UNITS // 2)
_KEPT_EXAMPLES = 500_000
_BATCH = 256
_PASSES = 3
"""How many times an example is learned from, on average."""
_AVERAGING = 0.01
"""Play uses a running average of the weights, which is steadier than the latest."""


class Learner:
    def __init__(self, scale_sizes: list[int], seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        width = sum(scale_sizes)
        self._blocks = _blur_blocks(scale_sizes)
        self._free = self._rng.normal(0, 0.02, (width, UNITS)).astype(np.float32)
        self._average = self._free.copy()
        self._mean, self._square = np.zeros_like(self._free), np.zeros_like(self._free)
        self._inputs = np.zeros((_KEPT_EXAMPLES, width), np.uint8)
        self._values = np.zeros(_KEPT_EXAMPLES, np.float32)
        self._seen = self._steps = 0

    @property
    def weights(self) -> np.ndarray:
        """As they are stored: a row of whole numbers for each input."""
        folded = self._blurred(self._average) * np.abs(_OUTPUT) * ONE
        return folded.round().clip(-(2**15), 2**15 - 1).astype("<i2")

    def learn(self, examples: list[tuple[bytes, float]], rate: float) -> float:
        """Returns the mean squared error that it met."""
        inputs, values = zip(*examples, strict=True)
        places = (self._seen + np.arange(len(values))) % _KEPT_EXAMPLES
        self._inputs[places] = np.frombuffer(b"".join(inputs), np.uint8).reshape(len(values), -1)
        self._values[places] = values
        self._seen += len(values)
        # While the play still changes fast, only the newest eighth of the examples is of use.
        span = min(_KEPT_EXAMPLES, max(len(values), self._seen // 8))
        errors = []
        for _ in range(1 + _PASSES * len(values) // _BATCH):
            batch = (self._seen - 1 - self._rng.integers(span, size=_BATCH)) % _KEPT_EXAMPLES
            errors.append(self._step(self._inputs[batch], self._values[batch], rate))
        return float(np.mean(errors))

    def _step(self, inputs: np.ndarray, values: np.ndarray, rate: float) -> float:
        inputs = inputs.astype(np.float32)
        units = inputs @ self._blurred(self._free)
        misses = np.tanh(np.maximum(units, 0) @ _OUTPUT) - values
        gradient = self._blurred(inputs.T @ ((units > 0) * np.outer(misses / _BATCH, _OUTPUT)))
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += max(0.002, 1 / self._steps) * (gradient**2 - self._square)
        # The constant keeps a rare input from being moved far by its few examples.
        self._free -= rate * self._mean / (np.sqrt(self._square) + 1e-5)
        self._average += _AVERAGING * (self._free - self._average)
        return float(np.mean(misses**2))

    def _blurred(self, rows: np.ndarray) -> np.ndarray:
        """Spreads each row to its neighbours on a scale, so what nines teach helps with tens."""
        return np.concatenate([block @ rows[part] for part, block in self._blocks])


def _blur_blocks(scale_sizes: list[int]) -> list[tuple[slice, np.ndarray]]:
    """The blur is a matrix with a block for each scale. Some scales share one, for speed."""
    blocks, start = [], 0
    scales = np.repeat(np.arange(len(scale_sizes)), scale_sizes)
    for end in np.cumsum(scale_sizes):
        if end - start >= 40 or end == len(scales):
            places = np.arange(start, end)
            near = np.exp(-(np.subtract.outer(places, places) ** 2) / 6)
            near *= np.equal.outer(scales[start:end], scales[start:end])
            blocks.append((slice(start, end), np.float32(0.4 * near + 0.6 * np.eye(end - start))))
            start = end
    return blocks
