"""Draws docs/leads.svg from the tables in docs/performance.md: a bar for each row that has a rival."""

import math
import re
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
LEAD = re.compile(r"([\d.]+)x")
GOAL = 2
# The axis is logarithmic. A bar that is longer than it ends at its edge.
MARKS = (0.5, 1, GOAL, 5, 10, 20, 50, 100)
WIDTH = 760
AXIS_LEFT, AXIS_RIGHT = 330, 700
ROW_HEIGHT, BAR_HEIGHT = 17, 11
TOP = 48
GAP = 6
INK, RULE = "#1f2328", "#d0d7de"
LOSS, AHEAD, TWICE = "#cf222e", "#bf8700", "#0969da"

Leads = dict[str, list[tuple[str, float]]]


def read_leads(page: str) -> Leads:
    """For each heading, the rows of its tables whose last column is a lead."""
    leads: Leads = {}
    heading, has_leads = "", False
    for line in page.splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if line.startswith("## "):
            heading = line.removeprefix("## ")
        elif not cells:
            has_leads = False
        elif "lead" in cells[-1].split():
            has_leads = True
        elif has_leads and (lead := LEAD.match(cells[-1])):
            leads.setdefault(heading, []).append((cells[0], float(lead[1])))
    return leads


def across(lead: float) -> int:
    share = math.log(min(lead, MARKS[-1]) / MARKS[0]) / math.log(MARKS[-1] / MARKS[0])
    return round(AXIS_LEFT + share * (AXIS_RIGHT - AXIS_LEFT))


def text(x: int, y: int, words: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'


def bar(y: int, name: str, lead: float) -> list[str]:
    left, right = sorted((across(1), across(lead)))
    colour = LOSS if lead < 1 else AHEAD if lead < GOAL else TWICE
    return [
        text(AXIS_LEFT - GAP, y, name, 'text-anchor="end"'),
        f'<rect x="{left}" y="{y + 1 - BAR_HEIGHT}" width="{right - left}" height="{BAR_HEIGHT}" fill="{colour}"/>',
        text(right + GAP, y, f"{lead:g}x"),
    ]


def draw(leads: Leads) -> str:
    parts = []
    y = TOP
    for heading, rows in leads.items():
        y += ROW_HEIGHT
        parts.append(text(GAP, y, heading, 'font-weight="bold"'))
        for name, lead in rows:
            y += ROW_HEIGHT
            parts += bar(y, name, lead)
    axis = [text(GAP, ROW_HEIGHT, "How many times as fast as the strongest rival", 'font-size="14" font-weight="bold"')]
    for mark in MARKS:
        axis.append(f'<path d="M{across(mark)} {TOP}V{y + GAP}" stroke="{INK if mark == 1 else RULE}"/>')
        axis.append(text(across(mark), TOP - GAP, f"{mark:g}x", 'text-anchor="middle"'))
    size = f'viewBox="0 0 {WIDTH} {y + ROW_HEIGHT}" width="{WIDTH}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12" fill="{INK}">'
    return "\n".join([head, '<rect width="100%" height="100%" fill="white"/>', *axis, *parts, "</svg>\n"])


if __name__ == "__main__":
    page = (DOCS / "performance.md").read_text(encoding="utf-8")
    (DOCS / "leads.svg").write_text(draw(read_leads(page)), encoding="utf-8")
