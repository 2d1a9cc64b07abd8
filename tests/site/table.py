"""The site in the place of a served table, so that the same tests can run on both."""

import base64
import sqlite3
from contextlib import closing, contextmanager

from hqwidgets.campaign import keeper_of

SHELF = """const db = await new Promise((done) => {
    const opening = indexedDB.open("hqwidgets", 1);
    opening.onupgradeneeded = () =>
        ["campaigns", "blocks", "filed"].forEach((name) => opening.result.createObjectStore(name));
    opening.onsuccess = () => done(opening.result);
});
const change = db.transaction(["campaigns", "blocks"], "readwrite");
const [campaigns, blocks] = [change.objectStore("campaigns"), change.objectStore("blocks")];
const own = IDBKeyRange.bound(["t", 0], ["t", Infinity]);
const got = (request) => new Promise((done) => request.onsuccess = () => done(request.result));"""
READ = f"""async (known) => {{ {SHELF}
    if ((await got(campaigns.get("t"))).step === known) return null;
    return new Uint8Array(await new Blob(await got(blocks.getAll(own))).arrayBuffer()).toBase64();
}}"""
WRITE = f"""async ([file, step]) => {{ {SHELF}
    const bytes = Uint8Array.fromBase64(file), size = bytes.length;
    blocks.delete(own);
    for (let at = 0; at < size; at += 16384) blocks.put(bytes.slice(at, at + 16384), ["t", at / 16384]);
    campaigns.put({{ id: "t", name: "salt-road", title: "", session: 1, step, size, at: 0 }}, "t");
    await new Promise((done) => change.oncomplete = done);
    new BroadcastChannel("hqwidgets saved").postMessage("t");
}}"""
OVERHEAR = """window.heard = [];
const keep = (view) => view && heard.push(view);
if (location.search.startsWith("?screen"))
    (window.line = new BroadcastChannel("hqwidgets screen t")).onmessage = ({ data }) =>
        keep(data.view) || (data.reply && (window.replies ??= []).push(JSON.stringify(data.reply)));
window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => keep(data.views?.narrator));
    }
};"""


class SiteTable:
    """`game` plays beside the pages as a second tab would. Each page keeps its views in `heard`."""

    def __init__(self, browser, host, game, monkeypatch):
        self.links = {"Narrator": f"{host.address}?table=t", "Screen": f"{host.address}?screen=t"}
        self.context, self._path, self._step = browser.new_context(), game.path, None
        self.context.add_init_script(OVERHEAR)
        self._tab = self.context.new_page()
        self._tab.route("**/tab", lambda route: route.fulfill(content_type="text/html"))
        self._tab.goto(f"{host.address}tab")
        store, within = keeper_of(game).store, []
        usual = store.transaction

        @contextmanager
        def transaction(**options):
            is_outermost = not within and not self._tab.is_closed()
            if is_outermost:
                self._read()
            within.append(True)
            try:
                with usual(**options):
                    yield
            finally:
                within.pop()
            if is_outermost and options.get("write"):
                self._write()

        self._write()
        monkeypatch.setattr(store, "transaction", transaction)

    def _last_step(self):
        with closing(sqlite3.connect(self._path)) as file:
            return file.execute("SELECT max(id) FROM steps").fetchone()[0]

    def _read(self):
        if saved := self._tab.evaluate(READ, self._step):
            with closing(sqlite3.connect(":memory:")) as copy, closing(sqlite3.connect(self._path)) as file:
                copy.deserialize(base64.b64decode(saved))
                copy.backup(file)
            self._step = self._last_step()

    def _write(self):
        self._step = self._last_step()
        self._tab.evaluate(WRITE, [base64.b64encode(self._path.read_bytes()).decode(), self._step])
