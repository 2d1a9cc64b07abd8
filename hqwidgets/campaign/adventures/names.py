"""Whom and what the names in an adventure stand for: its own first, and then the campaign's."""

from ...adventure.contestants import Cast
from ...adventure.doubts import doubts_in
from ...adventure.outline import bare_name, named_in
from ...adventure.phrases import folded
from ...adventure.sections import section
from ...rules.sheet.character import Key
from ...sheets.reading import Doubt
from ..model.records import Handout, Prepared, Scene
from ..model.state import State, derived
from .contents import adventure_of, outlines, picture_key, text_of

_MISSING = "This picture did not come with the text. Open the text and its pictures together."


@derived
def described(state: State, adventure: int, kind: str) -> dict[int, int]:
    """The members, or the handouts, that an adventure's sections describe, by those sections' keys."""
    keys = ((key, state.get(Scene, key).describes) for key in outlines(state)[adventure].of_kind(kind))
    return {key: x for key, x in keys if (x in state.cast if kind == "character" else state.find(Handout, x))}


def _own_names(state: State, adventure: int | None, kind: str) -> dict[int, str]:
    """Of two sections with one name, the first has it."""
    found = described(state, adventure, kind) if adventure is not None else {}
    first = {folded(name := text_of(state, x).heading.name): (found[x], name) for x in reversed(found)}
    return dict(first.values())


def _in_full(state: State, adventure: int | None, kind: str) -> list[tuple[int, str]]:
    """Each name with the remark in its heading, which also tells namesakes apart."""
    found = described(state, adventure, kind) if adventure is not None else {}
    return [(who, text_of(state, key).heading.in_full) for key, who in found.items()]


def _in_the_file(state: State, adventure: int | None) -> list[tuple[int, str]]:
    """A character who has been renamed at the table still has their old name in what the author adds."""
    record = state.find(Prepared, adventure)
    own = described(state, adventure, "character").items() if record and adventure else ()
    return [
        (who, section(record.texts[key]).heading.name) for key, who in own if record and key in record.texts
    ]


@derived
def cast_of(state: State, adventure: int | None) -> Cast:
    """With None, everyone goes by their name in the campaign."""
    own = _own_names(state, adventure, "character")
    names: dict[Key, str] = {key: each.character.name for key, each in state.cast.items()}
    others = *_in_the_file(state, adventure), *_in_full(state, adventure, "character")
    keys = {folded(name): key for key, name in (*names.items(), *others, *own.items())}
    names |= own.items()
    secret = {key for key, each in state.cast.items() if not each.sheet_is_public}
    return Cast(state.settings, keys, names, state.sheet, state.hero_keys(), at_a_table=True, secret=secret)


@derived
def handouts_of(state: State, adventure: int | None) -> tuple[dict[str, int], dict[int, str]]:
    """The keys of handouts by their folded titles, and their titles by key."""
    own = _own_names(state, adventure, "handout")
    titles = {key: each.title for key, each in state.all(Handout).items()}
    called = *titles.items(), *_in_full(state, adventure, "handout"), *own.items()
    return {folded(title): key for key, title in called}, titles | own


def present_in(state: State, key: int) -> list[int]:
    found = text_of(state, key)
    cast = cast_of(state, adventure_of(state, key)).keys if found.fields("Present") else {}
    return list(
        dict.fromkeys(
            int(cast[x]) for _, y in named_in(found, "Present", cast) if (x := bare_name(y)) in cast
        )
    )


def handouts_in(state: State, key: int, *labels: str) -> list[int]:
    found, labels = text_of(state, key), labels or ("Handouts", "Opens with")
    keys = handouts_of(state, adventure_of(state, key))[0] if found.fields(*labels) else {}
    names = (bare_name(source) for label in labels for _, source in named_in(found, label, keys))
    return list(dict.fromkeys(keys[each] for each in names if each in keys))


def doubts_of(state: State, key: int) -> list[Doubt]:
    adventure = adventure_of(state, key)
    keys, titles = handouts_of(state, adventure)
    missing = {x: _MISSING for _, x in text_of(state, key).pictures if not picture_key(state, adventure, x)}
    handouts = {name: titles[each] for name, each in keys.items()}
    return doubts_in(outlines(state)[adventure], key, cast_of(state, adventure), handouts, missing)
