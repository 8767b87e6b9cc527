"""The charts' labels, measured in Chromium."""

from itertools import combinations

import pytest

RANGES = [
    (0, 1),
    (-3, 7),
    (1000000.1, 1000000.4),
    (1e-9, 4e-9),
    (-1e-9, 1e-9),
    (-123456789012.5, -123456789012.1),
    (1e15, 1e15 + 1),
    (0, 1e30),
    (-1e308, 1e308),
    (5, 5),
]
DRAW = """async (ranges) => {
  const { heatMap, histogram, lineChart, numberLine } = await import("/static/charts.js");
  const map = (count, name) => {
    const moves = Array.from({ length: count }, (_, i) => [`${name} ${i + 1}`, "", 1 / count]);
    return heatMap(moves.map((_, i) => moves.map((_, j) => i - j)), 0, [moves, moves], "A map");
  };
  const charts = [
    ...ranges.map(([low, high]) => lineChart({
      lines: [{ name: "A line", style: 0, points: [[low, low], [high, high]] }],
      x: [low, high], xLabel: "Across ".repeat(20), yLabel: "Up ".repeat(40),
    })),
    histogram({ 7: 1 }, "One game"), histogram({ 100000: 9000, 199999: 1000 }, "Long games"),
    numberLine([[999990, 1000000, 0]], 0, [999980, 1000000], null, "The far end"),
    map(3, "Loop"), map(12, "Loop"), map(60, "Loop"), map(5, "The long way round the perimeter fence"),
  ];
  document.querySelector("main").replaceChildren(...charts);
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const place = (part) => part.getBoundingClientRect().toJSON();
  return charts.map((chart) => chart.querySelector("svg")).map((picture) => [
    place(picture),
    [...picture.querySelectorAll("text")].map((text) => ({
      ...place(text), text: text.textContent,
      axis: text.getAttribute("text-anchor") + text.hasAttribute("transform"),
    })),
  ]);
}"""


def overlap(a, b):
    return (
        a["left"] < b["right"]
        and b["left"] < a["right"]
        and a["top"] < b["bottom"]
        and b["top"] < a["bottom"]
    )


@pytest.mark.parametrize("width", [320, 1280])
def test_labels_are_whole_apart_and_different(page, width):
    page.set_viewport_size({"width": width, "height": 700})
    charts = page.evaluate(DRAW, RANGES)
    for frame, labels in charts:
        texts = [(label["axis"], label["text"]) for label in labels]
        assert len(set(texts)) == len(texts) >= 2, texts
        assert not any(overlap(a, b) for a, b in combinations(labels, 2)), texts
        for label in labels:
            assert all(label[side] >= frame[side] - 0.5 for side in ("left", "top")), label
            assert all(label[side] <= frame[side] + 0.5 for side in ("right", "bottom")), label
    assert {"1000000.1", "1000000.2", "1000000.4"} <= {label["text"] for label in charts[2][1]}
    assert {"1e-9", "2e-9", "4e-9"} <= {label["text"] for label in charts[3][1]}
    assert page.evaluate("document.documentElement.scrollWidth") <= width
