"""PDF, Word, RTF, web pages, workbooks and encodings, as their own programs write them."""

import io
import json
import zipfile

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from hqwidgets.rules.errors import Refused
from hqwidgets.sheets import load_characters, read_file, read_text
from hqwidgets.sheets.plain import to_text
from hqwidgets.sheets.spreadsheets import to_csv, to_xlsx
from hqwidgets.sheets.survey import survey
from tests.sheets.readings import HAG, ORM, SCENARIO, cast, column, pdf

BOTH = {
    "Orm": {"Raider": 25, "Axe Fighting": 32, "Bully the Weak": 17, "Row": 15},
    "Marsh Hag": {"Spirit": 45, "Drown": 19, "Lure with Lights": 28, "Large": 14},
}


def saved(document):
    document.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize("drawn", ["by column", "by row", "backwards"])
def test_two_columns_are_read_one_after_the_other(drawn):
    page = [
        (72, 770, 20, "The Opposition at the Ford of Crows"),
        *column(72, ORM),
        *column(320, HAG),
        (300, 25, 9, "17"),
    ]
    order = {"by column": page, "by row": sorted(page, key=lambda x: -x[1]), "backwards": page[::-1]}
    assert cast(read_file("ford.pdf", pdf(order[drawn]))) == BOTH


def test_a_stat_block_runs_on_from_one_column_and_page_to_the_next():
    first = [*column(72, ORM[:3]), *column(320, [*ORM[3:], "", *HAG[:3]]), (300, 25, 9, "Salt Road 17")]
    assert cast(read_file("ford.pdf", pdf(first, column(72, HAG[3:])))) == BOTH


def test_ratings_set_to_the_right_stay_with_their_names():
    names, ratings = ["# Pell", "Haul", "Sing", "Swim"], ["", "5W", "17", "13"]
    page = column(72, names) + column(300, ratings)
    assert cast(read_file("pell.pdf", pdf(page))) == {"Pell": {"Haul": 25, "Sing": 17, "Swim": 13}}


def test_a_table_is_not_taken_for_columns():
    page = column(72, ["# Pell", "Ability", "Haul", "Sing"]) + column(200, ["", "Rating", "5W", "17"])
    page += column(320, ["", "Category", "Physical", "Social"])
    [pell] = read_file("pell.pdf", pdf(page)).characters
    assert [(x.name, x.rating, x.category) for x in pell] == [
        ("Haul", 25, "physical"),
        ("Sing", 17, "social"),
    ]


def test_what_is_typed_into_a_form_is_read():
    data = pdf(
        column(72, ["Name:", "", "Haul", "", "Sing"]),
        fields={(150, 726): "Pell", (150, 702): "5W", (150, 678): "17"},
    )
    assert cast(read_file("pell.pdf", data)) == {"Pell": {"Haul": 25, "Sing": 17}}


@pytest.mark.parametrize(
    ("pages", "names"),
    [
        ("2", ["Orm"]),
        (4, ["Marsh Hag"]),
        ([4, 2], list(BOTH)),
        ("2 - 4", list(BOTH)),
        ("3-", ["Marsh Hag"]),
        (None, list(BOTH)),
    ],
)
def test_pages_are_chosen(pages, names):
    assert cast(read_file("ford.pdf", SCENARIO, pages=pages)) == {name: BOTH[name] for name in names}


def test_the_pages_with_stat_blocks_are_found():
    assert survey("ford.pdf", SCENARIO) == (4, [("Orm", 4, range(2, 3)), ("Marsh Hag", 4, range(4, 5))])
    short = pdf(column(72, ["# Wolves"]), column(72, ["Bite 17, Run 5W and Howl 13."]))
    assert survey("den.pdf", short) == (2, [("Wolves", 3, range(1, 3))])
    rules = column(72, ["She pits her Sailing of 7W against a resistance of 14, and rolls a 12."] * 4)
    assert survey("rules.pdf", pdf(rules)) == (1, [])
    with pytest.raises(Refused, match=r"100 pages at once.*stat blocks: 1-2\."):
        read_file("book.pdf", pdf(column(72, ORM), column(72, HAG), *[[]] * 99))


@pytest.mark.parametrize("pages", ["0", "5", "3-2", "two", "", "1-999999"])
def test_pages_that_are_not_there_are_refused(pages):
    with pytest.raises(Refused, match=r"not among the pages of ford\.pdf, 1 to 4"):
        read_file("ford.pdf", SCENARIO, pages=pages)


def test_a_scan_and_a_password_are_named():
    with pytest.raises(Refused, match="seems to be a scan"):
        read_file("scan.pdf", pdf([]))
    with pytest.raises(Refused, match="needs a password"):
        read_file("locked.pdf", pdf(column(72, ORM), password="ford"))
    assert [each.text for each in read_file("ford.pdf", pdf(column(72, ORM), [])).unread] == ["Page 2"]


def test_a_pdf_may_be_larger_than_other_files(tmp_path):
    path = tmp_path / "book.pdf"
    path.write_bytes(pdf(column(72, ORM), ballast=6 * 2**20))
    assert path.stat().st_size > 5 * 2**20 and list(cast(load_characters(path))) == ["Orm"]


def word(*runs):
    document = docx.Document()
    document.add_heading("Maren", 0)
    for xml in runs:
        document.element.body.insert(-1, parse_xml(f"<w:p {nsdecls('w')}>{xml}</w:p>"))
    return saved(document)


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_word_online_names_its_document_differently():
    source, out = zipfile.ZipFile(io.BytesIO(word(run("Swim 13")))), io.BytesIO()
    with zipfile.ZipFile(out, "w") as renamed:
        for name in source.namelist():
            renamed.writestr(
                name.replace("document.xml", "document2.xml"),
                source.read(name).replace(b"document.xml", b"document2.xml"),
            )
    assert cast(read_file("maren.docx", out.getvalue())) == {"Maren": {"Swim": 13}}


def test_tracked_changes_are_read_as_accepted():
    moved = f"<w:moveFrom>{run('Swim 13, ')}</w:moveFrom>{run('Haggle ')}"
    moved += "<w:del><w:r><w:delText>12</w:delText></w:r></w:del>"
    data = word(f"{moved}<w:ins>{run('17')}</w:ins>", f"<w:moveTo>{run('Swim 14')}</w:moveTo>")
    assert cast(read_file("maren.docx", data)) == {"Maren": {"Haggle": 17, "Swim": 14}}


@pytest.mark.parametrize(
    ("font", "char", "doubts"),
    [("Glorantha Core Runes", "F057", 0), ("Symbol", "F057", 0), ("Runes", "F0A5", 1), ("Runes", "0021", 1)],
)
def test_a_mastery_rune_inserted_as_a_symbol(font, char, doubts):
    reading = read_file(
        "maren.docx", word(f'{run("Swim 3")}<w:r><w:sym w:font="{font}" w:char="{char}"/></w:r>{run("2")}')
    )
    assert (cast(reading), len(reading.guesses)) == ({"Maren": {"Swim": 43}}, doubts)


def test_a_word_documents_layout_is_kept():
    document = docx.Document()
    for name in ("Maren", "Tobin"):
        document.add_heading(name, 1)
        document.add_paragraph("Trader\t5W")
        document.add_paragraph("Weigh").paragraph_format.left_indent = Pt(20)
        document.add_paragraph("")
        document.add_paragraph("Scout 17", "List Bullet")
        document.add_paragraph("Hide", "List Bullet 2")
        left, right = document.add_table(1, 2).rows[0].cells
        left.text, right.text = "Physical\nSwim 13", "Flaws\nVain 14"
    sheet = {"Trader": 25, "Weigh": 25, "Scout": 17, "Hide": 17, "Swim": 13, "Vain": 14}
    reading = read_file("party.docx", saved(document))
    assert cast(reading) == {"Maren": sheet, "Tobin": sheet}
    assert (reading.characters[0]["Vain"].flaw, reading.guesses) == (True, [])


def test_rich_text():
    rtf = r"""{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fswiss\fcharset0 Arial;}}\f0{\b \'c9lo\u239?se}\par
{\pict\pngblip\bin 89504e47}Haggle\tab 5W\par \bullet\tab Weigh +2\par
\trowd\cellx900\cellx1800 Swim\cell 13\cell\row}"""
    assert cast(read_file("sheet.rtf", rtf.encode())) == {"Éloïse": {"Haggle": 25, "Weigh": 27, "Swim": 13}}


def test_an_old_page_laid_out_in_a_table():
    page = """<html><table><tr><td><a href="/">Home</a><br><a href="/m">Maps</a></td><td><h2>Orm</h2>
    <font>Axe\n12W, Bully <s>15</s> 17<br>Row 15<br><br>Flaws: Loud_mouth 13</td></table>"""
    assert cast(read_text(page)) == {"Orm": {"Axe": 32, "Bully": 17, "Row": 15, "Loud_mouth": 13}}


def test_tags_that_are_never_closed():
    page = "<html><h1>Orm</h1>" + "<font>" * 3_000 + "Axe 17<br>Row 15"
    assert cast(read_text(page)) == {"Orm": {"Axe": 17, "Row": 15}}


def test_a_hidden_worksheet_and_a_formula_without_a_value_are_doubts():
    book = openpyxl.Workbook()
    book.active.title = "Maren"
    for row in (["Ability", "Rating"], ["Haggle", 17], ["Weigh", "=B2+3"], ["Total", 17]):
        book.active.append(row)
    book.create_sheet("Hag").append(["Drown", 19])
    book["Hag"].sheet_state = "hidden"
    reading = read_file("party.xlsx", saved(book))
    assert (cast(reading), reading.hidden) == (
        {"Maren": {"Haggle": 17, "Weigh": None}, "Hag": {"Drown": 19}},
        {"Hag"},
    )
    assert [each.text for each in reading.guesses + reading.unread] == ["Hag", "B3: =B2+3", "Total\t17"]


@pytest.mark.parametrize(
    "total", ["Total,,30", ",Total,30", "Maren,TOTAL:,30", ",Grand total,30", "Total (2 abilities),,30"]
)
def test_a_row_of_totals_is_no_ability(total):
    reading = read_file(
        "party.csv", f"Character,Ability,Rating\nMaren,Total Recall,17\nMaren,Swim,13\n{total}".encode()
    )
    assert (cast(reading), [each.line for each in reading.unread]) == (
        {"Maren": {"Total Recall": 17, "Swim": 13}},
        [4],
    )


@pytest.mark.parametrize(
    ("name", "ability", "encoding", "shown"),
    [
        ("Jiří Dvořák", "Přežití v divočině", "cp1250", "Windows-1250"),
        ("Ayşe Yıldız", "Kılıç Dövüşü", "cp1254", "Windows-1254"),
        ("Иван", "Фехтование", "cp1251", "Windows-1251"),
        ("Maren", "Can’t Swim", "cp1252", "Windows-1252"),
    ],
)
def test_a_detected_encoding_is_named(name, ability, encoding, shown):
    reading = read_file("sheet.txt", f"{name}\n{ability} – 17".encode(encoding))
    assert (cast(reading), reading.encoding) == ({name: {ability: 17}}, shown)
    assert [shown in each.message for each in reading.guesses] == [True]


def test_an_encoding_can_be_given():
    reading = read_file("sheet.txt", "Jörg\nStärke 17".encode("cp850"), encoding="cp850")
    assert (cast(reading), reading.guesses) == ({"Jörg": {"Stärke": 17}}, [])
    with pytest.raises(Refused, match="not an encoding"):
        read_file("sheet.txt", b"Run 17", encoding="klingon")


@pytest.mark.parametrize(
    "points", [{"points": {"hero": 1, "xp": 7}}, {"storyPoints": {"value": 1}, "xp": {"value": 7}}]
)
def test_foundrys_xp_and_background(points):
    system = points | {"homeland": "Sartar", "occupation": "Drover", "community": "<p>Red Cow</p>"}
    [derra] = read_text(json.dumps({"name": "Derra", "system": system})).characters
    assert (derra.hero_points, derra.xp) == (1, 7)
    assert derra.description == "Homeland: Sartar\nOccupation: Drover\nCommunity: Red Cow"
    for written in (to_text([derra]).encode(), to_csv([derra]), to_xlsx([derra])):
        assert read_file("derra", written).characters == [derra]


def test_cells_with_loose_accents_and_wide_digits():
    text = "Character,Ability,Rating,Bonus\nZoe\u0308,Sail,１７,\nZoë,Knots,,２"
    assert cast(read_text(text)) == {"Zoë": {"Sail": 17, "Knots": 19}}


def hidden(text):
    return run(text).replace("<w:r>", "<w:r><w:rPr><w:vanish/></w:rPr>")


def test_what_word_hides_is_secret_and_a_field_is_read():
    data = word(
        run("She sells eels by the weir. ") + hidden("She is the spy."),
        run("Swim ") + f'<w:fldSimple w:instr="REF swim">{run("13")}</w:fldSimple>',
        hidden("Abilities: Spy on Friends 5W"),
        hidden("Notes: the spy dies in act three."),
    )
    reading = read_file("maren.docx", data)
    [maren] = reading.characters
    assert (cast(reading), reading.hidden) == ({"Maren": {"Swim": 13}}, {"Maren"})
    assert (maren.description, maren.notes, maren.secrets.lower().count("spy")) == (
        "She sells eels by the weir.",
        "",
        3,
    )


def test_what_rtf_hides_is_secret():
    [maren] = read_file(
        "maren.rtf", rb"{\rtf1 Maren\par She sells eels. {\v She is the spy.}\par Swim 13}"
    ).characters
    assert (maren.description, maren.secrets) == ("She sells eels.", "She is the spy.")


def test_what_excel_hides_is_hidden_or_secret():
    book = openpyxl.Workbook()
    for row in (
        ("Character", "Ability", "Rating", "Notes"),
        ("Oda", "Row", 17, "for the spy"),
        ("Oda", "Poison", 19),
        ("Hag", "Drown", 15),
    ):
        book.active.append(row)
    for each in (
        book.active.row_dimensions[3],
        book.active.row_dimensions[4],
        book.active.column_dimensions["D"],
    ):
        each.hidden = True
    reading = read_file("party.xlsx", saved(book))
    assert (cast(reading), reading.hidden) == ({"Oda": {"Row": 17}, "Hag": {"Drown": 15}}, {"Hag"})
    oda = reading.characters[0]
    assert oda["Row"].note == "" and "spy" in oda.secrets and "Poison" in oda.secrets


def test_markup_is_taken_out_of_cells():
    assert cast(read_file("a.csv", b"Character,Ability,Rating\n<b>Oda</b>,Mend&nbsp;Nets,17")) == {
        "Oda": {"Mend Nets": 17}
    }


def test_pages_may_come_from_an_iterator():
    assert list(cast(read_file("ford.pdf", SCENARIO, pages=iter([2])))) == ["Orm"]
