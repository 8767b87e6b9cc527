"""Games and runs for the Monty Hall view."""

from saddlepoint import monty
from saddlepoint.monty import report as monty_text
from saddlepoint.monty.export import experiment_data
from saddlepoint.monty.session import Session
from saddlepoint.monty.show import HOSTS
from saddlepoint.web.fields import Fields, choice, field, number, seed

ABOUT_HOSTS = {
    "standard": "The standard host knows where the car is and never shows it. "
    "Otherwise he chooses at random.",
    "crawl": "The crawling host never shows the car, and opens the lowest-numbered doors that he may.",
    "biased": "The biased host never shows the car. He opens the lowest-numbered doors that he may with "
    f"probability {HOSTS['biased'].low}, and otherwise the highest.",
    "forgetful": "The forgetful host has forgotten where the car is, and opens other doors at random. "
    "If he shows the car, you lose without a choice.",
    "devilish": "The devilish host offers a switch only when you have picked the car. "
    "Otherwise he opens your door at once.",
    "angelic": "The angelic host offers a switch only when you have picked a goat. "
    "Otherwise he opens your door at once.",
}


def requested_show(request: Fields) -> monty.Show:
    doors, host = number(request, "doors", 3, 100, 3), choice(request, "host", HOSTS, "standard")
    return monty.Show(doors, field(request, "opens", int, 1), host)


def run_monty(request: Fields) -> Fields:
    found = monty.experiment(
        number(request, "games", 1, 1_000_000), requested_show(request), seed=seed(request)
    )
    data: Fields = experiment_data(found) | {"verdict": monty_text.verdict_lines(found)}
    for strategy in ("stay", "switch"):
        data[strategy] |= {
            "trace": getattr(found, strategy).trace,
            "chance": float(getattr(found.odds, strategy)),
        }
    return data


class MontySession:
    size = 0

    def __init__(self, request: Fields, _: None = None) -> None:
        self.session = Session(requested_show(request), seed(request))

    def move(self, request: Fields) -> None:
        (self.session.finish if self.session.offer else self.session.pick)(field(request, "move", int))

    def view(self) -> Fields:
        played, won = self.session.played, self.session.won
        tally = {strategy: [played[strategy], won[strategy]] for strategy in ("stay", "switch", "no offer")}
        return doors_view(self.session) | {"tally": tally}


def doors_view(session: Session) -> Fields:
    has_news = session.held and (session.offer or not session.was_offered)
    said = [monty_text.opening_text(session)] if has_news else []
    return {
        "offer": session.offer,
        "held": session.held,
        "opened": session.opened,
        "car": session.car,
        "said": said + ([monty_text.ending_text(session)] if session.car else []),
    }
