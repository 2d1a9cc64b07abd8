"""The published site in real browsers. Building it needs the network."""

import re
import shutil
from pathlib import Path
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

import hqwidgets as hq
from tests.browser.axe import violations
from tests.browser.evening import overheard_screen, to
from tests.browser.taps import button, fill, seated, see, tap
from tests.browser.test_lessons import answer
from tests.chromium import LAPTOP, PHONE
from tests.phones.browsers import Firefox, WebKit
from tests.phones.wifi import Wifi
from tests.pictures import PLACE, opened, photo
from tests.serving import ForkedServer, until
from tests.site.hosting import hosted, publish

pytestmark = pytest.mark.install
ROOT = Path(__file__).parents[2]
BOARD = "The contest"
KEPT_OFFLINE = """async (files) => {
    const { installing, waiting, active } = await navigator.serviceWorker.ready;
    const kept = await Promise.all(files.map((each) => caches.match(each)));
    return !installing && !waiting && active.state === "activated" && kept.every(Boolean);
}"""
STEPS = """() => new Promise((done) => indexedDB.open("hqwidgets").onsuccess = ({ target: { result } }) => {
    const all = result.transaction("campaigns").objectStore("campaigns").getAll();
    all.onsuccess = () => done(all.result.map((each) => each.step));
})"""


def sample(enter, **more):
    page = enter("?table", **more)
    tap(page, "Play the sample")
    return seated(page)


def write(page, words):
    page.get_by_label("Write a note", exact=True).fill(words)
    tap(page, "Add for all")


def note(page, words):
    write(page, words)
    expect(page.get_by_role("listitem").filter(has_text=words).first).to_be_visible()


def saved(page, words, path):
    with page.expect_download() as download:
        tap(page, words)
    download.value.save_as(path)
    return path


def bring(page, file):
    page.get_by_label("Open a campaign or an adventure").set_input_files(file)


@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_a_lesson_and_both_contests_through_a_reload_in_other_browsers(host, kind, tmp_path):
    with Wifi() as wifi, kind.launch(wifi, tmp_path) as page:
        page.resize(**PHONE)
        page.open(f"{host.address}?learn", host="127.0.0.1")
        page.tap("Our table", "Next", "The Narrator", "Finish")
        page.see("1 of 6 finished")
        page.reload()
        page.see("1 of 6 finished", "Your code")
        page.resize(**LAPTOP)
        page.go(f"{host.address}?table")
        page.tap("Play the sample", "No more tips", "The toll bridge", "Start the contest", "Begin")
        page.tap("Heads for Maren", "Tails for Toll Captain")
        page.see("As it stands: 1 : 0")
        page.reload()
        page.tap("Pass", within=BOARD)
        page.see("Toll Captain may use one ability")
        page.tap("Pass", within=BOARD)
        page.see("Minor Victory for Maren")
        page.tap("Turn on to The broken span", "Start the contest")
        page.enter("Die for Tobin Ash", "1")
        page.enter("Die for Chasm", "20")
        page.see("Complete Victory for Tobin Ash")
        page.reload()
        page.see("Complete Victory for Tobin Ash")


def test_a_learner_finishes_with_no_network_and_the_organiser_takes_their_code(
    enter, host, built, visit, tmp_path
):
    page = enter("", PHONE)
    assert violations(page) == []
    tap(page, "Learn")
    fill(page, "Your name, if you like", "Ann Lee")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    fetched = {built.parent / path[1:] for path, _ in host.asked if not path.endswith("/")}
    assert sum(each.stat().st_size for each in fetched) < 8_000_000
    page.context.set_offline(True)
    page.reload()
    tap(page, "Our table", "Next")
    answer(page, "The dice")
    answer(page, "The Narrator")
    tap(page, "Finish", "Play the computer", "Give me a hint")
    see(page, "Nothing to choose yet")
    tap(page, "Back to all lessons", "The rules on two pages")
    see(page, "ORC notice")
    tap(page, "Back to all lessons")
    code = page.locator(".own-code").inner_text()
    assert re.fullmatch(r"Ann Lee HQ-(\w{4}-){1,8}\w{4}", code)
    with ForkedServer(
        "learn", "--lessons", built.parent / "ours.toml", env={"XDG_DATA_HOME": str(tmp_path)}
    ) as server:
        organiser = seated(visit(server.links["Organiser"]))
        organiser.get_by_text("Take in learners’ codes").click()
        for typed, told in (
            (code[:-5], "is not a whole code"),
            (f"[19:02] Ann: Hello! Ann Lee {code[8:].lower()} thanks", "1 of 1 let the dice"),
        ):
            organiser.get_by_label("Codes from the site").fill(typed)
            tap(organiser, "Take them in")
            see(organiser, told)


def test_both_contests_outlive_a_crash_and_the_screen_gets_no_secret(enter, tmp_path):
    screen = overheard_screen(page := sample(enter))
    tap(page, "The toll bridge", "Start the contest", "Begin")
    tap(page, "Heads for Maren", "Tails for Toll Captain")
    see(screen, "As it stands: 1 : 0")
    expect(screen.get_by_alt_text("The bridge at sunset")).to_be_visible()
    address, page, old = page.url, page.context.new_page(), page
    old.close()  # with no chance to save anything
    see(screen, "Waiting for the Narrator’s window")
    page.goto(address)
    tap(page, "Pass")
    see(page, "Toll Captain may use one ability")
    tap(page, "Pass")
    see(page, "Minor Victory for Maren")
    tap(page, "Turn on to The broken span", "Start the contest")
    fill(page, "Die for Tobin Ash", "1")
    fill(page, "Die for Chasm", "20")
    see(screen, "Complete Victory for Tobin Ash")
    heard = "".join(screen.evaluate("heard"))
    assert "Chasm" in heard and not [
        x for x in ("Marsh Hag", "more frightened", "Knows the Tariff") if x in heard
    ]
    assert not screen.workers
    page.reload()
    see(page, "It is in no file")
    with hq.Campaign.open(saved(page, "Download a copy", tmp_path / "copy.hq")) as game:
        assert [each["outcome"] for each in game.results()][::2] == ["minor_victory", "complete_victory"]
    see(page, "Check that the copy is in your downloads")
    note(page, "One more")
    see(page, "1 step of play is in no file")


def test_two_tabs_keep_each_others_steps_and_a_full_store_refuses_one(enter, host):
    one = sample(enter)
    two = one.context.new_page()
    two.goto(one.url)
    for page in (one, seated(two)):
        page.get_by_label("Write a note", exact=True).fill("From one" if page is one else "From two")
    soon = one.evaluate("Date.now() + 500")  # so that neither has heard of the other's step
    for page in (one, two):
        button(page, "Add for all").evaluate(
            "(each, at) => setTimeout(() => each.click(), at - Date.now())", soon
        )
    for page in (one, two):
        for words in ("From one", "From two"):
            expect(page.get_by_role("listitem").filter(has_text=words)).to_have_count(1)
    two.close()
    [worker] = one.workers
    worker.evaluate("""() => {
        const put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (...given) {
            if (self.full && this.name === "campaigns") throw new DOMException("", "QuotaExceededError");
            return put.apply(this, given);
        };
        self.full = true;
    }""")
    write(one, "Too much")
    see(one, "storage is full")
    expect(one.get_by_role("listitem").filter(has_text="Too much")).to_have_count(0)
    worker.evaluate("self.full = false")
    note(one, "Room again")
    one.reload()
    see(one, "Room again", "From two")
    expect(one.get_by_role("listitem").filter(has_text="Too much")).to_have_count(0)


def test_a_real_file_is_kept_up_to_date_unless_something_else_writes_it(enter, tmp_path):
    file = "(await navigator.storage.getDirectory()).getFileHandle('a.hq', { create: true })"
    page = sample(enter, before=lambda page: page.add_init_script(f"showSaveFilePicker = async () => {file}"))
    tap(page, "Keep a file up to date")
    note(page, "Kept in the file")

    def held():
        return bytes(page.evaluate(f"async () => [...await (await (await {file}).getFile()).bytes()]"))

    see(page, "All of it is in a.hq")
    assert b"Kept in the file" in held()
    note(page, "Just before leaving")
    tap(page, "Campaigns")
    until(lambda: b"Just before leaving" in held())
    seated(page.go_back() or page)
    (tmp_path / "a.hq").write_bytes(held())
    with hq.Campaign.open(tmp_path / "a.hq") as game:
        assert game.chronicle()[-1] == "Just before leaving"
    page.evaluate(f"async () => new Blob(['new']).stream().pipeTo(await (await {file}).createWritable())")
    note(page, "Not written over it")
    see(page, "changed elsewhere")
    assert held() == b"new"
    tap(page, "Between sessions")
    assert saved(page, "End session 1", tmp_path / "ended.hq").stat().st_size > 100_000


@pytest.mark.parametrize("name", ["format-1.hq", "format-2-story.hq", "format-2.json"])
def test_an_earlier_campaign_opens_and_is_played_on(enter, tmp_path, name):
    page, file = enter("?table"), ROOT / "tests/fixtures" / name
    bring(page, file)
    note(seated(page), "Played on")
    before = hq.Campaign.open(shutil.copy(file, tmp_path)) if file.suffix == ".hq" else hq.Campaign()
    if file.suffix == ".json":
        before.restore(file.read_bytes())
    with before, hq.Campaign.open(saved(page, "Download a copy", tmp_path / "after.hq")) as after:
        assert (after.characters, after.chronicle()) == (
            before.characters,
            [*before.chronicle(), "Played on"],
        )


def test_an_adventure_with_the_importer_a_photo_a_rehearsal_and_the_booklet(enter, host, tmp_path):
    from reportlab.pdfgen.canvas import Canvas

    page = enter("?table")
    bring(page, ROOT / "pyproject.toml")
    expect(page.get_by_role("alert")).to_be_visible()
    bring(page, ROOT / "notebooks/ferry.md")
    to(seated(page), "Settings")
    page.get_by_label("Hold the line").click()
    assert not [path for path, _ in host.asked if "/pdf-" in path]
    (sheet := Canvas(str(tmp_path / "a.pdf"))).drawString(72, 720, "Pip: Leap 17, Duck 13")
    sheet.save()
    (tmp_path / "a.html").write_text("<h1>Wren</h1><ul><li>Climb 17<li>Hide 15</ul>")
    for file, ability in (("a.pdf", "Leap"), ("a.html", "Hide")):
        to(page, "Cast")
        tap(page, "Import")
        page.locator("input[type=file]").set_input_files(tmp_path / file)
        expect(button(page, "Add")).to_be_enabled()
        tap(page, "Add")
        see(page, ability)
    to(page, "Handouts")
    (tmp_path / "a.jpg").write_bytes(photo())
    page.get_by_label("Add pictures").set_input_files(tmp_path / "a.jpg")
    expect(page.locator("img.picture")).to_be_visible()
    to(page, "Scenes")
    tap(page, "Rehearse the evening")
    see(page, "evenings")
    page.get_by_text("Print or save").click()
    assert "The price of passage" in saved(page, "Booklet to print", tmp_path / "b.html").read_text()
    with hq.Campaign.open(saved(page, "Download a copy", tmp_path / "a.hq")) as game:
        picture = game.handout_picture(list(game.handouts)[-1])
        assert PLACE.encode() not in picture and opened(picture).size == (200, 300)
        assert game.settings.house_rules == ("defender",) and {"Pip", "Wren"} <= set(game.characters)


def test_a_newer_build_keeps_the_campaign_and_the_hosts_own_files(built, visit, tmp_path):
    folder = Path(shutil.copytree(built, tmp_path / "club"))
    (folder / "CNAME").write_text("example.org")
    with hosted(folder) as host:
        page = sample(lambda search: visit(host.address + search, host="127.0.0.1"))
        note(page, "Before the new build")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        assert publish(folder, "--rules", "hq2").returncode == 0
        assert (folder / "CNAME").exists() and len(list(folder.glob("first-*"))) == 1
        page.reload()
        see(page, "Before the new build")
        assert '"hq2"' in page.locator("#start").text_content()
        until(lambda: page.evaluate(KEPT_OFFLINE, [each.name for each in folder.glob("[fr]*.bin")]))
        page.context.set_offline(True)
        page.reload()
        note(seated(page), "With no network")


@pytest.mark.parametrize("webp", [True, False], ids=["WebP", "no WebP"])
def test_a_photograph_of_a_real_size_is_taken_the_first_time(enter, tmp_path, webp):
    page = sample(enter)
    if not webp:  # as in Safari
        page.workers[0].evaluate("""() => {
            const { convertToBlob } = OffscreenCanvas.prototype;
            OffscreenCanvas.prototype.convertToBlob = function ({ type, quality }) {
                return convertToBlob.call(this, { type: type.replace("webp", "png"), quality });
            };
        }""")
    Image.frombytes("RGB", (2400, 1800), Random(1).randbytes(2400 * 1800 * 3)).save(tmp_path / "a.jpg")
    assert (tmp_path / "a.jpg").stat().st_size > 2_000_000
    to(page, "Handouts")
    page.get_by_label("Add pictures").set_input_files(tmp_path / "a.jpg")
    picture = page.locator(f"img.picture[src^='data:image/{'webp' if webp else 'jpeg'}']")
    until(lambda: 2000 in picture.evaluate_all("all => all.map((each) => each.naturalWidth)"))


def test_what_an_open_tab_holds_is_downloaded_after_its_storage_is_cleared(enter, tmp_path):
    page = sample(enter)
    note(page, "Still here")
    origin = {"origin": page.evaluate("origin"), "storageTypes": "indexeddb"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", origin)
    write(page, "Too late")
    expect(page.get_by_role("alert").first).to_contain_text("Download a copy")
    with hq.Campaign.open(saved(page, "Download a copy", tmp_path / "a.hq")) as game:
        assert game.chronicle()[-1] == "Still here"


def test_the_bar_is_one_line_of_controls_on_a_small_phone(enter):
    page = sample(enter, size={"width": 360, "height": 640})
    see(page, "It is in no file")
    assert page.get_by_role("region", name="Where it is saved").bounding_box()["height"] <= 64


def test_two_clubs_on_one_host_keep_apart_and_each_has_its_own_rules(enter, host, built, tmp_path):
    assert publish(built.with_name("other"), "--rules", "hq2").returncode == 0
    one = seated(enter("?learn"))
    (two := one.context.new_page()).goto(other := host.address.replace("club", "other") + "?learn")
    tap(one, "Our table", "Next", "The Narrator", "Finish")
    see(one, "1 of 6 finished")
    expect(seated(two).get_by_text(re.compile(r"^1 of \d+ finished"))).to_have_count(0)
    steps = one.evaluate(STEPS)
    one.wait_for_timeout(1_000)
    assert len(steps) == 2 and one.evaluate(STEPS) == steps
    two.goto(other.replace("learn", "table"))
    (tmp_path / "a.md").write_text("## Scene: Ford")
    bring(two, tmp_path / "a.md")
    with hq.Campaign.open(saved(seated(two), "Download a copy", tmp_path / "a.hq")) as game:
        assert game.settings.based_on == "hq2"


@pytest.mark.parametrize(("pack", "delay"), [("first", 0), ("first", 4), ("rest", 0)])
def test_one_wrong_answer_from_the_host_is_not_kept(enter, host, pack, delay):
    host.delay = delay  # so that it comes both before Python has started and after
    if pack != "rest":
        host.spoilt = pack
    page = enter("?table")
    if pack == "rest":
        page.wait_for_function("() => navigator.serviceWorker.controller")
        host.spoilt = pack
        tap(page, "Play the sample")
    until(lambda: page.wait_for_timeout(50) or not host.spoilt)
    expect(page.get_by_role("alert").or_(page.locator("body[data-seated]"))).to_be_visible()
    page.goto(host.address + "?table")
    tap(page, "Play the sample")
    see(seated(page), "Forty sacks of salt")


def test_opened_straight_from_its_folder_it_says_why_it_does_not_start(built, page):
    page.goto((built / "index.html").as_uri())
    expect(page.get_by_text("cannot be opened straight from a folder")).to_have_css("opacity", "1")


def test_a_site_at_a_hosts_root_leaves_other_folders_alone_and_offers_no_phones(built, visit, tmp_path):
    folder = Path(shutil.copytree(built, tmp_path / "root"))
    (folder / "blog").mkdir()
    (folder / "blog/index.html").write_text("<p>Our blog")
    with hosted(folder, at_root=True) as host:
        page = visit(f"{host.address}?table", host="127.0.0.1")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        fill(page, "A new campaign’s title", "Ours")
        tap(page, "Start it")
        see(seated(page), "shared screen")
        expect(page.get_by_text(re.compile("phone|QR|code", re.IGNORECASE))).to_have_count(0)
        page.goto(f"{host.address}blog/")
        see(page, "Our blog")
