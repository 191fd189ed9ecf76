"""Writes PyTorch's margins for small networks, before and after several steps of AdamW.

Parameters and inputs are sines of their positions, laid out as src/learners/neural/tests.rs lays them out.
"""

import json
from pathlib import Path

import torch
from torch import nn
from torch.nn import functional

torch.set_default_dtype(torch.float64)
LENGTHS, CHANNELS, COLUMNS, UNITS, LONGEST = [3, 0, 7, 1, 5, 7, 2, 0, 4], 3, 5, 8, 7
LABELS = torch.tensor([float(row % 3 == 0) for row in range(len(LENGTHS))])


def wave(start, *shape):
    at = torch.arange(torch.Size(shape).numel()) + float(start)
    return torch.sin(at * at * 0.37).reshape(shape)


class Network(nn.Module):
    def __init__(self, kind):
        super().__init__()
        self.kind, self.used, joined = kind, 0, 0
        if kind == "lstm":
            self.lstm, joined = nn.LSTM(CHANNELS, UNITS, 2), UNITS
            for at, inputs in enumerate([CHANNELS, UNITS]):
                for side, width in [("ih", inputs), ("hh", UNITS)]:
                    weights, bias = self.take(width, 4 * UNITS)
                    getattr(self.lstm, f"weight_{side}_l{at}").data = weights.T.contiguous()
                    getattr(self.lstm, f"bias_{side}_l{at}").data = bias * (side == "ih")
                getattr(self.lstm, f"bias_hh_l{at}").requires_grad = False
        if kind == "convolution":
            self.filters, joined = nn.ModuleList(), 2 * UNITS
            for inputs, padded in [(CHANNELS, 4), (UNITS, UNITS)]:
                layer, (weights, bias) = nn.Conv1d(inputs, UNITS, 2), self.take(2 * padded, UNITS)
                layer.weight.data = weights.reshape(2, padded, UNITS)[:, :inputs].permute(2, 1, 0).contiguous()
                layer.bias.data = bias
                self.filters.append(layer)
        self.head = nn.Sequential(self.dense(joined + COLUMNS, 8), nn.ReLU(), self.dense(8, 4), nn.ReLU(), self.dense(4, 1))

    def take(self, inputs, outputs):
        block = 0.5 * wave(self.used, inputs + 1, -(-outputs // 4) * 4)
        self.used += block.numel()
        return block[:-1, :outputs], block[-1, :outputs].clone()

    def dense(self, inputs, outputs):
        layer, (weights, bias) = nn.Linear(inputs, outputs), self.take(inputs, outputs)
        layer.weight.data, layer.bias.data = weights.T.contiguous(), bias
        return layer

    def branch(self, steps):
        if self.kind == "dense":
            return torch.zeros(0)
        if self.kind == "lstm":
            return self.lstm(steps)[0][-1] if len(steps) else torch.zeros(UNITS)
        if not len(steps):
            return torch.zeros(2 * UNITS)
        signal = steps.flip(0).T
        for layer in self.filters:
            signal = functional.max_pool1d(layer(functional.pad(signal, (0, 1))).relu(), 2, ceil_mode=True)
        return functional.pad(signal, (0, 2 - signal.shape[1])).T.flatten()

    def forward(self):
        branches = torch.stack([self.branch(steps) for steps in wave(100, sum(LENGTHS), CHANNELS).split(LENGTHS)])
        return self.head(torch.cat([branches, wave(500, len(LENGTHS), COLUMNS)], 1))[:, 0]


expected = {}
for kind in ["dense", "lstm", "convolution"]:
    network = Network(kind)
    before, adam = network().tolist(), torch.optim.AdamW(network.parameters(), lr=0.01, weight_decay=0.1)
    for _ in range(6):
        adam.zero_grad()
        functional.binary_cross_entropy_with_logits(network(), LABELS).backward()
        adam.step()
    expected[kind] = [before, network().tolist()]
Path(__file__).with_name("networks.json").write_text(json.dumps(expected) + "\n")
