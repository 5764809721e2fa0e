import math

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from paraphrase_engine.sentences.keep.batches import NONE
from paraphrase_engine.sentences.keep.decoder import Decoding, Diversity
from paraphrase_engine.sentences.keep.layers import Choice, GraphNetLayer, TwoHopAttention, attend
from paraphrase_engine.sentences.keep.pretrained import share_out


def test_attention_weighs_by_dot_product_and_ignores_padding():
    memory = torch.tensor([[[math.log(3), 0], [0, 4], [9, 9]]])
    read = attend(torch.tensor([[[1.0, 0]]]), memory, torch.tensor([[True, True, False]]))
    assert read[0, 0].tolist() == pytest.approx([0.75 * math.log(3), 1])
    assert not attend(torch.ones(1, 1, 2), memory, torch.zeros(1, 3, dtype=bool)).any()


def test_graph_net_sends_messages_along_edges_only():
    torch.manual_seed(0)
    layer, relations = GraphNetLayer(4), torch.nn.Embedding(2, 4)
    g, h = torch.randn(1, 3, 4), torch.randn(1, 4)
    edges = torch.tensor([[[0, 1, 1, 0], [NONE] * 4]])
    other = g.clone()
    other[0, 0] += 1
    moved = (layer(g, h, edges, relations) != layer(other, h, edges, relations)).any(-1)
    assert moved.tolist() == [[True, True, False]]


def test_two_hop_attention_is_equations_3_and_4():
    torch.manual_seed(0)
    layer = TwoHopAttention(4)
    e_q, e_k, r = torch.randn(4), torch.randn(2, 4), torch.randn(2, 4)
    scores = [layer.w_r(r[k]) @ torch.tanh(layer.w_q(e_q) + layer.w_k(e_k[k])) for k in (0, 1)]
    eta = torch.stack(scores).softmax(0)
    p = sum(eta[k] * torch.cat([e_q, e_k[k]]) for k in (0, 1))
    found = layer(e_q[None, None], e_k[None, None], r[None, None], torch.ones(1, 1, 2, dtype=bool))
    torch.testing.assert_close(found[0, 0], layer.narrow(p))


def test_the_gate_is_supervised_by_which_graph_offers_the_target():
    choice = Choice(
        gate=torch.tensor([0.5, 0.3, 0.2]).log().expand(1, 3, 3),
        concepts=torch.tensor([0.6, 0.4, 0.9, 0.1]).log().expand(1, 3, 4),
        offers=torch.tensor([5, 6, 6, 7]).expand(1, 3, 4),
        near_count=2,
    )
    losses, sources = choice.loss(torch.tensor([[1, 6, 7]]))
    assert sources.tolist() == [[0, 1, 2]]
    assert (-losses[0]).exp().tolist() == pytest.approx([0.5, 0.3 * 0.4, 0.2 * 0.1])


@given(st.lists(st.integers(NONE, 5), min_size=4, max_size=8), st.integers(0, 99))
def test_sharing_out_leaves_the_backbones_probabilities_whole(offers, seed):
    vocabulary = torch.randn(1, 7, generator=torch.Generator().manual_seed(seed)).log_softmax(-1)
    prior, rest = share_out(vocabulary, torch.tensor([offers]), 3)
    within = torch.cat([part.log_softmax(-1) for part in prior.concepts.tensor_split([3], -1)], -1)
    parts = (prior.rest, *prior.concepts.tensor_split([3], -1))
    gate = torch.stack([part.logsumexp(-1) for part in parts], -1)
    joint = Choice(gate[None], within[None], prior.offers[None], 3).by_source(rest[None])
    torch.testing.assert_close(joint.exp().sum(2)[0], vocabulary.exp())


def test_decoding_takes_the_likeliest_source_before_the_likeliest_token():
    decoding = Decoding([], 1, 0, Diversity((0,), 0, 0))
    decoding.extend(
        decoding.unfinished,
        torch.arange(4),
        torch.tensor([[[0, 0.4, 0, 0], [0, 0, 0.35, 0.25], [0, 0, 0, 0]]]).log(),
    )
    assert (decoding.rows, decoding.gate_counts) == ([[2]], [[0, 1, 0]])


def test_outputs_decoded_together_differ():
    decoding = Decoding([], 3, 0, Diversity((0,), 1, 0))
    decoding.extend(
        [0, 1, 2], torch.arange(4), torch.tensor([0.1, 0.4, 0.3, 0.2]).log().repeat(3, 1, 1)
    )
    assert decoding.rows == [[1], [2], [3]]
