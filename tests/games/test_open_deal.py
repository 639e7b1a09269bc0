from tests.games.dealing import start, written


def test_sight_has_the_faces_of_only_the_seats_own_and_the_shown_cards():
    sight = start("vnavalku-3", 2).sight(1)
    assert written(sorted(sight.faces.values())) == "6C 6D 6H 7H"
    assert (written(sight.hand), sight.trump) == ("6C 6D 6H", "H")
