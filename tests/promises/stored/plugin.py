from sim import CALL, PASS, bidder

NEEDED = (3, 2)


@bidder
def by_length(view):
    return CALL if view.trumps >= NEEDED[view.round - 1] else PASS
