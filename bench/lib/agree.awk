# Succeeds if the second file of name;min;mean;max lines agrees with the first.

function near(a, b, tolerance) {
    return a - b <= tolerance && b - a <= tolerance
}

FILENAME == ARGV[1] {
    low[$1] = $2
    mean[$1] = $3
    high[$1] = $4
    unmatched++
    next
}

NF == 4 && ($1 in low) && near($2, low[$1], 0.001) && near($3, mean[$1], 0.101) && near($4, high[$1], 0.001) {
    delete low[$1]
    unmatched--
    next
}

NF { wrong = 1 }

END { exit wrong || unmatched }
