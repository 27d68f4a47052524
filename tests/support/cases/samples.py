"""Tables with many values for each key, in the distributions that steer sorting and rounding."""

from .generate import Case, chance

NAMES = "sum min max mean var sd median p0 p100 p1 p33.3333333333333333 p99.9".split()
# Figures are written in different ways on either side of 8 digits, before the point and after it.
PRECISIONS = [0, 1, 5, 6, 7, 8, 9, 16, 17, 100]


def distribution(rng, digits):
    """A function that draws whole numbers of up to so many digits."""
    top = 10**rng.randint(1, digits) - 1
    few = [rng.randint(-top, top) for _ in range(rng.choice([1, 3, 40, 700]))]
    counter = iter(range(10**9))
    return rng.choice([
        lambda: rng.randint(-top, top),
        lambda: rng.choice(few),
        lambda: rng.choice(few) if chance(rng, 0.8) else rng.randint(-top, top),
        lambda: rng.choice([-1, 1]) * rng.randrange(10**rng.randint(0, digits)),
        lambda: rng.choice([-1, 1]) * (top - rng.randint(0, 3)),
        lambda: top - next(counter) // 3 % top,
    ])


def written(units, decimals):
    whole, fraction = divmod(abs(units), 10**decimals)
    return b"-" * (units < 0) + b"%d" % whole + b".%0*d" % (decimals, fraction) * (decimals > 0)


def sample_case(rng):
    names = rng.sample(NAMES, 4)
    case = Case(["-t,", "-H", "-k1", "-v2", "-a", ",".join(names)])
    case.options += rng.choice([[], ["-fpartial"], ["--top=3"], [f"-p{rng.choice(PRECISIONS)}"]])
    rows = []
    for key in range(rng.choice([1, 6])):
        is_wide = chance(rng, 0.15)
        decimals = rng.randint(0, 18 if is_wide else 6)
        draw = distribution(rng, decimals + (19 if is_wide else rng.choice([3, 9, 12])))
        count = rng.choice([1, 2, 3, 19, 81, 300, 2000] + [9000] * (key == 0))
        rows += [b"k%d,%s\n" % (key, written(draw(), decimals)) for _ in range(count)]
    if chance(rng, 0.5):
        rng.shuffle(rows)
    case.add_file(b"k,v\n" + b"".join(rows))
    return case
