"""The table's events on the sheet: who takes part, what the sheet knows, and what follows."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.dice import Dice
from engine.errors import Refusal
from engine.fields import Value
from engine.malifaux_football import fate
from engine.malifaux_football.cards import Card, Deck, read_cards
from engine.malifaux_football.catalogue import EVENTS, GROUPS
from engine.malifaux_football.event import Event, Resolution
from engine.malifaux_football.sheet_state import KILLED, Hit, Match
from engine.measured import choice, switch
from engine.report import Occasion, other
from engine.sheet.entries import Entry, Line, Needed, Offer, Result
from engine.sheet.sheet import Chance
from engine.sheet.state import BEFORE, CLOCK, FIELD, OVER, PLAYING, Action, Prompt, Seat

FACE_DOWN = "face_down"
_ATTACK = choice(
    "attack", "Attack", {"melee": "Melee", "ranged": "Ranged"}, "Its damage is used unless typed."
)
_AGAIN = switch("again", "Spend a soulstone to flip again")
_EXTRA_FIELDS = {"damage": (_ATTACK,), "initiative": (_AGAIN,)}
_KNOWN = {"keep", "ricochet", "against", "turn", "turns", "final", "level", "sudden_death"}
_ACTOR_PLACES = {"return": (KILLED,), "heal": (FIELD, KILLED)}


def _action(event: Event, group: str) -> Action:
    name, actor, opponent = event.name, event.actor, event.opponent
    return Action(
        name,
        event.title,
        CLOCK if name == "end_turn" else group,
        Seat(actor.label, _ACTOR_PLACES.get(name, (FIELD,))) if actor else None,
        Seat(opponent.label, whose="any") if opponent else None,
        (*_EXTRA_FIELDS.get(name, ()), *(f for f in event.facts if f.name not in _KNOWN)),
        rolls=name != "roll_on",
        sided=name != "end_turn",
        phases=(BEFORE, PLAYING) if name in ("initiative", "draw") else (PLAYING,),
    )


ACTIONS = {event.name: _action(event, g) for g, events in GROUPS.items() for event in events}


def write_cards(cards: Sequence[Card]) -> str:
    return " ".join(card.code for card in cards)


def card_needed(needed: fate.Needed | None, deck: Deck, typed: Sequence[Card]) -> Needed | None:
    if needed is None:
        return None
    flipping = fate.Fate(deck, typed=typed)
    flipping.flip("", len(typed))
    left = flipping.deck.left if flipping.deck.size else deck.discards
    return Needed(needed.sentence, tuple(Card(v).code for v in sorted({c.value for c in left})))


class Attempt:
    """An entry for an event, with the models' own cards and the deck as it stands."""

    def __init__(self, match: Match, occasion: Occasion, entry: Entry) -> None:
        self.match, self.entry, self.event = match, entry, EVENTS[entry.action]
        self.players = match.players(entry)
        # Either deck will do for the end of the game, so no card is ruled out.
        self.deck = Deck() if self.event.fresh else match.decks[entry.side]
        self.facts: dict[str, object] = {
            **entry.facts,
            "ricochet": occasion.rules.settings["ricochet"],
            "against": match.initiative.get(other(entry.side)),
            "turn": match.period,
            "turns": occasion.rules.settings["turns"],
            "final": occasion.needs_winner,
            "level": not match.ahead,
            "sudden_death": match.sudden_death,
        }
        if entry.action == "damage" and not entry.facts.get("damage", "").strip():
            attacker, attack = match.figures[entry.actor], _ATTACK.read(entry.facts.get("attack"))
            self.facts["damage"] = attacker.player.details[str(attack)]
            if not self.facts["damage"]:
                message = f"{attacker.name} has no {attack} attack. Type the damage."
                raise Refusal(message, field="damage")

    def odds(self) -> list[Chance]:
        event, asked = self.event, (self.players, self.facts, self.deck)
        if event.name in ("shot", "strike") and not self.entry.facts.get("after"):
            moves = event.spread(*asked, "moved")
            return [Chance(f'The ball moves {n}"', moves[n]) for n in sorted(moves, key=float)]
        if event.name == "beanball" and not self.facts["ricochet"]:
            wounds = event.spread(*asked, "wounds")
            return [Chance(f"{n} damage", wounds[n]) for n in sorted(wounds)]
        chances = event.odds(*asked)
        return [Chance(event.outcomes[name].text, p) for name, p in chances.items() if p < 1]

    def resolve(self, dice: Dice | None, team: str) -> Result:
        entry, typed = self.entry, read_cards(self.entry.dice, "dice")
        if dice and not typed and entry.facts.get("cheat", "").strip():
            raise Refusal("Flip first. The cards to cheat with are offered next.", field="cheat")
        done = self.event.resolve(self.players, self.facts, self.deck, dice, typed)
        return Result(
            text=self.match.heading(self.event.title, entry, team) + self._told(done),
            outcome=done.outcome,
            working=[flip.sentence for flip in done.flips],
            dice=write_cards(done.cards),
            marks=list(done.marks),
            carry=done.carry,
            offers=[] if done.needed else list(self._offers(done)),
            notable=bool({"goal", "game_over", "actor_returns"} & {*done.marks})
            or self._kills(done),
            needed=card_needed(done.needed, self.deck, typed),
        )

    def _kills(self, done: Resolution) -> bool:
        victim = self.match.figures.get(self.entry.opponent)
        return bool(victim and int(done.carry.get("wounds", 0)) >= self.match.wounds_left(victim))

    def _told(self, done: Resolution) -> str:
        carry, told = done.carry, [done.text]
        if "wounds" in carry:
            victim = self.match.figures[self.entry.opponent].name
            told.append(f"{victim} takes {carry['wounds']}{' and is killed' * self._kills(done)}.")
        elif "moved" in carry and not done.marks and carry["moved"] != "0":
            told.append(f'It moved {carry["moved"]}".')
        elif "total" in carry:
            told.append(f"The total is {carry['total']}.")
            if carry.get("twists"):
                told.append(f"If it was a strike, the damage flip has twists {carry['twists']:+}.")
        elif self.event.name == "initiative" and done.cards:
            told.insert(0, f"flipped {done.cards[0]}.")
        return " ".join(told)

    def _offers(self, done: Resolution) -> Iterator[Offer]:
        """What a player may do on seeing the card. The event itself says which are allowed."""
        asked, choices = {field.name for field in self.event.facts}, []
        if "cheat" in asked and not done.carry.get("soulstones") and not self.facts.get("cheat"):
            hand = dict.fromkeys(sorted(self.deck.hand, reverse=True))
            others = () if "keep" in self.facts else dict.fromkeys(_not_kept(done))
            choices += [(f"Keep {card} instead", {"keep": card.code}) for card in others]
            choices += [(f"Cheat with {card}", {"cheat": card.code}) for card in hand]
        unspent = self.event.name == "duel" and not done.carry["soulstones"]
        if unspent and self.match.soulstones[self.entry.side]:
            choices.append(("Add a soulstone", {"soulstone": "on"}))
        for label, facts in choices:
            try:
                then = self.event.resolve(
                    self.players, self.facts | facts, self.deck, None, done.cards
                )
            except Refusal:
                continue
            yield Offer(label, facts, rolls=bool(then.needed))


def _not_kept(done: Resolution) -> list[Card]:
    cards = next((flip.cards for flip in done.flips if flip.cards), ())
    return [card for card in cards if card.value < max(cards).value]


def turn_over(match: Match, entry: Entry, result: Result) -> None:
    """Takes an entry's cards out of its side's deck, which refuses any that are not there."""
    cards = read_cards(result.dice)
    deck = match.decks[entry.side].play(read_cards(entry.facts.get("discard", "")))
    flipping = fate.Fate(deck, typed=cards)
    if FACE_DOWN in result.carry:
        flipping.take_up_unseen(int(result.carry[FACE_DOWN]))
    elif entry.action == "draw" and cards:
        flipping.take_up(len(cards))
    else:
        flipping.flip("", len(cards))
    for card in read_cards(entry.facts.get("cheat", "")):
        flipping.cheat(card)
    match.decks[entry.side] = flipping.deck


def face_down(line: Line) -> Line:
    """A line as the other crew sees it, with no word of the cards in the hand."""
    entry, result = line.entry, line.result
    if entry.action != "draw":
        offers = [offer for offer in result.offers if "cheat" not in offer.facts]
        return replace(line, result=replace(result, offers=offers))
    count = len(read_cards(result.dice))
    working = [f"{count} drawn, face down."]
    veiled = replace(result, dice="", working=working, carry={FACE_DOWN: count})
    return replace(line, entry=replace(entry, dice=""), result=veiled)


def apply_event(match: Match, entry: Entry, result: Result, hit: Hit | None) -> None:
    """`hit` is the one that came just before this entry, if any did."""
    marks, carry, (actor, victim) = result.marks, result.carry, match.seated(entry)
    if entry.action == "end_turn":
        match.sudden_death |= "sudden_death" in marks
        if "game_over" in marks:
            match.phase = OVER
        else:
            match.next_turn()
        return
    turn_over(match, entry, result)
    match.spend(entry.side, int(carry.get("soulstones", 0)))
    if entry.action == "initiative":
        _initiative(match, entry, result)
    if actor is None:
        return
    if "goal" in marks:
        match.tally(entry.side, entry.actor, "goals")
    if entry.action == "beanball":
        match.tally(entry.side, entry.actor, "beanballs")
    if victim:
        match.wound(Hit(victim, actor, int(carry["wounds"])))
    if "actor_healed" in marks:
        match.heal(actor, None if carry["healed"] == "all" else int(carry["healed"]), hit)
    if entry.action == "return":
        if entry.actor not in match.may_return:
            raise Refusal(f"{actor.name} has one try in each draw phase. It waits for the next.")
        match.may_return.remove(entry.actor)
    if "actor_returns" in marks:
        match.bring_back(actor)
    if then := EVENTS[entry.action].outcomes[result.outcome].then:
        match.follow_ups.append(_follow_up(ACTIONS[then], entry, carry))


def _initiative(match: Match, entry: Entry, result: Result) -> None:
    if entry.side in match.initiative:
        if not _AGAIN.read(entry.facts.get(_AGAIN.name)):
            raise Refusal("That crew has flipped. To flip again costs a soulstone.", field="again")
        match.spend(entry.side, 1)
    match.initiative[entry.side] = read_cards(result.dice)[0].value
    if result.outcome == "tied":
        match.initiative = {}


def _follow_up(action: Action, entry: Entry, carry: dict[str, Value]) -> Prompt:
    facts = {field.name: str(carry[field.name]) for field in action.fields if field.name in carry}
    return Prompt(action.key, action.label, entry.side, entry.actor, facts=facts, ready=False)
