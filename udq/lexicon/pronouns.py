"""The cases of the personal pronouns."""

from typing import NamedTuple


class Pronoun(NamedTuple):
    subject: str
    object: str
    possessive: str


_PRONOUNS = [Pronoun(*row.split()) for row in ("I me my", "we us our", "you you your", "they them their")]
_PRONOUNS += [Pronoun(*row.split()) for row in ("he him his", "she her her", "it it its")]
BY_FORM = {form.lower(): pronoun for pronoun in _PRONOUNS for form in pronoun}
BY_SUBJECT = {pronoun.subject: pronoun for pronoun in _PRONOUNS}
