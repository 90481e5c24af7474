"""Who is who, by the names that the sheets have at the end."""

from collections.abc import Iterator

from backroom.core.data import JsonObject
from backroom.core.definition import Story
from backroom.core.wording import listed

from ...state.config import ATTRIBUTES
from ...state.organizations import LEADER, size_of
from ...state.phrases import as_sentence
from .book import Block, Chapter, Kind
from .typed import closed, standing

_PORTS_OF_ASSETS = {"dover": "Dover", "calais": "Calais", "both": "both ports"}


class Cast:
    """An Organization's name may be singular or plural, so no verb in the present may follow it."""

    def __init__(self, story: Story) -> None:
        self.players = story.names
        self.sheets: list[JsonObject] = story.view["organizations"]

    def title(self, seat: int) -> str:
        """The Organization's name, or its player's if the sheets were never handed in."""
        return self.sheets[seat]["name"] or self.players[seat]

    def organization(self, seat: int) -> str:
        """For the middle of a sentence."""
        name = self.title(seat)
        return f"the {name.removeprefix('The ')}" if name.startswith("The ") else name

    def character(self, seat: int, index: int) -> str:
        return str(self.sheets[seat]["characters"][index]["name"])

    def asset(self, seat: int, index: int) -> str:
        return str(self.sheets[seat]["assets"][index]["name"])

    def debt(self, debt: JsonObject) -> str:
        debtor, creditor = self.organization(debt["debtor"]), self.organization(debt["creditor"])
        return f"a {size_of(debt['is_big'])} debt from {debtor} to {creditor}"


def words_on(sheet: JsonObject) -> list[str]:
    """In an order that is the same for each wording of a sheet, and that ends on its characters."""
    words = [sheet["name"].strip(), *(asset["name"].strip() for asset in sheet["assets"])]
    for character in sheet["characters"]:
        words += words_on_character(character)
    return words


def words_on_character(character: JsonObject) -> list[str]:
    words = [character["name"], character.get("title", ""), *character["descriptors"]]
    return [word.strip() for word in words]


def cast_chapter(cast: Cast, former_names: list[dict[str, list[str]]]) -> Chapter:
    """`former_names` has, for each seat, what the story also calls something on its sheets."""
    chapter = Chapter("The cast", folded_title="Attributes at the end")
    for seat, sheet in enumerate(cast.sheets):
        if sheet["characters"]:
            chapter.blocks.append(Block(Kind.HEADING, sheet["name"]))
            chapter.blocks.append(Block(Kind.DEED, as_sentence(f"Played by {cast.players[seat]}")))
            chapter.blocks += _entries(sheet, former_names[seat])
            chapter.folded += map(_attributes, sheet["characters"])
    return chapter


def _entries(sheet: JsonObject, former_names: dict[str, list[str]]) -> Iterator[Block]:
    for index, character in enumerate(sheet["characters"]):
        role = standing(character["title"])
        if index == LEADER:
            role = f"the Leader, alias {role}" if role else "the Leader"
        descriptors = listed([it for it in character["descriptors"] if standing(it)])
        text = f"{closed(role)} {as_sentence(descriptors)}".strip()
        yield Block(Kind.ENTRY, text, label=f"{character['name']},")
    assets = [f"{it['name']} ({_PORTS_OF_ASSETS[it['port']]})" for it in sheet["assets"]]
    if assets:
        yield Block(Kind.ENTRY, f"{listed(assets)}.", label="Assets:")
    for name, former in former_names.items():
        quoted = listed([f"“{it}”" for it in former])
        yield Block(Kind.DEED, f"Some passages have {quoted} for “{name}”.")


def _attributes(character: JsonObject) -> Block:
    scores = zip(ATTRIBUTES, character["attributes"], strict=True)
    text = ", ".join(f"{name.title()} {score}" for name, score in scores)
    return Block(Kind.ENTRY, f"{text}.", label=f"{character['name']}:")
