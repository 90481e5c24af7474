"""All that the author of a new game needs. Write its `Rules`, and publish what `define` gives."""

from backroom.authoring._definition import define
from backroom.authoring._rules import Dealer, Rules
from backroom.core.decisions import Action
from backroom.core.options import Option
from backroom.core.outcome import Outcome

__all__ = ["Action", "Dealer", "Option", "Outcome", "Rules", "define"]
