from p2pcards.cards import CARDS
from p2pcards.crypto.deck import Masked, card_point, open_card, peel, starting_deck
from p2pcards.crypto.group import BASE, add
from p2pcards.crypto.shares import share
from tests.crypto.dealing import deal

DEAL = deal()
CARD = DEAL.deck[0]
SHARES = [share(secret, CARD) for secret in DEAL.secrets]


def test_starting_deck_is_the_pack_in_order_masked_with_one():
    deck = starting_deck(CARDS, DEAL.key)
    assert deck[0] == Masked(BASE, add(card_point(CARDS[0]), DEAL.key))
    assert tuple(map(DEAL.face, deck)) == CARDS


def test_layers_come_off_in_any_order():
    face = open_card(CARD, SHARES)
    assert face in CARDS
    assert open_card(peel(CARD, SHARES[2:]), reversed(SHARES[:2])) == face


def test_card_stays_shut_while_any_share_is_missing():
    for missing in SHARES:
        assert open_card(CARD, [given for given in SHARES if given != missing]) is None


def test_card_that_peels_to_the_identity_has_no_face():
    assert open_card(CARD, [CARD.b]) is None
