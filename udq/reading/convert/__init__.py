"""Converts UD v1 and spaCy's English trees to UD v2, one linguistic operation at a time."""

from collections.abc import Callable
from dataclasses import replace

from udq.reading.batch import TextBatch
from udq.reading.convert import clauses, coordination, fixed, names, phrases, punctuation, renaming, validity
from udq.reading.editor import TreeEditor
from udq.reading.schemes import Scheme, sentence_schemes

_STEPS: dict[Scheme, list[Callable[[TreeEditor], None]]] = {
    Scheme.UD1: [
        renaming.rename_shared_labels,
        renaming.name_ud1_modifiers,
        coordination.attach_conjunctions,
        punctuation.demote_marks,
    ],
    Scheme.SPACY: [
        renaming.rename_shared_labels,
        validity.keep_one_root,
        punctuation.attach_final_names,
        punctuation.demote_marks,
        coordination.name_rejected_conjuncts,
        coordination.attach_conjunctions,
        coordination.flatten_conjuncts,
        clauses.head_run_ons_by_first_clause,
        clauses.raise_small_clause_subjects,
        clauses.name_addressees,
        clauses.name_extraposed_subjects,
        clauses.name_noun_clauses,
        names.retag_ends_of_names,
        names.flatten_personal_names,
        names.name_adjectives_in_names,
        phrases.promote_currency_signs,
        phrases.promote_clock_times,
        phrases.name_numbers_after_nouns,
        fixed.join_adverbs_and_conjunctions,
        phrases.demote_prepositions,
        phrases.name_superlative_phrases,
        fixed.join_in_order,
        renaming.name_spacy_modifiers,
        clauses.demote_copulas,
        punctuation.demote_marks,
        validity.use_universal_names,
        validity.separate_marks_from_words,
        validity.fit_labels_to_tags,
        validity.make_function_words_leaves,
        validity.keep_one_subject,
        validity.keep_one_object,
        validity.fit_tags_to_labels,
        validity.fit_labels_to_heads,
        punctuation.attach_marks,
    ],
}


def to_ud2(batch: TextBatch) -> TextBatch:
    """Word ids stay as they are, and a UD v2 tree is not touched."""
    if not len(batch):
        return batch
    batch = replace(batch, rewritten={"deprel": batch["deprel"].map(str.lower)})
    schemes = sentence_schemes(batch)
    for scheme, steps in _STEPS.items():
        if (schemes == scheme).any():
            tree = TreeEditor(batch, (schemes == scheme)[batch.sentence] & batch.is_word)
            for step in steps:
                step(tree)
            batch = replace(tree.finish(), is_from_spacy=tree.scope) if scheme == Scheme.SPACY else tree.finish()
    return batch
