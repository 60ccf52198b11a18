"""The strength ladder: each player's lead, and the rates that it gives.

    python benchmarks/ladder.py [SLOW_DEALS]

Matches with the sampler use SLOW_DEALS (40,000 unless given), and take most of the time.
"""

import sys

from sim import Estimate, match, simulate

SEED, RULES, BIDDER = 2026, "stick", "points"
PLAYERS = ("random", "basic", "sampler", "learned", "open")
SLOW_DEALS = int(sys.argv[1]) if len(sys.argv) > 1 else 40_000
DEALS = dict.fromkeys(PLAYERS, 2_000_000) | {"sampler": SLOW_DEALS, "open": 200_000}


def lead(first: str, second: str, bidder: str = BIDDER) -> str:
    deals = min(DEALS[first], DEALS[second])
    points = match(
        f"{bidder}+{first}", f"{bidder}+{second}", deals=deals, rules=RULES, seed=SEED
    ).points
    return f"{points.mean:+.3f} ± {points.margin:.3f}"


def percent(rate: Estimate) -> str:
    return f"{100 * rate.mean:.1f}% ± {100 * rate.margin:.1f}"


def main() -> None:
    print("| Player | Over `basic` | Euchred | March | Loner | Loner marches |")
    print("|---|---|---|---|---|---|")
    for player in PLAYERS:
        hands = DEALS[player] // (4 if player == "sampler" else 1)
        rates = simulate(hands, bidder=BIDDER, player=player, rules=RULES, seed=SEED).rates
        shown = " | ".join(
            percent(rates[rate]) for rate in ("euchre", "march", "loner", "loner_march")
        )
        ahead = "" if player == "basic" else lead(player, "basic")
        print(f"| `{player}` | {ahead} | {shown} |", flush=True)
    print("\n| Match | Bidding | Lead |\n|---|---|---|")
    print(f"| `learned` over `sampler` | `{BIDDER}` | {lead('learned', 'sampler')} |")
    for bidder in ("guide", "bold", "random"):
        print(f"| `learned` over `basic` | `{bidder}` | {lead('learned', 'basic', bidder)} |")


if __name__ == "__main__":
    main()
