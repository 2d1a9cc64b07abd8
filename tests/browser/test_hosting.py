"""From the sample to an evening of one's own, with no terminal."""

import re

import segno
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.guide import GUIDE, follow
from tests.browser.taps import button, fill, seated, see, tap
from tests.chromium import PHONE, PLAIN_HOST
from tests.pictures import noise
from tests.serving import ForkedServer, fetch

# Listening on loopback alone, with the tests' host for this machine's address.
LAN_ON_LOOPBACK = f"""
from hqwidgets import cli
from hqwidgets.server import network
listen, HOSTS = network.listen, ["{PLAIN_HOST}", "other.test"]
network.listen, network.lan_addresses = lambda port, lan: listen(port, lan=False), lambda: HOSTS
cli.main()
"""


def invitation(page, label):
    return page.get_by_role("region", name=f"Invitation for {label}")


def test_a_narrator_starts_a_campaign_lets_a_phone_join_and_goes_on_next_week(visit, tmp_path):
    with ForkedServer(
        "serve", env={"XDG_DATA_HOME": str(tmp_path)}, launch=("-c", LAN_ON_LOOPBACK)
    ) as server:
        page = seated(visit(server.links["Narrator"], host="127.0.0.1"))
        maren = seated(visit(server.links["Maren"], PHONE))
        tap(page, "Start your own campaign", "QuestWorlds", "Start the campaign")
        see(page, "A campaign needs a title.")
        assert violations(page) == []
        fill(page, "Title of the campaign", "../<b>Ashes")
        expect(page.get_by_role("heading", level=1)).to_have_text("../<b>Ashes")
        see(maren, "Another campaign is open now")

        tap(page, "Invite players", "Seat a new player", "Let phones join")
        expect(page.get_by_alt_text("QR code for New hero")).to_be_visible()
        page.get_by_text("If a phone cannot connect").click()
        see(page, "The same Wi-Fi", "The firewall", "No other device has got through yet")
        assert violations(page) == []
        seated(visit(invitation(page, "New hero").get_by_role("link").inner_text(), PHONE))
        see(invitation(page, "New hero"), "connected")
        tap(page, "Stop letting phones join")
        see(page, "Only this computer can open these links")
        tap(page, "Close", "Campaigns", "Open The Salt Road")
        see(maren, "Propose a contest")

        server.stop()
        server.start()
        tap(page, "Go on with")
        expect(page.get_by_role("heading", level=1)).to_have_text("../<b>Ashes")
        tap(page, "Settings")
        expect(button(page, "QuestWorlds")).to_have_attribute("aria-pressed", "true")
    assert "Traceback" not in server.output


def test_the_guide_can_be_followed_to_its_end(visit, tmp_path):
    pictures = []
    with ForkedServer(
        "serve", env={"XDG_DATA_HOME": str(tmp_path)}, launch=("-c", LAN_ON_LOOPBACK)
    ) as server:
        page = seated(visit(server.links["Narrator"], host="127.0.0.1"))
        recap = follow(page, lambda link: visit(link, PHONE), lambda name, *_: pictures.append(name))
    assert (
        "Tobin wades ahead" in recap
        and "Keep the cargo: Maren and Tobin Ash" in recap
        and "rope" not in recap
    )
    assert pictures == re.findall(r"images/guide-(\w+)", GUIDE) and len(GUIDE.split()) <= 2_500


def test_an_export_with_large_pictures_is_restored_as_a_new_campaign(server, visit, game, tmp_path):
    for title in ("North", "South"):
        game.add_handout(title=title, image=noise(title, (1100, 1050)))
    (tmp_path / "all.json").write_bytes(game.export())
    (tmp_path / "half.json").write_bytes(game.export()[:5_000])
    page = seated(visit(server.links["Narrator"], host="127.0.0.1"))
    tap(page, "Campaigns")
    page.get_by_label("Restore an export").set_input_files(tmp_path / "half.json")
    see(page, "not a whole campaign")
    page.get_by_label("Restore an export").set_input_files(tmp_path / "all.json")
    expect(page.get_by_role("heading", level=1)).to_have_text("The Salt Road (2)")
    tap(page, "Handouts")
    see(page, "North", "South")


def test_the_way_out_of_the_sample_appears_though_the_server_first_gave_no_answer(visit, tmp_path):
    def lose_one(page):
        page.route("**/campaigns?*", lambda route: route.abort(), times=1)

    with ForkedServer("serve", env={"XDG_DATA_HOME": str(tmp_path)}) as server:
        see(visit(server.links["Narrator"], host="127.0.0.1", before=lose_one), "Start your own campaign")


def test_from_another_device_the_narrator_is_told_where_to_host(server, visit):
    page = seated(visit(server.links["Narrator"]))
    tap(page, "Campaigns")
    see(page, "only on the computer that runs hqwidgets")
    tap(page, "Close", "Invite players")
    see(page, "on the computer that runs hqwidgets")
    expect(button(page, "Let phones join")).to_have_count(0)


def test_invitations_show_who_is_here_and_replace_a_link(server, visit):
    narrator, maren = seated(visit(server.links["Narrator"])), seated(visit(server.links["Maren"], PHONE))
    tap(narrator, "Invite players")
    see(narrator, "Only this computer can open these links")
    see(narrator.get_by_role("region", name="Invitation for Maren"), "connected")
    see(narrator.get_by_role("region", name="Invitation for Screen"), "away")
    tap(narrator, "Replace the link for Maren", "Yes, replace it")
    see(maren, "has no seat at the table just now")
    link = narrator.get_by_role("region", name="Invitation for Maren").get_by_role("link")
    expect(link).not_to_have_text(server.links["Maren"])
    see(visit(link.inner_text(), PHONE), "Propose a contest")


def test_with_lan_each_seat_has_a_qr_code_of_its_link(visit, game):
    with ForkedServer("serve", game.path, "--lan", launch=("-c", LAN_ON_LOOPBACK)) as server:
        assert "127.0.0.1" in server.links["Narrator"] and PLAIN_HOST in server.links["Maren"]
        page = visit(server.links["Narrator"])
        tap(page, "Invite players")
        code = page.get_by_alt_text("QR code for Maren")
        expect(code).to_be_visible()
        drawn = fetch(f"http://127.0.0.1:{server.port}/{code.get_attribute('src')}")
        assert (
            segno.make(server.links["Maren"]).svg_inline(light="white", omitsize=True).split(">", 1)[1]
            in drawn
        )
        page.get_by_text("If a phone cannot connect").click()
        page.get_by_label("This computer has several addresses").select_option("other.test")
        expect(page.get_by_role("link").first).to_contain_text("http://other.test:")
