"""The English, French and German words that give a sheet its structure."""

from __future__ import annotations

import re
import unicodedata


def plain(text: str) -> str:
    """Text without case, accents or punctuation, for looking up.

    >>> plain("Points d’Héroïsme :")
    'points d heroisme'
    """
    if not text.isascii():
        text = "".join(
            each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each)
        )
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def word_set(words: str) -> frozenset[str]:
    """The words of a list, in which a hyphen joins those of a phrase."""
    return frozenset(word.replace("-", " ") for word in words.split())


def word_table(**kinds: str) -> dict[str, str]:
    return {word: kind for kind, words in kinds.items() for word in word_set(words)}


def _any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(line.strip() for line in patterns.splitlines()))


_LABELS = word_table(
    name="""name character character-name character-s-name hero hero-name hero-s-name pc-name npc nom
        personnage nom-du-personnage charakter held""",
    points="""hero-points hero-point heropoints hero-pts hp hps story-points story-point unspent-hero-points
        hp-unspent hp-left hp-remaining hero-points-unspent current-hero-points hero-points-remaining
        hero-points-left hero-points-available unspent-hp points-d-heroisme points-de-heros points-heroiques
        ph heldenpunkte""",
    description="""description background history story narrative biography bio appearance concept quote fluff
        100-words 100-word-narrative 100-word-description backstory summary histoire historique recit
        beschreibung hintergrund geschichte aussehen""",
    notes="""notes note tactics goals goal comments advancement advancements improvements session-log
        log hp-log xp-log remarques objectifs notizen anmerkungen ziele""",
    secrets="""narrator-s-notes narrator-notes narrator-only narrator-s-secrets gm-notes gm-note gm-only
        gm-s-notes gm-secret gm-secrets for-the-gm notes-du-mj sl-notizen""",
    condition="condition",
    passing="""conditions benefits consequences penalties lingering-benefit lingering-benefits
        lingering-penalty lingering-penalties lingering-consequences""",
    downgraded="downgraded",
    out="out-of-play",
    hidden="hidden-from-players",
    detail="""wounds age ages aged length wingspan distribution habitat born died sex gender height weight
        hair eyes player played-by date year session xp experience experience-points total points points-spent
        hero-points-spent total-hero-points spent-hero-points hp-spent hp-total total-hp ap starting-ap
        action-points advantage-points page version chapter episode posts joined posted location from to cc
        subject sent pronouns re title author real-name alias nickname tags updated last-edited copyright ne
        population nee joueur sexe taille poids seance alter geboren spieler geschlecht gewicht sitzung""",
    physical="physical physique physiques korperlich korperliche physisch physische",
    mental="mental mentale mentales mentaux geistig geistige",
    social="social sociale sociales sociaux sozial soziale",
    flaw="""flaws flaw weaknesses weakness disadvantages defauts defaut faiblesses faiblesse handicaps
        handicap schwachen schwache nachteile nachteil makel""",
    follower="""followers follower sidekicks sidekick retainers retainer companions companion familiar
        suivants suivant compagnons compagnon acolytes acolyte gefolge gefolgsleute begleiter gefahrten""",
    gear="""equipment gear possessions items belongings weapons weapon armor armour equipement materiel
        objets armes arme armure armures ausrustung besitz waffen rustung""",
    keyword="""keywords keyword homeland occupation occupational culture cultural profession religion cult
        species community mots-cles mot-cle mots-clefs mot-clef metier patrie culte culturel schlusselwort
        power-keyword mot-cle-culturel mot-cle-de-metier schlusselworter schlusselworte beruf heimat
        heimatland kultur kult""",
    abilities="""abilities ability rating ratings skills skill traits personality virtues relationships
        relations magic magical affinities feats spells charms talents runes powers attributes stats
        statistics combat crunch characteristics distinguishing-characteristic breakouts contacts allies
        languages misc other other-stuff others miscellaneous blessings spirits fetishes passions competences
        capacites aptitudes personnalite vertus magie magiques affinites prouesses sorts pouvoirs divers
        autres fahigkeiten fertigkeiten eigenschaften personlichkeit beziehungen affinitaten zauber runen
        tugenden sonstiges""",
)
_QUALIFIERS = word_set(
    """typical significant additional main key notable special important starting general common innate
    personal natural extra and or of et de du des principales typiques notables und weitere sonstige
    typische wichtige besondere"""
)
_STRONGEST_FIRST = ("physical", "mental", "social", "flaw", "follower", "gear", "keyword", "abilities")
_LIST_WORDS = word_set("abilities skills traits feats spells affinities fahigkeiten fertigkeiten")

#: Labels that are never the first word of an ability, and so need no colon.
BARE_LABELS = word_set(
    """flaws abilities skills keywords followers equipment relationships personality affinities homeland
    occupation typical-abilities significant-abilities physical-abilities mental-abilities social-abilities
    personality-traits physical-skills mental-skills defauts competences schwachen fahigkeiten"""
)
#: Words whose colon is part of an ability's name, as in "Speak: River Cant".
PREFIXES = word_set(
    """speak read write language lore know knowledge craft hate hates love loves fear fears relationship
    loyalty ally enemy patron contact rival member initiate devotee worship affinity feat spell rune
    parler langue relation connaissance haine sprache beziehung wissen"""
)
LINKS = word_set(
    """a an the of to at in on by for from with and or but if when only as than about since until over
    under aged some all de du des le la les un une et ou à au aux en dans par pour avec si depuis der die
    das den dem ein eine und oder von vom zu zum zur mit im am um bei für seit nur wenn"""
)
SENTENCE_WORDS = word_set(
    """i he she it we they you is was are were has had have been will would who which that this here
    il elle ils je nous est était sont qui que avait er sie ich wir ist war sind hat hatte wurde"""
)
#: Words that make the number after them, or before them, something other than a rating.
NUMBERED = word_set(
    """p pp page pages session chapter episode age aged ages male female day part slot handout year level no
    vol issue january february april june july august september october november december jan feb apr jun jul
    aug sep oct nov dec seite"""
)
UNITS = word_set(
    """year years yrs winters summers day days week weeks season seasons times feet ft foot metres meters
    miles cm kg lbs men points pts hp ap words ans jours fois mots Jahre Jahren Tage Mal January February
    warriors members
    April June July August September October November December janvier février mars avril mai juin juillet"""
)
GEAR = word_set(
    """sword spear axe mace dagger bow shield armor armour mail chainmail helm helmet leather javelin
    epee lance hache bouclier armure schwert speer axt schild rustung"""
)
RUNES = word_set(
    """air earth fire water darkness moon death life fertility movement stasis harmony disorder truth illusion
    man beast plant spirit chaos law luck mastery magic"""
)
#: Before a sentence, and not before a cult's rated secret, these mark what players should not see.
SECRET = word_set("secret secrets gm spoiler spoilers geheim geheimnis")
PASSING = word_set("benefit penalty consequence lingering hurt impaired injured wounded blesse verletzt")
CHATTER = word_set(
    "hi hello hey ok okay sorry here-s cheers regards thanks posted edit bonjour salut merci hallo gruss"
)
NOTHING = word_set("none n-a nil aucun aucune keine")
#: Words that make a title that of a page of characters.
COLLECTIVE = word_set(
    """npcs opposition opponents foes enemies adversaries villains monsters creatures bestiary cast characters
    heroes pregens party gang crew sheet record personnages pnj adversaires gegner helden charaktere"""
)
MENU = word_set(
    """home main page back to the top next previous index menu navigation search help view edit history
    source tags files print share on tools site options explore fold unfold log sign in out up login logout
    register wiki forum forums blog campaigns games community characters heroes maps adventure recent changes
    random dashboard calendar pages activity this workspace reply with quote like report save obsidian portal
    wikidot pbworks com accueil retour startseite"""
)
#: How the lines around a pasted page or message start, once they are `plain`.
AROUND_A_PAGE = _any_of(
    r"""(this )?page (was last|last|revision|\d+ (of|sur|von) \d)|last (edit|updated|modified)
    (edited|post|(originally )?posted|updated|joined|join date|member since) (by |.*\b\d{4}\b)
    (posts|messages) \d|comments \d+$|\d+ (comments?|likes?|upvotes)\b|link to comment
    (labels|category|categories) (?!physical|mental|social)\w|share (this|on other)
    (validated|registered) user$|(senior|junior) member$|create (an )?account|get your own free
    powered by .*(com|wiki|bb|blogger|press)$|retrieved from|printable version|(newer|older) post
    terms of (use|service)|privacy policy|permission (is )?granted to|skip to (main )?content
    recent (changes|posts|comments|activity)$|navigation( menu)?$|(blog )?archives?$|categories$
    top$|like \d+$|\d+ (thoughts?|responses?|replies) (on|to)\b
    sent from my|your use of yahoo|non text portions|to unsubscribe
    derniere modification|zuletzt (bearbeitet|geandert)"""
)
#: The same, for those that a wiki puts right under the page's own title.
UNDER_A_TITLE = _any_of(
    """page history|last edited by .* ago$|jump to (navigation|search)|from .*wiki$
    (table of )?contents( hide)?$"""
)


def label_of(text: str) -> str | None:
    """The kind of label that these words are, if they are one.

    >>> label_of("Typical Physical Abilities"), label_of("Défauts"), label_of("Physical Strength")
    ('physical', 'flaw', None)
    """
    words_before, _, aside = text[:61].partition("(")
    if len(text) > 60 or aside[:1].isupper():
        return None
    phrase = plain(words_before)
    if phrase in _LABELS:
        return _LABELS[phrase]
    words = [word for word in phrase.split() if word not in _QUALIFIERS]
    kinds = {_LABELS.get(word, "") for word in words}
    if kinds and kinds <= {"description", "notes"}:
        return "description"
    if kinds == {"passing"}:
        return "passing"
    if kinds and kinds <= set(_STRONGEST_FIRST):
        # "Virtues and Flaws" heads a mixed list, but "Personality Flaws" only flaws.
        joined = len(kinds) > 1 and re.search(r"[&/,]| (?:and|et|und) ", text)
        mixed = joined or len(kinds & {"physical", "mental", "social"}) > 1
        return "abilities" if mixed and "gear" not in kinds else min(kinds, key=_STRONGEST_FIRST.index)
    return "abilities" if 1 < len(words) <= 3 and words[-1] in _LIST_WORDS and text.istitle() else None


def opening_label(text: str) -> str | None:
    """The kind of label that comes before a text's first colon, or that is all of it."""
    return label_of(text.partition(":")[0])
