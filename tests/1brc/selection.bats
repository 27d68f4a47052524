#!/usr/bin/env bats
# Tables of many stretches and blocks, with odd rows among the ordinary ones, against Python's csv.

load ../support/helpers

# table SEED: write a table to `in`, and the count and sum for each pair of keys to `expected`.
table() {
    python3 - "$1" <<'END'
import collections, csv, io, random, sys
rng = random.Random(sys.argv[1])
width = rng.choice([3, 3, 4, 9, 33, 64, 65, 200])
first, second, value = rng.sample(range(width), 3)
delimiter, end = rng.choice(",,;\t|:"), rng.choice(["\n", "\r\n"])
quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
rarity, longest = rng.choice([5, 50, 2000]), rng.choice([1, 4, 12, 28, 70])
words = ["".join(rng.choices("abc", k=rng.randint(1, longest))) for _ in range(30)]
odd_words = ['say "a"', "two\nlines", f"a{delimiter}b", "a b", "c" * 20000, ""]


def line(fields, end):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerow(fields)
    return text.getvalue()[:-2] + end


titles = [{first: "first", second: "second", value: "value"}.get(at, f"t{at}") for at in range(width)]
text, groups = [line(titles, end)], collections.defaultdict(list)
for _ in range(30000 // width):
    row = rng.choices(words, k=width)
    row[value] = rng.randint(-999, 999)
    oddity = rng.randrange(4) if rng.randrange(rarity) == 0 else None
    if oddity == 0:
        row[rng.choice([at for at in range(width) if at != value])] = rng.choice(odd_words)
    text.append({1: end, 2: text[0]}.get(oddity, ""))
    text.append(line(row, rng.choice(["\n", "\r\n"]) if oddity == 3 else end))
    groups[row[first], row[second]].append(row[value])
with open("in", "w", newline="") as file:
    file.writelines(text)
with open("delimiter", "w") as file:
    file.write(delimiter)
with open("expected", "w") as file:
    for key, values in sorted(groups.items()):
        print(*(part.replace("\t", r"\t").replace("\n", r"\n") for part in key),
              len(values), sum(values), sep="\t", file=file)
END
}

@test "odd rows change nothing around them, on any tier" {
    local seed tier
    for seed in {1..40}; do
        table "$seed"
        for tier in $(native_tiers); do
            "$BRC" --isa="$tier" --read-size=$((seed * 3000)) -t "$(<delimiter)" \
                -k first,second -a count,sum:value -f tsv in | sed 1d | cmp - expected ||
                same "seed $seed, $tier" "the expected result"
        done
    done
}

@test "a backslash that both delimits and escapes is read alike on every tier" {
    local tier
    printf '"a"\\1\n"a\\"\\3\n' >in
    for tier in $(native_tiers); do
        run -1 "$BRC" --isa="$tier" --no-header -t \\ --quotes=backslash in
        contains "$output" "a quote is not closed"
    done
}
