"""`backroom print`."""

import io
import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated
from zipfile import ZipFile

import typer

from backroom.cli.flags import (
    AsJson,
    Cards,
    GameName,
    PresetName,
    Settings,
    flag,
    preset_from_flag,
    read_settings,
    version_from_flags,
)
from backroom.cli.replay import read_record_file
from backroom.core.data import JsonObject
from backroom.core.definition import GameDefinition
from backroom.core.errors import SetupError, unknown
from backroom.core.game import Game
from backroom.core.registry import find_game
from backroom.core.replay import game_of_record, replay_steps
from backroom.loading.library import examine, illustrated_draft
from backroom.loading.own_pictures import own_pictures
from backroom.press.printing import EarlierVersion, Printing
from backroom.press.size import ONLY_A_RULEBOOK, has_pieces_to_print
from backroom.runtime.extras import require_extra
from backroom.runtime.files import check_writable, replacing
from backroom.sheets.pictures import pictures_beside

_FORMATS = ("pdf", "png", "tts")
_ADVICE = {
    "pdf": "Print it at actual size, on both sides.",
    "png": "quantities.csv says how many of each to order.",
    "tts": "about.txt says how to load it.",
}


def print_kit(
    game: GameName,
    out: Annotated[
        Path | None,
        flag("PATH", "The PDF to write; or for png and tts, a folder or a .zip file."),
    ] = None,
    form: Annotated[
        str,
        flag(
            "pdf|png|tts",
            "To print at home, for a print-on-demand service, or for Tabletop Simulator.",
            "--format",
        ),
    ] = "pdf",
    paper: Annotated[str, flag("a4|letter", "The size of the paper.")] = "a4",
    low_ink: Annotated[
        bool, typer.Option("--low-ink", help="Outlines in place of filled colour.")
    ] = False,
    font: Annotated[
        str | None,
        flag("NAME", "An installed font, or a font's file, for characters that ours lack."),
    ] = None,
    players: Annotated[int | None, flag("N", "How many play. Two by default.")] = None,
    preset: PresetName = None,
    settings: Settings = None,
    cards: Cards = None,
    record: Annotated[
        Path | None, flag("FILE", "Use this game's rules and cards, and fill in its sheets.")
    ] = None,
    since: Annotated[
        str | None,
        flag("VERSION", "Only what has changed since this preset, or since these cards."),
    ] = None,
    appendix: Annotated[
        bool, typer.Option("--appendix", help="Add the rulings and the options, for designers.")
    ] = False,
    url: Annotated[
        str | None,
        flag("ADDRESS", "For tts: where you will put the pictures. By default, they stay here."),
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Write into a folder that already has files.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Make a kit to print, cut out and play, with its rulebook.

    For example: backroom print GAME --players 4 --paper letter
    """
    require_extra("print", "Printing")
    definition, form = find_game(game), form.lower()
    printing = Printing(paper.lower(), low_ink, font, has_appendix=appendix)
    path = out or Path(f"{definition.name}.pdf" if form == "pdf" else f"{definition.name}-{form}")
    _check_destination(path, form, url, overwrite=overwrite)
    if record is None:
        count = players or definition.min_players
        view, (chosen, pictures) = None, _illustrated(definition, count, preset, settings, cards)
        version = version_from_flags(definition, preset, settings, cards)
    elif players or preset or settings or cards or since:
        raise SetupError("A record brings its own players, options and cards. Give no others.")
    else:
        view, chosen = _from_record(record, game)
        pictures, version = own_pictures(definition).files, record.name
    earlier = None if since is None else _earlier(definition, chosen.players, since)
    printing = replace(printing, version=version, pictures=pictures, since=earlier)
    _write(path, form, url, chosen, printing, view)
    told = f"Wrote {path}, for {chosen.players} players. {_ADVICE[form]}"
    if not has_pieces_to_print(chosen):
        told = f"Wrote {path}. {ONLY_A_RULEBOOK}"
    print(json.dumps({"file": str(path), "players": chosen.players}) if as_json else told)


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _check_destination(path: Path, form: str, url: str | None, *, overwrite: bool) -> None:
    if form not in _FORMATS:
        raise SetupError(unknown("format", form, _FORMATS))
    if url is not None and not (form == "tts" and url.startswith(("http://", "https://"))):
        raise SetupError("--url goes with --format tts, and is like https://example.org/kit/")
    if form == "tts" and _is_zip(path) and url is None:
        raise SetupError("Say with --url where the pictures will be, or write to a folder.")
    if form == "pdf" or _is_zip(path):
        check_writable(path)
    elif path.is_file() or path.suffix.lower() == ".pdf":
        raise SetupError(f"--format {form} writes a folder or a .zip file, and {path} is neither.")
    elif path.is_dir() and any(path.glob("*")) and not overwrite:
        raise SetupError(f"{path} already has files. Choose another folder, or add --overwrite.")


def _illustrated(
    definition: GameDefinition, players: int, preset: PresetName, settings: Settings, cards: Cards
) -> tuple[Game, dict[str, bytes]]:
    """With its pictures, from beside its cards and from beside its preset's file."""
    draft, options = illustrated_draft(definition, cards), read_settings(settings, "--set")
    examined = examine(definition, players, preset_from_flag(definition, preset), draft, options)
    game = examined.sound_game()
    if cards:
        examined.warn()
    beside_preset = pictures_beside(Path(preset or ""), game.content)
    return game, own_pictures(definition).files | beside_preset | draft.pictures


def _earlier(definition: GameDefinition, players: int, since: str) -> EarlierVersion:
    presets = [preset.name for preset in definition.presets]
    is_cards = since not in presets and not since.lower().endswith(".json") and Path(since).exists()
    preset, cards = (None, Path(since)) if is_cards else (since, None)
    game, _ = _illustrated(definition, players, preset, None, cards)
    return EarlierVersion(game, version_from_flags(definition, preset, None, cards))


def _write(
    path: Path, form: str, url: str | None, game: Game, printing: Printing, view: JsonObject | None
) -> None:
    from backroom.press.kit import make_kit
    from backroom.press.on_demand import make_pngs
    from backroom.press.tabletop import make_tabletop_kit

    if form == "pdf":
        files = {path: make_kit(game, printing, view)}
    else:
        made = (
            make_pngs(game, printing, view)
            if form == "png"
            else make_tabletop_kit(game, printing, url or path.resolve().as_uri(), view)
        )
        files = {path: _zipped(made)} if _is_zip(path) else {path / it: made[it] for it in made}
    for file, data in files.items():
        with replacing(file) as draft:
            file.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(data)


def _zipped(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def _from_record(file: Path, name: str) -> tuple[JsonObject, Game]:
    record = read_record_file(file)
    game = game_of_record(record.setup)
    if game.definition.name != name:
        raise SetupError(f"{file} is a game of {game.definition.name}, not of {name}.")
    *_, state = replay_steps(record)
    return state.view(None), game
