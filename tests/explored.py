"""A corpus for the tests of the explorer: 40 active, 4 passive and 1 nominal purchase, and one whose words are HTML."""

from trees import conllu

ACTIVE = "{}/PROPN/2/nsubj acquired/VERB/0/root/acquire Firm{}/PROPN/2/obj ./PUNCT/2/punct"
PASSIVE = "Mill{}/PROPN/3/nsubj:pass was/AUX/3/aux:pass/be acquired/VERB/0/root/acquire by/ADP/5/case Tessel/PROPN/3/obl:agent"
NOMINAL = "IBM/PROPN/3/nmod:poss 's/PART/1/case acquisition/NOUN/0/root of/ADP/5/case Lotus/PROPN/3/nmod"
HTML_WORDS = '<img src=x onerror="window.ran=1">', "</text></svg><script>window.ran=1</script>"

TEXT = (
    conllu(
        *(ACTIVE.format("Norvik" if number < 30 else "Halden", number) for number in range(40)),
        *(PASSIVE.format(number) for number in range(4)),
        NOMINAL,
        "SELLER/PROPN/2/nsubj sold/VERB/0/root/sell SOLD/PROPN/2/obj",
    )
    .replace("SELLER", HTML_WORDS[0])
    .replace("SOLD", HTML_WORDS[1])
)
PATTERN = "?buyer nsubj acquire dobj ?target"
