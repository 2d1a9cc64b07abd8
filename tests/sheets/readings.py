import io

from reportlab.pdfgen.canvas import Canvas


def cast(reading):
    """Each character's ratings, by name and label."""
    return {each.name: {x.label: x.rating for x in each} for each in reading.characters}


def column(left, lines):
    """Lines down a page, as (x, y, size, text). One that starts with "# " is set larger."""
    return [
        (left, 730 - 12 * at, 13 if text[:1] == "#" else 10, text.lstrip("# "))
        for at, text in enumerate(lines)
    ]


def pdf(*pages, fields=None, password=None, ballast=0):
    canvas = Canvas(out := io.BytesIO(), encrypt=password)
    canvas.setKeywords("x" * ballast)
    for (x, y), value in (fields or {}).items():
        canvas.acroForm.textfield(x=x, y=y, height=14, fontSize=10, value=value)
    for page in pages:
        for x, y, size, text in page:
            canvas.setFont("Times-Roman", size)
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


ORM = [
    "# Orm",
    "Keywords: Raider 5W.",
    "Significant Abilities: Axe Fighting 12W, Bully the",
    "Weak 17, Row 15.",
    "Tactics: He charges the nearest hero.",
]
HAG = [
    "# Marsh Hag",
    "Keywords: Spirit 5W2.",
    "Significant Abilities: Drown 19, Lure with Li-",
    "ghts 8W, Large 14.",
    "Tactics: She waits until it is dark.",
]
_PROSE = column(72, ["The heroes reach the ford at dusk, after they", "have walked for 12 days."])
SCENARIO = pdf(_PROSE, column(72, ORM), _PROSE, column(72, HAG))
