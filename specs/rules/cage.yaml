define:
  cage:
    about: No digit repeats in a cage{total?, and its cells add up to the total in its corner}.
    aliases: [killer, killer-cage]
    params: {cells: cells, total: number = None}
    place: area
    require: distinct(cells) and (total is None or sum(cells) == total)
    draw: cage
    cues:
      words: cage|killer repeat|differ|distinct|unique|once|duplicat|same|identical|killer|standard|normal|sum|summed|summing|add|adding|total
      looks: [cage]
    examples:
      accepts: [7 8 = 15, 1 2 4 = 7, 3 5 9]
      rejects: [7 9 = 15, 3 1 3 = 7, 5 5]
