"""The network's inputs for a step in a Durak of bouts, as the mover sees it.

A step is described by where it leads: cards about to be taken count as taken, and a defence
that has begun counts as finished with the cheapest cards. No input reads a hidden card.
"""

from collections.abc import Sequence
from typing import Final

from p2pcards.bots.expert.bout_position import BoutPosition
from p2pcards.bots.expert.bout_steps import cheapest_answers
from p2pcards.bots.expert.card_sets import (
    HIGHER,
    PLAIN,
    TRUMPS,
    CardSet,
    lower_in_suit,
    of_same_ranks,
    singles,
)
from p2pcards.bots.expert.input_tables import (
    RowSource,
    Standings,
    by_card,
    by_count,
    by_set,
    by_shape,
    by_standing,
    held,
)
from p2pcards.bots.expert.network import Row
from p2pcards.bots.expert.step_notation import Step
from p2pcards.cards import RANKS

_FROM_QUEEN: Final = PLAIN >> 4 * RANKS.index("Q") << 4 * RANKS.index("Q")
_SHORT_STOCK: Final = 8
_KINDS: Final = ("attack", "add", "transfer", "show", "beat", "take", "give", "pass", "let take")
"""The verbs. Once the defender is taking, an add is a `give` and a pass is a `let take`."""


class StageInputs:
    """The inputs whose worth changes most with the stock: one set for long, short and none."""

    def __init__(self, rows: RowSource, standings: Standings) -> None:
        self.held, self.shape = held(standings, rows), by_shape(rows)
        self.rivals_cards, self.rivals_count = by_set(rows), by_count(rows, 20)
        self.kind = {kind: rows(1)[0] for kind in _KINDS}


class BoutInputs:
    """The chief rival is the defender, or for the defender the attacker.

    The stored rows are in the order in which they are asked for here, so a change needs training.
    """

    def __init__(self, rows: RowSource) -> None:
        standings, self.hardness = by_standing(rows), by_standing(rows)
        self.long, self.short, self.late = (StageInputs(rows, standings) for _ in range(3))
        # The table as a whole. The rules are: transfers, showing a trump, teams.
        self.rules = [rows(2) for _ in range(3)]
        self.pack = dict(zip((24, 36, 52), rows(3), strict=True))
        self.stock, self.turned_up = by_count(rows, 24), by_card(rows)
        self.unseen_trumps, self.unseen_high = by_set(rows), by_count(rows, 9)
        self.rivals_unseen, self.players = by_count(rows, 6), by_count(rows, 8)
        self.from_defender, self.from_attacker = by_count(rows, 4), by_count(rows, 3)
        # Each other player's count and known cards: an opponent's, and then a partner's.
        self.others = [(by_count(rows, 12), by_set(rows)) for _ in range(2)]
        # The cards on the table, for an attacker and for the defender.
        self.laid, self.faced = by_set(rows), by_set(rows)
        self.unbeaten, self.room, self.targets_count = (by_count(rows, 6) for _ in range(3))
        self.more_plain, self.more_trumps = by_count(rows, 4), by_count(rows, 2)
        # Cards that could transfer an attack: how many are unseen, without and with a known one.
        self.returns = [by_count(rows, 3) for _ in range(2)]
        # Cards that could be thrown in, known and then unseen: at a defence, and at a take.
        self.threats = [by_count(rows, most) for most in (3, 3, 3, 6, 6, 6)]
        self.gifts = by_count(rows, 4), by_count(rows, 8)

    def describe(self, position: BoutPosition, steps: Sequence[Step]) -> list[Row]:
        seat, hands, table = position.mover, position.hands, position.table
        hand, stock = hands[seat], len(position.stock)
        stage = self.long if stock > _SHORT_STOCK else self.short if stock else self.late
        defending = seat == position.defender
        rival = position.attacker if defending else position.defender
        hidden = position.unseen & ~hand
        if not hidden & ~hands[rival]:
            hidden = 0  # The rival has all the unseen cards, so they are known.
        known, count = hands[rival] & ~hidden, hands[rival].bit_count()
        common = (
            self._setting(position, rival, hidden) + self.rivals_unseen[count - known.bit_count()]
        )
        if position.taking:
            known, count = known | table, count + table.bit_count()
        else:
            common += stage.rivals_count[count]
        common += stage.rivals_cards(known)

        # For each card, the row of holding it. A step changes the sum by a few of these.
        elsewhere = position.pack & ~(position.discarded | hand | table)
        standing = {
            card: stage.held[card][HIGHER[card] & known > 0][(HIGHER[card] & elsewhere).bit_count()]
            for card in singles(hand | table if defending else hand)
        }
        common = sum(map(standing.__getitem__, singles(hand)), common)

        described = []
        for verb, cards, beaten in steps:
            kept = hand ^ cards
            if verb == "beat":
                answers, left = _finished(position, kept, position.unbeaten ^ beaten)
                kept = kept ^ answers | left
                row = self._beating(position, kept, cards | answers, left, hidden)
            elif verb == "take":
                kept |= table if position.game.takes_beaten_cards else position.unbeaten
                row = self._taking(position, hidden)
            elif position.taking:
                verb = "give" if cards else "let take"
                row = stage.rivals_cards(cards) + stage.rivals_count[count + bool(cards)]
                if cards:
                    row += self._more(kept, table, position.limit - position.attacks - 1)
            elif cards:
                kept = hand if verb == "show" else kept
                row = self._attacking(position, kept, hand ^ kept, hidden)
            else:
                row = 0
            for card in singles(hand ^ kept):
                row = row - standing[card] if card & hand else row + standing[card]
            described.append(common + row + stage.kind[verb] + stage.shape(kept))
        return described

    def _setting(self, position: BoutPosition, rival: int, hidden: CardSet) -> Row:
        """The rules, the stock, the unseen cards, and the players other than the chief rival."""
        game, seat, playing, stock = position.game, position.mover, position.playing, position.stock
        transfers, shows, teams = self.rules
        row = (
            transfers[game.transfers]
            + self.pack[position.pack.bit_count()]
            + self.stock[len(stock)]
            + self.unseen_trumps(hidden & TRUMPS)
            + self.unseen_high[(hidden & _FROM_QUEEN).bit_count()]
        )
        if game.transfers_by_showing:
            row += shows[True]
        if stock:
            row += self.turned_up[stock[0]]
        if len(playing) > 2:
            place = playing.index(seat)
            row += (
                teams[position.in_teams]
                + self.players[len(playing)]
                + self.from_defender[(place - playing.index(position.defender)) % len(playing)]
                + self.from_attacker[(place - playing.index(position.attacker)) % len(playing)]
            )
            for other in playing:
                if other != seat and other != rival:
                    count, cards = self.others[position.in_teams and (other - seat) % 2 == 0]
                    hand = position.hands[other]
                    row += count[hand.bit_count()] + cards(hand & ~hidden)
        return row

    def _attacking(
        self, position: BoutPosition, kept: CardSet, laid: CardSet, hidden: CardSet
    ) -> Row:
        table, unbeaten = position.table | laid, position.unbeaten | laid
        target, limit = position.defender, position.limit
        row = self.laid(table) + self.unbeaten[unbeaten.bit_count()]
        if position.mover == target:
            target = position.transfer_target() or 0
            limit = position.hands[target].bit_count()
            row += self.targets_count[limit]
        known = position.hands[target] & ~hidden
        for card in singles(unbeaten):
            higher = HIGHER[card]
            row += self.hardness[card][higher & known > 0][(higher & hidden).bit_count()]
        if position.game.transfers and table == unbeaten and _may_come_back(position, kept, table):
            rank = of_same_ranks(table)
            row += self.returns[bool(known & rank)][(hidden & rank).bit_count()]
        if position.game.throws_in:
            row += self._more(kept, table, limit - position.attacks - laid.bit_count())
        return row

    def _more(self, kept: CardSet, table: CardSet, room: int) -> Row:
        """What the mover could still throw in."""
        fitting = kept & of_same_ranks(table) if room else 0
        return (
            self.room[room]
            + self.more_plain[(fitting & PLAIN).bit_count()]
            + self.more_trumps[(fitting & TRUMPS).bit_count()]
        )

    def _beating(
        self, position: BoutPosition, kept: CardSet, spent: CardSet, left: CardSet, hidden: CardSet
    ) -> Row:
        """What may yet be thrown in: cards that can be beaten in suit, by trumping, or not."""
        if not position.game.throws_in:
            return self.unbeaten[left.bit_count()]
        table = position.table | spent
        fitting = _may_be_thrown(position, table, hidden)
        if not fitting:
            return self.room[0]
        in_suit = lower_in_suit(kept)
        trumped = PLAIN & ~in_suit if kept & TRUMPS else 0
        beyond = ~(in_suit | trumped)
        sure, unsure, threats = fitting & ~hidden, fitting & hidden, self.threats
        row = (
            self.faced(table)
            + self.room[position.limit - position.attacks]
            + threats[3][(unsure & in_suit).bit_count()]
            + threats[4][(unsure & trumped).bit_count()]
            + threats[5][(unsure & beyond).bit_count()]
        )
        if sure:
            row += (
                threats[0][(sure & in_suit).bit_count()]
                + threats[1][(sure & trumped).bit_count()]
                + threats[2][(sure & beyond).bit_count()]
            )
        return row

    def _taking(self, position: BoutPosition, hidden: CardSet) -> Row:
        fitting = _may_be_thrown(position, position.table, hidden) & PLAIN
        sure, unsure = self.gifts
        return sure[(fitting & ~hidden).bit_count()] + unsure[(fitting & hidden).bit_count()]


def _may_come_back(position: BoutPosition, kept: CardSet, table: CardSet) -> bool:
    return len(position.playing) > 2 or kept.bit_count() > table.bit_count()


def _may_be_thrown(position: BoutPosition, table: CardSet, hidden: CardSet) -> CardSet:
    if position.attacks >= position.limit:
        return 0
    held = 0
    for seat in position.throwers:
        held |= position.hands[seat]
    return (held | hidden if held & hidden else held) & of_same_ranks(table)


def _finished(position: BoutPosition, hand: CardSet, unbeaten: CardSet) -> tuple[CardSet, CardSet]:
    """The cards that finish a defence, and those that stay unbeaten."""
    if not unbeaten:
        return 0, 0
    answers, left = cheapest_answers(hand, unbeaten)
    if left and not position.game.takes_beaten_cards:
        return cheapest_answers(hand & PLAIN, unbeaten)
    return answers, left
