"""The money in the audit's text and on its page."""

import re

from p2pcards.table.entries import Stop
from p2pcards.table.ledger import Phase
from tests.audit.tables import going_on, three_at, write
from tests.released.make_samples import SAMPLES

NAPOLEON = SAMPLES / "4e64483" / "transcripts" / "napoleon.transcript"


def test_the_audit_shows_the_sheet_the_sharing_of_the_pot_and_who_pays(run_here, tmp_path):
    text = run_here("audit", NAPOLEON, "--html", tmp_path / "page.html").stdout
    page = (tmp_path / "page.html").read_text("utf-8")
    for said in (text, re.sub("</?bdi>", "", page)):
        assert "The pot of 28 kop. is shared: Вера +9, Bot 2 +9, Bot 1 +10." in said
        assert "Вера pays Bot 2 47 kop." in said and "Bot 1 pays Bot 2 32 kop." in said
    sheet = page.partition('class="sums"')[2].partition("</table>")[0]
    assert [re.findall("<td>(.*?)</td>", row) for row in sheet.splitlines()[2:]] == [
        ["1", "-35", "+42", "-21", "+14"],
        ["2", "-21", "+28", "-21", "+14"],
        ["Pot shared", "+9", "+9", "+10", "-28"],
        ["Total", "-47", "+79", "-32", "0"],
    ]


def test_a_sealed_table_whose_score_was_carried_on_has_no_winner_and_keeps_its_pot(
    run_here, tmp_path
):
    first = three_at(Phase.KEYS, 2)
    for author in range(3):
        first.deliver(first.entry(Stop(), author))
    second = going_on(first.play(), (2,)).play()
    files = [write(tmp_path / n, table.records()) for n, table in (("b", second), ("a", first))]
    pot = first.ledger.agreed.standing.pot
    assert f"The pot of {pot} kop. is shared" in run_here("audit", files[1]).stdout

    text = run_here("audit", *files, "--html", tmp_path / "page.html").stdout
    page = re.sub("</?bdi>", "", (tmp_path / "page.html").read_text("utf-8"))
    later_text, earlier_text, matches = text.split("\n\n")[:3]
    earlier_page, later_page = re.findall("<section.*?</section>", page, re.DOTALL)
    for earlier, later in (earlier_text, later_text), (earlier_page, later_page):
        assert f"The match went on at table {second.ledger.table.hex()[:16]}" in earlier
        assert not re.search("won the|first place|is shared|Pot shared| pays ", earlier)
        assert "is shared" in later and " pays " in later
    assert f"Pot: {pot} kop." in earlier_text and " pays " in matches
    rows = re.findall(r"<td>([-+]?\d+) kop.</td>", earlier_page)
    assert [int(row) for row in rows[-2:]] == [pot, 0] and sum(map(int, rows)) == 0
