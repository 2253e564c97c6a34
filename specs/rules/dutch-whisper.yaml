define:
  dutch-whisper:
    about: Neighbours along an orange line differ by at least {gap}.
    params: {line: line, gap: number = (grid.size + 1) // 2 - 1}
    place: path
    require: whisper(line, gap)
    draw: {style: line, color: "#ffa640"}
    cues:
      words:
        - dutch !flatmate !flat
        - differ least-4|4-or-more|4-or-greater
      looks: [orange line, yellow line]
    examples:
      accepts: [1 5 9, 7 3]
      rejects: [1 4]
