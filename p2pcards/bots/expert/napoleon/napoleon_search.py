"""The expert's search in Napoleon: which acts it tries, and for how long."""

from random import Random
from typing import Final

from p2pcards.bots.expert.napoleon.card_habits import learned_habits
from p2pcards.bots.expert.napoleon.card_masks import mask_of
from p2pcards.bots.expert.napoleon.contract_trials import ContractTrials, settlement
from p2pcards.bots.expert.napoleon.plan_contest import best_by_act, ranked_plans
from p2pcards.bots.expert.napoleon.trick_model import turns_so_far, usual_card
from p2pcards.bots.search import acts_of
from p2pcards.bots.weighing import Inquiry, Scale, Weighing
from p2pcards.games.base import Act, Faces
from p2pcards.games.napoleon import TRICKS, NapoleonState

_POSITIONS_A_MOVE: Final = 12
"""So many positions take about as long as one trial move of `strong`, the unit of all work."""
_CONTRACT_WORK: Final = 16_000
"""For a call, and for the declarer, who has as much at stake as all the others together."""
_DEFENCE_WORK: Final = 6000
_HOPELESS_ODDS: Final = -250


def weigh_napoleon(state: NapoleonState, faces: Faces, rng: Random, inquiry: Inquiry) -> Weighing:
    players = len(state.hands)
    # As for `strong`: the payment and the share of the pot, times the number of players.
    scale = Scale({"kopecks": players, "pot": 1}, notable=players * state.game.stake / 2)
    acts = list(dict.fromkeys(inquiry.acts or _promising_acts(state, faces)))
    if len(acts) == 1:
        return Weighing({acts[0]: []}, scale)
    defending = state.phase == "play" and state.to_move != state.declarer
    work = inquiry.work or (_DEFENCE_WORK if defending else _CONTRACT_WORK)
    trials = ContractTrials(state, faces, rng)
    ranked = ranked_plans(
        [plan for act in acts for plan in trials.plans(act)],
        trials.deals(work * _POSITIONS_A_MOVE),
        _swing(state),
        # A hint or a review quotes figures, so the runner-up too must get all of its trials.
        fewest_acts=2 if inquiry.explained else 1,
    )
    return Weighing({act: plan.terms for act, plan in best_by_act(ranked).items()}, scale)


def _promising_acts(state: NapoleonState, faces: Faces) -> list[Act]:
    """The habitual act comes first, and so wins a tie."""
    acts, habits = acts_of(state.legal(faces), faces), learned_habits(len(state.hands))
    hand = mask_of(faces[slot] for slot in state.hands[state.to_move or 0])
    if state.phase == "auction":
        odds = {bid: habits.odds_as_dealt[bid].of(hand) for bid in range(1, TRICKS + 1)}
        # Taking the bid away from a rival can be worth a sure loss, if the rival wants the pot.
        blocking = state.pot > TRICKS * state.game.stake * len(state.hands) ** 2
        return [
            act
            for act in reversed(acts)
            if act.verb == "pass"
            or blocking
            or (act.number == 1)
            or odds[TRICKS if act.verb == "napoleon" else act.number or state.bid] > _HOPELESS_ODDS
        ]
    if state.phase == "exchange":
        usual = habits.discard(hand, state.bid)
    else:
        usual = usual_card(turns_so_far(state)[1], hand, habits.lead)
    return sorted(acts, key=lambda act: mask_of(faces[slot] for slot in act.slots) != usual)


def _swing(state: NapoleonState) -> int:
    """The difference in worth between a contract made and failed; in the auction, one's own."""
    players = len(state.hands)
    if state.phase == "auction":
        return 2 * players * (players - 1) * max(state.bid, 2) * state.game.stake
    (won, pot_won), (lost, pot_lost) = (
        settlement(state, made, state.to_move or 0) for made in (True, False)
    )
    return abs(players * (won - lost) + pot_won - pot_lost)
