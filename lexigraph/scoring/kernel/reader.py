"""The rules: negation, intensity and contrast, applied to the words of each text."""

from lexigraph.scoring.kernel import Buffer
from lexigraph.scoring.kernel.addresses import blank_addresses
from lexigraph.scoring.kernel.characters import (
    CLASS,
    DIGIT,
    EMOJI,
    LETTER,
    PAUSE,
    PIECE,
    POINT,
    STOP,
    UNSPACED,
    fold,
)
from lexigraph.scoring.kernel.words import (
    BORROWED,
    GUESSED,
    LONGEST_GUESS,
    RESPELLED,
    SHORTEST_GUESS,
    STEMMED,
    WORD,
    guessed,
    longest,
    look_up,
    respelled,
    role_of,
    score_of,
    split,
    stemmed,
)

# The roles of grammar words: the values of `lexicons.rows.Kind`.
BEFORE, AFTER, EITHER, MORE, LESS, BUT = range(8, 14)
# Places in `rules`: the fields of `scoring.rules.Rules`.
(
    SCOPE,
    REACH,
    NOT_GOOD,
    NOT_BAD,
    BARE_NOT,
    PLAIN_NOT,
    USED_NOT,
    STRONGER,
    WEAKER,
    BEFORE_BUT,
    AFTER_BUT,
    ASKED_GOOD,
    ASKED_BAD,
    POLAR,
    REPEATS,
    GUESS,
    DAMPING,
    BASELINE,
    BAD,
) = range(19)
# Rules that touched a match, beside the bits for how it was found.
LOANED, NEGATED, INTENSIFIED, DIMINISHED, CONTRASTED, ASKED, BARE = 8, 16, 32, 64, 128, 256, 512
# A match, and a text's result, are records of these floats.
START, STOP_AT, SCORE, VALUE, FLAGS, TOKEN, MATCH_SIZE = range(7)
RESULT, POSITIVE, NEGATIVE, MATCHED, TOKENS, RESULT_SIZE = range(6)
QUESTION_MARKS = (0x3F, 0x61F)
SCRATCH = PIECE + 64


def read_texts(
    data: Buffer,
    offsets: Buffer,
    count: int,
    results: Buffer,
    matches: Buffer,
    keep: int,
    text: Buffer,
    origins: Buffer,
    starts: Buffer,
    ends: Buffer,
    sums: Buffer,
    alone: Buffer,
    paired: Buffer,
    powers: Buffer,
    characters: Buffer,
    words: Buffer,
    pieces: Buffer,
    rules: Buffer,
) -> int:
    """Fill `results` for `count` texts. With `keep`, all their matches stay in `matches`; returns their size."""
    top = used = 0
    for row in range(count):
        at, seen, tokens, matched = offsets[row], 0, 0, 0
        positive = negative = 0.0
        while at < offsets[row + 1]:
            size, at, seen = fold(data, at, offsets[row + 1], seen, characters, text, origins)
            blank_addresses(text, size)
            first = top if keep else 0
            units = split(text, size, starts, ends, sums)
            look_up(words, sums, powers, starts, ends, units, alone, paired)
            top, tokens = _read(
                text,
                origins,
                starts,
                ends,
                units,
                sums,
                alone,
                paired,
                powers,
                words,
                pieces,
                rules,
                matches,
                first,
                tokens,
            )
            used += top - first
            for match in range(first, top, MATCH_SIZE):
                value = matches[match + VALUE]
                positive += max(value, 0.0)
                negative += max(-value, 0.0)
                matched += value != 0
        if matched:
            positive += max(rules[BASELINE], 0.0)
            negative += max(-rules[BASELINE], 0.0)
        out = row * RESULT_SIZE
        results[out + RESULT] = net_score(positive - negative, positive + negative, rules[DAMPING])
        results[out + POSITIVE] = positive
        results[out + NEGATIVE] = negative
        results[out + MATCHED] = matched
        results[out + TOKENS] = tokens
    return used


def net_score(balance: float, evidence: float, damping: float) -> float:
    """On a long text this nears the balance's share of the evidence, and not ±1."""
    return balance / (evidence + damping)


def _read(
    text: Buffer,
    origins: Buffer,
    starts: Buffer,
    ends: Buffer,
    units: int,
    sums: Buffer,
    alone: Buffer,
    paired: Buffer,
    powers: Buffer,
    words: Buffer,
    pieces: Buffer,
    rules: Buffer,
    matches: Buffer,
    top: int,
    token: int,
) -> tuple[int, int]:
    """Add a piece's matches from `top` on. Returns the new top, and the tokens so far."""
    unit = 0
    piece = first = sentence = clause = top  # where their matches start
    negator = -1  # the match of a negator that has found nothing to negate yet
    may_look_back = contrasted = hinted = False
    negated_until = scaled_until = -1  # the last tokens that a negator and an intensifier reach
    scaler, clause_token = MORE, token
    while unit < units:
        start = starts[unit]
        found, unit = longest(words, text, sums, powers, ends, start, unit, units, alone[unit], paired[unit])
        at, kind = ends[unit], text[start] & CLASS
        flags, role, score = 0, role_of(found), score_of(found)
        if not found and kind == LETTER:
            flags, role, score = _unknown(words, pieces, rules, text, sums, powers, start, at)
        is_word = kind <= UNSPACED
        token += is_word | (kind == EMOJI) | (found != 0)
        # The next match is filled in for every token, and kept only if it counts.
        matches[top + START] = origins[start]
        matches[top + STOP_AT] = origins[at]
        matches[top + SCORE] = matches[top + VALUE] = score
        matches[top + FLAGS] = flags | LOANED * (role == BORROWED)
        matches[top + TOKEN] = token
        if is_word & (role < BEFORE) & (negated_until < 0) & (token > scaled_until) & (not contrasted):
            top += MATCH_SIZE * (score != 0)  # no rule is at work, as for most words
            continue
        is_break = kind in (PAUSE, STOP) and (not found or at == start + 1)
        if is_break:
            token -= found != 0  # a mark is no token, even with a score
            if start and text[start - 1] & CLASS == text[at] & CLASS == DIGIT:
                continue  # neither the point in 3.5 nor the comma in 1,000 ends a clause
        if score and not (is_word or rules[REPEATS]) and _is_repeat(text, starts, unit - 1, start):
            continue
        if is_break or role == BUT or token > negated_until >= 0 or BEFORE <= role <= EITHER:
            if negator >= 0 and may_look_back:
                _look_back(matches, clause, negator, rules)
            if is_break and negator >= 0 and matches[negator + TOKEN] == token == clause_token + 1:
                matches[negator + VALUE] = 0.0  # the "No," of "No, it is good" is only an answer
            # The second half of "ne ... pas" only closes what the first half opened.
            if role in (AFTER, EITHER) and token <= negated_until and negator < 0:
                role = WORD
            elif BEFORE <= role <= EITHER and negator >= 0 and token <= negated_until:
                matches[negator + VALUE] = 0.0
            negator = negated_until = -1
        if is_break or role == BUT:
            top += MATCH_SIZE * (is_break and score != 0)
            clause, clause_token, scaled_until = top, token, -1
            if role == BUT:
                _scale(matches, sentence, top, rules[BEFORE_BUT], CONTRASTED)
                sentence, contrasted = top, True
            elif kind == STOP:
                if hinted:
                    _soften(matches, first, top, BARE, rules)
                first, hinted = top, False
                if text[start] & POINT in QUESTION_MARKS:
                    _ask(matches, sentence, top, rules)
                sentence, contrasted = top, False
        elif role in (MORE, LESS):
            scaler, scaled_until = role, token + 2
            last = top - MATCH_SIZE
            if (
                top > clause
                and matches[last + TOKEN] == token - 1
                and abs(matches[last + SCORE]) >= rules[POLAR]
                and not int(matches[last + FLAGS]) & (NEGATED | BARE)
            ):
                _intensify(matches, last, role, rules)
        elif score or role >= BEFORE:
            if role >= BEFORE:
                matches[top + VALUE] = -rules[BARE_NOT]
                matches[top + FLAGS] = BARE
                hinted = True
                if role == AFTER:
                    _look_back(matches, clause, top, rules)
                else:
                    negator, negated_until, may_look_back = top, token + int(rules[SCOPE]), role == EITHER
            elif is_word and token <= negated_until:
                _negate(matches, top, rules)
                if negator >= 0 and abs(score) >= rules[POLAR]:
                    matches[negator + VALUE] *= rules[USED_NOT] * (score > 0)
                    negator = -1
            elif is_word and token <= scaled_until:
                _intensify(matches, top, scaler, rules)
            if contrasted and role < BEFORE:
                _scale(matches, top, top + MATCH_SIZE, rules[AFTER_BUT], CONTRASTED)
            top += MATCH_SIZE
            if not is_word:  # an emoji is a remark of its own, which no negator reaches
                if negator >= 0 and may_look_back:
                    _look_back(matches, clause, negator, rules)
                clause, negator, negated_until = top, -1, -1
    if negator >= 0 and may_look_back:
        _look_back(matches, clause, negator, rules)
    if hinted:
        _soften(matches, first, top, BARE, rules)
    _soften(matches, piece, top, NEGATED, rules)
    return top, token


def _is_repeat(text: Buffer, starts: Buffer, unit: int, start: int) -> bool:
    """Whether an entry is this one unit, and the same as the unit before."""
    return bool(unit and starts[unit] == start and text[starts[unit - 1]] == text[start])


def _soften(matches: Buffer, first: int, top: int, flag: int, rules: Buffer) -> None:
    """Negation tips an opinion, but makes none out of a plain statement, which has no polar word."""
    for match in range(first, top, MATCH_SIZE):
        if abs(matches[match + SCORE]) >= rules[POLAR]:
            return
    for match in range(first, top, MATCH_SIZE):
        if int(matches[match + FLAGS]) & flag:
            matches[match + VALUE] *= rules[PLAIN_NOT]


def _unknown(
    words: Buffer, pieces: Buffer, rules: Buffer, text: Buffer, sums: Buffer, powers: Buffer, start: int, end: int
) -> tuple[int, int, float]:
    """How a word that is not in the table can be read, its role and its score."""
    found = respelled(words, text, start, end)
    if found:
        return RESPELLED, role_of(found), score_of(found)
    if not SHORTEST_GUESS <= end - start <= LONGEST_GUESS:
        return 0, WORD, 0.0
    known, score = stemmed(words, pieces, sums, powers, start, end)
    if known:
        return STEMMED, WORD, score
    score = guessed(pieces, sums, powers, start, end) * rules[GUESS]
    return GUESSED, WORD, score * rules[BAD] if score < 0 else score


def _scale(matches: Buffer, start: int, end: int, factor: float, flag: int) -> None:
    for match in range(start, end, MATCH_SIZE):
        matches[match + VALUE] *= factor
        matches[match + FLAGS] = int(matches[match + FLAGS]) | flag


def _ask(matches: Buffer, start: int, end: int, rules: Buffer) -> None:
    for match in range(start, end, MATCH_SIZE):
        factor = rules[ASKED_GOOD] if matches[match + VALUE] > 0 else rules[ASKED_BAD]
        _scale(matches, match, match + MATCH_SIZE, factor, ASKED)


def _intensify(matches: Buffer, match: int, role: int, rules: Buffer) -> None:
    if role == MORE:
        _scale(matches, match, match + MATCH_SIZE, rules[STRONGER], INTENSIFIED)
    else:
        _scale(matches, match, match + MATCH_SIZE, rules[WEAKER], DIMINISHED)


def _negate(matches: Buffer, match: int, rules: Buffer) -> None:
    factor = rules[NOT_GOOD] if matches[match + SCORE] > 0 else rules[NOT_BAD]
    _scale(matches, match, match + MATCH_SIZE, -factor, NEGATED)


def _look_back(matches: Buffer, clause: int, negator: int, rules: Buffer) -> None:
    """Negate the words before a negator, back to the nearest polar one."""
    for match in range(negator - MATCH_SIZE, clause - 1, -MATCH_SIZE):
        if matches[negator + TOKEN] - matches[match + TOKEN] > rules[REACH] or int(matches[match + FLAGS]) & (
            NEGATED | BARE
        ):
            return
        _negate(matches, match, rules)
        if abs(matches[match + SCORE]) >= rules[POLAR]:
            matches[negator + VALUE] *= rules[USED_NOT] * (matches[match + SCORE] > 0)
            return
