define:
  zipper:
    about: Cells equally far from the middle of a lavender line add up to one total. A cell right in the middle holds that total.
    aliases: [zipper-line]
    params: {line: line}
    place: path
    where:
      totals: "[line[i] + line[-1 - i] if 2 * i + 1 < len(line) else line[i] for i in range((len(line) + 1) // 2)]"
    require: all(total == totals[-1] for total in totals[:-1])
    draw: {style: line, color: "#c3b1f0"}
    cues:
      words:
        - zipper
        - distan|equidistant|equally center|centre|middle|central sum|summed|summing|add|adding|total
      looks: [purple line]
    examples:
      accepts: [2 3 7 4 5, 1 4 5 8]
      rejects: [2 3 8 4 5, 1 4 5 7]
