import io
import pickle
from fractions import Fraction

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from netcourse.checks.plain import Opaque, plain
from netcourse.checks.running import Reply
from netcourse.sandbox import protocol

leaves = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
values = st.recursive(
    leaves | st.sets(leaves), lambda inner: st.lists(inner) | st.dictionaries(leaves, inner)
)


@given(values)
def test_plain_data_arrives_unchanged(value):
    reply = Reply([plain(value), plain(nx.karate_club_graph()), Opaque("Figure")], "hint", False)
    pipe = io.BytesIO()
    protocol.send(pipe, protocol.pack_reply(reply))
    pipe.seek(0)
    assert protocol.unpack_reply(protocol.receive(pipe)) == reply


@pytest.mark.parametrize(
    "message",
    [
        protocol.pack_reply(Reply([Fraction(1, 2)])),
        protocol.pack_reply(Reply([len])),
        protocol.pack_reply(Reply(values=3)),
        protocol.pack_reply(Reply(problem=["not text"])),
        pickle.dumps([1, 2]),
        b"not a pickle",
    ],
)
def test_anything_else_is_refused(message):
    with pytest.raises(protocol.BadMessage):
        protocol.unpack_reply(message)


def test_the_graders_classes_are_never_handed_over():
    assert protocol.unpack_reply(protocol.pack_reply(Reply([Opaque]))).values[0] is not Opaque


def test_a_huge_message_is_refused_before_it_is_read():
    with pytest.raises(protocol.BadMessage, match="64 MB"):
        protocol.receive(io.BytesIO((10**9).to_bytes(8)))
