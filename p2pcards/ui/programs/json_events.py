"""Events as the lines that `--json` prints."""

from p2pcards.bots.turn_object import as_plain, turn_object
from p2pcards.games.teams import teams_at
from p2pcards.player import events
from p2pcards.table.debts import debts


def as_json(event: events.Event) -> dict[str, object] | None:
    match event:
        case events.Listening(port, addresses, _, names, changed=True):
            # A program may start its guests on `listening`, so that event never repeats.
            return _line("addresses", port=port, addresses=addresses, interfaces=names)
        case events.Listening(port, addresses, code, names):
            return _line("listening", port=port, addresses=addresses, code=code, interfaces=names)
        case events.Remark(text, warning):
            return _line("remark", text=str(text), warning=warning)
        case events.Gathering():
            players = [player.name for player in event.players]
            return _line(
                "gathering",
                title=event.title,
                seats=event.seats,
                players=players,
                sides=event.sides,
            )
        case events.Started():
            return _line(
                "started",
                table=event.table,
                game=event.game.name,
                options=dict(event.game.options),
                seat=event.seat,
                players=[player.name for player in event.players],
                title=event.title,
                deals=event.deals,
                score=event.score.by_name(),
                fingerprints={player.name: player.fingerprint for player in event.players},
                operators={one.name: one.operator for one in event.players if one.operator},
                teams=teams_at(event.game, len(event.players)),
            )
        case events.Dealt(deal, dealer, hand, trump, ms):
            return _line("dealt", deal=deal, dealer=dealer, hand=hand, trump=trump, ms=ms)
        case events.YourTurn(sight=sight, history=history):
            assert history is not None
            return turn_object(sight, history)
        case events.Refused(reason):
            return _line("refused", reason=str(reason))
        case events.Moved(seat, move, automatic):
            return _line("answer" if automatic else "move", seat=seat, move=str(move))
        case events.DealOver(deal, outcome, score):
            return _line("deal_over", deal=deal, result=outcome.result, score=score.by_name())
        case events.Waiting(awaited, seconds, reach):
            return _line("waiting", players=awaited, seconds=seconds, links=dict(reach))
        case events.Chatted(name, text):
            return _line("chat", name=name, text=text)
        case events.Left(name):
            return _line("left", name=name)
        case events.Knocked(events.Person(name, fingerprint)):
            return _line("knock", name=name, fingerprint=fingerprint)
        case events.Proposed():
            return _line("proposal", name=event.name, text=event.text)
        case events.StoodIn(name, on):
            return _line("standin", name=name, on=on)
        case events.Planned(name, plan):
            return _line("plan", name=name, plan=plan)
        case events.SittingOut(coming_back):
            return _line("sitting_out", coming_back=coming_back)
        case events.MustUpgrade(names):
            return _line("must_upgrade", players=names)
        case events.Hurried(by):
            return _line("hurried", players=by)
        case events.Cheating(culprit, reason):
            return _line("cheating", culprit=culprit, reason=str(reason))
        case events.Finished(table, head, score, transcript, sealed, transcripts):
            payments = [
                {"from": debt.payer, "to": debt.payee, "kopecks": debt.kopecks}
                for debt in debts(score)
            ]
            return _line(
                "finished",
                table=table,
                head=head,
                score=score.by_name(),
                transcript=str(transcript),
                transcripts=list(map(str, transcripts)),
                sealed=sealed,
                goes_on=event.goes_on,
                **({"settle": payments} if score.scoring == "money" else {}),
            )
        case events.Abandoned(reason, transcript, transcripts):
            return _line(
                "abandoned",
                reason=str(reason),
                transcript=str(transcript),
                transcripts=list(map(str, transcripts)),
            )
    return None


def votes_json(proposed: events.Proposed) -> dict[str, object]:
    return _line(
        "votes",
        name=proposed.name,
        text=proposed.text,
        agreed=proposed.agreed,
        declined=proposed.declined,
        awaited=proposed.awaited,
    )


def _line(event: str, /, **fields: object) -> dict[str, object]:
    return {"event": event, **{key: as_plain(value) for key, value in fields.items()}}
