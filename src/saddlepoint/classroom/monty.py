"""Monty Hall, with each student playing against the host."""

from saddlepoint.classroom.activity import CHANCE, Activity, Ending, Made, State
from saddlepoint.core.number_text import optional_text
from saddlepoint.monty.exact import odds
from saddlepoint.monty.session import Session
from saddlepoint.web.fields import Fields, field
from saddlepoint.web.monty import ABOUT_HOSTS, doors_view, requested_show


class MontyActivity(Activity):
    """A state has the first `pick`, the `car` and the `opened` doors, and then the door that is `kept`."""

    seats = 1

    def __init__(self, settings: Fields) -> None:
        self.show = show = requested_show(settings)
        exact = odds(show)
        self.title = f"Monty Hall: the {show.host} host opens {show.opens} of {show.doors} doors"
        self.theory = {name: optional_text(getattr(exact, name)) for name in ("offered", "stay", "switch")}

    def _session(self, state: State) -> Session:
        session = Session(self.show, 0)
        if state:
            session.begin(state["pick"], state["car"], tuple(state["opened"]))
        if "kept" in state:
            session.finish(state["kept"])
        return session

    def deal(self) -> State:
        return {}

    def movers(self, state: State) -> list[int]:
        return [] if self._session(state).car else [0]

    def move(self, state: State, seat: int, request: Fields) -> Made:
        door, session = field(request, "move", int), self._session(state)
        if state:
            session.finish(door)
            state["kept"] = door
            return Made(f"opened {' '.join(map(str, state['opened']))}", str(door))
        session.host.check_door(door)
        car = session.host.hide_car(CHANCE)
        state.update(pick=door, car=car, opened=list(session.host.open(car, door, CHANCE)))
        return Made("", str(door))

    def ending(self, state: State, seat: int) -> Ending:
        [strategy] = (session := self._session(state)).played
        return Ending(strategy, str(session.won[strategy]))

    def view(self, state: State, seat: int) -> Fields:
        about = {"doors": self.show.doors, "rules": ABOUT_HOSTS[str(self.show.host)]}
        return doors_view(self._session(state)) | about
