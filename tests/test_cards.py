from p2pcards.cards import CARDS, Suit, pack
from tests.games.dealing import cards, written


def test_cards_are_ordered_by_rank_and_then_by_suit():
    assert written(CARDS[:5]) == "2C 2D 2H 2S 3C"
    assert written(pack(36)[::4]) == "6C 7C 8C 9C 10C JC QC KC AC"


def test_pack_is_the_highest_cards():
    assert (len(pack(42)), written(pack(42)[:3])) == (42, "4H 4S 5C")


def test_card_is_beaten_by_the_higher_ones_of_its_suit_and_by_trumps():
    (king,) = cards("KH")

    def beaters(trump):
        return written(card for card in pack(12) if card.beats(king, trump))

    assert beaters(Suit.CLUBS) == "QC KC AC AH"
    assert beaters(Suit.HEARTS) == beaters(None) == "AH"
