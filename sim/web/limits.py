"""What a server that is left running will take on. `docs/players/browser.md` states each limit."""

from ..model.errors import EuchreError

LARGEST_BODY, LARGEST_UPLOAD, BODY_SECONDS = 1 << 14, 1 << 20, 30
MOST_CONNECTIONS = 2000
MOST_ASKED = {"hands": 200_000_000, "games": 10_000_000, "deals": 20_000_000}
FINEST_ASKED, MOST_REVIEWED_DEALS = 0.001, 100
LARGEST_SHELF, MOST_SHELVED, MOST_RECORDED_DEALS = 1 << 23, 500, 4000
QUICK_SECONDS, LONG_SECONDS, MOST_WAITING = 60, 300, 8
MOST_IN_PLAY, IN_PLAY_HOURS, MOST_STORED = 1000, 24, 100_000
MOST_MOVES, MOST_WATCHERS, MOST_PAGES_A_SEAT, LONGEST_NAME = 20_000, 32, 8, 20
POLL_SECONDS, GONE_SECONDS, IDLE_SECONDS = 15, 40, 30
MOST_KNOCKS, KNOCK_SECONDS, MOST_SECRETS = 4, 300, 8


class RefusedError(EuchreError):
    """One whose HTTP status is not 400."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status
