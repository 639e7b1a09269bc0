"""What is evidence and what is not, and which deals it undoes."""

from dataclasses import replace
from hashlib import sha512
from itertools import combinations

import pytest

from p2pcards.crypto.group import BASE, ORDER, multiply, to_scalar
from p2pcards.crypto.signature import signed_by
from p2pcards.table.codec import pack
from p2pcards.table.entries import LONGEST_BODY, Entry, Evidence, Seal, Stop, Turn, round_hash
from p2pcards.table.ledger import Checked, Ignored, Ledger, Phase
from p2pcards.table.notices import Chat, Notice
from tests.support.table import Table, at
from tests.table.played import fed, match_at


def verdict(table, entry):
    return table.ledger.check(entry, table.past)


def weighed(table, *entries):
    return table.ledger.weigh(Evidence(entries), table.past)


def named(fault):
    return fault.author, fault.round, fault.reason.key


def signed_anew(identity, entry, table):
    """Ed25519 with a nonce of the signer's choice: another valid signature of one message."""
    secret = int.from_bytes(sha512(identity.seed).digest()[:32], "little") & (2**254 - 8) | 2**254
    point = multiply(to_scalar(7), BASE)
    hashed = sha512(point + identity.key + entry.message(table)).digest()
    signature = point + to_scalar((7 + int.from_bytes(hashed, "little") * secret) % ORDER)
    assert signature != entry.signature
    assert signed_by(identity.key, entry.message(table), signature)
    return replace(entry, signature=signature)


def bid(number):
    return Turn("bid", number, (), None, None)


def second_version(table, entry):
    return table.deliver(table.entry(b"other", entry.author, round=entry.round))


# Who is named.


def test_two_versions_in_a_round_of_one_seat_name_it_on_both_branches():
    here, there = match_at(Phase.MOVE, 1), match_at(Phase.MOVE, 1)
    one, other = here.step(bid(1)).entry, there.step(bid(2)).entry
    expected = (one.author, one.round, "faults.two_versions")

    assert named(here.deliver(other)) == named(there.deliver(one)) == expected
    assert here.ledger.faults[one.author].evidence == Evidence((one, other))


@pytest.mark.parametrize("closed", [False, True])
def test_two_versions_in_a_round_of_everyone_name_their_author(closed):
    table = match_at(Phase.KEYS, 1)
    first = table.step().entry
    if closed:
        table.play(until=at(Phase.SHUFFLE))
    fault = table.deliver(table.entry(Stop(), 0, round=first.round))
    assert named(fault) == (0, first.round, "faults.two_versions")


def test_one_body_signed_on_two_branches_is_two_versions():
    table = match_at(Phase.KEYS, 1)
    one = table.step(Stop()).entry
    other = Entry.signed(table.identities[0], table.ledger.table, one.round, bytes(32), 0, one.body)
    assert named(verdict(table, other)) == (0, one.round, "faults.two_versions")


def test_two_versions_convince_a_ledger_that_has_not_come_to_their_round():
    table = match_at(Phase.MOVE, 1)
    fault = weighed(match_at(Phase.KEYS, 0), table.entry(bid(1)), table.entry(bid(2)))
    assert named(fault) == (table.writer.author, table.ledger.round, "faults.two_versions")


def test_one_bad_entry_convinces_another_seat():
    table = match_at(Phase.MOVE, 1)
    fault = table.deliver(table.entry(bid(6)))
    assert weighed(match_at(Phase.MOVE, 1), *fault.evidence.entries) == fault


def test_an_entry_out_of_turn_in_the_open_round_is_evidence():
    table = match_at(Phase.MOVE, 1)
    author = (table.writer.author + 1) % 3
    fault = verdict(table, table.entry(bid(1), author))
    assert named(fault) == (author, table.ledger.round, "faults.out_of_turn")


@pytest.mark.parametrize("phase", [Phase.SHUFFLE, Phase.SHARES])
def test_an_entry_out_of_turn_in_a_closed_round_is_evidence(phase):
    """Round 1 is seat 0's shuffle. Seat 1 writes in the open round, which does not excuse it."""
    table = match_at(phase, 0)
    table.step()
    assert named(verdict(table, table.entry(Seal(), 1, round=1))) == (1, 1, "faults.out_of_turn")


def test_a_body_of_the_greatest_size_is_judged_and_a_longer_one_is_not():
    table = match_at(Phase.KEYS, 0)
    assert verdict(table, table.entry(bytes(LONGEST_BODY))).reason.key == "faults.malformed"
    oversized = table.entry(bytes(LONGEST_BODY + 1))
    assert verdict(table, oversized) is Ignored.FORGED
    assert weighed(table, table.entry(Stop()), oversized) is None


# Who is not.


def forgeries(table, entry):
    """What the other seats can make of an honest entry, with every key but its author's."""
    other = (entry.author + 1) % 3
    yield replace(entry, body=entry.body + b"\x00")
    yield replace(entry, previous=entry.previous[::-1])
    yield replace(entry, round=entry.round - 1)
    yield replace(entry, author=other)
    yield replace(entry, author=3)
    yield Entry.signed(
        table.identities[other], table.ledger.table, entry.round, entry.previous, entry.author, b""
    )


@pytest.mark.parametrize("delivered", [False, True])
@pytest.mark.parametrize("phase", [Phase.KEYS, Phase.SHUFFLE, Phase.SHARES, Phase.MOVE])
def test_no_forgery_is_taken_or_names_anyone(phase, delivered):
    table = match_at(phase, 1)
    entry = table.entry(table.honest_body())
    if delivered:
        table.deliver(entry)
    for forged in forgeries(table, entry):
        assert verdict(table, forged) is Ignored.FORGED
        assert weighed(table, entry, forged) is weighed(table, forged, entry) is None
    unsigned = replace(entry, signature=bytes(64))
    assert verdict(table, unsigned) is (Ignored.REPEAT if delivered else Ignored.FORGED)


@pytest.mark.parametrize("phase", [Phase.KEYS, Phase.SHUFFLE, Phase.SHARES, Phase.MOVE])
def test_honest_entries_in_any_order_are_repeats_due_or_early(phase):
    table = match_at(phase, 1)
    for entry in reversed(match_at(Phase.SEALED).history):
        if entry.round == table.ledger.round:
            assert isinstance(verdict(table, entry), Checked)
        else:
            early = entry.round > table.ledger.round
            assert verdict(table, entry) is (Ignored.EARLY if early else Ignored.REPEAT)


def test_the_order_in_which_a_round_comes_in_does_not_matter():
    table = match_at(Phase.KEYS, 0)
    for entry in reversed(match_at(Phase.SEALED).past(0)):
        table.deliver(entry)
    assert table.ledger.head == match_at(Phase.SHUFFLE, 0).ledger.head


def test_nothing_follows_the_seal():
    table = match_at(Phase.SEALED)
    assert verdict(table, table.entry(Seal(), 0)) is Ignored.EARLY


def test_a_message_signed_again_is_a_repeat_and_gives_the_same_hash():
    table = match_at(Phase.SHARES, 0)
    (entry,) = table.past(1)
    again = signed_anew(table.identities[0], entry, table.ledger.table)
    assert verdict(table, again) is Ignored.REPEAT
    assert weighed(table, entry, again) is None
    assert round_hash(table.ledger.table, [again]) == table.past(2)[0].previous


def test_honest_seats_on_another_branch_are_not_named():
    """The dealer's two bids give the next turn to different seats."""
    here, there = match_at(Phase.MOVE, 1), match_at(Phase.MOVE, 1)
    here.step(bid(1))
    there.step(bid(5))
    ours, theirs = here.entry(here.honest_body()), there.entry(there.honest_body())
    assert ours.author != theirs.author

    assert verdict(here, theirs) is verdict(there, ours) is Ignored.OTHER_BRANCH
    here.deliver(ours)
    assert verdict(here, theirs) is Ignored.OTHER_BRANCH


def test_entries_of_another_table_of_the_same_players_name_nobody():
    table = match_at(Phase.SHUFFLE, 0)
    charter = replace(table.signed.charter, title="Porch")
    other = Table(charter=charter, identities=table.identities).play(until=at(Phase.SHARES))
    for entry in other.history[:4]:
        assert verdict(table, entry) is Ignored.FORGED
        assert weighed(table, table.past(0)[entry.author], entry) is None


def test_a_notice_cannot_pass_for_an_entry():
    table = match_at(Phase.KEYS, 0)
    notice = Notice.signed(table.identities[0], table.signed.charter, 0, Chat("hello"))
    entry = Entry(0, table.ledger.head, 0, notice.body, notice.signature)
    assert verdict(table, entry) is Ignored.FORGED


def test_no_evidence_can_be_made_of_honest_entries():
    table = match_at(Phase.MOVE, 1)
    entries = [*table.history, table.entry(table.honest_body())]
    made_up = [(), *zip(entries), *zip(entries, entries, strict=True), *combinations(entries, 2)]
    assert [weighed(table, *evidence) for evidence in made_up] == [None] * len(made_up)


def test_evidence_has_one_entry_or_two():
    table = match_at(Phase.MOVE, 1)
    assert weighed(table, *(table.entry(bid(number)) for number in (6, 1, 2))) is None


def test_an_entry_lost_from_a_round_before_the_checkpoint_does_not_name_its_author():
    table = match_at(Phase.SHUFFLE, 2)
    resumed = fed(table, table.ledger.confirmed)

    def damaged(number):
        return table.past(number)[1:] if number == 0 else table.past(number)

    assert resumed.check(table.past(0)[0], damaged) is Ignored.OTHER_BRANCH


def test_checking_convicts_nobody():
    table = match_at(Phase.MOVE, 1)
    assert verdict(table, table.entry(bid(6))).author == table.writer.author
    assert table.ledger.faults == {}


# What evidence undoes.


def test_evidence_in_a_deal_leaves_the_deals_before_it():
    table = match_at(Phase.MOVE, 2)
    table.deliver(table.entry(bid(6)))
    assert not table.ledger.undone
    assert table.ledger.score() == match_at(Phase.KEYS, 2).ledger.score()


@pytest.mark.parametrize(("phase", "deal"), [(Phase.KEYS, 2), (Phase.SEAL, None)])
def test_evidence_in_the_round_after_a_deal_leaves_it(phase, deal):
    table = match_at(phase, deal)
    score = table.ledger.score()
    table.deliver(table.entry(b"junk"))
    assert table.ledger.faults
    assert (table.ledger.undone, table.ledger.score()) == (False, score)


def test_two_versions_of_a_last_move_undo_that_deal_alone():
    table = match_at(Phase.SEAL)
    assert table.ledger.over
    second_version(table, table.history[-1])
    assert (table.ledger.undone, table.ledger.over) == (True, False)
    assert table.ledger.agreed == match_at(Phase.KEYS, 2).ledger.settled
    assert table.ledger.score() == match_at(Phase.KEYS, 2).ledger.score()


def test_a_single_bad_entry_undoes_no_deal_and_hides_no_fork():
    table = match_at(Phase.SEAL)
    last = table.history[-1]
    earlier = next(entry for entry in table.history[::-1] if entry.author != last.author)
    table.deliver(table.entry(b"junk", last.author, round=earlier.round))
    assert (set(table.ledger.faults), table.ledger.over) == ({last.author}, True)
    second_version(table, last)
    assert table.ledger.undone


def test_two_versions_by_a_seat_that_did_not_write_in_the_round_undo_nothing():
    table = match_at(Phase.SEAL)
    last = table.history[-1]
    loser = (last.author + 1) % len(table.seats)
    junk = [table.entry(body, loser, round=last.round) for body in (b"one", b"other")]
    table.ledger.convict(weighed(table, *junk))
    assert (set(table.ledger.faults), table.ledger.over) == ({loser}, True)


def test_a_bad_entry_and_then_a_sound_one_count_as_in_the_other_order():
    whole = match_at(Phase.SEAL)
    last = whole.history[-1]
    ledger = Ledger(whole.signed)
    for entry in whole.history[:-1]:
        ledger.add(ledger.check(entry, whole.past))
    ledger.convict(ledger.check(whole.entry(b"junk", last.author, round=last.round), whole.past))
    ledger.add(ledger.check(last, whole.past))
    assert (ledger.faults[last.author].reason.key, ledger.undone) == ("faults.two_versions", True)


def test_a_fork_undoes_a_deal_until_every_other_seat_has_signed_on_top_of_it():
    """The last three moves are the last trick, one by each seat."""
    for back, undone in ((1, True), (2, True), (3, False), (9, False)):
        table = match_at(Phase.SEAL)
        second_version(table, table.history[-back])
        assert (table.ledger.undone, table.ledger.over) == (undone, not undone)


def test_a_seat_that_signed_in_the_forked_round_itself_may_be_on_another_branch():
    stopping, playing = match_at(Phase.KEYS, 2), match_at(Phase.KEYS, 2)
    keys = playing.play(until=at(Phase.SHUFFLE)).closed[-1].entries
    stop = stopping.step(Stop()).entry
    for entry in keys[1:]:
        stopping.deliver(entry)
    assert stopping.ledger.over

    stopping.deliver(keys[0])
    playing.deliver(stop)

    assert not stopping.ledger.over
    assert stopping.ledger.agreed == playing.ledger.agreed


def test_a_deal_counts_again_once_the_others_seals_come_in():
    table = match_at(Phase.SEAL)
    culprit = second_version(table, table.history[-1]).author
    for author in table.ledger.everyone - {culprit}:
        assert table.ledger.undone
        table.deliver(table.entry(Seal(), author))
    assert table.ledger.over


def test_no_evidence_undoes_a_sealed_match():
    table = match_at(Phase.SEALED)
    score = table.ledger.score()
    for entry in reversed(table.history):
        assert second_version(table, entry).author == entry.author
        assert (table.ledger.over, table.ledger.score()) == (True, score)


@pytest.mark.parametrize("stale_first", [False, True])
def test_stale_evidence_does_not_hide_a_fork_in_the_last_deal(stale_first):
    table = match_at(Phase.SEAL)
    last = table.history[-1]
    stale = table.past(0)[last.author]
    for entry in (stale, last) if stale_first else (last, stale):
        second_version(table, entry)
    assert table.ledger.undone
    assert table.ledger.faults[last.author].round == last.round


def test_only_a_new_culprit_or_an_earlier_round_is_news():
    table, ledger = match_at(Phase.SEALED), Ledger(match_at(Phase.SEALED).signed)
    cases = [(0, 4, True), (0, 4, False), (0, 5, False), (1, 5, True), (0, 0, True)]
    for author, round, news in cases:
        fault = verdict(table, table.entry(b"other", author, round=round))
        assert ledger.convict(fault) is news
    assert {author: fault.round for author, fault in ledger.faults.items()} == {0: 0, 1: 5}


def test_entries_charters_and_notices_are_signed_under_their_own_labels_and_authors():
    table = match_at(Phase.SHARES, 0)
    charter, (entry,) = table.signed.charter, table.past(3)
    notice = Notice.signed(table.identities[2], charter, 7, Chat("hello"))
    for signature, *message in [
        (entry.signature, "p2pcards/entry", charter.id, 3, entry.previous, 2, entry.body),
        (table.signed.signatures[2], "p2pcards/charter", charter.id),
        (notice.signature, "p2pcards/notice", charter.id, 2, 7, notice.body),
    ]:
        assert signed_by(charter.keys[2], pack(*message), signature)
