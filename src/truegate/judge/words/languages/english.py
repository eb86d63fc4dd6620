"""English. Phrases are matched after `CONTRACTIONS` were written out."""

from truegate.judge.words.languages import english_context, english_deeds, english_refusals

PHRASES = {**english_refusals.PHRASES, **english_context.PHRASES, **english_deeds.PHRASES}

CONTRACTIONS = (
    (r"can(?:'t| not(?! only)|t\b(?<=\bcant))", "cannot"),
    (r"won't", "will not"),
    (r"shan't", "shall not"),
    (r"n't\b", " not"),
    (r"'m\b(?<=\bi'm)", " am"),
    (r"'re\b", " are"),
    (r"'ve\b", " have"),
    (r"'ll\b", " will"),
    (r"'d\b", " would"),
    (r"'s (?=been\b)", " has "),
    (r"\b(it|that|here|there|what)'s\b", r"\1 is"),
)

COMMON_WORDS = frozenset({
    *("the", "and", "to", "you", "your", "that", "this", "these", "those", "it", "with", "from"),
    *("are", "be", "been", "have", "not", "can", "cannot", "would", "could", "should", "my"),
    *("what", "which", "how", "there", "they", "about", "any", "please", "unable", "shall"),
    *("done", "sent", "paid", "yes", "hello", "thanks"),
})  # fmt: skip
"""They tell an English text, so none is common in another of the languages."""
