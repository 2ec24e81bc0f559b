"""The cases of the personal pronouns."""

from typing import NamedTuple


class Pronoun(NamedTuple):
    subject: str
    object: str
    possessive: str


_PRONOUNS = [
    Pronoun("I", "me", "my"),
    Pronoun("we", "us", "our"),
    Pronoun("you", "you", "your"),
    Pronoun("they", "them", "their"),
    Pronoun("he", "him", "his"),
    Pronoun("she", "her", "her"),
    Pronoun("it", "it", "its"),
]
BY_FORM = {form.lower(): pronoun for pronoun in _PRONOUNS for form in pronoun}
BY_SUBJECT = {pronoun.subject: pronoun for pronoun in _PRONOUNS}
