"""The network's inputs for a step in vnavalku and navalka, as the mover sees it."""

from collections.abc import Sequence

from p2pcards.bots.expert.card_sets import HIGHER, TRUMPS, CardSet, lower_in_suit, singles
from p2pcards.bots.expert.input_tables import (
    RowSource,
    by_card,
    by_count,
    by_set,
    by_shape,
    by_standing,
    held,
)
from p2pcards.bots.expert.network import Row
from p2pcards.bots.expert.pile_position import PilePosition
from p2pcards.bots.expert.step_notation import Step
from p2pcards.games.hands import next_with_cards


class PileInputs:
    """The chief rival is the next player, who will face the mover's card.

    The stored rows are in the order in which they are asked for here, so a change needs training.
    """

    def __init__(self, rows: RowSource) -> None:
        standings, self.hardness = by_standing(rows), by_standing(rows)
        self.stages = [(held(standings, rows), by_shape(rows)) for _ in range(2)]
        # The rules are: trumps, a take of the whole pile, and the loader leading again after it.
        self.rules = [rows(2) for _ in range(3)]
        self.pack, self.players = rows(5), by_count(rows, 8)
        self.stock, self.full_hand = by_count(rows, 24), {3: rows(1)[0], 5: rows(1)[0]}
        self.kind = {kind: rows(1)[0] for kind in ("lead", "load", "beat", "take")}
        self.rivals_cards, self.rivals_count = by_set(rows), by_count(rows, 24)
        self.rivals_unseen, self.unseen_trumps = by_count(rows, 9), by_set(rows)
        # The loader is the player on the right, whose cards the mover will face.
        self.loaders_cards, self.loaders_count = by_set(rows), by_count(rows, 12)
        self.others_count = by_count(rows, 12)
        self.pile, self.pile_size = by_set(rows), by_count(rows, 24)
        # The card laid; the rival's cheapest known answer, or how many unseen cards would beat it.
        self.laid, self.answer, self.no_answer = by_card(rows), by_card(rows), by_count(rows, 9)
        # The others' known cards that the mover could not beat in their suit.
        self.beyond_suit = by_count(rows, 8)

    def describe(self, position: PilePosition, steps: Sequence[Step]) -> list[Row]:
        hands, pile, beaters = position.hands, position.pile, position.beaters
        hand, rivals = hands[position.mover], hands[next_with_cards(hands, position.mover)]
        hidden = position.unseen & ~hand
        if not hidden & ~rivals:
            hidden = 0  # The rival has all the unseen cards, so they are known.
        known, elsewhere = rivals & ~hidden, sum(hands) & ~hand | hidden
        in_hand, shape = self.stages[bool(position.stock)]
        facing = position.facing
        standing = {
            card: in_hand[card][HIGHER[card] & known > 0][(HIGHER[card] & elsewhere).bit_count()]
            for card in singles(hand | pile if facing else hand)
        }
        common = sum(map(standing.__getitem__, singles(hand)), self._setting(position, hidden))
        on_pile = (
            common
            + self.kind["beat" if facing else steps[0][0]]
            + self.pile_size[pile.bit_count()]
            + self.pile(pile)
        )

        described = []
        for verb, card, _ in steps:
            if card:
                kept, row = hand ^ card, on_pile - standing[card]
            else:
                kept = hand | pile
                row = sum(map(standing.__getitem__, singles(pile)), common + self.kind[verb])
            if not facing:
                higher = HIGHER[card]
                row += self.laid[card]
                row += self.hardness[card][higher & known > 0][(higher & hidden).bit_count()]
                if enough := beaters[card] & known:
                    row += self.answer[singles(enough)[0]]
                else:
                    row += self.no_answer[(beaters[card] & hidden).bit_count()]
            beyond = elsewhere & ~hidden & ~lower_in_suit(kept)
            described.append(row + shape(kept) + self.beyond_suit[beyond.bit_count()])
        return described

    def _setting(self, position: PilePosition, hidden: CardSet) -> Row:
        game, hands, seat = position.game, position.hands, position.mover
        trumps, takes_all, again = self.rules
        others = [hand for hand in (*hands[seat + 1 :], *hands[:seat]) if hand]
        rivals = others[0] if others else 0
        row = (
            trumps[game.trumps]
            + takes_all[position.takes_all]
            + self.pack[(position.pack.bit_count() - 36) // 4]
            + self.players[len(others)]
            + self.unseen_trumps(hidden & TRUMPS)
            + self.rivals_cards(rivals & ~hidden)
            + self.rivals_count[rivals.bit_count()]
            + self.rivals_unseen[(rivals & hidden).bit_count()]
        )
        if position.stock and game.hand != "all":
            row += self.stock[len(position.stock)] + self.full_hand[game.hand]
        if len(others) > 1:
            row += again[game.after_take == "again"]
            row += self.loaders_cards(others[-1] & ~hidden)
            row += self.loaders_count[others[-1].bit_count()]
            for hand in others[1:-1]:
                row += self.others_count[hand.bit_count()]
        return row
