"""What protocol/peer.md says is enough, and what it says a real seat sends, at real tables."""

import json

from msgpack import packb, unpackb

from p2pcards.table.entries import Stop
from p2pcards.table.ledger import Phase
from tests.protocol.minimal_peer import MinimalPeer

PROGRAM = ("--json", "--bot", "easy", "--interface", "127.0.0.1", "--port", 0)


def open_table(spawn, *terms):
    host = spawn("host", *terms, "--name", "Anna", *PROGRAM)
    return host, host.expect("listening")["port"]


def assert_sealed(run_here, seat, peer):
    finished = seat.expect("finished")
    assert (finished["sealed"], finished["head"]) == (True, peer.ledger.final_head.hex())
    report = json.loads(run_here("audit", "--json", finished["transcript"]).stdout)
    assert (report["verdict"], report["head"]) == ("valid", finished["head"])
    return report


def test_the_least_peer_plays_a_match_to_a_valid_seal(spawn, run_here):
    host, port = open_table(spawn, "napoleon", "--seats", 2, "--deals", 2)
    peer = MinimalPeer("Minna", port)
    peer.sit()
    peer.play()
    assert assert_sealed(run_here, host, peer)["deals"] == 2
    assert (host.wait(), host.stderr) == (0, "")


class LosingItsShuffle(MinimalPeer):
    """Its link breaks just as its first shuffle is to be sent."""

    lost = False

    def send_entry(self, link, entry):
        if not self.lost and unpackb(entry.body)[0] == "shuffle":
            self.lost = True
            raise ConnectionResetError
        super().send_entry(link, entry)


def test_one_link_to_the_host_reaches_a_third_seat_even_after_it_breaks(spawn, run_here):
    _, port = open_table(spawn, "napoleon", "--seats", 3, "--deals", 1)
    guest = spawn("join", f"127.0.0.1:{port}", "--name", "Boris", *PROGRAM)
    peer = LosingItsShuffle("Minna", port)
    peer.sit()
    peer.play()
    assert peer.links > 1
    assert assert_sealed(run_here, guest, peer)["deals"] == 1


class StayingToTheEnd(MinimalPeer):
    """Stops the match at once, says `sealed` when it is, and keeps all that it hears."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.heard, self.told = [], None

    def next_body(self):
        return Stop() if self.ledger.phase is Phase.KEYS else super().next_body()

    def hear(self, link):
        if self.ledger.phase is Phase.SEALED and link is not self.told:
            self.told = link
            table, fields = self.ledger.table, [self.seat.author, 1, packb(["sealed"])]
            signature = self.identity.sign(packb(["p2pcards/notice", table, *fields]))
            link.send("notice", table, [*fields, signature])
        self.heard.append(super().hear(link))
        return self.heard[-1]

    def may_go(self, their_round):
        return False


def test_a_seat_ends_with_its_seal_then_sealed_then_farewell_then_bye(spawn, run_here):
    host, port = open_table(spawn, "podkidnoy", "--seats", 2)
    peer = StayingToTheEnd("Minna", port)
    peer.sit()
    peer.play()
    assert assert_sealed(run_here, host, peer)["deals"] == 0
    said = []
    for message in peer.heard:
        match message:
            case ["entry", _, [1, previous, _, body, _]]:
                said.append((unpackb(body), previous))
            case ["notice", _, [_, _, body, _]] if unpackb(body)[0] in ("sealed", "farewell"):
                said.append(unpackb(body))
            case ["bye"]:
                said.append(message)
    # A link that a busy machine loses is made again, and the notices then come once more.
    once_each = [one for place, one in enumerate(said) if one not in said[:place]]
    final_hash = peer.ledger.final_head
    assert once_each == [(["seal"], final_hash), ["sealed"], ["farewell", None], ["bye"]]
    assert (host.wait(), host.stderr) == (0, "")
