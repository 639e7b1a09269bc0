"""A notice is read only if its author signed it for this table and it keeps to the limits."""

from dataclasses import replace

import pytest

from p2pcards.table.charter import SignedCharter
from p2pcards.table.codec import encode, pack
from p2pcards.table.entries import LONGEST_BODY, Stop
from p2pcards.table.notices import (
    Abilities,
    Address,
    Assent,
    Chat,
    Farewell,
    Knock,
    Notice,
    Offer,
    Pulse,
    Sealed,
    Status,
    Veto,
    Wish,
)
from p2pcards.table.successor import successor
from tests.support.table import Table, signed_by_all

TABLE = Table.seated("napoleon", 3)
CHARTER, ANNA = TABLE.signed.charter, TABLE.identities[0]
HERE = Address("192.168.100.200", 65535)


def going_on(*without, **changes):
    charter = replace(successor(TABLE.ledger, Wish(without)), **changes)
    return signed_by_all(charter, TABLE.identities)


PUPPETS = (CHARTER.members[0], replace(CHARTER.members[1], name="Puppet"))
FROM_ZERO = replace(going_on(2).charter.continues, standing=None)
SOUND = [
    Pulse((HERE,) * 8),
    Chat("я" * 500),
    Wish(),
    Wish((1, 2), CHARTER.members[1], rematch=True),
    Assent(bytes(32), bytes(64)),
    Knock(None),
    Veto(ANNA.key, bytes(32)),
    Sealed(),
    Abilities(("x" * 64,) * 256),
    Offer(2**32 - 1, "я" * 300),
    Status(away=(ANNA.key,) * 64),
    Farewell(None),
    Farewell(going_on(2)),
    Farewell(going_on(2, continues=FROM_ZERO)),
]
UNSOUND = {
    "long chat": Chat("x" * 501),
    "long ability": Abilities(("x" * 65,)),
    "too many abilities": Abilities(("x",) * 257),
    "long offer": Offer(1, "x" * 301),
    "offer past the last number": Offer(2**32, ""),
    "too many away": Status(away=(ANNA.key,) * 65),
    "nine addresses": Pulse((HERE,) * 9),
    "long address": Pulse((Address("x" * 256, 1),)),
    "no such port": Pulse((replace(HERE, port=65536),)),
    "oversized": Knock(replace(CHARTER.members[0], name="x" * LONGEST_BODY)),
    "an entry's body": Stop(),
    "unsigned successor": Farewell(SignedCharter(going_on(2).charter, ())),
    "broken successor": Farewell(going_on(2, pack=1)),
    "successor without its author": Farewell(going_on(0)),
    "successor with a puppet": Farewell(going_on(2, members=PUPPETS, continues=FROM_ZERO)),
    "successor of no table": Farewell(going_on(2, continues=None)),
    "successor of another table": Farewell(going_on(2, continues=CHARTER.continues)),
}


@pytest.mark.parametrize("said", SOUND, ids=lambda said: type(said).__name__)
def test_a_signed_notice_reads_as_it_was_said(said):
    assert Notice.signed(ANNA, CHARTER, 1, said).read(CHARTER) == said


@pytest.mark.parametrize("said", UNSOUND.values(), ids=UNSOUND)
def test_a_signed_notice_that_makes_no_sense_is_not_read(said):
    assert Notice.signed(ANNA, CHARTER, 1, said).read(CHARTER) is None


@pytest.mark.parametrize(
    "change",
    [{"author": 1}, {"author": 3}, {"serial": 2}, {"body": encode(Farewell(None))}],
    ids=str,
)
def test_a_changed_notice_is_not_read(change):
    assert replace(Notice.signed(ANNA, CHARTER, 1, Sealed()), **change).read(CHARTER) is None


def test_a_farewell_holds_for_its_own_table_alone():
    assert Notice.signed(ANNA, CHARTER, 1, Farewell(None)).read(going_on(2).charter) is None


def test_a_notice_is_signed_under_a_label_of_its_own():
    body = encode(Sealed())
    for label, said in (("p2pcards/notice", Sealed()), ("p2pcards/entry", None)):
        signature = ANNA.sign(pack(label, CHARTER.id, 0, 1, body))
        assert Notice(0, 1, body, signature).read(CHARTER) == said


def test_only_a_genuine_farewell_can_say_that_a_seat_left_for_a_later_table():
    body = pack("farewell", [[2, "anything"], []])
    signature = ANNA.sign(pack("p2pcards/notice", CHARTER.id, 0, 1, body))
    assert Notice(0, 1, body, signature).leaves_for_later_table(CHARTER)
    assert not Notice(1, 1, body, signature).leaves_for_later_table(CHARTER)
