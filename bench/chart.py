"""Draw the benchmark's ratios as bars, in SVG."""

from collections.abc import Mapping
from dataclasses import dataclass

LABELS, PANEL, BARS, ROW, TOP = 70, 230, 170, 22, 34


@dataclass
class Panel:
    """One ratio of each program. A line marks 1, where Landfall and LLVM are alike."""

    title: str
    ratios: Mapping[str, float]
    digits: int


def baseline(row: int) -> int:
    return TOP + ROW * row + 13


def bars(panel: Panel, left: int, names: list[str]) -> list[str]:
    unit = BARS / max(1.0, *panel.ratios.values())
    shapes = [f'<text x="{left}" y="20" font-weight="bold">{panel.title}</text>']
    for row, name in enumerate(names):
        width, ratio = unit * panel.ratios[name], f"{panel.ratios[name]:.{panel.digits}f}"
        shapes.append(f'<rect x="{left}" y="{TOP + ROW * row}" width="{width:.0f}" height="16" fill="#4a86c5"/>')
        shapes.append(f'<text x="{left + max(width, unit) + 5:.0f}" y="{baseline(row)}">{ratio}</text>')
    return [*shapes, f'<path d="M{left + unit:.0f} {TOP - 4}v{ROW * len(names) + 2}" stroke="#222"/>']


def draw(panels: list[Panel]) -> str:
    names = list(panels[0].ratios)
    size = f'width="{LABELS + PANEL * len(panels)}" height="{TOP + ROW * len(names) + 6}"'
    shapes = [f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">']
    shapes.append(f'<rect {size} fill="white"/>')
    shapes += [f'<text x="8" y="{baseline(row)}">{name}</text>' for row, name in enumerate(names)]
    for column, panel in enumerate(panels):
        shapes += bars(panel, LABELS + PANEL * column, names)
    return "\n".join([*shapes, "</svg>", ""])
