"""Who plays whom, and when."""

from collections import Counter

from saddlepoint.classroom.activity import CHANCE
from saddlepoint.classroom.games import Game, Games
from saddlepoint.classroom.participants import Presence

PATIENCE = 60.0  # seconds for which a student who is there may keep others waiting
_PATROL = 1.0  # seconds between looks for such students


class OwnPace:
    """Each student plays the rounds alone, or against the computer."""

    def __init__(self, games: Games, rounds: int, seat: int | None) -> None:
        self.games, self.rounds, self.seat = games, rounds, seat

    def _alone(self, participant: int) -> list[int | None]:
        seat = CHANCE.randrange(self.games.rules.seats) if self.seat is None else self.seat
        return [participant if k == seat else None for k in range(self.games.rules.seats)]

    def admit(self, participant: int) -> None:
        """Deal a game to a participant who has none, if one is due."""
        if (played := self.games.latest_round(participant)) < self.rounds:
            self.games.deal(played + 1, self._alone(participant))

    def advance(self, hurry: bool = False) -> None:
        """Nobody waits for anybody."""

    def is_done(self, participant: int) -> bool:
        return self.games.latest_round(participant) >= self.rounds


class Pairs(OwnPace):
    """All who are there are paired at random, and the next round begins when every game is over."""

    def __init__(self, games: Games, rounds: int, presence: Presence) -> None:
        super().__init__(games, rounds, None)
        self.presence, self._patrolled = presence, presence.now
        self._awaited: dict[tuple[int, str], float] = {}  # since when each seat has kept others waiting
        self._held: dict[int, float] = {}  # since when each round has been due

    def progress(self) -> tuple[int, int]:
        """The latest round, and how many games are still being played."""
        query = "SELECT coalesce(max(round), 0) FROM games WHERE activity = ? AND finished = ?"
        latest = max(self.games.db.execute(query, [self.games.activity, k]).fetchone()[0] for k in (0, 1))
        query = "SELECT count(*) FROM games WHERE activity = ? AND finished = 0"
        return latest, self.games.db.execute(query, [self.games.activity]).fetchone()[0]

    def admit(self, participant: int) -> None:
        """Whoever comes during a round plays it against the computer."""
        if self.games.latest_round(participant) < (latest := self.progress()[0]):
            self.games.deal(latest, self._alone(participant), stand_in=True)

    def advance(self, hurry: bool = False) -> None:
        """With `hurry`, the computer finishes every game of the round."""
        if hurry or self.presence.now - self._patrolled >= _PATROL:
            self._patrolled = self.presence.now
            self._stand_in(hurry)
        latest, playing = self.progress()
        if not playing and latest < self.rounds:
            self._pair(latest + 1)

    def _stand_in(self, hurry: bool) -> None:
        awaited, games, now = {}, self.games, self.presence.now
        latest, _ = self.progress()
        query = "SELECT 1 FROM games WHERE activity = ? AND finished = 1 AND round = ?"
        others_wait = latest < self.rounds and games.db.execute(query, [games.activity, latest]).fetchone()
        for game in games.unfinished():
            while late := [
                seat for seat in games.rules.movers(game.state) if hurry or self._is_late(game, seat)
            ]:
                games.stand_in(game, late[0])
            movers = games.rules.movers(game.state)
            for seat in movers if others_wait or len(movers) < len(game.seats) else ():
                key = seat, games.turn(game, seat)
                awaited[key] = self._awaited.get(key, now)
        self._awaited = awaited

    def _is_late(self, game: Game, seat: int) -> bool:
        row, now = game.seats[seat], self.presence.now
        if row["removed"] or self.presence.is_absent(row["participant"]):
            return True
        return now - self._awaited.get((seat, self.games.turn(game, seat)), now) > PATIENCE

    def _pair(self, round_: int) -> None:
        """Whoever has let the computer play two games for them sits out until they move again."""
        rows = self.games.db.execute(
            """
            SELECT p.id, p.id IN (
                SELECT participant FROM seats JOIN games ON games.id = game
                WHERE games.activity = :activity AND finished = 1 AND round = :round - 1
            ), (
                SELECT sum(replaced) > 1 FROM seats
                WHERE activity = :activity AND participant = p.id AND dismissed = 0
            ) FROM participants p WHERE NOT removed
            """,
            {"activity": self.games.activity, "round": round_},
        )
        is_idle = {
            one: idle
            for one, has_played, idle in rows.fetchall()
            if self.presence.is_online(one) or (has_played and not self.presence.is_absent(one))
        }
        there = [one for one, idle in is_idle.items() if not idle]
        held = self.presence.now - self._held.setdefault(round_, self.presence.now)
        if 2 * len(there) < len(is_idle) and held < PATIENCE:  # or a few could use up everybody's rounds
            return
        CHANCE.shuffle(there)
        if len(there) % 2:  # the computer goes to one of those who have had it least
            query = """SELECT participant, count(*) FROM seats JOIN games ON games.id = game
                       WHERE games.activity = ? AND stand_in GROUP BY participant"""
            turns = Counter(dict(map(tuple, self.games.db.execute(query, [self.games.activity]))))
            there.append(there.pop(there.index(min(there, key=turns.__getitem__))))
            there[:-1] = CHANCE.sample(there[:-1], len(there) - 1)
        for pair in zip(there[::2], there[1::2], strict=False):
            self.games.deal(round_, pair)
        if len(there) % 2:
            self.games.deal(round_, self._alone(there[-1]), stand_in=True)
