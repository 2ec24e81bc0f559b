"""Small trees, written out in one line.

Each word is form/UPOS/head/label, then optionally /lemma and /XPOS. The lemma is otherwise the form,
in lower case unless the word is a proper noun.
"""

_GLUED = {",", ".", "'s", "n't", ")", ">", "?"}


def conllu(*trees):
    return "".join(sentence(tree, f"s{number}") for number, tree in enumerate(trees, 1))


def sentence(tree, sent_id):
    words = [word.split("/") for word in tree.split()]
    lines, text = [], ""
    for id_, (form, upos, head, label, *more) in enumerate(words, 1):
        lemma = more[0] if more else form if upos == "PROPN" else form.lower()
        is_glued = form in "(<" or (id_ < len(words) and words[id_][0] in _GLUED)
        xpos, misc = more[1] if more[1:] else "_", "SpaceAfter=No" if is_glued else "_"
        lines.append("\t".join([str(id_), form, lemma, upos, xpos, "_", head, label, "_", misc]))
        text += form if is_glued else f"{form} "
    return "\n".join([f"# sent_id = {sent_id}", f"# text = {text.strip()}", *lines, "", ""])
