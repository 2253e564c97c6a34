define:
  full-rank:
    about: >-
      Read from either end, each row and column is a number; a clue outside the board gives the rank of
      the one that starts there, the lowest being 1.
    # With `ties` at 1 another reading may be the same, and the two share the lower rank.
    params: {line: line, rank: number, ties: number = 0}
    place: sight
    needs:
      that: len(grid.rows) == len(grid.cols) == len(grid.digits) == len(line)
      otherwise: ranks need a square grid whose rows and columns hold every digit
    where:
      # Each digit starts one reading from each of the four sides, so the rank tells the first digit.
      first: grid.digits[(rank - 1) // 4]
      rivals: "[side for side in full_rank_sides() if not any(o[0] is line[0] and o[1] is line[1] for o in side)]"
      orders: "[full_rank_order(side, first, line) for side in rivals]"
    require:
      - rank >= 1 and line[0].digit == first
      - sum(order < 0 for order in orders) == (rank - 1) % 4
      - ties == 1 or all(order != 0 for order in orders)
    draw: {style: outside, text: "#{rank}"}
    cues:
      words: rank
    examples:
      accepts:
        - 254367198 / 376189425 / 189245736 / 735426819 / 921873564 / 648951372 / 463512987 / 812794653 / 597638241
          on r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9 = 6
      rejects:
        - 254367198 / 376189425 / 189245736 / 735426819 / 921873564 / 648951372 / 463512987 / 812794653 / 597638241
          on r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9 = 7
  full-rank-sides:
    about: The rows and columns as read from the left, the right, the top and the bottom.
    returns: "[grid.rows, [reversed(row) for row in grid.rows], grid.cols, [reversed(col) for col in grid.cols]]"
  full-rank-order:
    about: Below, at or above 0, as the reading from this side that starts with `first` compares with the line.
    params: {side: any, first: number, line: line}
    where:
      which: "[o[0].digit for o in side].index(first)"
      rival: "[[o[i] + 0 for o in side][which] for i in range(1, len(line))]"
    returns: fold(full_rank_step, [x for pair in zip(rival, line[1:]) for x in pair], [0, False, 0])[0]
  full-rank-step:
    about: Takes the two readings by turns. It keeps the order so far, and any number that waits for its partner.
    params: {state: numbers, x: number}
    returns: state if state[0] != 0 else [(state[2] > x) - (state[2] < x), False, 0] if state[1] else [0, True, x]
