"""A session as the person sees it, and what their requests do to it."""

from collections.abc import Callable

from ..game.deals import read_seed
from ..game.moves import IllegalMoveError, read_move
from ..game.record import Record, Terms
from ..game.rules import read_rules, read_target
from ..saves.format import PERSON, Save
from ..saves.notices import Notice
from . import scenes, seating, wire, words
from .help import help_page
from .screens import Screen
from .session import Session

LEVELS = ["easy", "medium", "hard", "expert"]


class Presenter(Screen):
    """`why_unsaved` is for a session that stores nothing."""

    name = "the match"

    def __init__(self, session: Session, why_unsaved: str | None) -> None:
        super().__init__()
        self.session = session
        self._why_unsaved = why_unsaved
        self._scenes: dict[tuple[int, tuple[str, ...]], wire.Scene] = {}

    @property
    def viewpoint(self) -> scenes.Viewpoint:
        names = words.table_names(self.session.record.rules, PERSON)
        return scenes.Viewpoint(PERSON, names, tuple(map(seating.level_name, self.session.bots)))

    def table(self) -> wire.Table:
        session, point = self.session, self.viewpoint
        turn = self._turn()
        record, levels = turn[-1][1], tuple(point.levels)
        self._scenes = drawn = {
            (serial, levels): self._scenes.get((serial, levels))
            or scenes.scene(each, point, serial)
            for serial, each in turn
        }
        table = self._table_of(list(drawn.values()))
        table["isSettled"] = not session.is_working
        table["log"] = scenes.log(record.current, point)
        table["earlierGains"] = [scenes.gains(round_, point) for round_ in record.finished]
        table["notices"] = self.notices()
        table["live"] = self._live(record)
        return table

    def handle(self, request: wire.Request) -> wire.Reply | Screen | None:
        session = self.session
        if request["action"] == "move":
            session.change(self._move(request["move"]), request["serial"])
        elif request["action"] == "next":
            session.change(_next_round, request["serial"])
        elif request["action"] == "undo":
            session.undo(request["serial"])
        elif request["action"] == "new":
            self._new_match(request["settings"], request["serial"])
        elif request["action"] == "retry":
            session.retry()
        elif request["action"] == "dismiss":
            standing = [notice.key for notice in self.standing_notices()]
            session.dismiss(request["key"], for_good=request["key"] in standing)
        elif request["action"] == "hint":
            return {"hint": self._hint(request["serial"])}
        elif request["action"] == "odds":
            point = self.viewpoint
            return {
                "odds": [
                    {"serial": serial, "rows": scenes.odds_rows(record, point)}
                    for serial, record in self._turn()
                ]
            }
        elif request["action"] == "help":
            return {"help": help_page(session.record.rules)}
        else:
            raise ValueError("That cannot be done at this table.")
        return None

    def standing_notices(self) -> list[Notice]:
        """Those that would come back on every run, so a dismissal is saved with the match."""
        absent = (bot for bot in self.session.bots if bot and bot.is_absent)
        return list(dict.fromkeys(map(seating.absence_notice, absent)))

    def _turn(self) -> list[tuple[int, Record]]:
        """The match after the person's last change and after each reply, with their serials."""
        save, serial, replies = self.session.moment
        record, round_ = save.record, save.record.current
        return [
            (serial - ago, record.at(round_.number, len(round_.events) - ago) if ago else record)
            for ago in range(replies, -1, -1)
        ]

    def notices(self) -> list[wire.Notice]:
        session, shown = self.session, list[wire.Notice]()
        seat = session.record.position.turn
        if seat and not session.is_working:
            stopped = Notice("fault", f"{self.viewpoint.names[seat]} was interrupted.")
            shown.append({**_shown(session.fault or stopped), "action": "retry"})
        if session.store and session.store.trouble:
            shown.append({**_shown(session.store.trouble), "action": None})
        standing = [n for n in self.standing_notices() if n.key not in session.save.dismissed]
        return shown + [_shown(notice) for notice in (*session.notices.values(), *standing)]

    def _live(self, record: Record) -> wire.Live:
        session, rules = self.session, record.rules
        store, levels = session.store, set(session.next_opponents)
        level = levels.pop()
        is_kept = store and not store.trouble and (session.is_working or store.holds(session.save))
        return {
            "settings": {
                "variant": rules.variant,
                "players": rules.players,
                "target": record.terms.target,
                "teams": rules.teams,
                "spinner": rules.spinner,
                "level": level if level in LEVELS and not levels else None,
            },
            "canUndo": record.has_moved(PERSON),
            "canReview": bool(record.finished or record.position.outcome),
            "isInProgress": record.has_moved(PERSON) and record.winner is None,
            "file": store.path.name if store and is_kept else None,
            "whyUnsaved": self._why_unsaved,
            "isWhatIf": False,
        }

    def _refuse_unless_on_turn(self, record: Record) -> None:
        if why := words.why_no_move(record, PERSON, self.viewpoint.names):
            raise IllegalMoveError(why)

    def _move(self, text: str) -> Callable[[Record], Record]:
        def change(record: Record) -> Record:
            self._refuse_unless_on_turn(record)
            return record.after(read_move(text))

        return change

    def _hint(self, serial: int) -> wire.Hint:
        from ..reviews.hints import hint

        self.session.catch_up()
        self.session.refuse_if_stale(serial)
        record = self.session.record
        self._refuse_unless_on_turn(record)
        move, text = hint(record.view(PERSON), self.viewpoint.names)
        return {"mark": scenes.mark(move), "words": text}

    def _new_match(self, chosen: wire.Settings, serial: int) -> None:
        rules = read_rules(chosen["variant"], chosen["players"], chosen["teams"], chosen["spinner"])
        # No seed: the page does not get to choose its deals.
        record = Record.begin(Terms(rules, read_target(chosen["target"], rules), read_seed(None)))
        opponents = seating.read_opponents(chosen["level"], [rules.players])
        self.session.switch_to(Save(record), opponents, serial)


def _next_round(record: Record) -> Record:
    if record.winner is not None or not record.position.outcome:
        raise IllegalMoveError(
            "The match is over." if record.position.outcome else "Play on first."
        )
    return record.next_round()


def _shown(notice: Notice) -> wire.Notice:
    return {
        "key": notice.key,
        "text": notice.text,
        "detail": notice.detail,
        "offers": [{"label": label, "match": path.name} for label, path in notice.offers],
        "action": "dismiss",
    }
