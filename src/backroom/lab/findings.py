"""One fact is one finding, however many signs point to it."""

from dataclasses import dataclass

from backroom.core.data import JsonObject
from backroom.core.options import Options
from backroom.lab.cures import Cure
from backroom.lab.runs import Run
from backroom.lab.signs import Sign, Verdict

_VERDICTS = list(Verdict)


@dataclass(eq=False)
class Finding:
    """Its `signs` are the most telling first, and the first gives it its words and its verdict."""

    signs: list[Sign]
    cause: str = ""
    cure: Cure | None = None
    why_no_cure: str = ""

    @property
    def headline(self) -> Sign:
        return self.signs[0]

    @property
    def verdict(self) -> Verdict:
        return self.headline.verdict

    @property
    def remedy(self) -> Options | None:
        """The changes that were seen to mend it."""
        return self.cure.changes if self.cure is not None and self.cure.mends else None

    def to_json(self) -> JsonObject:
        return {
            **_sign_as_json(self.headline),
            "cause": self.cause or None,
            "cure": self.cure and self.cure.to_json(),
            "why_no_cure": None if self.remedy else self.why_no_cure or None,
            "other_signs": [_sign_as_json(sign) for sign in self.signs[1:]],
        }


def _sign_as_json(sign: Sign) -> JsonObject:
    return {
        "sentence": sign.sentence,
        "evidence": sign.evidence,
        "topic": sign.claim.topic.title,
        "label": sign.claim.label,
        "verdict": sign.verdict.value,
    }


def findings_of(signs: list[Sign], players: int) -> list[Finding]:
    """The worst of those that hold come first. `players` is the number that the report is for."""

    def rank(sign: Sign) -> tuple[int, float, bool, float]:
        is_elsewhere = isinstance(sign.run, Run) and sign.run.job.game.players != players
        excess = sign.claim.least_excess(sign.first)
        return _VERDICTS.index(sign.verdict), -sign.claim.alarm.weight, is_elsewhere, -excess

    by_fact: dict[str, list[Sign]] = {}
    for sign in sorted(signs, key=rank):
        if sign.is_clear or sign.verdict is Verdict.HOLDS:
            by_fact.setdefault(sign.fact, []).append(sign)
    return [Finding(each) for each in by_fact.values()]


def joined_by_cure(findings: list[Finding]) -> list[Finding]:
    """Two that the very same change mends are one fact. The first takes the other's signs."""
    joined: list[Finding] = []
    for finding in findings:
        same = [it for it in joined if finding.remedy and it.remedy == finding.remedy]
        if same:
            same[0].signs += finding.signs
        else:
            joined.append(finding)
    return joined
